"""Every key, pane and dialog is given the controller, under the name `game`.

It plays commands on the open campaign, and holds what only the screen knows: the open dialogs, the banner and the last
message. It draws nothing. The app updates the widgets from it after each key.
"""

from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple, Protocol, cast

from textual.content import Content
from textual.geometry import Region, Size
from textual.theme import Theme
from textual.timer import Timer
from textual.worker import Worker

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign, NotSaved, Report
from crawltracker.language import commands
from crawltracker.rules.durations import HOUR, to_the_minute
from crawltracker.rules.refusal import Refusal
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.dice import Ask, DiceWanted, RealDice
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.events import FoesHere
from crawltracker.session.events import Entry
from crawltracker.session.lights import lights
from crawltracker.session.lights.events import Dark
from crawltracker.session.state import State
from crawltracker.settings import crashes, remembered
from crawltracker.ui.widgets.log_styles import news
from crawltracker.ui.widgets.text import joined
from crawltracker.views import costs
from crawltracker.views.encounters import REMEMBERED_KINDS, is_remembered
from crawltracker.views.log import LogLine

_LOG_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "end": 10**9}


class Notice(NamedTuple):
    """A notice is the message above the keys. It lasts until the next key."""

    text: Content
    whole: bool = False  # It may take several lines.


class Host(Protocol):
    """The controller and the subjects may ask this much of the app, and no more."""

    theme: str

    @property
    def available_themes(self) -> dict[str, Theme]: ...
    @property
    def size(self) -> Size: ...
    def act(self, action: Callable[[], object]) -> None: ...
    def attempt(self, action: Callable[[], object]) -> bool: ...
    def action_follow(self, name: str, value: object) -> None: ...
    def update_view(self) -> None: ...
    def every_second(self, action: Callable[[], object]) -> Timer: ...
    def in_background(self, work: Callable[[], Coroutine[None, None, None]]) -> Worker[None]: ...
    def call_after_refresh(self, callback: Callable[[], object]) -> bool: ...
    def copy(self, text: str) -> None: ...
    def exit(self) -> None: ...

    # The dialogs that any command can lead to.
    def ask_for_dice(self, command: Command, hand: RealDice, asks: list[Ask], resume: Callable[[], None]) -> None: ...
    def preview_cost(self, title: str, cost: costs.Cost, key: str, go_ahead: Callable[[], None]) -> None: ...
    def preview_import(self, command: CampaignCommand) -> None: ...


