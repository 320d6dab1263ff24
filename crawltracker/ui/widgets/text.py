"""These helpers build lines of Textual's `Content`. Nothing here reads markup, so what a user wrote stays text.

Styles are written as in Textual, with the variables of `theme.py`: "$flame bold".
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from textual.content import Content, Span
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD
from textual.style import Style

# What `Content.assemble` takes: plain text, text with its style, or content.
Text = str | tuple[str, str | Style] | Content

BLANK = Content("")

_NO_BREAK, _STAND_IN = "\u00a0", "\ue000"
_KEY_NAMES = {"escape": "esc", "right": "→", "delete": "del"}


def line(*parts: Text) -> Content:
    """Join the parts into one line. Control codes are left in, since the painter blanks them."""
    if len(parts) == 1 and isinstance(parts[0], Content):
        return parts[0]
    return Content.assemble(*parts, strip_control_codes=False)


@lru_cache(maxsize=512)
def muted(text: str) -> Content:
    return Content.styled(text, "$muted", strip_control_codes=False)


def bold(text: str) -> Content:
    return Content.styled(text, "bold", strip_control_codes=False)


@lru_cache(maxsize=4096)
def link_style(name: str, value: object) -> Style:
    return Style.from_meta({"@click": ("app.follow", (name, value))})


def link(text: Text, name: str, value: object = None) -> Content:
    """Make text clickable. `name` is "key", "action", one of a subject's links, or what a dialog follows."""
    return line(text).stylize_before(link_style(name, value))


@lru_cache(maxsize=512)
def hint(key: str, label: str, style: str = "$flame", shown_as: str = "") -> Content:
    """Return a key with what it does. A click presses it."""
    name = shown_as or _KEY_NAMES.get(key, key)
    return link(line((name, f"{style} bold"), muted(f" {label}")), "key", key)


def glimpse(text: str, characters: int = 300) -> str:
    """Return the start of a text on one line, for a row of a list."""
    return " ".join(text[:characters].split())


def joined(parts: Iterable[Text], between: str = " · ") -> Content:
    """Join the parts with a muted separator, leaving out the empty ones."""
    return muted(between).join([content for part in parts if (content := line(part))])


def fit(text: Text, width: int) -> Content:
    """Pad the text to exactly this width, or cut it with an ellipsis."""
    return line(text).truncate(max(width, 0), ellipsis=True, pad=True)


def spread(left: Text, right: Text, width: int) -> Content:
    """Put one part at each end of a line. The left one is cut if both do not fit."""
    end = line(right)
    return line(fit(left, width - end.cell_length - 1), " ", end) if end else fit(left, width)


def centred(text: Text, width: int) -> Content:
    content = line(text)
    return content.pad_left(max(0, (width - content.cell_length) // 2))


def hanging(lines: Sequence[Content], lead: Text) -> list[Content]:
    """Put `lead` before the first line, and indent the others to match."""
    first = line(lead)
    indent = " " * first.cell_length
    return [line(indent if number else first, row) for number, row in enumerate(lines)]


def wrap(text: Text, width: int, lead: Text = "", most: int | None = None) -> list[Content]:
    """Wrap the text, with `lead` before it. With `most`, a long text may stop after that many lines."""
    content, room = line(text), max(width - line(lead).cell_length, 2)
    if most is not None and len(content) > (enough := (most + 1) * (room + 1)):
        start = wrap(content[:enough], width, lead)
        if len(start) > most:  # Not so if it is mostly spaces, or marks of no width.
            return start[:most]
    if content.cell_length <= room and "\n" not in content.plain:
        return [line(lead, content)]
    return hanging(_broken_into_lines(content.plain, tuple(content.spans), room), lead)


@lru_cache(maxsize=256)
def _broken_into_lines(text: str, spans: tuple[Span, ...], width: int) -> list[Content]:
    """Wrap a text. The result is kept, since every pane wraps the same texts again after each key."""
    if _NO_BREAK not in text:
        return Content(text, list(spans), strip_control_codes=False).wrap(width)
    # Textual breaks a line at a no-break space too, so it is given a stand-in of the same width.
    rows = Content(text.replace(_NO_BREAK, _STAND_IN), list(spans), strip_control_codes=False).wrap(width)
    return [Content(row.plain.replace(_STAND_IN, " "), list(row.spans)) for row in rows]


def flowed(parts: Iterable[Content], width: int, between: str) -> list[Content]:
    """Put as many whole parts on each line as fit."""
    lines: list[Content] = []
    for part in parts:
        if lines and lines[-1].cell_length + len(between) + part.cell_length <= width:
            lines[-1] = line(lines[-1], muted(between), part)
        else:
            lines.append(part)
    return lines


def listed(parts: Iterable[Content], width: int, between: str, lead: Text) -> list[Content]:
    """Wrap a list of parts, breaking a part only if it is too long for a line of its own."""
    room = width - line(lead).cell_length
    return hanging([piece for row in flowed(parts, room, between) for piece in wrap(row, room)], lead)


def beside(*columns: Sequence[Content]) -> list[Content]:
    """Put columns of lines side by side."""
    return [line(*row) for row in zip_longest(*columns, fillvalue=BLANK)]


def padded(lines: Sequence[Content], height: int) -> list[Content]:
    """Cut the lines to exactly this many, or add blank ones."""
    return [*lines[:height], *(BLANK for _ in range(height - len(lines)))]


def cut(lines: Sequence[Content], most: int, width: int) -> list[Content]:
    """Return at most so many lines, ending in an ellipsis if any are left out."""
    if len(lines) <= most:
        return list(lines)
    return [*lines[: most - 1], line(lines[most - 1].truncate(width - 1), "…")] if most > 0 else []


def rule(width: int) -> Content:
    return Content.styled("─" * width, "$faint")


def health_bar(share: float, width: int, style: str) -> Content:
    """Return a gauge of hit points. A full one is dim, so that the wounded stand out."""
    return bar(share, width, style if share < 1 else "$good 45%")


def bar(share: float, width: int, style: str) -> Content:
    """Return a gauge that is filled to `share`. It looks empty or full only if it is."""
    filled = round(share * width)
    if share > 0:
        filled = max(filled, 1)
    filled = min(filled, width - 1 if share < 0.9999 else width)
    return line(("▆" * filled, style), ("▁" * (width - filled), "$faint"))


def large(text: str, style: str) -> list[Content]:
    """Return digits and colons drawn three rows high."""
    starts = [3 * DIGITS.index(digit) for digit in text]
    return [line(("".join(DIGITS3X3_BOLD[start + row].ljust(3) for start in starts), style)) for row in range(3)]
