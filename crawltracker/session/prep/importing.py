"""Taking in what was imported: tables, a dungeon, hexes and monsters.

A table is renewed by the file that it came from, and by no other.
"""

from itertools import count

from crawltracker.rules import limits
from crawltracker.rules.monsters.records import MOST_MONSTERS, Monster
from crawltracker.rules.pairing import likeness, same_things
from crawltracker.rules.prep import HexPrep, Prep, fingerprint
from crawltracker.rules.record import replace
from crawltracker.rules.tables import Table, with_references_renamed
from crawltracker.rules.text import plural
from crawltracker.session.dungeon import exits
from crawltracker.session.events import Event, Weight
from crawltracker.session.play import Play
from crawltracker.session.prep import dungeons
from crawltracker.session.prep.merging import Merge
from crawltracker.session.records.wilderness import Hex, Point
from crawltracker.session.state import Change


class Imported(Event, kind="imported", weight=Weight.BOOKKEEPING):
    form: str
    source: str
    tables: tuple[tuple[str, str, int], ...] = ()  # Each one's name, die and number of rows.
    remarks: tuple[str, ...] = ()
    dungeon: str = ""
    updated: bool = False
    rooms: int = 0
    exits: int = 0
    secrets: int = 0
    hexes: int = 0
    monsters: int = 0

    def sentence(self) -> str:
        lines = [f"Imported {self.source} ({self.form})"]
        if self.dungeon:
            counts = f"{plural(self.rooms, 'room')}, {plural(self.exits, 'exit')}, {plural(self.secrets, 'secret')}"
            lines.append(f"{'Updated' if self.updated else 'Dungeon'} {self.dungeon}: {counts}")
        if self.hexes:
            lines.append(f"Hex map: {plural(self.hexes, 'hex', 'hexes')}")
        if self.monsters:
            lines.append(f"Bestiary: {plural(self.monsters, 'monster')}")
        lines += [f"Table {name}: {die}, {plural(rows, 'entry', 'entries')}" for name, die, rows in self.tables]
        return "\n".join((*lines, *self.remarks))


def take_in(play: Play, prep: Prep) -> None:
    merge = Merge()
    names = _take_tables(play, prep, merge)
    event = Imported(
        form=prep.form,
        source=prep.source,
        tables=tuple((names[table.name], table.die, len(table.rows)) for table in prep.tables),
        hexes=len(prep.hexes),
        monsters=len(prep.monsters),
    )
    if dungeon := prep.dungeon:
        uses = {use: names.get(name, name) for use, name in dungeon.uses.items()}
        name, updated = dungeons.take_in(play, prep, replace(dungeon, uses=uses), merge)
        event = replace(
            event,
            dungeon=name,
            updated=updated,
            rooms=len(dungeon.rooms),
            exits=len({frozenset(exits.sides(room, way)) for room in dungeon.rooms for way in room.exits}),
            secrets=sum(len(room.secrets) for room in dungeon.rooms),
        )
    _take_hexes(play, prep.hexes, merge)
    _take_monsters(play, prep.monsters, merge)
    play.log(replace(event, remarks=(*merge.sentences(), *prep.warnings)))


def _take_hexes(play: Play, hexes: tuple[HexPrep, ...], merge: Merge) -> None:
    state = play.state
    renewed = {filed.hex: _merged_hex(state.hex(filed.hex), filed, merge) for filed in hexes}
    play.change([Change("hexes", name, hex) for name, hex in renewed.items() if hex != state.hex(name)])
    if hexes and state.wilds.hex not in renewed and not state.hex(state.wilds.hex).filed:
        merge.tell(f"The party stands in {state.wilds.hex}, off this map; place it with", f"hex at {hexes[0].hex}")


def _merged_hex(ours: Hex, theirs: HexPrep, merge: Merge) -> Hex:
    base, where = ours.filed or HexPrep(hex=theirs.hex), f"hex {theirs.hex}"
    # Terrain that was only assumed when the party came by is no choice of the GM's.
    assumed = not ours.filed and (ours.going is None or (ours.going == "average" and not ours.mapped))
    going = (
        theirs.going if assumed else merge.value(base.going if ours.filed else None, ours.going, theirs.going, where)
    )
    points = {point.text: point for point in ours.points}
    texts = merge.lines(base.points, tuple(points), theirs.points, where)
    # A point that the party has found stays found if it is reworded, and also if the file has it no more.
    known = list(points)
    for new, old in same_things(texts, known, likeness).items():
        points[texts[new]] = _reworded_point(points.pop(known[old]), texts[new])
    texts = (*texts, *(text for text, point in points.items() if point.found and text not in texts))
    return replace(
        ours,
        going=going,
        note=merge.text(base.note, ours.note, theirs.note, where),
        points=tuple(points.get(text) or Point(text=text) for text in texts),
        filed=theirs,
        mapped=True,
    )


