"""Checks a ruleset or a calendar as a GM writes it, and builds its records."""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from msgspec.structs import FieldInfo, fields

from crawltracker.rules.record import Record
from crawltracker.rules.refusal import Refusal, either, unknown
from crawltracker.rules.ruleset.values import Conflict, lowered
from crawltracker.rules.text import one_line

_YES, _NO = ("true", "t", "yes", "y", "on", "1"), ("false", "f", "no", "n", "off", "0")
_PLAIN_NAMES = {int: "a whole number", float: "a number", str: "text in quotes", bool: "true or false", tuple: "a list"}


class BadSetting(Refusal):
    """A setting that cannot be taken. It knows its dotted key, so that a file's reader can name the line."""

    def __init__(self, key: str, message: object) -> None:
        super().__init__(message)
        self.key = key


def plain_key(name: str) -> str:
    """Give a key in its standard spelling, so that "Long Rest" and "long-rest" both mean `long_rest`."""
    return "_".join(one_line(name).lower().replace("-", " ").split())


class Invalid(Exception):
    """A value that cannot be taken, with the dotted key that leads to it. With no `why`, the value is missing."""

    def __init__(self, path: str, why: object = "", written: object = None) -> None:
        self.path, self.why, self.written = path.lstrip("."), str(why).rstrip("."), written


@cache
def rules_of(section: type[Record]) -> dict[str, FieldInfo]:
    """Give a section's fields by the names that a GM writes."""
    return {each.encode_name: each for each in fields(section)}


def is_section(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Record)


def unannotated(kind: Any) -> tuple[Any, ...]:
    """Give the plain type, followed by whatever it is annotated with."""
    return get_args(kind) if get_origin(kind) is Annotated else (kind,)


def built(kind: Any, written: Any, path: str = "") -> Any:
    """Turn what a GM wrote into a value of this kind, or raise `Invalid`."""
    plain, *notes = unannotated(kind)
    try:
        for read in filter(callable, notes):
            written = read(written)
        if is_section(plain):
            return _section(plain, written, path)
        return msgspec.convert(_prepared(plain, written, path), kind, strict=False)
    except msgspec.ValidationError:
        raise Invalid(path, _expected(plain, notes, written), written) from None
    except BadSetting:
        raise
    except Conflict as conflict:
        raise Invalid(f"{path}.{conflict.key}", conflict) from None
    except (ValueError, Refusal) as error:
        raise Invalid(path, error, written) from None


def _section(section: type[Record], written: Any, path: str) -> Record:
    rules = rules_of(section)
    if not isinstance(written, dict):
        raise ValueError(f"it must be written like {{ {', '.join(f'{name} = …' for name in list(rules)[:2])} }}")
    written = {plain_key(name): value for name, value in written.items()}
    for name in written:
        if name not in rules:
            raise BadSetting(f"{path}.{name}".lstrip("."), unknown("setting", name, rules))
    values = {}
    for name, rule in rules.items():
        value = written.get(name)
        if value and rule.default_factory is dict:  # In a table of rules, `none` takes out one that the base has.
            value = {key: each for key, each in value.items() if lowered(each) not in ("", "none")}
        if value is not None:
            values[rule.name] = built(rule.type, value, f"{path}.{name}")
        elif rule.required:
            raise Invalid(f"{path}.{name}")
    return section(**values)


def _prepared(plain: Any, written: Any, path: str) -> Any:
    """Build what a table or a list holds, and allow for the ways in which a word may be typed."""
    container, within = get_origin(plain), get_args(plain)
    if container is dict:
        return {
            built(within[0], key, f"{path}.{key}"): built(within[1], value, f"{path}.{key}")
            for key, value in written.items()
        }
    if container is tuple and isinstance(written, list | tuple):
        return [built(within[0], each, f"{path}.{index}") for index, each in enumerate(written)]
    if plain in (int, float) and isinstance(written, str):
        with suppress(ValueError):  # msgspec reads only JSON's numbers, which leaves out ".5" and "+3".
            return float(written)
    if plain is bool and lowered(written) in _YES + _NO:
        return lowered(written) in _YES
    return lowered(written) if container is Literal else written


def _expected(plain: Any, notes: list[Any], written: Any) -> str:
    """Say what a value that msgspec refused has to be."""
    if get_origin(plain) is Literal:
        return f"it must be {either(map(repr, get_args(plain)))}"
    container = get_origin(plain) or plain
    try:
        value = msgspec.convert(written, container, strict=False)
    except msgspec.ValidationError:
        return f"it must be {_PLAIN_NAMES[container]}"
    limit = next(note for note in notes if isinstance(note, msgspec.Meta))
    if container in (int, float):
        return f"it must be at least {limit.ge}" if value < limit.ge else f"the limit is {limit.le}"
    thing = "character" if container is str else "item"
    return f"it must have at most {limit.max_length} {thing}s" if value else f"it must have at least 1 {thing}"
