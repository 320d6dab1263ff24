"""Which room some words, a number or a link mean."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from urllib.parse import unquote

from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.text import titles
from crawltracker.importers.text.outline import slug
from crawltracker.rules.dungeon.rooms import Room

LONGEST_NAME = 8  # Words.
_WORD = re.compile(r"[^\W_]+")
MEASURE = re.compile(r"(?:ft|feet|foot|m|meters?|metres?|yards?|squares?)\b|['’]", re.I)


def _beginnings(name: str) -> Iterator[str]:
    return accumulate(_WORD.findall(name.casefold().removeprefix("the "))[:LONGEST_NAME])


class Directory:
    """Looks up rooms by number, name or link. A number means the room on the same level, if there is one."""

    def __init__(self, sections: list[RoomSection], rooms: list[Room]) -> None:
        self._keys: dict[tuple[int | None, str], str] = {}
        for section, room in zip(sections, rooms, strict=True):
            number, name = section.title.number, section.title.name
            for alias in filter(None, map(slug, (section.label, section.file, number, name, number + name))):
                self._keys.setdefault((room.level, alias), room.key)
                self._keys.setdefault((None, alias), room.key)
        names = [slug(re.sub(r"(?i)^the ", "", room.name)) for room in rooms]
        counts = Counter(names)
        self._named = {name: room.key for name, room in zip(names, rooms, strict=True) if name and counts[name] == 1}
        self.names = {room.key: room.name for room in rooms}
        self._shortened: dict[str, str] = {}
        for room in rooms:
            for beginning in _beginnings(room.name):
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
        for size in range(min(LONGEST_NAME, len(words)), 0, -1):
            for start in range(len(words) - size + 1):
                end = start + size
                alias = "".join(slugs[start:end])
                if not (slugs[start] and slugs[end - 1] and (key := self._slugged(alias, level))):
                    continue
                is_measure = alias.isdigit() and (
                    slugs[start - 1] in ("dc", "level") or MEASURE.match(" ".join(words[end:])) or "'" in words[start]
                )
                is_a_letter = len(alias) == 1 and alias.isalpha() and slugs[start - 1] not in ("room", "area", "to")
                if not is_measure and not is_a_letter:
                    return key, " ".join(words[:start] + words[end:])
        return "", text
