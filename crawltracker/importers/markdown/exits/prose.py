"""Exits guessed from a room's prose and from its heading, a clause at a time. A mere mention of a room is none."""

import re
from collections.abc import Iterator

from crawltracker.importers.markdown.exits.references import REFERENCE, Directory, as_written, with_references
from crawltracker.importers.markdown.exits.wording import BEARING, PASSAGE, direction_in, exit_from
from crawltracker.importers.text.outline import plain
from crawltracker.rules.dungeon.rooms import Exit, direction_named, opposite
from crawltracker.rules.read_aloud.labels import BULLET, HEADING, begins_a_topic, passages
from crawltracker.rules.record import replace
from crawltracker.rules.text import one_line

SECRET_PASSAGE = re.compile(rf"\b(?:secret|hidden|concealed) (?:\w+ )?{PASSAGE}\b|\billusory wall", re.I)

_PASSAGE = re.compile(rf"\b{PASSAGE}\b|\b(?:illusory|false) wall|\bwall is an illusion", re.I)
_LEADS = re.compile(
    r"\b(?:(?:lead|connect|descend|ascend|climb|continu|slop|drop|teleport|adjoin|crawl|emerg)(?:e|e?s|ed|ing)?"
    r"|opens?|opening|go|goes|runs?|access(?:ed|ible)?|reached)\b|→|->",
    re.I,
)
_TO = re.compile(r"\b(?:to|into|onto|towards?|with|upon|adjoins)\b(?! the (?:north|south|east|west))|→|->", re.I)
_ARRIVES = re.compile(
    r"(?:\b(?:to|into|onto|towards?|with|upon|adjoins|beyond(?: it)? (?:is|lies)|reaches|joins)\b"
    r"[^,;:.]{0,40}[,(]? ?(?:see )?|[:(→>–—-] ?|\bopens? on )$",
    re.I,
)
_NOT_ARRIVING = re.compile(
    r"(?:\b(?:in|at|like|as|of|for|than|near"
    r"|(?:similar|identical|next|keys?|refer|compared?|close|proximity|belongs) to)(?: the)?"
    r"|\bsee(?: also)?:?) $",
    re.I,
)
_NO_WAY = re.compile(
    rf"\b(?:no (?:\w+ )?{PASSAGE}|not (?:lead|connect|open|go)|n['’]t (?:lead|connect|go)|once led|used to)\b"
    r"|\b(?:keys?|lever|button|switch|password|map|note)\b[^,;]{0,60}\b(?:opens?|unlocks?|shows?|to|for) the\b",
    re.I,
)
_SIDE_FIRST = re.compile(rf"\W*(?:(?i:to the )?{BEARING}\w*|(?i:up|down))\W*(?i:(?:is|lies|to) )?(?i:the )?")
_FROM = re.compile(rf"(?:({BEARING})\w* (?i:of)|(?i:\b(?:from|off(?: of)?|(below|under|beneath)|(above))))(?i: the)? $")
_ONLY_PLACE = re.compile(
    rf"\W*(?i:(?:just|directly|lies) )?(?:{BEARING}\w* )?(?i:from|of|off|below|above|beneath) (?i:the )?"
)
_LIES = re.compile(rf"\)? (?i:is|lies) (?:(?i:to the |just )?{BEARING}|(?i:through|beyond|behind|down|up)\b)")
# What follows a room's name and is still about the way there.
_TRAILER = re.compile(
    r"\)?(?: ?\([^()\x01]{0,120}\))?"
    r"(?:(?:,? (?:through|via|by|behind|beyond|lies|is|are|but|(?:to|in|on) the)\b| [–—-] |:)"
    r"(?:(?! and )[^,;\x01])*(?=$|[,;]| and ))?",
    re.I,
)
_CONTINUES = re.compile(r"\W*(?:it|this|these|they|which|that|the (?:\w+ )?" + PASSAGE + r"|opens|leads)\b", re.I)
_IT_IS_HIDDEN = re.compile(
    rf"\W*(?:(?:but|though|and) )?(?:it|which|(?:this|the) {PASSAGE})(?: is|['’]s) (?:\w+ )?"
    r"(?:secret|hidden|concealed|disguised|illusory)\b",
    re.I,
)
# Where no passage is named, these verbs tell what somebody does: "the guards run to room 2".
_ERRAND = re.compile(r"\b(?:they|he|she|will|flee\w*|retreat\w*|guards?|reinforcements|alarm)\b", re.I)
_WRITTEN_AS_A_LABEL = re.compile(r"[ >*+-]{0,8}(?:[*_]{2}|#|[\w ]{1,40}:)")
# What stands between two rooms in "doors lead east to 2 and south to 3", or "east (area 2) and south (area 3)".
_NEXT_IN_A_SERIES = re.compile(rf"\W*(?:(?:and|or|then) )?(?:(?:\w+ )?to |(?:{BEARING}|up|down) \()?(?:the )?")
_NOTE_LENGTH = 400


