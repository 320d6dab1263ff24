"""Tracing a map into a campaign: what the work starts from, and the command that saves it.

This loads the picture libraries, so it is imported only where tracing begins.
"""

from collections import Counter
from pathlib import Path

import msgspec

from crawltracker.campaign.campaign import Campaign
from crawltracker.rules import limits
from crawltracker.rules.dungeon.plans import MOST_LEVELS, Plan
from crawltracker.rules.dungeon.tracings import Line, Point, Sketch, Tracing, tracing_key
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.rules.text import one_line
from crawltracker.session.command import Command
from crawltracker.session.prep import tracing
from crawltracker.session.state import State
from crawltracker.text_files import named, read_text
from crawltracker.tracing.jobs import Job, Result, check
from crawltracker.tracing.levels import TracedLevel
from crawltracker.tracing.pictures import Picture, graph_paper
from crawltracker.tracing.tracer import Tracer


def begin(campaign: Campaign, picture: Picture | None, name: str, level: int | None = None) -> Job:
    """With no picture, it is the level's own again, or else graph paper."""
    state = campaign.state
    if not (name := one_line(name)):
        raise Refusal("The dungeon needs a name.")
    dungeon = state.find_dungeon(name) or ""
    level = _likely_level(state, dungeon, picture) if level is None else level
    levels = state.plans.get(dungeon, Plan()).levels
    limits.at_most(MOST_LEVELS, len({level, *(each.number for each in levels)}), "levels in a floor plan")
    earlier = state.tracings.get(tracing_key(dungeon, level))
    picture = picture or _own_picture(campaign, earlier)
    if earlier and earlier.picture != picture.digest:
        earlier = None
    elsewhere = {key: each.number for each in levels if each.number != level for key in each.rooms}
    rooms = sorted(state.index_of(dungeon).ordered(), key=lambda room: room.level != level)
    return Job(
        campaign=campaign.identity,
        dungeon=state.dungeons[dungeon].name if dungeon else name,
        level=level,
        picture=picture,
        rooms={room.key: room.name for room in rooms if room.key not in elsewhere},
        elsewhere=elsewhere,
        sketch=_as_played(earlier, state, dungeon) if earlier else None,
        known_lines=_known_lines(state, dungeon),
        players_version=campaign.picture(earlier.players_version) if earlier else b"",
        replaces_a_plan=not earlier and any(each.number == level for each in levels),
    )


def _own_picture(campaign: Campaign, earlier: Tracing | None) -> Picture:
    if not (earlier and earlier.picture):
        return graph_paper()
    stated_grid = earlier.sketch.grid if earlier.barriers else None
    return Picture(earlier.size, campaign.picture(earlier.picture), earlier.barriers, stated_grid)


def _likely_level(state: State, dungeon: str, picture: Picture | None) -> int:
    """The level that has this picture, or else the first that has rooms and no plan."""
    levels = sorted({room.level for room in state.index_of(dungeon).rooms.values()})
    traced = {level: state.tracings.get(tracing_key(dungeon, level)) for level in levels}
    drawn = {level.number for level in state.plans.get(dungeon, Plan()).levels}
    same = (level for level, each in traced.items() if each and (not picture or each.picture == picture.digest))
    return next(same, next((level for level in levels if level not in drawn), min(levels, default=1)))


def _known_lines(state: State, dungeon: str) -> tuple[Line, ...]:
    """What the key and play have told of each passage, for the line that tracing may find there."""
    lines = {}
    for room in state.index_of(dungeon).ordered():
        for key in dict.fromkeys(way.to for way in room.exits if way.to):
            way = room.exits_to(key)[0]
            is_a_guess = state.visit(dungeon, room.key).is_a_guess(way)
            if not is_a_guess or way.kind not in ("open", "door"):
                lines[frozenset((room.key, key))] = Line(rooms=(room.key, key), kind=way.kind, guessed=is_a_guess)
    return tuple(lines.values())


