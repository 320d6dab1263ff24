"""This menu writes a recap, a map or a dungeon's key to a file."""

from functools import partial

from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.command_form import CommandForm
from crawltracker.ui.dialogs.picker import Row, menu

_FOR_PLAYERS = "only what they know"
_FOR_THE_GM = "for your eyes alone"


def _ask_for_the_file(game: GameController, title: str, verb: str, name: str, **given: str) -> None:
    settled = {"players": "", "last": "", "format": "", "dungeon": ""} | given
    is_clear_which = game.underground or len(game.state.dungeons) == 1
    if not is_clear_which and (verb == "dungeon export" or given.get("format") == "svg"):
        del settled["dungeon"]
    form = CommandForm(game, verb, {"path": name}, settled)
    form.title, form.select_entry = title, True
    form.open()


def show(game: GameController) -> None:
    def row(key: str, label: str, detail: str, name: str, verb: str = "export", **given: str) -> Row:
        return Row(label, partial(_ask_for_the_file, game, label, verb, name, **given), detail, key)

    rows = [
        row("p", "The players' recap", _FOR_PLAYERS, "players-recap.md", players="yes"),
        row(
            "l",
            "The players' recap of the last night",
            _FOR_PLAYERS,
            "players-night.md",
            players="yes",
            last="yes",
        ),
        row("r", "Your own recap", _FOR_THE_GM, "gm-recap.md"),
    ]
    if game.state.dungeons:
        rows += [
            row("t", "The players' map, to print", _FOR_PLAYERS, "players-map.svg", players="yes", format="svg"),
            row("m", "Your own map, to print", _FOR_THE_GM, "gm-map.svg", format="svg"),
            row("d", "The dungeon's key, to edit and import again", "Markdown", "dungeon-key.md", "dungeon export"),
        ]
    menu(game, "Write to a file", rows)
