"""The bases of everything that is saved: immutable and validated, with validators built on first use."""

from dataclasses import replace
from typing import Any, Self, TypeVar, cast, dataclass_transform

from pydantic import BaseModel, ConfigDict
from pydantic.dataclasses import dataclass

_Class = TypeVar("_Class", bound=type)


class Record(BaseModel, frozen=True, extra="forbid", defer_build=True):
    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Slim:
    """With `@slim`, a record that comes by the thousand. It takes a tenth of a model's memory."""

    __slots__ = ()

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)  # type: ignore[type-var]


@dataclass_transform(frozen_default=True, kw_only_default=True)
def slim(fields: _Class) -> _Class:
    config = ConfigDict(extra="forbid", defer_build=True)
    return cast(_Class, dataclass(fields, frozen=True, slots=True, kw_only=True, config=config))
