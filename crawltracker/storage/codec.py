"""Records to JSON and back, validated both ways. A field at its default is left out: defaults are in the format."""

from functools import lru_cache
from typing import Any

from crawltracker.rules.record import adapter
from crawltracker.session.events import Event
from crawltracker.session.state import PARTS
from crawltracker.storage.trouble import UnknownContent


def _text(shape: Any, value: Any) -> str:
    return adapter(shape).dump_json(value, exclude_defaults=True, warnings=False).decode()


def encode(part: str, value: Any) -> str | None:
    """Raises `ValidationError` for a value that could not be read back."""
    if value is None:
        return None
    text = _text(PARTS[part], value)
    decode(part, text)
    return text


def decode(part: str, text: str | None) -> Any:
    if part not in PARTS:
        raise UnknownContent
    return None if text is None else adapter(PARTS[part]).validate_json(text)


def encode_event(event: Event) -> str:
    """Raises `ValidationError` for an event that could not be read back."""
    facts = _text(type(event), event)
    decode_event(event.kind, facts)
    return facts


@lru_cache(maxsize=20_000)
def decode_event(kind: str, facts: str) -> Event:
    """Most of a log repeats itself, so equal events are made once."""
    try:
        shape = Event.of_kind(kind)
    except KeyError:
        raise UnknownContent from None
    event: Event = adapter(shape).validate_json(facts)
    return event