def _as_played(earlier: Tracing, state: State, dungeon: str) -> Sketch:
    """The sketch, without the rooms and exits that have been removed since, and with doors as they are now."""
    sketch, rooms = earlier.sketch, state.index_of(dungeon).rooms

    def kinds(line: Line) -> list[Line]:
        pairs = (pair for pair in (line.rooms, line.rooms[::-1]) if pair[0] in rooms)
        return [replace(line, kind=way.kind) for key, other in pairs for way in rooms[key].exits_to(other)]

    drawn = (line if line in kinds(line) else kinds(line)[-1] for line in sketch.lines if line.path and kinds(line))
    return replace(
        sketch,
        pins={key: point for key, point in sketch.pins.items() if key in rooms},
        lines=tuple(drawn),
        walls=(*sketch.walls, *(line.rooms for line in earlier.lines if not kinds(line))),
    )


def saving(campaign: Campaign, job: Job, result: Result) -> Command:
    """Put the pictures in the campaign's file, and give the command that makes the level, as one undo step."""
    if campaign.identity != job.campaign:
        raise Refusal(
            "This map belongs to the campaign that was open before; go back to that one, and press Done again."
        )
    if not result.sketch.pins:
        raise Refusal("There are no rooms on the map yet.")
    state = campaign.state
    dungeon = state.find_dungeon(job.dungeon) or ""
    plan = state.plans.get(dungeon, Plan())
    has_other_levels = any(level.number != job.level for level in plan.levels)
    traced = TracedLevel(result.trace, result.sketch, job.level, plan.feet if has_other_levels else None)
    rooms = tracing.rooms_after(state, dungeon, job.level, traced.rooms(), result.sketch)
    players_version = Picture(job.picture.size, result.players_version)
    arguments = {
        "name": job.dungeon,
        "rooms": rooms,
        "level": traced.level(rooms),
        "feet": traced.feet,
        "tracing": traced.record(job.picture, players_version.digest),
    }
    campaign.add_pictures({each.digest: each.data for each in (job.picture, players_version) if each.data})
    return Command(f"trace {job.dungeon}", tracing.take_in, arguments)


def read_pins(path: Path, picture: Picture) -> dict[str, Point]:
    """A JSON file of one point in each room."""
    try:
        pins = msgspec.json.decode(read_text(path), type=dict[str, Point])
    except msgspec.DecodeError as error:
        raise Refusal(f'{named(path)} is not a file of pins such as {{"1": [120, 340]}}: {error}.') from None
    if not pins:
        raise Refusal(f"{named(path)} has no pins.")
    if len({key.strip().casefold() for key in pins}) < len(pins):
        raise Refusal(f"{named(path)} names one room twice.")
    width, height = picture.size
    for key, (x, y) in pins.items():
        if not (0 <= x <= width and 0 <= y <= height):
            raise Refusal(f"The pin of room {quoted(key)} is outside the picture, which is {width}×{height} pixels.")
    return {key.strip(): point for key, point in pins.items()}


def from_pins(campaign: Campaign, picture: Picture, name: str, level: int | None, pins: dict[str, Point]) -> Command:
    """Trace with no page. With no `level` given, it is the one that most of these rooms are on."""
    rooms = campaign.state.index_of(campaign.state.find_dungeon(name)).rooms
    spelt = {key.casefold(): key for key in rooms}
    pins = {spelt.get(key.casefold(), key): point for key, point in pins.items()}
    levels = Counter(rooms[key].level for key in pins if key in rooms)
    job = begin(campaign, picture, name, levels.most_common(1)[0][0] if level is None and levels else level)
    tracer = Tracer(picture)
    sketch = replace(job.first_sketch(tracer), pins=pins)
    if not job.sketch:
        sketch = tracer.cropped_to_its_pins(sketch)
    check(job, sketch)
    return saving(campaign, job, Result(sketch, tracer.trace(sketch), job.players_version))
