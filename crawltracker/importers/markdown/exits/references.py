"""Which room a link, a number or a name means, and marking where a text refers to one."""

import re
from collections import Counter
from itertools import accumulate
from urllib.parse import unquote

from crawltracker.importers.markdown.exits.wording import BEARING
from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.text import titles
from crawltracker.importers.text.outline import LINK, WIKI_LINK, slug
from crawltracker.rules.dungeon.rooms import Room

_LONGEST_NAME = 8  # Words.
_WORD = re.compile(r"[^\W_]+")
_MEASURE = re.compile(r"(?:ft|feet|foot|m|meters?|metres?|yards?|squares?)\b|['’]", re.I)
# Control characters cannot be in a GM's text, so they can mark a reference.
REFERENCE = re.compile("\x01([^\x02]*)\x02([^\x03]*)\x03")
_MAY_REFER = re.compile(r"[\d\[→>]|to |toward|: ", re.I)
_NUMBER = rf"{titles.NUMBER}\b(?!['’]s)"
_BY_NUMBER = re.compile(
    rf"\b(?:level (?P<level>\d{{1,3}}),? )?{titles.ROOM_WORD}(?P<several>s)? ?#?(?P<number>{_NUMBER})"
    rf"(?(several)(?P<others>(?:(?:,| and| or| &|, and) {_NUMBER}){{0,9}}))(?: (?:on|of) level (?P<later>\d{{1,3}}))?",
    re.I,
)
_BOLD_NUMBER = re.compile(rf"(?<=[ (])(?:\*\*|__)#?({titles.NUMBER})(?:\*\*|__)(?! ?(?:ft|feet|foot)\b)", re.I)
_AFTER_A_BEARING = re.compile(rf"({BEARING} \()#?({titles.NUMBER})(?=\))")  # A door to the west (2).
_AFTER_TO = re.compile(r"(?:(?<!\d )\b(?:to|into|onto|towards?) |(?:→|->) ?)(?:the )?|(?<=[a-z]: )", re.I)
_BARE_NUMBER = re.compile(
    rf"[#(]?({titles.NUMBER})\)?(?= ?(?:$|[.,;)](?!\d)|\(|and |or |via |through |(?:in|on) the ))", re.I
)


class Directory:
    """Looks up rooms by number, name or link. A number means the room on the same level, if there is one."""

    def __init__(self, sections: list[RoomSection], rooms: list[Room]) -> None:
        self._keys: dict[tuple[int | None, str], str] = {}
        for section, room in zip(sections, rooms, strict=True):
            number, name = section.title.number, room.name
            for alias in filter(None, map(slug, (section.label, section.file, number, name, number + name))):
                self._keys.setdefault((room.level, alias), room.key)
                self._keys.setdefault((None, alias), room.key)
        names = [slug(re.sub(r"(?i)^the ", "", room.name)) for room in rooms]
        counts = Counter(names)
        self._named = {name: room.key for name, room in zip(names, rooms, strict=True) if name and counts[name] == 1}
        self.names = {room.key: room.name for room in rooms}
        self._shortened: dict[str, str] = {}
        for room in rooms:
            words = _WORD.findall(room.name.casefold().removeprefix("the "))
            for beginning in accumulate(words[:_LONGEST_NAME]):
                self._shortened[beginning] = "" if beginning in self._shortened else room.key

    def shortened(self, words: str) -> str:
        """The only room whose name begins with these words, as "Tavern Entrance" does with "the Tavern"."""
        return self._shortened.get(slug(words.casefold().strip().removeprefix("the ")), "")

    def exact(self, words: str, level: int | None) -> str:
        return self._slugged(slug(words), level)

    def _slugged(self, alias: str, level: int | None) -> str:
        return self._keys.get((level, alias)) or self._keys.get((None, alias)) or self._named.get(alias, "")

    def titled(self, words: str, level: int | None) -> str:
        title = titles.numbered(words.strip())
        return self.exact(words, level) or (self.exact(title.number, level) if title else "")

    def linked(self, target: str, level: int | None) -> str:
        path, _, anchor = unquote(target).partition("#")
        file = re.sub(r"\.[a-zA-Z]{2,8}$", "", path.rstrip("/").rpartition("/")[2])
        return self.titled(anchor, level) or self.titled(file, level)

    def named_at_start(self, text: str) -> tuple[str, int]:
        """The only room with the name that begins the text, and where that name ends."""
        found, alias = ("", 0), ""
        for word in _WORD.finditer(text):
            alias += word[0].casefold()
            if alias not in self._shortened:
                break
            if alias in self._named:
                found = self._named[alias], word.end()
        return found

    def within(self, text: str, level: int | None) -> tuple[str, str]:
        """The room that the longest run of words names, and the other words."""
        words = re.sub(r"[:(→]", r" \g<0> ", text).split()[:24]
        slugs = [slug(word) for word in words]
        for size in range(min(_LONGEST_NAME, len(words)), 0, -1):
            for start in range(len(words) - size + 1):
                end = start + size
                alias = "".join(slugs[start:end])
                if not (slugs[start] and slugs[end - 1] and (key := self._slugged(alias, level))):
                    continue
                is_measure = alias.isdigit() and (
                    slugs[start - 1] in ("dc", "level") or _MEASURE.match(" ".join(words[end:])) or "'" in words[start]
                )
                is_a_letter = len(alias) == 1 and alias.isalpha() and slugs[start - 1] not in ("room", "area", "to")
                if not is_measure and not is_a_letter:
                    return key, " ".join(words[:start] + words[end:])
        return "", text


