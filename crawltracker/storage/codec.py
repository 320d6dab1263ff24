"""Records to JSON and back, validated both ways. A field at its default is left out: defaults are in the format."""

from typing import Any

from crawltracker.rules.record import Record, adapter
from crawltracker.session.events import Entry, Event
from crawltracker.session.state import PARTS


class _StoredEntry(Record):
    kind: str
    at: int
    elapsed: int
    dungeon: str | None = None
    place: str | None = None
    group: str = ""
    facts: Any = None


def encode(part: str, value: Any) -> str | None:
    """Raises `ValidationError` for a value that could not be read back."""
    if value is None:
        return None
    text = adapter(PARTS[part]).dump_json(value, exclude_defaults=True, warnings=False).decode()
    decode(part, text)
    return text


def decode(part: str, text: str | None) -> Any:
    return None if text is None else adapter(PARTS[part]).validate_json(text)


def encode_entry(entry: Entry) -> str:
    """Raises `ValidationError` for an entry that could not be read back."""
    stamp = vars(entry).copy()
    event = stamp.pop("event")
    facts = adapter(type(event)).dump_python(event, mode="json", exclude_defaults=True, warnings=False)
    stored = _StoredEntry(kind=event.kind, facts=facts or None, **stamp)
    text = adapter(_StoredEntry).dump_json(stored, exclude_defaults=True, warnings=False).decode()
    decode_entry(text)
    return text


def decode_entry(text: str) -> Entry:
    """Raises `KeyError` for a kind that this version does not know."""
    stamp = vars(adapter(_StoredEntry).validate_json(text))
    kind, facts = stamp.pop("kind"), stamp.pop("facts")
    return Entry(event=adapter(Event.of_kind(kind)).validate_python(facts or {}), **stamp)
