"""What the signs on a map mean."""

from crawltracker.rules.dungeon.plans import Feature
from crawltracker.views.maps.cells import CellStyle, Sign
from crawltracker.views.maps.dungeon_map import FOES, LIGHT, SECRETS
from crawltracker.views.maps.overview import MORE_EXITS
from crawltracker.views.maps.signs import COLUMN, FOUND, OPENED, SIGNS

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
