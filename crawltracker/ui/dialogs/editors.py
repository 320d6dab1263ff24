"""Textual's editors for one line and for paragraphs. The app hands them keys in the order in which they came."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import Reactive
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import harmless
from crawltracker.ui.dialogs.dialog import Dialog
from crawltracker.ui.widgets.text import bold, hint, line


def _typed_text(event: events.Key | events.Paste) -> str | None:
    """Return the text that an event types, if any. A huge paste is cut well over the limit, so it is refused."""
    if isinstance(event, events.Paste):
        return harmless(event.text)[: 2 * limits.TEXT]
    return harmless(event.character or "") if event.is_printable else None


def _editing_actions(editor: type[Widget]) -> dict[str, str]:
    """Return the action that one of Textual's editors binds to each key."""
    return {binding.key: binding.action for binding in Binding.make_bindings(editor.BINDINGS) if binding.key != "enter"}


class LineEntry(Input, can_focus=False):
    # Its size on the screen is fixed, so a longer text need not lay out the screen again.
    virtual_size = Reactive(Size(0, 0), layout=False)

    def __init__(self) -> None:
        super().__init__(select_on_focus=False)
        self.cursor_blink = False  # It would wake the processor twice a second.
        self.set_reactive(Input.has_focus, True)  # So that it shows its cursor.
        self._dialog: Dialog | None = None

    def serve(self, dialog: Dialog) -> None:
        """Take up the dialog's text, if that is not what was last typed here."""
        text = dialog.entry or ""
        if dialog is not self._dialog or text != self.value:
            self._dialog, self.value = dialog, text
            self.cursor_position = len(text)
            dialog.cursor_at_end = True
        if dialog.select_entry:
            dialog.select_entry = False
            self.select_all()
        self.placeholder = dialog.placeholder

    async def edit(self, dialog: Dialog, event: events.Key | events.Paste) -> str:
        """Return the dialog's text after this key or paste."""
        self.serve(dialog)
        if (text := _typed_text(event)) is not None:
            self.replace(text.replace("\n", " "), *self.selection)
        elif isinstance(event, events.Key) and (action := _editing_actions(Input).get(event.key)):
            await self.run_action(action)
        dialog.cursor_at_end = self.cursor_at_end
        return self.value

    def on_mouse_up(self) -> None:
        if self._dialog:
            self._dialog.cursor_at_end = self.cursor_at_end


class EditorScreen(ModalScreen[None], inherit_bindings=False):
    """Escape keeps the text too: a paragraph is too much to lose to one key, and undo takes it back."""

    CSS_PATH = "editors.tcss"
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
        text = "\n" if key == "enter" else _typed_text(event)
        if text is not None:
            self._area.replace(text, *self._area.selection, maintain_selection_offset=False)
        elif action := _editing_actions(type(self._area)).get(key):
            await self._area.run_action(action)
