"""The editor is a screen of its own for writing several paragraphs."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.screen import ModalScreen
from textual.widgets import Static

from crawltracker.rules.refusal import Refusal
from crawltracker.ui.dialogs.entry import editing_actions, typed_text
from crawltracker.ui.widgets.text import bold, hint, line


class EditorScreen(ModalScreen[None], inherit_bindings=False):
    """Escape keeps the text too: a paragraph is too much to lose to one key, and undo takes it back."""

    CSS_PATH = "editor.tcss"
    AUTO_FOCUS = "TextArea"

    def __init__(self, title: str, text: str, keep: Callable[[str], object]) -> None:
        from textual.widgets import TextArea  # It is too heavy to load at launch.

        super().__init__()
        self._keep = keep
        self._area = TextArea(text, highlight_cursor_line=False)
        self._area.border_title = bold(title)
        self._area.cursor_blink = False
        self._message = Static(id="message")

    def compose(self) -> ComposeResult:
        yield self._area
        yield self._message
        yield Static(hint("escape", "done"), id="keys")

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def open(self) -> None:
        self._pushed = self.app.push_screen(self)

    @property
    def selected_text(self) -> str:
        return self._area.selected_text

    def press(self, key: str) -> bool:
        """Act on a key. Return False if it is left for the text."""
        if key not in ("escape", "ctrl+s", "tab"):
            return False
        try:
            self._keep(self._area.text.strip())
        except Refusal as refusal:  # The text stays, to be mended or copied.
            self._message.update(line((f"✗ {refusal}", "$danger bold")))
        else:
            self.dismiss()
        return True

    async def edit(self, event: events.Key | events.Paste) -> None:
        await self._pushed
        key = event.key if isinstance(event, events.Key) else ""
        text = "\n" if key == "enter" else typed_text(event)
        if text is not None:
            self._area.replace(text, *self._area.selection, maintain_selection_offset=False)
        elif action := editing_actions(type(self._area)).get(key):
            await self._area.run_action(action)
