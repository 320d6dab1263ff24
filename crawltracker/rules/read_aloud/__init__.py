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
    STRESSED_SECRET,
    TREASURE,
    Passage,
    begins_a_topic,
    label_of,
    passages,
    sentences,
)

# A comment that is never closed hides all the rest, as it does in Obsidian and in a browser.
_COMMENT = re.compile(
    r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|\{/\*.*?(?:\*/\}|\Z)|^\[(?://|comment)\]: [^\n]*"
    r"|<details\b.*?(?:</details>|\Z)|<section\b[^<>]{0,200}secret.*?(?:</section>|\Z)"
    r"|^```+ ?(?:ad-)?(?:secret|spoiler).*?(?:^```|\Z)|^:::+ ?(?:secret|spoiler).*?(?:^:::|\Z)|>![^\n!]{0,500}!<"
    r"|(?<!\|)\|\|[^\n|]{1,500}\|\|(?!\|)|\^\[[^\]\n]{0,500}\]"
    r"|[(\[](?:[gd]m|referee)(?: notes?| only)?:[^()\]\n]{0,500}[)\]]"
    r"|<(?P<tag>span|div|p|aside)\b[^<>]{0,200}(?:secret|spoiler|hidden|\bgm|display: ?none).*?(?:</(?P=tag)>|\Z)"
    r"|^(?:!!!|\?\?\?\+?) [^\n]{0,80}\b(?:secret|spoiler|trap|[gd]m)\b[^\n]*(?:\n+(?:    |\t)[^\n]*)*",
    re.S | re.I | re.M,
)
_GM_ONLY = re.compile(
    r"(?<![a-z])(?:secrets?|hidden|concealed|traps?|trapped|spoilers?|[gd]m|referee|se[cg]re[td]os?|geheim\w*"
    r"|pitfall|(?:if|when) searched|search(?:ing)?(?=[*_]*:|$)"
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
_LINK = re.compile(
    r"!\[[^\]\n]{0,200}\](?:\([^\n]{0,500}?\)(?![\w.)])|\])|\[(?P<label>[^\[\]\n]{1,200})\]\((?!\w+://)[^()\n]{1,300}\)"
    r"|\[\[[^\[\]|\n]{1,200}\|(?P<alias>[^\[\]\n]{1,200})\]\]"
)
_STOCK_RUNS_ON = re.compile(r"(?<=[.!?]) +[*_]{0,3}(?:Monsters?|Creatures?|Encounter|Treasure|Loot|Tactics)[*_]{0,3}:")
_GIVEAWAY = re.compile(
    r"\b(?:secret|hidden|concealed) (?:\w+ )?"
    r"(?:(?:trap ?)?door|passage|tunnel|stair|hatch|compartment|lever|switch|pit)"
    r"|\billusory\b|\bis (?:trapped|an illusion)\b|\b(?:pit|dart|needle|spear|blade|gas|arrow) trap|\bDC ?\d",
    re.I,
)
_NO_PROSE = re.compile(r"(?:#[\w/-]+\s*)+$|[\w -]+:: |\{\{note")  # Tags, fields and sidebars.
_RULE = re.compile(r" {0,3}([-*_])(?: ?\1){2,} *$")
_BOXES = ("quote", "cite", "description", "descriptive", "narration", "flavor", "flavour")
_PARAGRAPHS_BEFORE_A_BOX = 2


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)


def whole(description: str) -> str:
    """All of the text that is not the GM's own, as it reads: where a link or a picture points may be a spoiler."""
    text = _LINK.sub(lambda link: link["label"] or link["alias"] or "", unmarked(description))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def unmarked(description: str) -> str:
    """The text without comments, and without what is labelled as the GM's own."""
    lines = [_without(STRESSED_SECRET, line) for line in without_comments(description).split("\n")]
    _cut(lines, list(passages(lines, _GM_ONLY)))
    _cut(
        lines,
        [each for each in passages(lines, TREASURE) if OUT_OF_SIGHT.search(" ".join(lines[each.start : each.end]))],
    )
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line if line.strip() else "" for line in lines)).strip()


def _without(unwanted: re.Pattern[str], text: str) -> str:
    """The text less each sentence that holds something unwanted."""
    if not unwanted.search(text):
        return text
    return "".join(sentence for sentence in sentences(text) if not unwanted.search(sentence)).rstrip()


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
        or _in_plain_view(next((each for each in prose if not each.startswith(">")), ""))
    )


def _in_plain_view(paragraph: str) -> str:
    """A paragraph that was not written to be read aloud may run on into the room's stock or its secrets."""
    described = _STOCK_RUNS_ON.split(paragraph)[0]
    return _without(_GIVEAWAY, re.sub(r"(?<=[.!?])\n", " ", described)) if _GIVEAWAY.search(described) else described


def _labelled(paragraphs: list[str], wanted: re.Pattern[str]) -> str:
    """The text after a label, which may stand on a line of its own."""
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], ""], strict=False):
        # In "*Read aloud: A hall.*", the emphasis covers the text too.
        first, _, rest = re.sub(r"(?s)^([*_])([^*_]+: [^*_]+)\1$", r"\2", paragraph).partition("\n")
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
            if not under_stock and not paragraph.startswith(("```", "|")) and not _NO_PROSE.match(paragraph):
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
    text = re.sub(r"(?i)(?:<br ?/?>\s?){2,}", "\n\n", text)
    for line in re.sub(r"(?i)<blockquote>\s*", "> ", text).replace("</blockquote>", "").split("\n"):
        if not fenced and _RULE.match(line):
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
