from crawltracker.session.lights import lights
from crawltracker.ui.controller import GameController
from crawltracker.ui.subject import Action, PaneSpec, Subject, hinted, lazy
from crawltracker.ui.widgets.text import Text


def _marks(game: GameController) -> list[Text]:
    return [(" DARK ", "$danger bold reverse")] if lights.dark(game.state) else []


SUBJECT = Subject(
    actions={
        "lights": Action(
            "t", "Torches: light, douse, pass, drop", lazy("danger.lights.show"), hinted("torch", underground=30)
        ),
        "calamity": Action("k", "The calamity timer and encounters", lazy("danger.menu.show")),
    },
    panes=(
        PaneSpec(lazy("danger.calamity_pane.CalamityPane"), "left", 10, lambda game: not game.in_the_wilds),
        PaneSpec(lazy("danger.torches_pane.TorchesPane"), "left", 20, lambda game: not game.in_the_wilds),
    ),
    marks=_marks,
)
