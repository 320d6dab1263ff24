"""A paragraph that begins like a key: `1.`, `12a`, `B3`, `Area 4:`, `C.` or a bare number."""

import re

from msgspec import Struct

from crawltracker.importers.pdf.paragraph import Paragraph
from crawltracker.importers.pdf.wording import TICK_BOXES, is_a_place
from crawltracker.importers.text import titles

_WORD = rf"(?i:{titles.ROOM_WORD}s?|encounter|scene|hex|cave|no\.)"
_KEY = re.compile(
    rf"[^\w(\[#\"“'‘+-]{{0,2}}(?:(?P<word>{_WORD}) ?)?[#(\[]?(?P<key>"
    r"(?P<prefix>[A-Z]{1,3}[-.]?|\d\d?\.\d\d?\.)?(?P<number>\d{1,4})(?:[.–-](?P<part>\d{1,3}))?(?P<letter>[a-zA-Z](?![\w'’]))?"
    r"|(?P<roman>[IVX]{2,6})|(?P<capital>[A-Z]|[a-z](?=[.)] )))"
    r"(?P<twins>(?:(?:, ?| ?& ?| and |/)[A-Z]?\d{1,3}[a-z]?\b(?!,?\d\d)){1,5}|[–-][a-z]\b)?"
    r"(?:(?P<mark> ?[.:)\]|]{1,2}(?!\d)(?: ?[–—-] )?| ?[–—·•]+| -+ ) ?| |$)"
)
_SECTION_NUMBER = re.compile(rf"\d[\d.]* (?={_WORD} [A-Z]?\d|[A-Z]?\d+[a-z]?[.:] )")  # As in "2.1 Room 1".
_STATISTICS = re.compile(r"[^.:(]{0,40}[:(]? ?\b(?:AC|HD|HP|hp)\b:? ?\d")
_UNIT = re.compile(r"(?:[cseg]p|pp|xp|hp|ft|feet|in \d|x ?\d|×|d\d)\b", re.I)
_NAME_ENDS = re.compile(r"(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\bMrs)(?<!\bft)[.:!?](?: |$)| [–—-] |—")
_AROUND_A_NAME = " .:–—-"
_ROMAN = {"I": 1, "V": 5, "X": 10}
_NOT_A_PREFIX = {"AC", "HD", "HP", "DC", "XP", "ML", "CR", "MV"}


class Mark(Struct, eq=False):
    """Where a room may begin. A room that has only a name has no key."""

    paragraph: Paragraph
    index: int  # Of its paragraph.
    name: str
    rest: str  # The paragraph's text after the key and the name.
    key: str = ""
    prefix: str = ""
    number: int = 0
    part: int | None = None  # The 3 of `1-3`, which is the end of a range or a room of level 1.
    letter: str = ""
    last: int = 0  # The 6 of `5 & 6`.
    worded: bool = False
    style: object = None  # What the keys of one run have in common.
    shape: str = ""  # The punctuation around its name.
    stress: float = 1  # Above 1 if it stands out from the body text.
    headings: int = 1  # How many paragraphs its key and name take.
    end: int = 0  # The paragraph after the room's last, once it is known to be a room.
    level: int | None = None

    def forget_its_name(self) -> None:
        """Where most rooms have no name, a short first sentence is a part of the text, and at most a name as well."""
        if self.name and self.shape not in ("heading", "lead") and self.name in self.paragraph.text:
            self.rest = self.paragraph.text[self.paragraph.text.index(self.name) :]
            self.name = self.name if is_a_place(self.name) else ""

    def step_from(self, before: Mark) -> int | None:
        """1 if it is the very next key, more if keys were skipped, and None if it cannot follow."""
        if self.prefix != before.prefix:
            is_next = self.number in (1, before.number + 1) and bool(before.prefix) and self.prefix > before.prefix
            return 1 if is_next else None
        step = self._distance_from(before)
        return step if 0 < step <= (3 if self.stress < 1 else 10_000) else None

    def _distance_from(self, before: Mark) -> int:
        if (self.number, self.part) == (before.number, before.part):
            return self.letter > before.letter
        if self.number == before.number:
            return (self.part or 0) - (before.part or 0)
        if self.part == 1 and before.part:  # Another level or chapter begins.
            return 0
        if self.number - 1 in (before.part, before.last) and self.number > before.number:
            return 1
        return self.number - before.number


def mark_of(paragraphs: list[Paragraph], index: int) -> Mark | None:
    paragraph = paragraphs[index]
    outline = _SECTION_NUMBER.match(paragraph.text) if paragraph.is_heading else None
    found = _KEY.match(paragraph.text, outline.end() if outline else 0)
    if not found:
        return _key_at_the_end(paragraph, index)
    after = paragraph.text[found.end() :]
    is_stressed = len(paragraph.lead.rstrip()) >= found.end("key")
    if not _is_a_key(found, after, is_stressed, paragraph):
        return None
    name, rest, shape = _name(paragraph, found.end())
    mark = Mark(paragraph, index, name, rest, worded=bool(found["word"]), shape=shape)
    _number(mark, found)
    following = paragraphs[index + 1 : index + 2]
    if not after and following and following[0].is_heading and not _KEY.match(following[0].text):
        mark.name, mark.headings = following[0].text.strip(" .:"), 2
    if twins := re.findall(r"\d+[a-z]?", found["twins"] or ""):
        mark.name, mark.last = f"{mark.name} (and {', '.join(twins)})".strip(), int(re.sub(r"\D", "", twins[-1]))
    mark.stress, look = _look(paragraph, name, rest, is_stressed)
    mark.style = (look, mark.worded, bool(found["mark"]), bool(found["number"]), len(paragraph.cells) > 2)
    return mark


