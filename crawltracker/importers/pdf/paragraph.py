"""A paragraph or a table's row, once its lines are joined."""

from msgspec import Struct, field

from crawltracker.importers.pdf.page import Line, Span, Style


class Cell(Struct):
    left: float
    right: float
    spans: list[Span]


class Paragraph(Struct, eq=False):
    """A table's row has several cells, and any other paragraph has one."""

    cells: list[Cell]
    first: Line
    last: Line
    text: str = ""
    spans: list[Span] = field(default_factory=list)
    lead: str = ""  # The words at its start that stand out from the body text.
    is_heading: bool = False
    has_a_plain_key: bool = False  # A word processor numbers a bold name in the body's type.

    @property
    def style(self) -> Style:
        return self.spans[self.has_a_plain_key].style

    @property
    def page(self) -> int:
        return self.first.page
