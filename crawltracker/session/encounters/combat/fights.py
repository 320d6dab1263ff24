"""Starting, counting and ending fights.

A fight's time is rounded up to a whole `times.fight`. An action that it interrupted can still be finished afterwards.
"""

from collections import Counter
from math import ceil

from crawltracker.rules.monsters.experience import experience
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.stocking.treasure import CARRIED_BY_EACH, types_of
from crawltracker.session.encounters import first_sight, initiative, sites
from crawltracker.session.encounters.combat import morale
from crawltracker.session.encounters.events import Fought, Overcame
from crawltracker.session.party import groups
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import DYING, Encounter, Foe
from crawltracker.session.records.rewards import Purse
from crawltracker.session.records.time import Clock
from crawltracker.session.state import State
from crawltracker.session.steps import Step


class Fight(Step, kind="fight"):
    trigger = "fight"


class Round(Step, kind="round"):
    interruptible = False  # A round is never left half counted.


def _rounded(play: Play, rounds: int) -> int:
    times = play.state.rules.times
    return max(1, ceil(rounds * times.round / times.fight)) * times.fight


def fight(play: Play, rounds: int = 0) -> None:
    """Record a whole fight at once. The foes here are defeated."""
    if play.state.fighting:
        raise Refusal("A fight is being counted; end that one first.")
    seconds = _rounded(play, rounds)
    sites.put_foes(play, (replace(foe, state="defeated") for foe in sites.standing(play.state)))
    _conclude(play, Fought(rounds=rounds, seconds=seconds))
    play.undertake("fight", Fight(seconds=seconds), keep=True)


def start(play: Play) -> None:
    if play.state.fighting:
        raise Refusal("A fight is being counted already.")
    if play.state.encounter.surprised is not None:
        play.update(Encounter, surprised=first_sight.who_is_surprised(play.state))
    play.update(Clock, rounds=0)
    if foes := sites.standing(play.state):
        sites.put_foes(play, (replace(foe, stays=True, seen=True) for foe in foes if not foe.seen))
        initiative.for_the_round(play)


def _counted(play: Play) -> int:
    """How many rounds of the fight are over. It refuses if there is no fight."""
    if play.state.clock.rounds is None:
        raise Refusal("No fight is being counted; start one first.")
    return play.state.clock.rounds


def next_round(play: Play) -> None:
    """The clock moves by one round now, not at the fight's end, so that a spell ends in the right round."""
    play.update(Clock, rounds=_counted(play) + 1)
    if play.state.encounter.acted or play.state.encounter.called:
        play.update(Encounter, acted=False, called=())
    if sites.site_at(play.state).numbers:
        initiative.for_the_round(play)
    play.undertake("fight", Round(seconds=play.state.rules.times.round), keep=True)


def something_happened(play: Play, losses: bool = False) -> None:
    """Call this after a blow, a healing or a condition, with `losses` if foes were hurt.

    In a fight, it makes the round under way count, even if that fight is another group's in this room. Outside one, it
    ends the encounter if no foe is left up.
    """
    fighting = sites.group_fighting_here(play.state)
    with groups.attending(play, play.state.party.group if fighting is None else fighting):
        if losses:
            morale.notice_losses(play)
        if fighting is None:
            settle(play)
        elif not play.state.encounter.acted:
            play.update(Encounter, acted=True)


def _someone_has_rounds_to_live(state: State) -> bool:
    dying = {id for timed in state.timed_conditions if timed.text == DYING for id in timed.members}
    return state.rules.wounds.at_zero == "timer" and any(member.id in dying for member in state.party.present)


