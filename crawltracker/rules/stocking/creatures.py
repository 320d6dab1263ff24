"""Who wanders a level of a dungeon, or a kind of country. Each result is text such as "4 goblins"."""

from crawltracker.rules.monsters.books import classic
from crawltracker.rules.monsters.books.entries import data_file
from crawltracker.rules.monsters.names import counted, singular_of
from crawltracker.rules.monsters.records import BookName
from crawltracker.rules.stocking.rolling import Die, for_level, pick, total


def on_level(book: BookName, level: int, die: Die) -> str:
    if levels := data_file("stocking")["levels"].get(book):
        return _one_of(levels[min(max(level, 1), len(levels)) - 1], die)
    table = for_level(classic.osrlib_data("encounter_tables")["tables"], level)
    # A rival party has no one stat line, so it is left to the GM's own tables.
    row = pick([row for row in table["rows"] if row["entry"]["kind"] == "monster"], die)
    count = row["count_fixed"] or total(row["count_dice"], die)
    return counted(count, classic.names_by_id()[row["entry"]["monster_ids"][0]])


def in_terrain(book: BookName, terrain: str, die: Die) -> str:
    """Empty if the book has no list for that terrain."""
    creatures = data_file("stocking")["terrain"].get(book, {}).get(terrain)
    return _one_of(creatures, die) if creatures else ""


def _one_of(creatures: list[str], die: Die) -> str:
    dice, _, name = pick(creatures, die).partition(" ")
    count = total(dice, die)
    return f"{count} {singular_of(name) if count == 1 and dice != '1' else name}"
