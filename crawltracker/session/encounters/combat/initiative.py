"""Who goes first: side by side, or one by one. With no foe up, nothing is rolled."""

from collections.abc import Callable

from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import match
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.events import InitiativeRolled
from crawltracker.session.encounters.foe_dice import foe_dice
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Combatant, Encounter, Side
from crawltracker.session.state import State

# Given whose die it is, and whether it is the players' to roll.
Roller = Callable[[str, bool], int]


def for_the_round(play: Play) -> None:
    """At the start of a fight, and of each later round."""
    rules, encounter = play.state.rules.initiative, play.state.encounter
    if rules.every_round or len(encounter.sides) == 1:
        play.update(Encounter, sides=(), simultaneous=False, order=())
    play.update(Encounter, turn=0)
    _fill(play, lambda who, players: play.roll(rules.die, f"Initiative: {who}", players))


def take_in_newcomers(play: Play) -> None:
    if play.state.clock.rounds is not None:
        with foe_dice(play) as die:
            _fill(play, lambda who, players: die(play.state.rules.initiative.die))


def _fill(play: Play, roll: Roller) -> None:
    """Roll for whoever has no place in the order yet."""
    state = play.state
    encounter, order = state.encounter, state.rules.initiative.order
    if not sites.standing(state):
        return
    if order == "each":
        _one_by_one(play, roll)
    elif state.clock.rounds == 0 and encounter.surprised and len(encounter.surprised) == 1:
        play.update(Encounter, sides=("foes",) if encounter.surprised == ("party",) else ("party",), simultaneous=False)
    elif order == "sides" and not encounter.sides:
        totals: dict[Side, int] = {"party": roll("the party", True), "foes": roll("the foes", False)}
        sides = tuple(sorted(totals, key=lambda side: -totals[side]))
        play.update(Encounter, sides=sides, simultaneous=totals["party"] == totals["foes"])
        _log(play, tuple((side, totals[side]) for side in sides))


def _one_by_one(play: Play, roll: Roller) -> None:
    state = play.state
    order, kinds = state.encounter.order, sites.site_at(state).kinds
    members = [state.party.named(name) for rank in state.party.marching() for name in rank]
    placed = {turn.member for turn in order}
    new = [
        Combatant(total=roll(member.name, True) + member.score("initiative"), member=member.id)
        for member in members
        if member.role != "mount" and member.id not in placed
    ]
    waiting = {foe.kind for foe in sites.standing(state)}.difference(turn.kind for turn in order)
    new += [
        Combatant(total=roll(kinds[kind].name, False) + (kinds[kind].initiative or 0), kind=kind)
        for kind in sorted(waiting)
    ]
    if new:
        _put_order(play, [*order, *new])
        _log(play, tuple((name_of(play.state, turn), turn.total) for turn in live_order(play.state)))


def _put_order(play: Play, turns: list[Combatant]) -> None:
    """Whoever's turn it is keeps it, unless the round has only just begun."""
    encounter = play.state.encounter
    order = tuple(sorted(turns, key=lambda turn: -turn.total))
    acting = encounter.order[encounter.turn] if encounter.order and (encounter.turn or encounter.acted) else None
    places = [(turn.member, turn.kind) for turn in order]
    play.update(Encounter, order=order, turn=places.index((acting.member, acting.kind)) if acting else 0)


def _log(play: Play, totals: tuple[tuple[str, int], ...]) -> None:
    play.log(InitiativeRolled(round=(play.state.clock.rounds or 0) + 1, totals=totals))


def name_of(state: State, turn: Combatant) -> str:
    if turn.kind is None:
        return state.party.name_of(turn.member) or ""
    return sites.site_at(state).kinds[turn.kind].name


def live_order(state: State) -> list[Combatant]:
    """Without members who have gone, and kinds with nobody up."""
    if not state.encounter.order:
        return []
    kinds = {foe.kind for foe in sites.standing(state)}
    members = {member.id for member in state.party.present}
    return [turn for turn in state.encounter.order if turn.kind in kinds or turn.member in members]


def acting(state: State) -> Combatant | None:
    live, encounter = live_order(state), state.encounter
    return next((turn for turn in encounter.order[encounter.turn :] if turn in live), None)


def pass_the_turn(play: Play) -> bool:
    """False if the round is over."""
    encounter, live = play.state.encounter, live_order(play.state)
    now = acting(play.state)
    if now is None or now == live[-1]:
        return False
    play.update(Encounter, turn=encounter.order.index(live[live.index(now) + 1]), acted=True)
    return True


def overrule(play: Play, who: str, total: int | None = None) -> None:
    """Put a side first, or give a member or a kind of foe another total."""
    state = play.state
    if state.clock.rounds is None or not sites.standing(state):
        raise Refusal("No fight with foes is being counted; start one first.")
    if not state.encounter.order:
        first = match("side", who, ("party", "foes"))
        play.update(Encounter, sides=("party", "foes") if first == "party" else ("foes", "party"), simultaneous=False)
        return
    turns = {name_of(state, turn): turn for turn in live_order(state)}
    old = turns[match("fighter", who, turns)]
    total = state.encounter.order[0].total + 1 if total is None else total
    new = Combatant(total=total, member=old.member, kind=old.kind)
    _put_order(play, [new if turn == old else turn for turn in state.encounter.order])
    _log(play, tuple((name_of(state, turn), turn.total) for turn in live_order(play.state)))
