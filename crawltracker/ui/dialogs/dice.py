"""This form asks for the face of every real die that is due at this moment. Digits alone fill it in."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial

from textual.geometry import Offset

from crawltracker.rules.durations import time_of
from crawltracker.rules.refusal import Refusal
from crawltracker.session import machine
from crawltracker.session.command import Command
from crawltracker.session.dice import HELD, Ask, DiceWanted, RealDice
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Dialog, DialogContent, Keys, stepping
from crawltracker.ui.widgets.text import bold, line, muted

_HIGHEST_TOTAL = 59


class DiceForm(Dialog):
    selectable = False

    def __init__(
        self, game: GameController, command: Command, hand: RealDice, asks: list[Ask], resume: Callable[[], None]
    ) -> None:
        super().__init__(game)
        self.title = f"Dice at {time_of(asks[0].at + game.state.clock.offset)}"
        self._command, self._hand, self._asks, self._resume = command, hand, asks, resume
        self._faces = [""] * len(asks)
        self._totals: set[int] = set()  # Rows that hold a player's total in place of a face.
        self._held: set[int] = set()
        self._index = self._first_row = 0
        self._fresh = True  # The next digit starts the number again.
        self._just_completed = False  # The last digit filled the last die.
        self._just_typed: int | None = None  # The row that the last digit went to, until a space follows it.

    def _highest(self) -> int:
        return _HIGHEST_TOTAL if self._index in self._totals else self._asks[self._index].sides

    def _filled(self, index: int) -> bool:
        label = self._asks[index].label
        by_total = any(self._asks[other].label == label and self._faces[other] for other in self._totals)
        return bool(self._faces[index].strip("0")) or index in self._held or by_total

    def _missing(self) -> list[int]:
        return [index for index in range(len(self._asks)) if not self._filled(index)]

    def _go_to(self, index: int) -> None:
        self._index, self._fresh, self._just_completed = index % len(self._asks), True, False

    def _onward(self) -> None:
        missing = self._missing()
        later = [index for index in missing if index > self._index]
        self._go_to((later or missing or [self._index])[0])
        self._just_completed = not missing

    def _calls_for_more(self) -> bool:
        """Whether these faces lead to another die, as an 8 does on a die that repeats."""
        trial = deepcopy(self._hand)
        self._write_to(trial)
        try:
            machine.run(self.game.state, self._command, trial)
        except DiceWanted:
            return True
        return False

    def _digit(self, digit: str) -> None:
        """It moves on once no further digit could fit. On a d10 or a d100, as on the die itself, 0 is the highest."""
        if self._just_completed and self._calls_for_more():
            self._accept()
            if isinstance(self.game.dialog, DiceForm):
                self.game.dialog.press(digit)
            return
        text, highest = digit if self._fresh else self._faces[self._index] + digit, self._highest()
        if (highest, text) in ((10, "0"), (100, "00")):
            text = str(highest)
        elif highest == 10 and len(text) > 1 and text != "10":  # The 1 was a face by itself.
            self._onward()
            self._digit(digit)
            return
        if int(text) > highest or (not int(text) and len(text) >= len(str(highest))):
            self._faces[self._index], self._fresh, self._just_completed = "", True, False
            raise Refusal(f"A d{self._asks[self._index].sides} cannot show {int(text)}.")
        self._faces[self._index], self._fresh, self._just_completed = text, False, False
        self._held.discard(self._index)
        self._just_typed = self._index
        if int(text) * 10 > highest or len(text) >= len(str(highest)):
            self._onward()

    def _erase(self) -> None:
        if not self._filled(self._index) and not self._faces[self._index]:
            self._go_to(self._index - 1)
        self._faces[self._index] = ""
        self._held.discard(self._index)
        self._go_to(self._index)

    def _lights_hold(self) -> None:
        self._held |= {index for index in self._missing() if self._asks[index].light}
        if self._filled(self._index):
            self._onward()

    def _toggle_total(self) -> None:
        self._totals ^= {self._index}
        self._faces[self._index] = ""
        self._go_to(self._index)

    def _write_to(self, hand: RealDice) -> None:
        for index, (ask, text) in enumerate(zip(self._asks, self._faces, strict=True)):
            if index in self._held:
                hand.faces[ask] = HELD
            elif index in self._totals and text:
                hand.totals[ask.at, ask.label] = int(text)
            else:
                hand.faces[ask] = int(text or 0) or None

    def _accept(self, roll_the_rest: bool = False) -> None:
        missing = self._missing()
        if missing and not roll_the_rest:
            if missing[0] == self._index:
                raise Refusal(f"{self._asks[missing[0]].label} has no face yet; space has the rest rolled.")
            self._go_to(missing[0])
            return
        self._write_to(self._hand)
        self.close()
        self._resume()

    def _between_faces(self) -> bool:
        """Whether one die of several alike, such as a pool's, was just typed. A space then only parts the faces."""
        if self._just_typed is None:
            return False
        typed = self._asks[self._just_typed]
        return any(self._asks[index].label == typed.label for index in self._missing())

    def _space(self) -> None:
        if not self._between_faces():
            self._accept(roll_the_rest=True)
        elif self._just_typed == self._index:
            self._onward()
        self._just_typed = None

    def _roll_all(self) -> None:
        self._hand.rest_rolled = True
        self._accept(roll_the_rest=True)

    def keys(self) -> Keys:
        keys: Keys = {digit: ("", partial(self._digit, digit)) for digit in "0123456789"}
        keys |= stepping(lambda by: self._go_to(self._index + by))
        for key, by in (("left", -1), ("right", 1), ("tab", 1)):
            keys[key] = ("", partial(self._go_to, self._index + by))
        keys |= {"enter": ("accept", self._accept), "backspace": ("", self._erase)}
        if any(ask.light for ask in self._asks):
            keys["n"] = ("no torch burned down", self._lights_hold)
        if self._asks[self._index].check:
            keys["t"] = ("face" if self._index in self._totals else "total", self._toggle_total)
        cancel = self.leaving_for(self.game.say, "Cancelled; nothing has happened")
        return keys | {
            "space": ("next die" if self._between_faces() else "roll the rest", self._space),
            "a": ("roll all to the end", self._roll_all),
            "escape": ("cancel", cancel),
            "q": ("", cancel),
        }

    def clicked(self, at: Offset | None) -> None:
        if at is not None:
            self._go_to(self._first_row + at.y)

    def draw(self, width: int, height: int) -> DialogContent:
        self._first_row = max(0, min(self._index - height // 2, len(self._asks) - height))
        lines = []
        for index in range(self._first_row, min(self._first_row + height, len(self._asks))):
            ask = self._asks[index]
            face = "holds" if index in self._held else self._faces[index] or ("–" if self._filled(index) else "")
            box = f" {face:^5} "
            name = f"{ask.label}, total" if index in self._totals else f"{ask.label}, d{ask.sides}"
            if index == self._index:
                advice = muted("  01 is a 1" if 10 < self._highest() < 100 else "")
                lines.append(line(("▸ ", "$flame"), (box, "$flame bold reverse"), "  ", bold(name), advice))
            else:
                lines.append(line("  ", (box, "bold underline"), "  ", name))
        return DialogContent(lines)
