"""How much a run of keys looks like a dungeon's rooms, and not like its chapters, its monsters or a rolled table."""

import re
from itertools import pairwise, zip_longest

from crawltracker.importers.pdf.marks import Mark
from crawltracker.importers.pdf.paragraph import Paragraph
from crawltracker.importers.pdf.places import is_a_place
from crawltracker.importers.pdf.stress import CHAPTER
from crawltracker.importers.tables.drafts import COMMON_DICE, DIE, die_in
from crawltracker.importers.text import titles

LISTED = re.compile(
    r"\b(?:rumou?rs?|wandering|random|encounter table|hooks?|legends|events|pre-?gen\w*|characters|questions|steps"
    r"|spells|magic items|changes|change ?log|versions?|footnotes|objectives|timeline|trinkets|names)\b",
    re.I,
)
STATISTICS = re.compile(
    r"(?:tiny|small|medium|large|huge|gargantuan) [\w ()]{3,40}, |\(?(?:AC|HD|HP|Armou?r Class)[:. ]{1,3}\d|\S+ HP\b"
    r"|(?:lawful|neutral|chaotic|unaligned)\b",
    re.I,
)

type Run = list[Mark]


def worth_of(run: Run, paragraphs: list[Paragraph]) -> float:
    """Rooms stand out, have text, and are named like places. Anything else is worth nothing."""
    lengths = sorted(_length(mark, following, paragraphs) for mark, following in zip_longest(run, run[1:]))
    places = sum(is_a_place(mark.name or mark.rest[:40]) for mark in run)
    if len(run) < 2 or lengths[len(run) * 2 // 3] < 15 or _are_chapters_or_monsters(run, paragraphs, places):
        return 0
    if _are_rows(run, paragraphs, lengths[len(run) // 2]):
        return 0
    if _is_a_list(run, paragraphs, places, is_brief=lengths[len(run) // 2] < 130):
        return 0
    steady = sum(mark.step_from(last) == 1 for last, mark in pairwise(run)) / (len(run) - 1)
    worth = 0.3 * len(run) + sum(min(length, 500) for length in lengths) / 500 + places
    return worth * run[0].stress * (1.5 if run[0].worded else 1) * (0.4 + 0.6 * steady)


def _are_chapters_or_monsters(run: Run, paragraphs: list[Paragraph], places: int) -> bool:
    names = [mark.name for mark in run if not is_a_place(mark.name)]
    chapters = sum(bool(titles.is_chapter(name) or titles.is_a_cast(name) or CHAPTER.match(name)) for name in names)
    creatures = sum(bool(STATISTICS.match(mark.rest or _below(mark, paragraphs))) for mark in run)
    return chapters * 3 >= len(run) or creatures * 2 > len(run) > places * 2


def _are_rows(run: Run, paragraphs: list[Paragraph], usual_length: int) -> bool:
    """A key may be set as a table, but then its rows are long, and no die heads their numbers."""
    if sum(len(paragraphs[mark.index].cells) > 1 for mark in run) * 2 < len(run):
        return False
    return usual_length < 45 or bool(DIE.match(paragraphs[run[0].index - 1].text))


def _below(mark: Mark, paragraphs: list[Paragraph]) -> str:
    return "".join(each.text for each in paragraphs[mark.index + 1 : mark.index + 2])


def _length(mark: Mark, following: Mark | None, paragraphs: list[Paragraph]) -> int:
    end = following.index if following else mark.index + 2
    return len(mark.rest) + sum(len(each.text) for each in paragraphs[mark.index + 1 : min(end, mark.index + 9)])


def _is_a_list(run: Run, paragraphs: list[Paragraph], places: int, is_brief: bool) -> bool:
    """True of a table that is rolled on, and of the like, by the words above it."""
    is_plain = run[0].stress < 1
    if run[0].worded or (places * 2 > len(run) and not is_plain):
        return False
    above = _above(run[0], paragraphs)
    top = max(run[-1].number, run[-1].part or 0)
    is_tight = run[-1].index - run[0].index < 1.5 * len(run)
    if is_tight and top in map(_highest_face, above):
        return True
    if not _announces_a_list(above) or not (top in COMMON_DICE or is_brief or len(run) < 6):
        return False
    return (is_tight and is_plain) or ((is_tight or is_plain) and places * 3 < len(run))


def _above(mark: Mark, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """The few paragraphs that lead up to it, from the nearest back to a heading."""
    above = paragraphs[max(mark.index - 4, 0) : mark.index][::-1]
    return above[: next((index for index, each in enumerate(above) if each.is_heading), 1) + 1]


def _highest_face(caption: Paragraph) -> float | None:
    die = die_in(caption.text if len(caption.text) < 200 else f"{caption.lead} {caption.text[-80:]}")
    return die.highest if die else None


def _announces_a_list(above: list[Paragraph]) -> bool:
    headings = [each.text for each in above if each.is_heading or len(each.text) < 60]
    leads = [each.lead for each in above[:1]]
    return any(map(LISTED.search, headings + leads)) and not any(map(titles.announces_rooms, headings))
