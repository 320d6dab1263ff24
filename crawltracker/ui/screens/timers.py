"""Starting a timer, and changing those that run."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from crawltracker.language.grammar import Errand
from crawltracker.rules.durations import spoken
from crawltracker.rules.refusal import Refusal
from crawltracker.session.machine import Command
from crawltracker.session.records import Timer
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, line, muted
from crawltracker.ui.screens.form import ask
from crawltracker.ui.screens.picker import Row
from crawltracker.ui.screens.prompt import Prompt
from crawltracker.ui.screens.screen import Keys


class TimerPrompt(Prompt):
    """It lists the running timers until something is typed."""

    verb = "edit"

    def _command(self) -> Command | Errand:
        try:
            return super()._command()
        except Refusal:
            words = (self.entry or "").split()
            for length in (2, 1):  # "Bless 10 min" is as natural as "10 min Bless".
                with suppress(Refusal):
                    return self.desk.command("timer", time=" ".join(words[-length:]), label=" ".join(words[:-length]))
            raise

    def above(self, width: int) -> list[Line]:
        examples = [line(muted("  such as: 10m Bless, or 2d4 rounds Gas, or every 1h Patrol")), ()]
        return super().above(width) if self.entry else examples

    def _row(self, timer: Timer) -> Row:
        desk, which = self.desk, {"timer": timer.label}
        left = spoken(timer.ends - desk.state.clock.elapsed)
        detail = ", ".join(filter(None, (left, timer.repeat and f"then every {timer.repeat}", "shared" * timer.shared)))
        share = partial(desk.do, "unshare timer" if timer.shared else "share timer", **which)
        keys: Keys = {
            "delete": ("cancel it", partial(desk.do, "timer cancel", **which)),
            "ctrl+s": ("hide" if timer.shared else "share", share),
        }
        return Row(timer.label, partial(ask, desk, "timer edit", {"label": timer.label}, **which), detail, keys=keys)

    def listing(self, text: str) -> Sequence[Row]:
        return [] if text else list(map(self._row, self.desk.state.timers))

    def keys(self) -> Keys:
        keys = super().keys()
        keys.pop("tab", None)
        return keys | {"down/up": ("a running timer" if self.rows else "", keys["down/up"][1])}


def show(desk: Desk) -> None:
    TimerPrompt(desk, "timer ").open()