def _look(paragraph: Paragraph, name: str, rest: str, is_stressed: bool) -> tuple[float, object]:
    """How much a key stands out, and by what. One in the body's type may have capitals, or a line to itself."""
    if is_stressed:
        return 2 if paragraph.is_heading else 1.6, paragraph.style
    is_capitals = name.isupper() and len(name) > 3
    is_alone = not rest and paragraph.text[-1] not in ".!?"
    return 1.4 if is_capitals or is_alone else 0.7, (paragraph.style, is_capitals)


def _is_a_key(found: re.Match[str], after: str, is_stressed: bool, paragraph: Paragraph) -> bool:
    is_marked = bool(found["mark"] or found["word"])
    is_a_hundred = found["key"] == "00" and not is_stressed  # The last row of a d100 table.
    if any((found["prefix"] in _NOT_A_PREFIX, is_a_hundred, TICK_BOXES.search(after[:12]), _UNIT.match(after))):
        return False
    if not found["number"]:
        is_alone = paragraph.cells[0].spans[0].text.strip() == found["key"]
        stands_out = (is_marked or is_alone) if is_stressed else (is_marked and found["key"].isupper())
        return stands_out and not after[:1].islower()
    if not is_marked and _STATISTICS.match(after) and paragraph.lead.strip() != found["key"]:
        return False
    stands_apart = paragraph.is_heading or paragraph.lead.strip() == found["key"] or (is_stressed and is_marked)
    return stands_apart or not after[:1].islower() or bool(found["mark"])  # "4 orcs" may be in bold.


def _number(mark: Mark, found: re.Match[str]) -> None:
    mark.key = titles.tidy_number(found["key"].replace("–", "-")) if len(found["key"]) < 4 else found["key"]
    mark.prefix, mark.letter = found["prefix"] or "", (found["letter"] or "").lower()
    mark.part = int(found["part"]) if found["part"] else None
    if found["number"]:
        mark.number = int(found["number"])
    elif found["roman"]:
        values = [_ROMAN[letter] for letter in found["roman"]]
        mark.number = sum(-value if value < max(values[index:]) else value for index, value in enumerate(values))
    else:
        mark.number = ord(found["capital"].upper()) - ord("A") + 1


def _name(paragraph: Paragraph, start: int) -> tuple[str, str, str]:
    """The name that follows a key, the text that follows the name, and what parts them."""
    text, lead = paragraph.text[start:], paragraph.lead[start:]
    if len(paragraph.cells) > 2 and not lead.strip():
        lead = "".join(span.text for span in paragraph.cells[1].spans)
    if paragraph.is_heading and not re.search(r"[.:] \w+ \w+ \w+.*\.$", text):
        return text.strip(_AROUND_A_NAME), "", "heading"
    end = _NAME_ENDS.search(text[:70])
    is_cut = end and end.start() < len(lead) and (end[0][0] in ".:!?" or len(lead) > 60)
    if any(map(str.isalpha, lead)) and not is_cut and len(lead) < 80 and text.startswith(lead):
        return lead.strip(_AROUND_A_NAME), _after_the_lead(text, lead.rstrip()), "lead"
    return _first_words(text, end, bool(is_cut))


def _after_the_lead(text: str, lead: str) -> str:
    """The name stays in the text if it begins a sentence there."""
    rest = text[len(lead) :]
    is_in_a_sentence = rest.lstrip()[:1].islower() and lead[-1] not in _AROUND_A_NAME
    return text if is_in_a_sentence else rest.lstrip(_AROUND_A_NAME)


def _first_words(text: str, end: re.Match[str] | None, is_stressed: bool) -> tuple[str, str, str]:
    """A few words before a stop, a colon or a dash are a name."""
    name = text[: end.start()] if end else text
    if len(re.sub(r"\(.*\)", "", name).split()) <= (8 if is_stressed or name.isupper() else 5) and len(name) < 70:
        return name.strip(), text[end.end() :].lstrip(" –—-") if end else "", end[0].strip() if end else "alone"
    return "", text, ""


def _key_at_the_end(paragraph: Paragraph, index: int) -> Mark | None:
    """A heading such as "Guard room (3)" or "Room Three"."""
    text = paragraph.text
    if len(paragraph.cells) == 2:  # The key is at the right margin.
        text = re.sub(r" (\S+)$", r" (\1)", text)
    title = titles.numbered(text) if paragraph.is_heading else None
    found = _KEY.fullmatch(title.number) if title else None
    if not title or not found or not (title.worded or text.endswith(")")):
        return None
    mark = Mark(paragraph, index, title.name, "", worded=title.worded, style=(paragraph.style, "last"), stress=2)
    _number(mark, found)
    return mark
