"""Watabou's One Page Dungeon JSON, and what its notes say is hidden or locked."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count, product
from math import floor
from typing import Annotated

from pydantic import Field

from crawltracker.importers.json_shapes import Line, Number, Shape, Text, shaped
from crawltracker.importers.maps.overview_grid import Box, bearing
from crawltracker.importers.maps.survey import CELLS, Door, Place, Survey
from crawltracker.importers.report import ImportReport
from crawltracker.rules import limits
from crawltracker.rules.dungeon import plans
from crawltracker.rules.dungeon.plans import Feature, Square
from crawltracker.rules.dungeon.rooms import HINDRANCE, Exit, Room, Secret, Spot
from crawltracker.rules.prep import DungeonPrep, Prep
from crawltracker.rules.record import replace
from crawltracker.rules.text import capitalised, clean, one_line

FORM = "Watabou JSON"
_CELL_FEET = 5
_ENTRANCE, _SPECIAL = 3, 5
_DOORS = {
    1: (Feature.DOOR, Exit(kind="door")),
    2: (Feature.ARCH, Exit(note="archway")),
    _ENTRANCE: (Feature.WAY_IN, Exit(kind="stairs", note="entrance stairs")),
    4: (Feature.PORTCULLIS, Exit(kind="locked", note="portcullis")),
    _SPECIAL: (Feature.DOOR, Exit(kind="door", note="great door")),
    6: (Feature.SECRET, Exit(kind="secret", note="secret door")),
    7: (Feature.BARRED, Exit(kind="locked", note="barred door")),
    8: (Feature.DOWN, Exit(kind="stairs", note="stairs onward, out of this map")),
    9: (Feature.STEPS, Exit(kind="stairs", note="steps")),
}
_LOCKED = Feature.LOCKED, Exit(kind="locked", note="locked door")
# These bar the way only to those who go in the door's `dir`.
_ONE_SIDED = (Feature.PORTCULLIS, Feature.SECRET, Feature.BARRED)

_Coordinate = Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER)]

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_PLACE = r"(?:in|inside|under|beneath|behind|among|within)\b"
_HIDDEN = r"(?:hidden|concealed|secreted|stashed)"
# In lower case only, since "the Hidden Palace" is a name.
_IS_HIDDEN = re.compile(rf"\b{_HIDDEN}\b|^(?:Hidden|Concealed)\b|\b(?:hides|hiding) {_PLACE}")
_HIDES = re.compile(rf"(?<!\bof)(?:,? (?:that|which))?,? (?:hides|conceals|hiding|concealing) (?!{_PLACE}|and\b)")
_LIES_IN = re.compile(rf" (?:(?:is|are|lies|lie) )?{_HIDDEN} {_PLACE}")
_ASIDE = re.compile(r"[,;(.!]| - | — ")
# "A weird, warm dagger, which hums": the first comma parts adjectives, and the second starts an aside.
_EFFECT = re.compile(r"[;(]|,? (?:that|which|but)\b|, (?=\w+s |\w+ (?:to|by|with)\b(?! touch))")
_DOOR = re.compile(r"\b(?:doors?|gates?)\b", re.I)
_LOCK = re.compile(r"\b(?:key-?holes?|locks?|locked|padlock(?:s|ed)?)\b", re.I)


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

    def in_circle(self, square: Spot) -> bool:
        """Whether the square's centre lies in the circle that fits the rect."""
        (x, y), (left, top) = square, self.cell
        return ((2 * (x - left) + 1) / self.w - 1) ** 2 + ((2 * (y - top) + 1) / self.h - 1) ** 2 <= 1


class _Door(_Point):
    dir: _Point
    type: Number = 0

    @property
    def ends(self) -> tuple[Spot, Spot]:
        """The squares behind it and ahead of it."""
        (x, y), (east, south) = self.cell, self.dir.cell
        return (x - east, y - south), (x + east, y + south)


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


def read_watabou(value: object, stem: str, report: ImportReport) -> Prep:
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
            report.add("Notes that lie in no room are in the dungeon's description", note.ref)

    keys = _keys(rects, notes)
    survey = Survey(_CELL_FEET, report)
    _add_rooms(export, rect_at, keys, notes, survey)
    _lay_floor(export, rect_at, keys, survey)
    places: dict[Spot, Place] = {cell: keys.get(index) or rects[index].cell for cell, index in rect_at.items()}
    is_only_special = sum(door.type == _SPECIAL for door in export.doors) == 1
    for door in export.doors:
        beside = [note.text for end in door.ends for note in notes.get(rect_at.get(end, -1), ())]
        elsewhere = [note.text for note in export.notes] if door.type == _SPECIAL and is_only_special else []
        is_locked = door.type == _SPECIAL and _tell_of_a_lock(beside, elsewhere)
        _hang(door, is_locked, survey, places, is_main=door is export.doors[0])
    rooms = _main_entrance_first(survey.surveyed(), survey.entrances)
    description = clean("\n\n".join(story))
    dungeon = DungeonPrep(name=export.title or stem, description=description, rooms=rooms, plan=survey.plan(rooms))
    return Prep(form=FORM, dungeon=dungeon)


