"""Where danger stands at the start of a delve."""

from crawltracker.session.danger.records import Calamity, Danger
from crawltracker.session.play import Play


def restart(play: Play) -> None:
    """The pool is emptied, and the level of danger stays as the GM last set it."""
    rules = play.state.rules.calamity
    if rules.restart_on_enter:
        play.update(Calamity, value=rules.start, last=())
    play.set(danger=Danger(level=play.state.danger.level, counted_from=play.state.clock.elapsed))
