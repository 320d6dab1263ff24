import json
import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawltracker.importers.reading import read
from crawltracker.rules import limits
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.refusal import Refusal
from tests.importers.files import donjon, imported, watabou

PIECES = [
    *(
        "\n",
        "\n",
        "\n\n",
        " ",
        "  ",
        "# ",
        "## ",
        "### ",
        "- ",
        "> ",
        "|",
        ",",
        ";",
        "\t",
        '"',
        "**",
        "```",
        "---\n",
        ":",
    ),
    *(
        "1",
        "2",
        "0",
        "00",
        "1. ",
        "2. ",
        "1-3",
        "9999",
        "d6",
        "d0",
        "2d6",
        "%",
        "²",
        "٣",
        "İ",
        "ſ",
        "\x1b",
        "\x0c",
        "\x85",
    ),
    *(
        "%%",
        "<!--",
        "-->",
        " ^id",
        "**Trap:** ",
        "A door to room 2",
        "`dice: [[#^id]]`",
        "dF",
        "\n0101 swamp",
        "\n;a\n",
    ),
    *("Room ", "Level ", "Rooms", "Hall", "Exits: ", "north", "[[#1]]", "[!room] ", "\n|-|-|\n", "Roll", "Weight"),
    *("# Dungeon: x\n", "\n## Room 1\n", "\n## Table: t\n", "\n- Exit: ", "\n- Die: ", "\n- DC: ", "\n- Spot: "),
    *("\n## 1. Hall\n", "\n## 2. Crypt\n", "\n|d6|a|\n|-|-|\n|1|", "\n1,a\n2,b", "\n```mermaid\n", " --> "),
]
ODD_VALUES = [None, True, -1, 0, 7, 10**6, 10**30, 1.5, float("nan"), "", "x", "9", "\ud800", "\x1b", [], [None], {}]


def sound_or_refused(content, name="notes.md", wanted=None):
    try:
        prep = imported(content, name, wanted)
    except Refusal as refusal:
        assert name in str(refusal)
        assert "\n" not in str(refusal)
        return
    assert "\\x1b" not in repr(prep)
    assert all(table.name and parse_roll(table.die) for table in prep.tables)
    rooms = {room.key: room for room in prep.dungeon.rooms} if prep.dungeon else {}
    assert not prep.dungeon or len({key.casefold() for key in rooms}) == len(prep.dungeon.rooms)
    for room in rooms.values():
        assert len({way.name for way in room.exits}) == len(room.exits)
        assert all(way.to != room.key and rooms[way.to].exit_to(room.key) for way in room.exits if way.to)


def any_text(chance):
    text = "".join(chance.choices(PIECES, k=chance.randrange(40)))
    return text, chance.choice(["a.md", "a.csv"]), chance.choice([None, "rooms", "tables"])


def damaged_json(chance):
    table = {"name": "t", "formula": "d2", "results": [{"range": [1, 2], "text": "a", "weight": 1}]}
    whole = chance.choice([watabou(), donjon(), table])
    holder = whole
    while True:
        slot = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[slot] and isinstance(holder[slot], dict | list)) or chance.random() < 0.15:
            holder[slot] = chance.choice(ODD_VALUES)
            return json.dumps(whole), "a.json"
        holder = holder[slot]


@pytest.mark.parametrize("make", [any_text, damaged_json])
def test_any_file_is_sound_or_refused(make):
    chance = random.Random(1)
    for _ in range(500):
        sound_or_refused(*make(chance))


@settings(derandomize=True, deadline=None, database=None)
@given(st.binary())
def test_any_bytes_are_sound_or_refused(data):
    sound_or_refused(data)


REFUSED = {
    "it is empty": " \n",
    "not a text file": b"\x7fELF\x02\x01\x01\x00\x00\x00",
    "Word file": b"PK\x03\x04\x14\x00word/document.xml",
    "no rooms or random tables": "Buy more dice.",
    "broken at line 1": '{"rects": [',
    "nested too deeply": '{"a":' + "[" * 100_000,
    "number that is too long": '{"a":' + "9" * 5000 + "}",
    "not a Watabou dungeon": '{"a": 1}',
    "'doors' is missing": '{"rects": []}',
    "4,000,000 cells": '{"doors": [], "rects": [{"x": 0, "y": 0, "w": 999999, "h": 999999}]}',
    "200,000 lines": "a\n" * 200_001,
    "120,000 headings, paragraphs": "- - - - - - - - a\n" * 9_000,
    "400,000 objects": "[" + "{}," * 400_001 + "{}]",
    "20,000 characters": "## Room 1\n" + "x" * 20_001,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(cause):
    with pytest.raises(Refusal, match=f"'notes.md'.*{cause}"):
        imported(REFUSED[cause])


@pytest.mark.parametrize(("limit", "line"), [("ROOMS", "## {}. Hall\nx\n"), ("TABLE_ROWS", "{},Crow\n")])
def test_too_many_rooms_or_rows(monkeypatch, limit, line):
    monkeypatch.setattr(limits, limit, 5)
    imported("".join(line.format(number) for number in range(1, 6)))
    with pytest.raises(Refusal, match="the limit is 5 ro"):
        imported("".join(line.format(number) for number in range(1, 7)))


def test_size_is_checked_for_a_file_and_for_a_folder(tmp_path):
    for name, size in (("a.md", 20_000_001), ("sub/b.md", 11_000_000), ("sub/c.md", 11_000_000)):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        with (tmp_path / name).open("wb") as file:
            file.truncate(size)
    for name in ("a.md", "sub"):
        with pytest.raises(Refusal, match=f"'{name}' is over the limit of 20 MB"):
            read(tmp_path / name)


def test_a_missing_file(tmp_path):
    with pytest.raises(Refusal, match=r"'gone\.md' cannot be read"):
        read(tmp_path / "gone.md")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Refusal, match="not an ordinary file"):
        read(tmp_path / "pipe")
