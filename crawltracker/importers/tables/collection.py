"""The tables of one import. They are finished together, as their names must differ and they roll on each other."""

from collections import Counter, defaultdict

from crawltracker.importers.report import ImportReport
from crawltracker.importers.tables.drafts import Draft, finished
from crawltracker.importers.tables.references import TableIndex
from crawltracker.rules import limits
from crawltracker.rules.record import replace
from crawltracker.rules.tables import Table
from crawltracker.rules.text import one_line

MOST_TABLES, MOST_ROWS = 5_000, 200_000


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
        limits.at_most(MOST_ROWS, self._rows, "table rows in an import")

    def tables(self, ready: tuple[Table, ...] = ()) -> tuple[Table, ...]:
        """Finish the drafts. `ready` are tables that need no more work, and they keep their names."""
        names = _unique([*(table.name for table in ready), *self._telling_names()])
        index = TableIndex()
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
