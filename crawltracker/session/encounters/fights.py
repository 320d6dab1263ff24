"""Fights. They round up to a whole minute, and the action that they broke into stays unfinished."""

from dataclasses import replace
from math import ceil

from crawltracker.rules.monsters.experience import experience
from crawltracker.rules.refusal import Refusal
from crawltracker.session.encounters import initiative, sites
from crawltracker.session.encounters.events import Fought, Overcame
from crawltracker.session.encounters.records import Encounter
from crawltracker.session.play import Play
from crawltracker.session.rewards.records import Purse
from crawltracker.session.steps import Step
from crawltracker.session.time.records import Clock


class Fight(Step, kind="fight"):
    pass


class Round(Step, kind="round"):
    interruptible = False  # A round is never left half counted.


def _rounded(play: Play, rounds: int) -> int:
    times = play.state.rules.times
    return max(1, ceil(rounds * times.round / times.fight)) * times.fight


def fight(play: Play, rounds: int = 0) -> None:
    """A whole fight at once, which the foes here have lost."""
    if play.state.clock.rounds is not None:
        raise Refusal("A fight is being counted; end that one first.")
    seconds = _rounded(play, rounds)
    sites.put_foes(play, (replace(foe, state="defeated") for foe in sites.standing(play.state)))
    _conclude(play, Fought(rounds=rounds, seconds=seconds))
    play.undertake("fight", Fight(seconds=seconds), keep=True)


def start(play: Play) -> None:
    if play.state.clock.rounds is not None:
        raise Refusal("A fight is being counted already.")
    play.update(Clock, rounds=0)
    if foes := sites.standing(play.state):
        sites.put_foes(play, (replace(foe, stays=True, seen=True) for foe in foes if not foe.seen))
        initiative.for_the_round(play)


def _counted(play: Play) -> int:
    """The rounds that are over."""
    if play.state.clock.rounds is None:
        raise Refusal("No fight is being counted; start one first.")
    return play.state.clock.rounds


def next_round(play: Play) -> None:
    """Each round passes at once, so that a spell ends in the right one."""
    play.update(Clock, rounds=_counted(play) + 1)
    if play.state.encounter.acted:
        play.update(Encounter, acted=False)
    if sites.site_at(play.state).numbers:
        initiative.for_the_round(play)
    play.undertake("fight", Round(seconds=play.state.rules.times.round), keep=True)


def next_turn(play: Play) -> None:
    """The next in a one-by-one order. After the last, or with no such order, it is the next round."""
    _counted(play)
    if not initiative.pass_the_turn(play):
        next_round(play)


def something_happened(play: Play) -> None:
    """So the round under way will count. Outside a fight, the encounter may be over."""
    if play.state.clock.rounds is None:
        settle(play)
    elif not play.state.encounter.acted:
        play.update(Encounter, acted=True)


def end(play: Play, flight: bool = False) -> None:
    """Broken foes count as defeated, unless the party is the side that runs. Flight is not rounded up."""
    over, length = _counted(play), play.state.rules.times.round
    rounds = over + 1 if play.state.encounter.acted else over
    seconds = rounds * length if flight else _rounded(play, rounds)
    play.update(Clock, rounds=None)
    if not flight:
        sites.put_foes(play, (replace(foe, state="defeated") for foe in sites.standing(play.state) if foe.broken))
    _conclude(play, Fought(rounds=rounds, seconds=seconds, flight=flight))
    play.undertake("fight", Fight(seconds=seconds - over * length), keep=True)


def _conclude(play: Play, fought: Fought) -> None:
    state = play.state
    foes, shared = sites.foes_at(state), state.encounter.names_shared
    play.log(
        replace(
            fought,
            foes=sites.roster(sites.site_at(state), foes),
            dead=sum(foe.state == "dead" for foe in foes),
            fled=sum(foe.state == "defeated" and foe.broken for foe in foes),
            defeated=sum(foe.state == "defeated" and not foe.broken for foe in foes),
            names_shared=shared,
        )
    )
    if state.encounter != Encounter():
        play.set(encounter=Encounter(reaction=state.encounter.reaction, names_shared=shared))
    settle(play)


def settle(play: Play) -> None:
    """With no fight going on and no foe up, the encounter is over."""
    state = play.state
    if state.clock.rounds is not None:
        if not sites.site_at(state).numbers and (state.encounter.order or state.encounter.sides):
            play.set(encounter=Encounter(acted=state.encounter.acted, names_shared=state.encounter.names_shared))
    elif not sites.standing(state):
        claim_the_fallen(play)
        if state.encounter != Encounter():
            play.set(encounter=Encounter())


def claim_the_fallen(play: Play) -> None:
    """Their experience joins the haul."""
    state = play.state
    site, fallen = sites.site_at(state), [foe for foe in sites.foes_at(state) if foe.state != "up"]
    awards = [experience(kind) or 0 for kind in site.kinds]
    if state.rules.experience.monsters and (xp := sum(awards[foe.kind] for foe in fallen)):
        play.update(Purse, xp=state.purse.xp + xp)
        play.log(Overcame(foes=sites.roster(site, fallen), xp=xp))
    sites.remove_foes(play, fallen)


def close(play: Play) -> None:
    """Any other use of time ends a fight that is still being counted, and pays for its last minute first."""
    if play.state.clock.rounds is not None and not isinstance(play.steps[0], Round):
        steps, keep, play.steps = play.steps, play.keeps_unfinished, []
        end(play)
        play.undertake("", *steps, keep=keep)
