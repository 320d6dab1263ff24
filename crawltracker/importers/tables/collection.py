"""The tables of one import. They are finished together, as their names must differ and they roll on each other.

However a file points at another table, the row ends up with `[[Its name]]`. Until all the tables are known, a link is
kept as `[[target|label]]`, and one that must be rolled as `[[!target|label]]`.
"""

import re
from collections import Counter, defaultdict
from urllib.parse import unquote

from crawltracker.importers.report import ImportReport
from crawltracker.importers.tables.drafts import Draft, finished
from crawltracker.importers.text.outline import LINK, WIKI_LINK, plain, slug
from crawltracker.rules import limits
from crawltracker.rules.record import replace
from crawltracker.rules.tables import Table
from crawltracker.rules.text import one_line

MOST_TABLES, _MOST_ROWS = 5_000, 200_000
# Obsidian's Dice Roller: `dice: 2d4`, `dice: [[Note#^block]]`, `dice: 2[[Note#^block]]|Column`.
_ROLLER = re.compile(
    r"`dice(?:-mod|[+-])?: ?(?:(\d)?d?(?=\[\[))?(\[\[[^\[\]`]{1,200}\]\]|[^`|]{1,200})[^`]{0,80}`", re.I
)
_ONLY_DICE = re.compile(r"(?:/\w+ )?(\d*d\d+[\dd+*x× -]*)", re.I)
_ROLL_ON = re.compile(
    r"\b(?:(?:re-?)?roll (?:(once|twice|again|\d?d\d+) )?on|(?:see|consult)(?= [^.;]{0,60}table))"
    r" (?:the )?(?:table (?!\d))?[\"“']?",
    re.I,
)
_TABLE_WORD = re.compile(r"[\"”']?(?: (?:sub-?)?table)?(?: (?:below|above))?", re.I)
_MAY_ROLL = re.compile(r"\[\[| on |[tT]able")
_SET_ASIDE = "\ufffc"
_LONGEST_NAME = 8  # Words.


class TableCollection:
    """Gathers drafts from one file or many, and then makes tables of them all at once."""

    def __init__(self, report: ImportReport) -> None:
        self._report = report
        self._drafts: list[tuple[Draft, str]] = []
        self._rows = 0

    def add(self, drafts: list[Draft], file: str) -> None:
        self._drafts += [(draft, file) for draft in drafts]
        self._rows += sum(len(draft.rows) for draft in drafts)
        limits.at_most(MOST_TABLES, len(self._drafts), "tables in an import")
        limits.at_most(_MOST_ROWS, self._rows, "table rows in an import")

    def tables(self, ready: tuple[Table, ...] = ()) -> tuple[Table, ...]:
        """Finish the drafts. `ready` are tables that need no more work, and they keep their names."""
        names = _unique([*(table.name for table in ready), *self._telling_names()])
        index = _TableIndex()
        named = list(zip(names[len(ready) :], self._drafts, strict=True))
        for name, (draft, file) in named:
            index.add(name, file, [draft.name, *draft.aliases])
        made = [replace(table, name=name) for table, name in zip(ready, names, strict=False)]
        for name, (draft, file) in named:
            rows = [(faces, index.resolved(text, name, file, self._report)) for faces, text in draft.rows]
            made.append(finished(replace(draft, name=name, rows=rows), self._report))
        return tuple(made)

    def _telling_names(self) -> list[str]:
        """Tables of one name are told apart by the nearest heading or file name that differs: "Weather (Thaw)"."""
        names = [one_line(draft.name) for draft, _ in self._drafts]
        namesakes: dict[str, list[int]] = defaultdict(list)
        for position, name in enumerate(names):
            namesakes[name.casefold()].append(position)
        for positions in namesakes.values():
            places = [[*self._drafts[position][0].headings, self._drafts[position][1]] for position in positions]
            sharing = Counter(place for each in places for place in set(each))
            for position, around in zip(positions, places, strict=True):
                telling = (place for place in around if sharing[place] < len(positions))
                if place := next((place for place in telling if place.casefold() != names[position].casefold()), ""):
                    names[position] = f"{names[position]} ({place})"
        return names


def _unique(names: list[str]) -> list[str]:
    """The names, with a number after each that is taken."""
    taken: Counter[str] = Counter()
    unique = []
    for wanted in names:
        name = wanted
        while taken[name.casefold()]:
            taken[wanted.casefold()] += 1
            name = f"{wanted} {taken[wanted.casefold()]}"
        taken[name.casefold()] = 1
        unique.append(name)
    return unique


