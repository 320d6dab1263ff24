"""Members at 0 hit points: death saves, the timer that some games run, and critical damage.

A timer is a timed condition called "dying", so it shows and ends as any other does.
"""

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.durations import spoken
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import plural
from crawltracker.session import regrouping
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.combat import conditions, fights
from crawltracker.session.encounters.events import ConditionEnded, FoesChanged
from crawltracker.session.harm.events import DeathSaved, InPeril, SaveDue
from crawltracker.session.party import exhaustion
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import CRITICAL, DYING, SAVE_DUE, STABLE, Foe, Targets, TimedCondition
from crawltracker.session.records.party import Dying, Member, Party
from crawltracker.session.state import State
from crawltracker.session.steps import Step

_SAVES_TO_SETTLE = 3
_DEATH_SAVE_DC = 10


def only(member: Member) -> Targets:
    return Targets(members=(member.name,))


def die(play: Play, member: Member, cause: str) -> None:
    conditions.remove(play, only(member), f"{DYING}, {SAVE_DUE}, {STABLE}, {CRITICAL}")
    play.put_member(replace(play.state.party.named(member.name), dying=None))
    play.log(InPeril(who=member.name, how=f"dies: {cause}"))
    regrouping.set_presence(play, member.name, "dead")


def is_down(state: State, member: Member) -> bool:
    """Whether they are out of the fight. Where damage goes on to STR, 0 hit points alone is not that."""
    if state.rules.wounds.at_zero == "strength":
        return CRITICAL in conditions.of_member(member)
    return member.hp == 0


def is_dying(state: State, member: Member) -> bool:
    """Whether they roll against death on their turn."""
    if member.hp or member.presence != "here":
        return False
    rule = state.rules.wounds.at_zero
    return member.dying is not None if rule == "saves" else rule == "timer" and DYING in conditions.of_member(member)


def start_the_timer(play: Play, member: Member) -> None:
    roll = parse_roll(play.state.rules.wounds.timer)
    label = f"Rounds until {member.name} dies"
    rounds, _ = roll.throw(lambda sides: play.roll(sides, label, players=True, follows=True))
    rounds = max(1, rounds + member.score("constitution"))
    conditions.remove(play, only(member), STABLE)
    conditions.add(play, only(member), DYING, rounds * play.state.rules.times.round)
    play.log(InPeril(who=member.name, how=f"dies in {plural(rounds, 'round')}, unless healed or made stable"))


def count_saves(play: Play, member: Member, count: Dying) -> None:
    """Keep a member's new count of death saves. Three of either kind settle it."""
    play.put_member(replace(member, dying=count))
    conditions.remove(play, only(member), STABLE)
    if count.failures >= _SAVES_TO_SETTLE:
        die(play, member, "three death saves have failed")
    elif count.successes >= _SAVES_TO_SETTLE:
        conditions.add(play, only(member), STABLE)
        play.log(InPeril(who=member.name, how="is stable, and wakes with 1 hit point in 1d4 hours"))


def tally(count: Dying) -> str:
    return f"{plural(count.successes, 'success', 'successes')}, {plural(count.failures, 'failure')}"


def ask_on_their_turn(play: Play, member: Member) -> None:
    if is_dying(play.state, member):
        conditions.add(play, only(member), SAVE_DUE)
        save = f"make a death save ({tally(member.dying)})" if member.dying else "roll a d20 against death: 20 to rise"
        play.log(SaveDue(who=member.name, save=save))


def ask_between_fights(play: Play) -> None:
    """With no fight to give them turns, the dying are asked again and again until it is settled."""
    if not play.state.fighting and play.state.rules.wounds.at_zero == "saves":
        for member in play.state.party.present:
            ask_on_their_turn(play, member)


