"""donjon's random dungeon JSON."""

from itertools import chain
from typing import Annotated

from pydantic import BeforeValidator, Field

from crawltracker.importers.json_shapes import Line, Number, Shape, shaped
from crawltracker.importers.maps import donjon_stock as stock
from crawltracker.importers.maps.overview_grid import Box
from crawltracker.importers.maps.survey import CELLS, Door, Place, Survey
from crawltracker.importers.report import ImportReport
from crawltracker.importers.tables.drafts import Draft, finished, span
from crawltracker.rules import limits
from crawltracker.rules.dungeon.plans import Feature, Square
from crawltracker.rules.dungeon.rooms import Exit, Room, Spot, direction_named
from crawltracker.rules.prep import DungeonPrep, Prep
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import clean, one_line

FORM = "donjon JSON"
_CELL_FEET = 10
_DOOR_BITS = {
    "secret": Feature.SECRET,
    "portcullis": Feature.PORTCULLIS,
    "locked": Feature.LOCKED,
    "trapped": Feature.DOOR,
    "door": Feature.DOOR,
    "arch": Feature.ARCH,
}
_SIGNS = {**_DOOR_BITS, "stair_up": Feature.UP, "stair_down": Feature.DOWN}

_Bits = Annotated[int, Field(ge=-(2**63), lt=2**64)]
_Lines = Annotated[list[Line], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]


class _Cell(Shape):
    row: Number
    col: Number


class _Door(_Cell):
    type: Line = "door"
    desc: Line = ""
    trap: Line = ""
    secret: Line = ""
    out_id: Number | None = None


class _WayOut(_Cell):
    dir: Line = ""
    key: Line = ""


class _Feature(Shape):
    detail: Line = ""
    summary: Line = ""
    marks: list[_Cell] = Field(default_factory=list)


class _Contents(Shape):
    summary: Line = ""
    detail: dict[Line, _Lines] | None = None


class _Room(Shape):
    id: Number
    north: Number
    south: Number
    west: Number
    east: Number
    contents: _Contents | None = None
    doors: dict[Line, list[_Door]] | None = None


class _Settings(Shape):
    name: Line = ""
    n_rows: Number | None = None
    n_cols: Number | None = None


class _Export(Shape):
    settings: _Settings
    cell_bit: dict[str, _Bits]
    cells: list[list[int]]
    rooms: list[_Room | None]
    details: dict[Line, _Lines] | None = None
    corridor_features: dict[Line, _Feature] | None = None
    egress: list[_WayOut] | None = None
    stairs: list[_WayOut] | None = None
    wandering_monsters: dict[Line, _Lines] | None = None

    @property
    def margin(self) -> Spot:
        """Padding for print. It shifts `cells` and the marks of corridor features, but no other coordinates."""
        width, height = max(map(len, self.cells), default=0), len(self.cells)
        return (width - (self.settings.n_cols or width)) // 2, (height - (self.settings.n_rows or height)) // 2


def read_donjon(value: object, stem: str, report: ImportReport) -> Prep:
    """Read donjon's JSON as a dungeon with its floor plan and its table of wandering monsters."""
    export = shaped(_Export, value, FORM)
    survey = Survey(_CELL_FEET, report)
    rooms = sorted(filter(None, export.rooms), key=lambda room: room.id)
    for room in rooms:
        if str(room.id) in survey.rooms:
            raise Refusal(f"It has two rooms with the id {room.id}.")
        box = Box(room.west, room.north, room.east - room.west + 1, room.south - room.north + 1)
        survey.add_room(_stocked(room), box)
    for room in rooms:
        _hang_doors(room, survey)
    _mark(export, survey, _dig(export, survey))

    name = export.settings.name or stem
    details = [f"**{_label(label)}:** {' '.join(text)}" for label, text in (export.details or {}).items() if any(text)]
    surveyed = survey.surveyed()
    dungeon = DungeonPrep(
        name=name, description=clean("\n\n".join(details)), rooms=surveyed, plan=survey.plan(surveyed)
    )
    if not export.wandering_monsters:
        return Prep(form=FORM, dungeon=dungeon)
    rows = [(span(face), " ".join(text)) for face, text in export.wandering_monsters.items()]
    table = finished(Draft(f"{name} encounters", rows), report)
    return Prep(form=FORM, dungeon=replace(dungeon, uses={"encounters": table.name}), tables=(table,))


