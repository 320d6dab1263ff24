"""Textual's Input or TextArea, which does the editing where a screen takes text.

Keys are handed to it one by one, and not through focus. Focus arrives late, so keys typed in a burst would be lost.
The TextArea is laid over the board. The Input stays hidden and the board draws its line, since showing a widget takes
a layout and two more frames.
"""

from typing import TYPE_CHECKING

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.geometry import Region

from crawltracker.rules import limits
from crawltracker.rules.text import harmless

if TYPE_CHECKING:
    from textual.widgets import Input, TextArea

    from crawltracker.ui.screens.screen import Screen


class Editor:
    def __init__(self, app: App[None], multiline: bool) -> None:
        self._app, self._multiline = app, multiline
        self._widget: Input | TextArea | None = None
        self._region: Region | None = None
        self._actions: dict[str, str] = {}

    async def _mounted(self) -> "Input | TextArea":
        """Made on first use, which keeps it off the launch path."""
        if self._widget is None:
            if self._multiline:
                from textual.widgets import TextArea

                self._widget = TextArea(classes="editor", highlight_cursor_line=False)
            else:
                from textual.widgets import Input

                self._widget = Input()
            self._widget.cursor_blink = False  # It would wake the processor twice a second.
            self._widget.display = False
            bindings = Binding.make_bindings(self._widget.BINDINGS)
            self._actions = {binding.key: binding.action for binding in bindings if binding.key != "enter"}
            await self._app.screen.mount(self._widget)
        return self._widget

    @property
    def text(self) -> str:
        widget = self._widget
        return "" if widget is None else widget.text if hasattr(widget, "text") else widget.value

    async def hold(self, screen: "Screen") -> None:
        """Take up the screen's text, and tell it where the cursor is."""
        widget = await self._mounted()
        if screen.entry != self.text:
            widget.clear()
            self._insert(widget, screen.entry or "")
        if screen.select_all:
            widget.select_all()
            screen.select_all = False
        anchor, cursor = widget.selection
        if isinstance(anchor, int) and isinstance(cursor, int):
            screen.selection = anchor, cursor

    def place(self, region: Region | None) -> None:
        if self._widget and region != self._region:
            self._widget.display = region is not None
            if region:
                styles = self._widget.styles
                styles.offset, styles.width, styles.height = region.offset, region.width, region.height
            self._app.screen.set_focus(self._widget if region else None, scroll_visible=False)
            self._region = region

    def _insert(self, widget: "Input | TextArea", text: str) -> None:
        # A little over the limit, so that it is refused and not silently cut.
        text = harmless(text)[: 2 * limits.TEXT]
        text = text if self._multiline else text.replace("\n", " ")
        widget.replace(text, *sorted(widget.selection))  # type: ignore[arg-type]

    async def take(self, event: events.Key | events.Paste) -> None:
        widget = await self._mounted()
        if isinstance(event, events.Paste):
            self._insert(widget, event.text)
        elif event.is_printable or (self._multiline and event.key == "enter"):
            self._insert(widget, "\n" if event.key == "enter" else event.character or "")
        elif action := self._actions.get(event.key):
            await widget.run_action(action)
