"""Our own Markdown form, which holds everything that a room can: its grammar, and writing it."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import get_args

from crawltracker.importers.maps.plan_text import plan_to_text
from crawltracker.rules.dungeon.rooms import DIRECTIONS, Exit, Room, Secret, name_from_beyond
from crawltracker.rules.prep import DungeonPrep, fingerprint
from crawltracker.rules.tables import Row, Table, Use

MARK = "<!-- written by crawltracker -->"
EXPORTED_FROM = "<!-- exported from:"
NO_ROOM, GUESSED, ONE_WAY = "(no room)", "guessed", "one-way"
USE = re.compile("|".join((*get_args(Use), r"level -?\d{1,3} encounters")))
ROOM_FIELDS = ("level", "spot", "across", "page", "entrance", "feature", "foe", "secret", "trap", "exit")
# The labels that may stand below a field. Each is named after a field of the exit's or the secret's record.
_OF_A_SECRET = ("Hint", "DC", "Mechanism", "Mechanism DC", "Door", "Loot")
DETAILS = {"exit": ("DC", "Note"), "secret": _OF_A_SECRET, "trap": _OF_A_SECRET}
_LABELS = (*ROOM_FIELDS, *_OF_A_SECRET, *DETAILS["exit"], USE.pattern, "die")

HEADING = re.compile(r"(#{1,2})[ \t]+(.*)")
FIELD = re.compile(rf"(\s*)[-*+]\s+\**({'|'.join(_LABELS)})\** ?:(?:\*\*(?= ))?(.*)", re.I)
_BREAK = re.compile(r"(?<!\\)(\\*)(\n|<br>)", re.I)


def write_key(dungeon: DungeonPrep, tables: Sequence[Table]) -> str:
    """Write a dungeon and its tables as Markdown that imports back exactly."""
    uses = [_field(use.capitalize(), name) for use, name in dungeon.uses.items()]
    parts = [f"{MARK}\n# Dungeon: {_inline(dungeon.name)}", _prose(dungeon.description), "\n".join(uses)]
    passages = {(room.key, way.name) for room in dungeon.rooms for way in room.exits}
    for room in dungeon.rooms:
        colon = ":" if room.name or room.key.endswith(":") else ""
        fields = list(_fields(room))
        for way in room.exits:
            is_one_way = bool(way.to) and (way.to, name_from_beyond(way.name, room.key)) not in passages
            fields += _exit(way, is_one_way)
        parts += [f"## Room {room.key}{colon} {_inline(room.name)}", _prose(room.description), "\n".join(fields)]
    for table in tables:
        rows = [_field(_faces(row), row.text) for row in table.rows]
        parts += [f"## Table: {_inline(table.name)}", "\n".join([_field("Die", table.die), *rows])]
    if dungeon.plan:
        parts += ["## Plan", plan_to_text(dungeon.plan)]
    # By these a later import tells the GM's edits in this file from those in the app.
    prints = " ".join([fingerprint(dungeon.description), *map(fingerprint, dungeon.rooms), *map(fingerprint, tables)])
    parts.append("\n".join(f"{EXPORTED_FROM} {line} -->" for line in textwrap.wrap(prints, 90)))
    return "\n\n".join(part.rstrip() for part in parts if part) + "\n"


def looks_like_structure(line: str) -> bool:
    """True of a line of prose that needs a backslash before it, or has one for that reason."""
    bare = line.lstrip("\\")
    return bool(HEADING.match(bare) or FIELD.match(bare) or bare.lower().startswith(EXPORTED_FROM))


def from_inline(text: str) -> str:
    """Undo `_inline`."""

    def unescaped(found: re.Match[str]) -> str:
        pairs, odd = divmod(len(found[1]), 2)
        return "\\" * pairs + (found[2] if odd else "\n")

    return _BREAK.sub(unescaped, text)


def _inline(text: str) -> str:
    """A text on one line: a line break becomes `<br>`, and a real `<br>` gets a backslash."""

    def escaped(found: re.Match[str]) -> str:
        return found[1] * 2 + ("<br>" if found[2] == "\n" else f"\\{found[2]}")

    return _BREAK.sub(escaped, text)


def _prose(text: str) -> str:
    return "\n".join(f"\\{line}" if looks_like_structure(line) else line for line in text.split("\n"))


def _field(label: str, value: object) -> str:
    return f"- {label}: {_inline(str(value))}".rstrip()


def _faces(row: Row) -> str:
    return str(row.low) if row.low == row.high else f"{row.low}{' to ' if row.low < 0 else '-'}{row.high}"


def _details(record: Exit | Secret, labels: tuple[str, ...]) -> list[str]:
    values = {label: getattr(record, label.lower().replace(" ", "_")) for label in labels}
    return [f"  {_field(label, value)}" for label, value in values.items() if value not in ("", None)]


def _fields(room: Room) -> Iterator[str]:
    if room.entrance:
        yield _field("Entrance", "yes")
    if room.level != 1:
        yield _field("Level", room.level)
    if room.spot:
        yield _field("Spot", f"{room.spot[0]}, {room.spot[1]}")
    if room.across is not None:
        yield _field("Across", f"{room.across} ft")
    if room.page:
        yield _field("Page", room.page)
    for feature in room.features:
        yield _field("Feature", feature)
    for foe in room.foes:
        yield _field("Foe", foe)
    for secret in room.secrets:
        yield _field("Trap" if secret.trap else "Secret", secret.text)
        yield from _details(secret, _OF_A_SECRET)


def _exit(way: Exit, one_way: bool) -> list[str]:
    words = [(way.to or NO_ROOM) + (f" #{way.number}" if way.number > 1 else "")]
    if way.direction:
        words.append(DIRECTIONS[way.direction])
    if way.kind != "open":
        words.append(way.kind)
    if one_way:
        words.append(ONE_WAY)
    if way.guessed:
        words.append(GUESSED)
    return [f"- Exit: {', '.join(words)}", *_details(way, DETAILS["exit"])]
