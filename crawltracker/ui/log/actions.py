"""Lists the keys for notes and for searching the log, and the log's panes."""

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs import prompt
from crawltracker.ui.log import log_pane, previously_pane, search
from crawltracker.ui.log.search import LogSearch
from crawltracker.ui.subject import Action, PaneSpec, Subject, Topic, hinted


def _recall(game: GameController) -> None:
    game.show_previously = True


SUBJECT = Subject(
    Topic.PARTY,
    actions={
        "note": Action("n", "Note: for yourself", lambda game: prompt.show(game, "note "), hinted("note", 46, 80)),
        "tell": Action("N", "Tell the players: a note that they see", lambda game: prompt.show(game, "tell ")),
        "search": Action("/", "Search the log: and edit, pin or strike a note", LogSearch.show),
        "previously": Action("", "Previously: notes, timers and unexplored exits", _recall),
    },
    panes=(
        PaneSpec(previously_pane.PreviouslyPane, "main", 0, lambda game: game.show_previously),
        PaneSpec(log_pane.LogPane, "main", 100, lambda game: True),
    ),
    links={"note": search.revise},
)
