"""Taking in a dungeon. Importing it again keeps what happened in play and what the GM has changed in the app."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from crawltracker.rules import limits
from crawltracker.rules.dungeon.plans import Plan
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.prep import DungeonPrep, Prep, fingerprint
from crawltracker.rules.record import replace
from crawltracker.session.dungeon import dungeons, rooms, secrets
from crawltracker.session.dungeon.spots import placed
from crawltracker.session.encounters import sites
from crawltracker.session.play import Play
from crawltracker.session.prep import exits, tracing
from crawltracker.session.prep.merging import Merge
from crawltracker.session.prep.recognising import marks_of, same_dungeon, same_rooms
from crawltracker.session.prep.rooms import as_imported, base_of, merged, rekeyed, rekeyed_name
from crawltracker.session.records.dungeon import UNNAMED, Dungeon
from crawltracker.session.state import State


def take_in(play: Play, prep: Prep, dungeon: DungeonPrep, merge: Merge) -> tuple[str, bool]:
    """The dungeon's name here, and whether it had rooms already. `dungeon.uses` name tables of the campaign."""
    known = same_dungeon(play.state, prep, dungeon)
    number = known or dungeons.create(play, Dungeon(name=_free_name(play, dungeon.name, merge), name_shared=False))
    old = play.state.dungeons[number]
    had_rooms = bool(play.state.index_of(number).rooms)
    if prep.into and old.name == UNNAMED:
        old = replace(old, name=_free_name(play, dungeon.name, merge), name_shared=False)
    _take_rooms(play, number, dungeon, prep, merge)
    base = old.description if fingerprint(old.description) in prep.exported else old.filed_description
    description = merge.text(base, old.description, dungeon.description, "the dungeon's description")
    # A table from elsewhere that the GM has put to a use stays in it. An export already names the GM's choice.
    ours = {table.name for table in play.state.tables.values() if table.origin != prep.origin and not prep.exported}
    chosen = {use: name for use, name in old.uses.items() if name in ours}
    uses = old.uses | dungeon.uses | chosen
    if prep.review.wanders not in (None, old.review.wanders):  # It was chosen just now, in the review.
        uses = {use: name for use, name in uses.items() if use != "encounters"} | dungeon.uses
    renewed = replace(
        old,
        description=description,
        filed_description=dungeon.description,
        uses=uses,
        imported_as=dungeon.name,
        origin=prep.origin,
        review=prep.review,
    )
    play.put(number, renewed)
    return old.name, had_rooms


def _free_name(play: Play, title: str, merge: Merge) -> str:
    if not play.state.find_dungeon(title):
        return title
    name = next(name for attempt in count(2) if not play.state.find_dungeon(name := f"{title} {attempt}"))
    merge.tell("Another dungeon has this title and none of these rooms, so this one got a number", name)
    return name


def _take_rooms(play: Play, number: str, dungeon: DungeonPrep, prep: Prep, merge: Merge) -> None:
    before = play.state.index_of(number).ordered()
    twins = same_rooms(dungeon.rooms, before, keys_first=bool(prep.into))
    left_out = _left_out(play.state.dungeons[number], dungeon, twins, merge)
    others = _sift_the_unfiled(play, number, twins.values(), merge)
    all_keys = _keys(dungeon.rooms, twins, others, bool(_played(play.state, number)), merge)
    keys = {key: here for key, here in all_keys.items() if key not in left_out}
    limits.at_most(limits.ROOMS, len(keys) + len(others), "rooms in a dungeon")

    # From here on, the rooms of the file and those of the campaign go by the same keys and exit numbers.
    moves = {old.key: keys[key] for key, old in twins.items()} | {room.key: room.key for room in others}
    ours = {moves[room.key]: rekeyed(room, moves) for room in before if room.key in moves}
    filed = [rekeyed(room, keys) for room in dungeon.rooms if room.key in keys]
    numbers = exits.numbers_here(filed, list(ours.values()), play.state.visits.get(number, {})) if ours else {}
    _follow_new_keys(play, number, moves)
    if dungeon.plan:
        tracing.replace_plan(play, number, exits.renumbered_plan(_rekeyed_plan(dungeon.plan, all_keys), numbers))
    filed = [exits.renumbered(room, numbers) for room in filed]
    twins = {keys[key]: twin for key, twin in twins.items()}
    after = list(_merged_rooms(play, number, filed, ours, twins, set(prep.exported), merge))
    _put_rooms(play, number, placed(_with_both_sides(after, list(ours.values()))))


def _left_out(record: Dungeon, dungeon: DungeonPrep, twins: dict[str, Room], merge: Merge) -> set[str]:
    marks = marks_of(record.removed)
    removed = [room for room in dungeon.rooms if room.key not in twins and marks_of([room]) <= marks]
    for room in removed:
        merge.tell("Left out, because you removed them here", room.title)
    return {room.key for room in removed}


