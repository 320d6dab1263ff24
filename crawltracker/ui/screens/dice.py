"""The form for real dice: every die due at this moment, filled in by digits alone."""

from collections.abc import Callable
from functools import partial

from crawltracker.rules.durations import time_of
from crawltracker.rules.refusal import Refusal
from crawltracker.session.dice import HELD, Ask, Hand
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Span, Target, line, muted, toned
from crawltracker.ui.screens.screen import Drawing, Keys, Screen, stepping

_HIGHEST_TOTAL = 59


class DiceForm(Screen):
    def __init__(self, desk: Desk, hand: Hand, asks: list[Ask], resume: Callable[[], None]) -> None:
        super().__init__(desk)
        self.title = f"Dice at {time_of(asks[0].at + desk.state.clock.offset)}"
        self._hand, self._asks, self._resume = hand, asks, resume
        self._faces = [""] * len(asks)
        self._totals: set[int] = set()  # Rows that hold a player's total in place of a face.
        self._held: set[int] = set()
        self._index = 0
        self._fresh = True  # The next digit starts the number again.

    def _highest(self) -> int:
        return _HIGHEST_TOTAL if self._index in self._totals else self._asks[self._index].sides

    def _filled(self, index: int) -> bool:
        by_total = any(
            self._asks[other].label == self._asks[index].label and self._faces[other] for other in self._totals
        )
        return bool(self._faces[index].strip("0")) or index in self._held or by_total

    def _go_to(self, index: int) -> None:
        self._index, self._fresh = index % len(self._asks), True

    def _onward(self) -> None:
        order = [*range(self._index + 1, len(self._asks)), *range(self._index)]
        self._go_to(next((index for index in order if not self._filled(index)), self._index))

    def _digit(self, digit: str) -> None:
        """It moves on once no further digit could fit. On a d10, as on the die itself, 0 is 10."""
        text, highest = ("" if self._fresh else self._faces[self._index]) + digit, self._highest()
        if highest == 10 and text == "0":
            text = "10"
        elif highest == 10 and len(text) > 1 and text != "10":  # The 1 was a face by itself.
            self._onward()
            self._digit(digit)
            return
        if int(text) > highest or (not int(text) and len(text) >= len(str(highest))):
            self._faces[self._index], self._fresh = "", True
            raise Refusal(f"A d{self._asks[self._index].sides} cannot show {int(text)}.")
        self._faces[self._index], self._fresh = text, False
        self._held.discard(self._index)
        if int(text) * 10 > highest or len(text) >= len(str(highest)):
            self._onward()

    def _erase(self) -> None:
        if not self._filled(self._index) and not self._faces[self._index]:
            self._go_to(self._index - 1)
        self._faces[self._index], self._fresh = "", True
        self._held.discard(self._index)

    def _lights_hold(self) -> None:
        self._held |= {index for index, ask in enumerate(self._asks) if ask.light and not self._filled(index)}
        if self._filled(self._index):
            self._onward()

    def _toggle_total(self) -> None:
        self._totals ^= {self._index}
        self._faces[self._index], self._fresh = "", True

    def _accept(self, roll_the_rest: bool = False) -> None:
        missing = [index for index in range(len(self._asks)) if not self._filled(index)]
        if missing and not roll_the_rest:
            if missing[0] == self._index:
                raise Refusal(f"{self._asks[missing[0]].label} has no face yet; space has the rest rolled.")
            self._go_to(missing[0])
            return
        for index, (ask, text) in enumerate(zip(self._asks, self._faces, strict=True)):
            if index in self._held:
                self._hand.faces[ask] = HELD
            elif index in self._totals and text:
                self._hand.totals[ask.at, ask.label] = int(text)
            else:
                self._hand.faces[ask] = int(text or 0) or None
        self.close()
        self._resume()

    def _roll_all(self) -> None:
        self._hand.rest_rolled = True
        self._accept(roll_the_rest=True)

    def _cancel(self) -> None:
        self.close()
        self.desk.say("Cancelled; nothing has happened")

    def keys(self) -> Keys:
        keys: Keys = {digit: ("", partial(self._digit, digit)) for digit in "0123456789"}
        keys |= stepping(lambda by: self._go_to(self._index + by))
        keys |= {
            key: ("", partial(self._go_to, self._index + by)) for key, by in (("left", -1), ("right", 1), ("tab", 1))
        }
        keys |= {"enter": ("accept", self._accept), "backspace": ("", self._erase)}
        if any(ask.light for ask in self._asks):
            keys["n"] = ("no torch burned down", self._lights_hold)
        if self._asks[self._index].check:
            keys["t"] = ("face" if self._index in self._totals else "total", self._toggle_total)
        return keys | {
            "space": ("roll the rest", partial(self._accept, roll_the_rest=True)),
            "a": ("roll all to the end", self._roll_all),
            "escape": ("cancel", self._cancel),
            "q": ("", self._cancel),
        }

    def click(self, target: Target) -> bool:
        if target[0] == "row":
            self._go_to(int(target[1]))
        return target[0] == "row"

    def draw(self, width: int, height: int) -> Drawing:
        first = max(0, min(self._index - height // 2, len(self._asks) - height))
        rows = []
        for index, ask in list(enumerate(self._asks))[first : first + height]:
            here = index == self._index
            face = "holds" if index in self._held else self._faces[index] or ("–" if self._filled(index) else "")
            box = Span(f" {face:^5} ", "flame bold reverse" if here else "bold underline")
            advice = muted("  01 is a 1" if here and 10 < self._highest() < 100 else "")
            name = f"{ask.label}, {'total' if index in self._totals else f'd{ask.sides}'}"
            rows.append(
                toned(
                    line(Span("▸ " if here else "  ", "flame"), box, "  ", Span(name, "bold" * here), advice),
                    "",
                    ("row", index),
                )
            )
        return Drawing(rows)
