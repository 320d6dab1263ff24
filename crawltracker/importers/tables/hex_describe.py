"""Hex Describe's tables: a line `;name`, then lines of `weight,text`, where `[name]` rolls on another table."""

import re

from crawltracker.importers.tables.collection import link
from crawltracker.importers.tables.drafts import Draft, weighted
from crawltracker.rules.text import one_line

FORM = "Hex Describe tables"
_START = re.compile(r"(?:\s*#[^\n]*\n){0,200}\s*;[^\s;][^\n;]*\n(?:#[^\n]*\n){0,20}\d{1,4},")
_ROW = re.compile(r"(\d{1,4}),(.*)")
_BRACKETS = re.compile(r"\[([^\[\]]{1,100})\]")


def is_hex_describe(text: str) -> bool:
    return bool(_START.match(text[:20_000]))


def read_hex_describe(text: str) -> list[Draft]:
    """Make a draft of each table that has rows."""
    tables: dict[str, list[tuple[int, str]]] = {}
    rows: list[tuple[int, str]] = []
    for line in map(one_line, text.split("\n")):
        if line.startswith(";") and line[1:].strip():
            rows = tables.setdefault(line[1:].strip(), [])
        elif row := _ROW.fullmatch(line):
            rows.append((int(row[1]), _BRACKETS.sub(lambda name: link(name[1], name[1], rolled=True), row[2])))
        elif rows and line and not line.startswith("#"):
            rows[-1] = rows[-1][0], one_line(f"{rows[-1][1]} {line}")
    return [
        Draft(name, list(zip(weighted([weight for weight, _ in rows]), (text for _, text in rows), strict=True)))
        for name, rows in tables.items()
        if rows
    ]
