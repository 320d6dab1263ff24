"""The review of a key: signs that its rooms were read wrongly, and the repairs that the GM then asks for.

A repair joins, splits, drops or renames a room. It is made before exits and secrets are read, so those follow the
mended rooms.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from crawltracker.importers.markdown.lists import name_and_rest
from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.report import ImportReport
from crawltracker.importers.text import titles
from crawltracker.importers.text.outline import plain
from crawltracker.importers.text.titles import Title
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.prep import Repair
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import either, first_few, quoted

_IN_A_SERIES = re.compile(r"(?P<series>\D*|\d+[.-])(?P<number>\d{1,5})(?P<letter>[a-z]?)")
# A wider gap is the author's own, as where each level's keys begin at the next hundred.
_WIDEST_GAP = 4
_LONG, _TIMES_AS_LONG, _FEWEST_TO_COMPARE = 1500, 6, 4
_KEY = rf"(?:{titles.ROOM_WORD} )?{titles.NUMBER}"
# A PDF's paragraph is one line, so a key that was missed may stand after a full stop in the middle of it.
_BREAK = re.compile(rf"^(?=[^\n]*\w)|(?<=[.!?] )(?<!\d\. )(?=\**{_KEY}[.:)]\** \S)", re.M | re.I)
_LEADING_KEY = re.compile(rf"({_KEY})(?:[.:)]| [–—-]|(?= (?-i:[A-Z]))|$) *", re.I)
_HEADING = re.compile(r"#+ +(.*)|(\*\*|__)(.{1,120}?)\2[ .:–—-]*")
_WORDS_OF_A_LINE = 60


class Doubt(NamedTuple):
    sentence: str
    rooms: tuple[int, ...]  # The positions of the rooms in which to look.


def doubts_about(sections: Sequence[RoomSection], rooms: Sequence[Room]) -> list[Doubt]:
    """`sections` have the keys as they were printed, and `rooms` are what became of them."""
    series = _series(sections, rooms)
    printed = {(prefix, number) for (_, prefix), keys in series.items() for number, _ in keys}
    gaps = (doubt for (_, prefix), keys in series.items() for doubt in _gaps(prefix, keys, printed, rooms))
    late = [later for keys in series.values() for (was, _), (number, later) in pairwise(keys) if number < was]
    repeated = [index for index, room in enumerate(rooms) if "~" in room.key]
    empty = [index for index, room in enumerate(rooms) if not room.description]
    return [
        *gaps,
        *_long_rooms(rooms),
        *_about("Rooms that repeat a number got another key", repeated, rooms),
        *_about("Keys that come after a higher one", [index for index in late if index not in repeated], rooms),
        *_about("Rooms with no text", empty, rooms),
    ]


def _series(sections: Sequence[RoomSection], rooms: Sequence[Room]) -> dict[tuple[int, str], list[tuple[int, int]]]:
    """For each level and each start of a key, such as the B of B3, its rooms' numbers and positions."""
    series = defaultdict(list)
    for index, (section, room) in enumerate(zip(sections, rooms, strict=True)):
        if key := _IN_A_SERIES.fullmatch(section.title.number):
            series[room.level, key["series"]].append((int(key["number"]), index))
    return series


def _gaps(
    prefix: str, keys: list[tuple[int, int]], printed: set[tuple[str, int]], rooms: Sequence[Room]
) -> Iterator[Doubt]:
    """A missed room is in the text of the one before it. Numbers that run on over two levels leave no gap."""
    ordered, missing, before = sorted(keys), [], []
    restarts = any(room.key.startswith(f"{room.level}-") for room in rooms)
    for (low, index), (high, _) in pairwise(ordered):
        between = range(low + 1, high) if high - low <= _WIDEST_GAP + 1 else ()
        if lost := [f"{prefix}{number}" for number in between if restarts or (prefix, number) not in printed]:
            missing += lost
            before.append(index)
    if missing:
        first, last = rooms[ordered[0][1]].key, rooms[ordered[-1][1]].key
        yield Doubt(f"Keys {first} to {last}, but no {either(first_few(missing))}", tuple(before))