def guessed_exits(text: str, level: int, directory: Directory) -> Iterator[Exit]:
    """Find the exits that a room's sentences describe, such as "a door leads north to room 2"."""
    lines = "".join(text.split("```")[::2]).split("\n")
    done = 0
    for passage in passages(lines, SECRET_PASSAGE):
        first, *rest = lines[passage.start : passage.end]
        yield from _in_lines([*lines[done : passage.start], first[: passage.column]], level, directory)
        covered = [first[passage.column :], *rest]
        ways = list(_in_lines(covered, level, directory, is_a_passage=True))
        is_stated = len(ways) == 1 and bool(_WRITTEN_AS_A_LABEL.match(covered[0]))
        for way in ways:
            dc = exit_from("", f"secret {' '.join(covered)}"[:1000], "", guessed=True).dc
            note = plain(" ".join(covered)[:_NOTE_LENGTH]).lstrip("#->+ ")
            yield replace(way, kind="secret", dc=dc, note=note, guessed=not is_stated)
        done = passage.end
    yield from _in_lines(lines[done:], level, directory)


def sides_with_secret_ways(text: str) -> set[str]:
    """The directions in which a text puts a secret door without saying where it leads."""
    sentences = re.split(r"(?<=[.!?])(?<![dD]oor\.) +|\n", text.replace("*", ""))
    about_one = (each for each in sentences if SECRET_PASSAGE.search(each) and not _NO_WAY.search(each))
    return {direction_in(each[:_NOTE_LENGTH]) for each in about_one if not re.search(r"(?i)room \d|\[", each)} - {""}


def _in_lines(lines: list[str], level: int, directory: Directory, is_a_passage: bool = False) -> Iterator[Exit]:
    about = "passage" if is_a_passage else ""
    for paragraph in _unwrapped(lines):
        sentences = re.split(r"(?<=[.!?])(?<!\bft\.)(?<!\bRm\.) +", with_references(paragraph, level, directory))
        for sentence, following in zip(sentences, [*sentences[1:], ""], strict=True):
            if "\x01" in sentence:
                ways = list(_in_sentence(sentence, about))
                afterthoughts = sentence.rpartition("\x03")[2], following
                if ways and any(map(_IT_IS_HIDDEN.match, afterthoughts)):
                    ways[-1] = replace(ways[-1], kind="secret")
                yield from ways
                about = about if is_a_passage else ""
            elif _PASSAGE.search(sentence):
                about = sentence
            elif not is_a_passage and not _CONTINUES.match(sentence):
                about = ""
            elif about:
                about = f"{about} {sentence}"[:_NOTE_LENGTH]


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """Join each line that an editor has wrapped to the line above it."""
    joined: list[str] = []
    for line in lines:
        text = line.strip("> ")
        is_new = not text or BULLET.match(line) or HEADING.match(line) or begins_a_topic(text) or text[0] == "|"
        if joined and (is_new or joined[-1].endswith((".", ":", "]", ")")) or joined[-1][0] == "#"):
            yield " ".join(joined)
            joined = []
        if text:
            joined.append(BULLET.sub("", text, count=1) if BULLET.match(text) else text)
    if joined:
        yield " ".join(joined)


