"""The calamity timer. A repeating face is rolled again until the timer is spent, and not after."""

from collections.abc import Callable
from typing import Any

from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal
from crawltracker.session import tables
from crawltracker.session.play import Play


def count_down(play: Play, on_repeat: Callable[[], None] = lambda: None) -> dict[str, Any]:
    rules = play.state.rules.calamity
    faces = [play.roll(rules.die, "Calamity die")]
    value = play.state.calamity.value - faces[0]
    while faces[-1] in rules.repeat_on and value > 0:
        on_repeat()
        faces.append(play.roll(rules.die, "Calamity die, again", follows=True))
        value -= faces[-1]
    play.update("calamity", value=value, last=tuple(faces))
    return {"faces": faces, "value": value}


def strike_if_spent(play: Play) -> None:
    timer = play.state.calamity
    if timer.value <= 0:
        play.update("calamity", value=play.state.rules.calamity.restart(timer.value), fired=timer.fired + 1)
        play.interrupt("calamity", text=tables.suggest(play, "calamities"))


def _require_on(play: Play) -> None:
    if not play.state.rules.calamity.on:
        raise Refusal("The calamity timer is off; switch it on first.")


def adjust(play: Play, value: tuple[int, bool]) -> None:
    """Set the timer, or shift it if the number came with a sign."""
    number, shift = value
    was = play.state.calamity.value
    now = was * shift + number
    limits.at_most(limits.CALAMITY, now, f"for the calamity timer, and this would make it {now}")
    if now <= 0:
        _require_on(play)
    play.update("calamity", value=now)
    play.log("calamity_set", was=was, value=now)
    strike_if_spent(play)


def roll(play: Play) -> None:
    play.underground()
    _require_on(play)
    play.log("noise", **count_down(play))
    strike_if_spent(play)


def switch(play: Play, on: bool) -> None:
    rules = play.state.rules
    play.set(rules=rules.model_copy(update={"calamity": rules.calamity.model_copy(update={"on": on})}))
    play.log("switched", what="The calamity timer", on=on)


def share(play: Play, on: bool) -> None:
    play.update("calamity", shared=on)
    play.log("shared", what="the calamity timer", on=on)
