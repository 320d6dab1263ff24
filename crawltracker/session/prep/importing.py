"""Taking in imported prep. A second import replaces the prep and keeps what happened in play."""

import re
from collections import Counter, deque
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import count

from crawltracker.rules import limits
from crawltracker.rules.prep import DungeonPrep, Prep
from crawltracker.rules.rooms import Room, Secret, Spot
from crawltracker.rules.tables import Table
from crawltracker.session.dungeon import dungeons, rooms, secrets
from crawltracker.session.dungeon.records import Dungeon
from crawltracker.session.dungeon.room_index import RoomIndex
from crawltracker.session.dungeon.spots import free_spot
from crawltracker.session.play import Play
from crawltracker.session.prep.events import Imported
from crawltracker.session.tables import tables


def take_in(play: Play, prep: Prep) -> None:
    names = {table.name: _shelve(play, replace(table, source=prep.source)) for table in prep.tables}
    remarks = [*prep.warnings]
    remarks += [f"Another file has a table {old}, so this one is {new}." for old, new in names.items() if old != new]
    kept = tuple((names[table.name], table.die, len(table.rows)) for table in prep.tables)
    event = Imported(form=prep.form, source=prep.source, tables=kept)
    if prep.dungeon:
        event = _take_dungeon(play, prep.dungeon, names, remarks, event)
    for monster in prep.monsters:
        play.put(monster.name.casefold(), monster)
    play.log(replace(event, remarks=tuple(remarks)))


def _shelve(play: Play, table: Table) -> str:
    """A table replaces one of its name from the same file, and no other."""
    for attempt in count(1):
        name = table.name if attempt == 1 else f"{table.name} {attempt}"
        old = play.state.tables.get(name.casefold())
        if old is None or old.source == table.source or old.rows == table.rows:
            break
    tables.keep(play, replace(table, name=name))
    return name


def _take_dungeon(
    play: Play, prep: DungeonPrep, table_names: dict[str, str], remarks: list[str], event: Imported
) -> Imported:
    by_title = (
        number for number, each in play.state.dungeons.items() if each.imported_as.casefold() == prep.name.casefold()
    )
    known = play.state.find_dungeon(prep.name) or next(by_title, None)
    number = known or dungeons.found(play, Dungeon(name=prep.name, name_shared=False))
    old, plan = play.state.dungeons[number], play.state.index_of(number)
    uses = old.uses | {use: table_names.get(name, name) for use, name in prep.uses.items()}
    play.put(number, replace(old, description=prep.description, uses=uses, imported_as=prep.name))

    played = set(play.state.visits.get(number, ()))
    keys = _keys(plan, prep.rooms, played)
    if moved := sum(key != kept for key, kept in keys.items()):
        remarks.append(f"{moved} of the file's rooms have another key here, so that the log still fits them.")
    dropped = {key for key, room in plan.rooms.items() if room.imported} - set(keys.values())
    if stay := sorted(dropped & played):
        remarks.append(f"No longer in the file, but kept because they were played: {', '.join(stay[:20])}.")
    if gone := dropped - played:
        remarks.append(f"No longer in the file, and removed: {', '.join(sorted(gone)[:20])}.")
        rooms.erase(play, number, gone)

    plan, filed = play.state.index_of(number), set(keys.values())
    limits.at_most(limits.ROOMS, len(filed | plan.rooms.keys()), "rooms in a dungeon")
    merged = [
        replace(_merged(play, number, room, keys, filed), order=order) for order, room in enumerate(prep.rooms, 1)
    ]
    others = [room for room in plan.ordered() if room.key not in filed]
    merged += [replace(room, order=order) for order, room in enumerate(others, len(merged) + 1)]
    play.put_rooms(number, {room.key: room for room in _placed(merged) if room != plan.rooms.get(room.key)})
    if prep.plan:
        play.put(number, prep.plan)
    return replace(
        event,
        dungeon=old.name,
        updated=known is not None,
        rooms=len(prep.rooms),
        exits=len({frozenset((room.key, way.name)) for room in prep.rooms for way in room.exits}),
        secrets=sum(len(room.secrets) for room in prep.rooms),
    )


def _alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one.casefold()[:200], other.casefold()[:200]).ratio() >= 0.75


