"""The characters that floor plans and the overview are drawn with."""

from crawltracker.rules.dungeon.plans import Feature
from crawltracker.views.maps.cells import CellStyle, Sign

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
FOOTSTEP = Sign("•", CellStyle.FLAME)

EXIT_FEATURES = {
    "door": Feature.DOOR,
    "locked": Feature.LOCKED,
    "stuck": Feature.STUCK,
    "secret": Feature.SECRET,
    "stairs": Feature.STEPS,
    "impassable": Feature.BARRED,
}
