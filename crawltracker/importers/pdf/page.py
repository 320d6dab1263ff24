"""What is printed on a page, as the child process reports it."""

from msgspec import Struct

MOST_PAGES = 2_000
REGULAR = 400
LARGEST_DOT = 7  # In points. A browser draws a list's bullets as small shapes.
DAMAGED = "It is a damaged PDF. Download it again, or open it in a PDF reader and print it to a new PDF."


class Style(Struct, frozen=True, array_like=True, cache_hash=True):
    font: str
    size: float
    weight: int = REGULAR
    italic: bool = False
    colour: int = 0


class Span(Struct, array_like=True):
    text: str
    style: Style


class Line(Struct, array_like=True, eq=False):
    """Words on one baseline with no wide gap between them. Distances are in points, from the page's top left."""

    spans: list[Span]
    left: float
    right: float
    baseline: float
    style: Style  # That of most of its letters.
    text: str = ""
    page: int = 0
    box: int = 0  # Lines in the same frame or shading have the same number. Other lines have 0.
    beside: bool = False  # It begins a further cell in a table's row.
    margin: float = 0  # Where its column's lines end.

    @property
    def size(self) -> float:
        return self.style.size

    def refresh(self) -> None:
        """Call this when its spans have changed."""
        self.style, self.text = main_style(self.spans), text_of(self.spans)


class Shape(Struct, array_like=True):
    """The bounds of a picture, a frame, a patch of shading, a rule or a dot."""

    left: float
    top: float
    right: float
    bottom: float
    is_picture: bool

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)


class Page(Struct, tag=True):
    number: int
    width: float
    height: float
    lines: list[Line]  # In the order in which the file draws them.
    shapes: list[Shape] = []
    strokes: int = 0  # How many paths are drawn on it.


class Opened(Struct, tag=True):
    """The child's first report."""

    page_count: int
    to_read: list[int]


class Picture(Struct, tag=True):
    """A page as it looks."""

    png: bytes


class Failed(Struct, tag=True):
    """The child's last report, if the file cannot be read."""

    cause: str


def main_style(spans: list[Span]) -> Style:
    if len(spans) == 1:
        return spans[0].style
    letters: dict[Style, int] = {}
    for span in spans:
        letters[span.style] = letters.get(span.style, 0) + len(span.text)
    return max(letters, key=letters.__getitem__)


def text_of(spans: list[Span]) -> str:
    return "".join([span.text for span in spans])


def extend(spans: list[Span], more: list[Span], between: str) -> None:
    """Add text to a line's or a paragraph's spans, keeping one span for each stretch of one style."""
    last = spans[-1]
    if last.style == more[0].style:
        spans[-1:] = [Span(last.text + between + more[0].text, last.style), *more[1:]]
    else:
        spans[-1:] = [Span(last.text + between, last.style), *more]
