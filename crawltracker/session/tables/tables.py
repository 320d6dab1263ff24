"""Random tables, and what each is used for."""

from collections.abc import Mapping

from crawltracker.rules import limits
from crawltracker.rules.dice import Roll, parse_roll, plain_die, roll_within
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, unknown
from crawltracker.rules.suggestions import SUGGESTIONS
from crawltracker.rules.tables import REFERENCE, Row, Table, Use, encounters_on, listed, with_references_renamed
from crawltracker.session.events import Event, Prepared, Unprepared, Weight
from crawltracker.session.play import Play

_MOST_NESTED = 50


class Drawn(Event, kind="drawn", weight=Weight.PLAIN):
    table: str
    total: int
    text: str

    def sentence(self) -> str:
        return f"{self.table} ({self.total}): {self.text}"


class Assigned(Event, kind="assigned", weight=Weight.BOOKKEEPING):
    table: str
    use: Use
    where: str

    def sentence(self) -> str:
        return f"{self.table} gives the {self.use} of {self.where}"


def _named(play: Play, name: str) -> Table:
    table = play.state.tables.get(name.casefold())
    if table is None:
        raise unknown("table", name, (table.name for table in play.state.tables.values()))
    return table


def keep(play: Play, table: Table) -> None:
    """Add a table or replace its namesake. A new one goes to the end of the list."""
    limits.at_most(limits.TABLE_ROWS, len(table.rows), "rows in a table")
    kept = play.state.tables
    old = kept.get(table.name.casefold())
    order = table.order or (old.order if old else max((other.order for other in kept.values()), default=0) + 1)
    play.put(table.name.casefold(), replace(table, order=order))


def _edit(play: Play, old: Table, new: Table) -> None:
    """An imported table remembers what its file said, for the next import."""
    keep(play, replace(new, filed=old.filed or old) if old.source else new)


def _filled_in(play: Play, result: str) -> str:
    """Roll the dice in a result, and on each table that it names as `[[Name]]`. Tables that name each other stop."""
    rolls_left = _MOST_NESTED

    def fill(text: str) -> str:
        nonlocal rolls_left
        pieces = REFERENCE.split(text)
        for index in range(1, len(pieces), 2):
            table = play.state.tables.get(pieces[index].strip().casefold())
            if table and table.rows and rolls_left:
                rolls_left -= 1
                pieces[index] = fill(table.result(parse_roll(table.die).throw(play.draw)[0]).text)
        pieces[::2] = [roll_within(piece, play.draw) for piece in pieces[::2]]
        return "".join(pieces)

    return fill(result)[: limits.TEXT]


def suggest(play: Play, use: Use) -> str:
    """Draw a result for this use from the first there is: the level's table, the dungeon's, the campaign's, ours."""
    state = play.state
    own = state.dungeon.uses if state.dungeon else {}
    of_level = own.get(encounters_on(state.room.level if state.room else 1), "") if use == "encounters" else ""
    names = (of_level, own.get(use, ""), state.uses.get(use, ""))
    table = next((table for name in names if (table := state.tables.get(name.casefold())) and table.rows), None)
    table = table or listed(use, list(SUGGESTIONS.get(use, ())))
    if not table.rows:
        return ""
    total, _ = parse_roll(table.die).throw(play.draw)
    return _filled_in(play, table.result(total).text)


def roll(play: Play, name: str, plus: int = 0) -> None:
    built_in = [listed(use, list(results)) for use, results in SUGGESTIONS.items() if use == name.casefold()]
    table = built_in[0] if built_in and name.casefold() not in play.state.tables else _named(play, name)
    if not table.rows:
        raise Refusal(f"{table.name} has no rows yet.")
    total = play.throw(parse_roll(table.die), table.name)[0] + plus
    play.log(Drawn(table=table.name, total=total, text=_filled_in(play, table.result(total).text)))


def add(play: Play, name: str, results: str = "") -> None:
    """Make a table from results that are parted by vertical bars."""
    if name.casefold() in play.state.tables:
        raise Refusal(f"There is a table {name} already.")
    keep(play, listed(name, [result.strip() for result in results.split("|") if result.strip()]))
    play.log(Prepared(what=f"the table {name}"))