def end(play: Play, flight: bool = False) -> None:
    """Broken foes count as defeated, unless the party is the side that runs. Flight is not rounded up."""
    over, length = _counted(play), play.state.rules.times.round
    rounds = over + 1 if play.state.encounter.acted else over
    seconds = rounds * length if flight else _rounded(play, rounds)
    if not flight and _someone_has_rounds_to_live(play.state):
        seconds = over * length  # The rest of the turn would kill them before anyone could help.
    play.update(Clock, rounds=None)
    if not flight:
        sites.put_foes(play, (replace(foe, state="defeated") for foe in sites.standing(play.state) if foe.broken))
    _conclude(play, Fought(rounds=rounds, seconds=seconds, flight=flight))
    play.undertake("fight", Fight(seconds=seconds - over * length), keep=True)


def _conclude(play: Play, fought: Fought) -> None:
    """Log the fight with its foes, and forget all that held only for it."""
    site, encounter = sites.site_at(play.state), play.state.encounter
    foes = [foe for foe in sites.foes_at(play.state) if not foe.fell_earlier]
    play.log(
        replace(
            fought,
            foes=sites.roster(site, foes),
            named=sites.roster(site, (foe for foe in foes if foe.named)),
            dead=sum(foe.state == "dead" for foe in foes),
            fled=sum(foe.fate == "fled" for foe in foes),
            defeated=sum(foe.fate == "defeated" for foe in foes),
        )
    )
    if encounter != Encounter():
        still_hurt = tuple(cause for cause in encounter.shaken_by if cause == morale.WOUNDED)
        play.set(encounter=Encounter(reaction=encounter.reaction, shaken_by=still_hurt))
    settle(play)
    sites.put_foes(play, (replace(foe, fell_earlier=True) for foe in sites.foes_at(play.state) if foe.state != "up"))


def settle(play: Play) -> None:
    """End the encounter if no foe is up and no fight is going on. A fight whose foes were removed loses its order."""
    state = play.state
    if state.fighting:
        if not sites.site_at(state).numbers and (state.encounter.order or state.encounter.sides):
            play.set(encounter=Encounter(acted=state.encounter.acted))
    elif not sites.standing(state):
        claim_the_fallen(play)
        if state.encounter != Encounter():
            play.set(encounter=Encounter())


def claim_the_fallen(play: Play) -> None:
    """Remove the foes that are down, and add their experience to the haul. It waits for any fight here to end."""
    state = play.state
    if sites.group_fighting_here(state) is not None:
        return
    site, fallen = sites.site_at(state), [foe for foe in sites.foes_at(state) if foe.state != "up"]
    awards = [experience(kind) or 0 for kind in site.kinds]
    if state.rules.experience.monsters and (xp := sum(awards[foe.kind] for foe in fallen)):
        play.update(Purse, xp=state.purse.xp + xp)
        play.log(Overcame(foes=sites.roster(site, fallen), xp=xp))
    _offer_the_spoils(play, fallen)
    sites.remove_foes(play, fallen)


def _offer_the_spoils(play: Play, fallen: list[Foe]) -> None:
    """Put their treasure types on offer. However many fell, their lair has one hoard."""
    if not fallen or not (play.state.rules.foes.lairs or sites.is_a_lair(play.state)):
        return
    site = sites.site_at(play.state)
    spoils, gold = Counter(dict(site.spoils)), site.lair_gold
    for kind, count in Counter(site.kinds[foe.kind] for foe in fallen).items():
        types = types_of(kind.treasure)
        spoils.update({letter: types.times * (count if letter in CARRIED_BY_EACH else 1) for letter in types.carried})
        if not (site.rolled and site.rolled.foes):  # Stocking has settled what treasure its own monsters have.
            spoils |= Counter(types.in_lair * types.times)
            gold = max(gold, types.gold)
    cleared = None if sites.standing(play.state) else play.state.clock.elapsed
    sites.put_site(play, replace(site, spoils=tuple(spoils.items()), lair_gold=gold, cleared=cleared, reaction=""))


def close(play: Play) -> None:
    """End a fight that is still being counted when the group spends time on anything else. Its time passes first."""
    if play.state.fighting and not isinstance(play.steps[0], Round):
        steps, keep, play.steps = play.steps, play.keeps_unfinished, []
        end(play)
        play.undertake("", *steps, keep=keep)