def _add_rooms(
    export: _Export, rect_at: dict[Spot, int], keys: dict[int, str], notes: dict[int, list[_Note]], survey: Survey
) -> None:
    columns, water = ({rect_at.get(point.cell) for point in points} for points in (export.columns, export.water))
    for index, key in sorted(keys.items(), key=lambda item: (len(item[1]), item[1])):
        rect = export.rects[index]
        traits = {"Round": rect.rotunda, "Columns": index in columns, "Water": index in water, "The goal": rect.ending}
        features = tuple(trait for trait, present in traits.items() if present)
        description, secrets = _seen_and_hidden(note.text for note in notes[index])
        room = Room(key=key, description=description, features=features, secrets=secrets)
        survey.add_room(room, Box(*rect.cell, rect.w, rect.h))


def _main_entrance_first(rooms: tuple[Room, ...], entrances: list[str]) -> tuple[Room, ...]:
    """A party comes in by the first entrance, so the main one must not stand after the rear one."""
    first = next(room.key for room in rooms if room.entrance)
    if not entrances or first == entrances[0]:
        return rooms
    return tuple(sorted(rooms, key=lambda room: room.key != entrances[0]))


def _lay_floor(export: _Export, rect_at: dict[Spot, int], keys: dict[int, str], survey: Survey) -> None:
    squares = survey.squares
    bare = [Square(keys.get(index, "")) for index in range(len(export.rects))]
    for spot, index in rect_at.items():
        if not export.rects[index].rotunda or export.rects[index].in_circle(spot):
            squares[spot] = bare[index]
        if len(squares) > plans.MOST_SQUARES:
            return  # It will not be drawn.
    for door in export.doors:  # A door off a rotunda's axis is joined to the circle by a stub of corridor.
        for x, y in door.ends:
            east, south = x - door.cell[0], y - door.cell[1]
            while (x, y) in rect_at and (x, y) not in squares:
                squares[x, y] = Square()
                x, y = x + east, y + south
    for spot in squares.keys() & {point.cell for point in export.water}:
        squares[spot] = Square(squares[spot].room, Feature.WATER)
    for column in export.columns:
        # It stands on a corner between two rows. The row nearer the room's middle keeps the pattern even.
        x, y = round(column.x) - 1, round(column.y)
        if column.cell in rect_at:
            rect = export.rects[rect_at[column.cell]]
            if y > rect.y + rect.h / 2:
                y -= 1
        if square := squares.get((x, y)):
            is_wet = square.feature in (Feature.WATER, Feature.COLUMN_IN_WATER)
            squares[x, y] = Square(square.room, Feature.COLUMN_IN_WATER if is_wet else Feature.COLUMN)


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


def _hang(door: _Door, is_locked: bool, survey: Survey, places: dict[Spot, Place], is_main: bool) -> None:
    spot = door.cell
    behind, ahead = (places.get(end) for end in door.ends)
    if door.type and door.type not in _DOORS:
        survey.report.add("Doors of an unknown type are plain doors", str(door.type))
    if door.type:
        feature, way = _LOCKED if is_locked else _DOORS.get(door.type, _DOORS[1])
        if is_main and door.type == _ENTRANCE:
            way = replace(way, note="main entrance stairs")
        hung = survey.doors.get(spot)
        if hung is None or HINDRANCE[way.kind] >= HINDRANCE[hung.way.kind]:  # A square can hold two doors.
            survey.doors[spot] = Door(way, open_from=ahead if feature in _ONE_SIDED else None)
            survey.squares[spot] = Square(survey.squares.get(spot, Square()).room, feature)
    for end, place in zip(door.ends, (behind, ahead), strict=True):
        if place is not None:
            survey.join(spot, place, bearing(spot, end))
    if isinstance(noted := places.get(spot), str):  # A note on the door itself made its square a room.
        survey.join(spot, noted)
    if behind is None or ahead is None:
        survey.ways_out.append((spot, Exit(), is_main or door.type == _ENTRANCE))


def _seen_and_hidden(notes: Iterable[str]) -> tuple[str, tuple[Secret, ...]]:
    """A room's description, and its secrets. A finder learns what and where it is, but not what the note adds."""
    paragraphs, secrets = [], []
    for note in notes:
        seen = []
        for sentence in _SENTENCE_END.split(note):
            if sign := _HIDES.search(sentence):
                seen.append(f"{sentence[: sign.start()]}.")
                thing = _EFFECT.split(sentence[sign.end() :].rstrip("."))[0]
                secrets.append(_secret(sentence, thing, thing))
            elif sign := _IS_HIDDEN.search(sentence):
                lies = _LIES_IN.search(sentence)
                thing = sentence[: lies.start()].rstrip(",") if lies else ""
                aside = _ASIDE.search(sentence, sign.end())
                secrets.append(_secret(sentence, sentence[: aside.start()] if aside else sentence, thing))
            else:
                seen.append(sentence)
        paragraphs.append(note if seen == _SENTENCE_END.split(note) else " ".join(seen))
    return clean("\n\n".join(filter(None, paragraphs))), tuple(secrets)


def _secret(sentence: str, name: str, loot: str) -> Secret:
    name = one_line(name)
    says_more = one_line(sentence).rstrip(".") != name
    return Secret(
        text=capitalised(name) or "Something hidden",
        mechanism=one_line(sentence) if says_more else "",
        loot=one_line(loot),
    )


def _tell_of_a_lock(beside: list[str], elsewhere: list[str]) -> bool:
    """Whether the special door is locked, by the notes next to it or, if they do not mention it, by the others."""
    for notes in (beside, elsewhere):
        about_it = [sentence for note in notes for sentence in _SENTENCE_END.split(note) if _DOOR.search(sentence)]
        if about_it:
            return any(map(_LOCK.search, about_it))
    return False
