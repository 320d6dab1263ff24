"""The signs of exits in a key's text: `Exits:` lists, links, "leads to room 5", and Mermaid flowcharts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from urllib.parse import unquote

from crawltracker.importers.markdown import titles
from crawltracker.importers.markdown.outline import WIKI_LINK, plain
from crawltracker.importers.markdown.room_sections import EXITS_LABEL, RoomSection
from crawltracker.importers.passages import Passages, far_side, hardest, joined_notes
from crawltracker.importers.report import Report
from crawltracker.rules.rooms import Exit, ExitKind, Room, direction_named

_LINK = re.compile(r"(?<!!)\[([^\[\]]{0,200})\]\((?!\w+://)<?([^()<>]{1,300})>?\)")
_MENTION = re.compile(
    rf"\b(?:to|into|towards?) (?:the )?(?:level (?P<level>\d{{1,3}}),? )?"
    rf"(?:\**{titles.ROOM_WORD} \**#?(?P<room>{titles.NUMBER})\b|\*\*(?P<bold>{titles.NUMBER})\*\*)",
    re.I,
)
_LEADING = re.compile(
    r"lead|door|passage|corridor|tunnel|stair|steps|exit|open|connect|descend|ladder|hall|path|chute", re.I
)
_DIRECTION = re.compile(
    r"(?i:\b(?:(?:north|south)(?:[- ]?(?:east|west))?|east|west|up|down)(?=(?:ern|wards?|stairs)?\b))"
    r"|\b[NS][EW]\b|(?i:^[nsew]{1,2}\b)"
)
_KINDS: dict[ExitKind, re.Pattern[str]] = {
    "secret": re.compile(r"\b(?:secret|hidden|concealed)\b", re.I),
    "locked": re.compile(r"\b(?:locked|barred|portcullis)\b|\brequires\b.{0,40}\bkey\b", re.I),
    "stairs": re.compile(r"\b(?:stair\w*|steps|ladder)\b", re.I),
    "door": re.compile(r"door\b|doors\b|\bgate\b", re.I),
}
_DC = re.compile(r"\bDC ?(\d{1,2})\b", re.I)
_BULLET = re.compile(r"\s*(?:[-*+]|\d{1,3}[.)])\s+")
_ITEM = re.compile(r"(?:\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|[^,;|])+")
_ARROW = re.compile(r"<?[-=.]{2,9}>?(?:\|[^|]{0,80}\|)?")
_NODE = re.compile(r"(\w+)(?:[\[({]+\"?([^\"\])}]*))?")
_LONGEST_NAME = 8  # Words.


def _slug(text: str) -> str:
    """The same for a heading, its anchor and its file's name."""
    return "".join(filter(str.isalnum, text.casefold()))


class Directory:
    """Finds the room that some words mean; a number means the room on the same level, if there is one."""

    def __init__(self, sections: list[RoomSection], rooms: list[Room]) -> None:
        self._keys: dict[tuple[int | None, str], str] = {}
        for section, room in zip(sections, rooms, strict=True):
            number, name = section.title.number, section.title.name
            for alias in filter(None, map(_slug, (section.label, section.file, number, name, number + name))):
                self._keys.setdefault((room.level, alias), room.key)
                self._keys.setdefault((None, alias), room.key)

    def exact(self, words: str, level: int | None) -> str:
        return self._keys.get((level, _slug(words))) or self._keys.get((None, _slug(words)), "")

    def titled(self, words: str, level: int | None) -> str:
        title = titles.numbered(words.strip())
        return self.exact(words, level) or (self.exact(title.number, level) if title else "")

    def linked(self, target: str, level: int | None) -> str:
        path, _, anchor = unquote(target).partition("#")
        file = re.sub(r"\.\w{2,8}$", "", path.rstrip("/").rpartition("/")[2])
        return self.titled(anchor, level) or self.titled(file, level)

    def within(self, text: str, level: int | None) -> tuple[str, str]:
        """The room that the longest run of words names, and the other words."""
        words = re.sub(r"[:(→]", r" \g<0> ", text).split()[:24]
        for size in range(_LONGEST_NAME, 0, -1):
            for start in range(len(words) - size + 1):
                run = " ".join(words[start : start + size])
                measure = run[0].isdigit() and re.match(r"(?:ft|feet|foot|m)\b", " ".join(words[start + size :]), re.I)
                if (
                    not measure
                    and words[start - 1].upper() != "DC"
                    and len(run) > run.isalpha()
                    and (key := self.exact(run, level))
                ):
                    return key, " ".join(words[:start] + words[start + size :])
        return "", text


