"""Who is in the party, in what order they march, and whose turn it is."""

import re
from itertools import count
from typing import Any, get_args

from crawltracker.rules import limits
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session.events import Switched
from crawltracker.session.party import events
from crawltracker.session.play import Play
from crawltracker.session.records.party import SCORES, Member, NamedRanks, Party, Ranks, Role, only

_WITH_ROLE = re.compile(rf"(.+?)(?: ?\( ?| )((?i:{'|'.join(get_args(Role))})) ?\)?")
# A member's numbers as they are jotted after a name: "8 hp", "hp 8", "5/8" and "AC 4", with or without brackets.
_AC = re.compile(r"(?<=\S)[ (]+ac:? ?(-?\d{1,2})\b\)?", re.I)
_HP = re.compile(r"(?<=\S)[ (]+(?:hp:? ?|(?=\d+ ?(?:hp\b|/\d)))(\d{1,4})(?:/(\d{1,4}))?(?: ?hp)?\b\)?", re.I)


def _require_free(play: Play, name: str, but: str = "") -> None:
    if re.search("[,+]", name):
        raise Refusal(f"{quoted(name)} holds a comma or a plus sign, which commands use to part names.")
    if any(member.name.casefold() == name.casefold() and member.name != but for member in play.state.party.members):
        raise Refusal(f"{name} is in the party already.")


def _with(member: Member, values: dict[str, Any]) -> Member:
    scores = {name: values.pop(name) for name in SCORES if name in values}
    if "strength" in scores:
        values["strength_lost"] = 0
    if "speed" in values:
        values.setdefault("usual", max(member.usual, values["speed"]))
    if "hp" in values:
        values.setdefault("max_hp", None if values["hp"] is None else max(member.max_hp or 0, values["hp"]))
    member = replace(member, scores=member.scores | scores, **values)
    if member.max_hp is not None and (member.hp is None or member.hp > member.max_hp):
        return replace(member, hp=member.max_hp)
    return member


def add(play: Play, name: str, **values: Any) -> None:
    """Add a member at the back of the marching order, with the lowest free number."""
    if name.endswith(")") and (given := _WITH_ROLE.fullmatch(name)):
        name, values = given[1], {"role": given[2].lower()} | values
    party = play.state.party
    limits.at_most(limits.PARTY, len(party.members) + 1, "members in a party")
    _require_free(play, name)
    taken = {member.number for member in party.members}
    if "speed" in values:
        values.setdefault("usual", values["speed"])
    if values.get("role") == "mount":
        values.setdefault("size", "large")
    id, number = party.last_id + 1, next(number for number in count(1) if number not in taken)
    member = _with(Member(id=id, name=name, number=number, group=party.group), values)
    default = None if party.default is None else (*party.default, (id,))
    play.update(Party, members=(*party.members, member), order=(*party.order, (id,)), default=default, last_id=id)
    play.log(events.Joined(who=name, role=member.role))


def add_all(play: Play, names: str) -> None:
    """Add members from a list as a GM would write it: `Ada, Bo 8 hp AC 4, Dee (hireling), Mule mount`."""
    listed = [name.strip() for name in re.split("[,+;]", names) if name.strip()]
    if not listed:
        raise Refusal(f"{quoted(names)} names nobody.")
    for name in listed:
        values: dict[str, Any] = {}
        if armour := _AC.search(name):
            name, values["ac"] = name.replace(armour[0], "", 1), int(armour[1])
        if health := _HP.search(name):
            name = name.replace(health[0], "", 1)
            values |= {"hp": int(health[1]), "max_hp": int(health[2] or health[1])}
        given = _WITH_ROLE.fullmatch(name)
        if given and (name.endswith(")") or given[2].islower()):  # "Iron Mount" is a name.
            name, values["role"] = given[1], given[2].lower()
        add(play, name, **values)


def edit(play: Play, who: str, **values: Any) -> None:
    if not values:
        raise Refusal(f"Say what to set for {who}, such as speed=25 or perception=3.")
    play.log(events.MemberSet(who=who, values=dict(values)))
    play.put_member(_with(play.state.party.named(who), values))


def rename(play: Play, who: str, to: str) -> None:
    _require_free(play, to, but=who)
    play.put_member(replace(play.state.party.named(who), name=to))
    play.log(events.Renamed(was=who, who=to))


def take_turns(play: Play, on: bool) -> None:
    """Start or stop keeping track of who has waited longest to act."""
    members = tuple(replace(member, acted=0, deed="") for member in play.state.party.members)
    play.update(Party, taking_turns=on, members=members)
    play.log(Switched(what="Taking turns", on=on))


def acted(play: Play, who: str, deed: str = "search") -> None:
    latest = max(member.acted for member in play.state.party.members)
    play.put_member(replace(play.active(who), acted=latest + 1, deed=deed))
    play.update(Party, taking_turns=True)
    play.log(events.Acted(who=who, deed=deed))


def set_order(play: Play, ranks: NamedRanks) -> None:
    """Set the marching order. Anyone left out goes behind, in the ranks that they had."""
    named = [name for rank in ranks for name in rank]
    if twice := next((name for name in named if named.count(name) > 1), None):
        raise Refusal(f"{twice} is in the order twice.")
    _march(play, tuple(tuple(play.present(name).id for name in rank) for rank in ranks))


def _march(play: Play, front: Ranks) -> None:
    party = play.state.party
    others = {member.id for member in party.members} - {id for rank in front for id in rank}
    play.update(Party, order=front + only(party.order, others))
    play.log(events.Ordered(ranks=play.state.party.marching()))


def save_order(play: Play) -> None:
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
    play.log(events.OrderSaved())


def reset_order(play: Play) -> None:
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
    if isinstance(event, events.TrapSprung) and len(traps) == 1:
        event = replace(event, effect=". ".join(filter(None, (traps[0].text.rstrip("."), traps[0].mechanism))))
    play.log(event)


def _roll_for_each(play: Play, ranks: NamedRanks) -> events.TrapSprung | events.TrapUnsprung:
    for place, rank in enumerate(ranks, 1):
        for who in rank:
            if play.roll(6, f"The trap, as {who} passes") <= play.state.rules.search.trap_springs:
                return events.TrapSprung(who=who, rank=place)
    return events.TrapUnsprung()


def _pick_someone(play: Play, ranks: NamedRanks) -> events.TrapSprung:
    """Each rank is half as likely as the one ahead: a coin goes down the ranks, and starts over if it passes all."""
    place = 0
    while play.draw(2) == 2:
        place = (place + 1) % len(ranks)
    return events.TrapSprung(who=ranks[place][play.draw(len(ranks[place])) - 1], rank=place + 1)
