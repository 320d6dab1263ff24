"""What both maps are drawn on."""

from rich.cells import cell_len

from crawltracker.ui.ink import Line, Span, Target, joined, line, muted


class Canvas:
    """Cells to draw on in any order, for maps. What falls outside is dropped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._rows: list[dict[int, Span]] = [{} for _ in range(height)]

    def put(self, x: int, y: int, text: str, tone: str = "", click: Target | None = None) -> None:
        if 0 <= y < self.height:
            row = self._rows[y]
            for character in text:
                size = 1 if character < "\u0300" else cell_len(character)
                if size and 0 <= x <= self.width - size:
                    row[x] = Span(character, tone, click)
                x += size

    def lines(self) -> list[Line]:
        lines = []
        for row in self._rows:
            spans: list[Span] = []
            reached = 0
            for x, cell in sorted(row.items()):
                if x < reached:  # Under the second half of a wide character.
                    continue
                if spans and x == reached and spans[-1][1:] == cell[1:]:
                    spans[-1] = Span(spans[-1].text + cell.text, cell.tone, cell.click)
                else:
                    spans += [Span(" " * (x - reached)), cell]
                reached = x + cell_len(cell.text)
            lines.append(line(*spans))
        return lines


def legend(*marks: tuple[str, str, str]) -> Line:
    """From each mark's text, tone and meaning."""
    return joined((line(Span(mark, tone), muted(f"\u00a0{meaning}")) for mark, tone, meaning in marks), "  ")
