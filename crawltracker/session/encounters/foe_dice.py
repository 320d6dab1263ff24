"""The dice that the program rolls for foes, which are drawn separately from all others.

If they were drawn with the rest, a stocked room would change what the torches roll next, and the players could tell.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from crawltracker.session.dice import seeded
from crawltracker.session.play import Play


@contextmanager
def foe_dice(play: Play) -> Iterator[Callable[[int], int]]:
    """Give a function that rolls one die for foes, and save the count of draws when the block ends."""
    seed, draws = play.state.luck.seed, play.state.foe_draws

    def die(sides: int) -> int:
        nonlocal draws
        draws += 1
        return seeded(seed, -draws, sides)

    yield die
    if draws != play.state.foe_draws:
        play.set(foe_draws=draws)
