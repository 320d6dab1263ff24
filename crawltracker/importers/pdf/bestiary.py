"""The monsters that an adventure gives statistics for, in its rooms or in an appendix."""

import re
from collections.abc import Iterable, Iterator

from crawltracker.importers.monsters.markdown import read_sections
from crawltracker.importers.pdf.book import Book
from crawltracker.importers.report import ImportReport
from crawltracker.rules.monsters.bestiary import Bestiary
from crawltracker.rules.monsters.lines import NAMELESS
from crawltracker.rules.monsters.prose import find_foes
from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.record import replace

_IN_PROSE = re.compile(r"\((?:AC|HD)[^()]*\) [a-z]")  # As in "A demon (HD 7, AC 2) lives here".
_STAT_OR_HEADING = re.compile(r"^[#|*]|^.{0,60}$|AC|H[DP]|hp|STR")
# A paragraph with a count before its stat line, or with several stat lines.
_COUNTED_OR_SEVERAL = re.compile(
    r"^\W{0,3}\d[\dd+-]* [^:(|\n]{2,40}[:(]\W{0,4}(?:AC|HD)"
    r"|\bAC ?\d.{0,400}\w\W{0,3}: ?\W{0,3}(?:AC|HD) ?\d"
)


def monsters_in(book: Book) -> tuple[Monster, ...]:
    """The first stat line for each name. One that has no name but its room's stays in the room."""
    lines = _likely_lines(book)
    in_a_row = dict.fromkeys(line for line in lines if _COUNTED_OR_SEVERAL.search(line) or _IN_PROSE.search(line))
    sections = read_sections("\n".join(line for line in lines if line not in in_a_row), "", ImportReport())
    rooms = {room.label for room in book.rooms}
    found: dict[str, Monster] = {}
    for monster in (*(each for section in sections for each in section.monsters), *_with_stat_lines(in_a_row)):
        if monster.name and monster.name not in rooms:
            found.setdefault(monster.name.casefold(), monster)
    return tuple(found.values())


def _likely_lines(book: Book) -> list[str]:
    """Reading prose for monsters takes long, so a room's paragraphs without figures are left out."""
    in_rooms = {number for room in book.rooms for number in range(room.start + 1, room.end)}
    lines = enumerate(book.markdown.split("\n"))
    return [line for number, line in lines if number not in in_rooms or _STAT_OR_HEADING.search(line)]


def _with_stat_lines(paragraphs: Iterable[str]) -> Iterator[Monster]:
    """The monsters in paragraphs such as "4 Kobolds: AC 7, HD 1/2", which are read as a room's foes are."""
    names_only = Bestiary(book="names")
    for paragraph in paragraphs:
        for monster in (band.monster for band in find_foes(paragraph, names_only)):
            if monster.ac and (monster.hit_dice or monster.hp) and monster.name != NAMELESS:
                name = re.sub(r"^(?:An?|The) ", "", monster.name)
                stats = re.sub(r"^\(([^()]*)\) .*", r"\1", monster.stats)
                yield replace(monster, name=name[0].upper() + name[1:], stats=stats, notes="")
