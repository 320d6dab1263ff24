"""The Foes pane shows the order of the fight, the foes' hit points and conditions, and each kind's numbers."""

from functools import lru_cache
from math import ceil

from textual.content import Content

from crawltracker.rules.text import capitalised
from crawltracker.session.encounters import sites
from crawltracker.session.records.encounters import Foe
from crawltracker.ui.encounters import choosing_foes, kind_cards
from crawltracker.ui.pane import Pane, PaneContent
from crawltracker.ui.widgets.text import (
    Text,
    cut,
    health_bar,
    hint,
    joined,
    line,
    link,
    listed,
    muted,
    rule,
    spread,
)
from crawltracker.views import fighters
from crawltracker.views.encounters import Standoff, health, standoff

_NARROWEST_WITH_A_NAME = 19
_NARROWEST_WITH_A_BAR = 30
_CELL_WITHOUT_WORDS = 22  # A foe's number, hit points and bar.
_GAP = 2
_MOST_IN_ONE_COLUMN = 8
_WIDEST_CELL = 42  # Or the eye has far to go from a name to its hit points.
_MOST_KINDS = 6
_DETAILS_IN_A_FIGHT = 8  # Lines, which then matter more than the room's text.


class FoesPane(Pane):
    TITLE = "Foes"
    ACTION = "encounter"
    _listed: tuple[object, list[Content]] = (None, [])

    def action_for_all(self) -> str:
        return "read-foe"

    def _most_rows(self) -> int:
        return max(4, (self.game.app.size.height - 10) // 2)

    def draw(self, width: int) -> PaneContent:
        state = self.game.state
        now, chosen = standoff(state), choosing_foes.selected(self.game)
        if not now or not chosen:
            return PaneContent([])
        foes = [*self._heading(now, width), *self._listing(now, chosen, width)]
        cards = self._cards(now, chosen, width)
        lines = [*foes, rule(width), *(row for card, needs in cards for row in (*card, *needs))]
        brief = [*foes, *(row for card, _ in (cards[-1], *cards[:-1]) for row in card)]
        up = sum(foe.state == "up" for foe in now.foes)
        count = f"{up} of {len(now.foes)} up" if up < len(now.foes) else f"{up} up"
        title = f"Round {now.round}" if now.round else self.TITLE
        # The foes are never below the fold. Until the fight is on, their numbers give way to what is read aloud.
        keeps = len(lines) + _DETAILS_IN_A_FIGHT if now.round and not self.game.show_previously else len(foes)
        details = kind_cards.details(now.site.kinds[chosen.kind], width)
        return PaneContent(lines, muted(count), now.morale_due, brief, title, keeps=keeps, extra=details)

    def _listing(self, now: Standoff, chosen: Foe, width: int) -> list[Content]:
        """Kept from key to key, since most keys change no foe."""
        state = self.game.state
        timing = state.timed_conditions and (state.timed_conditions, state.clock)
        asked = state.foes, now.site, chosen, width, self._most_rows(), timing
        if self._listed[0] != asked:
            conditions = fighters.foe_conditions(state, now.foes, now.site.kinds)
            self._listed = asked, _foe_lines(now, chosen, conditions, width, self._most_rows())
        return self._listed[1]

    def _cards(self, now: Standoff, chosen: Foe, width: int) -> list[tuple[list[Content], list[Content]]]:
        """Return each kind's numbers, and what it needs to hit. The selected foe's come last, next to its details."""
        state, rules = self.game.state, self.game.state.rules
        others = [
            kind for kind in dict.fromkeys(foe.kind for foe in now.foes if foe.state == "up") if kind != chosen.kind
        ]
        cards = []
        for kind in (now.site.kinds[index] for index in (*others[: _MOST_KINDS - 1], chosen.kind)):
            armour, thac0 = fighters.armour_words(kind, rules), fighters.thac0_words(kind, rules)
            routines = tuple(fighters.routines(kind, rules))
            card = kind_cards.card(kind, armour, thac0, routines, rules.morale.test != "none", width)
            cards.append((card, _needs(fighters.needs_words(state, kind) if now.round else "", width)))
        return cards

    def _heading(self, now: Standoff, width: int) -> list[Content]:
        lines = []
        if now.card and now.round <= 1 and not now.order:
            lines += listed((line((part, "$flame")) for part in now.card), width, " · ", "")
        if now.order:
            lines += _order(now, width)
        if now.morale_due:
            lines.append(line(("Morale is due  ", "$danger bold"), hint(self.game.key("morale"), "checks it")))
        return lines


def _needs(words: str, width: int) -> list[Content]:
    return cut(listed(map(line, words.split(", ")), width, ", ", muted("  hits ")), 2, width) if words else []


def _order(now: Standoff, width: int) -> list[Content]:
    if now.acting is not None:
        fighting = (f"{who} {total}" for who, total in zip(now.order, now.totals, strict=True))
        turns = (
            line((f" {who} ", "$flame bold reverse") if at == now.acting else who) for at, who in enumerate(fighting)
        )
        return listed(turns, width, " › ", "")
    if now.simultaneous:
        return [line(("Both sides at once", "$flame bold"))]
    first = "The party" if now.order[0] == "party" else "The foes"
    return [line((f"{first} first", "$flame bold"), muted(", alone: surprise" if len(now.order) == 1 else ""))]


def _fits_one_column(now: Standoff, most_rows: int) -> bool:
    return len(now.foes) <= min(_MOST_IN_ONE_COLUMN, most_rows - 4)


def _foe_lines(
    now: Standoff, chosen: Foe, conditions: dict[int, list[str]], width: int, most_rows: int
) -> list[Content]:
    """List the foes. Their conditions stand beside their names if all have room, and otherwise under the list."""
    notes = {number: ", ".join(each) for number, each in conditions.items()}
    names = [sites.name_of(now.site, foe) for foe in now.foes] if _fits_one_column(now, most_rows) else []
    longest = max(map(len, names), default=width) + max(map(len, notes.values()), default=0)
    if longest + _CELL_WITHOUT_WORDS > width:
        return [*_grid(now, chosen, width, most_rows), *_conditions(conditions, width)]
    digits, cell = len(str(now.foes[-1].number)), min(width, max(_WIDEST_CELL, longest + _CELL_WITHOUT_WORDS))
    return [
        _cell(name, foe, foe == chosen, digits, cell, notes.get(foe.number, ""))
        for name, foe in zip(names, now.foes, strict=True)
    ]


def _grid(now: Standoff, chosen: Foe, width: int, most_rows: int) -> list[Content]:
    """One column if it fits, then more, then without names. A horde shows the page that holds the selected foe."""
    foes, digits = now.foes, len(str(now.foes[-1].number))
    columns = ceil(len(foes) / most_rows)
    if not _fits_one_column(now, most_rows):
        columns = max(columns, 2)
    if (width + _GAP) // columns - _GAP < _NARROWEST_WITH_A_NAME:
        most = max((foe.max_hp or 0 for foe in foes), default=0)
        columns = min(columns, max(1, (width + _GAP) // (digits + 3 + max(4, 2 * len(str(most)) + 1) + _GAP)))
    cell, page = min(_WIDEST_CELL, (width + _GAP) // columns - _GAP), columns * most_rows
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


@lru_cache(maxsize=32)
def _cell(name: str, foe: Foe, is_chosen: bool, digits: int, width: int, note: str = "") -> Content:
    share = foe.hp / foe.max_hp if foe.hp is not None and foe.max_hp else 1
    colour = "$good" if share == 1 and not foe.damage else "$caution" if share > 0.5 else "$danger"
    number = line(("▸" if is_chosen else " ", "$flame bold"), (f"{foe.number:>{digits}}", "$flame bold"))
    name = capitalised(name) if width >= _NARROWEST_WITH_A_NAME else ""
    style = "$secret" if foe.conditions or foe.broken else ""
    if foe.state != "up":
        content = spread(line(number.plain, " ", (name, "strike")), health(foe), width).stylize("$faint")
    else:
        points: Text = (health(foe), "$muted" if foe.hp is None and not foe.damage else f"{colour} bold")
        if width >= _NARROWEST_WITH_A_BAR and foe.hp is not None:
            points = line(points, " ", health_bar(share, 6, colour))
        words = joined([(name, f"{style} bold" if is_chosen else style), (note, "$secret")], "  ")
        content = spread(line(number, " ", words), points, width)
    return link(content, "foe", foe.number)


def _conditions(by_foe: dict[int, list[str]], width: int) -> list[Content]:
    bearers: dict[str, list[int]] = {}
    for number, conditions in by_foe.items():
        for condition in conditions:
            bearers.setdefault(condition, []).append(number)
    parts = (
        line((sites.runs(each), "$flame bold"), " ", (condition, "$secret")) for condition, each in bearers.items()
    )
    return listed(parts, width, " · ", " ") if bearers else []
