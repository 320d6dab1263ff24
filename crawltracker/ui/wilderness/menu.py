"""This menu holds the less common actions among hexes and on a journey."""

from functools import partial

from crawltracker.rules.text import plural
from crawltracker.session.wilderness import days
from crawltracker.session.wilderness.events import ChallengeMet
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import asking_row, doing_row, switch_row
from crawltracker.ui.dialogs.picker import menu

# The key of the row that meets each kind of challenge.
_MEETS = {"navigation": "n", "obstacle": "d", "search": "s", "tracking": "a", "foraging": "f", "other": "k"}


def show(game: GameController) -> None:
    state, asking, doing = game.state, partial(asking_row, game), partial(doing_row, game)
    if state.stage:
        rows = [
            asking("t", "Travel, with the players' totals", "travel"),
            asking("f", "Forage on this stage", "gather"),
            asking("p", "Change the pace", "pace"),
            asking("n", "Navigate", "navigate"),
            asking("e", "Encounter: distance and staging", "encounter"),
            asking("d", "Obstacle: a delay", "delay"),
            asking("o", "Obstacle: exhaustion", "exhaustion"),
            asking("s", "Search the land", "search"),
            asking("a", "Follow tracks", "track"),
            doing("l", "Pick up a lost trail", "trail"),
            doing("u", "Pass over this stage", "travel", uneventful="yes"),
            asking("k", "Make a check", "check"),
        ]
        due = [_MEETS.get(alarm.event.challenge) for alarm in game.alarms if isinstance(alarm.event, ChallengeMet)]
        rows.sort(key=lambda row: row.key not in due)
    else:
        tonight = f"{plural(days.tonight(state), 'level')} of exhaustion tonight"
        rows = [
            switch_row(game, "h", "Hustle", "hustle", state.wilds.hustle, f"twice as far; {tonight}"),
            asking("f", "Forage for the day", "forage"),
            asking("o", "Exhaustion: add or remove", "exhaustion"),
            asking("s", "Pass over uneventful days", "skip"),
            asking("w", "Wander with no destination", "wander"),
            asking("e", "An encounter now", "encounter"),
            asking("p", "Place the party in a hex", "hex at"),
            asking("t", "Pass days in town", "town"),
            asking("k", "Make a check", "check"),
        ]
    menu(game, "More to do here", rows)
