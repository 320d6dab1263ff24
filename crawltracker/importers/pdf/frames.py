"""Which lines stand in a frame, on shading, beside a rule or after a drawn bullet."""

from crawltracker.importers.pdf.page import LARGEST_DOT, Page, Shape, Span

_NARROWEST = 70  # In points. A narrower shape holds no sentence.
_RULE = 6


def mark_boxes(page: Page) -> None:
    """Give each line the number of the smallest box around it."""
    boxes = sorted(_boxes(page), key=lambda box: -box.area)
    for number, box in enumerate(boxes, page.number * 1000):
        for line in page.lines:
            if box.top < line.baseline - line.size / 3 < box.bottom and _spans(box, line.left, line.right, line.size):
                line.box = number


def mark_bullets(page: Page) -> None:
    for dot in (shape for shape in page.shapes if shape.bottom - shape.top < LARGEST_DOT):
        level = [line for line in page.lines if line.baseline - 0.7 * line.size < dot.top < line.baseline]
        first = min((line for line in level if line.right > dot.left), key=lambda line: line.left, default=None)
        if first and 0 < first.left - dot.right < 1.6 * first.size and len(first.text) > 3:
            first.spans[0] = Span(f"• {first.spans[0].text}", first.spans[0].style)
            first.text, first.left = f"• {first.text}", dot.left


def _spans(box: Shape, left: float, right: float, size: float) -> bool:
    if box.right - box.left < _RULE:
        return 0 <= left - box.left < 2.6 * size and right - left > 2 * size
    return box.left - 1 < left and right < box.right + 2


def _boxes(page: Page) -> list[Shape]:
    boxes: list[Shape] = []
    strip = False
    for shape in page.shapes:
        width, height = shape.right - shape.left, shape.bottom - shape.top
        is_a_rule = width < _RULE and LARGEST_DOT < height < page.height / 2
        if not is_a_rule and (width < _NARROWEST or shape.area > 0.5 * page.width * page.height):
            continue
        # Word shades and frames a paragraph one line at a time.
        last = boxes[-1] if boxes and strip and height < 22 else None
        if last and abs(last.left - shape.left) + abs(last.right - shape.right) + abs(last.bottom - shape.top) < 2:
            last.bottom = shape.bottom
        else:
            boxes.append(Shape(shape.left, shape.top, shape.right, shape.bottom, shape.is_picture))
        strip = height < 22
    return boxes
