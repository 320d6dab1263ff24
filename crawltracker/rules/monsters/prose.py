"""Monsters inside other text: a table's result, or a room's description. "The roof drips" holds none.

    mention = (count | article) [adjective [adjective]] name [job] [trailing count]

A name is one that the bestiary knows, unless a stat line follows it or the text is an encounter table's.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from crawltracker.rules.monsters import vocabulary
from crawltracker.rules.monsters.bestiary import Bestiary
from crawltracker.rules.monsters.counts import leading_count, trailing_count
from crawltracker.rules.monsters.labels import BOXES, FREE_TEXT, Label, labels
from crawltracker.rules.monsters.lines import Band, head_of, read_band, read_foes, split_bands
from crawltracker.rules.monsters.names import singular_of
from crawltracker.rules.monsters.vocabulary import AFTER_A_NAME, is_a_creature
from crawltracker.rules.record import replace
from crawltracker.rules.tokens import TIMES, Cursor, unmarked

_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{1,200}\|)?([^\[\]\n]{1,200})\]\]|\[([^\[\]\n]{1,200})\]\([^()\n]{0,400}\)")
_LINE_MARK = re.compile(r"^[ \t>]{0,20}(?:#{1,6} |[-*+] |\d{1,3}[.)] )?", re.M)
_CAPTION = re.compile(r"^(?:monsters?|creatures?|foes?|enem(?:y|ies)|encounter|occupants?|stats?): ?", re.I | re.M)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_CORE = {"ac", "armor", "hit_dice", "hp", "morale", "challenge", "level", "wil"}
_NO_ADJECTIVES = vocabulary.NOT_ALIVE | AFTER_A_NAME | (vocabulary.THINGS - vocabulary.MATERIALS)
_JOBS = vocabulary.RANK_AND_FILE | vocabulary.LEADERS
_MOST_WORDS = 7
_MOST_RECOUNTED = 20  # Kinds whose count is looked for in the prose, since each is a pass over it.


class Phrase(NamedTuple):
    """A count, an article or the start of a line, and the words after it."""

    number: str  # How many, as dice notation; empty if it does not say.
    article: str
    words: list[str]
    at: int  # The index of its first word's token.


def find_foes(text: str, bestiary: Bestiary, *, expected: bool = False) -> list[Band]:
    """Those with a stat line, and the known ones that it names.

    Where monsters are `expected`, as on an encounter table, "1d3 lime eels" is enough.
    """
    text = _LINK.sub(lambda link: link[1] or link[2], unmarked(text))
    text = _CAPTION.sub("", _LINE_MARK.sub("", text)).strip()
    if blocks := [block for passage in _stat_passages(text) for block in _stat_blocks(passage, bestiary)]:
        return _with_stats(text, blocks, bestiary)
    cursor = Cursor(text[:200])
    if leading_count(cursor) and cursor.peek(-1).text in TIMES and is_a_creature(head_of(text).name):
        return [band._replace(words=text) for band in read_foes(text, bestiary)]  # donjon's "2 x Orc"
    strangers = [band] if expected and (band := _stranger(text, bestiary)) else []
    return strangers + list(_mentioned(text, bestiary))


# Foes with a stat line


def _stat_passages(text: str) -> Iterator[str]:
    """Each run of lines with labels in them, after the line above where that must hold the name."""
    above = ""
    run: list[str] = []
    for line in filter(str.strip, text.split("\n")):
        first = next(labels(line), None)
        goes_on = first and not line[: first.start].strip(" (|")
        if run and (goes_on or _is_wrapped(run[-1], line, first)):
            run.append(line)
            continue
        if run:
            yield "\n".join(run)
            above = ""
        run = [above, line] if goes_on else [line] if first else []
        above = line
    if run:
        yield "\n".join(run)


def _is_wrapped(above: str, line: str, first: Label | None) -> bool:
    """Whether a line goes on with the stat line above it."""
    if not first:
        return not BOXES.isdisjoint(line)
    ending = above.rstrip()[-1]
    return ending == "," or (first.key in FREE_TEXT and not line[0].isupper() and ending != ".")


def _stat_blocks(passage: str, bestiary: Bestiary) -> Iterator[tuple[str, list[Band]]]:
    """Each stat line's own text, and the bands that it gives."""
    for block in split_bands(passage.strip(), bestiary, only_at_stat_lines=True):
        found = list(labels(block))
        keys = {label.key for label in found} & _CORE
        if not keys or block[: found[0].start].endswith(" as a "):  # A trap "attacks as a 2 HD monster".
            continue
        start = next(label.start for label in found if label.key in _CORE or label.numbers)
        line = _head_before(block[:start], bestiary) + block[start:]
        if bands := _bands_in(line, keys, bestiary):
            yield block[start:], bands


