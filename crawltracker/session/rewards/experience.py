"""Banking the haul, and experience."""

from math import floor

from crawltracker.rules.loot import coins_words
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import plural
from crawltracker.session.play import Play, somebody
from crawltracker.session.records.party import Member
from crawltracker.session.records.rewards import Loot, Purse
from crawltracker.session.rewards import haul
from crawltracker.session.rewards.events import Awarded, Banked, HaulChanged, Levelled
from crawltracker.session.state import State


def can_bank(state: State) -> bool:
    return bool(state.loot or state.purse.xp)


def _earners(state: State) -> list[Member]:
    return [member for member in state.party.everyone if member.role != "mount"]


def shares(state: State) -> list[tuple[Member, int]]:
    """Give the experience that banking would bring each character and hireling who is here, rounded down."""
    rules, members = state.rules.experience, _earners(state)
    total = state.purse.xp + floor(round(haul.worth(state) * rules.per_coin, 4))
    share = total // len(members) if members else 0
    return [(each, floor(share * rules.hireling_share) if each.role == "hireling" else share) for each in members]


def bank(play: Play) -> None:
    """Bank the haul and share out its experience. A find that still needs a value stays in the haul."""
    state, waiting = play.state, haul.unsure(play.state)
    if not can_bank(state):
        raise Refusal("The haul is empty, so there is nothing to bank.")
    if len(waiting) == len(state.loot) and not state.purse.xp:
        raise Refusal(f"The haul has no value yet; give one like 'loot value {waiting[0].number} to 50'.")
    if not _earners(state):
        raise Refusal("Nobody is with the party to share the haul; add a member first.")
    worth, earned = haul.worth(state), [(member, xp) for member, xp in shares(state) if xp]
    play.remove(Loot, *(key for key, loot in state.loot.items() if not loot.unsure))
    kept = (*state.purse.kept, *(loot for loot in haul.finds(state) if not (loot.worth or loot.unsure)))
    play.update(Purse, xp=0, kept=kept, banked=round(state.purse.banked + worth, 4))
    play.log(Banked(worth=worth, unit=state.rules.coins.unit, shares=tuple((each.name, xp) for each, xp in earned)))
    if waiting:
        play.log(HaulChanged(how=f"{plural(len(waiting), 'find')} with no value yet left in it"))
    _give(play, earned)


def set_banked(play: Play, amount: tuple[float, bool]) -> None:
    """Set what is in the bank, or shift it if the number came with a sign."""
    number, shift = amount
    banked = round(play.state.purse.banked + number, 4) if shift else number
    if banked < 0:
        raise Refusal(f"Only {coins_words(play.state.purse.banked, play.state.rules.coins.unit)} is banked.")
    play.update(Purse, banked=banked)
    play.log(HaulChanged(how=f"{coins_words(banked, play.state.rules.coins.unit)} in the bank"))


def award(play: Play, xp: int, who: list[str] | None = None) -> None:
    """Give this much experience to each of those named, or else to each character and hireling who is here."""
    members = somebody([play.state.party.named(name) for name in who] if who else _earners(play.state))
    play.log(Awarded(shares=tuple((member.name, xp) for member in members)))
    _give(play, [(member, xp) for member in members])


def _give(play: Play, earned: list[tuple[Member, int]]) -> None:
    for member, xp in earned:
        total = max(0, member.xp + xp)
        play.put_member(replace(member, xp=total))
        if member.next and member.xp < member.next <= total:
            play.log(Levelled(who=member.name, xp=member.next))
