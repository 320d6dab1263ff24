"""A book's paragraphs as one Markdown text, with the lines that each room takes."""

import re

from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.pdf import writing
from crawltracker.importers.pdf.marks import Mark
from crawltracker.importers.pdf.page import Style
from crawltracker.importers.pdf.paragraph import Paragraph
from crawltracker.importers.pdf.wording import WANDERING, level_named
from crawltracker.importers.tables.drafts import DIE
from crawltracker.importers.text.titles import Title

_CHECK = re.compile(
    r"\b(?:roll|check|chance)\w* (?:\w+ ){0,2}(?:for|of) (?:an )?encounter|\bencounter (?:check|roll)"
    r"|^\d?d\d+ encounters$",
    re.I,
)


class Book:
    def __init__(self, paragraphs: list[Paragraph], rooms: list[Mark], title: Paragraph | None, body: Style) -> None:
        self._paragraphs, self._title, self._body = paragraphs, title, body
        self._lines: list[str] = [f"# {writing.escaped(title.text)}", ""] if title else []
        self._heading = ""
        self._has_its_table = False  # Whether one has been written under that heading.
        self._level: int | None = None
        self.rooms: list[RoomSection] = []
        done = 0
        for room in rooms:
            self._write(done, room.index, "##")
            self._write_room(room)
            done = room.end
        self._write(done, len(paragraphs), "##")
        self.markdown = "\n".join(self._lines)
        keys = [room.title.number for room in self.rooms]
        if all(map(str.isdecimal, keys)) and len(set(keys)) == len(keys):  # Keys may stand all around a map.
            self.rooms.sort(key=lambda room: int(room.title.number))

    def _add(self, *lines: str) -> None:
        above = self._lines[-2] if self._lines else ""
        if writing.is_an_item(lines[0]) and writing.is_an_item(above) and above[0].isdigit() == lines[0][0].isdigit():
            self._lines.pop()  # The items of one list have no blank line between them.
        self._lines += [*lines, ""]

    def _add_heading(self, depth: str, text: str) -> None:
        self._heading, self._has_its_table = text, False
        self._add(f"{depth} {writing.escaped(text)}")

    def _write_room(self, room: Mark) -> None:
        own = room.paragraph
        label = f"{room.key}. {room.name}".strip() if room.key else room.name
        start, index = len(self._lines), room.index + room.headings
        self._add_heading("###", label)
        if room.rest:
            self._add(writing.after_a_key(own, len(own.text) - len(room.rest), self._body))
        index = self._write_read_aloud(own, index, room.end)
        self._write(index, room.end, "####")
        text, title = "\n".join(self._lines[start + 1 :]), Title(room.key, room.name, room.worded)
        page = own.page or None
        self.rooms.append(RoomSection(title, text, start, len(self._lines), label, level=room.level, page=page))

    def _write_read_aloud(self, heading: Paragraph, start: int, stop: int) -> int:
        """Quote the text that is set apart at a room's start, perhaps after a line for the GM. Return where it ends."""
        paragraphs, body = self._paragraphs, self._body
        opening = range(start, min(start + 2, stop))
        first = next((at for at in opening if writing.is_read_aloud(paragraphs[at], heading, body, at == start)), None)
        if first is None or len(heading.cells) > 1 or any(each.is_heading for each in paragraphs[start:first]):
            return start
        self._write(start, first, "####")
        quoted, end = [], first
        while end < stop and writing.is_read_aloud(paragraphs[end], heading, body):
            if paragraphs[end].first.style != paragraphs[first].first.style:
                break
            quoted += [">", f"> {writing.inline(paragraphs[end].spans, body, italics=False)}"]
            end += 1
        self._add(*quoted[1:])
        return end

    def _write(self, index: int, stop: int, depth: str) -> None:
        while index < stop:
            paragraph = self._paragraphs[index]
            lines, taken = self._table_at(index, stop, depth)
            if lines:
                self._add(*lines)
                self._has_its_table = True
            elif not paragraph.is_heading:
                self._add(writing.paragraph_text(paragraph, self._body))
            elif paragraph is not self._title:
                self._add_heading(depth, self._with_its_level(paragraph.text.rstrip(":")))
            index += taken or 1

    def _table_at(self, index: int, stop: int, depth: str) -> tuple[list[str], int]:
        """The lines of the table that begins here, if one does, and how many paragraphs it takes."""
        paragraph = self._paragraphs[index]
        is_announced = any(_announces_wanderers(each) for each in self._paragraphs[max(index - 1, 0) : index + 1])
        is_wandering = is_announced or (not self._has_its_table and WANDERING.search(self._heading))
        lines, taken = writing.wandering_list_at(self._paragraphs, index, stop, self._body) if is_wandering else ([], 0)
        if not lines:
            lines, taken = writing.table_at(self._paragraphs, index, stop, self._body)
        if not lines and is_wandering:
            lines, taken = writing.table_in_a_sentence(paragraph.text), 1
        if lines and is_wandering:
            self._name_the_wandering_table(depth)
        return lines, taken

    def _name_the_wandering_table(self, depth: str) -> None:
        """A table is named by a few words just above it, such as "Pick one:", or else by its heading."""
        above = self._lines[-2] if self._lines else ""
        if not WANDERING.search(self._heading) and "encounters" not in self._heading.casefold():
            self._add_heading(depth, self._with_its_level("Wandering monsters"))
        elif len(above) <= 60 and not above.endswith(".") and not WANDERING.search(above):
            self._add_heading(depth, self._heading)

    def _with_its_level(self, heading: str) -> str:
        """Each level's wandering table needs a name of its own."""
        if (level := level_named(heading)) is not None:
            self._level = level
        elif WANDERING.search(heading) and self._level and self._level > 1 and "level" not in heading.casefold():
            return f"{heading}, level {self._level}"
        return heading


def _announces_wanderers(paragraph: Paragraph) -> bool:
    text = paragraph.text if len(paragraph.text) < 400 else f"{paragraph.text[:200]} {paragraph.text[-200:]}"
    if paragraph.is_heading or not any(word in text.lower() for word in ("wander", "encounter", "monster")):
        return False
    is_a_chance = text.endswith(":") and DIE.search(text) and "chance" in text
    return bool(WANDERING.search(text) or is_a_chance or _CHECK.search(text))
