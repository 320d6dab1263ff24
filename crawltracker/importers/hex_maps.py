"""Hex maps as Text Mapper and Hex Describe write them: a line for each hex, such as `0204 coast "snakemen"`."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import dist

from crawltracker.importers.source import Source
from crawltracker.rules import limits
from crawltracker.rules.prep import HexPrep, Prep
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset import Going
from crawltracker.rules.text import one_line
from crawltracker.rules.wilderness import hexgrid

Place = tuple[int, int, int]  # Column, row, and the level below the surface.

# 0204, or with a level 020401; large maps write 102.4 and 102.4.1.
_PLACE = r"(?:-?\d{2,4}\.-?\d{1,4}(?:\.\d{1,2})?|-?\d\d-?\d\d(?:\d\d)?)"
_DOTTED_OR_NOT = re.compile(r"(-?\d+)\.(-?\d+)(?:\.(\d+))?|(-?\d\d)(-?\d\d)(\d\d)?")
_HEX = re.compile(rf"({_PLACE})(?P<rest>[\s\"“].*)?")
_PATH = re.compile(rf"(?P<stops>{_PLACE}(?:-{_PLACE})+)\s+(?P<rest>.*)")
_STOP = re.compile(rf"({_PLACE})(?:-|$)")
# A label may have a tag before it, and after it a font size and ways to move it: name="Fen" 20 rotate(30).
_LABEL = re.compile(r"(?:\b[a-z]+=)?[\"“]([^\"”]*)(?:[\"”]|$)(?: ?\d+\b)?(?: ?[a-z]+\([^()]*\))*")
_DRAWING = re.compile(
    r"(?:include|text|glow|label|license|url|option|other)\s|<|\S+\s+(?:path|attributes|lib|xml)\s", re.I
)
_INCLUDE = re.compile(r"^include \S+\.txt *$", re.M)
_FENCED = re.compile(r"^```+ ?text-?mapper[^\n]*\n(.*?)(?:^```|\Z)", re.S | re.M | re.I)
_DIFFICULT = re.compile(
    r"\b(?:mountain|volcan|swamp|jungle|wetland|marsh|bog\b|fens?\b|mire|peak|glacier|badland|canyon|cliff|crag|dune"
    r"|lava|rainforest|mangrove|dense|heavy|water\b|ocean|sea\b|lake)"
)
_ROAD = re.compile(r"\b(?:road|trail|highway|track)s?\b")
_LANDSCAPE = re.compile(
    r"\b(?:forest|tree|firs?\b|wood|bush|brush|grass|plain|field|farm|hill|desert|sand|dust|soil|tundra|snow|coast"
    r"|island|green|gr[ae]y|white|rock|empty|village|thorp|town|city|keep|castle|tower|ruin|cave)"
)
_SAMPLE = 200
_MOST_LINES = 100_000
_MOST_STEPS = 200_000


def is_hex_map(source: Source) -> bool:
    """A table of four-digit numbers has lines of the same shape, but they are not about terrain."""
    if source.wanted:
        return source.wanted == "hexes"
    text = source.prose
    lines = [line for line in _lines(text[:100_000])[:_SAMPLE] if not _DRAWING.match(line) and not _PATH.match(line)]
    hexes = [_words_and_labels(found) for line in lines if (found := _HEX.fullmatch(line))]
    terrain = [" ".join(words).lower() for words, _ in hexes if len(words) <= 6]
    landscapes = sum(bool(_DIFFICULT.search(words) or _LANDSCAPE.search(words)) for words in terrain)
    # A map of other things than land, such as stars, still has labels after lower-case words, or includes its shapes.
    labelled = sum(bool(labels and words and words[0][0].islower()) for words, labels in hexes)
    is_a_map = max(landscapes, labelled) * 3 > len(hexes) or bool(hexes and _INCLUDE.search(text))
    return len(hexes) * 2 > len(lines) and is_a_map


def _lines(text: str) -> list[str]:
    text = "\n".join(_FENCED.findall(text)) or text
    limits.at_most(_MOST_LINES, text.count("\n"), "lines in a hex map")
    return [line for line in map(str.strip, text.split("\n")) if line and not line.startswith("#")]


def read_hex_map(source: Source) -> Prep:
    words: dict[str, dict[str, None]] = {}
    labels: dict[str, dict[str, None]] = {}
    paths = []
    for line in map(one_line, _lines(source.prose)):
        if path := _PATH.fullmatch(line):
            paths.append(path)
        elif found := _HEX.fullmatch(line):
            if name := _name(_place(found[1])):
                its_words, its_labels = _words_and_labels(found)
                words.setdefault(name, {}).update(dict.fromkeys(map(str.lower, its_words)))
                labels.setdefault(name, {}).update(dict.fromkeys(its_labels))
            else:
                source.report.add("Skipped hexes that are underground or outside 0101 to 9999", found[1])
        elif line.lower().startswith("include"):
            source.report.add("Other files that the map includes were not read", line.partition(" ")[2])
        elif not _DRAWING.match(line):
            source.report.add("Skipped lines that are neither a hex nor a path", line)
    if not words:
        raise Refusal("It has no hex from 0101 to 9999, on a line such as 0204 swamp.")
    for name, what in _along(paths):
        if name in words:
            words[name][what] = None
    hexes = tuple(_hex(name, one_line(" ".join(words[name])), tuple(labels[name])) for name in words)
    return Prep(form="Text Mapper hex map", hexes=hexes)


def _words_and_labels(line: re.Match[str]) -> tuple[list[str], list[str]]:
    """The two may come in any order. What follows a bar in a label is a link, which is left out."""
    rest = line["rest"] or ""
    labels = (label.partition("|")[0].strip() for label in _LABEL.findall(rest))
    return _LABEL.sub(" ", rest).split(), [label for label in labels if label]


def _hex(name: str, words: str, labels: tuple[str, ...]) -> HexPrep:
    going: Going = "average"
    if _ROAD.search(words):
        going = "road"
    elif _DIFFICULT.search(words):
        going = "difficult"
    return HexPrep(hex=name, going=going, note=words, points=labels)


def _place(written: str) -> Place:
    found = _DOTTED_OR_NOT.fullmatch(written)
    column, row, *level = (int(part) for part in (found.groups() if found else ("0", "0")) if part)
    return column, row, sum(level)


def _name(place: Place) -> str | None:
    column, row, level = place
    return None if level else hexgrid.name_of(column, row)


def _along(paths: list[re.Match[str]]) -> Iterator[tuple[str, str]]:
    """Each hex that a path runs through, with what kind of path it is."""
    steps = 0
    for path in paths:
        kind = next(iter(_words_and_labels(path)[0]), "path").lower()
        for start, end in pairwise(map(_place, _STOP.findall(path["stops"]))):
            for place in _line(start, end):
                steps += 1
                limits.at_most(_MOST_STEPS, steps, "hexes along a map's paths")
                if name := _name(place):
                    yield name, kind


def _line(start: Place, end: Place) -> Iterator[Place]:
    """The hexes that Text Mapper draws a path through, which are not always those on the straight line.

    Each step goes to the neighbour whose column and row are nearest to the end's. Of equals it takes the first,
    clockwise from the northwest.
    """
    here, goal, level = start[:2], end[:2], start[2]
    yield start
    while here != goal:
        neighbours = [hexgrid.step(here, side) for side in ("nw", "n", "ne", "se", "s", "sw")]
        here = min(neighbours, key=lambda neighbour: dist(neighbour, goal))
        yield (*here, level)
