from crawltracker.ui.subject import Action, Subject, lazy

SUBJECT = Subject(
    actions={
        "tables": Action("T", "Random tables", lazy("prep.tables.show")),
        "import": Action("I", "Import a dungeon, tables, monsters or hexes", lazy("dialogs.prompt.show", "import ")),
    }
)
