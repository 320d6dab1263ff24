"""The parts of a room's text that may be shared with the players.

Comments, `[!secret]` callouts and whatever is labelled as a trap, a secret or a note for the GM never are.
"""

import re
from collections.abc import Iterator

# A comment that is never closed hides all the rest, as it does in Obsidian and in a browser.
_COMMENT = re.compile(
    r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|\{/\*.*?(?:\*/\}|\Z)|^\[(?://|comment)\]: [^\n]*"
    r"|<details\b.*?(?:</details>|\Z)|<section\b[^<>]{0,200}secret.*?(?:</section>|\Z)|>!.*?!<",
    re.S | re.I | re.M,
)
_HIDDEN = r"(?:secrets?|hidden|concealed|traps?|trapped|spoilers?|[gd]m|referee|warden|keeper|judge)"
_MARGIN = r"[ >]*(?:(?:[-*+]|\d{1,3}[.)]) +)?"
_CALLOUT = re.compile(rf"{_MARGIN}\[!([^\]\n]{{1,40}})\][+-]?(.*)")
_HEADING = re.compile(r"[ >]*(#{1,6}) +(.*)")
_EMPHASISED_LABEL = re.compile(r"(\*{1,3}|_{1,3})([^*_\n]{1,60})\1[.:]?")
_PLAIN_LABEL = re.compile(r"([^\s:.!?][^:.!?\n]{0,40}?)(?: ?\([^()\n]{0,60}\))?(?::|[.!]$| [–—-] )")
_SENTENCE_START = re.compile(rf"^{_MARGIN}[^\w*\s]{{0,3}} ?|[.!?;|][\"”)*_]{{0,3}} +")
_HIDDEN_WORD = re.compile(rf"\b{_HIDDEN}\b", re.I)
_READ_ALOUD = re.compile(
    r"read[- _]?(?:aloud|out)|box(?:ed)?[- ]text|\bplayers?'?s?(?: (?:text|description|see))?$", re.I
)
_BULLET = re.compile(r"[ >]*(?:[-*+]|\d{1,3}[.)]) ")
_NO_WORDS = re.compile(r"!\[[^\]\n]*\](?:\([^)\n]*\)|\])|[\W_]")
_BOXES = ("quote", "cite", "description", "descriptive", "narration", "flavor", "flavour")
_WORDS_IN_A_LABEL = 4


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)


def whole(description: str) -> str:
    """All of the text that is not marked as the GM's own."""
    kept = "\n".join(_open_lines(without_comments(description).split("\n")))
    return re.sub(r"\n\s*\n", "\n\n", kept).strip()


def opening(description: str) -> str:
    """The read-aloud box, or else the first paragraph."""
    paragraphs = [each for each in _paragraphs(whole(description)) if _NO_WORDS.sub("", each)]
    for index, paragraph in enumerate(paragraphs):
        first, _, rest = paragraph.partition("\n")
        label, after = _title(first)
        if _READ_ALOUD.search(label):
            following = paragraphs[index + 1] if index + 1 < len(paragraphs) else ""
            return _unquoted(f"{after}\n{rest}") or _unquoted(following)
    prose = [each for each in paragraphs if not _HEADING.match(each) and not each.startswith(("```", "|"))]
    # A quotation further down is as likely a stat block or an inscription, so only an early one is the box.
    for paragraph in prose[:2]:
        callout = _CALLOUT.match(paragraph)
        if callout and callout[1].lower() in _BOXES:
            return _unquoted(paragraph.partition("\n")[2]) or callout[2].strip()
        if paragraph.startswith(">") and not callout and (paragraph is prose[0] or _introduces_a_box(prose[0])):
            return _unquoted(paragraph)
    return next((each for each in prose if not _CALLOUT.match(each)), "")


def _introduces_a_box(paragraph: str) -> bool:
    """True of "Read this as they enter:", and of a line of facts such as "*30 by 20 feet*"."""
    return bool(re.search(r"\bread\b|\bparaphrase\b", paragraph, re.I)) or not re.search(r"[.!?:][*_]*$", paragraph)


def _unquoted(text: str) -> str:
    return re.sub(r"^ *> ?", "", text, flags=re.M).strip()


def _paragraphs(text: str) -> Iterator[str]:
    """Blank lines part paragraphs, and so do headings, labelled lines and the start of a list or a quotation."""
    lines: list[str] = []
    fenced = False
    for line in text.split("\n"):
        if lines and not fenced and (not line.strip() or _begins_a_paragraph(line, lines[-1])):
            yield "\n".join(lines)
            lines = []
        if line.strip():
            lines.append(line)
        if line.startswith("```"):
            fenced = not fenced
    if lines:
        yield "\n".join(lines)


def _begins_a_paragraph(line: str, before: str) -> bool:
    if line.startswith(">"):
        return not before.startswith(">")
    if _HEADING.match(line) or _HEADING.match(before) or _BULLET.match(line) or line.startswith(("```", "|")):
        return not (line.startswith("|") and before.startswith("|"))
    return before.startswith(">") or bool(_title(line)[0])


def _title(line: str) -> tuple[str, str]:
    """The line's callout kind, heading or label, if it has one, and the text that follows that."""
    if callout := _CALLOUT.match(line):
        return f"{callout[1]} {callout[2]}".strip(), ""
    if heading := _HEADING.match(line):
        return heading[2], ""
    start = _SENTENCE_START.match(line)
    label, end = _label_at(line, start.end() if start else 0)
    return label, line[end:]


def _label_at(line: str, start: int) -> tuple[str, int]:
    """A label such as `**Trap.**` or `Secret door:`, and where it ends."""
    if found := _EMPHASISED_LABEL.match(line, start):
        return found[2].strip(" .:"), found.end()
    found = _PLAIN_LABEL.match(line, start)
    if found and len(found[1].split()) <= (_WORDS_IN_A_LABEL if found[0][-1] not in ".!" else 2):
        return found[1], found.end()
    return "", start


def _open_lines(lines: list[str]) -> Iterator[str]:
    index = 0
    while index < len(lines):
        cut = _hidden_from(lines[index])
        if cut is None:
            yield lines[index]
            index += 1
        else:
            yield lines[index][:cut].rstrip()
            index = end_of_passage(lines, index)


def _hidden_from(line: str) -> int | None:
    """Where a label that marks something hidden begins: at the start of the line, or of a sentence in it."""
    if not _HIDDEN_WORD.search(line):
        return None
    if _HIDDEN_WORD.search(_title(line)[0]):
        return 0
    for start in _SENTENCE_START.finditer(line):
        if _HIDDEN_WORD.search(_label_at(line, start.end())[0]):
            return start.end()
    return None


def end_of_passage(lines: list[str], start: int) -> int:
    """The line after all that belongs to a heading, a callout, a list item or a label that begins at `start`."""
    first = lines[start]
    later = range(start + 1, len(lines))
    if (heading := _HEADING.match(first)) and not first.startswith(">"):
        depth = len(heading[1])
        return next((n for n in later if (h := _HEADING.match(lines[n])) and len(h[1]) <= depth), len(lines))
    if first.lstrip().startswith(">") or _CALLOUT.match(first):
        return next((n for n in later if not lines[n].strip() or lines[n].startswith("#")), len(lines))
    label, text = _title(first)
    bulleted, margin = bool(_BULLET.match(first)), _indent(first)
    awaits_text = bool(label) and not text.strip(" .:") and not bulleted
    after_a_gap = False
    for number in later:
        line = lines[number]
        if not line.strip():
            after_a_gap = True
            continue
        is_item = bool(_BULLET.match(line))
        belongs = _indent(line) > margin or (is_item and not bulleted)
        if not belongs and _HEADING.match(line):
            return number
        if not belongs and not awaits_text and (after_a_gap or is_item or _starts_a_topic(line)):
            return number
        after_a_gap = awaits_text = False
    return len(lines)


def _starts_a_topic(line: str) -> bool:
    """A new label ends the passage above it, unless it is one of a trap's own details."""
    label, text = _title(line)
    details = r"trigger|effect|detect|disarm|disable|dc\b|damage|save|hint|clue|mechanism|counter|reset|open|find|spot"
    return bool(label and (text or line.rstrip(" *_").endswith(":"))) and not re.match(details, label, re.I)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
