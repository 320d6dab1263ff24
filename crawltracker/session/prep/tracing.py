"""Taking in a level that was traced from a map. What the key says and what the party has explored both stay."""

from collections.abc import Iterator, Sequence

from crawltracker.rules import limits
from crawltracker.rules.dungeon.plans import Level, Plan
from crawltracker.rules.dungeon.rooms import HINDRANCE, Exit, ExitKind, Room
from crawltracker.rules.dungeon.tracings import Line, Sketch, Tracing, tracing_key
from crawltracker.rules.record import replace
from crawltracker.rules.text import plural
from crawltracker.session.dungeon import dungeons
from crawltracker.session.dungeon import rooms as editing
from crawltracker.session.dungeon.spots import placed
from crawltracker.session.events import Prepared
from crawltracker.session.play import Play
from crawltracker.session.prep.exits import joined, without_loose_ends
from crawltracker.session.records.dungeon import Dungeon
from crawltracker.session.state import State


def rooms_after(state: State, dungeon: str, level: int, traced: Sequence[Room], sketch: Sketch) -> list[Room]:
    """All the dungeon's rooms, with what a tracing tells of them. `dungeon` is empty for one that is yet to be made."""
    index = state.index_of(dungeon)
    rooms = {room.key: room for room in index.ordered()}
    earlier = state.tracings.get(tracing_key(dungeon, level))
    for order, room in enumerate(traced, index.last_order + 1):
        old = rooms.get(room.key) or Room(key=room.key, order=order)
        across = room.across if not old.imported or old.across is None else old.across
        entrance = room.entrance or old.entrance
        rooms[room.key] = replace(old, level=level, spot=room.spot, across=across, entrance=entrance)
    limits.at_most(limits.ROOMS, len(rooms), "rooms in a dungeon")
    drawn = {room.key: room for room in traced}
    were_traced = {frozenset(line.rooms) for line in earlier.lines} if earlier else set()
    walled = set(map(frozenset, sketch.walls))

    def stays(key: str, way: Exit) -> bool:
        """An exit that the map no longer shows goes, unless the key states it or the party has walked it."""
        pair = frozenset((key, way.to))
        is_in_doubt = (way.guessed and pair in walled) or (not way.imported and pair in were_traced)
        return not is_in_doubt or way.name in state.visit(dungeon, key).walked

    after = []
    for room in rooms.values():
        ways = dict(_paired(room, drawn[room.key], rooms)) if room.key in drawn else {}
        kept = [ways.pop(way.name, way) for way in room.exits if way.name in ways or stays(room.key, way)]
        changed = replace(room, exits=(*kept, *ways.values()))
        after.append(without_loose_ends(changed) if room.key in drawn else changed)
    # The traced rooms have first claim on their places in the overview.
    return sorted(placed(sorted(after, key=lambda room: room.key not in drawn)), key=lambda room: room.order)


def _paired(room: Room, drawn: Room, rooms: dict[str, Room]) -> Iterator[tuple[str, Exit]]:
    """Each exit that the map shows, joined with the one that the room has already, by name."""
    for way in drawn.exits:
        if not way.to and not any(old.direction == way.direction for old in room.exits):
            yield way.name, way
    for key in dict.fromkeys(way.to for way in drawn.exits if way.to):
        here, there = (
            {way.number: way for way in ways} for ways in (room.exits_to(key), rooms[key].exits_to(room.key))
        )
        kinds = {n: {side[n].kind for side in (here, there) if n in side} for n in here | there}
        # Both sides of a passage must pair its lines in the same way: the plainest with the plainest.
        numbers = sorted(kinds, key=lambda n: (max(HINDRANCE[kind] for kind in kinds[n]), n))
        lines = sorted((way for way in drawn.exits if way.to == key), key=lambda way: (HINDRANCE[way.kind], way.number))
        numbers += range(max(numbers, default=0) + 1, max(numbers, default=0) + 1 + len(lines))
        for number, line in zip(numbers, lines, strict=False):
            if number in here:
                yield here[number].name, _redrawn(here[number], line, kinds[number])
            elif number not in there or there[number].guessed:  # Else the key says that it is one-way.
                new = replace(line, number=number)
                yield new.name, new


