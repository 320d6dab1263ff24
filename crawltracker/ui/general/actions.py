"""Lists the keys for the program itself: undo, settings, campaigns and the prompt."""

from crawltracker.ui.dialogs import prompt
from crawltracker.ui.general import corrections, exporting, settings
from crawltracker.ui.general.campaigns import CampaignList
from crawltracker.ui.general.settings import Settings
from crawltracker.ui.subject import Action, Subject, Topic, hinted

SUBJECT = Subject(
    Topic.PROGRAM,
    actions={
        "undo": Action("u ctrl+z", "Undo", lambda game: game.do("undo"), hinted("undo", 50, 50)),
        "redo": Action("U ctrl+y", "Redo", lambda game: game.do("redo")),
        "correct": Action("z", "Correct an old mistake, without undoing", corrections.show),
        "export": Action("O", "Write a recap or a map to a file", exporting.show),
        "settings": Action(",", "House rules, real dice and the theme", Settings.show),
        "prompt": Action(":", "The command prompt", prompt.show, hinted("command", 999, 999)),
        "campaigns": Action("C", "Campaigns: switch, make, rename, remove, restore", CampaignList.show),
        "theme": Action("", "Choose a theme", settings.themes),
        "quit": Action("q", "Quit; everything is saved already", lambda game: game.app.exit()),
    },
)
