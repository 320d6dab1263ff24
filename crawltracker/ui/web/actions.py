"""Lists the key that opens the players' view to browsers, and the mark that says it is on."""

from crawltracker.ui.controller import GameController
from crawltracker.ui.subject import Action, Subject, Topic
from crawltracker.ui.web import panel
from crawltracker.ui.web.server import WebServer
from crawltracker.ui.widgets.text import Text, link


def _marks(game: GameController) -> list[Text]:
    web = game.service(WebServer)
    if not web.is_on:
        return []
    return [link((f"{'LAN' if web.lan else 'web'} {web.watchers} watching", "$cold"), "action", "browser")]


SUBJECT = Subject(
    Topic.PROGRAM,
    actions={"browser": Action("W", "Players' view: on phones and TVs", panel.open_panel)},
    marks=_marks,
)
