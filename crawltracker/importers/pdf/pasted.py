"""Text that was pasted from a PDF. It is hard-wrapped and has no styles, so its lines are set in one plain style."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from crawltracker.importers.pdf.page import Line, Span, Style

STYLE = Style("", 2)  # A character is one unit wide, which is half an em.
_LEADING = 2.4
_MARKDOWN = re.compile(r"^(?:#{1,6} (?!App|of|At)|\|.*\||```|> |===|\w+: .*\n---)|\*\*\w.*\*\*|\]\(|\[\[|%%|<!--", re.M)
_PAGE_NUMBER = re.compile(r"\W{0,3}(?:page )?(\d{1,3})(?: of \d+)?[ –—-]{0,3}", re.I)
_AT_AN_END = re.compile(r"^\d{1,3}(?= )|(?<= )\d{1,3}$")
_SHORTEST_PAGE = 14  # In lines.
_SAMPLE = 2000


def is_wrapped(text: str) -> bool:
    """True of plain text whose sentences run on from line to line."""
    lines = [line.strip() for line in text.split("\n", _SAMPLE)[:_SAMPLE]]
    if _MARKDOWN.search("\n".join(lines)):
        return False
    run_on = sum(
        25 < len(line) < 130 and line[-1] not in ".!?:" and below[:1].islower() for line, below in pairwise(lines)
    )
    return run_on >= max(1, sum(map(bool, lines)) / 15) and sum(len(line) > 160 for line in lines) < run_on


def pasted_lines(text: str) -> list[Line]:
    rows = _without_furniture(text.replace("\f", "\n\f\n").expandtabs(2).split("\n"))
    widths = sorted(len(row.rstrip()) for row in rows if len(row) > 20) or [20]
    # Letters differ in width, so a full line may be this much shorter than the longest.
    margin = 0.88 * widths[len(widths) * 9 // 10]
    lines = []
    for number, row in enumerate(rows):
        if words := " ".join(row.split()):
            left, right = len(row) - len(row.lstrip()), len(row.rstrip())
            # Chrome joins a line that ends in a hyphen to the next, and leaves a mark in place of the hyphen.
            *split, last = re.split("(?<=[\x02\ufffe])(?=.)", words)
            for part, end in [*((part, margin) for part in split), (last, len(last) if split else right)]:
                lines.append(Line([Span(part, STYLE)], left, end, number * _LEADING, STYLE, part, margin=margin))
    return lines


def _without_furniture(rows: list[str]) -> list[str]:
    """Without the page numbers, and the lines that stand next to several of them."""
    breaks = {index for index, row in enumerate(rows) if row == "\f"} | _page_numbers(rows)
    near = {index: _wording(rows[index]) for at in (-1, *breaks) for index in _neighbours(rows, at, breaks)}
    counts, everywhere = Counter(near.values()), Counter(map(_wording, rows))
    running = {words for words, count in counts.items() if words and count > max(1, 0.6 * everywhere[words])}
    dropped = breaks | {index for index, words in near.items() if words in running}
    for index in sorted(dropped):  # A sentence goes on across the blank lines around a page break.
        for step in (-1, 1):
            blank = index + step
            while 0 <= blank < len(rows) and not rows[blank].strip() and blank not in dropped:
                dropped.add(blank)
                blank += step
    return [row for index, row in enumerate(rows) if index not in dropped]


def _page_numbers(rows: list[str]) -> set[int]:
    """The longest series of lines a page apart whose numbers count up, alone or at one end of a running header."""
    numbered = [(index, found) for index, row in enumerate(rows) if (found := _numbered(row.strip()))]
    repeats = Counter(words for _, (_, words) in numbered)
    series: dict[int, list[tuple[int, int]]] = defaultdict(list)  # By last number: each one's length and last line.
    before: dict[int, int] = {}
    for index, (number, words) in numbered:
        if not words or repeats[words] > 1:
            earlier = [each for each in series[number - 1][-20:] if index - each[1] > _SHORTEST_PAGE]
            length, before[index] = max(earlier, key=lambda each: each[0], default=(0, -1))
            series[number].append((length + 1, index))
    _, last = max((each for ends in series.values() for each in ends), key=lambda each: each[0], default=(0, -1))
    found_at = []
    while last >= 0:
        found_at.append(last)
        last = before[last]
    # Keys that stand alone on their lines count up too, but they are closer together.
    is_paged = len(found_at) > 1 and (found_at[0] - found_at[-1]) / (len(found_at) - 1) > 2 * _SHORTEST_PAGE
    return set(found_at) if is_paged else set()


def _numbered(row: str) -> tuple[int, frozenset[str]] | None:
    """The number at either end of a short line, and its words."""
    if alone := _PAGE_NUMBER.fullmatch(row):
        return int(alone[1]), frozenset()
    found = _AT_AN_END.search(row) if len(row) < 80 else None
    words = _wording(row) if found else frozenset()
    return (int(found[0]), words) if found and len(words) > 1 else None


def _neighbours(rows: list[str], index: int, breaks: set[int]) -> list[int]:
    above = [each for each in range(index - 1, max(index - 6, -1), -1) if rows[each].strip() and each not in breaks]
    below = [each for each in range(index + 1, min(index + 6, len(rows))) if rows[each].strip() and each not in breaks]
    return above[:2] + below[:2]


def _wording(row: str) -> frozenset[str]:
    """Left and right pages have the same words in another order. Statistics and sentences are no header."""
    if re.search(r"^\s*[a-z]+ [a-z]|[,☐]\s*$|\b(?:AC|HD|HP|XP) \d", row):
        return frozenset()
    return frozenset(re.findall(r"[^\W\d]{2,}", row))
