"""Reading `word=value` options as people type them.

A near miss is refused, because otherwise a mistyped secret would become part of a text that players may read.
"""

import re
from collections.abc import Collection
from difflib import SequenceMatcher

from crawltracker.rules.refusal import Refusal, quoted, unknown

# A Mac turns two hyphens into a dash.
_DASHED = re.compile(r"(?<!\S)(?:--?|[–—])([a-zA-Z][a-zA-Z-]{0,19})(?:=|(?!\S))")
# What other commands take, or what a GM may take for a setting. With `=` after it, none of these is meant as text.
_SETTINGS = re.compile(
    r"(?<!\S)(secret|hidden|shared?|private|visible|gm|note|notes|text|describe|description|desc|trigger|effect"
    r"|disarm|damage|save|clue|treasure|loot|hint|dc|mechanism|trap|kind|type|hex|room|dungeon)=\S",
    re.I,
)
# A GM-only setting with something else where its `=` should be.
_WITHOUT_EQUALS = re.compile(r"(?<=\s)(?:((?i:mechanism|hint))(?: ?:|[-+](?=[A-Z]))|(dc)[-+: ]{0,2}\d+)")
_AFTER_A_FILE = re.compile(r"\.(?:md|markdown|txt|json|svg|html)\s+([^./\\]+)$", re.I)
_LITERAL = re.compile(r'(<[^<>]{0,500}>|"[^"]{0,500}")')  # An `=` in a tag or between quotation marks is only text.
_ASSIGNED = re.compile(r"(?<![^\s,;.(])([a-zA-Z][\w-]{0,19}) ?=")


def plainly(text: str, switches: Collection[str], options: Collection[str]) -> str:
    """Rewrite `--players`, `--format json`, `hint = x` and `mechanism_dc=9` as `word=value`.

    `switches` are those of the options that are yes or no.
    """
    moved = []

    def undashed(found: re.Match[str]) -> str:
        word = found[1].lower()
        if word in switches and not found[0].endswith("="):
            moved.append(f" {word}=yes")
            return ""
        return f"{word}=" if word in options else found[0]

    def tidied(found: re.Match[str]) -> str:
        word = found[1].lower().replace("_", "-")
        return f" {word}=" if word in options else found[0]

    parts = _LITERAL.split(text)
    parts[::2] = [_ASSIGNED.sub(tidied, _DASHED.sub(undashed, part)) for part in parts[::2]]
    return "".join(parts).strip() + "".join(moved)


def refuse_near_misses(text: str, options: Collection[str]) -> None:
    """Refuse a misspelt option in what is left after the real ones are taken out. `x=3` is only text."""
    text = _LITERAL.sub("…", text)
    for typed in (*_ASSIGNED.findall(text), *(word for word in _DASHED.findall(text) if len(word) > 2)):
        for option in options:
            if _near(typed.lower(), option):
                raise Refusal(f"{quoted(typed)} is not a setting here; did you mean {quoted(option + '=')}?")
    if found := _SETTINGS.search(text):
        raise unknown("setting", found[1], options)


def refuse_lost_equals(text: str, options: Collection[str]) -> None:
    """Refuse `secret A slab mechanism: Lever`, where the lever is not meant for the players."""
    for found in _WITHOUT_EQUALS.finditer(_LITERAL.sub("…", text)):
        if (word := (found[1] or found[2]).lower()) in options:
            raise Refusal(f"Players would read {quoted(found[0])} as part of the text; write {quoted(word + '=')}.")


def refuse_settings(name: str, options: Collection[str]) -> None:
    """Refuse `room add Pit depth=2`, where the last word is surely not meant as part of the name."""
    if found := re.search(r"(?<=\s)([a-z][a-z_-]{1,19})=\S", _LITERAL.sub("…", name)):
        if not options:
            raise Refusal(f"{quoted(found[1])} is not a setting here; this command has none.")
        raise unknown("setting", found[1], options)


def refuse_words_after_a_file(path: str, options: Collection[str]) -> None:
    """Refuse `export recap.md for players`, where "for" is not meant as part of the file's name."""
    if found := _AFTER_A_FILE.search(path.strip()):
        raise unknown("setting", found[1], (f"--{option}" for option in options))


def refuse_dashes(path: str, options: Collection[str]) -> None:
    """Refuse a path that holds something like a flag."""
    if found := re.search(r"(?<!\S)(?:--|—)[a-zA-Z]\S*", path):
        raise unknown("setting", found[0], (f"--{option}" for option in options))


def _near(typed: str, option: str) -> bool:

    shortened = len(typed) > 2 and (option.startswith(typed) or typed.startswith(option))
    one_slip = len(typed) == len(option) > 2 and sum(a != b for a, b in zip(typed, option, strict=True)) == 1
    return (
        shortened or one_slip or sorted(typed) == sorted(option) or SequenceMatcher(None, typed, option).ratio() > 0.74
    )
