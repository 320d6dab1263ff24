"""Dice rolled on request, and who rolls the dice that the rules call for."""

from crawltracker.rules.dice import Roll
from crawltracker.rules.dice.chances import chance_of
from crawltracker.rules.odds import percent
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session.dice import DiceMode, Luck
from crawltracker.session.events import Event, Weight
from crawltracker.session.play import Play

_ROLLERS = {"auto": "The app rolls all dice", "players": "Players roll their own dice", "manual": "All dice are real"}
_MOST_FACES_SHOWN = 40


class Rolled(Event, kind="rolled", weight=Weight.PLAIN):
    dice: str
    faces: tuple[int, ...]
    total: int
    label: str = ""
    answer: str = ""  # For an x-in-6 or a target, what is said in place of the total.
    chance: float | None = None
    shared: bool = False

    def result(self) -> str:
        faces = ", ".join(map(str, self.faces[:_MOST_FACES_SHOWN]))
        if len(self.faces) > _MOST_FACES_SHOWN:
            faces += ", …"
        chance = "" if self.chance is None else f"; chance {percent(self.chance)}"
        return f"{self.answer or self.total} ({faces}{chance})"

    def sentence(self) -> str:
        label = f" ({self.label})" if self.label else ""
        return f"Rolled {'openly ' if self.shared else ''}{self.dice}{label}: {self.result()}"


class ChanceAsked(Event, kind="chance", weight=Weight.BOOKKEEPING):
    dice: str
    chance: float

    def sentence(self) -> str:
        return f"The chance of {self.dice} is {percent(self.chance, decimals=2)}"


class DiceModeSet(Event, kind="dice_mode", weight=Weight.BOOKKEEPING):
    mode: DiceMode

    def sentence(self) -> str:
        return _ROLLERS[self.mode]


def roll(play: Play, dice: Roll, shared: bool = False) -> None:
    if not dice.dice:
        raise Refusal(f"{quoted(dice.text)} has no dice in it; write it like d20 or 2d6+1.")
    total, faces = play.throw(dice, dice.label or dice.text)
    play.log(
        Rolled(
            dice=dice.text,
            faces=tuple(faces),
            total=total,
            label=dice.label,
            answer=dice.answer(total) if dice.target else "",
            chance=chance_of(dice),
            shared=shared,
        )
    )


def tell_chance(play: Play, dice: Roll) -> None:
    """Log the exact chance that a roll meets its target, without rolling it."""
    if dice.target is None:
        raise Refusal(f"{quoted(dice.text)} has no target; write it like 2d6>=9 or 2-in-6.")
    chance = chance_of(dice)
    if chance is None:
        raise Refusal(f"{quoted(dice.text)} is past the limit for exact chances; use fewer or smaller dice.")
    play.log(ChanceAsked(dice=dice.text, chance=chance))


def set_mode(play: Play, mode: DiceMode) -> None:
    play.update(Luck, mode=mode)
    play.log(DiceModeSet(mode=mode))