def connected(sections: list[RoomSection], rooms: list[Room], charts: list[str], report: Report) -> list[Room]:
    directory = Directory(sections, rooms)
    signs = [sign for chart in charts for sign in _charted(chart, directory, report)]
    for section, room in zip(sections, rooms, strict=True):
        listed = [
            way
            for item in (*section.leads_to, *_listed(room.description))
            for way in _item(item, room, directory, report)
        ]
        # Where a room lists its exits, its other links are only cross-references.
        ways = listed or list(_mentioned(room, directory))
        if ways and not listed:
            report.add("Some exits are guessed from links and mentions of other rooms, so check them")
        signs += [(room.key, way) for way in ways if way.to != room.key]
    sides: dict[tuple[str, str], list[Exit]] = {}
    for key, way in signs:
        if (way.to, key) in sides:
            key, way = way.to, far_side(key, way)
        sides.setdefault((key, way.name), []).append(way)
    passages = Passages()
    for (key, _), ways in sides.items():  # Both rooms may describe the one passage, and only one call it secret.
        direction = next((way.direction for way in ways if way.direction), "")
        passages.add(key, replace(hardest(ways), direction=direction, note=joined_notes(ways[:4])))
    return passages.fitted(rooms)


def _way(key: str, words: str, note: str) -> Exit:
    direction = _DIRECTION.search(words)
    kind: ExitKind = next((kind for kind, sign in _KINDS.items() if sign.search(words)), "open")
    dc = _DC.search(words) if kind == "secret" else None
    return Exit(
        to=key,
        direction=direction_named(direction[0]) if direction else "",
        kind=kind,
        note=note,
        dc=int(dc[1]) if dc else None,
    )


def _listed(text: str) -> Iterator[str]:
    """The items after each `Exits:` label, on its line or in the list below."""
    margin = None
    for line in text.split("\n"):
        indent = len(line) - len(line.lstrip())
        bullet = _BULLET.match(line)
        if label := EXITS_LABEL.match(line):
            rest = line[label.end() :].strip()
            margin = None if rest else indent if bullet else -1
            yield from _ITEM.findall(rest)
        elif margin is not None and bullet and indent > margin:
            yield line[bullet.end() :]
        elif line.strip():
            margin = None


def _links(text: str, level: int, directory: Directory) -> list[str]:
    keys = [directory.linked(link[1], level) for link in WIKI_LINK.finditer(text)]
    keys += [directory.linked(link[2], level) or directory.exact(link[1], level) for link in _LINK.finditer(text)]
    for mention in _MENTION.finditer(text) if _LEADING.search(text) else ():
        number = titles.tidy_number(mention["room"] or mention["bold"])
        keys.append(directory.exact(number, int(mention["level"] or level)))
    return list(filter(None, keys))


def _without_links(text: str) -> str:
    """A link to "Hidden Shrine" says nothing about the door."""
    return plain(_LINK.sub("", WIKI_LINK.sub("", text))[:400])


def _item(item: str, room: Room, directory: Directory, report: Report) -> list[Exit]:
    text = plain(item[:400])
    if keys := _links(item, room.level, directory):
        return [_way(key, _without_links(item), text) for key in keys]
    key, words = directory.titled(text, room.level) if len(text.split()) <= 2 else "", ""
    if not key:
        key, words = directory.within(text, room.level)
    way = _way(key, words, text if len(re.findall(r"\w+", words)) > 1 else "")
    if not key and _slug(text) not in ("", "none"):
        report.add("Exits that name no room of the key lead nowhere", text)
    return [way] if key or way.direction else []


def _mentioned(room: Room, directory: Directory) -> Iterator[Exit]:
    prose = "".join(room.description.split("```")[::2])
    for sentence in re.split(r"\n|(?<=[a-z)\]*][.!?;]) ", prose):
        if keys := _links(sentence, room.level, directory):
            words = _without_links(sentence) if len(set(keys)) == 1 else ""
            note = plain(_BULLET.sub("", sentence[:400], count=1) if _BULLET.match(sentence) else sentence[:400])
            yield from (_way(key, words, note) for key in keys)


def _charted(chart: str, directory: Directory, report: Report) -> Iterator[tuple[str, Exit]]:
    lines = [[node for part in _ARROW.split(line) if (node := _NODE.match(part.strip()))] for line in chart.split("\n")]
    labels = {node[1]: node[2] for line in lines for node in line if node[2]}
    for line in lines:
        for ends in pairwise(labels.get(node[1], node[1]) for node in line):
            here, there = keys = [directory.titled(end, None) for end in ends]
            if here and there and here != there:
                yield here, Exit(to=there)
            elif any(keys) and not all(keys):
                report.add("The flowchart leads to places that are not rooms", ends[keys.index("")])
