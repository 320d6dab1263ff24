"""The one way to say no: a sentence for the GM, with nothing changed."""

from collections.abc import Iterable
from itertools import islice


class Refusal(Exception):
    """Something cannot be done. The message names the cause in one sentence."""


class Definite(Refusal):
    """What was meant is plain, and it is wrong. The words must not be read another way."""


def quoted(text: str) -> str:
    """Quote what the GM typed, on one line and cut to a length that a message can carry."""
    text = " ".join(text.split())
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}…'"


def either(options: Iterable[str], joint: str = "or") -> str:
    *most, last = options
    return f"{', '.join(most)} {joint} {last}" if most else last


def ambiguous(typed: str, fitting: list[str], advice: str = "say which") -> Refusal:
    """Refuse a name that fits several things, and list them."""
    listed = fitting if len(fitting) <= 6 else [*fitting[:5], f"{len(fitting) - 5} more"]
    return Definite(f"{quoted(typed)} fits {either(listed, 'and')}; {advice}.")


def unknown(what: str, typed: str, known: Iterable[str]) -> Refusal:
    """Refuse a name, and suggest the nearest known one or, if they are few, all of them."""
    from difflib import get_close_matches  # Only mistakes pay for this import.

    names = {name.casefold(): name for name in known if name}
    wanted = typed.casefold()[:60]
    near = get_close_matches(wanted, names, n=1) or list(islice((name for name in names if wanted in name), 1))
    if wanted and near:
        advice = f"; did you mean {quoted(names[near[0]])}?"
    else:
        advice = f"; choose {either(names.values())}." if 0 < len(names) <= 12 else "."
    return Refusal(f"There is no {what} {quoted(typed)}{advice}")
