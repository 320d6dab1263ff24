from crawltracker.ui.controller import GameController
from crawltracker.ui.subject import Action, PaneSpec, Subject, hinted, lazy


def _recall(game: GameController) -> None:
    game.show_previously = True


SUBJECT = Subject(
    actions={
        "note": Action("n", "A note for yourself", lazy("dialogs.prompt.show", "note "), hinted("note", 60, 80)),
        "tell": Action("N", "A note that the players see", lazy("dialogs.prompt.show", "tell ")),
        "search": Action("/", "Search the log; edit, pin or strike a note", lazy("log.search.show")),
        "previously": Action("", "Previously: notes, timers and unexplored exits", _recall),
    },
    panes=(
        PaneSpec(lazy("log.previously_pane.PreviouslyPane"), "middle", 0, lambda game: game.show_previously),
        PaneSpec(lazy("log.log_pane.LogPane"), "middle", 100, lambda game: True),
    ),
    links={"note": lazy("log.search.revise")},
)
