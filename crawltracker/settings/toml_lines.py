"""Which line of a TOML file holds a key, for messages. `tomllib` reads the values but keeps no positions."""

import re
from collections import Counter
from collections.abc import Iterator

from crawltracker.rules.written_keys import plain_key

_STRING = r'"(?:[^"\\\n]|\\.)*"' + r"|'[^'\n]*'"
_TOKEN = rf"""(?s:\"\"\".*?\"\"\"|'''.*?''')|{_STRING}|#.*|[\w-]+|[\[\]{{}}=,\n]"""


def line_of(text: str, key: str) -> int | None:
    """The line of a dotted key such as `months.2.days`, or else of the nearest table or list that holds it."""
    lines: dict[str, int] = {}
    for path, line in _keys(text):
        lines.setdefault(path, line)
    while key and key not in lines:
        key = key.rpartition(".")[0]
    return lines.get(key)


def _keys(text: str) -> Iterator[tuple[str, int]]:
    """Each table, key and list entry of valid TOML, with its line."""
    table: list[str] = []
    repeats: Counter[str] = Counter()
    holders: list[tuple[list[str], int | None]] = []  # Open lists, each with its next entry, and inline tables.
    words: list[str] = []
    value_of: list[str] | None = None  # The key whose value is being read.
    header, line = 0, 1
    for token in re.findall(_TOKEN, text):
        in_list = bool(holders) and holders[-1][1] is not None
        if in_list and token not in ("]", ",", "\n") and not token.startswith("#") and value_of is None:
            value_of = [*holders[-1][0], str(holders[-1][1])]
            yield ".".join(value_of), line
        if token == "\n" and not holders:
            if header:
                table = [*words, str(repeats[".".join(words)])] if header == 2 else words
                repeats[".".join(words)] += 1
                yield ".".join(table), line
            words, value_of, header = [], None, 0
        elif token == "=":
            value_of = [*(holders[-1][0] if holders else table), *words]
            yield ".".join(value_of), line
        elif token in ("[", "{") and value_of is not None:
            holders.append((value_of, 0 if token == "[" else None))
            words, value_of = [], None
        elif token == "[":
            header += 1
        elif token in ("]", "}") and holders:
            value_of = holders.pop()[0]
        elif token == "," and holders:
            path, entry = holders[-1]
            holders[-1] = path, None if entry is None else entry + 1
            words, value_of = [], None
        elif value_of is None and token[0] not in "#]\n":
            words.append(plain_key(token.strip("\"'")))
        line += token.count("\n")
