"""Taking in what was imported: tables, a dungeon, hexes and monsters."""

from crawltracker.rules import limits
from crawltracker.rules.monsters.records import MOST_MONSTERS, Monster
from crawltracker.rules.pairing import likeness, same_things
from crawltracker.rules.prep import HexPrep, Prep
from crawltracker.rules.record import replace
from crawltracker.session.dungeon import exits
from crawltracker.session.play import Play
from crawltracker.session.prep import dungeons, tables
from crawltracker.session.prep.events import Imported
from crawltracker.session.prep.merging import Merge
from crawltracker.session.records.wilderness import Hex, Point
from crawltracker.session.state import Change


def take_in(play: Play, prep: Prep) -> None:
    merge = Merge()
    names = tables.take_in(play, prep, merge)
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
