"""The base of everything that is saved: a frozen dataclass, which pydantic validates on its way to and from a file.

Change one with `dataclasses.replace`, which mypy checks field by field.
"""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, dataclass_transform

from pydantic import TypeAdapter


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Record:
    __pydantic_config__: ClassVar[Any] = {"extra": "forbid", "revalidate_instances": "always"}

    def __new__(cls, **fields: Any) -> Self:
        if "__dataclass_fields__" not in cls.__dict__:
            cls.build()
        return object.__new__(cls)

    @classmethod
    def build(cls) -> None:
        """Make it a dataclass. That waits for first use, since a launch needs few of the 200 kinds of record."""
        for each in reversed(cls.__mro__):
            if issubclass(each, Record) and "__dataclass_fields__" not in each.__dict__:
                dataclass(each, frozen=True, kw_only=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        cls.build()
        return handler(source)


_adapters: dict[Any, TypeAdapter[Any]] = {}


def adapter(shape: Any) -> TypeAdapter[Any]:
    """The validator and serializer of a type, built when it is first needed."""
    if shape not in _adapters:
        _adapters[shape] = TypeAdapter(shape)
    return _adapters[shape]