def _in_sentence(sentence: str, about: str) -> Iterator[Exit]:
    """Find the exits in one sentence. `about` holds an earlier one's words, for "It leads to room 2"."""
    note = one_line(as_written(sentence)[:_NOTE_LENGTH])
    done = 0
    last: Exit | None = None
    for reference in REFERENCE.finditer(sentence):
        before = sentence[done : reference.start()][-300:]
        trailer = _TRAILER.match(sentence[reference.end() : reference.end() + 200])
        after = trailer[0] if trailer else ""
        is_first, done = not done, reference.end() + len(after)
        if is_first and about and (_CONTINUES.match(before) or not _PASSAGE.search(before + after)):
            goes_on = about == "passage" or _CONTINUES.match(before) or _LEADS.search(before)
            before = f"{about} {before}" if goes_on else before
        in_a_series = bool(last and _NEXT_IN_A_SERIES.fullmatch(before))
        way = _in_clause(reference[1], before, after, note, in_a_series)
        if way and last and not _PASSAGE.search(before + after) and way.kind == "open":
            way = replace(way, kind=last.kind)  # Doors lead north to 2 and east to 3.
        if way:
            yield way
        last = way


def _in_clause(key: str, before: str, after: str, note: str, in_a_series: bool) -> Exit | None:
    if _NO_WAY.search(before) or (_ERRAND.search(before) and not _PASSAGE.search(before + after)):
        return None
    moves = _PASSAGE.search(before) or _LEADS.search(before)
    if (origin := _FROM.search(before)) and (_ONLY_PLACE.fullmatch(before) or _is_arrival(before)):
        way = exit_from(key, f"{before} {after}", note, guessed=True)
        return replace(way, direction=opposite(_direction_from(origin, before)))
    arrives = bool(_ARRIVES.search(before)) and not _NOT_ARRIVING.search(before)
    heads_there = arrives and (moves or _PASSAGE.search(after) or re.search(rf"{BEARING}\w* to (?:the )?$", before))
    if not (heads_there or in_a_series or _SIDE_FIRST.fullmatch(before) or _LIES.match(after)):
        return None
    way = exit_from(key, f"{_without_destination(before)} {after}", note, guessed=True)
    return replace(way, direction=direction_in(_near_the_passage(before)) or direction_in(after))


def _is_arrival(before: str) -> bool:
    """True of "Reached by stairs from", and not of "A draught blows under the door from"."""
    return bool(
        re.search(rf"(?i)(?:\b{PASSAGE}|\b(?:reached|entered|accessed|leads?|comes?))(?: \w+)? from (?:the )?$", before)
    )


def _direction_from(origin: re.Match[str], before: str) -> str:
    """The way from the other room to this one."""
    if origin[2] or origin[3]:
        return "down" if origin[2] else "up"
    if origin[1]:
        return direction_named(origin[1])
    # "A door in the north wall leads from room 1" is about this room's wall, and says nothing of that room's.
    return "" if re.search(r"(?i)\b(?:wall|corner|side)\b", before) else direction_in(before)


def _without_destination(before: str) -> str:
    """Leave out the words that describe the far room: in "a door to the secret library", the door is no secret."""
    last = [*_TO.finditer(before)][-1:]
    return before[: last[0].start()] if last and not _PASSAGE.search(before, last[0].end()) else before


def _near_the_passage(before: str) -> str:
    """Keep the words about the passage: in "a statue faces west, and a door leads to 2", west is not the door's."""
    *earlier, clause = re.split(r";|,? (?:and|but|while) (?=(?:an?|the|another|one) )", _without_destination(before))
    passage = _PASSAGE.search(clause)
    if not passage:
        return f"{earlier[-1]} {clause}" if earlier and _PASSAGE.search(earlier[-1]) and not clause.strip() else clause
    opening = clause[: passage.start()]
    placed = re.match(rf"\W*(?i:(?:to|in|on|at|along|set in|set into|the) )*{BEARING}", opening)
    if placed or re.search(rf"\b(?:in|on) the {BEARING}\w* wall is ", opening):
        return clause
    return " ".join([*opening.split()[-3:], clause[passage.start() :]])


def exits_in_name(name: str, level: int, directory: Directory) -> tuple[str, list[Exit]]:
    """A name without an aside such as "(North door from Room 1)", and the exits that the aside gives."""
    aside = re.fullmatch(r"(.*?) ?(?:\(([^()]+)\)|\[([^\[\]]+)\]| [–—-] ([^–—]+))", name)
    words = next(filter(None, aside.groups()[1:])) if aside else ""
    ways = list(_in_sentence(with_references(words, level, directory), about=""))
    return (aside[1], ways) if aside and ways else (name, [])
