"""Planting a marker in every field that is the GM's alone.

The fields are found by walking the records. A text field that is not listed here gets the marker, so a new one is
tested as a secret from the day that it is added.
"""

from collections.abc import Mapping
from functools import cache
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import structs

from crawltracker.rules.dungeon.tracings import Tracing, tracing_key
from crawltracker.rules.record import Record
from crawltracker.session.command import Command
from crawltracker.session.saved_kinds import EVENTS
from crawltracker.session.state import PARTS, Change, Parts

MARK, NUMBER = "XYZZY", 7777


def _fields_of(listed):
    return {(record, name) for record, names in listed.items() for name in names.split()}


_LIGHT_EVENTS = ("UsageRoll", "Lit", "Passed", "Doused", "SetDown", "Taken", "Discarded", "BurntOut")
_WHO_EVENTS = ("Downed", "Levelled", "Joined", "PresenceChanged", "Removed", "Exhausted", "Split", "Rejoined")
PUBLIC = _fields_of(
    {
        "Calendar": "name era weekdays", "Month": "name", "Moon": "name", "Member": "name", "Light": "kind",
        "Supply": "name", "Loot": "text", "Visit": "name_shared text_shared", "Revision": "text", "Wilds": "beyond",
        **dict.fromkeys(_LIGHT_EVENTS, "holder light to"),
        **dict.fromkeys((*_WHO_EVENTS, "Forced", "Picked", "WaitsToLeave"), "who"),
        **dict.fromkeys(("Stocked", "Used", "UsageRolled", "Consumed"), "name short"),
        "Banked": "unit shares", "Awarded": "shares", "Looted": "finds", "LootCorrected": "finds", "Told": "text",
        "Renamed": "was who", "Ordered": "ranks", "Foraged": "finds", "Arrived": "hex", "SetOut": "terrain",
        "Dark": "who blind", "Recovered": "points what",
        "Fought": "named", "Moved": "front", "Found": "text", "Discovered": "text", "StageDone": "to",
    }
)  # fmt: skip
# These hold no words of the GM's, but name or point to something, and would break if they were changed.
POINTERS = _fields_of(
    {
        "Delve": "dungeon room previous", "Danger": "level", "Group": "room previous", "Wilds": "hex trail",
        "Light": "dungeon room", "Timer": "repeat", "Stage": "terrain", "Challenge": "kind staging",
        "Dungeon": "hex", "Room": "key", "Secret": "door", "Exit": "to direction", "Table": "name die",
        "HexPrep": "hex", "Visit": "doors walked opened", "TimedCondition": "site", "Source": "site",
    }
)  # fmt: skip
_SECRET_NUMBERS = ("Secret", "Exit", "Monster", "Foe")  # DCs, hit points, morale and the like; XP is told once won.
_UNWALKED = ("rules", "plans")


@cache
def _fields(record):
    hints = get_type_hints(record)
    return {name: hints[name] for name in record.__struct_fields__}


def _is_record(shape):
    return get_origin(shape) is None and isinstance(shape, type) and issubclass(shape, Record)


def _holds_text(shape):
    return shape is str or (get_origin(shape) not in (Literal, dict) and any(map(_holds_text, get_args(shape))))


def _is_secret(record, name):
    return (record.__name__, name) not in PUBLIC | POINTERS


def _example(shape, text):
    """A value of this type, with `text` wherever there is room for it."""
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is Literal:
        return arguments[0]
    if origin in (Union, UnionType, Annotated):
        return _example(arguments[0], text)
    if origin is tuple:
        return tuple(_example(argument, text) for argument in arguments if argument is not ...)
    if origin is dict:
        return {_example(arguments[0], text): _example(arguments[1], text)}
    if _is_record(shape):
        return shape(**{name: _example(kind, MARK if _is_secret(shape, name) else "Plain")
                        for name, kind in _fields(shape).items()})  # fmt: skip
    return {str: text, bool: False, int: 1, float: 1.0}[shape]


def _marked(value, met):
    if isinstance(value, tuple):
        return tuple(_marked(each, met) for each in value)
    if not isinstance(value, Record):
        return value
    record, changes = type(value), {}
    met.add(record)
    for name, shape in _fields(record).items():
        old = getattr(value, name)
        if _holds_text(shape) and _is_secret(record, name):
            changes[name] = f"{old} {MARK}" if isinstance(old, str) else _example(shape, MARK)
        elif shape == int | None and record.__name__ in _SECRET_NUMBERS and name != "xp":
            changes[name] = NUMBER
        else:
            changes[name] = _marked(old, met)
    return structs.replace(value, **changes)


def _values(state, part):
    value = getattr(state, part)
    if part in ("rooms", "visits"):
        inner = {number: each.rooms if part == "rooms" else each for number, each in value.items()}
        return {f"{number}/{key}": each for number, values in inner.items() for key, each in values.items()}
    return value if get_origin(Parts.__annotations__[part]) is Mapping else {"": value}


def _with_secrets(shape, seen):
    """The records within this type that have a text of the GM's."""
    if shape in seen:
        return set()
    seen.add(shape)
    if not _is_record(shape):
        return {record for argument in get_args(shape) for record in _with_secrets(argument, seen)}
    inner = {record for kind in _fields(shape).values() for record in _with_secrets(kind, seen)}
    has_one = any(_holds_text(kind) and _is_secret(shape, name) for name, kind in _fields(shape).items())
    return inner | {shape} if has_one else inner


def plant(campaign):
    """Mark the whole state, and log one marked event of every kind. Gives the records of which there was none."""
    met = set()

    def act(play):
        play.change([Change("tracings", tracing_key("1", 1), _example(Tracing, MARK))])  # No command makes one.
        for part in PARTS.keys() - _UNWALKED - {"clock"}:
            play.change([Change(part, key, _marked(value, met)) for key, value in _values(play.state, part).items()])
        for event in EVENTS.values():
            play.log(_example(event, MARK))

    campaign.perform(Command("plant", act, {}))
    wanted = {record for part in PARTS.keys() - _UNWALKED - {"clock"} for record in _with_secrets(PARTS[part], set())}
    return sorted(record.__name__ for record in wanted - met)
