"""One level to be traced: what the work starts from, what a sketch may hold, and what comes of it."""

import re
from typing import NamedTuple

from crawltracker.rules import limits
from crawltracker.rules.dungeon.tracings import Line, Sketch
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.tracing.pictures import Picture
from crawltracker.tracing.tracer import Trace, Tracer

MOST_ROOMS = 500
_MOST_POINTS = 50_000
_is_a_key = re.compile(r"\w[\w.'-]{0,19}").fullmatch


class Job(NamedTuple):
    campaign: str  # Its identity.
    dungeon: str  # Its name. It may not exist yet.
    level: int
    picture: Picture
    rooms: dict[str, str]  # The names of the rooms that can be pinned, by key, in the order in which to ask for them.
    elsewhere: dict[str, int]  # The rooms that are drawn on other levels.
    sketch: Sketch | None  # Where this picture was traced for this level before.
    known_lines: tuple[Line, ...]
    players_version: bytes
    replaces_a_plan: bool

    def first_sketch(self, tracer: Tracer) -> Sketch:
        sketch = self.sketch or tracer.first_sketch()
        return replace(sketch, lines=(*self.known_lines, *sketch.lines))


class Result(NamedTuple):
    sketch: Sketch
    trace: Trace
    players_version: bytes


def check(job: Job, sketch: Sketch) -> None:
    """Refuse a sketch that cannot be traced or saved."""
    _check_keys(job, sketch)
    _check_sizes(sketch, max(job.picture.size))


def _check_keys(job: Job, sketch: Sketch) -> None:
    limits.at_most(MOST_ROOMS, len(sketch.pins), "rooms on one picture")
    spelt = {key.casefold(): key for key in (*job.rooms, *job.elsewhere)}
    for key in sketch.pins:
        if key in job.elsewhere:
            raise Refusal(f"Room {key} is on the map of level {job.elsewhere[key]} already.")
        if key not in job.rooms and not _is_a_key(key):
            raise Refusal(f"{quoted(key)} cannot be a room's key; use a short one such as 7 or B2.")
        if spelt.setdefault(key.casefold(), key) != key:
            raise Refusal(f"There is a room {spelt[key.casefold()]} already.")


def _check_sizes(sketch: Sketch, side: int) -> None:
    paths = [sketch.crop, *(stroke.points for stroke in sketch.strokes), *(line.path for line in sketch.lines)]
    points = [*sketch.pins.values(), *(mark.at for mark in sketch.marks), *(at for path in paths for at in path)]
    limits.at_most(_MOST_POINTS, len(points), "points in the corrections of one picture")
    if any(abs(value) > 3 * side for point in points for value in point):
        raise Refusal("That is too far outside the picture.")
    if not all(stroke.points and 0 <= stroke.width <= side for stroke in sketch.strokes):
        raise Refusal("A stroke is empty, or wider than the picture.")
    if sketch.grid and not side / 500 <= sketch.grid.size <= side:
        raise Refusal("A square of the grid cannot be that size; drag across one square, from corner to corner.")
    if not 1 <= sketch.feet <= 1000:
        raise Refusal("A square must be from 1 to 1,000 feet across.")
