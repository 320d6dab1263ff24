"""Lines of toned text. There is no markup anywhere, so whatever a user wrote stays text."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

# What a click means: ("key", "m"), ("row", 3), ("room", "12").
Target = tuple[str, str | int]


class Span(NamedTuple):
    text: str
    tone: str = ""  # Names from the theme, with spaces between.
    click: Target | None = None


Line = tuple[Span, ...]
Part = str | Span | Line


def line(*parts: Part) -> Line:
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, Span):
            spans.append(part)
        elif isinstance(part, str):
            spans.append(Span(part))
        else:
            spans += part
    return tuple(span for span in spans if span.text)


def muted(text: str) -> Span:
    return Span(text, "muted")


def glimpse(text: str, characters: int = 300) -> str:
    """The start of a text on one line, for a row of a list."""
    return " ".join(text[:characters].split())


def joined(parts: Iterable[Part], between: str = " · ") -> Line:
    kept = [spans for part in parts if (spans := line(part))]
    return line(*(piece for spans in kept for piece in (muted(between), spans)))[1:]


def width_of(spans: Line) -> int:
    return sum(cell_len(span.text) for span in spans)


def fit(spans: Line, width: int) -> Line:
    """Exactly this wide: padded, or cut with an ellipsis."""
    spare = width - width_of(spans)
    if spare >= 0:
        return (*spans, Span(" " * spare)) if spare else spans
    cut, room = [], width - 1
    for span in spans if width > 0 else ():
        if (size := cell_len(span.text)) > room:
            cut.append(span._replace(text=set_cell_size(span.text, room) + "…"))
            break
        cut.append(span)
        room -= size
    return tuple(cut)


def spread(left: Part, right: Part, width: int) -> Line:
    """One part at each end. The left one gives way."""
    end = line(right)
    return fit(line(fit(line(left), max(width - width_of(end) - 1, 0)), " ", end) if end else line(left), width)


def centred(part: Part, width: int) -> Line:
    return line(" " * max(0, (width - width_of(line(part))) // 2), part)


def toned(spans: Line, tone: str = "", click: Target | None = None) -> Line:
    return tuple(Span(span.text, f"{span.tone} {tone}", span.click or click) for span in spans)


def wrap(part: Part, width: int, lead: Part = "") -> list[Line]:
    """Break at spaces and line ends. `lead` begins the first line, and the others hang below its end."""
    first = line(lead)
    hang = line(" " * width_of(first))
    room = max(width - width_of(first), 2)
    spans = line(part)
    text = "".join(span.text for span in spans)
    rows: list[list[int]] = [[0, 0]]  # Where each begins and ends in the text.
    used = 0
    for word in re.finditer(r"\n|[^ \n]+ *| +", text):
        at, bare = word.start(), word[0].rstrip(" ")
        if bare == "\n":
            rows.append([at + 1, at + 1])
            used = 0
            continue
        for piece in [bare] if cell_len(bare) <= room else chop_cells(bare, room):
            if used and piece and used + cell_len(piece) > room:
                rows.append([at, at])
                used = 0
            at += len(piece)
            used += cell_len(piece)
            rows[-1][1] = at if piece else rows[-1][1]
        used += word.end() - at
    return [(*(hang if number else first), *_between(spans, *row)) for number, row in enumerate(rows)]


def _between(spans: Line, start: int, end: int) -> Line:
    cut, at = [], 0
    for text, tone, click in spans:
        if piece := text[max(start - at, 0) : max(end - at, 0)]:
            cut.append(Span(piece, tone, click))
        at += len(text)
    return tuple(cut)


def listed(parts: Iterable[Line], width: int, between: str, lead: Span) -> list[Line]:
    """Like `wrap`, but a part is broken only if it cannot have a line to itself."""
    hang = Span(" " * len(lead.text))
    rows = flowed(parts, width - len(lead.text), between)
    return [piece for number, row in enumerate(rows) for piece in wrap(row, width, hang if number else lead)]


def flowed(parts: Iterable[Line], width: int, between: str) -> list[Line]:
    """As many whole parts on each line as fit."""
    lines: list[Line] = []
    for part in parts:
        if lines and width_of(lines[-1]) + len(between) + width_of(part) <= width:
            lines[-1] = line(lines[-1], muted(between), part)
        else:
            lines.append(part)
    return lines


def bar(share: float, width: int, tone: str) -> Line:
    """Never empty or full unless it is so."""
    filled = min(max(round(share * width), share > 0), width - (share < 0.9999))
    return line(Span("▆" * filled, tone), Span("▁" * (width - filled), "faint"))


def large(text: str, tone: str) -> list[Line]:
    """Digits and colons, three rows high."""
    starts = [3 * DIGITS.index(digit) for digit in text]
    return [line(Span("".join(DIGITS3X3_BOLD[start + row].ljust(3) for start in starts), tone)) for row in range(3)]


def typing(text: str, anchor: int, cursor: int, width: int, placeholder: str = "") -> Line:
    """A line being typed, slid along so that the cursor is in view."""
    first = max(0, cursor - width)
    while first < cursor and cell_len(text[first:cursor]) > width - 3:
        first += 1
    start, end = (max(min(anchor, cursor), first), max(anchor, cursor)) if anchor != cursor else (cursor, cursor + 1)
    parts = Span(text[first:start]), Span(f"{text} "[start:end], "reverse"), Span(text[end : end + width])
    return toned(fit(line(*parts, Span("" if text else placeholder, "faint")), width), "field")


def hint(key: str, label: str, tone: str = "flame") -> Line:
    """A key with what it does; a click presses it."""
    press = ("key", key.split("/")[0])
    return line(Span(_KEY_NAMES.get(key, key), f"{tone} bold", press), Span(f" {label}", "muted", press))


_KEY_NAMES = {"escape": "esc", "down/up": "↑↓", "right/left": "←→", "right": "→", "delete": "del"}


def framed(
    title: Part,
    lines: Sequence[Line],
    width: int,
    height: int,
    tone: str = "faint",
    tag: Part = "",
    click: Target | None = None,
) -> list[Line]:
    """A pane: exactly this size, with its title and tag in the top border."""
    inner = width - 4
    name, end = toned(line(title), "bold" if tone != "faint" else "flame bold", click), line(tag)
    end = line(" ", end, " ") if end and width_of(name) + width_of(end) + 5 <= inner else ()
    name = fit(name, min(width_of(name), inner - 2))
    rule = Span("─" * (inner - 2 - width_of(name) - width_of(end)), tone)
    rows = [line(Span("╭─ ", tone), name, " ", rule, end, Span("─╮", tone))]
    left, right = Span("│ ", tone), Span(" │", tone)
    shown = [*lines[: height - 2], *[()] * (height - 2 - len(lines))]
    rows += [(left, *(toned(fit(row, inner), "", click) if click else fit(row, inner)), right) for row in shown]
    return [*rows, line(Span(f"╰{'─' * (width - 2)}╯", tone))]


def beside(*columns: Sequence[Line]) -> list[Line]:
    return [sum(row, ()) for row in zip_longest(*columns, fillvalue=())]


def clipped(lines: Sequence[Line], height: int, more: Part) -> list[Line]:
    """Where lines are left out, the last one says where they are to be found."""
    return list(lines) if len(lines) <= height else [*lines[: max(height - 1, 0)], line(muted("… "), more)]
