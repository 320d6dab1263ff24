"""The marching order, its default, and who springs a trap."""

from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session.party.events import Ordered, OrderSaved, TrapSprung, TrapUnsprung
from crawltracker.session.play import Play
from crawltracker.session.records.party import NamedRanks, Party, Ranks, only


def arrange(play: Play, ranks: NamedRanks) -> None:
    """Set the marching order. Anyone left out goes behind, in the ranks that they had."""
    named = [name for rank in ranks for name in rank]
    if twice := next((name for name in named if named.count(name) > 1), None):
        raise Refusal(f"{twice} is in the order twice.")
    _march(play, tuple(tuple(play.present(name).id for name in rank) for rank in ranks))


def _march(play: Play, front: Ranks) -> None:
    party = play.state.party
    others = {member.id for member in party.members} - {id for rank in front for id in rank}
    play.update(Party, order=front + only(party.order, others))
    play.log(Ordered(ranks=play.state.party.marching()))


def save(play: Play) -> None:
    """Make the present order the default. Those who are absent keep the place that they had in it."""
    party = play.state.party
    if not party.present:
        raise Refusal("Nobody is marching, so there is no order to save.")
    here = {member.id for member in party.present}
    ranks = list(only(party.order, here))
    for place, rank in enumerate(party.default or party.order):
        absent = tuple(id for id in rank if id not in here)
        partner = next((index for index, kept in enumerate(ranks) if set(kept) & set(rank)), None)
        if absent and partner is not None:
            ranks[partner] += absent
        elif absent:
            ranks.insert(place, absent)
    play.update(Party, default=tuple(ranks), order=party.order if play.state.groups else tuple(ranks))
    play.log(OrderSaved())


def reset(play: Play) -> None:
    party = play.state.party
    if party.default is None:
        raise Refusal("No default order has been saved.")
    elsewhere = {member.id for member in party.everyone if member.group != party.group}
    _march(play, only(party.default, {member.id for member in party.members} - elsewhere))


def spring_trap(play: Play) -> None:
    ranks = play.state.party.marching()
    if not ranks:
        raise Refusal("Nobody is marching, so nobody can spring a trap.")
    event = _roll_for_each(play, ranks) if play.state.rules.search.trap_springs else _pick_someone(play, ranks)
    traps = [secret for secret in play.state.room.secrets if secret.trap] if play.state.room else []
    if isinstance(event, TrapSprung) and len(traps) == 1:
        event = replace(event, effect=". ".join(filter(None, (traps[0].text.rstrip("."), traps[0].mechanism))))
    play.log(event)


def _roll_for_each(play: Play, ranks: NamedRanks) -> TrapSprung | TrapUnsprung:
    for place, rank in enumerate(ranks, 1):
        for who in rank:
            if play.roll(6, f"The trap, as {who} passes") <= play.state.rules.search.trap_springs:
                return TrapSprung(who=who, rank=place)
    return TrapUnsprung()


def _pick_someone(play: Play, ranks: NamedRanks) -> TrapSprung:
    """Each rank is half as likely as the one ahead: a coin goes down the ranks, and starts over if it passes all."""
    place = 0
    while play.draw(2) == 2:
        place = (place + 1) % len(ranks)
    return TrapSprung(who=ranks[place][play.draw(len(ranks[place])) - 1], rank=place + 1)
