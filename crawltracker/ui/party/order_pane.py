"""The Marching order pane also shows who has waited longest, when the party takes turns."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Offset

from crawltracker.session.records.lights import Light
from crawltracker.session.records.party import Member, Party
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import Text, bold, hint, joined, line, listed, muted, wrap
from crawltracker.views.identity_cache import identity_cache


class OrderPane(Pane):
    TITLE = "Marching order"
    ACTION = "order"

    def clicked(self, at: Offset | None) -> None:
        self.game.app.action_follow("action", "order" if self.game.state.party.members else "party")

    def draw(self, width: int) -> PaneContent:
        state, party = self.game.state, self.game.state.party
        if not party.members:
            return PaneContent([hint(self.game.key("party"), "adds the party")])
        return _order(party, state.lights, width)


@identity_cache(4)
def _order(party: Party, lights: Sequence[Light], width: int) -> PaneContent:
    ranks, members = party.marching(), {member.name: member for member in party.members}
    longest = min((member.acted for member in party.adventurers), default=0) if party.taking_turns else None
    lines = []
    for place, rank in enumerate(ranks):
        first, *others = (_member(lights, members[name], longest) for name in rank)
        abreast = [first, *(line(muted("+ "), other) for other in others)]
        lines += listed(abreast, width, " ", rank_label(place, len(ranks)))
    for presence in ("away", "dead"):
        if absent := [member.name for member in party.members if member.presence == presence]:
            lines += wrap(muted(", ".join(absent)), width, muted(f"  {presence}  "))
    in_brief = (joined((_name(members[name]) for name in rank), " + ") for rank in ranks)
    brief = listed(in_brief, width, " › ", muted("▲ "))
    return PaneContent(lines, muted(_tag(party)), brief=brief)


def number_key(member: Member) -> str:
    """Return the digit that picks a member in a dialog."""
    return str(member.number % 10) if member.number <= 10 else ""


def rank_label(place: int, ranks: int) -> Content:
    if place == 0:
        return muted("▲ front ")
    return muted("  rear  " if place == ranks - 1 else " " * 8)


def _tag(party: Party) -> str:
    if party.default is None:
        return ""
    return "default" if party.in_default_order else "changed"


def hit_points(member: Member) -> Text:
    """Return a member's hit points in colour, or "" if they are not tracked."""
    if member.hp is None:
        return ""
    if member.hp == 0 and member.strength is None:  # In some games they fight on while they have STR.
        return "down", "$danger bold"
    hurt = 2 * member.hp <= (member.max_hp or 0)
    return f"{member.hp}/{member.max_hp or member.hp}", "$danger bold" if hurt else "$good"


def lights_held(lights: Sequence[Light], member: Member) -> list[Text]:
    kinds = dict.fromkeys(light.kind for light in lights if light.holder == member.id and light.lit)
    return [(kind, "$flame") for kind in kinds]


def _name(member: Member) -> Content:
    return joined([bold(member.name), hit_points(member)], " ")


def _member(lights: Sequence[Light], member: Member, longest: int | None) -> Content:
    notes: list[Text] = [
        *lights_held(lights, member),
        muted(member.role) if member.role != "character" else "",
        (f"exhaustion {member.exhaustion}", "$caution") if member.exhaustion else "",
        (member.condition, "$caution"),
        (member.deed, "$cold") if longest is not None else "",
    ]
    details = joined(notes, ", ")
    waiting = " ◂ next" if member.acted == longest and member.role != "mount" else ""
    return line(_name(member), line(muted(" ("), details, muted(")")) if details else "", (waiting, "$good bold"))
