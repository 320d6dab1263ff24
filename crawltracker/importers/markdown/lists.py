"""Rooms that have no heading: callouts, bold lines, the items of a numbered list, and the rows of a table."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from textwrap import dedent

from crawltracker.importers.markdown.headings import groups_rooms
from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.tables.drafts import COMMON_DICE, die_in
from crawltracker.importers.tables.in_markdown import ROLLED
from crawltracker.importers.text import titles
from crawltracker.importers.text.outline import Block, Outline, plain
from crawltracker.importers.text.titles import Title

_CALLOUT = re.compile(r" {0,3}> ?\[!([^\]]{1,40})\][+-]?(.*)")
_ITEM_MARK = re.compile(r"\s*\d+[.)]\s*")
_OTHER_MARK = re.compile(r"(?:[-*+] )?(?:[(\[#](\d{1,3})[)\]]?|(\d{1,3}):) +")
_TITLE_LINE = re.compile(r"[A-Z]?\d{1,3}[a-z]?(?:[.:)]| [–—-]) [^\s.,;]+(?: [^\s.,;]+){0,5}")
_BOLD_LEAD = re.compile(r"(?:[-*+] )?(\*\*|__)(.{1,120}?)\1[ .:–—-]*")
_SHORT_LEAD = re.compile(r"([^.:!?–—]{1,50}?)(?:[.:](?: |$)| [–—-] |[–—]|$)")


# Where a room begins: its line, its block, its title and the rest of that line.
Start = tuple[int, Block, Title, str]
# The columns of a table of rooms, whose header is like `Room, Name, Description, Exits`.
_ROOM = re.compile(r"(?:room|area)(?: ?(?:#|no\.?|number|id|key|name))?", re.I)
_NUMBER = re.compile(r"#|no\.?|num(?:ber)?|id|key", re.I)
_NAME = re.compile(r"name|title", re.I)
_TEXT = re.compile(r"descriptions?|details|text|contents?|notes?", re.I)
_EXITS = re.compile(r"exits?|connections?|connects to|leads to", re.I)
_AS_A_FRACTION = re.compile(r"\d{1,5}(?:\.0{1,9}|(?:\.\d{1,9})?E\+0\d)")  # As a spreadsheet may write 1.
_UNIT = re.compile(r"\([^()]{1,12}\)|\[[^\[\]]{1,12}\]|ft\.?|feet|m|sq(?:uares)?|gp|xp|units?|text|no\.?|[#%-]|", re.I)
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum):?", re.I)
_LEVEL = re.compile(r"level|floor", re.I)


def callouts(outline: Outline) -> list[RoomSection]:
    """Give the rooms that are written as Obsidian callouts, going by the surest sign that any of them has."""
    found = [
        (_callout_section(block, callout, outline), block.parent)
        for block in outline.blocks
        if block.kind == "blockquote" and (callout := _CALLOUT.match(outline.lines[block.start]))
    ]
    if marked := [section for section, _ in found if section.title.number or section.title.worded]:
        return marked
    named = [section for section, _ in found if section.label]
    announced = [each for each, parent in found if each.label and parent and titles.announces_rooms(parent.text)]
    return announced or (named if titles.sound_like_rooms([section.label for section in named]) else [])


def _callout_section(block: Block, callout: re.Match[str], outline: Outline) -> RoomSection:
    kind, title_text = callout.groups()
    lines = re.sub(r"(?m)^ {0,3}> ?", "", outline.text(block.start + 1, block.end)).splitlines()
    titled_below = not title_text.strip() and lines and lines[0].startswith(("#", "**"))
    label = plain((lines.pop(0) if titled_below else title_text)[:300]).lstrip("# ")
    if re.match(r"(?i)secret|spoiler|[gd]m", kind):  # All that it holds stays the GM's own.
        lines = ["> [!secret]", *(f"> {line}" for line in lines)]
    title = titles.numbered(label) or Title("", label, bool(re.match(titles.ROOM_WORD, kind, re.I)))
    return RoomSection(title, "\n".join(lines), block.start, block.end, label)


def bold_lines(outline: Outline) -> list[RoomSection]:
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
            elif title and title.worded and re.match(rf"{titles.ROOM_WORD} #?\w+ ?(?:[.:–—-]|$)", line, re.I):
                name, rest = name_and_rest(re.sub(r"^\S+ #?\w+[ .:–—-]*", "", line))
                starts.append((number, block, title._replace(name=name), rest))
    found = _until_next(starts, outline)
    announced = any(block.parent and titles.announces_rooms(block.parent.text) for _, block, _, _ in starts)
    worded = len(found) > 1 and all(section.title.worded for section in found)
    return found if announced or worded or titles.sound_like_rooms([section.title.name for section in found]) else []


def title_lines(outline: Outline, insist: bool) -> list[RoomSection]:
    """Plain text in which a short line such as `8: Stone Stair` stands above each room's text."""
    starts = []
    for block in outline.blocks:
        for number in range(block.start, block.end) if block.kind in ("paragraph", "bullet_list") else ():
            line = outline.lines[number].rstrip()
            if _TITLE_LINE.fullmatch(line) and (title := titles.numbered(line)):
                starts.append((number, block, title, ""))
    found = _until_next(starts, outline)
    described = sum(bool(section.text.strip()) for section in found)
    is_a_key = insist or titles.sound_like_rooms([section.title.name for section in found])
    return found if is_a_key and described * 2 > len(found) > 1 else []


