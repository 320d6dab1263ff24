"""Renders Markdown as lines of `Content`. HTML, and brackets that are no link, show as they were typed.

Textual's Markdown widget mounts a widget for each block, which is too slow for a pane that changes with every move.
"""

import re
from functools import lru_cache
from itertools import zip_longest
from typing import TYPE_CHECKING

from textual.content import Content

from crawltracker.rules.text import harmless
from crawltracker.ui.widgets.text import BLANK, centred, fit, hanging, line, muted, rule, wrap
from crawltracker.views.markup import parser

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_MAY_BE_MARKED_UP = re.compile(r"[*_`#>|~\n\\]|\]\(|^[-+0-9]")
_EMPHASIS = {"strong": "bold", "em": "italic", "s": "strike", "link": "underline", "code_inline": "$cold"}
_DIVIDER = " │ "
_NARROWEST_COLUMN = 4


@lru_cache(maxsize=32)
def rendered(text: str, width: int, most: int | None = None) -> list[Content]:
    """Return the text's lines. With `most`, a long text may stop after that many."""
    if not _MAY_BE_MARKED_UP.search(text):  # Plain text can stop after `most` lines, where the parser reads it all.
        return wrap(text, width, most=most) if text else []
    parse = parser("commonmark", enable=("table", "strikethrough"), disable=("reference", "entity"))
    return _blocks(parse(text), width, most=most)


def _blocks(parent: SyntaxTreeNode, width: int, spaced: bool = True, most: int | None = None) -> list[Content]:
    lines: list[Content] = []
    for node in parent.children:
        if spaced and lines:
            lines.append(BLANK)
        lines += _block(node, width)
        if most is not None and len(lines) >= most:
            break
    return lines


def _block(node: SyntaxTreeNode, width: int) -> list[Content]:
    if node.type in ("bullet_list", "ordered_list"):
        lines = []
        for item in node.children:
            mark = f"{item.info}. " if item.info else "• "
            lines += hanging(_blocks(item, width - len(mark), spaced=False) or [BLANK], muted(mark))
        return lines
    if node.type == "blockquote":
        return [line(("▎ ", "$flame"), row.stylize_before("$aloud")) for row in _blocks(node, width - 2)]
    if node.type in ("fence", "code_block"):
        return [piece for row in harmless(node.content).splitlines() for piece in muted(row).fold(width)]
    if node.type == "hr":
        return [rule(width)]
    if node.type == "table":
        return _table(node, width)
    return wrap(_inline(node).stylize("$flame bold" if node.type == "heading" else ""), width)


def _table(node: SyntaxTreeNode, width: int) -> list[Content]:
    head = node.children[0].children[0].children
    titles = [_inline(cell).stylize("bold") for cell in head]
    body = [[_inline(cell) for cell in row.children] for part in node.children[1:] for row in part.children]
    room = width - len(_DIVIDER) * (len(titles) - 1)
    widths = [max(1, *(cell.cell_length for cell in column)) for column in zip(titles, *body, strict=True)]
    if sum(min(each, _NARROWEST_COLUMN) for each in widths) > room:
        return _as_list(titles, body, width)
    widths = [min(each, room) for each in widths]
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    alignments = [str(cell.attrs.get("style", "")) for cell in head]

    def row_lines(cells: list[Content]) -> list[Content]:
        wrapped = [wrap(cell, each) for cell, each in zip(cells, widths, strict=True)]
        divider = Content.styled(_DIVIDER, "$faint")
        return [
            divider.join(map(_aligned, row, widths, alignments, strict=False))
            for row in zip_longest(*wrapped, fillvalue=BLANK)
        ]

    under_titles = Content.styled("─┼─".join("─" * each for each in widths), "$faint")
    return [*row_lines(titles), under_titles, *(row for cells in body for row in row_lines(cells))]


def _aligned(cell: Content, width: int, alignment: str) -> Content:
    if alignment.endswith("right"):
        return cell.pad_left(max(0, width - cell.cell_length))
    return fit(centred(cell, width) if alignment.endswith("center") else cell, width)


def _as_list(titles: list[Content], body: list[list[Content]], width: int) -> list[Content]:
    """Show a table that is too wide as a list, with each title beside its value."""
    items = (
        muted(", ").join(line(title, " ", cell) for title, cell in zip(titles, cells, strict=True)) for cells in body
    )
    return [row for item in items for row in wrap(item, width, muted("• "))]


def _inline(node: SyntaxTreeNode) -> Content:
    if node.type in ("softbreak", "hardbreak"):
        return Content("\n" if node.type == "hardbreak" else " ")
    content = line(*map(_inline, node.children)) if node.children else Content(node.content if node.token else "")
    return content.stylize(_EMPHASIS.get(node.type, ""))