def _redrawn(old: Exit, line: Exit, kinds: set[ExitKind]) -> Exit:
    """`kinds` are those of the passage's two sides. The GM chose any other kind of a certain line just now."""
    way = joined(old, line)
    if not old.imported:
        way = replace(way, direction=line.direction)
    if line.kind in kinds:
        return replace(way, kind=old.kind)
    return way if line.guessed else replace(way, kind=line.kind)


def take_in(play: Play, name: str, rooms: Sequence[Room], level: Level, feet: int, tracing: Tracing) -> None:
    """`rooms` come from `rooms_after`. A room that only an earlier tracing made goes with its pin, unless played."""
    dungeon = play.state.find_dungeon(name) or dungeons.create(play, Dungeon(name=name, name_shared=False))
    key = tracing_key(dungeon, level.number)
    unpinned = play.state.tracings[key].outlines.keys() - level.rooms.keys() if key in play.state.tracings else set()
    play.edit_rooms(dungeon, *rooms)
    visited = play.state.visits.get(dungeon, {})
    if bare := {room.key for room in rooms if room.key in unpinned and room.key not in visited and _is_bare(room)}:
        editing.erase(play, dungeon, bare)
    others = [each for each in play.state.plans.get(dungeon, Plan()).levels if each.number != level.number]
    play.put(dungeon, Plan(levels=tuple(sorted([*others, level], key=lambda each: each.number)), feet=feet))
    play.put(key, tracing)
    name = play.state.dungeons[dungeon].name
    counts = f"{plural(len(level.rooms), 'room')} and {plural(len(tracing.lines), 'passage')}"
    play.log(Prepared(what=f"the map of {name}, level {level.number}, with {counts}"))


def _is_bare(room: Room) -> bool:
    return not (room.imported or room.name or room.description or room.features or room.secrets or room.foes)


def replace_plan(play: Play, dungeon: str, plan: Plan) -> None:
    """Take a plan from a file. A level keeps its tracing if it still lies on the same squares, as in our own export."""
    before = {level.number: level for level in play.state.plans.get(dungeon, Plan()).levels if level.traced}
    levels = []
    for level in plan.levels:
        old = before.pop(level.number, None)
        if old and (old.bounds, old.rooms.keys()) == (level.bounds, level.rooms.keys()):
            level = replace(level, traced=old.traced)
        elif old:
            play.remove(Tracing, tracing_key(dungeon, level.number))
        levels.append(level)
    play.put(dungeon, replace(plan, levels=tuple(sorted([*levels, *before.values()], key=lambda each: each.number))))


def rekey(play: Play, dungeon: str, keys: dict[str, str]) -> None:
    """Give the rooms of a dungeon's tracings their new keys."""

    def new(key: str) -> str:
        return keys.get(key, key)

    def lines(old: tuple[Line, ...]) -> tuple[Line, ...]:
        return tuple(replace(line, rooms=(new(line.rooms[0]), new(line.rooms[1]))) for line in old)

    for level in play.state.plans[dungeon].levels:
        if tracing := play.state.tracings.get(tracing_key(dungeon, level.number)):
            sketch = replace(
                tracing.sketch,
                pins={new(key): point for key, point in tracing.sketch.pins.items()},
                by_hand=tuple(map(new, tracing.sketch.by_hand)),
                strokes=tuple(replace(stroke, room=new(stroke.room)) for stroke in tracing.sketch.strokes),
                lines=lines(tracing.sketch.lines),
                walls=tuple((new(one), new(other)) for one, other in tracing.sketch.walls),
            )
            outlines = {new(key): rings for key, rings in tracing.outlines.items()}
            changed = replace(tracing, sketch=sketch, outlines=outlines, lines=lines(tracing.lines))
            play.put(tracing_key(dungeon, level.number), changed)
