"""The keys for importing and for random tables."""

from crawltracker.ui.prep import chooser, tables
from crawltracker.ui.subject import Action, Subject, Topic

SUBJECT = Subject(
    Topic.NOTES,
    actions={
        "tables": Action("T", "Random tables", tables.show),
        "import": Action("I", "Import an adventure, a map, tables or monsters", chooser.show),
    },
)
