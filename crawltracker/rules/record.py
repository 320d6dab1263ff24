"""The base of everything that is saved: a frozen dataclass, which is checked on its way to and from a file.

Change one with `dataclasses.replace`, which mypy checks field by field.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, ClassVar, Self, dataclass_transform


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Record:
    """Launch time shapes this class: each method that `dataclass` generates is compiled anew for every record."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _values: ClassVar[Any]  # Gives a record's class and fields as a tuple.

    def __new__(cls, **values: Any) -> Self:
        if "__dataclass_fields__" not in cls.__dict__:
            cls.build()
        return object.__new__(cls)

    @classmethod
    def build(cls) -> None:
        """Make it a dataclass. That waits for first use, since a launch needs few of the 200 kinds of record."""
        for each in reversed(cls.__mro__):
            if issubclass(each, Record) and each is not Record and "__dataclass_fields__" not in each.__dict__:
                _make_dataclass(each)

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self._values(self) == self._values(other))

    def __hash__(self) -> int:
        return hash(self._values(self))

    def __repr__(self) -> str:
        values = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self))
        return f"{type(self).__name__}({values})"


def _make_dataclass(record: type[Record]) -> None:
    record.__doc__ = record.__doc__ or record.__name__  # Or `dataclass` works one out, slowly.
    dataclass(record, frozen=True, kw_only=True, eq=False, repr=False, match_args=False)
    names = [each.name for each in fields(record)]
    record._values = attrgetter("__class__", *names)
    # msgspec leaves a field unset if the class has its default, and `vars` of a loaded record would then lack it.
    for name in record.__dict__.keys() & names:
        delattr(record, name)
