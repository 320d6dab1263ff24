"""Telling which dungeon a file is, and which of its rooms are which."""

from collections.abc import Iterable, Sequence

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.pairing import Pairing, alike, reworded
from crawltracker.rules.prep import DungeonPrep, Prep, fingerprint
from crawltracker.session.state import State


def same_dungeon(state: State, prep: Prep, dungeon: DungeonPrep) -> str | None:
    """The number of the dungeon that this is. A title alone proves nothing, as many are called "Level 1"."""
    if prep.into:
        return state.dungeon_named(prep.into)
    title, marks = dungeon.name.casefold(), marks_of(dungeon.rooms)
    scores: dict[str, tuple[bool, bool, int]] = {}
    for number, old in state.dungeons.items():
        is_titled_so = title in (old.name.casefold(), old.imported_as.casefold())
        is_same_file = bool(prep.origin) and old.origin == prep.origin and old.review.shares_pages_with(prep.review)
        if not is_titled_so and not is_same_file:
            continue
        rooms = state.index_of(number).ordered()
        shared = len(marks & marks_of([*rooms, *(room.filed for room in rooms if room.filed), *old.removed]))
        is_its_export = bool(prep.exported) and not set(prep.exported).isdisjoint(map(fingerprint, rooms))
        if is_titled_so:
            is_same = is_same_file or is_its_export or bool(shared) or not rooms
        else:
            is_same = shared * 2 > len(marks)  # It was retitled, and is no other download under the same file name.
        if is_same:
            scores[number] = is_same_file and is_titled_so, is_its_export, shared
    return max(scores, key=lambda number: scores[number], default=None)


def marks_of(rooms: Iterable[Room]) -> set[str | tuple[object, ...]]:
    """What shows a room to be the same: its name or, where it has none, its key and text."""
    return {room.name.casefold() or (room.key, room.description) for room in rooms}


def same_rooms(filed: Sequence[Room], rooms: Sequence[Room], keys_first: bool) -> dict[str, Room]:
    """For the key of a room in the file, the room here that it is. Keys shift, so names and texts count first,
    unless the GM has asked to join the rooms by their keys.
    """
    bases = [room.filed or room for room in rooms]
    pairing = Pairing(filed, bases)
    if keys_first:
        pairing.by(lambda room: room.key.casefold(), old_as=rooms)
    for version in (bases, rooms):
        pairing.by(lambda room: _named_text(room) and (room.key, _named_text(room)), old_as=version)
        pairing.by(_named_text, old_as=version)
        pairing.by(lambda room: room.name.casefold(), old_as=version)
    pairing.by(lambda room: room.name and (room.name, room.key))
    pairing.by(lambda room: room.name.casefold(), in_order=True)
    pairing.by(lambda room: room.description)
    by_key = {room.key.casefold(): room for room in rooms}
    trusted = {room.key.casefold() for room in filed if _may_go_by_key(room, by_key.get(room.key.casefold()))}
    pairing.by(lambda room: room.key.casefold() in trusted and room.key.casefold())
    pairing.by_likeness(_is_edited_from)
    return {filed[new].key: rooms[old] for new, old in pairing.pairs.items()}


def _named_text(room: Room) -> tuple[str, str] | None:
    return (room.name, room.description) if room.name or room.description else None


def _may_go_by_key(new: Room, old: Room | None) -> bool:
    """A key that the file did not give, or that the app gave, says little about which room it is."""
    if old is None:
        return False
    if not old.imported:
        return not old.name or alike(old.name, new.name)
    return not new.unnumbered or _is_edited_from(new, old.filed or old)


def _is_edited_from(new: Room, old: Room) -> bool:
    if not (old.imported and new.unnumbered):
        return False
    return reworded(old.description, new.description) and (reworded(old.name, new.name) or len(new.description) > 40)
