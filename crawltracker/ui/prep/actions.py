"""The keys for importing and for random tables."""

from crawltracker.ui.dialogs import prompt
from crawltracker.ui.prep import tables
from crawltracker.ui.subject import Action, Subject, Topic

SUBJECT = Subject(
    Topic.NOTES,
    actions={
        "tables": Action("T", "Random tables", tables.show),
        "import": Action("I", "Import a dungeon, tables, monsters or hexes", lambda game: prompt.show(game, "import ")),
    },
)
