"""Records to JSON and back, validated. A field at its default is left out, so defaults are part of the format."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from crawltracker.rules.rooms import Room
from crawltracker.rules.ruleset import Ruleset
from crawltracker.rules.tables import Table, Use
from crawltracker.session import records

SHELVES: dict[str, Any] = {
    "rules": Ruleset,
    "clock": records.Clock,
    "luck": records.Luck,
    "delve": records.Delve,
    "calamity": records.Calamity,
    "party": records.Party,
    "wilds": records.Wilds,
    "lights": tuple[records.Light, ...],
    "timers": tuple[records.Timer, ...],
    "supplies": tuple[records.Supply, ...],
    "stages": tuple[records.Stage, ...],
    "notes": int,
    "founded": int,
    "uses": dict[Use, str],
    "dungeons": records.Dungeon,
    "tables": Table,
    "hexes": records.Hex,
    "revisions": records.Revision,
    "rooms": Room,
    "visits": records.Visit,
}


@cache
def _adapter(shelf: str) -> TypeAdapter[Any]:
    return TypeAdapter(records.Entry if shelf == "entry" else SHELVES[shelf])


def encode(shelf: str, value: Any) -> str | None:
    return None if value is None else _adapter(shelf).dump_json(value, exclude_defaults=True).decode()


def decode(shelf: str, text: str | None) -> Any:
    return None if text is None else _adapter(shelf).validate_json(text)
