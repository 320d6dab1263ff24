"""Families of records that are saved with the name of their kind: events and steps."""

from typing import Any, ClassVar

from crawltracker.rules.record import Record, RecordType


class TaggedType(RecordType):
    def __new__(cls, name: str, bases: tuple[Any, ...], namespace: dict[str, Any], /, **facts: Any) -> Any:
        """msgspec would take the keywords of a class statement for its own options, so they are handed on here."""
        is_tagged = "kind" in facts and bases[0].saves_its_kind
        options = {"tag_field": "kind", "tag": facts["kind"]} if is_tagged else {}
        member = super().__new__(cls, name, bases, namespace, **options)
        member.declare(**facts)
        return member


class Tagged(Record, metaclass=TaggedType):
    """The base of a family of records. Each member names its kind, as in `class Rest(Step, kind="rest")`."""

    kind: ClassVar[str]
    kinds: ClassVar[dict[str, Any]]
    saves_its_kind: ClassVar[bool] = False  # Among its fields. Otherwise the kind is saved beside it.

    @classmethod
    def declare(cls, kind: str = "") -> None:
        """Add a new class to its family's `kinds`."""
        if kind:
            cls.kind = kind
            if cls.kinds.setdefault(kind, cls) is not cls:
                raise TypeError(f"{cls.__name__} and {cls.kinds[kind].__name__} are both of the kind {kind!r}.")