def with_references(text: str, level: int, directory: Directory) -> str:
    """The text without emphasis, and with each reference to a room as `REFERENCE`: its key, and the words used."""

    def linked(target: str, label: str) -> str:
        key = directory.linked(target, level) or directory.exact(label, level)
        return _mark(key, label or target.lstrip("#"))

    def by_number(found: re.Match[str]) -> str:
        on_level = int(found["level"] or found["later"] or level)
        others = re.findall(titles.NUMBER, found["others"] or "", re.I)
        keys = [directory.exact(titles.tidy_number(number), on_level) for number in (found["number"], *others)]
        return _mark(keys[0], found[0]) + "".join(_mark(key, "") for key in keys[1:])

    if not _MAY_REFER.search(text):
        return text.replace("*", "")
    text = WIKI_LINK.sub(lambda link: linked(link[1], link[2] or ""), text)
    text = LINK.sub(lambda link: linked(link[2], link[1]), text)
    text = _BOLD_NUMBER.sub(lambda bold: _mark(directory.exact(bold[1], level), bold[1]), text)
    text = _AFTER_A_BEARING.sub(lambda side: side[1] + _mark(directory.exact(side[2], level), side[2]), text)
    parts = re.split("(\x01[^\x03]*\x03)", re.sub(r"[*`]+|\b_+|_+\b", "", text))
    parts[::2] = [_BY_NUMBER.sub(by_number, part) for part in parts[::2]]
    parts = re.split("(\x01[^\x03]*\x03)", "".join(parts))
    parts[::2] = [_destinations(part, level, directory) for part in parts[::2]]
    return "".join(parts)


def as_written(marked: str) -> str:
    """Turn the marked references back into the words that the GM wrote."""
    return REFERENCE.sub(lambda reference: reference[2].replace("\x04", "."), marked)


def _mark(key: str, words: str) -> str:
    """Mark words as a reference. Their full stops are set aside, so that "5. Crypt" does not end a sentence."""
    words = as_written(words)
    return f"\x01{key}\x02{words.replace('.', chr(4))}\x03" if key else words


def _destinations(text: str, level: int, directory: Directory) -> str:
    """Mark the rooms that follow "to", where a name or a bare number is enough."""
    pieces, done = [], 0
    for to in _AFTER_TO.finditer(text):
        if to.end() < done:
            continue
        key, length = directory.named_at_start(text[to.end() : to.end() + 100])
        if not key and to[0] and (number := _BARE_NUMBER.match(text, to.end())):
            key, length = directory.exact(titles.tidy_number(number[1]), level), len(number[0])
        if key:
            pieces += [text[done : to.end()], _mark(key, text[to.end() : to.end() + length])]
            done = to.end() + length
    return "".join(pieces) + text[done:]
