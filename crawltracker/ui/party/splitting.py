"""Splits the party, turns play from group to group, and hands an encounter to another group."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import all_of
from crawltracker.session.encounters import sites
from crawltracker.session.lights import lights
from crawltracker.session.records.party import Member
from crawltracker.ui.controller import GameController, Notice
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.picker import Picker, Row, choose_one, numbered
from crawltracker.ui.party.groups_pane import GroupGlance, glance
from crawltracker.ui.party.order_pane import hit_points, lights_held, number_key
from crawltracker.ui.widgets.text import joined, line, muted


class SplitList(Picker):
    """A member's number, or the space bar, marks who goes. With nobody marked, Enter sends the selected one."""

    def __init__(self, game: GameController) -> None:
        if not game.underground:
            raise Refusal(f"The party can split only in a dungeon; outside, {game.key('party')} marks members as away.")
        if len(game.state.party.everyone) < 2:
            raise Refusal(f"It takes two to split the party; {game.key('party')} adds members.")
        alone = len(game.state.party.present) == 1
        super().__init__(game, "The party is split" if alone else "Who splits off?")
        self._members = [] if alone else game.state.party.present
        self._marked: list[Member] = []
        self.empty = f"{game.state.party.present[0].name} is alone."

    def listing(self, text: str) -> Sequence[Row]:
        return list(map(self._row, self._members))

    def _row(self, member: Member) -> Row:
        box = ("[x] ", "$cold bold") if member in self._marked else muted("[ ] ")
        role = "" if member.role == "character" else member.role
        facts = joined([*lights_held(self.game.state.lights, member), hit_points(member), role])
        return Row(line(box, member.name), partial(self._mark, member), facts, number_key(member), stay=True)

    def _mark(self, member: Member) -> None:
        if member in self._marked:
            self._marked.remove(member)
        else:
            self._marked.append(member)

    @property
    def _leaving(self) -> list[Member]:
        return [member for member in self._members if member in self._marked] or [self._members[self.selected]]

    def below(self, width: int) -> list[Content]:
        """Says who would be without a light of their own, before they walk off into the dark."""
        if not self._members:
            return []
        holders = {light.holder for light in lights.shining(self.game.state)}
        staying = [member for member in self._members if member not in self._leaving]
        unlit = [part for part in (self._leaving, staying) if holders.isdisjoint(member.id for member in part)]
        names = [member.name for part in unlit for member in part]
        return [line((f"  No light of their own: {all_of(names)}" if names else "", "$caution"))]

    def _split(self) -> None:
        self.do_and_close("split", who=", ".join(member.name for member in self._leaving))

    def keys(self) -> Keys:
        state, keys = self.game.state, super().keys()
        if self._members:
            keys["enter"] = ("split off", self._split)
            keys["space"] = ("or a number marks", lambda: self.choose(self.selected))
        if state.groups:
            keys["r"] = ("regroup everyone here", partial(self.do_and_close, "regroup"))
            if sites.standing(state) or state.encounter.at is not None:
                keys["h"] = ("hand over the encounter", self.leaving_for(hand_over, self.game))
        return keys


def _turn(game: GameController, verb: str, group: GroupGlance) -> None:
    """Run a command that turns play to a group, and say how that group stands."""
    game.do(verb, who=group.names[0])
    now = next(each for each in glance(game.state) if each.present)
    game.notice = Notice(line((f"Now: {now.who} · ", "$cold"), now.facts))


def turn_to(game: GameController, number: int) -> None:
    for group in glance(game.state):
        if group.number == number and not group.present:
            _turn(game, "group", group)


def step(game: GameController, by: int) -> None:
    numbers = [group.number for group in glance(game.state)]
    if numbers:
        turn_to(game, numbers[(numbers.index(game.state.party.group) + by) % len(numbers)])


def hand_over(game: GameController) -> None:
    """Give the encounter to another group. It asks which only if there are several."""
    others = [group for group in glance(game.state) if not group.present]
    rows = [Row(group.who, partial(_turn, game, "encounter give", group), group.facts) for group in others]
    choose_one(game, "Which group meets them?", numbered(rows))
