"""A Markdown file's blocks, with the lines that each one takes."""

import re
from collections.abc import Iterable
from functools import cached_property

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct, field

from crawltracker.rules import limits
from crawltracker.rules.text import one_line

_BLOCKS = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join", "reference"])
_INLINE = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?=[\w#\"'])(.{0,20000}?)\n\1[ \t]*(?:\n|$)", re.S)
_SETTING = re.compile(r"([\w -]{1,40})[:=](.*)")
_TIGHT_HEADING = re.compile(r"^(#{2,6})(?=[^\s#])", re.M)
_TIGHT_ITEM = re.compile(r"^(\d{1,3}[.)])(?=[*_\[]{0,2}[^\W\d_]{2}|[AI] )", re.M)
LINK = re.compile(r"(?<!!)\[([^\[\]]{0,200})\]\((?!\w+://)<?([^()<>]{1,300})>?\)")
WIKI_LINK = re.compile(r"\[\[([^\[\]|\\\n]{1,200})(?:\\?\|([^\[\]\n]{0,200}))?\]\]")
_TAG = re.compile(r"</?(?:a|b|i|u|p|br|em|strong|span|div|sup|sub|img)\b[^<>]{0,300}>|\{[:#][^{}]{0,80}\}", re.I)
_EMPHASISED = re.compile(r"(\*{1,3})([^\s*](?:[^*]*[^\s*])?)\1")
# A line costs the parser some microseconds and a block a kilobyte, so a file of very short ones has limits of its own.
MOST_LINES, MOST_BLOCKS = 200_000, 120_000
_MARKUP = re.compile(r"[*_`\[\\&~<{]")

_FENCE_OR_COMMENT = re.compile(r"^ {0,3}(?P<fence>```|~~~)|%%|<!--", re.M)
# The page and column breaks of Homebrewery, LaTeX and the like.
_PAGE_BREAK = re.compile(
    r"^ {0,3}(?:\\(?:page|column|newpage|clearpage)(?:break(?:Num)?)?(?:\{[^\n]{0,200}\})?"
    r"|\{\{(?:pageNumber|footnote)[^\n]{0,200}\}\}|<div [^<>\n]{0,200}(?:page-?break|pageNumber|footnote)[^\n]{0,200}"
    r"|:{1,9}) *$",
    re.M | re.I,
)
_BLOCK_ID = re.compile(r"(?:^[> ]{0,9}| )\^([A-Za-z0-9-]{1,80}) *$")


class Block(Struct, eq=False):
    """One heading, paragraph, list, table or the like, and the lines that it takes."""

    kind: str  # heading, paragraph, bullet_list, ordered_list, table, blockquote, fence, ...
    start: int
    end: int
    depth: int = 0  # Of a heading.
    body: int = 0  # The first line below a heading.
    text: str = ""  # A heading's words, or a fence's language.
    parent: Block | None = None  # The heading that it stands under.
    items: list[tuple[int, int]] = field(default_factory=list)  # Each list item's first line and number.
    rows: list[list[str]] = field(default_factory=list)  # A table's cells, as Markdown.


type Families = dict[Block | None, list[Block]]  # The headings under each heading.


def ancestors(block: Block) -> list[Block]:
    """The headings that a block stands under, nearest first."""
    return [block.parent, *ancestors(block.parent)] if block.parent else []


def families_of(headings: Iterable[Block]) -> Families:
    families: Families = {}
    for heading in headings:
        families.setdefault(heading.parent, []).append(heading)
    return families


def slug(text: str) -> str:
    """Reduce text to its letters and digits, so that a heading, its anchor and its file's name compare equal."""
    return "".join(filter(str.isalnum, text.casefold()))


def plain(markdown: str) -> str:
    """A line of Markdown as it reads, without emphasis or link targets."""
    text = one_line(markdown)
    if "`" not in markdown and "\\" not in markdown:
        text = _EMPHASISED.sub(r"\2", text)
    if not _MARKUP.search(text):
        return text
    text = WIKI_LINK.sub(lambda link: link[2] or link[1].lstrip("#"), text)
    text = _TAG.sub(lambda tag: " " if "br" in tag[0][:4].lower() else "", text)
    return one_line("".join(token.content for token in _INLINE.parseInline(text)[0].children or []))


class Outline:
    """A parsed Markdown file. Its `lines` and blocks leave comments out, and its `text` keeps them."""

    def __init__(self, text: str) -> None:
        limits.at_most(MOST_LINES, text.count("\n"), "lines of text")
        front = _FRONT_MATTER.match(text)
        self.settings = _settings(front[2]) if front else {}
        if self.settings and front:
            text = text[front.end() :]
        text = _PAGE_BREAK.sub("", text)
        self._written = text.split("\n")
        text, self._comments, self.block_ids = _printed(text)
        text = _TIGHT_ITEM.sub(r"\1 ", _TIGHT_HEADING.sub(r"\1 ", text))
        self.lines = text.split("\n")
        # As in Obsidian, the bar in a wiki link does not end a table's cell.
        tokens = _Tokens()
        _BLOCKS.block.parse(WIKI_LINK.sub(_with_escaped_bar, text), _BLOCKS, {}, tokens)
        self.blocks, self.size = _blocks(tokens), tokens.blocks
        self.headings = [block for block in self.blocks if block.kind == "heading"]
        _nest(self.blocks, len(self.lines))

    def text(self, start: int, end: int) -> str:
        return "\n".join(self._written[start:end])

    def comments_on(self, line: int) -> str:
        return self._comments.get(line, "")

    def setting(self, *names: str) -> str:
        return next((one_line(self.settings[name][0]) for name in names if self.settings.get(name)), "")

    @cached_property
    def title(self) -> str:
        first = self.headings[0] if self.headings else None
        on_top = first and (first.depth == 1 or first.end == len(self.lines))
        return self.setting("title", "name") or (first.text if first and on_top else "")


def _with_escaped_bar(link: re.Match[str]) -> str:
    return f"[[{link[1]}\\|{link[2]}]]" if link[2] else link[0]


class _Tokens(list[Token]):
    """The parser's output, which stops the parser at the limit."""

    blocks = 0

    def append(self, token: Token) -> None:
        if token.nesting >= 0 and token.type != "inline":
            self.blocks += 1
            check_blocks(self.blocks)
        super().append(token)


def check_blocks(count: int) -> None:
    """Refuse a text that has too many blocks to parse in reasonable memory."""
    limits.at_most(MOST_BLOCKS, count, "headings, paragraphs, list items and table cells")


def _settings(front_matter: str) -> dict[str, list[str]]:
    """The flat part of YAML or TOML front matter: names with a value or a list of values."""
    settings: dict[str, list[str]] = {}
    values: list[str] = []
    for line in front_matter.split("\n"):
        if line.lstrip().startswith("- "):
            values.append(line.lstrip()[2:].strip(" \"'"))
        elif not line.startswith(" ") and (found := _SETTING.match(line)):
            values = settings[re.sub("[ -]", "_", found[1].strip().lower())] = []
            if value := found[2].strip().strip("\"'"):
                values.append(value)
    return settings


def _blocks(tokens: list[Token]) -> list[Block]:
    """Give the blocks at the top level, and the tables at any level."""
    blocks: list[Block] = []
    top = table = None
    for token in tokens:
        if token.map and token.nesting >= 0 and (token.level == 0 or token.type == "table_open"):
            blocks.append(_opened(token, *token.map))
            top = blocks[-1] if token.level == 0 else top
            table = blocks[-1] if token.type == "table_open" else None
        elif token.type == "table_close":
            table = None
        elif table and token.type == "tr_open":
            table.rows.append([])
        elif table and token.type == "inline":
            table.rows[-1].append(token.content)
        elif top:
            _note_inside(top, token)
    return blocks


def _opened(token: Token, start: int, end: int) -> Block:
    block = Block(token.type.removesuffix("_open"), start, end, text=token.info)
    if token.type == "heading_open":
        block.depth = int(token.tag[1])
    elif token.type == "html_block" and (rows := _html_rows(token.content)):
        block.kind, block.rows = "table", rows
    return block


def _note_inside(block: Block, token: Token) -> None:
    """Keep a heading's words, and where each of a list's own items begins."""
    if block.depth and token.type == "inline":
        block.text = plain(token.content[:500])
    elif token.map and token.type == "list_item_open" and token.level == 1:
        block.items.append((token.map[0], int(token.info or 0)))


def _html_rows(html: str) -> list[list[str]]:
    """The cells of a table that is written in HTML."""
    check_blocks(html.count("<"))
    rows = re.split(r"(?i)<tr\b", html)[1:]
    cells = (re.split(r"(?i)<t[dh]\b[^<>]*>", row)[1:] for row in rows)
    return [[re.sub(r"(?i)</?t(?:[dhr]|able|head|body)>", "", cell).strip() for cell in row] for row in cells if row]


def _nest(blocks: list[Block], last_line: int) -> None:
    """Give each block its heading, and let each heading end where its section does."""
    above: list[Block] = []
    for block in blocks:
        while block.depth and above and above[-1].depth >= block.depth:
            above.pop().end = block.start
        block.parent = above[-1] if above else None
        if block.depth:
            block.body, block.end = block.end, last_line
            above.append(block)


def _printed(text: str) -> tuple[str, dict[int, str], dict[int, str]]:
    """Take out comments and Obsidian's block ids, keeping every line's number, and give both by their line.

    Of a comment, that is only the part on the line where it begins.
    """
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
    return "\n".join(lines), comments, block_ids