def _reworded_point(point: Point, text: str) -> Point:
    logged_as = point.found_as or point.text
    return replace(point, text=text, found_as=logged_as if point.found and text != logged_as else "")


def _take_monsters(play: Play, monsters: tuple[Monster, ...], merge: Merge) -> None:
    known = play.state.bestiary
    new = {monster.name.casefold(): monster for monster in monsters}
    limits.at_most(MOST_MONSTERS, len(known.keys() | new.keys()), "monsters in a bestiary")
    for name, monster in new.items():
        if name in known and known[name].stats != monster.stats:
            merge.tell("These replace monsters of the same name", monster.name)
    play.change([Change("bestiary", name, monster) for name, monster in new.items() if monster != known.get(name)])


def _take_tables(play: Play, prep: Prep, merge: Merge) -> dict[str, str]:
    """Add or update the file's tables. Give each one's name in the campaign, by its name in the file."""
    kept = dict(play.state.tables)
    renamed = {table.filed.name.casefold(): table for table in kept.values() if table.filed}
    exported = set(prep.exported)
    twins: dict[str, Table] = {}
    names: dict[str, str] = {}
    claimed: set[str] = set()
    for table in prep.tables:
        for attempt in count(1):
            name = table.name if attempt == 1 else f"{table.name} {attempt}"
            namesakes = filter(None, (renamed.get(name.casefold()), kept.get(name.casefold())))
            twin = next((old for old in namesakes if _is_same_table(old, table, prep, exported)), None)
            if twin and twin.name.casefold() not in claimed:
                twins[table.name], name = twin, twin.name
                break
            if name.casefold() not in kept and name.casefold() not in claimed:
                if attempt > 1:
                    merge.tell("Other tables have their names, so these got a number", name)
                break
        names[table.name] = name
        claimed.add(name.casefold())

    changed_names = {old.casefold(): new for old, new in names.items() if old != new}
    orders = count(max((table.order for table in kept.values()), default=0) + 1)
    changes = []
    for table in prep.tables:
        theirs = replace(with_references_renamed(table, changed_names), source=prep.source, origin=prep.origin)
        if twin := twins.get(table.name):
            new = _merged_table(twin, theirs, fingerprint(twin) in exported, merge)
        else:
            new = replace(theirs, name=names[table.name], order=next(orders))
        if new != twin:
            changes.append(Change("tables", new.name.casefold(), new))
    play.change(changes)
    return names


def _is_same_table(old: Table, new: Table, prep: Prep, exported: set[str]) -> bool:
    """A file of the same name in another folder has moved, or else is another file; the rows tell which."""
    if old.origin and old.origin == prep.origin:
        return True
    base = old.filed or old
    if old.source == prep.source:
        return not old.origin or not {row.text for row in base.rows}.isdisjoint(row.text for row in new.rows)
    return new.rows in (old.rows, base.rows) or (bool(exported) and fingerprint(old) in exported)


def _merged_table(ours: Table, theirs: Table, is_its_export: bool, merge: Merge) -> Table:
    base, where = ours if is_its_export else ours.filed or ours, f"the table {ours.name}"
    if theirs.rows == ours.rows and theirs.die == ours.die and theirs.source != ours.source:
        return ours  # A copy in another file, such as an export, does not take it over.
    faces = [[(row.low, row.high) for row in table.rows] for table in (base, ours, theirs)]
    if faces[0] == faces[1] == faces[2]:
        rows = tuple(merge.value(*same, where) for same in zip(base.rows, ours.rows, theirs.rows, strict=True))
        die = merge.value(base.die, ours.die, theirs.die, where)
    else:
        die, rows = merge.value((base.die, base.rows), (ours.die, ours.rows), (theirs.die, theirs.rows), where)
    theirs = replace(theirs, name=(ours.filed or ours).name, order=ours.order)
    table = replace(theirs, name=ours.name, die=die, rows=rows)
    return table if table == theirs else replace(table, filed=theirs)
