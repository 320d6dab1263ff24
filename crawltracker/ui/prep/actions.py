"""Lists the keys for importing, for tracing maps and for random tables."""

from crawltracker.ui.controller import GameController
from crawltracker.ui.prep import chooser, map_menu, tables, tracing
from crawltracker.ui.subject import Action, Hint, Subject, Topic, not_fighting


def _tables_hint(game: GameController) -> Hint | None:
    """The GM's own tables matter most when the dice have just raised a banner."""
    if not game.state.tables:
        return None
    return Hint(27 if game.alarms else 34, "tables")


def _import_hint(game: GameController) -> Hint | None:
    """A campaign that has no rooms yet may have an adventure waiting to be brought in."""
    return None if game.state.rooms or game.state.hexes or game.state.stages else Hint(15, "import")


SUBJECT = Subject(
    Topic.PROGRAM,
    actions={
        "tables": Action("T", "Random tables", tables.show, _tables_hint),
        "import": Action(
            "I",
            "Import: an adventure, a map, tables or monsters",
            chooser.FileChooser.show,
            _import_hint,
            timely=not_fighting,
        ),
        "trace": Action("#", "Trace a map: from a picture, or on graph paper", map_menu.show, timely=not_fighting),
    },
    marks=tracing.marks,
)