def death_save(play: Play, who: str, total: int | None = None) -> None:
    """`total` is the d20's face, taken as it is. Where damage comes off STR, this is the critical damage save."""
    member, rules = play.active(who), play.state.rules
    _check_death_save(play.state, member)
    face = play.roll(20, f"{who}'s save", players=True) if total is None else total
    if not 1 <= face <= 20:
        raise Refusal(f"A d20 cannot show {face}; give the die's face, with nothing added.")
    conditions.remove(play, only(member), SAVE_DUE)
    member = play.active(who)
    if rules.wounds.at_zero == "strength":
        saved = rules.saves.is_under(face, member.strength or 0)
        play.log(DeathSaved(who=who, face=face, outcome="the save is made" if saved else "the save fails"))
        if not saved:
            take_critical_damage(play, only(member), who)
    elif face == 20:
        play.log(DeathSaved(who=who, face=face, outcome="up again with 1 hit point"))
        heal_member(play, member, 1)
    elif rules.wounds.at_zero == "timer":
        play.log(DeathSaved(who=who, face=face, outcome="still dying"))
    else:
        penalty = exhaustion.penalty(play.state, member) if total is None else 0
        successes, failures = (1, 0) if face - penalty >= _DEATH_SAVE_DC else (0, 2 if face == 1 else 1)
        before = member.dying or Dying()
        after = Dying(successes=before.successes + successes, failures=before.failures + failures)
        lowered = f"{face - penalty} with exhaustion; " if penalty else ""
        play.log(DeathSaved(who=who, face=face, outcome=lowered + tally(after)))
        count_saves(play, member, after)
        ask_between_fights(play)
    fights.something_happened(play)


def _check_death_save(state: State, member: Member) -> None:
    rule = state.rules.wounds.at_zero
    if rule == "down":
        raise Refusal("These rules have no death saves; 'party dead' says that a member is dead.")
    if member.hp:
        raise Refusal(f"{member.name} has {plural(member.hp, 'hit point')}, and is not dying.")
    if rule == "strength" and member.strength is None:
        raise Refusal(f"{member.name}'s STR is not known; give it, as in 'party set {member.name} strength=10'.")
    if rule != "strength" and STABLE in conditions.of_member(member):
        raise Refusal(f"{member.name} is stable, and makes no death saves.")


def heal_member(play: Play, member: Member, points: int) -> None:
    """Heal a member without a word in the log. Any healing ends their dying."""
    hp = None if member.hp is None else min(member.hp + points, max(member.hp, member.max_hp or 0))
    recovers = bool(points or hp)
    play.put_member(replace(member, hp=hp, dying=None if recovers else member.dying))
    if recovers:
        conditions.remove(play, only(member), f"{DYING}, {STABLE}, {SAVE_DUE}")


def notice_recoveries(play: Play, before: Party) -> None:
    """Whoever has come back from 0 hit points is no longer dying, whether by a rest, a spell or the GM's word."""
    if play.state.party is before:
        return
    were_down = {member.id for member in before.members if member.hp == 0}
    for member in play.state.party.everyone:
        if member.hp and member.id in were_down:
            heal_member(play, member, 0)


def take_critical_damage(play: Play, targets: Targets, who: str) -> None:
    untended = play.state.rules.wounds.untended
    conditions.remove(play, targets, STABLE)
    conditions.add(play, targets, CRITICAL)
    if untended:
        conditions.add(play, targets, DYING, untended)
    fate = f"dies in {spoken(untended)} if nobody tends them" if untended else "needs aid"
    play.log(InPeril(who=who, how=f"takes critical damage, and {fate}"))


def _foes_die(play: Play, timed: TimedCondition) -> None:
    foes = [foe for foe in sites.standing(play.state, timed.site) if foe.number in timed.foes]
    if not foes:
        return
    play.log(FoesChanged(who=sites.called(sites.site_at(play.state, timed.site), foes), how="dead, untended"))
    sites.put_foes(play, map(Foe.slain, foes), timed.site)
    if timed.site == sites.key_here(play.state):
        fights.settle(play)


def end_conditions(play: Play, step: Step | None = None) -> None:
    """End the conditions whose time is up. The end of "dying" is a death, unless the rules leave that to the GM."""
    for timed, who in conditions.end_those_over(play):
        if timed.text.casefold() != DYING:
            play.log(ConditionEnded(who=who, text=timed.text))
            continue
        play.interrupted = True
        if play.state.rules.wounds.at_zero not in ("timer", "strength"):
            play.log(InPeril(who=who, how="has run out of time, and dies unless you rule otherwise"))
            continue
        _foes_die(play, timed)
        for member in filter(None, map(play.state.party.with_id, timed.members)):
            if member.hp or member.presence != "here":
                play.log(ConditionEnded(who=member.name, text=timed.text))
            else:
                die(play, member, "time has run out")
