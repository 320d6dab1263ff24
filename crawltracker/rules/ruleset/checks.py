"""Annotations that tell pydantic how to read and write a rule as a GM types it.

They stand in for pydantic's own so that a launch, which only reads rules that were checked before, need not import it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import field


class Described(NamedTuple):
    """What `Section` splits into a field and its description."""

    field: Any
    description: str


def rule(description: str) -> Any:
    return Described(field(), description)


def table_of_rules(description: str) -> Any:
    """A rule that holds a value for each name that the GM gives, and may hold none."""
    return Described(field(default_factory=dict), description)


class Within:
    """Bounds, by pydantic's names: `ge`, `le`, `min_length` and `max_length`. It comes straight after the type."""

    def __init__(self, **bounds: float) -> None:
        self._bounds = bounds

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return handler(source) | self._bounds


class _Function:
    stands_for: str

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        import pydantic

        return getattr(pydantic, self.stands_for)(self._function).__get_pydantic_core_schema__(source, handler)


class Before(_Function):
    stands_for = "BeforeValidator"


class After(_Function):
    stands_for = "AfterValidator"


class Written(_Function):
    stands_for = "PlainSerializer"
