"""Small PDFs for the tests, either flowed into columns or drawn line by line."""

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

from crawltracker.importers.reading import read
from tests.importers.pdf.adventure import BODY

HEIGHT = 842
ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"


def heading(text, size=13):
    style = ParagraphStyle(
        "", fontName="Helvetica-Bold", fontSize=size, leading=size * 1.2, spaceBefore=8, spaceAfter=4
    )
    return Paragraph(text, style)


def flowed(path, story, columns=2, on_page=lambda canvas, document: None):
    """Import a story of flowables, in which a string is a paragraph."""
    width = 500 / columns
    frames = [Frame(48 + column * width, 60, width, 710) for column in range(columns)]
    document = BaseDocTemplate(str(path))
    document.addPageTemplates(PageTemplate("", frames, on_page))
    document.build([Paragraph(each, BODY) if isinstance(each, str) else each for each in story])
    return read(path)


def column(left, top, *lines):
    """Lines one below another. Each is text, or text with a font and a size."""
    styled = [(line, ROMAN, 10) if isinstance(line, str) else line for line in lines]
    return [(left, top + 12 * number, *line) for number, line in enumerate(styled)]


def drawn(path, *pages, turned=False):
    """Import pages of lines, which are drawn in the order given."""
    canvas = Canvas(str(path), pagesize=(HEIGHT, 595) if turned else (595, HEIGHT))
    for lines in pages:
        if turned:
            canvas.transform(0, 1, -1, 0, HEIGHT, 0)
        for left, top, text, font, size in lines:
            canvas.setFont(font, size)
            canvas.drawString(left, HEIGHT - top, text)
        canvas.showPage()
    canvas.save()
    return read(path)


def titles(prep):
    return [(room.key, room.name) for room in prep.dungeon.rooms]


def texts(prep):
    return [room.description for room in prep.dungeon.rooms]