def _with_rows(table: Table, rows: list[Row]) -> Table:
    """A plain die grows and shrinks with its rows."""
    plain = table.die.removeprefix("1") == plain_die(max((row.high for row in table.rows), default=1))
    highest = max((row.high for row in rows), default=1)
    limits.at_most(limits.SIDES, highest if plain else 0, "sides on a die")
    die = plain_die(max(highest, 1)) if plain else table.die
    return replace(table, die=die, rows=tuple(sorted(rows, key=lambda row: row.low)))


def add_row(play: Play, name: str, text: str, faces: tuple[int, int] | None = None) -> None:
    table = _named(play, name)
    after = max((row.high + 1 for row in table.rows), default=parse_roll(table.die).lowest)
    low, high = faces or (after, after)
    _edit(play, table, _with_rows(table, [*table.rows, Row(low=low, high=high, text=text)]))


def _rows_without(table: Table, row: int) -> tuple[list[Row], Row]:
    if not 1 <= row <= len(table.rows):
        raise Refusal(f"{table.name} has no row '{row}'; it has {len(table.rows)}.")
    rows = list(table.rows)
    return rows, rows.pop(row - 1)


def edit_row(play: Play, name: str, row: int, text: str = "", faces: tuple[int, int] | None = None) -> None:
    table = _named(play, name)
    rows, old = _rows_without(table, row)
    low, high = faces or (old.low, old.high)
    _edit(play, table, _with_rows(table, [*rows, Row(low=low, high=high, text=text or old.text)]))


def remove_row(play: Play, name: str, row: int) -> None:
    """Remove a row. Later rows close the gap, except on a d66, whose numbers are not a plain run."""
    table = _named(play, name)
    rows, old = _rows_without(table, row)
    width = 0 if table.die in ("d66", "d666") else old.high - old.low + 1
    closed = [
        replace(each, low=each.low - width, high=each.high - width) if each.low > old.high else each for each in rows
    ]
    _edit(play, table, _with_rows(table, closed))


def set_die(play: Play, name: str, die: Roll) -> None:
    table = _named(play, name)
    _edit(play, table, replace(table, die=die.text))


def _repoint(play: Play, old: str, new: str) -> None:
    def repointed[K](uses: Mapping[K, str]) -> dict[K, str]:
        return {use: new if name == old else name for use, name in uses.items() if new or name != old}

    play.remove(Table, old.casefold())
    play.set(uses=repointed(play.state.uses))
    for number, dungeon in play.state.dungeons.items():
        if old in dungeon.uses.values():
            play.put(number, replace(dungeon, uses=repointed(dungeon.uses)))


def rename(play: Play, name: str, to: str) -> None:
    """Rename a table, and update every use of it and every reference to it."""
    table = _named(play, name)
    if play.state.tables.get(to.casefold(), table) is not table:
        raise Refusal(f"There is a table {to} already.")
    _repoint(play, table.name, to)
    _edit(play, table, replace(table, name=to))
    for other in list(play.state.tables.values()):
        if (repointed := with_references_renamed(other, {table.name.casefold(): to})) != other:
            _edit(play, other, repointed)


def remove(play: Play, name: str) -> None:
    table = _named(play, name)
    _repoint(play, table.name, "")
    play.log(Unprepared(what=f"the table {table.name}"))


def assign(
    play: Play, name: str, use: Use, dungeon: str | None = None, everywhere: bool = False, level: int | None = None
) -> None:
    """Use a table for calamities, encounters, events or finds.

    Calamities and encounters belong to a dungeon, which is this one unless another is named. The rest are the
    campaign's.
    """
    table, state = _named(play, name), play.state
    number = state.dungeon_named(dungeon) if dungeon else state.delve.dungeon
    if level is not None and (use != "encounters" or everywhere or not number):
        raise Refusal("A level can have only its own encounters, in this dungeon or in one that you name.")
    if number and use in ("calamities", "encounters") and not everywhere:
        place, key = state.dungeons[number], use if level is None else encounters_on(level)
        play.put(number, replace(place, uses=place.uses | {key: table.name}))
        where = place.name if level is None else f"level {level} of {place.name}"
        play.log(Assigned(table=table.name, use=use, where=where))
    else:
        play.set(uses={**state.uses, use: table.name})
        play.log(Assigned(table=table.name, use=use, where="the campaign"))


def release(play: Play, name: str) -> None:
    """Stop using a table for anything, and keep it."""
    table = _named(play, name)
    _repoint(play, table.name, "")
    keep(play, table)
