"""The characters that floor plans and the overview are drawn with, and what they mean."""

from crawltracker.rules.dungeon.plans import Feature
from crawltracker.views.maps.cells import CellStyle, Sign
from crawltracker.views.maps.dungeon_map import FOES, LIGHT, SECRETS

LINES = {
    "ew": "─", "ns": "│", "es": "╭", "sw": "╮", "en": "╰", "nw": "╯", "ens": "├", "nsw": "┤", "esw": "┬", "enw": "┴",
    "ensw": "┼", "e": "╶", "w": "╴", "n": "╵", "s": "╷", "": "◆",
}  # fmt: skip
SIGNS = {
    Feature.FLOOR: ("·", CellStyle.FAINT),
    Feature.WATER: ("≈", CellStyle.WATER),
    Feature.COLUMN: ("·", CellStyle.FAINT),
    Feature.COLUMN_IN_WATER: ("≈", CellStyle.WATER),
    Feature.ARCH: ("∩", CellStyle.PLAIN),
    Feature.DOOR: ("□", CellStyle.PLAIN),
    Feature.LOCKED: ("■", CellStyle.WARNING),
    Feature.STUCK: ("×", CellStyle.WARNING),
    Feature.PORTCULLIS: ("#", CellStyle.WARNING),
    Feature.BARRED: ("‡", CellStyle.WARNING),
    Feature.SECRET: ("S", CellStyle.SECRET),
    Feature.STEPS: ("≡", CellStyle.PLAIN),
    Feature.UP: ("↑", CellStyle.WATER),
    Feature.DOWN: ("↓", CellStyle.WATER),
    Feature.WAY_IN: ("⌂", CellStyle.GOOD),
    Feature.UNEXPLORED: ("░", CellStyle.FAINT),
}
COLUMN = "●"
OPENED = Sign("/", CellStyle.GOOD)
FOUND = Sign("s", CellStyle.GOOD)
MORE_EXITS = Sign("»", CellStyle.WATER)
FOOTSTEP = Sign("•", CellStyle.FLAME)

EXIT_FEATURES = {
    "door": Feature.DOOR,
    "locked": Feature.LOCKED,
    "stuck": Feature.STUCK,
    "secret": Feature.SECRET,
    "stairs": Feature.STEPS,
    "impassable": Feature.BARRED,
}


NAMES = {
    Feature.DOOR: "door",
    Feature.ARCH: "arch",
    Feature.LOCKED: "locked",
    Feature.STUCK: "stuck",
    Feature.PORTCULLIS: "portcullis",
    Feature.BARRED: "barred",
    Feature.SECRET: "secret door",
    Feature.STEPS: "steps",
    Feature.UP: "stairs up",
    Feature.DOWN: "stairs down",
    Feature.WAY_IN: "way in",
    Feature.WATER: "water",
}
_ONLY_ON_A_PLAN = (Feature.ARCH, Feature.PORTCULLIS, Feature.WAY_IN, Feature.WATER)


def legend(is_plan: bool) -> list[tuple[Sign, str]]:
    """Give each sign of a floor plan, or of the overview, with its meaning."""
    rooms = [
        (Sign("1", CellStyle.PARTY), "party"),
        (Sign("2?", CellStyle.MUTED), "unvisited"),
        (Sign("(3)", CellStyle.WARNING), "rushed"),
        (Sign("[4]"), "observed"),
        (Sign("[5]✓", CellStyle.GOOD), "investigated"),
        (FOES, "foes"),
        (SECRETS, "something unfound"),
        (LIGHT, "dropped light"),
    ]
    features = [(Sign(*SIGNS[each]), name) for each, name in NAMES.items() if is_plan or each not in _ONLY_ON_A_PLAN]
    last = (Sign(COLUMN), "column") if is_plan else (MORE_EXITS, "more exits")
    return [*rooms, *features, last, (OPENED, "opened"), (FOUND, "secret door, found")]
