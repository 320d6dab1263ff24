"""The GM's app takes every key, click and paste, and then has the screen drawn again.

Textual would send each key to the focused widget's own queue. The focus moves late, so keys typed just behind one that
opens a dialog would go astray. Here every key is acted on in `on_event`, in order, and the widgets are updated after.
"""

import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress

from textual import events
from textual.screen import Screen
from textual.timer import Timer
from textual.worker import Worker

from crawltracker.campaign import imports
from crawltracker.campaign.campaign import Campaign
from crawltracker.language import features
from crawltracker.rules.refusal import Refusal
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.dice import Ask, RealDice
from crawltracker.ui import keymap
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import CostPreview
from crawltracker.ui.dialogs.dialog import Dialog, newest
from crawltracker.ui.dialogs.dice import DiceForm
from crawltracker.ui.dialogs.editors import EditorScreen
from crawltracker.ui.general.welcome import greet
from crawltracker.ui.prep import review
from crawltracker.ui.real_time import WallClock
from crawltracker.ui.screen.play_screen import PlayScreen
from crawltracker.ui.terminal_app import TerminalApp
from crawltracker.ui.web.server import WebServer
from crawltracker.views.costs import Cost

# Backups wait for a pause in play, so that they never hold up a key.
_QUIET_SECONDS = 5
_LEFT_BUTTON = 1
_WORD_KEYS = {"alt+b": "ctrl+left", "alt+f": "ctrl+right"}


