"""Finding the rooms in a Markdown key, by whichever convention it follows."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import zip_longest
from textwrap import dedent

from crawltracker.importers.markdown import titles
from crawltracker.importers.markdown.outline import Block, Outline, plain
from crawltracker.importers.markdown.titles import Title
from crawltracker.importers.tables.drafts import COMMON_DICE, die_in
from crawltracker.importers.tables.in_markdown import NUMBERED, ROLLED, Candidate

EXITS_LABEL = re.compile(
    r"[\s>#*_+-]{0,12}(?:exits?|connections?|connects to|connected to|leads to|doors)"
    r"(?:[*_ ]{0,3}:[*_]{0,2}|[*_ ]{0,3}$)",
    re.I,
)
_CALLOUT = re.compile(r" {0,3}> ?\[!([^\]]{1,40})\][+-]?(.*)")
_ITEM_MARK = re.compile(r"\s*\d+[.)]\s*")
_BOLD_LEAD = re.compile(r"(?:[-*+] )?(\*\*|__)(.{1,120}?)\1[ .:–—-]*")
_SHORT_LEAD = re.compile(r"([^.:!?–—]{1,50}?)(?:[.:](?: |$)| [–—-] |[–—]|$)")
_DIE_KEYS = {f"d{sides}" for sides in (*COMMON_DICE, 66)}


@dataclass
class RoomSection:
    """A room as the file has it."""

    title: Title
    text: str
    start: int = 0
    end: int = 0
    label: str = ""  # What links call it: its whole heading.
    file: str = ""  # The name of a file that is this room alone.
    level: int | None = None
    leads_to: list[str] = field(default_factory=list)


def room_sections(outline: Outline, tables: list[Candidate], insist: bool) -> list[RoomSection]:
    """The rooms, or none if the file is no key. With `insist`, the likeliest headings or list will do."""
    table_lines = {line for table in tables if table.doubt <= NUMBERED for line in range(table.start, table.end)}

    def table_share(section: RoomSection) -> float:
        lines = table_lines.intersection(range(section.start, section.end))
        return sum(len(outline.lines[line]) for line in lines) / (len(section.text) + 1)

    def credible(found: list[RoomSection]) -> bool:
        """Numbered headings that each hold a table are the chapters of a book of tables."""
        if insist or not found or all(section.title.worded for section in found):
            return bool(found)
        allowed = 0.5 if titles.sound_like_rooms([section.title.name for section in found]) else 0
        holding = sum(table_share(section) > allowed for section in found)
        chapters = sum(titles.is_chapter(section.title.name) for section in found)
        return len(found) > 1 and (holding + chapters) * 2 <= len(found)

    finders: list[Callable[[Outline], list[RoomSection]]] = [
        _numbered_headings,
        _callouts,
        _bold_lines,
        _named_headings,
    ]
    found = next(filter(credible, (find(outline) for find in finders)), None) or _list_items(outline, insist=False)
    if not found and insist:
        found = _list_items(outline, insist=True) or _named_headings(outline, insist=True)
    _set_levels(found, outline)
    return found


def _set_levels(found: list[RoomSection], outline: Outline) -> None:
    """A room is on the level that the last heading before it named, at whatever depth."""
    rooms = {section.start for section in found}
    levels = [(each.start, titles.level_number(each.text)) for each in outline.headings if each.start not in rooms]
    levels = [(start, level) for start, level in levels if level is not None]
    for section in found:
        if index := bisect_right(levels, section.start, key=lambda level: level[0]):
            section.level = levels[index - 1][1]


def _under(heading: Block, title: Title, end: int, outline: Outline) -> RoomSection:
    return RoomSection(title, outline.text(heading.body, end), heading.start, end, heading.text)


def _numbered_headings(outline: Outline) -> list[RoomSection]:
    titled = {heading: title for heading in outline.headings if (title := titles.numbered(heading.text))}
    if {title.number.lower() for title in titled.values() if title.number[0] in "dD"} <= _DIE_KEYS:
        titled = {heading: title for heading, title in titled.items() if title.number.lower() not in _DIE_KEYS}
    styles: dict[tuple[int, bool], list[Block]] = defaultdict(list)
    for heading, title in titled.items():
        styles[heading.depth, title.worded].append(heading)
    if not styles:
        return []

    def weight(style: tuple[int, bool]) -> int:
        announced = sum(bool(each.parent and titles.announces_rooms(each.parent.text)) for each in styles[style])
        return (len(styles[style]) + announced) * (3 if style[1] else 1)

    best = styles[max(styles, key=weight)]
    parents = {heading.parent for heading in best}
    holders = {holder for heading in best for holder in _ancestors(heading)}
    rooms: dict[Block, None] = {}
    for heading in titled:
        on_a_level = heading.parent and titles.level_number(heading.parent.text) is not None
        inside = any(holder in rooms for holder in _ancestors(heading))
        if (heading.parent in parents or on_a_level) and heading not in holders and not inside:
            rooms[heading] = None
    breaks = [each.start for each in outline.headings if each in rooms or titles.level_number(each.text) is not None]
    breaks.append(len(outline.lines))
    found = []
    for heading, following in zip_longest(rooms, list(rooms)[1:]):
        # A monster's heading between two rooms belongs to the first of them.
        end = following.start if following and following.parent is heading.parent else heading.end
        next_break = breaks[bisect_right(breaks, heading.start)]
        found.append(_under(heading, titled[heading], min(end, next_break), outline))
    return found


def _ancestors(block: Block) -> list[Block]:
    return [block.parent, *_ancestors(block.parent)] if block.parent else []


def _named_headings(outline: Outline, insist: bool = False) -> list[RoomSection]:
    """Headings without numbers: under one that announces rooms, with lists of exits, or named like rooms."""
    families: dict[Block | None, list[Block]] = defaultdict(list)
    for heading in outline.headings:
        if not (titles.is_chapter(heading.text) or die_in(heading.text) or EXITS_LABEL.match(heading.text)):
            families[heading.parent].append(heading)
    exit_lines = [number for number, line in enumerate(outline.lines) if EXITS_LABEL.match(line)]
    sections = {parent for parent in families if parent and _groups_rooms(parent.text) and len(families[parent]) > 1}
    stated: list[Block] = []
    guessed: list[Block] = []
    for parent, family in families.items():
        family = [heading for heading in family if heading not in sections]
        with_exits = [
            index
            for index, heading in enumerate(family)
            if bisect_left(exit_lines, heading.start) < bisect_left(exit_lines, heading.end)
        ]
        announced = parent in sections
        if len(with_exits) > 1:
            stated += (
                family if announced and parent and parent.depth > 1 else family[with_exits[0] : with_exits[-1] + 1]
            )
        elif announced:
            stated += family
        elif not (parent and ROLLED.search(parent.text)) and titles.sound_like_rooms([each.text for each in family]):
            guessed += family
    largest = sorted(families.values(), key=len)[-1] if insist and families else []
    rooms = set(stated or guessed or largest)
    return [
        _under(heading, Title("", heading.text), heading.end, outline)
        for heading in outline.headings
        if heading in rooms and rooms.isdisjoint(_ancestors(heading))
    ]


def _groups_rooms(heading: str) -> bool:
    named = titles.announces_rooms(heading) or (
        titles.level_number(heading) is not None
        and len(heading) < 60
        and not re.search("spell|feature|character", heading, re.I)
    )
    return named and not ROLLED.search(heading)


def _callouts(outline: Outline) -> list[RoomSection]:
    found = []
    for block in outline.blocks:
        if block.kind == "blockquote" and (callout := _CALLOUT.match(outline.lines[block.start])):
            lines = [re.sub(r"^ {0,3}> ?", "", line) for line in outline.lines[block.start + 1 : block.end]]
            titled_below = not callout[2].strip() and lines and lines[0].startswith(("#", "**"))
            label = plain((lines.pop(0) if titled_below else callout[2])[:300]).lstrip("# ")
            marked = bool(re.match(titles.ROOM_WORD, callout[1], re.I))
            announced = marked or bool(block.parent and titles.announces_rooms(block.parent.text))
            title = titles.numbered(label) or Title("", label, marked)
            found.append((RoomSection(title, "\n".join(lines), block.start, block.end, label), announced))
    named = [section for section, _ in found if section.label]
    return (
        [section for section, _ in found if section.title.number or section.title.worded]
        or [section for section, announced in found if announced and section.label]
        or (named if titles.sound_like_rooms([section.label for section in named]) else [])
    )


def _bold_lines(outline: Outline) -> list[RoomSection]:
    """Paragraphs or bullets that begin `**1. Hall.**` or `Room 1: Hall`."""
    starts = []
    for block in outline.blocks:
        lines = range(block.start, block.end) if block.kind == "paragraph" else [line for line, _ in block.items]
        for number in lines:
            line = outline.lines[number].strip()
            lead = _BOLD_LEAD.match(line)
            title = titles.numbered(plain(lead[2]) if lead else line[:200])
            if title and lead:
                starts.append((number, block, title, line[lead.end() :]))
            elif title and title.worded and re.match(rf"{titles.ROOM_WORD} \w+ ?(?:[.:–—-]|$)", line, re.I):
                name, rest = _lead(re.sub(r"^\S+ \w+[ .:–—-]*", "", line))
                starts.append((number, block, title._replace(name=name), rest))
    found = _until_next(starts, outline)
    announced = any(block.parent and titles.announces_rooms(block.parent.text) for _, block, _, _ in starts)
    worded = len(found) > 1 and all(section.title.worded for section in found)
    return found if announced or worded or titles.sound_like_rooms([section.title.name for section in found]) else []


def _list_items(outline: Outline, insist: bool) -> list[RoomSection]:
    sections: dict[Block | None, list[tuple[int, Block, Title, str]]] = defaultdict(list)
    for block in outline.blocks:
        if block.kind == "ordered_list":
            lazy = len({number for _, number in block.items}) == 1
            for index, (line, number) in enumerate(block.items):
                name, rest = _lead(_ITEM_MARK.sub("", outline.lines[line], count=1))
                sections[block.parent].append((line, block, Title(str(number + index * lazy), name), rest))
    starts = []
    for parent, items in sections.items():
        heading = parent.text if parent else outline.title
        caption = f"{heading} {outline.text(max(items[0][0] - 2, 0), items[0][0])[-200:]}"
        if die_in(caption) or ROLLED.search(heading) or len(items) < 2 or re.search(r"\b(?:20|50|100) \w", heading):
            continue
        described = sum(bool(rest) or block.end - block.start > len(block.items) + 1 for _, block, _, rest in items)
        names = [title.name or rest for _, _, title, rest in items]
        if not described and len(items) in COMMON_DICE:  # Bare names, one for each face of a die.
            continue
        if _groups_rooms(heading) or (described * 2 > len(items) and titles.sound_like_rooms(names)):
            starts += items
    if insist and not starts:
        starts = max(sections.values(), key=len, default=[])
    return _until_next(sorted(starts, key=lambda start: start[0]), outline)


def _lead(line: str) -> tuple[str, str]:
    """Part a room's name from the text that follows it on the same line."""
    if bold := _BOLD_LEAD.match(line):
        return plain(bold[2]).strip(" .:"), line[bold.end() :]
    short = _SHORT_LEAD.match(line)
    if short and len(short[1].split()) <= 5 and "[" not in short[1]:
        return plain(short[1]), line[short.end() :]
    return "", line


def _until_next(starts: list[tuple[int, Block, Title, str]], outline: Outline) -> list[RoomSection]:
    """Rooms that have no heading of their own run on to the next room or heading."""
    stops = sorted([len(outline.lines), *(each.start for each in outline.headings), *(start[0] for start in starts)])
    found = []
    for line, _, title, rest in starts:
        end = stops[bisect_right(stops, line)]
        found.append(RoomSection(title, f"{rest}\n{dedent(outline.text(line + 1, end))}", line, end))
    return found
