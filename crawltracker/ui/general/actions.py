from crawltracker.ui.controller import GameController
from crawltracker.ui.subject import Action, Subject, hinted, lazy


def greet(game: GameController, new: bool = False) -> None:
    """Open the first form, if nothing has been played yet."""
    if new or game.campaign.untouched():
        lazy("general.welcome.show")(game)


SUBJECT = Subject(
    actions={
        "undo": Action("u ctrl+z", "Undo", lambda game: game.do("undo"), hinted("undo", 50, 50)),
        "redo": Action("U ctrl+y", "Redo", lambda game: game.do("redo")),
        "correct": Action("z", "Correct an old mistake, without undoing", lazy("general.corrections.show")),
        "export": Action("O", "Write a recap or a map to a file", lazy("general.exporting.show")),
        "settings": Action(",", "House rules, real dice and the theme", lazy("general.settings.show")),
        "prompt": Action(":", "The command prompt", lazy("dialogs.prompt.show"), hinted("command", 999, 999)),
        "palette": Action("ctrl+p ;", "The palette of every command", lazy("general.palette.show")),
        "help": Action("? f1", "Help, with the rules in force", lazy("general.help.show")),
        "campaigns": Action("C", "Campaigns: switch, make, rename, remove, restore", lazy("general.campaigns.show")),
        "theme": Action("", "Choose a theme", lazy("general.settings.themes")),
        "quit": Action("q", "Quit; everything is saved already", lambda game: game.app.exit()),
    }
)
