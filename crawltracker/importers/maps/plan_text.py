"""A floor plan as text that can be read and drawn by hand, for the `## Plan` section of our own Markdown key.

A square is two characters. The first is its floor and the second what stands on it, and a doorway needs only its sign:

    ```plan
    level: 1
    square: 10 ft
      . . .     .~.~
    E . 1 . + : . 2
      .o. .     . .>
    ```

A room is a patch of one floor character that holds its key. Rooms that touch use different floor characters. A key that
is not a number of one or two digits is given by a line such as `room A3: 12, 4`, with the column and row of a square.
"""

import re
from collections.abc import Iterable, Iterator
from textwrap import dedent

from crawltracker.importers.maps.drafting import Squares, drafted
from crawltracker.importers.report import ImportReport
from crawltracker.rules import limits
from crawltracker.rules.dungeon import plans
from crawltracker.rules.dungeon.plans import STEPS, Feature, Level, Plan, Square
from crawltracker.rules.dungeon.rooms import Room, Spot
from crawltracker.rules.refusal import Refusal, quoted

_CORRIDOR = ":"
_FLOORS = ".,;^\"'*%&@"
_IN_A_CORRIDOR = {feature.value for feature in Feature} - {Feature.FLOOR, Feature.COLUMN, Feature.COLUMN_IN_WATER}
_FEATURES = {feature.value: feature for feature in Feature} | {" ": Feature.FLOOR}
_SHORT_KEY = re.compile(r"[0-9]{1,2}")
_LEVEL = re.compile(r"level:? *(-?\d{1,6})", re.I)
_SQUARE = re.compile(r"square:? *([1-9]\d{0,3}) *(?:ft\.?|feet)?", re.I)
_ROOM = re.compile(r"room +(.+): *(\d{1,7}), *(\d{1,7})", re.I)


def plan_to_text(plan: Plan) -> str:
    """A fenced block for each level."""
    blocks = [
        ["```plan", f"level: {level.number}", f"square: {plan.feet} ft", *_picture(level), "```"]
        for level in plan.levels
    ]
    return "\n\n".join("\n".join(block) for block in blocks)


def _patches(kinds: dict[Spot, str]) -> Iterator[list[Spot]]:
    """The groups of squares that touch and are of one kind."""
    left = dict(kinds)
    for start, kind in kinds.items():
        if left.pop(start, None) is not None:
            patch = [start]
            for x, y in patch:
                for east, south in STEPS.values():
                    if left.get(beside := (x + east, y + south)) == kind:
                        del left[beside]
                        patch.append(beside)
            yield patch


def _picture(level: Level) -> list[str]:
    squares = level.floor.everything()
    floors: dict[Spot, str] = {}
    keys: dict[Spot, str] = {}
    listed = []
    for patch in _patches({spot: square.room for spot, square in squares.items() if square.room}):
        key = squares[patch[0]].room
        taken = {floors.get((x + east, y + south)) for x, y in patch for east, south in STEPS.values()}
        floor = next((floor for floor in _FLOORS if floor not in taken), _FLOORS[-1])
        floors |= dict.fromkeys(patch, floor)
        features = {spot: squares[spot].feature for spot in patch}
        bare = [spot for spot in patch if features[spot] is _under_a_key(spot, features)]
        if bare and floor == _FLOORS[0] and _SHORT_KEY.fullmatch(key):
            middle = plans.outline_of(bare)
            keys[middle.x, middle.y] = key
        else:
            listed.append(f"room {key}: {patch[0][0]}, {patch[0][1]}")
    rows: list[list[str]] = [[] for _ in range(max(y for _, y in squares) + 1)]
    for (x, y), square in sorted(squares.items()):
        rows[y] += ["  "] * (x - len(rows[y]))
        rows[y].append(keys.get((x, y), _sign(floors.get((x, y), _CORRIDOR), square.feature)).ljust(2))
    return [*("".join(row).rstrip() for row in rows), *listed]


def _under_a_key(spot: Spot, features: dict[Spot, Feature]) -> Feature:
    """A key takes up its square, which is water if there is water on both sides of it."""
    x, y = spot
    is_wet = features.get((x - 1, y)) is Feature.WATER and features.get((x + 1, y)) is Feature.WATER
    return Feature.WATER if is_wet else Feature.FLOOR


