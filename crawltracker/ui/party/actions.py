from crawltracker.ui.controller import GameController
from crawltracker.ui.subject import Action, Hint, PaneSpec, Subject, hinted, lazy


def _is_split(game: GameController) -> bool:
    return bool(game.state.groups)


SUBJECT = Subject(
    actions={
        "order": Action(
            "o", "Arrange the marching order", lazy("party.arranging.show"), hinted("order", underground=110)
        ),
        "party": Action(
            "p",
            "The party: add, edit, away, dead, whose turn",
            lazy("party.members.show"),
            hinted("party", outside=120),
        ),
        "split": Action(
            "S",
            "Split the party, or regroup",
            lazy("party.splitting.show"),
            lambda game: Hint(45, "regroup") if _is_split(game) else None,
        ),
        "next-group": Action(
            "tab",
            "Turn to the next group of a split party",
            lazy("party.splitting.step", 1),
            lambda game: Hint(4, "group"),
            applies=_is_split,
        ),
        "previous-group": Action(
            "shift+tab", "Turn to the group before", lazy("party.splitting.step", -1), applies=_is_split
        ),
        "supplies": Action("s", "Supplies", lazy("party.supplies.show"), hinted("supplies", outside=90)),
    },
    panes=(
        PaneSpec(lazy("party.supplies_pane.SuppliesPane"), "left", 20, lambda game: game.in_the_wilds),
        PaneSpec(lazy("party.order_pane.OrderPane"), "left", 30, lambda game: not _is_split(game)),
        PaneSpec(lazy("party.groups_pane.GroupsPane"), "left", 30, _is_split),
    ),
    links={"group": lazy("party.splitting.turn_to")},
)