def list_items(outline: Outline, insist: bool) -> list[RoomSection]:
    """Give the rooms that are the items of numbered lists. With `insist`, the longest list will do."""
    sections: dict[Block | None, list[Start]] = defaultdict(list)
    for block in outline.blocks:
        if block.kind == "ordered_list":
            lazy = len({number for _, number in block.items}) == 1
            for index, (line, number) in enumerate(block.items):
                name, rest = name_and_rest(_ITEM_MARK.sub("", outline.lines[line], count=1))
                sections[block.parent].append((line, block, Title(str(number + index * lazy), name), rest))
    for parent, items in _marked_lines(outline).items():
        sections.setdefault(parent, items)
    starts = [item for parent, items in sections.items() if _are_rooms(items, parent, outline) for item in items]
    if insist and not starts:
        starts = max(sections.values(), key=len, default=[])
    return _until_next(sorted(starts, key=lambda start: start[0]), outline)


def _are_rooms(items: list[Start], parent: Block | None, outline: Outline) -> bool:
    """Tell a numbered list of rooms from a random table, and from any other list."""
    heading = parent.text if parent else outline.title
    caption = f"{heading} {outline.text(max(items[0][0] - 2, 0), items[0][0])[-200:]}"
    if die_in(caption) or ROLLED.search(heading) or len(items) < 2 or re.search(r"\b(?:20|50|100) \w", heading):
        return False
    described = sum(bool(rest) or block.end - block.start > len(block.items) + 1 for _, block, _, rest in items)
    if not described and len(items) in COMMON_DICE:  # Bare names, one for each face of a die.
        return False
    names = [title.name or rest for _, _, title, rest in items]
    return groups_rooms(heading) or (described * 2 > len(items) and titles.sound_like_rooms(names))


def _marked_lines(outline: Outline) -> dict[Block | None, list[Start]]:
    """Under each heading, the bullets and paragraphs that begin `1: Hall.` or `(1) Hall.`"""
    found: dict[Block | None, list[Start]] = defaultdict(list)
    for line, block in _line_starts(outline):
        if mark := _OTHER_MARK.match(outline.lines[line]):
            name, rest = name_and_rest(outline.lines[line][mark.end() :])
            found[block.parent].append((line, block, Title(titles.tidy_number(mark[1] or mark[2]), name), rest))
    # A count or a range among them shows that they are a table's rows.
    return {parent: items for parent, items in found.items() if all(title.name for _, _, title, _ in items)}


def _line_starts(outline: Outline) -> Iterator[tuple[int, Block]]:
    for block in outline.blocks:
        if block.kind == "paragraph":
            yield block.start, block
        elif block.kind == "bullet_list":
            yield from ((line, block) for line, _ in block.items)


