"""Writing users' text into Markdown, either exactly as it was typed or with its formatting."""

import re
from collections.abc import Iterable
from textwrap import indent

from crawltracker.views.markup import Element, Node

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)|==|%%")
_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+.)])(?=[ -]|$)")
_AROUND = {"em": "*", "strong": "**", "s": "~~", "h": "**"}
_RULES = {"": "---", "left": ":--", "center": ":-:", "right": "--:"}


def literal(text: str) -> str:
    """Text that Markdown, Obsidian's included, shows as it was typed."""
    return _escaped(" ".join(text.split()))


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: "".join(f"\\{mark}" for mark in found[0]), text)


def _elements(nodes: Iterable[Node]) -> list[Element]:
    return [node for node in nodes if isinstance(node, Element)]


def formatted(nodes: Iterable[Node]) -> str:
    """Write text with its emphasis, lists and tables. Its HTML stays text, and its headings become bold lines."""
    return "\n\n".join(map(_block, _elements(nodes)))


def _block(block: Element) -> str:
    match block.tag:
        case "ul" | "ol":
            return "\n".join(map(_item, _elements(block.children)))
        case "blockquote":
            return quoted(formatted(block.children))
        case "table":
            head, *rows = (_elements(row.children) for row in _elements(block.children))
            lines = [map(_inline, head), (_RULES[cell.detail] for cell in head), *(map(_inline, row) for row in rows)]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        case "pre":
            return "  \n".join(literal(line) for line in str(block.children[0]).splitlines())
        case "hr":
            return "* * *"
        case _:
            return _STARTS_A_BLOCK.sub(r"\1\\\2", _inline(block))


def _item(item: Element) -> str:
    mark = f"{item.detail}. " if item.detail else "- "
    return mark + indent(formatted(item.children), " " * len(mark)).lstrip()


def _inline(node: Node) -> str:
    if isinstance(node, str):
        return _escaped(node.replace("\n", " "))
    if node.tag == "br":
        return " "
    mark = _AROUND.get(node.tag, "")
    return mark + "".join(map(_inline, node.children)) + mark


def quoted(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n"))
