"""A room's text as numbered sentences, from which the GM chooses what the players see.

No list of words can tell a trap from a description, so very little is chosen for the GM: what the key marks as
read-aloud, or else the first sentence.
"""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.read_aloud import GM_ONLY, whole, without_comments, without_link_targets
from crawltracker.rules.read_aloud.labels import BULLET, CALLOUT, HEADING, begins_a_topic, label_of
from crawltracker.rules.record import replace

_READ_ALOUD = re.compile(r"read[- _]?(?:aloud|out)|box(?:ed)?[- ]text|^(?:for (?:the )?)?players?['’]?s?\b", re.I)
_DESCRIPTION = re.compile(r"(?:room )?description$", re.I)
_BOXES = ("quote", "cite", "description", "descriptive", "narration", "flavor", "flavour")
_PARAGRAPHS_BEFORE_A_BOX = 2
_STATISTICS = re.compile(r"\b(?:AC|HD|HP|DC|CR|Armou?r Class|Hit Points)\b[*_: ]{0,4}\d|\d HP\b")
_MEASUREMENTS = re.compile(r"\b(?:ft|feet|by|x)\b|[\W\d_]")  # Such as 30 x 60 ft.
_TAGS = re.compile(r"(?:#[\w/-]+\s*)+$|[\w -]+:: ")  # Obsidian's tags and fields.
_NO_PROSE = re.compile(r"\{\{note|```|\|")  # Sidebars, code and tables.
_RULE = re.compile(r" {0,3}([-*_])(?: ?\1){2,} *$")
_FULL_STOP = re.compile(r"[.!?…][\"”’')*_]{0,4}\s+|[。！？]\s*|\n")
_TITLE = re.compile(r"\b(?:St|Mt|Mr|Mrs|Ms|Dr|e\.g|i\.e|vs)\.\s+$")
_UNIT = re.compile(r"(?:\b(?:ft|in|lbs?|sq|approx|etc)\.|[\"”…]|\.\.)\s+$")
_SHORT_LINE = 50

# "marked" has a label that says to read it aloud, "boxed" is only set as a quotation, "described" is labelled as the
# room's description, and "bare" has no words of prose, such as a size or a line of tags.
type _Role = Literal["marked", "boxed", "described", "prose", "bare", "other"]


class Sentence(NamedTuple):
    number: int
    text: str  # Markdown.
    paragraph: int
    secret: bool  # It is labelled as the GM's own, or a secret was read from it.
    ticked: bool  # It is shared unless the GM chooses otherwise.
    guessed: bool  # It is ticked only because a PDF set it in a box, and a note to the GM can look the same.


def sentences_of(room: Room) -> list[Sentence]:
    """Every sentence of the room's text but those in comments, numbered from 1.

    A room with no text, such as one that was stocked, has its plain features in its place.
    """
    if not room.description:
        room = replace(room, description="\n\n".join(room.features))
    paragraphs = list(_with_roles(without_link_targets(without_comments(room.description))))
    is_secret = _secrets_in(room)
    found: list[Sentence] = []
    for index, (paragraph, _) in enumerate(paragraphs):
        for text in _split(paragraph):
            found.append(Sentence(len(found) + 1, text, index, is_secret(text), ticked=False, guessed=False))
    roles = [role for _, role in paragraphs]
    boxed = _first_box(found, roles)
    ticked = {each.number for each in boxed or _first_sentence(found, roles) if not each.secret}
    guessed = bool(boxed) and room.page is not None
    return [each._replace(ticked=True, guessed=guessed) if each.number in ticked else each for each in found]


