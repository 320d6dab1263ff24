"""Taking in random tables. A table is renewed by the file that it came from, and by no other."""

from itertools import count

from crawltracker.rules.prep import Prep, fingerprint
from crawltracker.rules.record import replace
from crawltracker.rules.tables import Table, with_references_renamed
from crawltracker.session.play import Play
from crawltracker.session.prep.merging import Merge
from crawltracker.session.state import Change


def take_in(play: Play, prep: Prep, merge: Merge) -> dict[str, str]:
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
            twin = next((old for old in namesakes if _is_same(old, table, prep, exported)), None)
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
            new = _merged(twin, theirs, fingerprint(twin) in exported, merge)
        else:
            new = replace(theirs, name=names[table.name], order=next(orders))
        if new != twin:
            changes.append(Change("tables", new.name.casefold(), new))
    play.change(changes)
    return names


def _is_same(old: Table, new: Table, prep: Prep, exported: set[str]) -> bool:
    """A file of the same name in another folder has moved, or else is another file; the rows tell which."""
    if old.origin and old.origin == prep.origin:
        return True
    base = old.filed or old
    if old.source == prep.source:
        return not old.origin or not {row.text for row in base.rows}.isdisjoint(row.text for row in new.rows)
    return new.rows in (old.rows, base.rows) or (bool(exported) and fingerprint(old) in exported)


def _merged(ours: Table, theirs: Table, is_its_export: bool, merge: Merge) -> Table:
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
