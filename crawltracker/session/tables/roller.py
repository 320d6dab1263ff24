"""Dice rolled on request, and who rolls the dice that the rules call for."""

from crawltracker.rules.dice import Roll
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session.dice import DiceMode, Luck
from crawltracker.session.events import Event, Weight
from crawltracker.session.play import Play

_ROLLERS = {"auto": "The app rolls all dice", "players": "Players roll their own dice", "manual": "All dice are real"}


class Rolled(Event, kind="rolled", weight=Weight.PLAIN):
    dice: str
    faces: tuple[int, ...]
    total: int

    def sentence(self) -> str:
        return f"Rolled {self.dice}: {self.total} ({', '.join(map(str, self.faces))})"


class DiceModeSet(Event, kind="dice_mode", weight=Weight.BOOKKEEPING):
    mode: DiceMode

    def sentence(self) -> str:
        return _ROLLERS[self.mode]


def roll(play: Play, dice: Roll) -> None:
    total, faces = play.throw(dice, dice.text)
    if not faces:
        raise Refusal(f"{quoted(dice.text)} has no dice in it; write it like d20 or 2d6+1.")
    play.log(Rolled(dice=dice.text, faces=tuple(faces), total=total))


def set_mode(play: Play, mode: DiceMode) -> None:
    play.update(Luck, mode=mode)
    play.log(DiceModeSet(mode=mode))