class CrawlApp(TerminalApp):
    """This is the Textual app that the GM plays in. It is also the controller's `Host`."""

    def __init__(self, campaign: Campaign, new: bool = False) -> None:
        super().__init__()
        self.game = GameController(self, campaign, keymap.bindings())
        self._is_new = new
        self._view_is_stale = False
        self._backup_due: Timer | None = None
        self._backed_up = campaign.state

    def get_default_screen(self) -> Screen[None]:
        self.play_screen = PlayScreen(self.game, self.fail)
        greet(self.game, self._is_new)
        return self.play_screen

    async def on_unmount(self) -> None:
        await self.game.service(WebServer).close()

    @property
    def editor(self) -> EditorScreen | None:
        return self.screen if isinstance(self.screen, EditorScreen) else None

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            await self.play_screen.drawn_once.wait()  # Keys typed during the launch come before the widgets do.
            if self.return_code is None:
                await self._take(event)
                self.update_view()
        elif not isinstance(event, events.MouseDown | events.MouseUp) or event.button == _LEFT_BUTTON:
            await super().on_event(event)

    async def _take(self, event: events.Key | events.Paste) -> None:
        game = self.game
        if isinstance(event, events.Paste):
            await self._edit(event)
            return
        if event.key in _WORD_KEYS and (dialog := newest(game)) and dialog.entry:
            event = events.Key(_WORD_KEYS[event.key], None)
        elif event.key.startswith("alt+") and (character := event.character or event.key[4:]) and len(character) == 1:
            # A terminal cannot tell alt with a key from Escape and then that key.
            await self._take(events.Key("escape", None))
            event = events.Key(character, character)
        key = event.character if event.is_printable and event.character and event.key != "space" else event.key
        game.notice = None
        if key == "ctrl+q":
            self.exit()
        elif key == "ctrl+c":
            self._copy_or_quit()
        else:
            if self.screen.selections:
                self.screen.clear_selection()
            if not self.attempt(lambda: self._press(key)):
                await self._edit(event)

    def _press(self, key: str) -> bool:
        """Act on a key. Return False if it is left for the text being typed."""
        game = self.game
        if self.editor:
            return self.editor.press(key)
        if dialog := newest(game):
            return dialog.press(key)
        if not any(subject.intercept and subject.intercept(game, key) for subject in keymap.SUBJECTS):
            self._run_action_of(key)
        return True

    def _run_action_of(self, key: str) -> None:
        game = self.game
        name = next((name for name, keys in game.keys.items() if key in keys), None)
        if name is None:
            if key in ("enter", "escape"):
                game.dismiss()
            game.scroll_log_by_key(key)
        elif (action := keymap.ACTIONS[name]).applies(game):
            action.run(game)
        elif features.offers(game.state, "keys", name):
            game.say(f"{action.label(game)}: there is nothing to use it on just now")

    async def _edit(self, event: events.Key | events.Paste) -> None:
        if editor := self.editor:
            await editor.edit(event)
        elif (dialog := newest(self.game)) and dialog.entry is not None:
            text = await self.play_screen.drawer.entry.edit(dialog, event)
            if text != dialog.entry:
                self.attempt(lambda: dialog.typed(text))

    def _copy_or_quit(self) -> None:
        game, selected = self.game, self.screen.get_selected_text()
        if self.editor:
            self.copy(self.editor.selected_text or self.clipboard)
        elif selected or (selected := self.play_screen.drawer.selected_text):
            self.copy(selected)
        elif any(isinstance(dialog, Dialog) and dialog.entry is not None for dialog in game.dialogs):
            game.say("esc cancels this, and ctrl+q quits")
        else:
            self.exit()

    def copy(self, text: str) -> None:
        """Copy by way of both the terminal and the system, since Apple's Terminal ignores the request."""
        import pyperclip  # A launch need not wait for it.

        self.copy_to_clipboard(text)
        try:
            pyperclip.copy(text)
        except pyperclip.PyperclipException:  # As on a Linux without xclip or wl-copy. A terminal never answers.
            self.game.say("Sent to the terminal's clipboard, if it allows that")
        else:
            self.game.say("Copied")

    def on_text_selected(self) -> None:
        if self.screen.selections:
            self.act(lambda: self.game.say("ctrl+c copies the selected text"))

    def action_follow(self, name: str, value: object) -> None:
        """Act on a click on a link that `widgets.text.link` made."""
        game = self.game

        def follow() -> None:
            game.notice = None
            if name == "key":
                self._press(str(value))
            elif dialog := newest(game):
                dialog.follow(name, value)
            elif name == "action":
                keymap.ACTIONS[str(value)].run(game)
            else:
                keymap.LINKS[name](game, value)

        self.act(follow)

    def act(self, action: Callable[[], object]) -> None:
        """Run an action for a widget, a timer or a worker. It waits its turn behind the keys, and is then shown."""

        def run() -> None:
            self.attempt(action)
            self.update_view()

        self.call_later(run)

    def every_second(self, action: Callable[[], object]) -> Timer:
        return self.set_interval(1, lambda: self.act(action))

    def in_background(self, work: Callable[[], Coroutine[None, None, None]]) -> Worker[None]:
        return self.run_worker(work)

    def ask_for_dice(self, command: Command, hand: RealDice, asks: list[Ask], resume: Callable[[], None]) -> None:
        DiceForm(self.game, command, hand, asks, resume).open()

    def preview_cost(self, title: str, cost: Cost, key: str, go_ahead: Callable[[], None]) -> None:
        CostPreview(self.game, title, cost, key, go_ahead).open()

    def preview_import(self, command: CampaignCommand) -> None:
        review.begin(self.game, imports.requested(self.game.state, command.arguments))

    def attempt(self, action: Callable[[], object]) -> bool:
        """Run an action, and show a refusal or a fault in place of raising it. Return False only if it does."""
        try:
            return action() is not False
        except Refusal as refusal:
            self.game.refuse(refusal)
        except Exception as error:
            self.game.report_fault(error)
        return True

    def update_view(self) -> None:
        """Bring the widgets up to date once the keys that are already waiting have been acted on."""
        if not self._view_is_stale:
            self._view_is_stale = True
            self.call_later(self._update_view_now)

    async def _update_view_now(self) -> None:
        await self.play_screen.drawn_once.wait()
        self._view_is_stale = False
        game = self.game
        game.warning = game.campaign.take_notice() or game.warning
        if game.state is not self._backed_up and not self._backup_due:
            self._backup_due = self.set_timer(_QUIET_SECONDS, self._back_up)
        if self.return_code is None:
            self.play_screen.update_widgets()

    def _back_up(self) -> None:
        self._backup_due, self._backed_up, campaign = None, self.game.state, self.game.campaign

        def work() -> None:
            try:
                campaign.back_up()
            except Refusal as refusal:
                self.call_from_thread(self.game.refuse, refusal)
                self.call_from_thread(self.update_view)

        self.run_worker(work, thread=True)


def play(campaign: Campaign, new: bool = False) -> int:
    """Run the app until the GM quits. With `new`, the first launch's form is shown though the campaign holds prep."""
    app = CrawlApp(campaign, new)
    status = app.run_to_the_end()
    app.game.service(WallClock).save_before_leaving()
    if message := app.game.campaign.finish():
        with suppress(OSError):  # The terminal may have gone.
            print(message, file=sys.stderr)
    return status
