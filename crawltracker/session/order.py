"""The marching order, its default, and who springs a trap."""

from crawltracker.rules.refusal import Refusal
from crawltracker.session.play import Play
from crawltracker.session.records import Ranks, only


def arrange(play: Play, ranks: Ranks) -> None:
    """Anyone left out goes behind, in the ranks that they had."""
    named = [play.present(name).name for rank in ranks for name in rank]
    if twice := next((name for name in named if named.count(name) > 1), None):
        raise Refusal(f"{twice} is in the order twice.")
    party = play.state.party
    _march(play, ranks + only(party.order, {member.name for member in party.members} - set(named)))


def _march(play: Play, ranks: Ranks) -> None:
    play.update("party", order=ranks)
    play.log("order", ranks=[list(rank) for rank in play.state.party.marching()])


def save(play: Play) -> None:
    """Those who are absent keep the place that they had."""
    party = play.state.party
    if not party.present:
        raise Refusal("Nobody is marching, so there is no order to save.")
    here = {member.name for member in party.present}
    ranks = list(party.marching())
    for place, rank in enumerate(party.default or party.order):
        absent = tuple(name for name in rank if name not in here)
        partner = next((index for index, kept in enumerate(ranks) if set(kept) & set(rank)), None)
        if absent and partner is not None:
            ranks[partner] += absent
        elif absent:
            ranks.insert(place, absent)
    play.update("party", default=tuple(ranks), order=tuple(ranks))
    play.log("order_saved")


def reset(play: Play) -> None:
    if play.state.party.default is None:
        raise Refusal("No default order has been saved.")
    _march(play, play.state.party.default)


def spring_trap(play: Play) -> None:
    """Each rank is half as likely as the one ahead: a coin goes down the ranks, and starts over if it passes all."""
    ranks = play.state.party.marching()
    if not ranks:
        raise Refusal("Nobody is marching, so nobody can spring a trap.")
    place = 0
    while play.draw(2) == 2:
        place = (place + 1) % len(ranks)
    play.log("trap", who=ranks[place][play.draw(len(ranks[place])) - 1], rank=place + 1)
