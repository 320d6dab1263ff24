"""The table of the events that players may see, and the two ways to list one in it."""

from collections.abc import Callable
from typing import Any, TypeVar

from crawltracker.session.events import Entry, Event
from crawltracker.session.state import State

_Seen = TypeVar("_Seen", bound=Event)
Retelling = Callable[[_Seen, Entry, State], Event | None]

PUBLIC: dict[type[Event], Retelling[Any]] = {}


def retold(event: type[_Seen]) -> Callable[[Retelling[_Seen]], Retelling[_Seen]]:
    """List an event with a function that builds the players' version of it, or gives None to hide this one."""

    def register(retelling: Retelling[_Seen]) -> Retelling[_Seen]:
        PUBLIC[event] = retelling
        return retelling

    return register


def shown(event: type[Event], *fields: str) -> None:
    """List an event of which players see these fields. The others keep their defaults."""
    PUBLIC[event] = lambda seen, entry, state: event(**{name: getattr(seen, name) for name in fields})
