"""The table of the events that players may see, and the two ways to list one in it."""

from collections.abc import Callable
from typing import Any

from crawltracker.session.events import Entry, Event
from crawltracker.session.state import State

type Retelling[Seen: Event] = Callable[[Seen, Entry, State], Event | None]

SHOWN_FIELDS: dict[type[Event], tuple[str, ...]] = {}  # mypy cannot check these names, so a test does.
PUBLIC: dict[type[Event], Retelling[Any]] = {}
_CONDITIONS: dict[type[Event], Callable[[Any], bool]] = {}


def may_be_seen(event: Event) -> bool:
    """Tell from the event alone whether players could ever see it. The save file indexes the log by this."""
    condition = _CONDITIONS.get(type(event))
    return condition(event) if condition else type(event) in PUBLIC


def retold[Seen: Event](
    event: type[Seen], when: Callable[[Seen], bool] | None = None
) -> Callable[[Retelling[Seen]], Retelling[Seen]]:
    """List an event with a function that builds the players' version of it, or gives None to hide this one.

    `when` hides some of its kind for good.
    """

    def register(retelling: Retelling[Seen]) -> Retelling[Seen]:
        PUBLIC[event] = retelling
        if when:
            _CONDITIONS[event] = when
        return retelling

    return register


def shown(event: type[Event], *fields: str) -> None:
    """List an event of which players see these fields. The others keep their defaults."""
    SHOWN_FIELDS[event] = fields
    PUBLIC[event] = lambda seen, entry, state: event(**{name: getattr(seen, name) for name in fields})
