"""Lists the keys for the program itself: undo, settings, campaigns and the prompt."""

from crawltracker.ui.dialogs import prompt
from crawltracker.ui.general import corrections, exporting, settings
from crawltracker.ui.general.campaigns import CampaignList
from crawltracker.ui.general.settings import Settings
from crawltracker.ui.subject import Action, Subject, Topic, hinted, not_fighting

SUBJECT = Subject(
    Topic.PROGRAM,
    actions={
        "undo": Action("u ctrl+z", "Undo", lambda game: game.do("undo"), hinted("undo", 38, 36)),
        "redo": Action("U ctrl+y", "Redo", lambda game: game.do("redo")),
        "correct": Action("z", "Correct a mistake: one that is too old to undo", corrections.show),
        "export": Action("O", "Write a file: a recap, a map or the key", exporting.show, timely=not_fighting),
        "settings": Action(",", "Settings: house rules, real dice and the theme", Settings.show),
        "prompt": Action(":", "Type a command", prompt.show),
        "campaigns": Action(
            "C", "Campaigns: switch, make, rename, remove, restore", CampaignList.show, timely=not_fighting
        ),
        "theme": Action("", "Choose a theme", settings.themes),
        "quit": Action("q", "Quit: everything is saved already", lambda game: game.app.exit()),
    },
)
