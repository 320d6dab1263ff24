"""Sums up each group of a split party. Their pane then stands in for the Marching order pane."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from crawltracker.rules.durations import roughly
from crawltracker.session.encounters import sites
from crawltracker.session.lights import lights
from crawltracker.session.party import groups
from crawltracker.session.records.party import Group
from crawltracker.session.state import State
from crawltracker.ui.pane import PaneContent
from crawltracker.ui.party.order_pane import OrderPane
from crawltracker.ui.widgets.text import Text, fit, hint, joined, line, link, muted, rule, spread
from crawltracker.views.log import place_title

_LEAST_NAMES_WIDTH = 6
_LEAST_ROOM_WIDTH = 4  # Enough for a room's number.


class GroupGlance(NamedTuple):
    number: int
    names: tuple[str, ...]
    place: str
    present: bool
    dark: bool
    trouble: str  # "fight", "foes" or nothing.
    unfinished: str  # The action's name.
    in_hand: str

    @property
    def who(self) -> str:
        return ", ".join(self.names)

    @property
    def warnings(self) -> Content:
        return joined([(self.trouble, "$caution bold"), ("DARK" if self.dark else "", "$danger bold")], " ")

    @property
    def facts(self) -> Content:
        return joined([self.place, self.warnings, (f"{self.in_hand} in hand" if self.in_hand else "", "$cold")], ", ")

    def in_a_sentence(self) -> Content:
        return line(f"{self.who} (", self.facts, ")")


def glance(state: State) -> list[GroupGlance]:
    """Sum up the groups, oldest first. There are none while the party is together."""
    return [_glance_at(state, group) for group in groups.every_group(state)] if state.groups else []


def _glance_at(state: State, group: Group) -> GroupGlance:
    return GroupGlance(
        number=group.number,
        names=tuple(member.name for member in state.party.in_group(group.number)),
        place=place_title(state, state.delve.dungeon, group.room),
        present=group.number == state.party.group,
        dark=lights.dark(state, group.number),
        trouble=_trouble(state, group),
        unfinished=group.unfinished[-1].action if group.unfinished else "",
        in_hand=roughly(group.behind) if group.behind else "",
    )


def _trouble(state: State, group: Group) -> str:
    if group.rounds is not None:
        return "fight"
    return "foes" if sites.standing(state, sites.room_key(state.delve.dungeon or "", group.room)) else ""


class GroupsPane(OrderPane):
    """This shows every group, and below them the present one's marching order."""

    TITLE = "Groups"

    def draw(self, width: int) -> PaneContent:
        glances, order = glance(self.game.state), super().draw(width)
        anyone_behind = any(group.in_hand for group in glances)
        return PaneContent(
            [*_in_full(glances, width), rule(width), *order.lines],
            muted("time in hand") if anyone_behind else hint(self.game.key("next-group"), "next"),
            brief=[*_in_brief(glances, width), *order.brief],
        )


def _names(group: GroupGlance, width: int) -> Content:
    """As many as fit, and then how many more: "Ada, Bo +3"."""
    for count in range(len(group.names), 0, -1):
        names, more = line(", ".join(group.names[:count])), len(group.names) - count
        rest = f" +{more}" if more else ""
        if names.cell_length + len(rest) <= width:
            break
    shown = fit(line(names.truncate(width - len(rest), ellipsis=True), rest), width)
    return line("▸ ", shown).stylize("$flame bold") if group.present else line("  ", shown).stylize("bold")


def _in_full(glances: Sequence[GroupGlance], width: int) -> list[Content]:
    """Two lines for each group."""
    lines = []
    for group in glances:
        who = spread(_names(group, width - 3 - len(group.in_hand)), (group.in_hand, "$cold bold"), width)
        unfinished = muted(f" · mid-{group.unfinished}" if group.unfinished else "")
        where = spread(line("  ", group.place, unfinished), group.warnings, width)
        lines += [link(row, "group", group.number) for row in (who, where)]
    return lines


def _in_brief(glances: Sequence[GroupGlance], width: int) -> list[Content]:
    """One line for each. A room's name gives way first, since its number is enough."""
    time_width = max(len(group.in_hand) for group in glances)
    ends: list[Text] = [
        joined([group.warnings, (group.in_hand.rjust(time_width), "$cold bold")], " ") for group in glances
    ]
    free = width - 4 - _LEAST_ROOM_WIDTH - max(line(end).cell_length for end in ends)
    names_width = min(max(line(group.who).cell_length for group in glances), width // 3, max(free, _LEAST_NAMES_WIDTH))
    return [
        link(spread(line(_names(group, names_width), " ", group.place), end, width), "group", group.number)
        for group, end in zip(glances, ends, strict=True)
    ]
