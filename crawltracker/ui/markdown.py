"""Markdown as lines. HTML and brackets that are no link show as they were typed."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from crawltracker.rules.text import harmless
from crawltracker.ui.ink import Line, Span, joined, line, muted, toned, wrap

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_MAY_BE_MARKED_UP = re.compile(r"[*_`#>|~\n\\]|\]\(|^[-+0-9]")
_EMPHASIS = {"strong": "bold", "em": "italic", "s": "strike", "link": "underline", "code_inline": "cold"}


@lru_cache(maxsize=32)
def rendered(text: str, width: int) -> list[Line]:
    if not _MAY_BE_MARKED_UP.search(text):  # The parser takes a while to import.
        return wrap(text, width) if text else []
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    parser = (
        MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable(["reference", "entity"])
    )
    return _blocks(SyntaxTreeNode(parser.parse(text)), width)


def _blocks(parent: "SyntaxTreeNode", width: int, spaced: bool = True) -> list[Line]:
    lines: list[Line] = []
    for node in parent.children:
        lines += [*[()] * (spaced and bool(lines)), *_block(node, width)]
    return lines


def _hung(lines: list[Line], first: Span, rest: Span) -> list[Line]:
    return [line(rest if number else first, row) for number, row in enumerate(lines or [()])]


def _block(node: "SyntaxTreeNode", width: int) -> list[Line]:
    if node.type in ("bullet_list", "ordered_list"):
        lines = []
        for item in node.children:
            mark = f"{item.info}. " if item.info else "• "
            lines += _hung(_blocks(item, width - len(mark), spaced=False), muted(mark), Span(" " * len(mark)))
        return lines
    if node.type == "blockquote":
        return _hung(_blocks(node, width - 2), Span("▎ ", "flame"), Span("▎ ", "flame"))
    if node.type in ("fence", "code_block"):
        return [line(muted(row)) for row in harmless(node.content).splitlines()]
    if node.type == "hr":
        return [line(Span("─" * width, "faint"))]
    if node.type == "table":
        rows = [
            (part.type, joined(map(_inline, row.children), " │ ")) for part in node.children for row in part.children
        ]
        return [row for part, cells in rows for row in wrap(toned(cells, "bold" * (part == "thead")), width)]
    return wrap(toned(_inline(node), "flame bold" * (node.type == "heading")), width)


def _inline(node: "SyntaxTreeNode") -> Line:
    if node.type in ("softbreak", "hardbreak"):
        return line("\n" if node.type == "hardbreak" else " ")
    spans = line(*map(_inline, node.children)) if node.children else line(node.content if node.token else "")
    return toned(spans, _EMPHASIS[node.type]) if node.type in _EMPHASIS else spans
