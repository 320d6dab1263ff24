"""Finding the line of a TOML file that holds a key, for messages.

`tomllib` keeps no positions, so this looks for the shortest start of the file that has the key in it.
"""

import tomllib
from bisect import bisect_left
from contextlib import suppress
from typing import Any

from crawltracker.rules.ruleset.checking import plain_key

# What may have to be closed where the file is cut off.
_ENDINGS = "", "]", "}", "]]", "}]", "]}", "]}]", '"""', "'''"


def line_of(text: str, key: str) -> int | None:
    """Give the line of a dotted key such as `months.2.days`, or else of the nearest table or list that holds it."""
    lines = text.split("\n")
    keys = _keys_in(text)
    while key and key not in keys:
        key = key.rpartition(".")[0]
    if not key:
        return None
    return bisect_left(range(len(lines) + 1), True, key=lambda count: key in _keys_in("\n".join(lines[:count])))


def _keys_in(text: str) -> set[str]:
    for ending in _ENDINGS:
        with suppress(ValueError):
            return _dotted_keys(tomllib.loads(f"{text}\n{ending}"))
    return set()


def _dotted_keys(value: Any, prefix: str = "") -> set[str]:
    if isinstance(value, list):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return set()
    keys = set()
    for name, item in value.items():
        key = prefix + plain_key(str(name))
        keys |= {key, *_dotted_keys(item, f"{key}.")}
    return keys
