"""What is in a Markdown file and not on its page: comments, page breaks and Obsidian's block ids."""

import re
from typing import NamedTuple

_FENCE_OR_COMMENT = re.compile(r"^ {0,3}(?P<fence>```|~~~)|%%|<!--", re.M)
_PAGE_BREAK = re.compile(
    r"^ {0,3}(?:\\(?:page|column|newpage|clearpage)(?:break(?:Num)?)?(?:\{[^\n]{0,200}\})?"
    r"|\{\{(?:pageNumber|footnote)[^\n]{0,200}\}\}|<div [^<>\n]{0,200}(?:page-?break|pageNumber|footnote)[^\n]{0,200}"
    r"|:{1,9}) *$",
    re.M | re.I,
)
_BLOCK_ID = re.compile(r"(?:^[> ]{0,9}| )\^([A-Za-z0-9-]{1,80}) *$")


class Printed(NamedTuple):
    """A text without its comments and block ids, and those by their line."""

    text: str  # With as many lines as before.
    comments: dict[int, str]  # The part of a comment that is on the line where it begins.
    block_ids: dict[int, str]


def without_page_breaks(text: str) -> str:
    """Blank out the page and column breaks of Homebrewery, LaTeX and the like."""
    return _PAGE_BREAK.sub("", text)


def printed(text: str) -> Printed:
    """Take the comments and block ids out of a text, keeping every line's number."""
    pieces: list[str] = []
    comments: dict[int, str] = {}
    never_closed: set[str] = set()
    done = position = line = 0
    while found := _FENCE_OR_COMMENT.search(text, position):
        closer = f"\n{found['fence']}" if found["fence"] else {"%%": "%%", "<!--": "-->"}[found[0]]
        end = -1 if closer in never_closed else text.find(closer, found.end())
        if end < 0:
            never_closed.add(closer)
            position = found.end()
            continue
        position = end + len(closer)
        if not found["fence"]:
            comment = text[found.start() : position]
            line += text.count("\n", done, found.start())
            comments[line] = f"{comments.get(line, '')[:2000]} {comment.partition(chr(10))[0]}"
            line += comment.count("\n")
            pieces += [text[done : found.start()], "\n" * comment.count("\n")]
            done = position
    lines = "".join([*pieces, text[done:]]).split("\n")
    block_ids = {}
    for number, each in enumerate(lines):
        if "^" in each and (block_id := _BLOCK_ID.search(each)):
            block_ids[number], lines[number] = block_id[1], each[: block_id.start()]
    return Printed("\n".join(lines), comments, block_ids)