class GameController:
    """Use `do` to play a command by its verb, and `state` to read the campaign."""

    def __init__(self, app: Host, campaign: Campaign, keys: dict[str, list[str]]) -> None:
        self.app, self.keys = app, keys
        recalled = remembered.recall()
        self.show_map, self.typed_commands = recalled.map, recalled.history
        self._notes_here: tuple[State | None, int, list[LogLine]] = (None, 0, [])
        self.pane_regions: dict[Any, Region] = {}  # Each pane in view, and its place below the banner.
        # The chosen foe's key, and whose turn it was. A choice lasts until a kind of foe gets its turn.
        self.chosen_foe: tuple[str, object] = ("", None)
        self._services: dict[object, object] = {}
        self.switch_to(campaign)

    def switch_to(self, campaign: Campaign) -> None:
        """Take up another campaign, and forget what the screen showed of the last one."""
        self.campaign = campaign
        self.dialogs: list[object] = []
        self.notice: Notice | None = None
        self.trouble = ""  # Why the last action was not saved.
        self.warning = ""  # News about the save file. It stays in the banner until it is dismissed.
        self.alarms = self.last_entries(alarms=True)
        self.real_time = False  # Game time follows real time.
        self.log_end: int | None = None  # The last entry in view, when the log is scrolled back.
        self.show_previously = campaign.back_after_a_break()
        if not campaign.throwaway:
            library.use(campaign.path)

    def service[T](self, kind: Callable[[GameController], T]) -> T:
        """Return the screen's one object of this class, made on first use. It holds a subject's unsaved state."""
        if kind not in self._services:
            self._services[kind] = kind(self)
        return cast(T, self._services[kind])

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def dialog(self) -> object:
        return self.dialogs[-1] if self.dialogs else None

    @property
    def underground(self) -> bool:
        return self.state.delve.dungeon is not None

    @property
    def in_the_wilds(self) -> bool:
        """Whether to show the wilderness panes. A campaign that has been nowhere yet shows the dungeon's."""
        state = self.state
        if self.underground:
            return False
        return self.between_delves or bool(state.hexes or state.stages)

    @property
    def between_delves(self) -> bool:
        """The party is in town, or has come out of a dungeon in a campaign that has no use for hexes or journeys."""
        state = self.state
        if self.underground or (state.stage and state.stage.run):
            return False
        has_delved = any(dungeon.hex for dungeon in state.dungeons.values())
        return state.wilds.in_town or (has_delved and not state.hexes and not state.stages)

    def notes_here(self) -> list[LogLine]:
        """Return the notes of the party's room. They are read from the file once after each action."""
        state, length, notes = self._notes_here
        if state is not self.state or length != self.campaign.log_length:
            notes = self.notes_in(self.state.delve.dungeon, self.state.delve.room)
            self._notes_here = self.state, self.campaign.log_length, notes
        return notes

    def notes_in(self, dungeon: str | None, room: str | None) -> list[LogLine]:
        """Return the log's lines about a room's notes, fights, deaths and loot."""
        if not (dungeon and room):
            return []
        return list(filter(is_remembered, self.campaign.log.in_room(dungeon, room, REMEMBERED_KINDS)))

    def key(self, action: str) -> str:
        """Return the key to show for an action, or the palette's key if the GM has left it none."""
        return (self.keys[action] or self.keys["palette"] or ["?"])[0]

    def say(self, text: str) -> None:
        self.notice = Notice(Content.styled(text, "$cold"))

    def refuse(self, refusal: Refusal) -> None:
        """Show why something was not done. A failure to save goes in the banner, and stops the real-time clock."""
        if isinstance(refusal, NotSaved):
            self.trouble, self.real_time = str(refusal), False
        else:
            self.notice = Notice(Content.styled(f"✗ {refusal}", "$danger bold"), whole=True)

    def report_fault(self, error: Exception) -> None:
        """Log an unexpected error, close the dialogs, and say so in the banner."""
        self.dialogs.clear()
        self.trouble = crashes.record(error)

    def dismiss(self) -> None:
        """Clear the banner and the Previously pane, and scroll the log to its end."""
        self.alarms, self.trouble, self.show_previously, self.log_end = [], "", False, None
        self.warning = ""

    def scroll_log(self, entries: int) -> None:
        length = self.campaign.log_length
        end = max(1, (self.log_end or length) + entries)
        self.log_end = end if end < length else None

    def scroll_log_by_key(self, key: str) -> None:
        if key in _LOG_SCROLLS:
            self.scroll_log(_LOG_SCROLLS[key])

    def command(self, verb: str, /, **values: str) -> Command | CampaignCommand:
        """Build a command from a verb and its arguments, written as the GM would type them."""
        return commands.VERBS[verb].filled(values, self.state)

    def do(self, verb: str, /, **values: str) -> None:
        """Build a command and play it."""
        self.play(self.command(verb, **values))

    def do_after_preview(self, key: str, verb: str, /, **values: str) -> None:
        """Like `do`, but an action of over an hour shows its time and odds first. Enter or `key` confirms."""
        command = self.command(verb, **values)
        if isinstance(command, Command) and costs.seconds_taken(self.state, command) > HOUR:
            cost = costs.cost(self.state, command)
            self.app.preview_cost(commands.VERBS[verb].summary, cost, key, lambda: self.do(verb, **values))
        else:
            self.play(command)

    def cost(self, verb: str, /, **values: str) -> str:
        """Return a command's time and odds in a few words, or "" if it cannot be done."""
        try:
            command = self.command(verb, **values)
            return costs.cost(self.state, command).brief() if isinstance(command, Command) else ""
        except Refusal:
            return ""

    def play(
        self,
        command: Command | CampaignCommand,
        then: Callable[[], None] = lambda: None,
        hand: RealDice | None = None,
        extend: bool = False,
    ) -> None:
        """Save a command, show its outcome and call `then`. If real dice are needed, all of that waits for them."""
        if isinstance(command, CampaignCommand) and command.name == "import":
            self.app.preview_import(command)
            then()
            return
        before = self.state
        if hand is None and before.luck.mode != "auto":
            hand = RealDice(players_only=before.luck.mode == "players")
        try:
            report = self.campaign.perform(command, hand, extend)
        except DiceWanted as wanted:
            assert hand and isinstance(command, Command)
            self.app.ask_for_dice(command, hand, wanted.asks, lambda: self.play(command, then, hand, extend))
            return
        self._show_outcome(command, report, before)
        then()

    def last_entries(self, alarms: bool = False) -> list[Entry]:
        """Return the last action's entries that raise no banner, or with `alarms` those that do."""
        entries = (logged.entry for logged in self.campaign.log.of_last_action())
        return [entry for entry in entries if bool(entry.event.headline) == alarms]

    def _show_outcome(self, command: Command | CampaignCommand, report: Report, before: State) -> None:
        self.trouble, self.show_previously, self.log_end = "", False, None
        self._update_banner(command, report, before)
        self._update_notice(report, seconds=self.state.clock.elapsed - before.clock.elapsed)

    def _update_banner(self, command: Command | CampaignCommand, report: Report, before: State) -> None:
        state = self.state
        raised = [entry for entry in report.entries if entry.event.headline]
        if isinstance(command, CampaignCommand) and command.name in ("undo", "redo"):
            self.alarms, self.real_time = self.last_entries(alarms=True), False
        elif raised:
            self.alarms, self.real_time = raised, False
        elif _where_and_when(state) != _where_and_when(before):  # Play has moved on.
            self.alarms = []
        self.alarms = [entry for entry in self.alarms if _is_still_so(entry, state)]

    def _update_notice(self, report: Report, seconds: int) -> None:
        quiet = [entry for entry in report.entries[-4:] if not entry.event.headline]
        if quiet:
            self.notice = Notice(_news(quiet, self.app.size.width - 2))
        elif report.entries and not report.message:  # The banner says it all.
            self.notice = None
        elif report.message or not self.real_time:
            self.say(report.message or (f"{to_the_minute(seconds)} passed" if seconds else "Done"))


def _news(entries: list[Entry], width: int) -> Content:
    """Return the first line of each entry, or of the last alone if they would not fit."""
    lines = [news(entry) for entry in entries]
    together = joined(lines)
    return together if together.cell_length <= width else lines[-1]


def _is_still_so(alarm: Entry, state: State) -> bool:
    if isinstance(alarm.event, FoesHere):
        return sites.anyone_up(state)
    return not isinstance(alarm.event, Dark) or lights.dark(state)


def _where_and_when(state: State) -> tuple[object, ...]:
    return state.clock.elapsed, state.clock.behind, state.delve.dungeon, state.delve.room, state.wilds.hex
