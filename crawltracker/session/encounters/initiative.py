"""Who goes first: side by side, or one by one. With no foe up, nothing is rolled."""

from collections.abc import Callable

from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import match
from crawltracker.session.encounters import sites
from crawltracker.session.encounters.events import InitiativeRolled
from crawltracker.session.party import checks
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Combatant, Encounter, Side
from crawltracker.session.state import State

# Given whose die it is, and whether it is the players' to roll.
Roller = Callable[[str, bool], int]

_SIDES: tuple[Side, ...] = ("party", "foes")


def for_the_round(play: Play) -> None:
    """Set the order at the start of a fight, and again at the start of each later round."""
    rules, encounter = play.state.rules.initiative, play.state.encounter
    if rules.every_round or len(encounter.sides) == 1:
        play.update(Encounter, sides=(), simultaneous=False, order=())
    play.update(Encounter, turn=0)
    _fill(play, lambda who, players: play.roll(rules.die, f"Initiative: {who}", players))


def take_in_newcomers(play: Play) -> None:
    """Roll a place in the order for anyone who has joined a fight."""
    if play.state.fighting:
        _fill(play, lambda who, players: play.draw_for_foes(play.state.rules.initiative.die))


def roll_again_after_surprise(play: Play, changed: set[Side]) -> None:
    """If surprise is settled just after the fight began, roll the first order again for the `changed` sides."""
    state, encounter = play.state, play.state.encounter
    if state.clock.rounds != 0:
        return
    if encounter.sides:
        play.update(Encounter, sides=())
    elif state.rules.initiative.surprise_hinders and not encounter.acted:
        kept = (turn for turn in encounter.order if ("party" if turn.kind is None else "foes") not in changed)
        play.update(Encounter, order=tuple(kept), turn=0)
    take_in_newcomers(play)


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
        totals = {side: _total(play, roll, side, side) for side in _SIDES}
        sides = tuple(sorted(totals, key=lambda side: -totals[side]))
        play.update(Encounter, sides=sides, simultaneous=totals["party"] == totals["foes"])
        _log(play, tuple((side, totals[side]) for side in sides))


def _total(play: Play, roll: Roller, who: str, side: Side, bonus: int = 0) -> int:
    """The total that was given for a fighter or a side, or else a roll."""
    state = play.state
    if (called := dict(state.encounter.called).get(who)) is not None:
        return called
    is_surprised = not state.clock.rounds and side in (state.encounter.surprised or ())
    dice = 2 if is_surprised and state.rules.initiative.surprise_hinders and who != side else 1
    return min([roll(f"the {who}" if who == side else who, side == "party") for _ in range(dice)]) + bonus


def _one_by_one(play: Play, roll: Roller) -> None:
    state = play.state
    order, kinds = state.encounter.order, sites.site_at(state).kinds
    placed = {turn.member for turn in order}
    new = [
        Combatant(
            total=_total(play, roll, member.name, "party", checks.bonus(state, member, "initiative")), member=member.id
        )
        for member in state.party.in_order()
        if member.role != "mount" and member.id not in placed
    ]
    waiting = {foe.kind for foe in sites.standing(state)}.difference(turn.kind for turn in order)
    new += [
        Combatant(total=_total(play, roll, kinds[kind].name, "foes", kinds[kind].initiative or 0), kind=kind)
        for kind in sorted(waiting)
    ]
    if new:
        _put_order(play, [*order, *new])


def _put_order(play: Play, turns: list[Combatant]) -> None:
    """Sort, store and log the order. Whoever's turn it is keeps it, unless the round has only just begun."""
    encounter = play.state.encounter
    order = tuple(sorted(turns, key=lambda turn: -turn.total))
    acting = encounter.order[encounter.turn] if encounter.order and (encounter.turn or encounter.acted) else None
    places = [(turn.member, turn.kind) for turn in order]
    play.update(Encounter, order=order, turn=places.index((acting.member, acting.kind)) if acting else 0)
    _log(play, tuple((name_of(play.state, turn), turn.total) for turn in live_order(play.state)))


def _log(play: Play, totals: tuple[tuple[str, int], ...]) -> None:
    play.log(InitiativeRolled(round=(play.state.clock.rounds or 0) + 1, totals=totals))


def name_of(state: State, turn: Combatant) -> str:
    if turn.kind is None:
        return state.party.name_of(turn.member) or ""
    return sites.site_at(state).kinds[turn.kind].name


def live_order(state: State) -> list[Combatant]:
    """Give the order without members who have gone, and without kinds of foe that have nobody up."""
    if not state.encounter.order:
        return []
    kinds = {foe.kind for foe in sites.standing(state)}
    members = {member.id for member in state.party.present}
    return [turn for turn in state.encounter.order if turn.kind in kinds or turn.member in members]


def acting(state: State) -> Combatant | None:
    """Give the fighter whose turn it is, where initiative goes one by one."""
    live, encounter = live_order(state), state.encounter
    return next((turn for turn in encounter.order[encounter.turn :] if turn in live), None)


def pass_the_turn(play: Play) -> bool:
    """Go on to the next fighter, or give False if the round is over."""
    encounter, live = play.state.encounter, live_order(play.state)
    now = acting(play.state)
    if now is None or now == live[-1]:
        return False
    play.update(Encounter, turn=encounter.order.index(live[live.index(now) + 1]), acted=True)
    return True


def fighters(state: State) -> list[str]:
    """The names that can be given a place in the order: members and kinds of foe, or else the two sides."""
    if not state.encounter.order and (state.rules.initiative.order != "each" or state.encounter.sides):
        return list(_SIDES)
    kinds = sites.site_at(state).kinds
    foes = dict.fromkeys(kinds[foe.kind].name for foe in sites.standing(state))
    return [*(member.name for member in state.party.adventurers), *foes]


def overrule(play: Play, who: str, total: int | None = None) -> None:
    """Put a side or a fighter first, or give one a total. Before a fight, the total is kept for when it starts."""
    state, encounter = play.state, play.state.encounter
    who = match("fighter", who, fighters(state))
    if total is not None and not state.clock.rounds:
        play.update(Encounter, called=tuple((dict(encounter.called) | {who: total}).items()))
    if not state.fighting:
        if total is None or state.rules.initiative.order == "none":
            raise Refusal("Before a fight, give a total that was rolled, as in 'initiative Ada 15'.")
        play.update(Encounter, at=state.clock.elapsed)
        _log(play, ((who, total),))
    elif not sites.standing(state):
        raise Refusal("No foe is up in this fight; add one first.")
    elif not encounter.order:
        if total is not None:
            raise Refusal(f"The sides have rolled already; 'initiative {who}' puts that side first.")
        play.update(Encounter, sides=_SIDES if who == "party" else _SIDES[::-1], simultaneous=False)
    else:
        _move(play, who, encounter.order[0].total + 1 if total is None else total)


def _move(play: Play, who: str, total: int) -> None:
    take_in_newcomers(play)
    state = play.state
    _put_order(
        play, [replace(turn, total=total) if name_of(state, turn) == who else turn for turn in state.encounter.order]
    )
