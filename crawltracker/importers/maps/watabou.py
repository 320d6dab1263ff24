"""Watabou's One Page Dungeon JSON."""

from collections import defaultdict
from itertools import count, product
from math import floor
from typing import Annotated

from pydantic import Field

from crawltracker.importers.maps.floorplan import CELLS, FloorPlan, Place
from crawltracker.importers.maps.grid import Box, bearing
from crawltracker.importers.remarks import Remarks
from crawltracker.importers.shapes import Line, Number, Shape, Text, shaped
from crawltracker.rules import limits
from crawltracker.rules.prep import DungeonPrep, Prep
from crawltracker.rules.rooms import Exit, Room, Spot
from crawltracker.rules.text import clean

FORM = "Watabou JSON"
_CELL_FEET = 5
_ENTRANCE = 3
_DOORS = {
    1: Exit(kind="door"),
    2: Exit(note="archway"),
    _ENTRANCE: Exit(kind="stairs", note="entrance stairs"),
    4: Exit(kind="locked", note="portcullis"),
    5: Exit(kind="locked", note="locked door"),
    6: Exit(kind="secret", note="secret door"),
    7: Exit(kind="locked", note="barred door"),
    8: Exit(kind="stairs", note="stairs onward, out of this map"),
    9: Exit(kind="stairs", note="steps"),
}

_Coordinate = Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER)]


class _Point(Shape):
    x: _Coordinate
    y: _Coordinate

    @property
    def cell(self) -> Spot:
        return floor(self.x), floor(self.y)


class _Rect(_Point):
    w: Annotated[Number, Field(gt=0)]
    h: Annotated[Number, Field(gt=0)]
    rotunda: bool = False
    ending: bool = False


class _Door(_Point):
    dir: _Point
    type: Number = 0


class _Note(Shape):
    text: Text = ""
    ref: Line = ""
    pos: _Point


class _Export(Shape):
    title: Line = ""
    story: Text = ""
    rects: list[_Rect]
    doors: list[_Door]
    notes: list[_Note] = Field(default_factory=list)
    columns: list[_Point] = Field(default_factory=list)
    water: list[_Point] = Field(default_factory=list)


def read_watabou(value: object, stem: str, remarks: Remarks) -> Prep:
    export = shaped(_Export, value, FORM)
    rects = export.rects
    limits.at_most(CELLS, sum(rect.w * rect.h for rect in rects), "cells in a map")
    rect_at: dict[Spot, int] = {}
    for index, rect in enumerate(rects):
        x, y = rect.cell
        rect_at |= dict.fromkeys(product(range(x, x + rect.w), range(y, y + rect.h)), index)

    notes: dict[int, list[_Note]] = defaultdict(list)
    story = [export.story]
    for note in export.notes:
        if note.pos.cell in rect_at:
            notes[rect_at[note.pos.cell]].append(note)
        else:
            story.append(f"Note {note.ref}: {note.text}")
            remarks.add("Notes that lie in no room are in the dungeon's description", note.ref)

    keys = _keys(rects, notes)
    columns, water = ({rect_at.get(point.cell) for point in points} for points in (export.columns, export.water))
    plan = FloorPlan()
    for index, key in sorted(keys.items(), key=lambda item: (len(item[1]), item[1])):
        rect = rects[index]
        traits = {"Round": rect.rotunda, "Columns": index in columns, "Water": index in water, "The goal": rect.ending}
        features = tuple(trait for trait, present in traits.items() if present)
        room = Room(key=key, description=clean("\n\n".join(note.text for note in notes[index])), features=features)
        plan.add_room(room, Box(*rect.cell, rect.w, rect.h), _CELL_FEET)

    places: dict[Spot, Place] = {cell: keys.get(index) or rects[index].cell for cell, index in rect_at.items()}
    for door in export.doors:
        _hang(door, plan, places, remarks, first=door is export.doors[0])
    description = clean("\n\n".join(story))
    dungeon = DungeonPrep(name=export.title or stem, description=description, rooms=plan.surveyed(remarks))
    return Prep(form=FORM, dungeon=dungeon)


def _keys(rects: list[_Rect], notes: dict[int, list[_Note]]) -> dict[int, str]:
    """A note's number is on the GM's printed map, so it is the key; other rooms take the numbers left over."""
    refs = {index: "".join(found[0].ref.split())[:12].upper() for index, found in notes.items()}
    owners = {ref: index for index, ref in reversed(refs.items()) if ref}
    printed = {note.ref for found in notes.values() for note in found} | set(owners)
    spare = (key for key in map(str, count(1)) if key not in printed)
    return {
        index: refs[index] if owners.get(refs.get(index, "")) == index else next(spare)
        for index, rect in enumerate(rects)
        if index in refs or min(rect.w, rect.h) > 1
    }


def _hang(door: _Door, plan: FloorPlan, places: dict[Spot, Place], remarks: Remarks, first: bool) -> None:
    (x, y), (dx, dy) = door.cell, door.dir.cell
    if door.type and door.type not in _DOORS:
        remarks.add("Doors of an unknown type are plain doors", str(door.type))
    if door.type:
        plan.doors[x, y] = _DOORS.get(door.type, _DOORS[1])
    ends = {step: places.get((x + step[0], y + step[1])) for step in ((dx, dy), (-dx, -dy))}
    for step, end in ends.items():
        if end is not None:
            plan.join((x, y), end, bearing((0, 0), step))
    if isinstance(noted := places.get((x, y)), str):  # A note on the door itself made its cell a room.
        plan.join((x, y), noted)
    if None in ends.values():
        plan.ways_out.append(((x, y), Exit(), first or door.type == _ENTRANCE))
