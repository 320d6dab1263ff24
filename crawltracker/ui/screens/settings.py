"""Settings in play: who rolls, the theme, and every house rule."""

from functools import partial

from crawltracker.language.rule_notes import note_on
from crawltracker.rules import house_rules
from crawltracker.settings import remembered
from crawltracker.settings.toml_files import built_in_rulesets
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Span, line
from crawltracker.ui.screens import prompt
from crawltracker.ui.screens.form import Field, Form
from crawltracker.ui.screens.picker import Picker, Row, matching

_ROLLERS = {
    "auto": "the app rolls everything",
    "players": "players roll their own, the app the rest",
    "manual": "every die is real",
}


def _change(desk: Desk, key: str, value: str) -> None:
    if value in ("true", "false"):
        desk.do("rule", key=key, value="false" if value == "true" else "true")
        return

    def send(form: Form) -> None:
        desk.play(desk.command("rule", key=key, value=form.values.get("value", "")), form.close)

    Form(desk, note_on(key), [Field("value", key, f"now {value}", required=True)], {}, send).open()


def _rollers(desk: Desk) -> None:
    rows = [Row(mode, partial(desk.do, "dice", mode=mode), meaning, mode[0]) for mode, meaning in _ROLLERS.items()]
    Picker(desk, "Who rolls the dice?", lambda text: rows).open()


def _rulesets(desk: Desk) -> None:
    rows = [Row(name, partial(desk.do, "ruleset", name=name)) for name in built_in_rulesets()]
    rows.append(Row("A file of your own…", partial(prompt.show, desk, "ruleset ")))
    Picker(desk, "Play by which rules? This replaces every house rule", lambda text: rows).open()


def themes(desk: Desk) -> None:
    def choose(name: str) -> None:
        desk.app.theme = name
        remembered.remember(theme=name)

    rows = [
        (name, Row(name, partial(choose, name), "dark" if theme.dark else "light", stay=True))
        for name, theme in desk.app.available_themes.items()
    ]
    Picker(
        desk, "Theme", lambda text: matching(text, sorted(rows, key=lambda pair: pair[0] != "torchlight")), typing=True
    ).open()


def show(desk: Desk) -> None:
    def listing(text: str) -> list[Row]:
        state = desk.state
        settings = [
            ("dice", state.luck.mode, "Who rolls: the app, or real dice", partial(_rollers, desk)),
            ("theme", desk.app.theme, "The colours of the screen", partial(themes, desk)),
            ("ruleset", state.rules.name, "The rules that the values below began from", partial(_rulesets, desk)),
            *(
                (key, value, note_on(key), partial(_change, desk, key, value))
                for key, value in house_rules.values(state.rules).items()
            ),
        ]
        return matching(
            text,
            (
                (f"{key} {note}", Row(key, choose, line(Span(f"{value:<10} ", "plain bold"), note), stay=True))
                for key, value, note, choose in settings
            ),
        )

    picker = Picker(desk, "Settings and house rules", listing, typing=True)
    picker.full, picker.verb = True, "change"
    picker.open()
