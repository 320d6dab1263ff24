"""Gathers every subject's actions in one table, for the keys, the footer, the help, the palette and the config file."""

from textual.keys import Keys

from crawltracker.rules.refusal import Refusal, quoted, unknown
from crawltracker.settings import paths
from crawltracker.settings.toml_files import in_file, rebound_keys
from crawltracker.ui.controller import GameController
from crawltracker.ui.danger import actions as danger
from crawltracker.ui.encounters import actions as encounters
from crawltracker.ui.exploring import actions as exploring
from crawltracker.ui.general import actions as general
from crawltracker.ui.general.help import Help
from crawltracker.ui.general.palette import Palette
from crawltracker.ui.log import actions as log
from crawltracker.ui.maps import actions as maps
from crawltracker.ui.party import actions as party
from crawltracker.ui.prep import actions as prep
from crawltracker.ui.subject import Action, Subject, Topic, hinted
from crawltracker.ui.time import actions as time
from crawltracker.ui.web import actions as web
from crawltracker.ui.wilderness import actions as wilderness


def _open_palette(game: GameController) -> None:
    Palette(game, ACTIONS).open()


def _open_help(game: GameController) -> None:
    Help(game, SUBJECTS, _open_palette).open()


# These two list every action, so they cannot belong to one of the subjects.
_FINDING_KEYS = Subject(
    Topic.PROGRAM,
    actions={
        "palette": Action(
            "; ctrl+p", "Find anything: a key, a command or a rule", _open_palette, hinted("find", 36, 38)
        ),
        "help": Action("? f1", "Help", _open_help, timely=lambda game: False),
    },
)

SUBJECTS: list[Subject] = [
    time.SUBJECT,
    exploring.SUBJECT,
    danger.SUBJECT,
    encounters.SUBJECT,
    log.SUBJECT,
    party.SUBJECT,
    maps.SUBJECT,
    wilderness.SUBJECT,
    prep.SUBJECT,
    web.SUBJECT,
    general.SUBJECT,
    _FINDING_KEYS,
]
ACTIONS: dict[str, Action] = {name: action for subject in SUBJECTS for name, action in subject.actions.items()}
LINKS = {name: follow for subject in SUBJECTS for name, follow in subject.links.items()}

_RESERVED = ("enter", "escape", "ctrl+c", "ctrl+q")


def bindings() -> dict[str, list[str]]:
    """Return each action's keys. A key that the config file gives away is taken from the action that had it."""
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
