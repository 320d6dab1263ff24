"""The parts of a room's text that may be shared with the players.

Comments, `[!secret]` callouts and whatever is labelled as a trap, a secret or a note for the GM never are.
"""

import re
from collections.abc import Iterator

from crawltracker.rules.read_aloud.labels import (
    BULLET,
    CALLOUT,
    HEADING,
    OUT_OF_SIGHT,
    TREASURE,
    Passage,
    begins_a_topic,
    label_of,
    passages,
)

# A comment that is never closed hides all the rest, as it does in Obsidian and in a browser.
_COMMENT = re.compile(
    r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|\{/\*.*?(?:\*/\}|\Z)|^\[(?://|comment)\]: [^\n]*"
    r"|<details\b.*?(?:</details>|\Z)|<section\b[^<>]{0,200}secret.*?(?:</section>|\Z)"
    r"|^```+ ?(?:ad-)?(?:secret|spoiler).*?(?:^```|\Z)|^:::+ ?(?:secret|spoiler).*?(?:^:::|\Z)|>![^\n!]{0,500}!<",
    re.S | re.I | re.M,
)
_GM_ONLY = re.compile(
    r"(?<![a-z])(?:secrets?|hidden|concealed|traps?|trapped|spoilers?|[gd]m|referee|se[cg]re[td]os?|geheim\w*"
    r"|(?:warden|keeper|judge)(?:['’]s)? (?:notes?|only|info\w*))(?![a-z])",
    re.I,
)
_READ_ALOUD = re.compile(r"read[- _]?(?:aloud|out)|box(?:ed)?[- ]text|^(?:for (?:the )?)?players?['’]?s?\b", re.I)
_DESCRIPTION = re.compile(r"(?:room )?description$", re.I)
_STOCK = re.compile(
    r"(?:monster|creature|enemie|enemy|foe|encounter|npc|treasure|loot|exit|door|connection|special|lore|tactic"
    r"|development|note|hazard|puzzle|solution|reward|size|dimension|tag)s?$",
    re.I,
)
_STATISTICS = re.compile(r"\b(?:AC|HD|HP|DC|CR|Armou?r Class|Hit Points)\b[*_: ]{0,4}\d|\d HP\b")
# Pictures and measurements, such as 30 x 60 ft.
_NO_WORDS = re.compile(r"!\[[^\]\n]{0,200}\](?:\([^)\n]{0,500}\)|\])|\b(?:ft|feet|by|x)\b|[\W\d_]")
_BOXES = ("quote", "cite", "description", "descriptive", "narration", "flavor", "flavour")
_PARAGRAPHS_BEFORE_A_BOX = 2


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)


def whole(description: str) -> str:
    """All of the text that is not marked as the GM's own."""
    lines = without_comments(description).split("\n")
    _cut(lines, list(passages(lines, _GM_ONLY)))
    _cut(
        lines,
        [each for each in passages(lines, TREASURE) if OUT_OF_SIGHT.search(" ".join(lines[each.start : each.end]))],
    )
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line if line.strip() else "" for line in lines)).strip()


def _cut(lines: list[str], unwanted: list[Passage]) -> None:
    for _, start, column, end in reversed(unwanted):
        before = lines[start][:column].rstrip(" (")
        is_item = not before and BULLET.match(lines[start]) and end < len(lines) and BULLET.match(lines[end])
        lines[start:end] = [] if is_item else [before, ""]


def opening(description: str) -> str:
    """The read-aloud box, or else the first paragraph."""
    paragraphs = [each for each in _paragraphs(whole(description)) if _NO_WORDS.sub("", each)]
    prose = list(_prose(paragraphs))
    return (
        _labelled(paragraphs, _READ_ALOUD)
        or _box(prose)
        or _labelled(paragraphs, _DESCRIPTION)
        or next((each for each in prose if not each.startswith(">")), "")
    )


def _labelled(paragraphs: list[str], wanted: re.Pattern[str]) -> str:
    """The text after a label, which may stand on a line of its own."""
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], ""], strict=False):
        first, _, rest = paragraph.partition("\n")
        label = label_of(first)
        if not wanted.search(label.words):
            continue
        if CALLOUT.match(first):
            return _unquoted(rest) or label.rest
        return _unquoted(f"{label.rest}\n{rest}") or _unquoted(following)
    return ""


def _prose(paragraphs: list[str]) -> Iterator[str]:
    """The paragraphs that describe the room, and not its monsters, treasure or exits."""
    under_stock = in_stock_list = False
    for paragraph in paragraphs:
        label = label_of(paragraph.partition("\n")[0])
        is_stock = bool(_STOCK.match(label.words))
        if HEADING.match(paragraph) and not paragraph.startswith(">"):
            under_stock = is_stock
        elif is_stock:
            in_stock_list = not label.rest
        elif not (in_stock_list and BULLET.match(paragraph)):
            in_stock_list = False
            if not under_stock and not paragraph.startswith(("```", "|")):
                yield paragraph


def _box(prose: list[str]) -> str:
    """An early quotation, unless it is a stat block or what a letter in the room says."""
    for before, paragraph in zip(["", *prose[:_PARAGRAPHS_BEFORE_A_BOX]], prose, strict=False):
        if callout := CALLOUT.match(paragraph):
            if callout[1].lower() in _BOXES:
                return _unquoted(paragraph.partition("\n")[2]) or callout[2].strip()
        elif paragraph.startswith("{{descriptive"):
            return paragraph.partition("\n")[2].removesuffix("}}").strip()
        elif paragraph.startswith(">") and not _STATISTICS.search(paragraph):
            quotes_a_thing = before.rstrip("*_").endswith(":") and not re.search(r"(?i)\b(?:read|paraphrase)\b", before)
            if not quotes_a_thing:
                return _unquoted(paragraph)
    return ""


def _unquoted(text: str) -> str:
    return re.sub(r"^ *> ?", "", text, flags=re.M).strip()


def _paragraphs(text: str) -> Iterator[str]:
    """Blank lines part paragraphs, and so do headings, labelled lines, list items and the start of a quotation."""
    lines: list[str] = []
    fenced = False
    for line in text.split("\n"):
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
