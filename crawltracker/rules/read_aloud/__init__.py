"""A room's text without the parts that its author marked as the GM's own.

Those are comments, `[!secret]` callouts and whatever is labelled as a trap, a secret or a note for the GM. What is left
may still give a trap away, so `sharing` lets the GM choose from it.
"""

import re

from crawltracker.rules.read_aloud.labels import BULLET, OUT_OF_SIGHT, STRESSED_SECRET, TREASURE, passages, sentences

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
GM_ONLY = re.compile(
    r"(?<![a-z])(?:secrets?|hidden|concealed|traps?|trapped|spoilers?|[gd]m|referee|se[cg]re[td]os?|geheim\w*"
    r"|pitfall|(?:if|when) searched|search(?:ing)?(?=[*_]*:|$)"
    r"|(?:warden|keeper|judge)(?:['’]s)? (?:notes?|only|info\w*))(?![a-z])",
    re.I,
)
_LINK = re.compile(
    r"!\[[^\]\n]{0,200}\](?:\([^\n]{0,500}?\)(?![\w.)])|\])|\[(?P<label>[^\[\]\n]{1,200})\]\((?!\w+://)[^()\n]{1,300}\)"
    r"|\[\[[^\[\]|\n]{1,200}\|(?P<alias>[^\[\]\n]{1,200})\]\]"
)


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)


def without_link_targets(text: str) -> str:
    """Where a link or a picture points may be a spoiler."""
    return _LINK.sub(lambda link: link["label"] or link["alias"] or "", text)


def whole(description: str) -> str:
    """All of the text that is not the GM's own."""
    return re.sub(r"\n{3,}", "\n\n", without_link_targets(unmarked(description))).strip()


def unmarked(description: str) -> str:
    """The text without comments, and without what is labelled as the GM's own."""
    lines = [_without_stressed_secrets(line) for line in without_comments(description).split("\n")]
    _cut(lines, GM_ONLY)
    _cut(lines, TREASURE, only_out_of_sight=True)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line if line.strip() else "" for line in lines)).strip()


def _without_stressed_secrets(line: str) -> str:
    if not STRESSED_SECRET.search(line):
        return line
    return "".join(sentence for sentence in sentences(line) if not STRESSED_SECRET.search(sentence)).rstrip()


def _cut(lines: list[str], label: re.Pattern[str], only_out_of_sight: bool = False) -> None:
    """Take out the passages that have such a label."""
    for _, start, column, end in reversed(list(passages(lines, label))):
        if only_out_of_sight and not OUT_OF_SIGHT.search(" ".join(lines[start:end])):
            continue
        before = lines[start][:column].rstrip(" (")
        is_item = not before and BULLET.match(lines[start]) and end < len(lines) and BULLET.match(lines[end])
        lines[start:end] = [] if is_item else [before, ""]
