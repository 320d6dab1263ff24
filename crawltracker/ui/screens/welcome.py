"""The first launch: one short form, and play starts."""

import re
from collections.abc import Iterator

from crawltracker.rules.text import match
from crawltracker.ui.desk import Desk
from crawltracker.ui.screens.form import Field, Form
from crawltracker.ui.screens.screen import Keys

_UNNAMED = "The dungeon"
_ROLLERS = {"the app": "auto", "players": "players", "everyone": "manual"}
_FIELDS = (
    Field("party", "The party", "front to back: Ada, Bo, Cy"),
    Field("dungeon", "The dungeon", "its name, or - to begin outside"),
    Field("light", "Who has a torch?", "the first of them if empty; - for nobody"),
    Field("dice", "Who rolls dice?", "the app if empty", list(_ROLLERS)),
)


def _names(text: str) -> list[str]:
    """Commas part names. Without any, spaces do."""
    parts = re.split(r"[,;+&]| and ", text) if re.search(r"[,;+&]| and ", text) else text.split()
    return [name.strip() for name in parts if name.strip()]


class Welcome(Form):
    walks = True

    def __init__(self, desk: Desk) -> None:
        below = desk.state.dungeon
        fields = [field for field in _FIELDS if not (below and field.name == "dungeon")]
        title = f"Welcome. Who goes down into {below.name}?" if below else "Welcome. Who goes down, and where?"
        super().__init__(desk, title, fields, {}, lambda form: self._begin())

    def _commands(self, party: str, dungeon: str, light: str, dice: str) -> Iterator[tuple[str, dict[str, str]]]:
        names = _names(party)
        yield from (("party add", {"name": name}) for name in names)
        if dungeon == "-":
            yield "hex at", {"hex": self.desk.state.wilds.hex}
        elif not self.desk.state.dungeon:
            yield "enter", {"name": dungeon or _UNNAMED}
        one_name = light.casefold() in map(str.casefold, names)
        bearers = [] if light == "-" else [light] if one_name else _names(light) or names[: dungeon != "-"]
        yield from (("light", {"who": who}) for who in bearers)
        if dice:
            yield "dice", {"mode": _ROLLERS[match("roller", dice, _ROLLERS)]}

    def _begin(self, skip: bool = False) -> None:
        desk = self.desk
        with desk.campaign.together():
            for verb, values in self._commands(*("" if skip else self.value(field) for field in _FIELDS)):
                desk.campaign.perform(desk.command(verb, **values))
        self.close()
        desk.say(
            f"Everything is saved as you go. {desk.key('undo')} undoes anything, and {desk.key('help')} lists the keys."
        )

    def keys(self) -> Keys:
        return super().keys() | {"escape": ("skip", lambda: self._begin(skip=True))}


def show(desk: Desk) -> None:
    Welcome(desk).open()
