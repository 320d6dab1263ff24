"""The traps, secrets and hidden treasure that a room's text labels as such.

Players who find one learn only a name made of our own words. The GM's words go in its mechanism, which they never see.
"""

import re
from collections.abc import Iterator
from itertools import islice

from crawltracker.importers.markdown.exits.prose import SECRET_PASSAGE
from crawltracker.importers.markdown.exits.wording import DC
from crawltracker.importers.text.outline import plain, slug
from crawltracker.rules import limits, read_aloud
from crawltracker.rules.dungeon.rooms import Room, Secret
from crawltracker.rules.loot import find_loot
from crawltracker.rules.read_aloud.labels import (
    BULLET,
    HEADING,
    OUT_OF_SIGHT,
    STRESSED_SECRET,
    TREASURE,
    label_of,
    passages,
    sentences,
)
from crawltracker.rules.text import capitalised, clean, with_article

_LABEL = re.compile(
    r"(?<![a-z])(?:traps?(?! ?doors?)|trapped|secrets?|hidden|concealed|treasures?|loot|pitfall)(?![a-z])"
    r"|\b(?:if|when) searched|\bsearch(?:ing)?(?=[*_]*:|$)",
    re.I,
)
_SECOND_LABEL = re.compile(r"(?<=\w[.!?]) +(?=[*_]{0,3}(?:Traps?|Secrets?|Hidden)(?: \w+)?[*_]{0,3}:)")
_TRAP = re.compile(
    r"\btraps?\b(?! ?doors?)|\btrapped(?:$| ?\(|\)| (?:chest|door|lock|floor|stair|box|altar|statue))"
    r"|\bpitfall\b|\b(?:hidden|concealed) pit\b",
    re.I,
)
_HIDDEN = re.compile(r"\b(?:secrets?|hidden|concealed|search\w*)\b", re.I)
# What stands under a label to say that there is no such thing. "None, but the lid is poisoned" says that there is.
_NOTHING = re.compile(
    r"(?!.*\b(?:but|except|however|unless|although)\b)\W*(?:"
    r"(?:there (?:is|are) )?(?:none|no|nil|nothing|n/?a|tbd|todo)"
    r"(?: (?:here|at all|present|known|found|visible|apparent|obvious|hidden|noted|of \w+|in th(?:is|e) \w+))*"
    r"(?: ?[.;(—–].*)?"
    r"|(?:there (?:is|are) )?no (?:traps?|secrets?|hidden|treasure|loot)\b.*"
    r"|(?:all|everything)(?: \w+){0,2} in plain (?:sight|view)"
    r")?\W*",
    re.I,
)
_TRAP_KIND = re.compile(
    r"\b(pit|dart|needle|arrow|spear|spike|blade|scythe|pendulum|net|snare|gas|poison|fire|flame|acid|alarm|boulder"
    r"|crossbow|tripwire|glyph|rune|lightning|water|ceiling|floor)\b",
    re.I,
)
_HIDING_PLACE = re.compile(
    r"\b(?:secret|hidden|concealed) "
    r"(door|passage|tunnel|compartment|niche|alcove|drawer|panel|lever|switch|button|room)\b",
    re.I,
)
_NOTICING = re.compile(r"percept|investigat|\b(?:spot|notic|detect|find|found|search|reveal|discover)", re.I)
_MOST_LABELS = 200
_DISARMING = re.compile(r"disarm|disabl|deactivat|thieves|sleight", re.I)
_SAVING = re.compile(r"\bsav(?:e|ing)\b|\b(?:dex|con|str)\w*\b|athletics|acrobatics", re.I)


def labelled_secrets(room: Room, room_names: set[str]) -> tuple[Secret, ...]:
    """`room_names` are the slugs of all the rooms' names, as "Hidden Shrine:" may be a label that means one."""
    found: list[Secret] = []
    lines = _SECOND_LABEL.sub("\n", read_aloud.without_comments(room.description)).split("\n")
    labelled = list(islice(_labelled(lines), _MOST_LABELS + 1))
    limits.at_most(_MOST_LABELS, len(labelled), "labelled traps, secrets and treasures in a room")
    for label, text in labelled:
        is_an_exit = SECRET_PASSAGE.search(label) and any(way.kind == "secret" for way in room.exits)
        names_a_room = slug(label) in room_names and slug(label) != slug(room.name)
        if not names_a_room and (_TRAP.search(label) or not is_an_exit):
            found += filter(None, [_secret(label, text)])
    return tuple(found)


