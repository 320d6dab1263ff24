"""Records to JSON and back, checked both ways. A field at its default is left out: defaults are in the format.

This uses msgspec, since importing pydantic and building its validators would be a quarter of a launch.
"""

from dataclasses import MISSING, fields
from functools import lru_cache
from typing import Any, get_args

import msgspec

from crawltracker.rules.record import Record
from crawltracker.session.events import Event
from crawltracker.session.state import PARTS
from crawltracker.session.steps import Step
from crawltracker.storage.trouble import UnknownContent

_defaults: dict[type[Record], dict[str, Any]] = {}


def _defaults_of(record: type[Record]) -> dict[str, Any]:
    """For each field its default, or MISSING."""
    if record not in _defaults:
        _defaults[record] = {
            each.name: each.default if each.default_factory is MISSING else each.default_factory()
            for each in fields(record)
        }
    return _defaults[record]


def stored(value: Any) -> Any:
    """A value as the lists and objects that are saved."""
    if isinstance(value, tuple):
        return [stored(item) for item in value]
    if isinstance(value, dict):
        return {key: stored(item) for key, item in value.items()}
    if not isinstance(value, Record):
        return value
    kept = {"kind": value.kind} if isinstance(value, Step) else {}
    for name, default in _defaults_of(type(value)).items():
        if (given := getattr(value, name)) != default:
            kept[name] = stored(given)
    return kept


_built: set[Any] = set()


def _build(shape: Any) -> None:
    """Make dataclasses of all the records within a type, as msgspec needs them to be."""
    if shape in _built:
        return
    _built.add(shape)
    inner = get_args(shape)
    if not inner and isinstance(shape, type) and issubclass(shape, Record):
        shape.build()
        inner = tuple(each.type for each in fields(shape))
    for each in inner:
        _build(each)


def _read(shape: Any, data: Any) -> Any:
    if shape not in _built:
        _build(shape)
    value = msgspec.convert(data, shape, dec_hook=_step, str_keys=True)
    _require_known(value, data)
    return value


def _require_known(value: Any, data: Any) -> None:
    """msgspec passes over a field that it does not know, which would then be lost at the next save."""
    if isinstance(value, Record):
        loaded = vars(value)
        for name, given in data.items():
            if name not in loaded:
                raise UnknownContent
            if isinstance(given, dict) or (isinstance(given, list) and given and isinstance(given[0], dict)):
                _require_known(loaded[name], given)
    elif isinstance(value, tuple):
        for item, given in zip(value, data, strict=True):
            _require_known(item, given)
    elif isinstance(value, dict):
        _require_known(tuple(value.values()), data.values())


def _step(shape: Any, data: Any) -> Any:
    try:
        kind = Step.of_kind(data.pop("kind"))
    except (AttributeError, KeyError):
        raise UnknownContent from None
    return _read(kind, data)


def _text(shape: Any, value: Any) -> str:
    """Raises `msgspec.ValidationError` for a value that could not be read back."""
    text = msgspec.json.encode(stored(value))
    _read(shape, msgspec.json.decode(text))
    return text.decode()


def encode(part: str, value: Any) -> str | None:
    return None if value is None else _text(PARTS[part], value)


def decode(part: str, text: str | None) -> Any:
    if part not in PARTS:
        raise UnknownContent
    return None if text is None else _read(PARTS[part], msgspec.json.decode(text))


def encode_event(event: Event) -> str:
    return _text(type(event), event)


@lru_cache(maxsize=20_000)
def decode_event(kind: str, facts: str) -> Event:
    """Most of a log repeats itself, so equal events are made once."""
    try:
        shape = Event.of_kind(kind)
    except KeyError:
        raise UnknownContent from None
    event: Event = _read(shape, msgspec.json.decode(facts))
    return event