def _reworded(old: str, new: str) -> bool:
    """Nearly the same, or the same with words added or cut."""
    shorter, longer = sorted((set(re.findall(r"\w+", text.casefold())) for text in (old, new)), key=len)
    return _alike(old, new) or (len(shorter) > 1 and shorter <= longer)


def _keys(plan: RoomIndex, filed: tuple[Room, ...], played: set[str]) -> dict[str, str]:
    """Each filed room's key here. Once play has begun a room is known by its name first, as numbers shift in a file."""
    keys: dict[str, str] = {}
    names = Counter(room.name.casefold() for room in filed)
    for room in filed if played else ():
        namesakes = plan.names.get(room.name.casefold(), ())
        if len(namesakes) == 1 and names[room.name.casefold()] == 1:
            keys[room.key] = namesakes[0]
    taken = set(keys.values())
    in_file = {room.key for room in filed}
    fresh = (str(number) for number in count(plan.last_number + 1) if str(number) not in in_file)
    for room in filed:
        if room.key not in keys:
            old = plan.rooms.get(plan.keys.get(room.key.casefold(), ""))
            another = old and (old.key in taken or (not old.imported and old.name and not _alike(old.name, room.name)))
            keys[room.key] = next(fresh) if another else old.key if old else room.key
    return keys


def _merged(play: Play, dungeon: str, room: Room, keys: dict[str, str], filed: set[str]) -> Room:
    key = keys[room.key]
    old = play.state.index_of(dungeon).rooms.get(key) or Room(key=key, imported=True)
    exits = [replace(way, to=keys.get(way.to, ""), imported=True) for way in room.exits]
    names = {way.name for way in exits}
    exits += [
        way for way in old.exits if way.name not in names and not (way.imported and (not way.to or way.to in filed))
    ]
    if old.name and not old.imported and play.state.visit(dungeon, key).state != "unvisited":
        play.put_visit(
            dungeon, key, replace(play.state.visit(dungeon, key), name_shared=old.name)
        )  # The players know it already.
    return replace(
        room,
        key=key,
        exits=tuple(exits),
        secrets=_secrets(room.secrets, old.secrets, secrets.next_number(play.state, dungeon, old)),
        spot=room.spot or (old.spot if old.level == room.level else None),
        imported=True,
    )


def _secrets(filed: tuple[Secret, ...], old: tuple[Secret, ...], fresh: int) -> tuple[Secret, ...]:
    """A secret that reads the same, or nearly, keeps its number and so stays found. Those made in the app stay."""
    by_text = {secret.text: secret for secret in old}
    same = [by_text.pop(secret.text, None) for secret in filed]
    merged, numbers = [], count(fresh)
    for secret, twin in zip(filed, same, strict=True):
        edited = (each for each in list(by_text.values())[:20] if each.imported and _reworded(each.text, secret.text))
        twin = twin or next(edited, None)
        if twin:
            by_text.pop(twin.text, None)
        merged.append(replace(secret, number=twin.number if twin else next(numbers), imported=True))
    kept = {secret.number for secret in merged}
    return (*merged, *(secret for secret in old if not secret.imported and secret.number not in kept))


def _placed(loose: list[Room]) -> list[Room]:
    """Give every room a spot of its own: the one that it came with, or one beside a room that it opens onto."""
    by_key = {room.key: room for room in loose}
    taken: dict[tuple[int, Spot | None], str] = {}
    spots: dict[str, Spot] = {}
    queue: deque[Room] = deque()

    def place(room: Room, beside: Spot, direction: str = "") -> None:
        spots[room.key] = free_spot(taken, room.level, beside, direction)
        taken[room.level, spots[room.key]] = room.key
        queue.append(room)

    for room in loose:
        if room.spot and (room.level, room.spot) not in taken:
            place(room, room.spot)
    last: dict[int, Spot] = {}
    for room in loose:
        while queue:
            here = queue.popleft()
            for way in sorted(here.exits, key=lambda way: not way.direction):
                if way.to in by_key and way.to not in spots:
                    place(by_key[way.to], spots[here.key], way.direction)
        if room.key not in spots:
            place(room, last.get(room.level, (0, 0)))
        last[room.level] = spots[room.key]
    return [replace(room, spot=spots[room.key]) for room in loose]