def _sign(floor: str, feature: Feature) -> str:
    if feature is Feature.FLOOR:
        return floor
    return feature if floor == _CORRIDOR and feature in _IN_A_CORRIDOR else floor + feature


def plan_from_text(text: str, rooms: Iterable[Room], report: ImportReport | None = None) -> Plan | None:
    """Read the fenced blocks in `text`; None if they hold no squares. A mistake is refused, with its row."""
    rooms = list(rooms)
    keys = {room.key.casefold(): room.key for room in rooms}
    levels: dict[int, Squares] = {}
    feet = 10
    for block in re.split(r"^[ \t]*```.*$", text, flags=re.M)[1::2]:
        number, picture, listed = max(levels, default=0) + 1, [], []
        for line in block.splitlines():
            if found := _LEVEL.fullmatch(line.strip()):
                number = int(found[1])
            elif found := _SQUARE.fullmatch(line.strip()):
                feet = int(found[1])
            elif found := _ROOM.fullmatch(line.strip()):
                listed.append(((int(found[2]), int(found[3])), found[1].strip()))
            else:
                picture.append(line.rstrip().expandtabs(4))
        if number in levels:
            raise Refusal(f"The plan has two drawings of level {number}.")
        limits.at_most(plans.MOST_LEVELS, len(levels) + 1, "levels in a floor plan")
        drawing = dedent("\n".join(picture)).strip("\n")
        levels[number] = _squares(drawing, listed, keys, f"The plan of level {number}", report or ImportReport())
    return drafted(levels, rooms, feet) if any(levels.values()) else None


def _squares(
    picture: str, listed: list[tuple[Spot, str]], keys: dict[str, str], what: str, report: ImportReport
) -> Squares:
    limits.at_most(2 * plans.MOST_SQUARES, len("".join(picture.split())) - len(listed), "characters in a floor plan")
    floors, features, keyed = _read_signs(picture, what)
    labels = dict(listed) | keyed
    for spot, label in labels.items():
        if label.casefold() not in keys:
            report.add("The plan shows rooms that are not in the key, so their floor is corridor", label)
        if floors.get(spot, _CORRIDOR) == _CORRIDOR:
            raise Refusal(f"{what} has no room's floor at {spot[0]}, {spot[1]}, where it puts room {quoted(label)}.")
    squares = {spot: Square("", feature) for spot, feature in features.items()}
    for patch in _patches({spot: floor for spot, floor in floors.items() if floor != _CORRIDOR}):
        named = sorted({keys[labels[spot].casefold()] for spot in patch if labels.get(spot, "").casefold() in keys})
        if len(named) > 1:
            raise Refusal(f"{what} has nothing between rooms {named[0]} and {named[1]}; part them with a corridor.")
        if named:
            own = {spot: features[spot] for spot in patch}
            features |= {spot: _under_a_key(spot, own) for spot in patch if spot in keyed}
            squares |= {spot: Square(named[0], features[spot]) for spot in patch}
    return squares


def _read_signs(picture: str, what: str) -> tuple[dict[Spot, str], dict[Spot, Feature], dict[Spot, str]]:
    """Give each square's floor character and its feature, and the keys that are written in the picture."""
    floors: dict[Spot, str] = {}
    features: dict[Spot, Feature] = {}
    keyed: dict[Spot, str] = {}
    for y, row in enumerate(picture.split("\n")):
        for x in range((len(row) + 1) // 2):
            sign = row[2 * x : 2 * x + 2].ljust(2)
            floor, feature = sign[0], sign[1]
            if sign == "  ":
                continue
            if _SHORT_KEY.fullmatch(sign.strip()):
                keyed[x, y], floor, feature = sign.strip(), _FLOORS[0], " "
            elif floor in _IN_A_CORRIDOR and feature == " ":
                floor, feature = _CORRIDOR, floor
            if floor not in _FLOORS + _CORRIDOR or feature not in _FEATURES:
                raise Refusal(
                    f"{what} has {quoted(sign)} out of place in row {y + 1}, at character {2 * x + 1}; "
                    "each square is two characters wide, with its floor first."
                )
            floors[x, y], features[x, y] = floor, _FEATURES[feature]
    return floors, features, keyed
