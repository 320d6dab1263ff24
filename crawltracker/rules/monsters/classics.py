"""The built-in tables of wandering monsters."""

from crawltracker.rules.tables import Table, listed

_WANDERING = {
    "Wandering monsters, level 1": (
        "1d8 acolytes", "1d8 bandits", "1d8 fire beetles", "2d4 giant centipedes", "3d6 giant rats", "2d4 goblins",
        "4d4 kobolds", "2d4 orcs", "3d4 skeletons", "1d10 stirges", "1d4 wolves", "1d4 zombies",
    ),
    "Wandering monsters, level 2": (
        "1d6 berserkers", "1d6 ghouls", "1d10 giant bats", "1d3 giant spiders", "1d6 gnolls", "1 grey ooze",
        "1d6 hobgoblins", "2d4 lizardfolk", "1 rust monster", "1d8 troglodytes", "2d6 wolves", "2d4 zombies",
    ),
    "Wandering monsters, level 3+": (
        "1 basilisk", "2d4 bugbears", "1d6 gargoyles", "1 gelatinous cube", "1d6 harpies", "1d3 minotaurs",
        "1d2 mummies", "1d6 ogres", "1d4 owlbears", "1d3 trolls", "1d6 wights", "1d4 wraiths",
    ),
}  # fmt: skip


def wandering_tables() -> list[Table]:
    return [listed(name, list(results)) for name, results in _WANDERING.items()]


def wandering_table(level: int) -> Table:
    tables = wandering_tables()
    return tables[min(max(level, 1), len(tables)) - 1]
