"""A plan as plain data, for JSON."""

from itertools import groupby
from typing import Any

from crawltracker.rules.plans import Level, Plan


def plan_data(plan: Plan) -> dict[str, Any]:
    return {"feet": plan.feet, "levels": [level_data(level) for level in plan.levels]}


def level_data(level: Level) -> dict[str, Any]:
    """`runs` are rows of like squares, each as x, y, length, feature and room ("" in a corridor)."""
    squares = sorted(level.floor.everything().items(), key=lambda item: item[0][::-1])
    runs = []
    # Along a row, x less the square's place in the list stays the same until there is a gap.
    for _, run in groupby(enumerate(squares), lambda item: (item[1][0][0] - item[0], item[1][0][1], item[1][1])):
        (_, ((x, y), square)), *rest = run
        runs.append([x, y, len(rest) + 1, square.feature.name.lower(), square.room])
    return {
        "number": level.number,
        "bounds": dict(zip(("west", "north", "east", "south"), level.bounds, strict=True)),
        "labels": {key: list(outline[-2:]) for key, outline in level.rooms.items()},
        "runs": runs,
    }
