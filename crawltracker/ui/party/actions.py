"""Lists the keys and panes for the party, its groups and its supplies."""

from crawltracker.ui.controller import GameController
from crawltracker.ui.party import arranging, groups_pane, order_pane, splitting, supplies, town_pane
from crawltracker.ui.party.members import PartyList
from crawltracker.ui.subject import Action, Hint, PaneSpec, Subject, Topic, hinted


def _is_split(game: GameController) -> bool:
    return bool(game.state.groups)


def _loyalty_due(game: GameController) -> str:
    due = (member.name for member in game.state.party.everyone if member.loyalty_due)
    return "" if game.underground else next(due, "")


def _party_hint(game: GameController) -> Hint:
    return Hint(75 if game.state.party.members else 8, "party")


SUBJECT = Subject(
    Topic.PARTY,
    actions={
        "order": Action("o", "Marching order", arranging.OrderDialog.show, hinted("order", underground=110)),
        "party": Action(
            "p",
            "The party: add members, or change their numbers",
            PartyList.show,
            _party_hint,
        ),
        "loyalty": Action(
            "L",
            "Check loyalty: whether the next hireling stays",
            lambda game: game.do("loyalty", who=_loyalty_due(game)),
            lambda game: Hint(5, f"loyalty of {_loyalty_due(game)}"),
            applies=_loyalty_due,
        ),
        "split": Action(
            "S",
            "Split the party: or regroup",
            splitting.SplitList.show,
            lambda game: Hint(45, "regroup") if _is_split(game) else None,
        ),
        "next-group": Action(
            "tab",
            "Next group",
            lambda game: splitting.step(game, 1),
            lambda game: Hint(4, "group"),
            applies=_is_split,
        ),
        "previous-group": Action(
            "shift+tab", "Previous group", lambda game: splitting.step(game, -1), applies=_is_split
        ),
        "supplies": Action(
            "s", "Supplies: torches, rations and the rest", supplies.show, hinted("supplies", outside=90)
        ),
    },
    panes=(
        PaneSpec(town_pane.TownPane, "main", 10, lambda game: game.between_delves),
        PaneSpec(supplies.SuppliesPane, "side", 20, lambda game: game.in_the_wilds),
        PaneSpec(order_pane.OrderPane, "side", 30, lambda game: not _is_split(game)),
        PaneSpec(groups_pane.GroupsPane, "side", 30, _is_split),
    ),
    links={"group": splitting.turn_to},
)
