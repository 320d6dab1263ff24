"""Lists the keys and panes for the party, its groups and its supplies."""

from crawltracker.ui.controller import GameController
from crawltracker.ui.party import (
    arranging,
    groups_pane,
    order_pane,
    splitting,
    supplies,
    town_pane,
)
from crawltracker.ui.party.members import PartyList
from crawltracker.ui.subject import Action, Hint, PaneSpec, Subject, Topic, hinted


def _is_split(game: GameController) -> bool:
    return bool(game.state.groups)


def _loyalty_due(game: GameController) -> str:
    due = (member.name for member in game.state.party.everyone if member.loyalty_due)
    return "" if game.underground else next(due, "")


SUBJECT = Subject(
    Topic.PARTY,
    actions={
        "order": Action("o", "Arrange the marching order", arranging.show, hinted("order", underground=110)),
        "party": Action(
            "p",
            "The party: add, edit, away, dead, whose turn",
            PartyList.show,
            hinted("party", outside=120),
        ),
        "loyalty": Action(
            "L",
            "Check the loyalty of the next hireling",
            lambda game: game.do("loyalty", who=_loyalty_due(game)),
            lambda game: Hint(5, f"loyalty of {_loyalty_due(game)}"),
            applies=lambda game: bool(_loyalty_due(game)),
            in_rules=lambda state: state.rules.members.loyalty_after_delve,
        ),
        "split": Action(
            "S",
            "Split the party, or regroup",
            splitting.show,
            lambda game: Hint(45, "regroup") if _is_split(game) else None,
        ),
        "next-group": Action(
            "tab",
            "Turn to the next group of a split party",
            lambda game: splitting.step(game, 1),
            lambda game: Hint(4, "group"),
            applies=_is_split,
        ),
        "previous-group": Action(
            "shift+tab", "Turn to the group before", lambda game: splitting.step(game, -1), applies=_is_split
        ),
        "supplies": Action("s", "Supplies", supplies.show, hinted("supplies", outside=90)),
    },
    panes=(
        PaneSpec(town_pane.TownPane, "right", 10, lambda game: game.between_delves),
        PaneSpec(supplies.SuppliesPane, "left", 20, lambda game: game.in_the_wilds),
        PaneSpec(order_pane.OrderPane, "left", 30, lambda game: not _is_split(game)),
        PaneSpec(groups_pane.GroupsPane, "left", 30, _is_split),
    ),
    links={"group": splitting.turn_to},
)
