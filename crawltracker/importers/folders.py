"""A folder with a file for each room, for each level or for each table."""

import os
import re
from pathlib import Path

from crawltracker.importers.formats import BESTIARY, FORMATS, MARKDOWN
from crawltracker.importers.markdown.dungeon import Key
from crawltracker.importers.markdown.reading import room_sections
from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.monsters.reading import read_bestiary_folder
from crawltracker.importers.report import ImportReport
from crawltracker.importers.source import Source
from crawltracker.importers.tables import in_markdown
from crawltracker.importers.text import titles
from crawltracker.importers.text.outline import MOST_LINES, Block, Outline, check_blocks
from crawltracker.importers.text.titles import Title
from crawltracker.rules import limits
from crawltracker.rules.prep import DungeonPrep, HexPrep, Prep
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.tables import Table
from crawltracker.rules.text import one_line
from crawltracker.text_files import check_size, named, unreadable

_ENDINGS = (".md", ".markdown", ".mdx", ".txt", ".csv", ".tsv", ".json")
_INDEX = re.compile(r"(?:^|[\W_])(?:readme|index|overview|intro(?:duction)?|summary|about|contents|moc)$", re.I)
_EXIT_SETTINGS = ("leads_to", "exits", "connections", "connects_to")
_MOST_FILES = 5 * limits.ROOMS


def _listing(folder: Path, report: ImportReport) -> list[Path]:
    """List the files worth reading, with `2` before `10`. Hidden ones, such as an editor's settings, are skipped."""

    def skip(error: OSError) -> None:
        report.add("Skipped folders that cannot be read", Path(error.filename).name)

    files, size, seen = [], 0, 0
    for root, folders, names in os.walk(folder, onerror=skip):
        folders[:] = [name for name in folders if not name.startswith(".")]
        seen += len(folders) + len(names)
        if seen > _MOST_FILES:
            raise Refusal(f"{named(folder)} is over the limit of {_MOST_FILES:,} files in a folder.")
        for path in (Path(root, name) for name in sorted(names) if not name.startswith(".")):
            try:
                if path.suffix.lower() in _ENDINGS and path.is_file():
                    size += path.stat().st_size
                    files.append(path)
                else:
                    report.add("Skipped files that are not text", path.name)
            except OSError as error:
                raise unreadable(path, error) from None
    check_size(folder, size)
    return sorted(files, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(9), str(path).casefold()))


class _Contents:
    """What the files have held so far."""

    def __init__(self, source: Source) -> None:
        self.folder, self.wanted, self.report = source.path, source.wanted, source.report
        self.index: Outline | None = None
        self.rooms: list[RoomSection] = []
        self.ready_tables: list[Table] = []
        self.hexes: dict[str, HexPrep] = {}
        self.lines = self.blocks = 0
        self.table_files = 0
        self.dungeons: list[DungeonPrep | Key] = []

    def add(self, file: Source) -> None:
        self.lines += file.text.count("\n")
        limits.at_most(MOST_LINES, self.lines, "lines of text")
        # One room's file may be mostly stat blocks, so only a whole folder counts as a bestiary.
        form = next(each for each in FORMATS if each is not BESTIARY and each.recognises(file))
        if form is MARKDOWN or not file.text.strip():
            self._add_markdown(file)
        elif isinstance(found := form.read(file), Key):
            self.dungeons.append(found)
        else:
            self.ready_tables += found.tables
            self.hexes |= {each.hex: each for each in found.hexes}
            self.table_files += not found.dungeon
            self.dungeons += filter(None, [found.dungeon])

    def _add_markdown(self, file: Source) -> None:
        outline, path, stem = Outline(file.text), file.path, file.stem
        self.blocks += outline.size
        check_blocks(self.blocks)
        found = in_markdown.candidates(outline, stem)
        room = _as_room(outline, stem)
        is_room = room.title.worded or bool(room.leads_to)
        in_tables = sum(len(each.lines) for each in found if each.doubt <= in_markdown.NUMBERED)
        several = [] if is_room or self.wanted == "tables" else room_sections(outline, found, insist=False)
        most_doubt = in_markdown.STATED
        if not self.index and self._is_index(path, room):
            self.index = outline
        elif not is_room and titles.is_only_a_chapter(room.title.name) and len(several) < 2 and not in_tables:
            self.report.add("Skipped files that are chapters and not rooms", path.name)
        elif len(several) > 1 and all(section.title.number for section in several):
            self._add_rooms(several, path, titles.level_number(stem))
            self.report.add("Only the rooms and tables were taken from files that hold several rooms", path.name)
        elif self.wanted == "tables" or (not is_room and in_tables * 2 > sum(map(bool, outline.lines))):
            most_doubt = in_markdown.LINES
            self.table_files += 1
        else:
            self._add_rooms([room], path, titles.level_number(f"level {outline.setting('level', 'floor')}"))
        file.tables.add(in_markdown.chosen(found, outline, most_doubt, False, self.report), stem)

    def _is_index(self, path: Path, room: RoomSection) -> bool:
        """True of the file that is about the whole dungeon, also if a number sorts it first, as in 00-Overview."""
        names = (room.file, room.title.name)
        is_about_all = any(map(_INDEX.search, names)) or room.file.casefold() == self.folder.name.casefold()
        return path.parent == self.folder and is_about_all and not room.title.worded

    def _add_rooms(self, rooms: list[RoomSection], path: Path, level: int | None) -> None:
        if level is None and path.parent != self.folder:
            level = titles.level_number(path.parent.name)
        for room in rooms:
            room.level = level if room.level is None else room.level
        self.rooms += rooms

    def dungeon(self) -> DungeonPrep | Key | None:
        rooms = [room for room in self.rooms if room.title.number or room.leads_to]
        if len(rooms) * 2 < len(self.rooms) and (self.wanted == "rooms" or len(self.rooms) > self.table_files):
            rooms = self.rooms
        taken = set(map(id, rooms))
        for room in self.rooms:
            if id(room) not in taken:
                self.report.add("Files without a room number were not taken as rooms", room.file)
        for dungeon in self.dungeons[0 if rooms else 1 :]:
            self.report.add("Skipped further dungeons, to be imported one at a time", dungeon.name)
        if not rooms:
            return self.dungeons[0] if self.dungeons else None
        numbers = [room.title.number for room in rooms]
        if all(map(str.isdecimal, numbers)) and len(set(numbers)) == len(numbers):
            rooms.sort(key=lambda room: int(room.title.number))
        title = _INDEX.sub("", self.index.title).rstrip(" :–—-") if self.index else ""
        name = re.sub(r"^0+\W+", "", title) or one_line(self.folder.name) or "Untitled"
        return Key(name, rooms, Prep(form="folder"), self.index)


