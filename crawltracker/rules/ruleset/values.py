"""A section of a ruleset, and the kinds of value in it. Each kind reads from TOML and as a GM types it.

A kind is a type, with its limits in msgspec's `Meta`. A function in its annotation turns what the GM wrote into such a
value, or raises `ValueError` or `Refusal`; `checking.py` calls it.

A rule's description is shown in the settings and the reference. It ends in "(ours)" where the default is our choice.
"""

import re
from typing import Annotated, Any, ClassVar, NamedTuple

from msgspec import Meta, field

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.durations import ROUND, fixed_seconds
from crawltracker.rules.record import Record, RecordType


class _Described(NamedTuple):
    """What `Section` splits into a field and its description."""

    field: Any
    description: str


def rule(description: str) -> Any:
    """Declare a rule of a section, with the description that the settings and the reference show."""
    return _Described(field(), description)


def table_of_rules(description: str) -> Any:
    """A rule that holds a value for each name that the GM gives, and may hold none. `none` removes one."""
    return _Described(field(default_factory=dict), description)


class _SectionType(RecordType):
    def __new__(cls, name: str, bases: tuple[Any, ...], namespace: dict[str, Any], /) -> Any:
        rules = {key: value for key, value in namespace.items() if isinstance(value, _Described)}
        descriptions = getattr(bases[0], "descriptions", {}) | {key: each.description for key, each in rules.items()}
        plain = {key: each.field for key, each in rules.items()}
        return super().__new__(cls, name, bases, namespace | plain | {"descriptions": descriptions})


class Section(Record, metaclass=_SectionType):
    """A table of a ruleset. It is saved as any record is."""

    descriptions: ClassVar[dict[str, str]]


class Conflict(ValueError):
    """A value that does not fit with the others of its section. `key` is the rule to blame, within the section."""

    def __init__(self, key: str, why: str) -> None:
        super().__init__(f"{key} {why}")
        self.key = key


def require_faces(key: str, faces: tuple[int, ...], die: int) -> None:
    if any(face > die for face in faces):
        raise Conflict(key, f"may hold only faces of the d{die}, 1 to {die}")


def lowered(value: Any) -> str:
    return str(value).lower()


def listed(value: Any) -> Any:
    """A list may also be written as one item, `1, 2`, `1-3` or `none`."""
    if isinstance(value, int):
        return [value]
    if not isinstance(value, str):
        return value
    items: list[Any] = []
    for item in re.findall(r"""[^\s,\[\]"']+""", value.lower()):
        if span := re.fullmatch(r"([0-9]{1,4})[-–]([0-9]{1,4})", item):
            items += range(int(span[1]), int(span[2]) + 1) or [item]
        elif item != "none":
            items.append(item)
    return items


def _length(value: Any) -> int:
    seconds = 0 if lowered(value) in ("off", "false") else fixed_seconds(str(value))
    if seconds < ROUND:
        raise ValueError("the limit is at least a round (6 s)")
    return seconds


def _length_or_off(value: Any) -> int:
    return 0 if lowered(value) in ("off", "false") or not fixed_seconds(str(value)) else _length(value)


def _sides(value: Any) -> Any:
    return re.sub(r"^1?[dD]", "", value) if isinstance(value, str) else value


def notation(value: Any) -> str:
    return parse_roll(str(value)).text


Length = Annotated[int, _length]
LengthOrOff = Annotated[int, _length_or_off]
Die = Annotated[int, Meta(ge=2, le=100), _sides]
Faces = Annotated[tuple[Annotated[int, Meta(ge=1, le=100)], ...], listed]
Notation = Annotated[str, notation]
InSix = Annotated[int, Meta(ge=0, le=6)]
Small = Annotated[int, Meta(ge=0, le=100)]
Name = Annotated[str, Meta(min_length=1, max_length=24)]
Words = Annotated[str, Meta(max_length=200)]
