"""The grid of characters that a map is drawn on."""

from rich.cells import cell_len
from textual.content import Content, Span

from crawltracker.ui.widgets.text import flowed, line, link_style, muted

Link = tuple[str, str]  # A link's name and value.


class CharacterGrid:
    """Cells can be drawn in any order. What falls outside is dropped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._rows: list[dict[int, tuple[str, str, Link | None]]] = [{} for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: str = "", link: Link | None = None) -> None:
        if 0 <= y < self.height:
            row = self._rows[y]
            for character in text:
                size = 1 if character < "\u0300" else cell_len(character)
                if size and 0 <= x <= self.width - size:
                    row[x] = character, style, link
                x += size

    def lines(self) -> list[Content]:
        return list(map(_line_of, self._rows))


def _line_of(row: dict[int, tuple[str, str, Link | None]]) -> Content:
    text, reached = "", 0
    runs: list[tuple[int, int, str, Link | None]] = []
    for x, (character, style, link) in sorted(row.items()):
        if x < reached:  # Under the second half of a wide character.
            continue
        text += " " * (x - reached) + character
        joins = runs and x == reached and runs[-1][2:] == (style, link)
        runs.append((runs.pop()[0] if joins else len(text) - 1, len(text), style, link))
        reached = x + (1 if character < "\u0300" else cell_len(character))
    spans = [Span(start, end, style) for start, end, style, _ in runs if style]
    spans += [Span(start, end, link_style(*link)) for start, end, _, link in runs if link]
    return Content(text, spans, reached)


def legend(marks: tuple[tuple[str, str, str], ...], width: int) -> list[Content]:
    """From each mark's text, style and meaning."""
    return flowed((line((mark, style), muted(f" {meaning}")) for mark, style, meaning in marks), width, "  ")