def _secrets_in(room: Room) -> Callable[[str], bool]:
    """Give a test of whether a sentence is labelled as the GM's own, or gave one of the room's secrets."""
    unlabelled = {text for paragraph, _ in _with_roles(whole(room.description)) for text in _split(paragraph)}
    told = [text for secret in room.secrets for text in (secret.text, secret.mechanism, secret.hint)]
    told += [way.note for way in room.exits if way.kind == "secret"]
    secrets = {_words(piece) for text in told for piece in _split(text.replace("; ", ". "))}

    def is_secret(text: str) -> bool:
        words = _words(text)
        return text not in unlabelled or any(secret.endswith(words) or secret in words for secret in secrets)

    return is_secret


def text_of(sentences: list[Sentence], numbers: Collection[int]) -> str:
    """The sentences with these numbers, in their order and their paragraphs."""
    chosen = (sentence for sentence in sentences if sentence.number in numbers)
    paragraphs = groupby(chosen, key=lambda sentence: sentence.paragraph)
    return "\n\n".join(" ".join(sentence.text for sentence in paragraph) for _, paragraph in paragraphs)


def _first_box(sentences: list[Sentence], roles: list[_Role]) -> list[Sentence]:
    """Only the first, since a later box is for when something has happened."""
    for wanted in ("marked", "boxed"):
        for role, run in groupby(sentences, key=lambda sentence: roles[sentence.paragraph]):
            if role == wanted and (box := [sentence for sentence in run if not sentence.secret]):
                return box
    return []


def _first_sentence(sentences: list[Sentence], roles: list[_Role]) -> list[Sentence]:
    """If that is labelled or speaks of a secret there is none, since any later one may be the trap."""
    worded = [each for each in sentences if roles[each.paragraph] != "bare" and _MEASUREMENTS.sub("", each.text)]
    opening = [each for each in worded if roles[each.paragraph] == "described"] or worded
    first = opening[0] if opening and roles[opening[0].paragraph] in ("described", "prose") else None
    return [first] if first and not GM_ONLY.search(first.text) and not _STATISTICS.search(first.text) else []


def _words(text: str) -> str:
    return f" {' '.join(re.findall(r'[^\W_]+', text.casefold()))} "


def _with_roles(text: str) -> Iterator[tuple[str, _Role]]:
    """Each paragraph, without its quotation marks or a label that only says what it is."""
    heading = before = ""
    count = 0
    for paragraph in _paragraphs(text):
        if found := HEADING.fullmatch(paragraph):
            heading = found[2]
        else:
            words, role = _role(paragraph, before, early=count <= _PARAGRAPHS_BEFORE_A_BOX)
            if role in ("prose", "boxed") and heading and not _DESCRIPTION.search(heading):
                role = "other"
            count += role in ("prose", "described")
            yield from ((inner, role) for inner in _paragraphs(words))
        if not (BULLET.match(paragraph) and _bare_label(before)):  # A label covers all of the list below it.
            before = paragraph


def _role(paragraph: str, before: str, early: bool) -> tuple[str, _Role]:
    """Give a paragraph's words and its role. A quotation is a box only if it comes `early` in the room."""
    # In "*Read aloud: A hall.*", the emphasis covers the text too.
    first, _, rest = re.sub(r"(?s)^([*_])([^*_]+: [^*_]+)\1$", r"\2", paragraph).partition("\n")
    label, above = label_of(first), _bare_label(before)
    if callout := CALLOUT.match(first):
        is_a_box = _READ_ALOUD.search(label.words) or callout[1].lower() in _BOXES
        return _unquoted(rest) or label.rest, "marked" if is_a_box else "other"
    if _READ_ALOUD.search(label.words):
        return _unquoted(f"{label.rest}\n{rest}"), "marked"
    if _READ_ALOUD.search(above):
        return _unquoted(paragraph), "marked"
    if first.startswith("{{descriptive"):
        return rest.removesuffix("}}"), "marked"
    if first.startswith(">"):
        quotes_a_thing = before.rstrip("*_").endswith(":") and not re.search(r"(?i)\b(?:read|paraphrase)\b", before)
        is_a_box = early and not quotes_a_thing and not _STATISTICS.search(paragraph)
        return _unquoted(paragraph), "boxed" if is_a_box else "other"
    return _role_of_plain_text(paragraph, above)