def _label(field: str) -> str:
    return field.replace("_", " ").capitalize()


def _stocked(room: _Room) -> Room:
    contents = room.contents or _Contents()
    detail = dict(contents.detail or {})
    paragraphs = detail.pop("room_features", [])
    secrets = [stock.trap(text) for text in stock.entries(detail.pop("trap", []))]
    secrets += stock.treasure(detail.pop("hidden_treasure", []))
    foes, spoils = stock.monsters(detail.pop("monster", []))
    # The name and the description can be shared with players, so they hold nothing hidden and no statistics.
    rest = {field: " · ".join(stock.entries(lines)) for field, lines in detail.items()}
    return Room(
        key=str(room.id),
        name=stock.room_name(contents.summary, secrets),
        description=clean("\n\n".join(paragraphs)),
        features=tuple(one_line(f"{_label(field)}: {text}") for field, text in rest.items() if text),
        secrets=(*secrets, *spoils),
        foes=foes,
    )


def _hang_doors(room: _Room, survey: Survey) -> None:
    for side, doors in (room.doors or {}).items():
        for door in doors:
            cell, direction = (door.col, door.row), direction_named(side)
            way = stock.door(door.type, door.desc, door.secret, f"{side} wall of {room.id}")
            # Both rooms list a door between them, and only one may tell how it opens.
            if cell not in survey.doors or len(way.note) > len(survey.doors[cell].way.note):
                survey.doors[cell] = Door(way)
                survey.squares[cell] = Square("", stock.door_sign(door.type, way))
            if door.trap:
                survey.door_traps.append((str(room.id), cell, stock.trap(door.trap, f"On the {side} door:")))
            survey.join(str(room.id), cell, direction)
            if str(door.out_id) in survey.rooms:
                survey.join(cell, str(door.out_id), direction)


def _dig(export: _Export, survey: Survey) -> dict[Spot, Place]:
    """Join every open cell to its neighbours, and say what lies at each."""
    cells, bit = export.cells, export.cell_bit
    limits.at_most(CELLS, sum(map(len, cells)), "cells in a map")
    left, top = export.margin
    floor = bit.get("room", 0) | bit.get("corridor", 0)
    for kind in _DOOR_BITS:
        floor |= bit.get(kind, 0)
    id_mask = bit.get("room_id", 0)
    id_unit = id_mask & -id_mask or 1
    # There are many cells and few different values among them.
    meanings = {
        bits: Square(
            key if (key := str((bits & id_mask) // id_unit)) in survey.rooms else "",
            next((sign for kind, sign in _SIGNS.items() if bits & bit.get(kind, 0)), Feature.FLOOR),
        )
        for bits in set(chain(*cells))
        if bits & floor
    }
    places: dict[Spot, Place] = {}
    for y, row in enumerate(cells, -top):
        for x, bits in enumerate(row, -left):
            if bits & floor:
                spot = x, y
                places[spot] = survey.squares.setdefault(spot, meanings[bits]).room or spot
    survey.join_neighbours(places)
    return places


def _mark(export: _Export, survey: Survey, places: dict[Spot, Place]) -> None:
    def at(cell: _Cell, margin: Spot = (0, 0)) -> Place:
        spot = cell.col - margin[0], cell.row - margin[1]
        return places.get(spot, spot)

    def draw(cell: _Cell, feature: Feature) -> None:
        square = survey.squares.get((cell.col, cell.row))
        if square and square.feature is Feature.FLOOR:
            survey.squares[cell.col, cell.row] = Square(square.room, feature)

    for way in export.egress or []:
        draw(way, Feature.WAY_IN)
        survey.ways_out.append((at(way), Exit(direction=direction_named(way.dir), note="the way out"), True))
    stairs = export.stairs or []
    only_down = not export.egress and all(way.key == "down" for way in stairs)
    for way in stairs:
        draw(way, Feature.DOWN if way.key == "down" else Feature.UP)
        flight = Exit(direction=direction_named(way.key), kind="stairs", note=f"stairs {way.key}".strip())
        survey.ways_out.append((at(way), flight, only_down or way.key != "down"))
    margin = export.margin
    for letter, feature in (export.corridor_features or {}).items():
        found = stock.in_a_corridor(feature.summary, feature.detail or feature.summary, letter)
        survey.features += [(at(mark, margin), found) for mark in feature.marks]
        if not feature.marks:
            survey.report.add("Skipped corridor features that are nowhere on the map", feature.summary or letter)
