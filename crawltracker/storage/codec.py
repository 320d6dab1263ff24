"""Records to JSON and back, checked both ways.

A field at its default may be left out, so the defaults are part of the save format.
"""

from functools import cache, lru_cache
from types import GenericAlias
from typing import Any

import msgspec

from crawltracker.session.events import Event
from crawltracker.session.saved_kinds import EVENTS, STEPS
from crawltracker.session.state import PARTS
from crawltracker.storage.errors import UnknownContent


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape, dec_hook=_step)


def _step(shape: Any, data: Any) -> Any:
    try:
        kind = STEPS[data["kind"]]
    except TypeError, KeyError:
        raise UnknownContent from None
    return msgspec.convert(data, kind, dec_hook=_step, str_keys=True)


def _text(shape: Any, value: Any) -> str:
    """Raises `msgspec.ValidationError` for a value that could not be read back."""
    text = msgspec.json.encode(value)
    _decoder(shape).decode(text)
    return text.decode()


def encode(part: str, value: Any) -> str | None:
    """Give the JSON for a value of this part of the state, or None for a value that was removed."""
    return None if value is None else _text(PARTS[part], value)


def _shape_of(part: str) -> Any:
    if part not in PARTS:
        raise UnknownContent
    return PARTS[part]


def decode(part: str, text: str | None) -> Any:
    """Read a value of this part of the state. A part that this version lacks raises `UnknownContent`."""
    shape = _shape_of(part)
    return None if text is None else _decoder(shape).decode(text)


def decode_all(part: str, text: str) -> list[Any]:
    """A JSON list of a part's values, which may hold nulls."""
    values: list[Any] = _decoder(GenericAlias(list, _shape_of(part) | None)).decode(text)
    return values


def encode_event(event: Event) -> str:
    """Give the JSON of an event's facts. Its kind is saved beside them."""
    return _text(type(event), event)


@lru_cache(maxsize=20_000)
def decode_event(kind: str, facts: str) -> Event:
    """Most of a log repeats itself, so equal events are made once."""
    if kind not in EVENTS:
        raise UnknownContent
    event: Event = _decoder(EVENTS[kind]).decode(facts)
    return event
