"""What rests, nights and days in town give back: hit points, STR and relief from exhaustion."""

from collections.abc import Mapping

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.record import replace
from crawltracker.rules.text import all_of
from crawltracker.session.events import Event, Weight
from crawltracker.session.party import exhaustion
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import STABLE
from crawltracker.session.records.party import Member, Party
from crawltracker.session.records.wilderness import Wilds
from crawltracker.session.state import State


class Recovered(Event, kind="recovered", weight=Weight.GOOD):
    points: dict[str, int]
    what: str = "hp"

    def sentence(self) -> str:
        return f"Regained: {all_of(f'{who} {points} {self.what}' for who, points in self.points.items())}"


class AskWhatTheyRegained(Event, kind="ask_regained", weight=Weight.REMINDER):
    who: tuple[str, ...]

    def sentence(self) -> str:
        return f"Ask {all_of(self.who)} how many hit points they regained, and heal them"


class NotRested(Event, kind="not_rested", weight=Weight.REMINDER):
    who: tuple[str, ...]
    why: str

    def sentence(self) -> str:
        return f"No healing for {all_of(self.who)}: {self.why}"


def say_who_is_not_healed(play: Play, members: list[Member], why: str) -> None:
    """It is said once in an action, however many nights that takes."""
    event = NotRested(who=tuple(member.name for member in members if missing_hp(member) > 0), why=why)
    if event.who and not any(entry.event == event for entry in play.entries):
        play.log(event)


def missing_hp(member: Member) -> int:
    return (member.max_hp or 0) - (member.hp or 0)


def wounded(state: State, members: list[Member]) -> list[Member]:
    """Those whom a rest can heal."""
    return [member for member in members if missing_hp(member) > 0 and (member.hp or not state.rules.rest.needs_hp)]


def _heal(play: Play, members: list[Member], amount: str, given: Mapping[int, int] = {}, times: int = 1) -> None:
    """`amount` is a rule's value. What the players say that they regained is `given` by id, and stands for it."""
    hurt = wounded(play.state, members)
    if amount != "none":
        passed_over = [member for member in members if member not in hurt]
        say_who_is_not_healed(play, passed_over, "a rest needs 1 hit point, which the stable regain in 1d4 hours")
    gains = dict.fromkeys((member.name for member in hurt), 0)
    for _ in range(times):
        for member in hurt:
            if missing := missing_hp(member) - gains[member.name]:
                points = given[member.id] if member.id in given else _points(play, member, amount)
                gains[member.name] += max(0, min(points, missing))
    for member in hurt:
        if gains[member.name]:
            play.put_member(replace(member, hp=(member.hp or 0) + gains[member.name], dying=None))
    if any(gains.values()):
        play.log(Recovered(points={who: points for who, points in gains.items() if points}))
    if amount == "ask" and hurt and not given:
        play.log(AskWhatTheyRegained(who=tuple(gains)))


def _points(play: Play, member: Member, amount: str) -> int:
    if amount in ("none", "ask"):
        return 0
    if amount == "all":
        return missing_hp(member)
    return play.throw(parse_roll(amount), f"{member.name}'s healing", players=True)[0]


def short_rest(play: Play, given: Mapping[int, int]) -> None:
    _heal(play, play.state.party.present, play.state.rules.rest.heals, given)


def long_rest(play: Play, members: list[Member], hungry: list[str]) -> None:
    rules, resting = play.state.rules.rest, {member.id for member in members}
    if rules.needs_ration:
        unfed = [member for member in members if member.name in hungry]
        resting -= {member.id for member in unfed}
        say_who_is_not_healed(play, unfed, "a rest needs a ration")
    exhaustion.recover(play, members)
    if any(member.temp_hp for member in members):
        everyone = play.state.party.members
        play.update(Party, members=tuple(replace(each, temp_hp=0) if each.id in resting else each for each in everyone))
    _heal(play, [member for member in play.state.party.members if member.id in resting], rules.long_heals)


def wake_the_stable(play: Play) -> None:
    """They regain 1 hit point within hours, which lets the nights in town heal the rest."""
    for member in play.state.party.everyone:
        if play.state.rules.rest.needs_hp and member.hp == 0 and STABLE in member.condition.split(", "):
            play.put_member(replace(member, hp=1))


def days_in_town(play: Play, days: int) -> None:
    rules = play.state.rules.rest
    _heal(play, play.state.party.everyone, rules.town_heals, times=days)
    weakened = [member for member in play.state.party.everyone if member.strength_lost]
    so_far = play.state.wilds.days_recovering + days if weakened else 0
    play.update(Wilds, days_recovering=so_far if so_far < rules.strength_days else 0)
    if weakened and 0 < rules.strength_days <= so_far:
        for member in weakened:
            play.put_member(replace(member, strength_lost=0))
        play.log(Recovered(points={member.name: member.strength_lost for member in weakened}, what="STR"))
