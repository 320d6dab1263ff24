"""Refusals are how the program says no: the GM gets one sentence that names the cause, and nothing changes."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property
from heapq import nsmallest

_MOST_COMPARED = 150


class Refusal(Exception):
    """Something cannot be done. The message names the cause in one sentence."""


class Definite(Refusal):
    """A refusal that ends the parsing of a command, because no other reading of the words should be tried."""


class IsAPicture(Refusal):
    """A file that was to be imported is a map picture. A front end that can open the tracing page does that instead."""


def quoted(text: str) -> str:
    """Quote what the GM typed, on one line and cut to a length that a message can carry."""
    text = " ".join(text.split())
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}…'"


def either(options: Iterable[str], joint: str = "or") -> str:
    """Join words as in "a, b or c"."""
    *most, last = options
    return f"{', '.join(most)} {joint} {last}" if most else last


def first_few(names: list[str]) -> list[str]:
    return names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more"]


def ambiguous(typed: str, fitting: list[str], advice: str = "say which") -> Refusal:
    """Refuse a name that fits several things, and list them."""
    return Definite(f"{quoted(typed)} fits {either(first_few(fitting), 'and')}; {advice}.")


def unknown(what: str, typed: str, known: Iterable[str]) -> Refusal:
    """Refuse a name, and suggest the nearest known one or, if they are few, all of them."""
    return _Unknown(what, typed, known)


class _Unknown(Refusal):
    """Its sentence is worked out only if it is read. The grammar tries many readings, and drops most refusals."""

    def __init__(self, what: str, typed: str, known: Iterable[str]) -> None:
        self._what, self._typed, self._known = what, typed, known

    def __str__(self) -> str:
        return self._sentence

    @cached_property
    def _sentence(self) -> str:
        names = {name.casefold(): name for name in self._known if name}
        if near := _nearest(self._typed.casefold()[:60], list(names)):
            advice = f"; did you mean {quoted(names[near])}?"
        else:
            advice = f"; choose {either(names.values())}." if 0 < len(names) <= 12 else "."
        return f"There is no {self._what} {quoted(self._typed)}{advice}"


def _nearest(wanted: str, names: list[str]) -> str | None:

    if not wanted:
        return None
    likely = names
    if len(names) > _MOST_COMPARED:  # Comparing is slow, and one slip leaves half of a name as it should be.
        start, end = wanted[: len(wanted) // 2], wanted[len(wanted) // 2 :]
        likely = [name for name in names if name.startswith(start) or name.endswith(end)]
        likely = nsmallest(_MOST_COMPARED, likely, key=lambda name: abs(len(name) - len(wanted)))
    holding = (name for name in names if wanted in name)
    return next(iter(get_close_matches(wanted, likely, n=1)), None) or next(holding, None)
