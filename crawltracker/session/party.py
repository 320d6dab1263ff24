"""Who is in the party, and whose turn it is."""

from dataclasses import replace
from itertools import count
from typing import Any

from crawltracker.rules import limits
from crawltracker.rules.dice import Roll
from crawltracker.rules.refusal import Refusal
from crawltracker.session import lights
from crawltracker.session.play import Play
from crawltracker.session.records import BONUSES, STATS, Member, Presence, Ranks, Step, only


def _require_free(play: Play, name: str, but: str = "") -> None:
    if any(member.name.casefold() == name.casefold() and member.name != but for member in play.state.party.members):
        raise Refusal(f"{name} is in the party already.")


def _with(member: Member, values: dict[str, Any]) -> Member:
    scores = {name: values.pop(name) for name in (*STATS, *BONUSES) if name in values}
    if "speed" in values:
        values.setdefault("usual", max(member.usual, values["speed"]))
    return replace(member, scores=member.scores | scores, **values)


def add(play: Play, name: str, **values: Any) -> None:
    party = play.state.party
    limits.at_most(limits.PARTY, len(party.members) + 1, "members in a party")
    _require_free(play, name)
    taken = {member.number for member in party.members}
    if "speed" in values:
        values.setdefault("usual", values["speed"])
    if values.get("role") == "mount":
        values.setdefault("size", "large")
    member = _with(Member(name=name, number=next(number for number in count(1) if number not in taken)), values)
    default = None if party.default is None else (*party.default, (name,))
    play.update("party", members=(*party.members, member), order=(*party.order, (name,)), default=default)
    play.log("joined", who=name, role=member.role)


def edit(play: Play, who: str, **values: Any) -> None:
    if not values:
        raise Refusal(f"Say what to set for {who}, such as speed=25 or perception=3.")
    play.log("member_set", who=who, values=dict(values))
    play.update_member(who, **vars(_with(play.state.party.named(who), values)))


def rename(play: Play, who: str, to: str) -> None:
    _require_free(play, to, but=who)

    def name(old: str) -> str:
        return to if old == who else old

    def ranks(old: Ranks) -> Ranks:
        return tuple(tuple(map(name, rank)) for rank in old)

    def step(old: Step) -> Step:
        if old.kind == "forage":
            totals = [[name(each), total] for each, total in old.facts["totals"]]
            return replace(old, facts=old.facts | {"who": list(map(name, old.facts["who"])), "totals": totals})
        return replace(old, facts=old.facts | {"who": to}) if old.facts.get("who") == who else old

    state = play.state
    play.update_member(who, name=to)
    play.update("clock", unfinished=tuple(map(step, state.clock.unfinished)))
    play.update("party", order=ranks(state.party.order), default=state.party.default and ranks(state.party.default))
    play.set(
        lights=tuple(replace(light, holder=light.holder and name(light.holder)) for light in state.lights),
        stages=tuple(
            replace(
                stage, navigator=name(stage.navigator), helper=name(stage.helper), foragers=ranks((stage.foragers,))[0]
            )
            for stage in state.stages
        ),
    )
    play.log("renamed", was=who, who=to)


def set_presence(play: Play, who: str, presence: Presence) -> None:
    party = play.state.party
    if party.named(who).presence == presence:
        raise Refusal(f"{who} is {presence} already.")
    play.log("presence", who=who, presence=presence)
    lights.leave_behind(play, who)
    play.update_member(who, presence=presence)
    if party.in_default_order:
        play.update("party", order=party.default)


def remove(play: Play, who: str) -> None:
    play.log("removed", who=who)
    lights.leave_behind(play, who)
    party = play.state.party
    members = tuple(member for member in party.members if member.name != who)
    names = {member.name for member in members}
    play.update(
        "party", members=members, order=only(party.order, names), default=party.default and only(party.default, names)
    )
    play.set(lights=tuple(light for light in play.state.lights if light.holder != who))


def tire(play: Play, names: list[str], levels: int) -> None:
    for name in names:
        play.update_member(name, exhaustion=max(0, play.state.party.named(name).exhaustion + levels))


def exhaust(play: Play, levels: Roll, who: list[str] | None = None) -> None:
    """One roll serves everyone named."""
    names = [member.name for member in (play.chosen(who) if who else play.state.party.present)]
    if not names:
        raise Refusal("Nobody is with the party; add a member first.")
    total, _ = play.throw(levels, "Levels of exhaustion")
    tire(play, names, total)
    play.log("exhaustion", who=names, levels=total)


def take_turns(play: Play, on: bool) -> None:
    members = tuple(replace(member, acted=0, deed="") for member in play.state.party.members)
    play.update("party", taking_turns=on, members=members)
    play.log("switched", what="Taking turns", on=on)


def acted(play: Play, who: str, deed: str = "search") -> None:
    play.present(who)
    play.update_member(who, acted=max(member.acted for member in play.state.party.members) + 1, deed=deed)
    play.update("party", taking_turns=True)
    play.log("acted", who=who, deed=deed)
