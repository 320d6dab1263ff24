"""donjon's prose about traps, treasure and doors, split into what players may learn and what they may not."""

import re

from crawltracker.rules.rooms import Exit, ExitKind, Secret
from crawltracker.rules.text import one_line

SEPARATOR = "--"
# Each game system words its checks in its own way.
_FIND = re.compile(r"DC (\d{1,3}) to find|(?:Search|Perception|Spot)(?: check)? DC (\d{1,3})", re.I)
_DISABLE = re.compile(r"DC (\d{1,3}) to disable|(?:Disable Device|Thievery|Disable) DC (\d{1,3})", re.I)
_NAME = re.compile(r"(?:(?!\b(?:DC|CR)\b)[^:;(\d])*")
_STATE = re.compile(r"\([^()]*\)|\b(?:Hidden|Concealed|Trapped|and|Locked|Unlocked)\b")
_KINDS: dict[str, ExitKind] = {"arch": "open", "locked": "locked", "portcullis": "locked", "secret": "secret"}


def _dc(check: re.Pattern[str], text: str) -> int | None:
    found = check.search(text)
    return int(found[1] or found[2]) if found else None


def _name(text: str) -> str:
    """The words before any figures."""
    found = _NAME.match(text)
    return one_line(found[0]).strip(" ,.+-") if found else ""


def parts(lines: list[str]) -> list[list[str]]:
    groups: list[list[str]] = [[]]
    for line in lines:
        if line == SEPARATOR:
            groups.append([])
        elif line:
            groups[-1].append(line)
    return [group for group in groups if group]


def trap(text: str, where: str = "") -> Secret:
    name = _name(text)
    workings = text.removeprefix(f"{name}:").strip()
    return Secret(
        text=name if 0 < len(name) <= 50 else "Trap",
        trap=True,
        dc=_dc(_FIND, text),
        mechanism=one_line(f"{where} {workings}"),
        mechanism_dc=_dc(_DISABLE, text),
    )


def in_a_corridor(text: str, where: str) -> Secret | str:
    """A trap, or a plain feature."""
    return trap(text, where) if _FIND.search(text) or _DISABLE.search(text) else f"{where} {text}"


def room_name(summary: str, secrets: list[Secret]) -> str:
    """Its monsters, with "2 x Rat" as "Rat ×2" so that the count does not run on from the room's key."""
    hidden = {"empty", "hidden treasure", *(secret.text.casefold() for secret in secrets)}
    seen = (part for part in summary.split(", ") if _name(part).casefold() not in hidden and not part.endswith("Trap"))
    return re.sub(r"\b(\d+) x (.+?)(?= and |,|$)", r"\2 ×\1", re.sub(r"\b1 x ", "", ", ".join(seen)))


def treasure(lines: list[str]) -> list[Secret]:
    """The container comes first, then its traps, and after a separator what it holds."""
    if not (groups := parts(lines)):
        return []
    (container, *traps), *hoard = groups
    name = _name(_STATE.sub("", container))
    holds = "; ".join(line for group in hoard for line in group)
    cache = Secret(
        text=f"Hidden treasure: {name}" if name else "Hidden treasure",
        dc=_dc(_FIND, container),
        mechanism=one_line(f"{container}. Holds {holds}" if holds else container),
    )
    return [cache, *(trap(text, "On the hidden treasure:") for text in traps)]


def door(kind: str, description: str, secret: str, where: str) -> Exit:
    way = _KINDS.get(kind, "locked" if "Locked" in description else "door")
    note = ". ".join(filter(None, [f"{where}: {description or kind}", secret]))
    return Exit(kind=way, note=one_line(note), dc=_dc(_FIND, description) if way == "secret" else None)
