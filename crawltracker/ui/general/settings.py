"""The settings list changes the game, who rolls, the theme, and every house rule."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from crawltracker.language import features
from crawltracker.rules.ruleset import house_rules
from crawltracker.session.state import State
from crawltracker.settings import remembered
from crawltracker.settings.toml_files import DEFAULT_RULES, ruleset_titles
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs import prompt
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.form import Field, Form
from crawltracker.ui.dialogs.picker import Picker, Row, matching, menu
from crawltracker.ui.theme import TORCHLIGHT
from crawltracker.ui.widgets.text import line

_ROLLERS = {
    "auto": "the app rolls everything",
    "players": "players roll their own, the app the rest",
    "manual": "every die is real",
}


class Settings(Picker):
    title = "Settings and house rules"
    full = typing = True
    verb = "change"
    empty = "No rule of this game matches."
    placeholder = "Type to find one: torch, rest, initiative"

    def __init__(self, game: GameController) -> None:
        super().__init__(game)
        self._listed: set[str] = set()  # A rule stays in the list after a change that switches its section off.

    def listing(self, text: str) -> Sequence[Row]:
        game, state, offering = self.game, self.game.state, self.offering
        named = [
            _setting("dice", state.luck.mode, "Who rolls: the app, or real dice", partial(rollers, game)),
            _setting("theme", game.app.theme, "The colours of the screen", partial(themes, game)),
            _setting("ruleset", state.rules.name, "The game, which gives the values below", partial(games, game)),
        ]
        values = house_rules.values(state.rules)
        self._listed |= {key for key in values if features.offers(offering, "rules", key)}
        for key, value in values.items():
            if key in self._listed:
                label, note = _in_own_words(offering, key), house_rules.note_on(key)
                words, row = _setting(label, value, note, partial(_change, game, key, value))
                named.append((f"{words} {key}", row))
        return matching(text, named)

    def _start_over(self) -> None:
        self._listed.clear()
        self.relist()

    def keys(self) -> Keys:
        return super().keys() | self.everything_key(self._start_over)


def _in_own_words(state: State, key: str) -> str:
    """In a game whose countdown brings no calamities, its rules go by the game's name for it."""
    if features.has_calamities(state) or state.rules.offer.everything:
        return key
    return key.replace("calamity.", f"{state.rules.calamity.name.lower()}.")


def _setting(key: str, value: str, note: str, change: Callable[[], None]) -> tuple[str, Row]:
    return f"{key} {note}", Row(key, change, partial(line, (f"{value:<10} ", "$foreground bold"), note), stay=True)


def _change(game: GameController, key: str, value: str) -> None:
    if value in ("true", "false"):
        game.do("rule", key=key, value="false" if value == "true" else "true")
        return

    field = Field("value", _in_own_words(game.state, key), f"now {value}", required=True)
    Form(game, house_rules.note_on(key), [field], lambda answers: game.command("rule", key=key, **answers)).open()


def rollers(game: GameController) -> None:
    rows = [Row(mode, partial(game.do, "dice", mode=mode), meaning, mode[0]) for mode, meaning in _ROLLERS.items()]
    menu(game, "Who rolls the dice?", rows)


def games(game: GameController) -> None:
    rows = game_rows(lambda name: game.do("ruleset", name=name))
    rows.append(Row("A file of your own…", partial(prompt.show, game, "ruleset ")))
    menu(game, "Play by which rules? This replaces every house rule", rows)


def themes(game: GameController) -> None:
    def choose(name: str) -> None:
        game.app.theme = name
        remembered.remember(theme=name)

    ours_first = sorted(game.app.available_themes.values(), key=lambda theme: theme.name != TORCHLIGHT.name)
    named = [
        (theme.name, Row(theme.name, partial(choose, theme.name), "dark" if theme.dark else "light", stay=True))
        for theme in ours_first
    ]
    Picker(game, "Theme", lambda text: matching(text, named), typing=True).open()


def game_rows(choose: Callable[[str], object], typed: str = "") -> list[Row]:
    """Return the default game and then the rest by title, keeping those in which a word starts with `typed`."""
    starts_a_word = re.compile(rf"(?<!\w){re.escape(typed)}", re.IGNORECASE)
    games = sorted(ruleset_titles().items(), key=lambda game: (game[0] != DEFAULT_RULES, game[1]))
    return [
        Row(title, partial(choose, name), summary)
        for name, (title, summary) in games
        if starts_a_word.search(f"{name} {title} {_other_name(summary)}")
    ]


def _other_name(summary: str) -> str:
    """A summary may begin "Or Another Name:". The game is then found by that name too, and by its initials."""
    found = re.match(r"Or (.+?):", summary)
    return f"{found[1]} {''.join(filter(str.isupper, found[1]))}" if found else ""
