"""This prompt starts a timer, and changes those that run."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from textual.content import Content

from crawltracker.rules.durations import to_the_minute
from crawltracker.rules.refusal import Refusal
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.records.timers import Timer
from crawltracker.session.timers import by_handle
from crawltracker.ui.dialogs.command_form import ask
from crawltracker.ui.dialogs.dialog import Keys, removing
from crawltracker.ui.dialogs.picker import Row
from crawltracker.ui.dialogs.prompt import Prompt
from crawltracker.ui.widgets.text import BLANK, joined, muted


class TimerPrompt(Prompt):
    """It lists the running timers until something is typed."""

    verb = "edit"

    def command(self) -> Command | CampaignCommand:
        try:
            return super().command()
        except Refusal:
            words = self.text.split()
            for length in (2, 1):  # "Bless 10 min" is as natural as "10 min Bless".
                with suppress(Refusal):
                    return self.game.command("timer", time=" ".join(words[-length:]), label=" ".join(words[:-length]))
            raise

    def above(self, width: int) -> list[Content]:
        if self.entry:
            return super().above(width)
        return [muted("  such as: 10m Bless, 2d4 rounds Gas, every 1h Patrol, until day 12 Rent"), BLANK]

    def _row(self, handle: str, timer: Timer) -> Row:
        game, which = self.game, {"timer": handle}
        facts = [
            to_the_minute(game.state.seconds_until(timer.ends)),
            f"then every {timer.repeat}" if timer.repeat else "",
            "shared" if timer.shared else "",
        ]
        share = partial(game.do, "unshare timer" if timer.shared else "share timer", **which)
        keys = removing("cancel it", partial(game.do, "timer cancel", **which), key="delete")
        keys["ctrl+s"] = ("hide" if timer.shared else "share", share)
        edit = partial(ask, game, "timer edit", {"label": timer.label}, **which)
        return Row(handle, edit, partial(joined, facts, ", "), keys=keys)

    def listing(self, text: str) -> Sequence[Row]:
        return [] if text else [self._row(*pair) for pair in by_handle(self.game.state).items()]

    def keys(self) -> Keys:
        keys = super().keys()
        keys.pop("tab", None)
        return keys | {"down": ("a running timer" if self.rows else "", keys["down"][1])}
