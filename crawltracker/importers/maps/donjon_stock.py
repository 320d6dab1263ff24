"""donjon's prose about monsters, traps, treasure and doors, split into what players may learn and what they may not."""

import re
from itertools import groupby

from crawltracker.rules.dungeon.plans import Feature
from crawltracker.rules.dungeon.rooms import Exit, ExitKind, Secret
from crawltracker.rules.text import one_line

_SEPARATOR = "--"
# Each game system words its checks in its own way.
_FIND = re.compile(r"DC (\d{1,3}) to find|(?:Search|Perception|Spot)(?: check)? DC (\d{1,3})", re.I)
_DISABLE = re.compile(r"DC (\d{1,3}) to disable|(?:Disable Device|Thievery|Disable) DC (\d{1,3})", re.I)
_NAME = re.compile(r"(?:(?!\b(?:DC|CR)\b)[^:;(\d])*")
_STATE = re.compile(r"\([^()]*\)|\b(?:Hidden|Concealed|Trapped|and|Locked|Unlocked)\b")
_BREAK = re.compile(r"DC (\d{1,3}) to break|(?:break|force)(?: open)? DC (\d{1,3})", re.I)
_LIFT = re.compile(r"DC (\d{1,3}) to lift|lift DC (\d{1,3})", re.I)
_QUOTATION = re.compile(r'"[^"]*"')
_HARM = re.compile(r"\btrap\b(?![ -]?door)|\bdamage\b|\bsave\b|\bsaving throw\b|\bto hit\b", re.I)
_TREASURE = "Treasure:"
_HOARD_TOTAL = re.compile(r"[;,]? *hoard total [^;]*$")
_KINDS: dict[str, ExitKind] = {"arch": "open", "locked": "locked", "portcullis": "locked", "secret": "secret"}


def _dc(check: re.Pattern[str], text: str) -> int | None:
    found = check.search(text)
    return int(found[1] or found[2]) if found else None


def _name(text: str) -> str:
    """The words before any figures."""
    found = _NAME.match(text)
    return one_line(found[0]).strip(" ,.+-") if found else ""


def entries(lines: list[str]) -> list[str]:
    """The lines without donjon's separators."""
    return [line for line in lines if line not in ("", _SEPARATOR)]


def trap(text: str, where: str = "") -> Secret:
    """Make a secret of a trap's text. Its name is for the players, and its workings and `where` are for the GM."""
    name = _name(text)
    workings = text.removeprefix(f"{name}:").strip()
    return Secret(
        text=name if 0 < len(name) <= 50 else "Trap",
        trap=True,
        dc=_dc(_FIND, text),
        mechanism=one_line(f"{where} {workings}"),
        mechanism_dc=_dc(_DISABLE, text),
    )


def in_a_corridor(summary: str, text: str, letter: str) -> Secret | str:
    """A trap, or a plain feature. Only a trap has a name with its workings after it, but not every trap has."""
    has_workings = bool(summary) and text != summary and text.startswith((f"{summary}:", f"{summary} ("))
    if has_workings or any(sign.search(_QUOTATION.sub("", text)) for sign in (_FIND, _DISABLE, _HARM)):
        return trap(text, f"Corridor nearby ({letter}):")
    return f"({letter}) {text}"


def monsters(lines: list[str]) -> tuple[tuple[str, ...], list[Secret]]:
    """Give the foes and their treasure. The first line lists the foes, and some systems add a stat block for each."""
    if not (listed := entries(lines)):
        return (), []
    roll_call, *rest = listed
    spoils = [
        Secret(text="The monsters' treasure", loot=_loot([line.removeprefix(_TREASURE)]))
        for line in rest
        if line.startswith(_TREASURE) and line.removeprefix(_TREASURE).strip(" .").casefold() not in ("", "none")
    ]
    blocks = [line for line in rest if not line.startswith(_TREASURE)]
    if not blocks:
        return (roll_call,), spoils
    kinds = re.split(r",? and (?=\d+ x )|, (?=\d+ x )", roll_call)
    stats: list[list[str]] = [[] for _ in kinds]
    current = 0
    for line in blocks:
        name, colon, figures = line.partition(": ")
        named = [place for place, kind in enumerate(kinds) if colon and name.casefold() in kind.casefold()]
        if named:
            current = min(named, key=lambda place: (bool(stats[place]), len(kinds[place])))
        stats[current].append(figures if named else line)
    foes = (f"{kind}: {'; '.join(found)}" if found else kind for kind, found in zip(kinds, stats, strict=True))
    return tuple(map(one_line, foes)), spoils


def _loot(lines: list[str]) -> str:
    """Join the lines of a hoard, leaving out its total, which would count everything twice."""
    return one_line(_HOARD_TOTAL.sub("", "; ".join(lines)))


def room_name(summary: str, secrets: list[Secret]) -> str:
    """Its monsters, with "2 x Rat" as "Rat ×2" so that the count does not run on from the room's key."""
    hidden = {"empty", "hidden treasure", *(secret.text.casefold() for secret in secrets)}
    seen = (part for part in summary.split(", ") if _name(part).casefold() not in hidden and not part.endswith("Trap"))
    return re.sub(r"\b(\d+) x (.+?)(?= and |,|$)", r"\2 ×\1", re.sub(r"\b1 x ", "", ", ".join(seen)))


def treasure(lines: list[str]) -> list[Secret]:
    """Read hidden treasure. The container comes first, then its traps, and after a separator what it holds."""
    runs = groupby(filter(None, lines), key=lambda line: line == _SEPARATOR)
    if not (groups := [list(run) for is_a_separator, run in runs if not is_a_separator]):
        return []
    (container, *traps), *hoard = groups
    name = _name(_STATE.sub("", container))
    cache = Secret(
        text=f"Hidden treasure: {name}" if name else "Hidden treasure",
        dc=_dc(_FIND, container),
        mechanism=container,
        loot=_loot([line for group in hoard for line in group]),
    )
    return [cache, *(trap(text, "On the hidden treasure:") for text in traps)]


def door(kind: str, description: str, secret: str, where: str) -> Exit:
    """Make an exit of a door's type and description, with the DC to find or force it."""
    way = _KINDS.get(kind) or ("locked" if "Locked" in description else "stuck" if "Stuck" in description else "door")
    note = one_line(". ".join(filter(None, [f"{where}: {description or kind}", secret])))
    if way == "secret":
        return Exit(kind=way, note=note, dc=_dc(_FIND, description))
    if way in ("locked", "stuck"):
        return Exit(kind=way, note=note, dc=_dc(_LIFT, description) or _dc(_BREAK, description))
    return Exit(kind=way, note=note)


def door_sign(kind: str, way: Exit) -> Feature:
    if kind == "portcullis":
        return Feature.PORTCULLIS
    signs = {"open": Feature.ARCH, "locked": Feature.LOCKED, "stuck": Feature.STUCK, "secret": Feature.SECRET}
    return signs.get(way.kind, Feature.DOOR)
