"""The Marching order pane shows who walks where, with the hit points, AC and conditions of each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Offset

from crawltracker.session.records.lights import Light
from crawltracker.session.records.party import Member, Party
from crawltracker.session.state import State
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import Text, bold, fit, health_bar, hint, joined, line, listed, muted, wrap
from crawltracker.views import fighters

_LONGEST_NAME = 16
_BAR = 5


class _Marcher(NamedTuple):
    """This is all that a member's rows are drawn from, so that they can be kept from key to key."""

    name: str
    points: Text  # Empty if hit points are not tracked.
    health: float  # The share of them that is left.
    ac: int | None
    extras: tuple[Text, ...]  # Lights and the role.
    troubles: tuple[Text, ...]  # These are never left out.
    turn: Text  # The mark of whoever has waited longest, when the party takes turns.


type _Ranks = tuple[tuple[_Marcher, ...], ...]


class OrderPane(Pane):
    TITLE = "Marching order"
    ACTION = "order"

    def clicked(self, at: Offset | None) -> None:
        self.game.app.action_follow("action", "order" if self.game.state.party.members else "party")

    def draw(self, width: int) -> PaneContent:
        state, party = self.game.state, self.game.state.party
        if not party.members:
            return PaneContent([hint(self.game.key("party"), "adds the party")])
        marchers = {member.name: _marcher(state, member) for member in party.present}
        ranks = tuple(tuple(marchers[name] for name in rank) for rank in party.marching())
        lines, brief = _drawn(ranks, fighters.armour_name(state.rules), width)
        for presence in ("away", "dead"):
            if absent := [member.name for member in party.members if member.presence == presence]:
                lines = lines + wrap(muted(", ".join(absent)), width, muted(f"  {presence}  "))
        return PaneContent(lines, muted(_tag(party)), brief=brief)


def number_key(member: Member) -> str:
    """Return the digit that picks a member in a dialog."""
    return str(member.number % 10) if member.number <= 10 else ""


def rank_label(place: int, ranks: int) -> Content:
    if place == 0:
        return muted("▲ front ")
    return muted("  rear  " if place == ranks - 1 else " " * 8)


def hit_points(member: Member) -> Text:
    """Return a member's hit points in colour, or "" if they are not tracked."""
    if member.hp is None:
        return ""
    return f"{member.hp}/{member.max_hp or member.hp}", _health_style(_health(member))


def lights_held(lights: Sequence[Light], member: Member) -> list[Text]:
    kinds = dict.fromkeys(light.kind for light in lights if light.holder == member.id and light.lit)
    return [(kind, "$flame") for kind in kinds]


def troubles(state: State, member: Member) -> list[str]:
    """Return what ails a member besides lost hit points."""
    return [
        *(["down"] if member.hp == 0 and state.rules.wounds.at_zero == "down" else []),
        *fighters.member_conditions(state, member),
        *([f"exhaustion {member.exhaustion}"] if member.exhaustion else []),
        *([f"STR {member.strength}"] if member.strength_lost and member.strength is not None else []),
    ]


def _tag(party: Party) -> str:
    if party.default is None:
        return ""
    return "default" if party.in_default_order else "changed"


def _health(member: Member) -> float:
    return min(1, (member.hp or 0) / (member.max_hp or member.hp or 1))


def _health_style(health: float) -> str:
    if health <= 0.5:
        return "$danger bold"
    return "$good" if health == 1 else "$caution"


def _marcher(state: State, member: Member) -> _Marcher:
    notes: list[Text] = [(words, "$danger bold" if member.hp == 0 else "$secret") for words in troubles(state, member)]
    if member.temp_hp:
        notes.insert(0, (f"+{member.temp_hp} hp", "$cold"))
    turn: Text = ""
    if state.party.taking_turns and member.role != "mount":
        notes += [(member.deed, "$cold")] if member.deed else []
        if member.acted == min(each.acted for each in state.party.adventurers):
            turn = "◂ next", "$good bold"
    extras = lights_held(state.lights, member) + ([(member.role, "$muted")] if member.role != "character" else [])
    return _Marcher(member.name, hit_points(member), _health(member), member.ac, tuple(extras), tuple(notes), turn)


@lru_cache(maxsize=8)
def _drawn(ranks: _Ranks, armour: str, width: int) -> tuple[list[Content], list[Content]]:
    """Return the pane's lines, and its brief ones. Members with numbers get a row each, and the others one a rank."""
    has_numbers = any(each.points or each.ac is not None for rank in ranks for each in rank)
    lines = _table(ranks, armour, width) if has_numbers else _by_rank(ranks, width)
    in_brief = (joined(map(_in_brief, rank), " + ") for rank in ranks)
    return lines, listed(in_brief, width, " › ", muted("▲ "))


def _in_brief(marcher: _Marcher) -> Content:
    """A member's words are kept on one line by spaces that do not break."""
    return joined([bold(marcher.name), marcher.points, *marcher.troubles], "\u00a0")


def _by_rank(ranks: _Ranks, width: int) -> list[Content]:
    def described(marcher: _Marcher) -> Content:
        details = joined([*marcher.extras, *marcher.troubles], ", ")
        return joined([bold(marcher.name), line(muted("("), details, muted(")")) if details else "", marcher.turn], " ")

    lines = []
    for place, (first, *others) in enumerate(ranks):
        abreast = [described(first), *(line(muted("+ "), described(other)) for other in others)]
        lines += listed(abreast, width, " ", rank_label(place, len(ranks)))
    return lines


def _table(ranks: _Ranks, armour: str, width: int) -> list[Content]:
    """A "+" marks who walks abreast of the one above. Troubles that do not fit beside a member go underneath."""
    everyone = [each for rank in ranks for each in rank]
    points_width = max(line(each.points).cell_length for each in everyone)
    armour_width = max(0 if each.ac is None else len(f" {armour} {each.ac}") for each in everyone)
    numbers_width = (points_width + _BAR + 2 if points_width else 0) + armour_width
    names_width = min(max(line(each.name).cell_length for each in everyone), _LONGEST_NAME, width - 2 - numbers_width)
    lines = []
    for place, rank in enumerate(ranks):
        for beside, each in enumerate(rank):
            mark = "+ " if beside else "  " if place else "▲ "
            ac = line(muted(f" {armour} "), str(each.ac)) if each.ac is not None else ""
            row = line(
                muted(mark), fit(bold(each.name), names_width), _gauge(each, points_width), fit(ac, armour_width)
            )
            lines += _with_notes(row, each, width)
    return lines


def _gauge(marcher: _Marcher, points_width: int) -> Content:
    if not marcher.points:
        return line(" " * (points_width + _BAR + 2) if points_width else "")
    points = line(marcher.points)
    filled = health_bar(marcher.health, _BAR, _health_style(marcher.health))
    return line(points.pad_left(points_width + 1 - points.cell_length), " ", filled)


def _with_notes(row: Content, marcher: _Marcher, width: int) -> list[Content]:
    """A light or a role is named only where there is room for it."""
    for notes in ((*marcher.troubles, *marcher.extras), marcher.troubles):
        words = joined([joined(notes, ", "), marcher.turn], " ")
        if not words or row.cell_length + 1 + words.cell_length <= width:
            return [line(row, " ", words) if words else row]
    return [row, *wrap(words, width, "    ")]
