"""A section of a ruleset, and the kinds of value in it. Each kind reads from TOML and as a GM types it.

A rule's description is shown in the settings and the reference. It ends in "(ours)" where the default is our choice.
"""

import re
from typing import Annotated, Any, ClassVar, NamedTuple

from msgspec import field
from msgspec.structs import astuple, fields
from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer
from pydantic_core import core_schema

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.durations import ROUND, fixed_seconds, spoken
from crawltracker.rules.record import Record, RecordType
from crawltracker.rules.refusal import Refusal


class _Described(NamedTuple):
    """What `Section` splits into a field and its description."""

    field: Any
    description: str


def rule(description: str) -> Any:
    """Declare a rule of a section, with the description that the settings and the reference show."""
    return _Described(field(), description)


def table_of_rules(description: str) -> Any:
    """A rule that holds a value for each name that the GM gives, and may hold none."""
    return _Described(field(default_factory=dict), description)


class _SectionType(RecordType):
    def __new__(cls, name: str, bases: tuple[Any, ...], namespace: dict[str, Any], /) -> Any:
        rules = {key: value for key, value in namespace.items() if isinstance(value, _Described)}
        descriptions = getattr(bases[0], "descriptions", {}) | {key: each.description for key, each in rules.items()}
        plain = {key: each.field for key, each in rules.items()}
        return super().__new__(cls, name, bases, namespace | plain | {"descriptions": descriptions})


class Section(Record, metaclass=_SectionType):
    """A table of a ruleset. It is saved as any record is, and pydantic checks it when a GM writes it."""

    descriptions: ClassVar[dict[str, str]]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        """To pydantic a section is a table of its rules."""

        rules = {
            each.encode_name: core_schema.typed_dict_field(handler.generate_schema(each.type), required=each.required)
            for each in fields(cls)
        }
        table = core_schema.typed_dict_schema(rules, extra_behavior="forbid")
        attributes = {each.encode_name: each.name for each in fields(cls)}

        def to_section(values: dict[str, Any]) -> Section:
            return cls(**{attributes[key]: value for key, value in values.items()})

        def to_table(section: Section) -> dict[str, Any]:
            return dict(zip(attributes, astuple(section), strict=True))

        written = core_schema.plain_serializer_function_ser_schema(to_table, return_schema=table)
        return core_schema.no_info_after_validator_function(to_section, table, serialization=written)


class Conflict(ValueError):
    """A value that does not fit with the others of its section. `key` is the rule to blame, within the section."""

    def __init__(self, key: str, why: str) -> None:
        super().__init__(f"{key} {why}")
        self.key = key


def require_faces(key: str, faces: tuple[int, ...], die: int) -> None:
    """Refuse a rule that lists a face which its die does not have."""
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


def notation(text: str) -> str:
    try:
        return parse_roll(text).text
    except Refusal as refusal:
        raise ValueError(refusal) from None


_Time = Annotated[int, BeforeValidator(_seconds), PlainSerializer(lambda time: spoken(time) if time else "off")]
Length = Annotated[_Time, AfterValidator(_at_least_a_round)]
LengthOrOff = Annotated[_Time, AfterValidator(lambda seconds: seconds and _at_least_a_round(seconds))]
Die = Annotated[int, Field(ge=2, le=100), BeforeValidator(_sides)]
Faces = Annotated[tuple[Annotated[int, Field(ge=1, le=100)], ...], BeforeValidator(listed)]
Notation = Annotated[str, AfterValidator(notation)]
InSix = Annotated[int, Field(ge=0, le=6)]
Small = Annotated[int, Field(ge=0, le=100)]
Name = Annotated[str, Field(min_length=1, max_length=24)]
Words = Annotated[str, Field(max_length=200)]
