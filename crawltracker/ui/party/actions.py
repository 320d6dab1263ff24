from crawltracker.ui.subject import Action, PaneSpec, Subject, hinted, lazy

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
        "supplies": Action("s", "Supplies", lazy("party.supplies.show"), hinted("supplies", outside=90)),
    },
    panes=(
        PaneSpec(lazy("party.supplies_pane.SuppliesPane"), "left", 20, lambda game: game.in_the_wilds),
        PaneSpec(lazy("party.order_pane.OrderPane"), "left", 30, lambda game: True),
    ),
)
