"""The settings list changes who rolls, the theme, and every house rule."""

from collections.abc import Callable, Sequence
from functools import partial

from crawltracker.rules.ruleset import house_rules
from crawltracker.settings import remembered
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs import prompt
from crawltracker.ui.dialogs.form import Field, Form
from crawltracker.ui.dialogs.picker import Picker, Row, matching, menu
from crawltracker.ui.general.games import game_rows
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

    def listing(self, text: str) -> Sequence[Row]:
        game, state = self.game, self.game.state
        named = [
            _setting("dice", state.luck.mode, "Who rolls: the app, or real dice", partial(_rollers, game)),
            _setting("theme", game.app.theme, "The colours of the screen", partial(themes, game)),
            _setting("ruleset", state.rules.name, "The rules that the values below began from", partial(_rules, game)),
        ]
        for key, value in house_rules.values(state.rules).items():
            named.append(_setting(key, value, house_rules.note_on(key), partial(_change, game, key, value)))
        return matching(text, named)


def _setting(key: str, value: str, note: str, change: Callable[[], None]) -> tuple[str, Row]:
    return f"{key} {note}", Row(key, change, partial(line, (f"{value:<10} ", "$foreground bold"), note), stay=True)


def _change(game: GameController, key: str, value: str) -> None:
    if value in ("true", "false"):
        game.do("rule", key=key, value="false" if value == "true" else "true")
        return

    def send(form: Form) -> None:
        game.play(game.command("rule", key=key, value=form.values.get("value", "")), form.close)

    Form(game, house_rules.note_on(key), [Field("value", key, f"now {value}", required=True)], {}, send).open()


def _rollers(game: GameController) -> None:
    rows = [Row(mode, partial(game.do, "dice", mode=mode), meaning, mode[0]) for mode, meaning in _ROLLERS.items()]
    menu(game, "Who rolls the dice?", rows)


def _rules(game: GameController) -> None:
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
