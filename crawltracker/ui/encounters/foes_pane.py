"""The Foes pane: the encounter's card or the round, every foe with its hit points, and one's whole stat line."""

from functools import lru_cache
from math import ceil

from textual.content import Content

from crawltracker.rules.monsters.records import Monster
from crawltracker.rules.text import capitalised
from crawltracker.session.encounters import sites
from crawltracker.session.records.encounters import Foe, Site
from crawltracker.ui.encounters import selection
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import (
    Text,
    bar,
    bold,
    hint,
    joined,
    line,
    link,
    listed,
    muted,
    rule,
    spread,
    wrap,
)
from crawltracker.views.encounters import Standoff, health, standoff

_NARROWEST_WITH_A_NAME = 19
_NARROWEST_WITH_A_BAR = 30
_GAP = 2
_MOST_IN_ONE_COLUMN = 8
_MOST_BEFORE_A_FIGHT = 5  # Rows of a stat line.
_LONGEST_AT_A_GLANCE = 120
_LONGEST_NOTES = 160  # A bestiary's longer text has a page of its own.


class FoesPane(Pane):
    TITLE = "Foes"
    ACTION = "encounter"
    KEEPS = 100  # The monsters are never below the fold.
    _listed: tuple[object, list[Content]] = (None, [])

    def action_for_all(self) -> str:
        return "read-foe"

    def _most_rows(self) -> int:
        return max(4, (self.game.app.size.height - 10) // 2)

    def draw(self, width: int) -> PaneContent:
        state = self.game.state
        now, chosen = standoff(state), selection.selected(self.game)
        if not now or not chosen:
            return PaneContent([])
        stat_line = _stat_line(now.site, chosen, self.game.key("read-foe"), width)
        if not now.round and state.room and len(stat_line) > _MOST_BEFORE_A_FIGHT:
            # Until there is a fight, the room's text needs the space more.
            stat_line = [*stat_line[: _MOST_BEFORE_A_FIGHT - 2], hint(self.game.key("read-foe"), "shows it all")]
        lines = [
            *self._heading(now, width),
            *self._listing(now, chosen, width),
            rule(width),
            *stat_line,
        ]
        up = sum(foe.state == "up" for foe in now.foes)
        count = f"{up} of {len(now.foes)} up" if up < len(now.foes) else f"{up} up"
        title = f"Round {now.round}" if now.round else self.TITLE
        return PaneContent(lines, muted(count), alarm=now.morale_due, title=title)

    def _listing(self, now: Standoff, chosen: Foe, width: int) -> list[Content]:
        """Kept from round to round, since most keys change no foe."""
        asked = self.game.state.foes, now.site, chosen, width, self._most_rows()
        if self._listed[0] != asked:
            self._listed = asked, [*_grid(now, chosen, width, self._most_rows()), *_conditions(now, width)]
        return self._listed[1]

    def _heading(self, now: Standoff, width: int) -> list[Content]:
        lines = []
        if now.card and now.round <= 1 and not now.order:
            lines += listed((line((part, "$flame")) for part in now.card), width, " · ", "")
        if now.order:
            lines += _order(now, width)
        if now.morale_due:
            lines.append(line(("Morale is due  ", "$danger bold"), hint(self.game.key("morale"), "checks it")))
        return lines


def _order(now: Standoff, width: int) -> list[Content]:
    if now.acting is not None:
        turns = (
            line((f" {who} ", "$flame bold reverse") if at == now.acting else who) for at, who in enumerate(now.order)
        )
        return listed(turns, width, " › ", "")
    if now.simultaneous:
        return [line(("Both sides at once", "$flame bold"))]
    first = "The party" if now.order[0] == "party" else "The foes"
    return [line((f"{first} first", "$flame bold"), muted(", alone: surprise" if len(now.order) == 1 else ""))]


def _grid(now: Standoff, chosen: Foe, width: int, most_rows: int) -> list[Content]:
    """One column if it fits, then more, then without names. A horde shows the page that holds the selected foe."""
    foes, digits = now.foes, len(str(now.foes[-1].number))
    columns = ceil(len(foes) / most_rows)
    if len(foes) > _MOST_IN_ONE_COLUMN:
        columns = max(columns, 2)
    if (width + _GAP) // columns - _GAP < _NARROWEST_WITH_A_NAME:
        most = max((foe.max_hp or 0 for foe in foes), default=0)
        columns = min(columns, max(1, (width + _GAP) // (digits + 3 + max(4, 2 * len(str(most)) + 1) + _GAP)))
    cell, page = (width + _GAP) // columns - _GAP, columns * most_rows
    first = now.site.numbers.index(chosen.number) // page * page
    shown = tuple(foes[first : first + page])
    rows, names = ceil(len(shown) / columns), tuple(kind.name for kind in now.site.kinds)
    chosen_row = shown.index(chosen) % rows
    lines = [_row(shown[row::rows], names, chosen if row == chosen_row else None, digits, cell) for row in range(rows)]
    if cell < _NARROWEST_WITH_A_NAME:
        lines += _who_is_who(tuple((foe.number, foe.name or names[foe.kind]) for foe in foes), width)
    if len(foes) > page:
        lines.append(muted(f"{first + 1}–{first + len(shown)} of {len(foes)}; type a number for others"))
    return lines


@lru_cache(maxsize=2)
def _who_is_who(named: tuple[tuple[int, str], ...], width: int) -> list[Content]:
    numbers: dict[str, list[int]] = {}
    for number, name in named:
        numbers.setdefault(name, []).append(number)
    return listed((line(name, " ", muted(sites.runs(each))) for name, each in numbers.items()), width, " · ", "")[:3]


@lru_cache(maxsize=64)  # A blow changes one row of many.
def _row(foes: tuple[Foe, ...], kinds: tuple[str, ...], chosen: Foe | None, digits: int, cell_width: int) -> Content:
    cells = (_cell(foe.name or kinds[foe.kind], foe, foe == chosen, digits, cell_width) for foe in foes)
    return muted(" " * _GAP).join(cells)


def _cell(name: str, foe: Foe, is_chosen: bool, digits: int, width: int) -> Content:
    share = foe.hp / foe.max_hp if foe.hp is not None and foe.max_hp else 1
    colour = "$good" if share == 1 and not foe.damage else "$caution" if share > 0.5 else "$danger"
    number = line(("▸" if is_chosen else " ", "$flame bold"), (f"{foe.number:>{digits}}", "$flame bold"))
    name = capitalised(name) if width >= _NARROWEST_WITH_A_NAME else ""
    mark = ("*" if foe.conditions or foe.broken else "", "$secret bold")
    if foe.state != "up":
        content = spread(line(number.plain, " ", (name, "strike")), health(foe), width).stylize("$faint")
    else:
        points: Text = (health(foe), "$muted" if foe.hp is None and not foe.damage else f"{colour} bold")
        if width >= _NARROWEST_WITH_A_BAR and foe.hp is not None:
            points = line(points, " ", bar(share, 6, colour))
        content = spread(
            line(number, mark if not name else " ", (name, "bold" if is_chosen else ""), mark if name else ""),
            points,
            width,
        )
    return link(content, "foe", foe.number)


def _conditions(now: Standoff, width: int) -> list[Content]:
    bearers: dict[str, list[int]] = {}
    for foe in now.foes:
        if foe.state == "up" and (foe.conditions or foe.broken):
            for condition in (*foe.conditions, "broken") if foe.broken else foe.conditions:
                bearers.setdefault(condition, []).append(foe.number)
    parts = (line((condition, "$secret"), " ", sites.runs(numbers)) for condition, numbers in bearers.items())
    return listed(parts, width, " · ", ("* ", "$secret bold")) if bearers else []


def _stat_line(site: Site, foe: Foe, read_key: str, width: int) -> list[Content]:
    kind = site.kinds[foe.kind]
    weakened = foe.strength is not None and foe.strength != kind.strength
    head = joined(
        [bold(f"{foe.number} {sites.name_of(site, foe)}"), (f"STR {foe.strength}", "$danger") if weakened else ""]
    )
    if len(kind.stats) > _LONGEST_AT_A_GLANCE:
        head = joined([head, *((words, "$flame") for words in _most_needed(kind))])
    lines = wrap(line(head, "  ", kind.stats.replace("\n", " · ") or muted("no numbers")), width)
    if len(kind.notes) > _LONGEST_NOTES:
        lines.append(hint(read_key, "its traits and actions"))
    elif kind.notes:
        lines += wrap((kind.notes, "$muted italic"), width)
    return lines


def _most_needed(kind: Monster) -> list[str]:
    """What would be lost in a long stat line."""
    return [f"{label} {number}" for label, number in (("AC", kind.ac), ("ML", kind.morale)) if number]