def link(target: str, label: str, rolled: bool = False) -> str:
    """Write a link to a table that may not be known yet. It is settled when the tables are finished."""
    target, label = (re.sub(r"[\[\]|\\]", " ", part)[:190].strip() for part in (target, label))
    return f"[[{'!' if rolled else ''}{target}|{label}]]" if target else label


def result_text(markdown: str) -> str:
    """A row's Markdown as it reads, but with its links kept."""
    if "[" not in markdown and "`" not in markdown:
        return plain(markdown)

    def rolled(roller: re.Match[str]) -> str:
        target = WIKI_LINK.fullmatch(roller[2])
        return ", ".join([link(target[1], "", rolled=True)] * int(roller[1] or 1)) if target else roller[2].strip()

    text = _ROLLER.sub(rolled, one_line(markdown).replace(_SET_ASIDE, ""))
    text = LINK.sub(lambda found: link(unquote(found[2]), plain(found[1])), text)
    links = iter([found[0] for found in WIKI_LINK.finditer(text)])
    return re.sub(_SET_ASIDE, lambda _: next(links, ""), plain(WIKI_LINK.sub(_SET_ASIDE, text)))


class _TableIndex:
    """The tables of one import, by all that a link may call them."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, str], str] = {}

    def add(self, name: str, file: str, aliases: list[str]) -> None:
        for alias in filter(None, map(slug, (name, *aliases))):
            self._names.setdefault((slug(file), alias), name)
            self._names.setdefault(("", alias), name)
        self._names.setdefault((slug(file), ""), name)

    def _called(self, alias: str, file: str) -> str:
        return self._names.get((slug(file), alias)) or self._names.get(("", alias), "") if alias else ""

    def _target(self, target: str, file: str) -> str:
        path, anchor = _parted(target)
        if anchor:
            return self._called(slug(anchor), path or file)
        return self._called(slug(path), file) or (self._names.get((slug(path), ""), "") if slug(path) else "")

    def resolved(self, text: str, table: str, file: str, report: ImportReport) -> str:
        def named(found: re.Match[str]) -> str:
            target, label = found[1].removeprefix("!"), found[2]
            if dice := _ONLY_DICE.fullmatch(target):
                return dice[1]
            is_rolled = found[1].startswith("!")
            name = self._target(target, file) or (self._called(slug(label or ""), file) if is_rolled else "")
            if name and (is_rolled or name != table):
                return f"[[{name}]]"
            path, anchor = _parted(target)
            if label is None and not anchor and not is_rolled and name != table:
                return f"[[{path}]]"  # It may name a table that another import brings.
            if not is_rolled:
                return label or anchor or path
            name = label or anchor.replace("-", " ") or path
            report.add("Some rows roll on tables that are not in this import, so import those too", name)
            return f"[[{name}]]"

        return self._with_rolls(WIKI_LINK.sub(named, text), table, file) if _MAY_ROLL.search(text) else text

    def _with_rolls(self, text: str, table: str, file: str) -> str:
        """Add the roll itself after an order such as "roll on the Omens table"."""
        for order in reversed(list(_ROLL_ON.finditer(text))[:10]):
            alias, name, end = "", "", 0
            for word in list(re.finditer(r"\w+|\[", text[order.end() : order.end() + 120]))[:_LONGEST_NAME]:
                if word[0] == "[":
                    break
                alias += slug(word[0])
                if found := self._called(alias, file) or self._called(f"{alias}table", file):
                    name, end = found, order.end() + word.end()
            if name and name != table and (tail := _TABLE_WORD.match(text, end)):
                rolls = [f"[[{name}]]"] * (2 if (order[1] or "").lower() == "twice" else 1)
                text = f"{text[: tail.end()]} ({'; '.join(rolls)}){text[tail.end() :]}"
        return text


def _parted(target: str) -> tuple[str, str]:
    """A link's file, without its folder or ending, and its heading or block id."""
    path, anchor = [*re.split(r"#\^|[#^]", target, maxsplit=1), ""][:2]
    return re.sub(r"(?i)\.(?:md|txt|csv|html)$", "", path.rstrip("/").rpartition("/")[2]), anchor
