"""The base of everything that is saved: an immutable dataclass, which is checked on its way to and from a file.

Change one with `dataclasses.replace`, which mypy checks field by field.

`dataclass` compiles each method anew for every class, which came to a tenth of a launch. So a record becomes a
dataclass only when it is first used, and its methods are written once, here.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Record:
    __dataclass_fields__: ClassVar[dict[str, Any]]
    _layout: ClassVar[Any]

    def __init__(self, **values: Any) -> None:
        layout = type(self).build()
        given = layout.defaults | values
        for name, factory in layout.factories:
            if name not in given:
                given[name] = factory()
        if given.keys() != layout.names:
            raise TypeError(f"{type(self).__name__} lacks, or does not take, {sorted(given.keys() ^ layout.names)}.")
        vars(self).update(given)
        if layout.is_checked:
            self.__post_init__()  # type: ignore[attr-defined]

    @classmethod
    def build(cls) -> "_Layout":
        """Make it a dataclass, unless it is one already."""
        if "_layout" not in cls.__dict__:
            for base in cls.__bases__:
                if issubclass(base, Record) and base is not Record:
                    base.build()
            cls._layout = _Layout(cls)
        layout: _Layout = cls._layout
        return layout

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"A {type(self).__name__} cannot be changed; use replace.")

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self._layout.values(self) == self._layout.values(other))

    def __hash__(self) -> int:
        return hash(self._layout.values(self))

    def __repr__(self) -> str:
        values = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self))
        return f"{type(self).__name__}({values})"


class _Layout:
    """What a record's methods need to know of its fields."""

    def __init__(self, record: type[Record]) -> None:
        record.__doc__ = record.__doc__ or record.__name__  # Or `dataclass` works one out, slowly.
        own = fields(dataclass(record, init=False, repr=False, eq=False, match_args=False, kw_only=True))
        self.names = {each.name for each in own}
        self.defaults = {each.name: each.default for each in own if each.default is not MISSING}
        self.factories: list[tuple[str, Callable[[], Any]]] = [
            (each.name, each.default_factory) for each in own if each.default_factory is not MISSING
        ]
        self.values = attrgetter("__class__", *(each.name for each in own))
        self.is_checked = hasattr(record, "__post_init__")
        # msgspec leaves a field unset if the class has its default, and `vars` of a loaded record would then lack it.
        for name in record.__dict__.keys() & self.names:
            delattr(record, name)
