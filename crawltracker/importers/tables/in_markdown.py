"""Finding the random tables in Markdown or plain text, and naming them."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from crawltracker.importers.report import ImportReport
from crawltracker.importers.tables.collection import MOST_TABLES, result_text
from crawltracker.importers.tables.drafts import COMMON_DICE, DIE, Draft, Span, die_in, faces_of, span
from crawltracker.importers.tables.grids import drafts
from crawltracker.importers.tables.headers import Cells
from crawltracker.importers.tables.lists import Run, runs
from crawltracker.importers.text import titles
from crawltracker.importers.text.outline import WIKI_LINK, Block, Outline, ancestors, families_of, plain
from crawltracker.rules import limits
from crawltracker.rules.record import replace

ROLLED = re.compile(r"\b(?:random|tables?|roll|wandering|rumou?rs|encounters|events|calamities)\b", re.I)
# How sure it is that something is rolled: it says so, it is numbered like a die, it is a list, it is only lines,
# or its numbers count something else, as in "2-3 players".
STATED, NUMBERED, LISTED, LINES, MEASURES = range(5)
_DIE_IN_NAME = re.compile(rf"[(\[]?(?:(?:roll|dice:) )?(?:{DIE.pattern})[)\]]?", re.I)
_MEASURED = re.compile(
    r"\W*(?:players?|pcs?|characters?|party members|levels?|rounds?|turns?|hours?|days?|successes|failures?|ft|feet)\b",
    re.I,
)
_ROLLED_BLOCK = re.compile(r"`dice[^`^\n]{0,220}\^([\w-]{1,80})")
_NUMBERED_TABLE = re.compile(r"^Table [\w.-]{1,6}(?=[:.] | [–—-] )", re.I)  # "Table 2: Beasts" goes by either name.
_PROSE = re.compile(r"[a-z][.!?] [A-Z]")


class Candidate(NamedTuple):
    """Lines that could be a table, with how doubtful that is."""

    draft: Draft
    doubt: int
    block: Block  # In which it begins.
    lines: range
    label: str = ""  # The name that stands just above it.


def candidates(outline: Outline, stem: str) -> list[Candidate]:
    """Everything that could be a table, in the file's order."""
    above = {block.start: before for before, block in pairwise(outline.blocks)}
    rolled_on = set(_ROLLED_BLOCK.findall(outline.text(0, len(outline.lines)))) if outline.block_ids else set()
    found: list[Candidate] = []
    for block, run in _tables_and_lists(outline):
        lead = plain(run.lead[-300:]) if run and run.lead else _lead(above.get(block.start), outline)
        if not found and DIE.match(first := plain(outline.lines[0][:300])) and block.start:
            lead = first
        label = _label(lead, run)
        heading = block.parent.text if block.parent else ""
        caption = next((text for text in (lead, heading, outline.title) if die_in(text)), "")
        if run:
            doubt, die = _doubt(run, caption, f"{heading} {label}")
            if doubt == LISTED and rolled_on.intersection(_block_ids(outline, run.end)):
                doubt = STATED
            found.append(Candidate(Draft("", run.rows, die), doubt, block, range(block.start, run.end), label))
        for draft in drafts(_cells(block), caption, headed=True):
            found.append(
                Candidate(draft, STATED if draft.is_sure else LISTED, block, range(block.start, block.end), label)
            )
    found += _rolled_headings(outline)
    _name(found, outline, stem)
    return found


def _label(lead: str, run: Run | None) -> str:
    """Give the name that stands just above a table, if one does."""
    if run and run.in_groups and not die_in(lead):
        return ""
    label = tidy_name(lead) if len(lead) <= 60 and (DIE.match(lead) or _is_caption(lead)) else ""
    if run and run.title and _is_caption(run.title):
        return tidy_name(plain(run.title)) or label
    return label


def _cells(block: Block) -> list[Cells]:
    return [[(result_text if index else plain)(cell) for cell in row] for index, row in enumerate(block.rows)]


def _tables_and_lists(outline: Outline) -> list[tuple[Block, Run | None]]:
    """Give each grid, and each run of lines with its block, in the file's order."""
    sources: list[tuple[Block, Run | None]] = [(block, None) for block in _grids(outline)]
    sources += [(run.block, run) for run in runs(outline)]
    limits.at_most(2 * MOST_TABLES + 2 * limits.ROOMS, len(sources), "tables and lists in a file")
    return sorted(sources, key=lambda source: source[0].start)


def _grids(outline: Outline) -> list[Block]:
    """A table that a page break has cut in two is one: it has the same heading and header, and its numbers go on."""
    grids: list[Block] = []
    for block in (each for each in outline.blocks if each.kind == "table"):
        if grids and grids[-1].parent is block.parent and _goes_on(grids[-1].rows, block.rows):
            grids[-1].rows += block.rows[1:]
            grids[-1].end = block.end
        else:
            grids.append(replace(block, rows=list(block.rows)))
    return grids


def _goes_on(before: list[Cells], rows: list[Cells]) -> bool:
    if len(rows) < 2 or not (before[-1] and rows[1]) or rows[0] != before[0]:
        return False
    last, first = span(plain(before[-1][0])), span(plain(rows[1][0]))
    return bool(last and first and first.low == last.high + 1)


