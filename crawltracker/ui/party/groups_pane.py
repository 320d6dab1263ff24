"""The Groups pane stands in for the Marching order pane while the party is split."""

from collections.abc import Sequence

from textual.content import Content

from crawltracker.ui.pane import PaneContent
from crawltracker.ui.party.glance import GroupGlance, glance
from crawltracker.ui.party.order_pane import OrderPane
from crawltracker.ui.widgets.text import Text, fit, hint, joined, line, link, muted, rule, spread

_LEAST_NAMES_WIDTH = 6
_LEAST_ROOM_WIDTH = 4  # Enough for a room's number.


class GroupsPane(OrderPane):
    """This shows every group, and below them the present one's marching order."""

    TITLE = "Groups"

    def draw(self, width: int) -> PaneContent:
        groups, order = glance(self.game.state), super().draw(width)
        anyone_behind = any(group.in_hand for group in groups)
        return PaneContent(
            [*_in_full(groups, width), rule(width), *order.lines],
            muted("time in hand") if anyone_behind else hint(self.game.key("next-group"), "next"),
            brief=[*_in_brief(groups, width), *order.brief],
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
