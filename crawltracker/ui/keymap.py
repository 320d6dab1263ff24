"""The one table of keys, which the footer, the help, the palette and the config file all go by."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from crawltracker.rules.refusal import Refusal, quoted, unknown
from crawltracker.settings import paths
from crawltracker.settings.toml_files import in_file, rebound_keys
from crawltracker.ui import deeds
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Target


class Action(NamedTuple):
    keys: str  # With spaces between.
    summary: str
    run: Callable[[Desk], None]


def _verb(name: str) -> Callable[[Desk], None]:
    return lambda desk: desk.do(name)


def _later(path: str, *arguments: object) -> Callable[[Desk], None]:
    """A function under `ui`, imported on first use so that launch does not pay for it."""
    module, _, name = path.rpartition(".")
    return lambda desk: getattr(import_module(f"crawltracker.ui.{module}"), name)(desk, *arguments)


ACTIONS = {
    "turn": Action("space", "A turn; or go on with what is unfinished, a fight or a journey", deeds.onward),
    "investigate": Action("i", "Investigate this room or hex", _verb("investigate")),
    "move": Action("m", "Move to a room or hex", _later("screens.moving.move")),
    "rush": Action("r", "Rush to a room", _later("screens.moving.move", True)),
    "back": Action("b", "Back to the room just left", _verb("back")),
    "lights": Action("t", "Torches: light, douse, pass, drop", _later("screens.lights.show")),
    "fight": Action("f", "Start or end a fight", deeds.fight),
    "timer": Action("a", "Timers", _later("screens.timers.show")),
    "read": Action("v", "Read, mark and edit any room or hex", _later("screens.reader.show")),
    "camp": Action("c", "Camp until 08:00", _verb("camp")),
    "note": Action("n", "A note for yourself", _later("screens.prompt.show", "note ")),
    "tell": Action("N", "A note that the players see", _later("screens.prompt.show", "tell ")),
    "undo": Action("u ctrl+z", "Undo", _verb("undo")),
    "redo": Action("U ctrl+y", "Redo", _verb("redo")),
    "order": Action("o", "Arrange the marching order", _later("screens.order.show")),
    "party": Action("p", "The party: add, edit, away, dead, whose turn", _later("screens.rosters.party")),
    "supplies": Action("s", "Supplies", _later("screens.rosters.supplies")),
    "explore": Action("x", "More to do here: search, stealth, rest, forage, hustle", _later("screens.menus.explore")),
    "calamity": Action("k", "The calamity timer and encounters", _later("screens.menus.calamity")),
    "roll": Action("d", "Roll dice", _later("screens.prompt.show", "roll ")),
    "enter": Action("e", "Enter or leave a dungeon", _later("screens.entering.show")),
    "map": Action("M", "The map, full screen", _later("screens.maps.show")),
    "journey": Action("j", "Plan a journey", _later("screens.planner.show")),
    "tables": Action("T", "Random tables", _later("screens.tables.show")),
    "real-time": Action("R", "Start or stop the real-time clock", _later("real_time.toggle")),
    "import": Action("I", "Import a dungeon or tables", _later("screens.prompt.show", "import ")),
    "search": Action("/", "Search the log; edit, pin or strike a note", _later("screens.search.show")),
    "settings": Action(",", "House rules, real dice and the theme", _later("screens.settings.show")),
    "prompt": Action(":", "The command prompt", _later("screens.prompt.show")),
    "palette": Action("ctrl+p ;", "The palette of every command", _later("screens.palette.show")),
    "help": Action("? f1", "Help, with the rules in force", _later("screens.help.show")),
    "campaigns": Action("C", "Campaigns: switch, make, rename, remove, restore", _later("screens.campaigns.show")),
    "theme": Action("", "Choose a theme", _later("screens.settings.themes")),
    "map-pane": Action("", "Show or hide the map pane", deeds.toggle_map),
    "previously": Action("", "Previously: notes, timers and unexplored exits", deeds.recall),
    "quit": Action("q", "Quit; everything is saved already", lambda desk: desk.app.exit()),
}
_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "end": 10**9}
_QUITS = ("ctrl+c", "ctrl+q")


def bindings() -> dict[str, list[str]]:
    """Each action's keys. One that the config gives away is taken from the action that had it."""
    rebound = rebound_keys()
    owners: dict[str, str] = {}
    with in_file(paths.config_file()):
        rebound = {name.replace("_", "-"): [_key(key) for key in keys] for name, keys in rebound.items()}
        for name, keys in rebound.items():
            if name not in ACTIONS:
                raise unknown("action", name, ACTIONS)
            for key in keys:
                if owners.setdefault(key, name) != name:
                    raise Refusal(f"{quoted(key)} is given to both {owners[key]} and {name}.")
    return {
        name: [key for key in action.keys.split() if key not in owners] for name, action in ACTIONS.items()
    } | rebound


def _key(text: str) -> str:
    from textual.keys import Keys

    key = "space" if text == " " else text if len(text) == 1 else text.lower()
    if key in ("enter", "escape", *_QUITS) or (len(key) > 1 and key not in {"space", *(known.value for known in Keys)}):
        raise Refusal(f'{quoted(text)} cannot be bound; use a character, or a name such as "space", "f2" or "ctrl+t".')
    return key


def greet(desk: Desk, new: bool = False) -> None:
    if new or desk.campaign.untouched():
        _later("screens.welcome.show")(desk)


def press(desk: Desk, key: str) -> bool:
    """False if the key is left for the text being typed."""
    desk.notice = ()
    if key in _QUITS:
        desk.app.exit()
    elif desk.screen:
        return desk.screen.press(key)
    elif name := next((name for name, keys in desk.keys.items() if key in keys), None):
        ACTIONS[name].run(desk)
    elif key in ("enter", "escape"):
        deeds.dismiss(desk)
    elif key in _SCROLLS:
        deeds.scroll_log(desk, _SCROLLS[key])
    return True


def click(desk: Desk, target: Target) -> None:
    kind, value = target
    if kind == "key":
        press(desk, str(value))
    elif not (desk.screen and desk.screen.click(target)):
        desk.notice = ()
        if desk.screens:
            return
        if target == ("action", "dismiss"):
            deeds.dismiss(desk)
        elif kind == "action":
            ACTIONS[str(value)].run(desk)
        elif kind == "note":
            _later("screens.search.revise", value)(desk)
        elif kind in ("room", "hex"):
            _later("screens.maps.show", value)(desk)
