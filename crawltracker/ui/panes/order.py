"""The Marching order pane, and who has waited longest when the party takes turns."""

from crawltracker.session.records import Member, Ranks
from crawltracker.session.state import State
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, hint, joined, line, listed, muted, wrap
from crawltracker.ui.panes.pane import Pane


def rank_label(place: int, ranks: Ranks) -> Span:
    return muted("▲ front " if place == 0 else "  rear  " if place == len(ranks) - 1 else " " * 8)


def _member(state: State, member: Member, longest: int | None) -> Line:
    lit = dict.fromkeys(light.kind for light in state.lights if light.holder == member.name and light.lit)
    notes = [
        *(Span(kind, "flame") for kind in lit),
        muted(member.role) if member.role != "character" else "",
        Span(f"exhaustion {member.exhaustion}", "warning") if member.exhaustion else "",
        Span(member.condition, "warning"),
        Span(member.deed, "cold") if longest is not None else "",
    ]
    details = joined(notes, ", ")
    waiting = Span(" ◂ next", "good bold") if member.acted == longest and member.role != "mount" else ""
    return line(Span(member.name, "bold"), line(muted(" ("), details, muted(")")) if details else "", waiting)


def pane(desk: Desk, width: int) -> Pane:
    state, party = desk.state, desk.state.party
    if not party.members:
        return Pane("Marching order", [hint(desk.key("party"), "adds the party")], click=("action", "party"))
    ranks, members = party.marching(), {member.name: member for member in party.members}
    longest = min((member.acted for member in party.adventurers), default=0) if party.taking_turns else None
    rows = []
    for place, rank in enumerate(ranks):
        abreast = (
            line(muted("+ " * bool(index)), _member(state, members[name], longest)) for index, name in enumerate(rank)
        )
        rows += listed(abreast, width, " ", rank_label(place, ranks))
    for presence in ("away", "dead"):
        if absent := [member.name for member in party.members if member.presence == presence]:
            rows += wrap(muted(", ".join(absent)), width, muted(f"  {presence}  "))
    tag = muted("" if party.default is None else "default" if party.in_default_order else "changed")
    names = (joined((Span(name, "bold") for name in rank), " + ") for rank in ranks)
    brief = listed(names, width, " › ", muted("▲ "))
    return Pane("Marching order", rows, tag, click=("action", "order"), key=desk.key("order"), brief=brief)
