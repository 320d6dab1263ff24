"""The base of everything that is saved: an immutable msgspec `Struct`, which is checked on its way to and from a file.

Change one with `replace`.
"""

from typing import TYPE_CHECKING, Any, dataclass_transform

from msgspec import Struct, StructMeta, field

if TYPE_CHECKING:  # They are called alike, but only this one has its keywords checked against the fields.
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["Record", "RecordType", "replace"]


class RecordType(StructMeta):
    """Makes every record's fields keyword-only, which is the one option that a msgspec `Struct` does not inherit."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **options: Any) -> Any:
        return super().__new__(cls, name, bases, namespace, kw_only=True, **options)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Record(Struct, metaclass=RecordType, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base class of saved values. Reading refuses an unknown field, since the next save would lose it."""
