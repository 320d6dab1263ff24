"""Every subject's actions in one table, which the keys, the footer, the help, the palette and the config file go by."""

from importlib import import_module

from textual.keys import Keys

from crawltracker.rules.refusal import Refusal, quoted, unknown
from crawltracker.settings import paths
from crawltracker.settings.toml_files import in_file, rebound_keys
from crawltracker.ui.subject import Subject

_PACKAGES = ("time", "dungeon", "danger", "encounters", "log", "party", "maps", "wilderness", "prep", "web", "general")

SUBJECTS: list[Subject] = [import_module(f"crawltracker.ui.{package}.actions").SUBJECT for package in _PACKAGES]
ACTIONS = {name: action for subject in SUBJECTS for name, action in subject.actions.items()}
LINKS = {name: follow for subject in SUBJECTS for name, follow in subject.links.items()}

_RESERVED = ("enter", "escape", "ctrl+c", "ctrl+q")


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
    usual = {name: [key for key in action.keys.split() if key not in owners] for name, action in ACTIONS.items()}
    return usual | rebound


def _key(text: str) -> str:
    if text == " ":
        return "space"
    if len(text) == 1:
        return text
    name = text.lower()
    if name in _RESERVED or name not in {"space", *(known.value for known in Keys)}:
        raise Refusal(f'{quoted(text)} cannot be bound; use a character, or a name such as "space", "f2" or "ctrl+t".')
    return name