def _role_of_plain_text(paragraph: str, above: str) -> tuple[str, _Role]:
    """`above` is the label or heading just above it, if any."""
    first, _, rest = paragraph.partition("\n")
    label = label_of(first)
    if _DESCRIPTION.match(label.words):
        return f"{label.rest}\n{rest}", "described"
    if _DESCRIPTION.match(above):
        return paragraph, "described"
    is_labelled = begins_a_topic(first) and label.words
    if _TAGS.match(paragraph) or (is_labelled and label.rest and not _MEASUREMENTS.sub("", label.rest + rest)):
        return paragraph, "bare"
    return paragraph, "other" if is_labelled or above or _NO_PROSE.match(paragraph) else "prose"


def _bare_label(paragraph: str) -> str:
    """The words of a heading, or of a label that has its text in the next paragraph."""
    label = label_of(paragraph)
    stands_alone = HEADING.match(paragraph) or re.fullmatch(r"[^\n]*:[*_]*|\*\*[^\n*]*\*\*", paragraph)
    return label.words if stands_alone and not label.rest else ""


def _unquoted(text: str) -> str:
    return re.sub(r"^ *> ?", "", text, flags=re.M).strip()


def _paragraphs(text: str) -> Iterator[str]:
    """Blank lines part paragraphs, and so do headings, labelled lines, list items and the start of a quotation."""
    lines: list[str] = []
    fenced = False
    text = re.sub(r"(?i)(?:<br ?/?>\s?){2,}", "\n\n", text)
    for line in re.sub(r"(?i)<blockquote>\s*", "> ", text).replace("</blockquote>", "").split("\n"):
        if not line.strip() or (not fenced and _RULE.match(line)):
            line = ""
        if lines and not fenced and (not line or _begins_a_paragraph(line, lines[-1])):
            yield "\n".join(lines)
            lines = []
        if line:
            lines.append(line)
        if line.startswith("```"):
            fenced = not fenced
    if lines:
        yield "\n".join(lines)


def _begins_a_paragraph(line: str, before: str) -> bool:
    if line[0] in ">|":
        return line[0] != before[0]
    if HEADING.match(line) or HEADING.match(before) or BULLET.match(line) or line.startswith("```"):
        return True
    return before.startswith((">", "```")) or begins_a_topic(line)


def _split(paragraph: str) -> list[str]:
    """In doubt it splits, since a piece too many costs a key and a piece too few may give a trap away."""
    if paragraph.startswith(("|", "```")):
        return [paragraph]
    bullet = BULLET.match(paragraph)
    pieces, start = [], 0
    for stop in _FULL_STOP.finditer(paragraph, bullet.end() if bullet else 0):
        if _ends_a_sentence(paragraph, stop):
            pieces.append(paragraph[start : stop.end()])
            start = stop.end()
    pieces.append(paragraph[start:])
    return [_balanced(" ".join(piece.split())) for piece in pieces if re.search(r"\w", piece)]


def _ends_a_sentence(paragraph: str, stop: re.Match[str]) -> bool:
    ending = paragraph[max(stop.end() - _SHORT_LINE - 1, 0) : stop.end()]
    goes_on = paragraph[stop.end() : stop.end() + 1].islower()
    if stop[0] == "\n":  # A long line was wrapped, and a short one was ended on purpose.
        return not goes_on and (stop.end() <= _SHORT_LINE or "\n" in ending[:-1])
    return not _TITLE.search(ending) and not (goes_on and _UNIT.search(ending))


def _balanced(sentence: str) -> str:
    """Without emphasis that begins or ends in another sentence."""
    for marks in (r"(?<=\S)\*+|\*+(?=\S)", r"\b_+|_+\b"):
        if len(re.findall(marks, sentence)) % 2:
            sentence = re.sub(marks, "", sentence)
    return sentence
