"""A section of a ruleset, and the kinds of value in it. Each kind reads from TOML and as a GM types it.

A rule's description is shown in the settings and the reference. It ends in "(ours)" where the default is our choice.
"""

import re
from typing import Annotated, Any, ClassVar

from msgspec.structs import asdict, fields

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.durations import ROUND, fixed_seconds, spoken
from crawltracker.rules.record import Record, RecordType
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset.checks import After, Before, Described, Within, Written


class _SectionType(RecordType):
    def __new__(cls, name: str, bases: tuple[Any, ...], namespace: dict[str, Any], /) -> Any:
        rules = {key: value for key, value in namespace.items() if isinstance(value, Described)}
        descriptions = getattr(bases[0], "descriptions", {}) | {key: each.description for key, each in rules.items()}
        plain = {key: each.field for key, each in rules.items()}
        return super().__new__(cls, name, bases, namespace | plain | {"descriptions": descriptions})


class Section(Record, metaclass=_SectionType):
    descriptions: ClassVar[dict[str, str]]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        """To pydantic a section is a table of its rules."""
        from pydantic_core import core_schema as schema

        rules = {
            each.name: schema.typed_dict_field(handler.generate_schema(each.type), required=each.required)
            for each in fields(cls)
        }
        table = schema.typed_dict_schema(rules, extra_behavior="forbid")
        written = schema.plain_serializer_function_ser_schema(asdict, return_schema=table)
        return schema.no_info_after_validator_function(lambda values: cls(**values), table, serialization=written)


class Conflict(ValueError):
    """A value that does not fit with the others of its section. `key` is the rule to blame, within the section."""

    def __init__(self, key: str, why: str) -> None:
        super().__init__(f"{key} {why}")
        self.key = key


def require_faces(key: str, faces: tuple[int, ...], die: int) -> None:
    if any(face > die for face in faces):
        raise Conflict(key, f"may hold only faces of the d{die}, 1 to {die}")


def lowered(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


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


def _seconds(value: Any) -> int:
    if value is False or str(value).lower() == "off":
        return 0
    try:
        return fixed_seconds(str(value))
    except Refusal as refusal:
        raise ValueError(refusal) from None


def _at_least_a_round(seconds: int) -> int:
    if seconds < ROUND:
        raise ValueError("the limit is at least a round (6 s)")
    return seconds


def _sides(value: Any) -> Any:
    return re.sub(r"^1?[dD]", "", value) if isinstance(value, str) else value


def _notation(text: str) -> str:
    try:
        return parse_roll(text).text
    except Refusal as refusal:
        raise ValueError(refusal) from None


_Time = Annotated[int, Before(_seconds), Written(lambda time: spoken(time) if time else "off")]
Length = Annotated[_Time, After(_at_least_a_round)]
LengthOrOff = Annotated[_Time, After(lambda seconds: seconds and _at_least_a_round(seconds))]
Die = Annotated[int, Within(ge=2, le=100), Before(_sides)]
Faces = Annotated[tuple[Annotated[int, Within(ge=1, le=100)], ...], Before(listed)]
Notation = Annotated[str, After(_notation)]
InSix = Annotated[int, Within(ge=0, le=6)]
Small = Annotated[int, Within(ge=0, le=100)]
Name = Annotated[str, Within(min_length=1, max_length=24)]
Words = Annotated[str, Within(max_length=200)]
