"""The calamity timer. A repeating face is rolled again until the timer is spent, and not after."""

from collections.abc import Callable

from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal
from crawltracker.session.danger.events import CalamitySet, CalamityStruck, Noise
from crawltracker.session.danger.records import Calamity
from crawltracker.session.events import SharingChanged, Switched
from crawltracker.session.play import Play
from crawltracker.session.tables import tables


def count_down(play: Play, on_repeat: Callable[[], None] = lambda: None) -> Calamity:
    rules = play.state.rules.calamity
    faces = [play.roll(rules.die, "Calamity die")]
    value = play.state.calamity.value - faces[0]
    while faces[-1] in rules.repeat_on and value > 0:
        on_repeat()
        faces.append(play.roll(rules.die, "Calamity die, again", follows=True))
        value -= faces[-1]
    play.update(Calamity, value=value, last=tuple(faces))
    return play.state.calamity


def strike_if_spent(play: Play) -> None:
    timer = play.state.calamity
    if timer.value <= 0:
        play.update(Calamity, value=play.state.rules.calamity.restart(timer.value), fired=timer.fired + 1)
        play.interrupt(CalamityStruck(text=tables.suggest(play, "calamities")))


def _require_on(play: Play) -> None:
    if not play.state.rules.calamity.on:
        raise Refusal("The calamity timer is off; switch it on first.")


def adjust(play: Play, value: tuple[int, bool]) -> None:
    """Set the timer, or shift it if the number came with a sign."""
    number, shift = value
    was = play.state.calamity.value
    now = was + number if shift else number
    limits.at_most(limits.CALAMITY, now, f"for the calamity timer, and this would make it {now}")
    if now <= 0:
        _require_on(play)
    play.update(Calamity, value=now)
    play.log(CalamitySet(was=was, value=now))
    strike_if_spent(play)


def roll(play: Play) -> None:
    play.underground()
    _require_on(play)
    timer = count_down(play)
    play.log(Noise(faces=timer.last, value=timer.value))
    strike_if_spent(play)


def switch(play: Play, on: bool) -> None:
    rules = play.state.rules
    play.adopt(rules.model_copy(update={"calamity": rules.calamity.model_copy(update={"on": on})}))
    play.log(Switched(what="The calamity timer", on=on))


def share(play: Play, on: bool) -> None:
    play.update(Calamity, shared=on)
    play.log(SharingChanged(what="the calamity timer", on=on))
