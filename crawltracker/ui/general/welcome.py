"""The first launch asks which game is played, and then shows one short form."""

import re
from collections.abc import Sequence

from crawltracker.rules.text import match
from crawltracker.session.records.dungeon import UNNAMED
from crawltracker.settings.toml_files import DEFAULT_RULES
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.form import Field, Form
from crawltracker.ui.dialogs.picker import Picker, Row
from crawltracker.ui.general.settings import game_rows
from crawltracker.ui.prep.chooser import FileChooser

_NONE = "-"
_ROLLERS = {"the app": "auto", "players": "players", "everyone": "manual"}
_FIELDS = (
    Field("party", "The party", "front to back: Ada, Bo 8 hp AC 14, Dee (hireling)"),
    Field("dungeon", "The dungeon", "its name, or - to begin outside"),
    Field("light", "Who has a torch?", "the first of them if empty; - for nobody"),
    Field("dice", "Who rolls dice?", "the app if empty", list(_ROLLERS)),
)
_BETWEEN_NAMES = re.compile(r"[,;+&]| and ")
_ONE_NAME = re.compile(r"[^\s(]+(?:\s*\(.*?\)|\s+(?:ac|hp):? ?-?\d+|\s+\d+(?:/\d+)?(?: ?hp\b)?)*", re.IGNORECASE)


class Welcome(Form):
    visits_every_field = True
    full = True  # The panes are not yet those of the chosen game.

    def __init__(self, game: GameController, rules: str = "", party: str = "") -> None:
        self._rules = rules
        below = game.state.dungeon
        fields = [field for field in _FIELDS if not (below and field.name == "dungeon")]
        title = f"Welcome. Who goes down into {below.name}?" if below else "Welcome. Who goes down, and where?"
        super().__init__(game, title, fields, lambda answers: self.begin(**answers), {"party": party})
        if party:
            self.go_to(1)

    def _perform(self, verb: str, **values: str) -> None:
        self.game.campaign.perform(self.game.command(verb, **values))

    def _bearers(self, light: str, outside: bool) -> list[str]:
        names = [member.name for member in self.game.state.party.adventurers]
        if not light:
            return [] if outside else names[:1]
        if light.casefold() in map(str.casefold, names):
            return [light]
        return [] if light == _NONE else _names(light)

    def begin(self, party: str = "", dungeon: str = "", light: str = "", dice: str = "") -> None:
        game = self.game
        with game.campaign.together():
            if self._rules not in ("", game.state.rules.name):
                self._perform("ruleset", name=self._rules)
            if party:
                self._perform("party add-all", names=", ".join(_names(party)))
            if dungeon == _NONE:
                self._perform("hex at", hex=game.state.wilds.hex)
            elif not game.state.dungeon:
                self._perform("enter", name=dungeon or UNNAMED)
            for who in self._bearers(light, outside=dungeon == _NONE):
                self._perform("light", who=who)
            if dice:
                self._perform("dice", mode=_ROLLERS[match("roller", dice, _ROLLERS)])
        self.close()
        keys = f"{game.key('undo')} undoes anything, and {game.key('help')} lists the keys"
        game.say(f"Everything is saved as you go. {keys}.")

    def keys(self) -> Keys:
        return super().keys() | {"escape": ("skip", self.begin)}


class GameChoice(Picker):
    """A GM who starts by typing the party's names plays the default game, and goes on from there."""

    full = True
    placeholder = "Choose one, or type its name. The settings can change it later"

    def __init__(self, game: GameController) -> None:
        below = game.state.dungeon
        where = f" in {below.name}" if below else ""
        super().__init__(game, f"Welcome. Which game do you play{where}?", typing=True)

    def listing(self, text: str) -> Sequence[Row]:
        game = self.game
        rows = game_rows(lambda rules: Welcome(game, rules).open(), text)
        party = Row(f"{game.state.rules.title}, with the party {text}", lambda: Welcome(game, party=text).open())
        adventure = Row("I have an adventure to run", self._choose_adventure, "From its PDF, or a text file", stay=True)
        return (rows or [party]) if text or game.state.dungeons else [*rows, adventure]

    def _choose_adventure(self) -> None:
        """Once it is imported, the welcome begins again at its entrance."""
        FileChooser(self.game, then=lambda: show(self.game)).open()

    def _skip(self) -> None:
        self.close()
        Welcome(self.game).begin()

    def keys(self) -> Keys:
        return super().keys() | {"escape": ("skip", self._skip)}


def _names(text: str) -> list[str]:
    """Commas part names. Without any, spaces do, apart from those before numbers or a role in brackets."""
    parts = _BETWEEN_NAMES.split(text) if _BETWEEN_NAMES.search(text) else _ONE_NAME.findall(text)
    return [name.strip() for name in parts if name.strip()]


def show(game: GameController) -> None:
    """A campaign that was made with other rules than the default has had its game chosen."""
    dialog = GameChoice(game) if game.state.rules.name == DEFAULT_RULES else Welcome(game)
    dialog.open()


def greet(game: GameController, new: bool = False) -> None:
    """Open the first form if nothing has been played yet, or say how to find the way round the demo."""
    if new or game.campaign.untouched():
        show(game)
    elif game.campaign.throwaway:
        words, games = f"{game.key('help')} then r", f"{game.key('palette')} then “game”"
        game.say(f"A demo: {words} explains its words, and {games} plays it by your rules")
