"""The key that opens the players' view to browsers, and the mark that says it is on."""

from crawltracker.ui.controller import GameController
from crawltracker.ui.subject import Action, Subject, lazy
from crawltracker.ui.widgets.text import Text, link


def _marks(game: GameController) -> list[Text]:
    web = game.web
    if web is None or not web.is_on:
        return []
    return [link((f"{'LAN' if web.lan else 'web'} {web.watchers} watching", "$cold"), "action", "browser")]


SUBJECT = Subject(
    actions={"browser": Action("W", "Show the players' view on phones and TVs", lazy("web.panel.open_panel"))},
    marks=_marks,
)
