"""Lists the keys for importing, for tracing maps and for random tables."""

from crawltracker.ui.prep import chooser, map_menu, tables, tracing
from crawltracker.ui.subject import Action, Subject, Topic

SUBJECT = Subject(
    Topic.NOTES,
    actions={
        "tables": Action("T", "Random tables", tables.show),
        "import": Action("I", "Import an adventure, a map, tables or monsters", chooser.show),
        "trace": Action("P", "Trace a map picture, or draw a floor plan", map_menu.show),
    },
    marks=tracing.marks,
)