def _merged_rooms(
    play: Play,
    number: str,
    filed: list[Room],
    ours: dict[str, Room],
    twins: dict[str, Room],
    exported: set[str],
    merge: Merge,
) -> Iterator[Room]:
    """The file's rooms in its order, and then the others. `twins` are `ours` as they were before any key changed."""
    unfiled = {key: room for key, room in ours.items() if key not in twins}
    for order, room in enumerate(filed, 1):
        theirs = replace(room, order=order)
        if room.key not in twins:
            yield as_imported(theirs)
            continue
        twin, here = twins[room.key], ours[room.key]
        # An export that the GM has edited began as the room that is here, if that has not changed since.
        base = here if exported and fingerprint(twin) in exported else base_of(here)
        base = replace(base, exits=tuple(way for way in base.exits if way.to not in unfiled))
        yield merged(base, here, theirs, secrets.next_number(play.state, number, twin), merge)
        _keep_a_known_name(play, number, twin)
    for order, room in enumerate(unfiled.values(), len(filed) + 1):
        yield replace(room, order=order)


def _put_rooms(play: Play, number: str, after: list[Room]) -> None:
    """Make these the dungeon's rooms. One that was played has kept its key, so what happened there can follow it."""
    before, played = play.state.index_of(number).rooms, _played(play.state, number)
    changed = {room.key: room for room in after if room != before.get(room.key)}
    play.put_rooms(number, dict.fromkeys(before.keys() - {room.key for room in after}) | changed)
    for key, room in changed.items():
        if key in played and key in before:
            rooms.follow_rewording(play, number, before[key], room)
            exits.keep_found_doors(play, number, before[key], room)


def _played(state: State, number: str) -> set[str]:
    """The keys of the rooms that play has touched, or that have foes standing in them."""
    stocked = (key for key in state.index_of(number).rooms if sites.room_key(number, key) in state.sites)
    return {*state.visits.get(number, ()), *stocked}


def _sift_the_unfiled(play: Play, number: str, twins: Iterable[Room], merge: Merge) -> list[Room]:
    """Remove the rooms that have left the file, unless they were played or edited, and give those that stay."""
    filed = {room.key for room in twins}
    unfiled = [room for room in play.state.index_of(number).ordered() if room.key not in filed]
    played = _played(play.state, number)
    gone = {room.key for room in unfiled if room.imported and not room.filed and room.key not in played}
    for room in unfiled:
        if room.key in gone:
            merge.tell("No longer in the file, and removed", room.title)
        elif room.imported:
            merge.tell("No longer in the file, but kept because they were played or edited", room.title)
    if gone:
        rooms.erase(play, number, gone)
    return [room for room in unfiled if room.key not in gone]


def _keys(
    filed: Sequence[Room], twins: dict[str, Room], others: list[Room], is_played: bool, merge: Merge
) -> dict[str, str]:
    """Each filed room's key here. Once play has begun a room keeps the key that the log knows it by."""
    keys = {key: twin.key for key, twin in twins.items()} if is_played else {}
    taken = {key.casefold() for key in (*keys.values(), *(room.key for room in others))}
    in_use = taken | {room.key.casefold() for room in filed}
    highest = max((int(key) for key in in_use if key.isdecimal() and len(key) < 7), default=0)
    fresh = (key for key in map(str, count(highest + 1)) if key not in in_use)
    for room in filed:
        if room.key not in keys:
            keys[room.key] = next(fresh) if room.key.casefold() in taken else room.key
        if keys[room.key] != room.key and not room.unnumbered:
            merge.tell(
                "These have another key here, so that the log still fits them", f"{room.key} is {keys[room.key]}"
            )
    return keys


def _follow_new_keys(play: Play, number: str, moves: dict[str, str]) -> None:
    """A map that was traced is in no file, so it follows its rooms when the file numbers them anew."""
    if number in play.state.plans and any(old != new for old, new in moves.items()):
        plan = play.state.plans[number]
        # A room that has left the file may have lost its key to another.
        gone = {key for level in plan.levels for key in level.rooms} - moves.keys()
        keys = moves | {key: f"{key}'" for key in gone & set(moves.values())}
        play.put(number, _rekeyed_plan(plan, keys))
        tracing.rekey(play, number, keys)


def _rekeyed_plan(plan: Plan, keys: dict[str, str]) -> Plan:
    levels = (
        replace(
            level,
            rooms={keys.get(key, key): outline for key, outline in level.rooms.items()},
            routes={
                keys.get(key, key): {rekeyed_name(name, keys): route for name, route in ways.items()}
                for key, ways in level.routes.items()
            },
            traced={
                keys.get(key, key): {rekeyed_name(name, keys): kind for name, kind in kinds.items()}
                for key, kinds in level.traced.items()
            },
        )
        for level in plan.levels
    )
    return replace(plan, levels=tuple(levels))


def _keep_a_known_name(play: Play, number: str, room: Room) -> None:
    """Players see the names of rooms made in the app, and do not forget one when a file takes the room over."""
    visit = play.state.visit(number, room.key)
    if room.name and not room.imported and visit.state != "unvisited":
        play.put_visit(number, room.key, replace(visit, name_shared=visit.known_name(room)))


def _with_both_sides(after: list[Room], before: list[Room]) -> list[Room]:
    """A passage that has left the file stays whole if the GM had edited either side of it."""
    now, then = ({room.key: room for room in side} for side in (after, before))
    for room in after:
        filed = {way.name for way in (room.filed or room).exits}
        for way in room.exits:
            if way.name in filed or way.to not in then or now[way.to].other_side(room.key, way):
                continue
            if back := then[way.to].other_side(room.key, way):
                beyond = now[way.to]
                now[way.to] = replace(beyond, exits=(*beyond.exits, back), filed=beyond.filed or beyond)
    return list(now.values())
