"""The Markdown that a GM shares, as a tree with only the formatting that is safe to pass on.

Emphasis, lists, tables, quotations and code are kept. HTML stays text, and links and pictures keep only their words.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from crawltracker.session.dungeon.events import Found
from crawltracker.session.events import Event
from crawltracker.session.notes import Told
from crawltracker.session.wilderness.events import Discovered

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


@cache
def parser(preset: str, enable: tuple[str, ...], disable: tuple[str, ...] = ()) -> Callable[[str], SyntaxTreeNode]:
    """Give a function from text to its tree, for one of markdown-it's presets and rules. HTML always stays text.

    The library is loaded only when some text turns out to be marked up, since it would slow a launch.
    """
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    markdown = MarkdownIt(preset, {"html": False}).enable(enable).disable(disable)
    return lambda text: SyntaxTreeNode(markdown.parse(text))


# A line of the log was typed in a hurry and not written as Markdown, so what only looks like a link or a heading stays.
_RULES_FOR_A_LINE = ("emphasis", "strikethrough", "backticks", "newline", "list", "table")
_MAY_BE_MARKED_UP = re.compile(r"(?<!\d)\*|[_`|~\n]")
# Obsidian's marks, which Markdown would show as they were typed: "> [!quote]", "[[Crypt]]" and "==cold==".
_CALLOUT = re.compile(r"^((?: *>)+ *)\[![^\]\n]{1,40}\][+-]? *", re.M)
_WIKI_LINK = re.compile(r"\[\[([^\[\]\n]{1,200})\]\]")
_HIGHLIGHT = re.compile(r"(?<!\S)==(?=\w)([^=\n]{1,500})(?<=\S)==")


class Element(NamedTuple):
    """A piece of formatting. As JSON it is a list of these three."""

    tag: str  # As in HTML. A heading of any level is "h".
    children: tuple[Node, ...]
    detail: str = ""  # A numbered item's number, or a cell's alignment.


type Node = str | Element


def of_event(event: Event) -> tuple[Node, ...] | None:
    """Give the blocks of a shared note or a find, or None if it has no formatting, as most lines have none."""
    if isinstance(event, Told | Found | Discovered) and _MAY_BE_MARKED_UP.search(text := event.sentence()):
        return _children(parser("zero", _RULES_FOR_A_LINE)(text))
    return None


@lru_cache(maxsize=128)
def parsed(markdown: str) -> tuple[Node, ...]:
    """Give the blocks of a room's text."""
    markdown = _HIGHLIGHT.sub(r"**\1**", _WIKI_LINK.sub(r"\1", _CALLOUT.sub(r"\1", markdown)))
    return _children(parser("commonmark", enable=("table", "strikethrough"), disable=("reference",))(markdown))


def _children(parent: SyntaxTreeNode) -> tuple[Node, ...]:
    return tuple(node for child in parent.children for node in _nodes(child))


def _nodes(node: SyntaxTreeNode) -> tuple[Node, ...]:
    match node.type:
        case "inline" | "link" | "image" | "thead" | "tbody":
            return _children(node)
        case "text":
            return (node.content,) if node.content else ()
        case "softbreak":
            return ("\n",)
        case "code_inline":
            return (Element("code", (node.content,)),)
        case "fence" | "code_block":
            return (Element("pre", (node.content.rstrip("\n"),)),)
        case "heading":
            return (Element("h", _children(node)),)
        case "list_item":
            return (Element("li", _children(node), node.info),)
        case _:
            alignment = str(node.attrs.get("style", "")).removeprefix("text-align:")
            return (Element(node.tag, _children(node), alignment),)