def _bands_in(line: str, keys: set[str], bestiary: Bestiary) -> list[Band]:
    """One label alone, as in "lose 2 hp", is seldom a stat line."""
    head = head_of(line)
    has_telling_labels = len(keys) > 1 or keys == {"hit_dice"} or "(cr " in line.lower()
    if not (has_telling_labels or head.number or bestiary.named(head.name)):
        return []
    alive = not keys.isdisjoint(("hit_dice", "morale", "level", "wil"))  # A door has only AC and hit points.
    first, *others = read_foes(line, bestiary)
    bands = [first, *(band for band in others if _is_surely_a_foe(band, bestiary))]
    return [band._replace(words=line) for band in bands if alive or is_a_creature(band.monster.name)]


def _is_surely_a_foe(band: Band, bestiary: Bestiary) -> bool:
    """A sentence may go on from its monsters to list other things, as in "and the ashes of a queen"."""
    monster = band.monster
    has_numbers = monster.ac or monster.hit_dice or monster.hp or band.hit_points
    is_counted = band.how_many != "1"
    last_word = singular_of(monster.name.partition(" of ")[0]).lower().rpartition(" ")[2]
    return bool(has_numbers or is_counted or bestiary.named(monster.name) or last_word in _JOBS)


def _with_stats(text: str, blocks: list[tuple[str, list[Band]]], bestiary: Bestiary) -> list[Band]:
    """The prose before a stat line may count its monsters, and may name others that have no line."""
    bands = [band for _, own in blocks for band in own]
    prose = text[: text.find(blocks[0][0].partition("\n")[0])]
    named = {singular_of(word) for band in bands for word in re.findall(r"\w+", band.monster.name.lower())}
    mentioned = _mentioned(prose, bestiary, only_counted=True)
    others = [band for band in mentioned if named.isdisjoint(re.findall(r"\w+", band.monster.name.lower()))]
    if len(bands) <= _MOST_RECOUNTED:
        bands = [_counted_in(text, band, bands) for band in bands]
    return others + bands


def _counted_in(text: str, band: Band, bands: list[Band]) -> Band:
    """In "Three imps stir the pit. Imp: AC 7", the stat line is for all three, unless the text has two counts."""
    name = band.monster.name.lower()
    has_a_namesake = sum(each.monster.name.lower() == name for each in bands) > 1
    if band.how_many != "1" or head_of(band.words).number or has_a_namesake:
        return band
    counted = {}
    for sentence in _SENTENCE_END.split(text):
        for phrase in _phrases(Cursor(sentence)) if name[:3] in sentence.lower() else ():
            if phrase.number and f" {_up_to_its_plural(phrase.words)}".endswith(f" {singular_of(name)}"):
                counted[phrase.number] = sentence
    if len(counted) != 1:
        return band
    count, sentence = counted.popitem()
    monster = replace(band.monster, name=singular_of(band.monster.name)) if count != "1" else band.monster
    return band._replace(monster=monster, how_many=count, words=sentence)


def _up_to_its_plural(words: list[str]) -> str:
    """Such as "hungry lime imp" for "hungry lime imps stir"."""
    size = next((size for size, word in enumerate(words[:5], 1) if singular_of(word) != word), 0)
    return "" if not AFTER_A_NAME.isdisjoint(words[: size - 1]) else singular_of(" ".join(words[:size])).lower()


def _head_before(before: str, bestiary: Bestiary) -> str:
    """The count and name among the words before a stat line, with what parts them from it."""
    words = before.rstrip(" \n,:.(—–-|")
    joint = before[len(words) :]
    sentences = _SENTENCE_END.split(words[-400:])
    count, name, _ = head_of(sentences[-1])
    if len(name.split()) <= 4 and (count or len(sentences) == 1 or ":" in joint or not head_of(words).number):
        return sentences[-1] + joint
    for sentence in reversed(sentences):
        phrases = [phrase for phrase in _phrases(Cursor(sentence)) if phrase.number or phrase.article]
        for phrase in sorted(phrases, key=lambda phrase: (not phrase.number, -phrase.at)):
            name = " ".join(_noun_phrase(phrase.words, bestiary))
            if is_a_creature(name):
                return f"{phrase.number or 1} {name}{joint or ' '}"
    return sentences[-1] + joint


# Foes that are only named


def _phrases(cursor: Cursor) -> Iterator[Phrase]:
    at = 0
    while at < len(cursor.tokens):
        cursor.at = at
        count = leading_count(cursor)
        article = "" if count else (cursor.next().text if cursor.peek().text in ("a", "an", "the") else "")
        if not (count or article) and (cursor.peek(-2).text, cursor.peek(-1).text) == ("guarded", "by"):
            article = "a"  # Terse keys leave it out.
        first = cursor.at
        words: list[str] = []
        while (count or article or not at) and len(words) < _MOST_WORDS and cursor.peek().kind == "word":
            words.append(cursor.written())
            cursor.next()
        if words and not _follows_a_sign(cursor, at):
            yield Phrase(count, article, words, first)
        at = max(at + 1, first)


def _follows_a_sign(cursor: Cursor, at: int) -> bool:
    first, second = (cursor.peek(at - cursor.at - back).text for back in (2, 1))
    is_a_sign = second in ("of", "from") and singular_of(first) in vocabulary.SIGNS
    return is_a_sign or second == "like" or (first, second) in (("left", "by"), ("shaped", "as"))