def _labelled(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each label, and the text with it. A label in the plural, above a list or headings, goes with each of them."""
    done = 0
    for label, start, column, end in passages(lines, _LABEL):
        yield from _stressed([*lines[done:start], lines[start][:column]])
        done = end
        below = [line for line in (re.sub(r"^ *> ?", "", line) for line in lines[start + 1 : end]) if line.strip()]
        is_plural = re.search(r"(?i)\b(?:traps|secrets|treasures?|loot|items|things|features)\b", label.words)
        if is_plural and not label.rest and below and (BULLET.match(below[0]) or HEADING.match(below[0])):
            for item in _items(below):
                own = label_of(item[0]).words
                yield (own if _LABEL.search(own) else f"{label.words} {own}".strip()), _flat(item)
        elif (text := _flat([label.rest, *below])) and _NOTHING.fullmatch(text):
            continue
        elif len(label.words.split()) > 1 and not (label.rest and label.words.endswith(label.rest)):
            yield label.words, f"{label.words}: {text}".rstrip(": ")
        else:
            yield label.words, text
    yield from _stressed(lines[done:])


def _stressed(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Bold words or capitals in a sentence are a label too: "A **pit trap** lies before the altar"."""
    for line in filter(STRESSED_SECRET.search, lines):
        for sentence in sentences(line):
            if (found := STRESSED_SECRET.search(sentence)) and not re.search(r"(?i)\bno $", sentence[: found.start()]):
                yield found["bold"] or found["capitals"], _flat([sentence])


def _items(lines: list[str]) -> list[list[str]]:
    mark = re.compile(r"#+ " if HEADING.match(lines[0]) else rf" {{0,{len(lines[0]) - len(lines[0].lstrip())}}}[^ ]")
    items: list[list[str]] = []
    for line in lines:
        if not items or (mark.match(line) and (BULLET.match(line) or HEADING.match(line))):
            items.append([])
        items[-1].append(line)
    return items


def _flat(lines: list[str]) -> str:
    """The lines as one, since a mechanism is a short text without Markdown."""
    parts = [BULLET.sub("", line, count=1) if BULLET.match(line) else line.lstrip("# ") for line in lines]
    joined = ""
    for line, part in zip(lines, parts, strict=True):
        parted = joined and BULLET.match(line) and joined[-1] not in ".:;*"
        joined += f"; {part}" if parted else f" {part}"
        joined = joined.strip()
    return plain(joined[:2000]).strip("| ")


def _secret(label: str, text: str) -> Secret | None:
    if re.match(r"(?i)no\b|not\b", label) or _NOTHING.fullmatch(text):
        return None
    name = _safe_name(label, text)
    if not name:
        return None
    dc, mechanism_dc = _dcs(text)
    is_trap = bool(_TRAP.search(label))
    loot = "" if is_trap else ", ".join(find_loot(text, {}))
    return Secret(text=name, trap=is_trap, dc=dc, mechanism=clean(text), mechanism_dc=mechanism_dc, loot=loot)


def _safe_name(label: str, text: str) -> str:
    """Empty if it is in plain view."""
    if _TRAP.search(label):
        kind = _TRAP_KIND.search(re.sub(r"^\w+: (?=.* trap$)", "", label).partition("(")[0].partition(":")[0])
        kind = kind or _TRAP_KIND.fullmatch(re.split(r"[,.;:(]| traps?\b", text, maxsplit=1)[0].strip())
        return capitalised(with_article(f"{kind[1].lower()} trap" if kind else "trap"))
    if TREASURE.search(label):
        return "Hidden treasure" if OUT_OF_SIGHT.search(f"{label} {text}") else ""
    if place := _HIDING_PLACE.search(label):
        return f"A secret {place[1].lower()}"
    return "Something hidden" if _HIDDEN.search(label) else ""


def _dcs(text: str) -> tuple[int | None, int | None]:
    """The DCs to notice it and to disarm it, each told by the words around it. A saving throw's is neither."""
    notice = disarm = unexplained = None
    for clause in re.split(r"(?<=[.;,)]) | (?:and|or) (?=(?:an? )?(?:DC|dis))", text):
        if not (found := DC.search(clause)):
            continue
        if _DISARMING.search(clause):
            disarm = disarm or int(found[1])
        elif _NOTICING.search(clause):
            notice = notice or int(found[1])
        elif not _SAVING.search(clause):
            unexplained = unexplained or int(found[1])
    return notice or unexplained, disarm
