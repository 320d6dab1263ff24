"""What lies in front of the GM apart from the campaign: open screens, the banner, the last message."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.app import App

from crawltracker.campaign import shelf
from crawltracker.campaign.campaign import Campaign, NotSaved, Report
from crawltracker.language.commands import VERBS
from crawltracker.language.grammar import Errand
from crawltracker.language.sentences import ALARMS, sentence
from crawltracker.rules.durations import spoken
from crawltracker.rules.refusal import Refusal
from crawltracker.session import lights
from crawltracker.session.dice import DiceWanted, Hand
from crawltracker.session.machine import Command
from crawltracker.session.records import Entry
from crawltracker.session.state import State
from crawltracker.settings import remembered
from crawltracker.ui.ink import Line, Span, joined, line
from crawltracker.ui.tones import tone_of
from crawltracker.views import danger

if TYPE_CHECKING:
    from crawltracker.ui.real_time import RealTime
    from crawltracker.ui.screens.screen import Screen


class Desk:
    def __init__(self, campaign: Campaign, keys: dict[str, list[str]], app: App[None]) -> None:
        self.keys, self.app = keys, app
        self.show_map = remembered.recall().map
        self.sit_at(campaign)

    def sit_at(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.screens: list[Screen] = []
        self.notice: Line = ()
        self.trouble = ""
        self.real_time: RealTime | None = None
        self.log_end: int | None = None  # The last line in view, when the log is scrolled back.
        self.previously = campaign.back_after_a_break()
        self._recall_alarms()
        if not campaign.throwaway:
            shelf.use(campaign.path)

    def _recall_alarms(self) -> None:
        self.alarms = [logged.entry for logged in self.campaign.log.of_last_action() if logged.entry.kind in ALARMS]

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def screen(self) -> "Screen | None":
        return self.screens[-1] if self.screens else None

    def key(self, action: str) -> str:
        """The key to show for an action; the palette's, if the GM has left it none."""
        return (self.keys[action] or self.keys["palette"] or ["?"])[0]

    def say(self, text: str) -> None:
        self.notice = line(Span(text, "cold"))

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, NotSaved):
            self.trouble, self.real_time = str(refusal), None
        else:
            self.notice = line(Span(f"✗ {refusal}", "danger bold"))

    def command(self, verb: str, /, **values: str) -> Command | Errand:
        return VERBS[verb].filled(values, self.state)

    def do(self, verb: str, /, **values: str) -> None:
        self.play(self.command(verb, **values))

    def cost(self, verb: str, /, **values: str) -> str:
        """What a command would cost, or nothing if it cannot be done."""
        try:
            command = self.command(verb, **values)
            return danger.cost(self.state, command).brief() if isinstance(command, Command) else ""
        except Refusal:
            return ""

    def play(
        self,
        command: Command | Errand,
        then: Callable[[], None] = lambda: None,
        hand: Hand | None = None,
        extend: bool = False,
    ) -> None:
        """Save a command and then show it. With real dice, they are asked for first, and `then` waits too."""
        if isinstance(command, Errand) and command.name == "import":
            from crawltracker.ui.screens.importing import ImportPreview

            preview = ImportPreview(self, command.arguments["path"], command.arguments.get("as"))
            then()
            preview.open()
            return
        mode, before = self.state.luck.mode, self.state
        hand = hand or (None if mode == "auto" else Hand(players_only=mode == "players"))
        try:
            report = self.campaign.perform(command, hand, extend)
        except DiceWanted as wanted:
            from crawltracker.ui.screens.dice import DiceForm

            assert hand
            DiceForm(self, hand, wanted.asks, lambda: self.play(command, then, hand, extend)).open()
            return
        self._show(command, report, before)
        then()

    def _show(self, command: Command | Errand, report: Report, before: State) -> None:
        self.trouble, self.previously, self.log_end = "", False, None
        if isinstance(command, Errand) and command.name in ("undo", "redo"):
            self.real_time = None
            self._recall_alarms()
        raised = [entry for entry in report.entries if entry.kind in ALARMS]
        self.alarms = [entry for entry in (*self.alarms, *raised) if entry.kind != "dark" or lights.dark(self.state)]
        if raised:
            self.real_time = None
        passed = self.state.clock.elapsed - before.clock.elapsed
        if news := joined(map(_news, report.entries[-4:])):
            self.notice = news
        elif report.message or not self.real_time:
            self.say(report.message or (f"{spoken(passed)} passed" if passed else f"Done: {command.text}"))


def _news(entry: Entry) -> Span:
    return Span("" if entry.kind in ALARMS else sentence(entry).partition("\n")[0], tone_of(entry))