def _noun_phrase(words: list[str], bestiary: Bestiary) -> list[str]:
    """The name that starts these words: up to its plural, a known monster, or a word that cannot be part of it."""
    words = words[:5]
    for size in range(len(words), 0, -1):
        if bestiary.named(" ".join(words[:size])) and _ends_a_name(words, size):
            return words[:size]
    for size, word in enumerate(words, 1):
        if singular_of(word) != word or _ends_a_name(words, size):
            return words[:size]
    return words


def _ends_a_name(words: list[str], size: int) -> bool:
    following = words[size].lower() if size < len(words) else ""
    return not following or following in AFTER_A_NAME or following.endswith("ing")


def _stranger(text: str, bestiary: Bestiary) -> Band | None:
    """A counted name that starts the text, and that the bestiary does not know."""
    cursor = Cursor(text)
    phrase = next(_phrases(cursor), None)
    if not phrase or phrase.article or (phrase.at and not head_of(text).number) or _known(cursor, phrase, bestiary):
        return None
    name = _noun_phrase(phrase.words, bestiary)
    cursor.at = phrase.at + len(name)
    count = phrase.number or trailing_count(cursor)
    is_a_name = is_a_creature(" ".join(name)) and name[0].lower() not in AFTER_A_NAME - {"guards", "patrols"}
    if not count or not is_a_name or cursor.tokens[0].text == "one":
        return None
    rest = text[cursor.peek(-1).end :].lstrip(" ,.:;")
    return read_band(f"{count} {' '.join(name)}: {rest}", bestiary)._replace(words=text)


def _known(cursor: Cursor, phrase: Phrase, bestiary: Bestiary) -> str:
    """The known monster that a phrase names, after at most two words such as "hungry". The cursor passes it."""
    words = phrase.words
    for skipped in range(min(3, len(words))):
        for size in range(len(words), skipped, -1):
            cursor.at = phrase.at + size
            if name := _name_ending_at(cursor, phrase, words[skipped:size], bestiary):
                return name
        if words[skipped].lower() in _NO_ADJECTIVES:
            break
    return ""


def _name_ending_at(cursor: Cursor, phrase: Phrase, words: list[str], bestiary: Bestiary) -> str:
    name, size = " ".join(words), cursor.at - phrase.at
    for more in (3, 2) if cursor.peek().text == "," else ():  # As an index lists it: "Rat, Giant".
        indexed = name + cursor.text[cursor.peek().start : cursor.peek(more - 1).end]
        if cursor.peek(more - 1).kind == "word" and bestiary.named(indexed):
            cursor.at += more
            return indexed
    if cursor.peek().text == "of" and singular_of(name).lower() == "skeleton":
        return ""  # "The skeleton of a horse" lies still.
    if _is_the_whole_name(phrase, name, size) and bestiary.named(name):
        return name
    is_a_troop = phrase.number and singular_of(name) != name and singular_of(name).lower() in vocabulary.ARMED
    return name if _has_a_job(phrase, words, bestiary) or (is_a_troop and size == 1 and not bestiary.wary) else ""


def _is_the_whole_name(phrase: Phrase, name: str, size: int) -> bool:
    """It is in "two ghouls feed" and "a ghoul crouches", but not in "a ghoul mask"."""
    if _ends_a_name(phrase.words, size):
        return True
    if singular_of(name) != name:
        return bool(phrase.number)
    following = phrase.words[size]
    return (phrase.number == "1" or phrase.article in ("a", "an")) and singular_of(following) != following


def _has_a_job(phrase: Phrase, words: list[str], bestiary: Bestiary) -> bool:
    """As in "two orc sentries". The job is a verb in "an orc guards the door" and "two orcs guard it"."""
    kind, job = " ".join(words[:-1]), words[-1].lower()
    agrees = (singular_of(job) != job) == (phrase.number not in ("", "1")) or not (phrase.number or phrase.article)
    return singular_of(job) in _JOBS and agrees and singular_of(kind) == kind and bool(bestiary.named(kind))


def _is_a_disguise(cursor: Cursor) -> bool:
    """Whether the name just passed is one, as in "a human (actually a werewolf)"."""
    return cursor.peek().text in ("(", ",") and cursor.peek(1).text in ("actually", "really", "secretly")


def _mentioned(text: str, bestiary: Bestiary, *, only_counted: bool = False) -> Iterator[Band]:
    named: set[str] = set()
    for number, sentence in enumerate(_SENTENCE_END.split(text)):
        cursor, taken = Cursor(sentence), 0
        for phrase in _phrases(cursor):
            # "The goblins" were spoken of before, or are elsewhere.
            is_news = phrase.number or phrase.article in ("a", "an") or (number == 0 and phrase.at <= 1)
            if phrase.at < taken or not (name := _known(cursor, phrase, bestiary)) or _is_a_disguise(cursor):
                continue
            taken = cursor.at
            count = phrase.number or trailing_count(cursor)
            band = read_band(f"{count or 1} {name}", bestiary)._replace(words=sentence)
            if count or (is_news and not only_counted and band.monster.name not in named):
                named.add(band.monster.name)
                yield band
