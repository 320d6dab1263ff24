"""Monsters inside other text: a table's result, or a room's description. "The roof drips" holds none."""

import re
from collections.abc import Iterator

from crawltracker.rules.monsters.bestiary import Bestiary
from crawltracker.rules.monsters.counts import COUNT, LEADING_COUNT, TRAILING_COUNT, as_roll
from crawltracker.rules.monsters.labels import labels, unmarked
from crawltracker.rules.monsters.lines import Band, read_band, read_foes, split_head, stat_blocks
from crawltracker.rules.monsters.names import singular_of

_COUNTED = re.compile(rf"(?:{COUNT}|\b(?P<article>an?|the) |^)(?=(?P<words>[^\W\d][\w' -]{{1,80}}))", re.I)
_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{1,200}\|)?([^\[\]\n]{1,200})\]\]|\[([^\[\]\n]{1,200})\]\([^()\n]{0,400}\)")
_LINE_MARK = re.compile(r"^[ \t>]{0,20}(?:#{1,6} |[-*+] |\d{1,3}[.)] )?", re.M)
_CAPTION = re.compile(r"^(?:monsters?|creatures?|foes?|enem(?:y|ies)|encounter|occupants?|stats?): ?", re.I | re.M)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_CORE = {"ac", "armor", "hit_dice", "hp", "morale", "challenge", "level", "will"}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What gets counted, or has hit points, without being a monster.
_THINGS = _words(
    "gp sp cp ep pp pip gold silver copper coin gem jewel piece xp hp point damage foot feet ft yard mile inch pound "
    "round turn minute hour day night week year time torch lantern candle light ration arrow bolt flask potion scroll "
    "rock stone boulder brick door portcullis gate chest wall lock rope web barrel crate box sack bottle pillar trap "
    "pit room exit level step stair track footprint bone skull corpse body drop item character member pc in more"
)
_NOT_ALIVE = _words("dead slain dying rotting butchered painted carved stuffed petrified distant no")
_SIGNS = re.compile(
    r"\b(?:(?:track|print|sign|sound|howl|smell|stench|trace|remain|corpse|bone|statue|carving|painting|mural|dropping"
    r"|echo|rumou?r|skull|head|bod(?:y|ie)|carcass)e?s? (?:of|from)|left by|like|shaped as) $",
    re.I,
)
_AFTER_A_NAME = _words(
    "and or with in on at from of to by who that which is are has have led attack attacks appear appears approach "
    "approaches arrive arrives patrol patrols lurk lurks guard guards wait waits sleep sleeps asleep here"
)


def _plain(text: str) -> str:
    text = _LINK.sub(lambda link: link[1] or link[2], unmarked(text))
    return _CAPTION.sub("", _LINE_MARK.sub("", text)).strip()


def find_foes(text: str, bestiary: Bestiary, *, expected: bool = False) -> list[Band]:
    """Those with a stat line, or else the known ones that it names.

    Where monsters are `expected`, as on an encounter table, "1d3 lime eels" is enough.
    """
    text = _plain(text)
    if bands := [band for passage in _stat_passages(text) for band in _with_stats(passage, bestiary)]:
        return bands
    count = LEADING_COUNT.match(text)
    if count and count["times"] and _is_creature(split_head(text)[1]):
        return read_foes(text, bestiary)
    strangers = [band] if expected and (band := _stranger(text, bestiary)) else []
    return strangers + list(_mentioned(text, bestiary))


def _stat_passages(text: str) -> Iterator[str]:
    """Each run of lines with labels in them, after the line above where that must hold the name."""
    above = ""
    run: list[str] = []
    for line in filter(str.strip, text.split("\n")):
        first = next(labels(line), None)
        goes_on = first and not line[: first.start].strip(" (|")
        if run and (goes_on or "☐" in line or (first and run[-1].rstrip().endswith(","))):
            run.append(line)
            continue
        if run:
            yield "\n".join(run)
            above = ""
        run = [above, line] if goes_on else [line] if first else []
        above = line
    if run:
        yield "\n".join(run)


def _with_stats(passage: str, bestiary: Bestiary) -> Iterator[Band]:
    for block in stat_blocks(passage.strip()):
        found = list(labels(block))
        keys = {label.key for label in found} & _CORE
        if not keys:
            continue
        start = found[0].start
        head = _head(block[:start], bestiary)
        sure = len(keys) > 1 or keys == {"hit_dice"} or "(cr " in block.lower() or LEADING_COUNT.match(head)
        if sure or bestiary.named(split_head(head)[1]):
            alive = not keys.isdisjoint(("hit_dice", "morale", "level", "will"))  # A door has only AC and hit points.
            bands = read_foes(head + block[start:], bestiary)
            yield from (band for band in bands if alive or _is_creature(band.monster.name))


