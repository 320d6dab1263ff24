"""The Markdown parser, which is loaded only when some text turns out to be marked up, since it would slow a launch."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


@cache
def parser(preset: str, enable: tuple[str, ...], disable: tuple[str, ...] = ()) -> Callable[[str], SyntaxTreeNode]:
    """Give a function from text to its tree, for one of markdown-it's presets and rules. HTML always stays text."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    markdown = MarkdownIt(preset, {"html": False}).enable(enable).disable(disable)
    return lambda text: SyntaxTreeNode(markdown.parse(text))