def _long_rooms(rooms: Sequence[Room]) -> Iterator[Doubt]:
    if len(rooms) < _FEWEST_TO_COMPARE:
        return
    usual = max(median(len(room.description) for room in rooms), 1)
    longest = sorted(enumerate(rooms), key=lambda pair: -len(pair[1].description))[:3]
    for index, room in longest:
        if len(room.description) >= max(_LONG, usual * _TIMES_AS_LONG):
            times = round(len(room.description) / usual)
            yield Doubt(f"Room {room.key} is {times} times as long as the others", (index,))


def _about(oddity: str, indexes: list[int], rooms: Sequence[Room]) -> Iterator[Doubt]:
    if indexes:
        names = first_few([quoted(rooms[index].title) for index in indexes])
        yield Doubt(f"{oddity}: {either(names, 'and')}", tuple(indexes))


class Split(NamedTuple):
    repair: Repair
    line: str
    key: str  # With which that line begins, if any.


def splits_of(room: RoomSection) -> list[Split]:
    lines = {words: room.text[at : at + 200].partition("\n")[0] for words, at in split_points(room.text).items()}
    return [
        Split(Repair(action="split", room=room.handle, line=words), line, title_at(line)[0].number)
        for words, line in lines.items()
    ]


def split_points(text: str) -> dict[str, int]:
    """Where a room's text can be split: the words that begin each place, and its offset. Equal words get a number."""
    starts = [found.start() for found in _BREAK.finditer(text)][1:]
    words = [text[start : start + _WORDS_OF_A_LINE].partition("\n")[0].strip() for start in starts]
    return dict(zip(_told_apart(words), starts, strict=True))


def title_at(text: str) -> tuple[Title, str]:
    """The title with which this text begins, which may be empty, and the text after it."""
    text = re.sub(r"^\s*(?:[*+-] )?", "", text)
    line, _, below = text.partition("\n")
    if heading := _HEADING.match(line):
        label, rest = plain((heading[1] or heading[3])[:200]).strip(" .:"), line[heading.end() :]
        title = titles.numbered(label) or Title("", label)
    elif (key := _LEADING_KEY.match(line)) and (found := titles.numbered(key[1])):
        title, rest = found, line[key.end() :]
    else:
        return Title("", ""), text
    if not title.name:
        name, rest = name_and_rest(rest)
        title = title._replace(name=name)
    return title, f"{rest}\n{below}"


def repaired(found: list[RoomSection], repairs: Sequence[Repair], report: ImportReport) -> list[RoomSection]:
    """The rooms after the repairs, each with the `handle` by which a further repair can name it."""
    handles = _told_apart([" ".join(room.title[:2]).strip() for room in found])
    rooms = [replace(room, handle=handle) for room, handle in zip(found, handles, strict=True)]
    for repair in repairs:
        index = next((index for index, room in enumerate(rooms) if room.handle == repair.room), None)
        if index is None or not _apply(repair, rooms, index):
            report.add("These repairs of yours no longer fit the file", f"{repair.action} {repair.room}")
    return rooms


def _apply(repair: Repair, rooms: list[RoomSection], index: int) -> bool:
    """False if it cannot be made."""
    room = rooms[index]
    if repair.action == "rename":
        rooms[index] = replace(room, title=Title(repair.key, repair.name))
    elif repair.action == "drop" and len(rooms) > 1:
        del rooms[index]
    elif repair.action == "join" and index > 0:
        above, heading = rooms[index - 1], ". ".join(filter(None, room.title[:2]))
        text = "\n\n".join(filter(None, [above.text.rstrip(), heading and f"**{heading}**", room.text.strip("\n")]))
        rooms[index - 1 : index + 1] = [replace(above, text=text, leads_to=[*above.leads_to, *room.leads_to])]
    elif repair.action == "split" and (at := split_points(room.text).get(repair.line)):
        title, text = title_at(room.text[at:])
        handle = f"{room.handle} / {repair.line}"
        new = RoomSection(title, text, room.start, room.end, level=room.level, page=room.page, handle=handle)
        rooms[index : index + 1] = [replace(room, text=room.text[:at]), new]
    else:
        return False
    return True


def _told_apart(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    unique = []
    for name in names:
        seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return unique
