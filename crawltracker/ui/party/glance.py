"""Sums up each group of a split party: where it is, whether it is in the dark or a fight, and its time in hand."""

from typing import NamedTuple

from textual.content import Content

from crawltracker.rules.durations import roughly
from crawltracker.session.encounters import sites
from crawltracker.session.lights import lights
from crawltracker.session.party import groups
from crawltracker.session.records.party import Group
from crawltracker.session.state import State
from crawltracker.ui.widgets.text import joined, line
from crawltracker.views.log import place_title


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