def _head(before: str, bestiary: Bestiary) -> str:
    """The count and name among the words before a stat line, with what parts them from it."""
    words = before.rstrip(" \n,:.(—–-|")
    joint = before[len(words) :]
    sentences = _SENTENCE_END.split(words[-400:])
    count, name, _ = split_head(sentences[-1])
    if len(name.split()) <= 4 and (count or len(sentences) == 1 or not LEADING_COUNT.match(words)):
        return sentences[-1] + joint
    for sentence in reversed(sentences):
        spots = [spot for spot in _COUNTED.finditer(sentence) if spot["count"] or spot["article"]]
        for spot in sorted(spots, key=lambda spot: (not spot["count"], -spot.start())):
            name = _noun_phrase(spot["words"], bestiary)
            if _is_creature(name):
                return f"{spot['count'] or 1} {name}{joint or ' '}"
    return sentences[-1] + joint


def _noun_phrase(text: str, bestiary: Bestiary) -> str:
    """The name that starts these words: up to its plural, a known monster, or a word that cannot be part of it."""
    words = text.split()[:5]
    for size in range(len(words), 0, -1):
        if bestiary.named(" ".join(words[:size])) and _ends_name(words, size):
            return " ".join(words[:size])
    for size, word in enumerate(words, 1):
        if singular_of(word) != word or _ends_name(words, size):
            return " ".join(words[:size])
    return " ".join(words)


def _ends_name(words: list[str], size: int) -> bool:
    following = words[size].lower() if size < len(words) else ""
    return not following or following in _AFTER_A_NAME or following.endswith("ing")


def _is_creature(name: str) -> bool:
    words = singular_of(name).lower().partition(" of ")[0].split()
    return bool(words) and words[-1] not in _THINGS and words[0] not in _NOT_ALIVE


def _stranger(text: str, bestiary: Bestiary) -> Band | None:
    """A counted name that starts the text, and that the bestiary does not know."""
    spot = _COUNTED.match(text)
    if not spot:
        return None
    trailing = TRAILING_COUNT.match(text, len(spot["words"].rstrip())) if spot.end() == 0 else None
    count = spot["count"] or (trailing and (trailing["inside"] or trailing["after"]))
    if not count or count.lower() == "one" or _known(spot, bestiary):
        return None
    name = _noun_phrase(spot["words"], bestiary)
    if not _is_creature(name) or name.split()[0].lower() in _AFTER_A_NAME:
        return None
    rest = text[trailing.end() if trailing else spot.end() + len(name) :]
    return read_band(f"{count} {name}: {rest.lstrip(' ,.:;')}", bestiary)


def _known(spot: re.Match[str], bestiary: Bestiary) -> str:
    """The known monster that these words name, after at most two such as "hungry"."""
    words = spot["words"].split()[:7]
    for skipped in range(min(3, len(words))):
        if words[skipped].lower() in _NOT_ALIVE | _AFTER_A_NAME | _THINGS - {"stone", "rock", "gold", "bone", "pit"}:
            break
        for size in range(len(words), skipped, -1):
            name = " ".join(words[skipped:size])
            is_plural = singular_of(name) != name
            if words[size : size + 1] == ["of"] and singular_of(name).lower() == "skeleton":
                continue  # "The skeleton of a horse" lies still.
            if (_ends_name(words, size) or (is_plural and spot["count"])) and bestiary.named(name):
                return name
    return ""


def _mentioned(text: str, bestiary: Bestiary) -> Iterator[Band]:
    taken = 0
    named: set[str] = set()
    for spot in _COUNTED.finditer(text):
        if spot.start() < taken or _SIGNS.search(text, max(0, spot.start() - 30), spot.start()):
            continue
        if (spot["article"] or "").lower() == "the" and spot.start():
            continue  # "The goblins" were spoken of before, or are elsewhere.
        if name := _known(spot, bestiary):
            taken = spot.end() + max(0, spot["words"].find(name)) + len(name)
            trailing = TRAILING_COUNT.match(text, taken)
            count = spot["count"] or (trailing and (trailing["inside"] or trailing["after"]))
            band = read_band(name, bestiary)._replace(how_many=as_roll(count or "1"))
            if count or band.monster.name not in named:
                named.add(band.monster.name)
                yield band
