"""These two bases are for dialogs that take one line of text, and show under it what Enter would do."""

from collections.abc import Callable

from textual.content import Content
from textual.geometry import Offset

from crawltracker.rules.refusal import Refusal
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys
from crawltracker.ui.dialogs.picker import Picker
from crawltracker.ui.widgets.text import Text, line, padded, wrap


def _lines_of(preview: Callable[[], Text], width: int) -> list[Content]:
    try:
        said = preview()
    except Refusal as refusal:
        said = str(refusal), "$muted italic"
    return padded(wrap(said, width, "  "), 1)


class OneLine(Dialog):
    entry: str | None = ""
    sends = "do it"  # What the footer calls Enter.

    def preview(self) -> Text:
        """What Enter would do. It may refuse."""
        raise NotImplementedError

    def send(self) -> None:
        raise NotImplementedError

    def keys(self) -> Keys:
        return {"enter": (self.sends, self.send)}

    def draw(self, width: int, height: int) -> DialogContent:
        return DialogContent([line(("› ", "$flame bold")), *_lines_of(self.preview, width)], Offset(2, 0))


class TypingList(Picker):
    """Enter sends the text, unless a row is selected. Typing leaves the rows."""

    typing = True
    empty = " "
    sends = "do it"

    def take(self, text: str) -> None:
        """Play what was typed. A refusal leaves the text there to be corrected."""
        raise NotImplementedError

    def preview(self, text: str) -> Text:
        """What sending this would do. It may refuse."""
        raise NotImplementedError

    def typed(self, text: str) -> None:
        self.entry, self.selected = text, -1 if text.strip() else 0

    def above(self, width: int) -> list[Content]:
        return _lines_of(lambda: self.preview(self.text) if self.text else "", width)

    def send(self) -> None:
        if self.row:
            self.choose(self.selected)
        elif self.text:
            self.take(self.text)
        else:
            self.close()

    def keys(self) -> Keys:
        return super().keys() | {"enter": (self.verb if self.row else self.sends, self.send)}