def _rolled_headings(outline: Outline) -> list[Candidate]:
    """Under "d6 Fountains", six numbered headings are a table's rows, unless they are named like rooms."""
    found = []
    for parent, family in families_of(outline.headings).items():
        if not parent or not (die := die_in(parent.text)) or titles.announces_rooms(parent.text):
            continue
        named = [title for heading in family if (title := titles.numbered(heading.text)) and not title.worded]
        if len(named) != len(family) or len(named) != len(faces_of(die)):
            continue
        if titles.sound_like_rooms([title.name for title in named]):
            continue
        texts = (" ".join(outline.lines[heading.body : heading.end]).strip() for heading in family)
        rows = [
            (span(title.number), ": ".join(filter(None, (title.name, text))))
            for title, text in zip(named, texts, strict=True)
        ]
        found.append(Candidate(Draft("", rows, die.text), STATED, family[0], range(family[0].start, parent.end)))
    return found


def _name(found: list[Candidate], outline: Outline, stem: str) -> None:
    """A table is named by its caption, else by a heading that it has to itself, else by its column."""
    sharing = Counter(each.block.parent for each in found if each.doubt == STATED)
    title = tidy_name(outline.title)
    for draft, _, block, lines, caption in found:
        written = block.parent.text if block.parent else ""
        own, heading = tidy_name(draft.name), tidy_name(written)
        names = [heading, own] if sharing[block.parent] <= 1 else [own, heading]
        ids = _block_ids(outline, lines.stop)
        block_id = "" if title else "".join(ids[:1]).replace("-", " ")
        draft.name = next(filter(None, [caption, *names, title, block_id, stem]), "")
        draft.headings = [name for each in ancestors(block) if (name := tidy_name(each.text))]
        draft.aliases = [written, *_NUMBERED_TABLE.findall(written), _NUMBERED_TABLE.sub("", written), *ids]


def _block_ids(outline: Outline, end: int) -> list[str]:
    """Obsidian's name for a block that ends here stands on its last line, or just below."""
    return [outline.block_ids[line] for line in range(end - 1, end + 2) if line in outline.block_ids]


def tidy_name(text: str) -> str:
    """Take the die out of a table's name, and the brackets, which would end a reference to it."""
    text = plain(text[:200]) if WIKI_LINK.search(text) else text[:200]
    return " ".join(re.sub(r"[\[\]]", "", _DIE_IN_NAME.sub(" ", text)).split()).strip(" :#-–—,")


def _lead(block: Block | None, outline: Outline) -> str:
    """The paragraph that introduces a table."""
    return plain(outline.text(block.start, block.end).strip()[-300:]) if block and block.kind == "paragraph" else ""


def _is_caption(line: str) -> bool:
    is_an_order = line.lower().startswith(("dice:", "roll"))
    return len(line.split()) <= 5 and not line.endswith((".", "!", "?")) and not is_an_order


def _doubt(run: Run, caption: str, heading: str) -> tuple[int, str]:
    """How doubtful it is that a list is rolled, and its die if one is stated."""
    die, count = die_in(caption), len(run.rows)
    spans = [faces for faces, _ in run.rows if faces]
    top = max((faces.high for faces in spans), default=0)
    if spans and all(_MEASURED.match(text) for _, text in run.rows) and not die:
        return MEASURES, ""
    if die and (count == len(faces_of(die)) or (spans and die.highest * 0.7 <= top <= die.highest * 1.5)):
        return STATED, die.text
    if not run.numbered:
        return LINES if run.block.kind == "paragraph" else LISTED, ""
    if ROLLED.search(heading) and top in COMMON_DICE:
        return STATED, ""
    return _doubt_by_its_numbers(run, spans), ""


def _doubt_by_its_numbers(run: Run, spans: list[Span]) -> int:
    if any(low < high for low, high in spans) and _covers_a_die(spans):
        return STATED
    if run.block.kind == "paragraph" and min(spans).low > 3:
        return LINES
    return NUMBERED if len(run.rows) >= 6 else LISTED


def _covers_a_die(spans: list[Span]) -> bool:
    low, high = min(spans).low, max(faces.high for faces in spans)
    covered = sum(faces.high - faces.low + 1 for faces in spans)
    return (low, high) == (11, 66) or (low <= 3 and covered >= 0.85 * (high - low + 1))


def chosen(
    found: list[Candidate], outline: Outline, most_doubt: int, insist: bool, report: ImportReport
) -> list[Draft]:
    """The tables that are surely rolled or, if there are none, the least doubtful ones."""
    for each in found:
        if each.doubt == MEASURES:
            report.add("Lists that count players, levels or time were not taken as random tables", each.draft.name)
    found = [each for each in found if each.doubt < MEASURES]
    if not insist:
        found = [each for each in found if each.doubt < LINES or _is_bare_list(each, outline)]
    least = min((each.doubt for each in found), default=STATED)
    allowed = min(max(least, NUMBERED), most_doubt)
    grids = {block.start for block in outline.blocks if block.kind == "table"}
    tables = []
    for draft, doubt, _, lines, _ in found:
        is_grid = lines.start in grids
        if doubt <= allowed:
            if not is_grid:
                draft.rows = [(faces, result_text(text)) for faces, text in draft.rows]
            tables.append(draft)
        elif doubt < LINES and (is_grid or most_doubt > STATED):
            report.add("Tables and lists with no die were not taken as random tables", draft.name)
    return tables


def _is_bare_list(candidate: Candidate, outline: Outline) -> bool:
    """True of a file that is little but short lines, and not of wrapped prose."""
    texts = [text for _, text in candidate.draft.rows]
    prose = sum(bool(_PROSE.search(text)) or len(text) > 200 for text in texts)
    wrapped = sum(a[-1:].isalpha() and b[:1].islower() and len(a) > 55 for a, b in pairwise(texts))
    worded = all(any(map(str.isalpha, text)) for text in texts)
    return len(texts) >= max(3, len(outline.blocks) - 3) and worded and (prose + wrapped) * 3 < len(texts)
