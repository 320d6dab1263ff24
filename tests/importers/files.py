"""Small files for the tests to import."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from crawltracker.importers.reading import read
from crawltracker.importers.source import Wanted
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.prep import Prep

_BITS = {"room": 2, "corridor": 4, "door": 1 << 17, "room_id": 0xFFC0}


def imported(content: str | bytes | dict[str, Any], name: str = "notes.md", wanted: Wanted = None) -> Prep:
    text = json.dumps(content) if isinstance(content, dict) else content
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return read(path, wanted)


def rooms(prep: Prep) -> dict[str, Room]:
    assert prep.dungeon
    return {room.key: room for room in prep.dungeon.rooms}


def exits(room: Room) -> set[tuple[str, str, str]]:
    return {(way.to, way.direction, way.kind) for way in room.exits}


def watabou() -> dict[str, Any]:
    """Three rooms around a junction, the southern one behind a secret door."""
    boxes = [(0, -1, 3, 3), (6, -1, 4, 3), (3, 2, 3, 3), (4, 0, 1, 1)]
    doors = [(-1, 0, 1, 0, 3), (3, 0, 1, 0, 1), (5, 0, 1, 0, 5), (4, 1, 0, 1, 6)]
    return {
        "title": "Eel Shrine",
        "story": "It drips.",
        "rects": [dict(zip("xywh", box, strict=True)) for box in boxes + [(x, y, 1, 1) for x, y, *_ in doors]],
        "doors": [{"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": kind} for x, y, dx, dy, kind in doors],
        "notes": [{"text": "A dry font.", "ref": "1", "pos": {"x": 7.5, "y": -0.5}}],
        "water": [{"x": 4, "y": 3}],
    }


def donjon(count: int = 3, margin: int = 0, doors: bool = True) -> dict[str, Any]:
    """A row of rooms, each with a door south to one long corridor."""
    width = count * 4
    cells = [[0] * (width + 2 * margin) for _ in range(5 + 2 * margin)]
    listed: list[dict[str, Any] | None] = [None]
    for number in range(1, count + 1):
        west = number * 4 - 4
        for y in range(3):
            cells[y + margin][west + margin : west + margin + 3] = [2 | number << 6] * 3
        cells[3 + margin][west + 1 + margin] = _BITS["door" if doors else "corridor"]
        door = {"row": 3, "col": west + 1, "type": "door", "desc": "Oak Door"}
        bounds = {"north": 0, "south": 2, "west": west, "east": west + 2}
        listed.append({"id": number, "contents": {"summary": "Empty"}, "doors": {"south": [door] * doors}, **bounds})
    cells[4 + margin][margin : margin + width] = [4] * width
    return {
        "settings": {"name": "Long Gaol", "n_rows": 5, "n_cols": width},
        "cell_bit": dict(_BITS),
        "cells": cells,
        "rooms": listed,
        "details": {"floor": "Sand", "special": None},
        "egress": [{"row": 4, "col": width - 1, "dir": "east"}],
        "corridor_features": {"a": {"detail": "A cold draught", "marks": [{"row": 4 + margin, "col": margin}]}},
        "wandering_monsters": {str(face): f"{face} x Rat" for face in range(1, 7)},
    }
