"""What the state knows of a step, which is a part of an action that takes time."""

from typing import ClassVar, Self


class PendingStep:
    """A step that has yet to be taken. Every one is a `Step` of `session/steps.py`, which says what it does.

    This class is no record, so that the save file's codec is asked to read each as its own kind.
    """

    __slots__ = ()

    outdoors: ClassVar[bool]
    seconds: int
    action: str

    @property
    def rooms(self) -> tuple[str, ...]:
        """The keys of the rooms that it needs."""
        return ()

    def as_part_of(self, action: str) -> Self:
        """Give it the name of the whole action, unless it has one."""
        raise NotImplementedError
