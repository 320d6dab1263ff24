"""The GM's screen. Every key, paste and click comes through `on_event`, in the order in which it arrived."""

import sys
from collections.abc import Callable
from contextlib import suppress

from textual import events
from textual.geometry import Offset, Region
from textual.timer import Timer

from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.refusal import Refusal
from crawltracker.ui import keymap, layout
from crawltracker.ui.desk import Desk
from crawltracker.ui.editor import Editor
from crawltracker.ui.ink import Line, Span, wrap
from crawltracker.ui.terminal_app import TerminalApp

# Backups wait for a pause in play, so that they never hold up a key.
_QUIET_SECONDS = 5


class CrawlApp(TerminalApp):
    def __init__(self, campaign: Campaign, new: bool = False) -> None:
        super().__init__()
        self.desk = Desk(campaign, keymap.bindings(), self)
        self._editors = {multiline: Editor(self, multiline) for multiline in (False, True)}
        self._layout = layout.Layout(self.desk)
        self._ticker: Timer | None = None
        self._backup_due: Timer | None = None
        self._saved = campaign.state
        keymap.greet(self.desk, new)

    def draw(self, width: int, height: int) -> list[Line]:
        try:
            rows, entry = self._layout.frame(width, height)
        except Refusal as refusal:  # The log is read as it is drawn, which is when damage may first show.
            rows, entry = wrap(Span(f"{refusal} ctrl+q quits.", "danger bold"), width), None
        screen = self.desk.screen
        self._editors[True].place(Region(*entry) if entry and screen and screen.multiline else None)
        if entry and screen and not screen.multiline:
            self.cursor_position = Offset(*entry[:2])  # Where an input method shows its choices.
        return rows

    async def on_ready(self) -> None:  # type: ignore[override]
        if self.desk.screen:
            await self._after()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if self.return_code is None:
                self.app_focus = True
                await self._type(event)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown) and not event.is_forwarded:
            await self._type(events.Key("up" if isinstance(event, events.MouseScrollUp) else "down", None))
        elif (
            isinstance(event, events.MouseDown)
            and not event.is_forwarded
            and (target := self.board.target_at(event.x, event.y))
        ):
            self._attempt(lambda: keymap.click(self.desk, target))
            await self._after()
        else:
            await super().on_event(event)

    async def _type(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Key) and event.key.startswith("alt+") and event.is_printable:
            # A terminal sends Escape and a key typed close behind it as alt and that key.
            await self._type(events.Key("escape", None))
        taken = isinstance(event, events.Key) and self._attempt(lambda: keymap.press(self.desk, _name(event)))
        if not taken and (screen := self.desk.screen) and screen.entry is not None:
            editor = self._editors[screen.multiline]
            await editor.hold(screen)
            await editor.take(event)
            if editor.text != screen.entry:
                self._attempt(lambda: screen.typed(editor.text))
        await self._after()

    def _attempt(self, deed: Callable[[], object]) -> bool:
        """A fault in one action must not end the evening. False only if the deed says that it was not for it."""
        try:
            return deed() is not False
        except Refusal as refusal:
            self.desk.refuse(refusal)
        except Exception as error:
            from crawltracker.settings.crashes import record

            self.desk.screens.clear()
            self.desk.trouble = record(error)
        return True

    async def _after(self) -> None:
        desk = self.desk
        if desk.screen and desk.screen.entry is not None:
            await self._editors[desk.screen.multiline].hold(desk.screen)
        if desk.real_time and not self._ticker:
            self._ticker = self.set_interval(1, self._tick)
        elif self._ticker and not desk.real_time:
            self._ticker.stop()
            self._ticker = None
        if desk.state is not self._saved and not self._backup_due:
            self._backup_due = self.set_timer(_QUIET_SECONDS, self._back_up)
        self.board.redraw()

    async def _tick(self) -> None:
        if clock := self.desk.real_time:
            self._attempt(clock.tick)
        await self._after()

    def _back_up(self) -> None:
        self._backup_due, self._saved, campaign = None, self.desk.state, self.desk.campaign

        def work() -> None:
            try:
                campaign.back_up()
            except Refusal as refusal:
                self.call_from_thread(self._no_backup, refusal)

        self.run_worker(work, thread=True)

    def _no_backup(self, refusal: Refusal) -> None:
        self.desk.refuse(refusal)
        self.board.redraw()


def _name(event: events.Key) -> str:
    return event.character if event.is_printable and event.character and event.key != "space" else event.key


def play(campaign: Campaign, new: bool = False) -> int:
    """With `new`, the first launch's form is shown though the campaign holds prep."""
    app = CrawlApp(campaign, new)
    status = app.run_to_the_end()
    try:
        app.desk.campaign.back_up(at_once=True)
    except Refusal as refusal:
        with suppress(OSError):  # The terminal may have gone.
            print(refusal, file=sys.stderr)
    app.desk.campaign.close()
    return status