def bold_names(outline: Outline) -> list[RoomSection]:
    """Rooms without numbers, each named in bold: on a line of its own, or in a list under a heading such as Rooms."""
    starts = []
    for line, block in _line_starts(outline):
        heading = block.parent.text if block.parent else ""
        if (lead := _BOLD_LEAD.match(outline.lines[line])) and not (die_in(heading) or ROLLED.search(heading)):
            name, rest = plain(lead[2]).strip(" .:"), outline.lines[line][lead.end() :]
            if groups_rooms(heading) or (block.kind == "paragraph" and not rest and not die_in(name)):
                starts.append((line, block, Title("", name), rest))
    found = _until_next(starts, outline)
    places = sum(titles.ends_in_a_place(section.title.name) and bool(section.text.strip()) for section in found)
    return found if places > 1 and places * 2 > len(found) else []


def name_and_rest(line: str) -> tuple[str, str]:
    """Part a room's name from the text that follows it on the same line."""
    if bold := _BOLD_LEAD.match(line):
        return plain(bold[2]).strip(" .:"), line[bold.end() :]
    short = _SHORT_LEAD.match(line)
    if short and len(short[1].split()) <= 5 and "[" not in short[1]:
        return plain(short[1]), line[short.end() :]
    return "", line


def _until_next(starts: list[Start], outline: Outline) -> list[RoomSection]:
    """Rooms that have no heading of their own run on to the next room or heading."""
    stops = sorted([len(outline.lines), *(each.start for each in outline.headings), *(start[0] for start in starts)])
    found = []
    for line, _, title, rest in starts:
        end = stops[bisect_right(stops, line)]
        text = f"{rest}{outline.comments_on(line)}\n{dedent(outline.text(line + 1, end))}"
        found.append(RoomSection(title, text, line, end))
    return found


def table_rows(outline: Outline) -> list[RoomSection]:
    found = []
    for block in outline.blocks:
        if block.rows and "|" in outline.lines[block.start] and not (block.parent and die_in(block.parent.text)):
            for line, section in enumerate(rooms_in_rows(block.rows), block.start + 2):
                section.start, section.end = line if line > block.start + 2 else block.start, line + 1
                found.append(section)
    return found


def rooms_in_rows(rows: list[list[str]]) -> list[RoomSection]:
    """Give a room for each row, if the header names rooms and their contents, and no die. A title may come first."""
    for index, row in enumerate(rows[:4]):
        header = [plain(cell[:100]) for cell in row]
        is_described = any(_TEXT.fullmatch(label) or _EXITS.fullmatch(label) for label in header)
        is_rolled = any(die_in(label) or label.casefold() == "roll" for label in header)
        if is_described and any(map(_ROOM.fullmatch, header)) and not is_rolled:
            return [_room(header, each) for each in _rows_of_rooms(rows[index + 1 :])]
    return []


def _rows_of_rooms(rows: list[list[str]]) -> list[list[str]]:
    """Leave out blank rows, a row of units below the header and a row of totals at the foot."""
    rows = [row for row in rows if any(map(str.isalnum, "".join(row)))]
    if len(rows) > 1 and all(_UNIT.fullmatch(cell) for cell in rows[0]):
        rows = rows[1:]
    if len(rows) > 1 and _TOTAL.fullmatch(next(filter(None, rows[-1]))):
        rows = rows[:-1]
    return rows


def _room(header: list[str], row: list[str]) -> RoomSection:
    number, name, level = "", "", None
    paragraphs = []
    # The description comes first wherever its column is, since the first paragraph is what gets shared.
    for label, cell in sorted(zip(header, row, strict=False), key=lambda pair: not _TEXT.fullmatch(pair[0])):
        if _AS_A_FRACTION.fullmatch(cell) and float(cell).is_integer():
            cell = str(int(float(cell)))
        if not cell.strip(" -–—"):
            continue
        if _ROOM.fullmatch(label) or _NUMBER.fullmatch(label) or _NAME.fullmatch(label):
            title = titles.numbered(plain(cell)) if not number else None
            number, name = (title.number, name or title.name) if title else (number, name or plain(cell))
        elif _LEVEL.fullmatch(label) and (named := titles.level_number(f"level {cell}")) is not None:
            level = named
        else:
            text = re.sub(r"(?i)<br ?/?>", "\n", cell)
            paragraphs.append(text if _TEXT.fullmatch(label) or not label else f"**{label}:** {text}")
    return RoomSection(Title(number, name, worded=True), "\n\n".join(paragraphs), label=name, level=level)
