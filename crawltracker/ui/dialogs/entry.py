"""The line being typed is Textual's `Input`, to which the app hands keys in the order in which they came."""

from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Input

from crawltracker.rules import limits
from crawltracker.rules.text import harmless
from crawltracker.ui.dialogs.dialog import Dialog


def typed_text(event: events.Key | events.Paste) -> str | None:
    """Return the text that an event types, if any. A huge paste is cut well over the limit, so it is refused."""
    if isinstance(event, events.Paste):
        return harmless(event.text)[: 2 * limits.TEXT]
    return harmless(event.character or "") if event.is_printable else None


def editing_actions(editor: type[Widget]) -> dict[str, str]:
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
        if (text := typed_text(event)) is not None:
            self.replace(text.replace("\n", " "), *self.selection)
        elif isinstance(event, events.Key) and (action := editing_actions(Input).get(event.key)):
            await self.run_action(action)
        dialog.cursor_at_end = self.cursor_at_end
        return self.value

    def on_mouse_up(self) -> None:
        if self._dialog:
            self._dialog.cursor_at_end = self.cursor_at_end