def read_folder(source: Source) -> Prep | Key:
    """Read a folder as a bestiary, or else as one dungeon with its tables. A file that is refused is skipped."""
    report, wanted = source.report, source.wanted
    files = _listing(source.path, report)
    if wanted in (None, "monsters") and (bestiary := read_bestiary_folder(files, report, asked=bool(wanted))):
        return bestiary
    contents = _Contents(source)
    for done, path in enumerate(files):
        source.progress(done, len(files))
        try:
            contents.add(source.file_inside(path))
        except limits.PastLimit as refusal:
            raise Refusal(f"{str(refusal)[:-1]}, and {named(path)} is past it.") from None
        except Refusal:
            report.add("Skipped files that cannot be imported (import one alone to see why)", path.name)
    rest = Prep(form="folder", tables=tuple(contents.ready_tables), hexes=tuple(contents.hexes.values()))
    dungeon = contents.dungeon()
    return dungeon._replace(rest=rest) if isinstance(dungeon, Key) else replace(rest, dungeon=dungeon)


def _as_room(outline: Outline, stem: str) -> RoomSection:
    """Read a whole file as one room."""
    heading = _own_heading(outline)
    label = outline.setting("title", "name") or (heading.text if heading else "")
    leads_to = [
        target.strip(" \"'")
        for setting in _EXIT_SETTINGS
        for value in outline.settings.get(setting, [])
        for target in (value if value.startswith("[[") else value.removeprefix("[").removesuffix("]")).split(",")
    ]
    above = f"{outline.text(0, heading.start)}{outline.comments_on(heading.start)}\n" if heading else ""
    text = above + outline.text(heading.body if heading else 0, len(outline.lines))
    return RoomSection(_room_title(outline, stem, label), text, label=label, file=stem, leads_to=leads_to)


def _own_heading(outline: Outline) -> Block | None:
    """Give the file's first block, if that is a heading for all of it."""
    first = outline.blocks[0] if outline.blocks else None
    if first and first.depth and (first.depth == 1 or titles.numbered(first.text) or first.end == len(outline.lines)):
        return first
    return None


def _room_title(outline: Outline, stem: str, label: str) -> Title:
    """A room's number is in the front matter, or else in its file's name, or else in its title."""
    is_a_word = re.fullmatch(r"[a-z]+\d+", stem) and not stem.startswith(("room", "area"))
    from_file, from_title = None if is_a_word else titles.numbered(stem), titles.numbered(label)
    stated = titles.numbered(outline.setting("number", "room", "key", "room_number"))
    numbered = [title for title in (stated, from_file, from_title) if title]
    names = from_title.name if from_title else label, from_file.name.replace("_", " ") if from_file else "", label, stem
    worded = bool(stated) or any(title.worded for title in numbered)
    return Title(numbered[0].number if numbered else "", next(filter(None, names), ""), worded)
