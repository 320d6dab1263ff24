"""A traced map in a campaign: with its key, in play, traced again, and as the players see it."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from PIL import ImageDraw

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.dungeon.plans import Feature
from crawltracker.rules.dungeon.tracings import Grid, Line, Stroke
from crawltracker.rules.record import replace
from crawltracker.tracing.levels import TracedLevel
from crawltracker.tracing.pictures import picture_from
from crawltracker.tracing.tracer import Tracer
from tests.importers.pdf.adventure import write_adventure
from tests.tracing import maps
from tests.tracing.maps import JOINS, PINS, drawn, holds

KEY = """# Barrow

## 1. Gatehouse
A locked door leads east to room 2.

## 2. Hall
Cold.

## 3. Crypt
Bones.

## 4. Well
A secret door leads to room 5.

## 5. Cellar
Damp.

## 6. Vault
Gold.
"""


@pytest.fixture
def trace(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "key.md").write_text(KEY)

    def run(*options, pins=PINS, image=None, fails=False):
        (image or drawn()).save("map.png")
        (tmp_path / "pins.json").write_text(json.dumps(pins))
        return cli("trace", "map.png", "--dungeon", "Barrow", "--pins", "pins.json", *options, fails=fails)

    return run


def rooms(cli):
    (dungeon,) = json.loads(cli("export", "--format", "json"))["dungeons"]
    return {room["key"]: room for room in dungeon["rooms"]}


def exits(cli):
    return {(key, way["to"]): way for key, room in rooms(cli).items() for way in room["exits"]}


def state():
    with Campaign(library.find(None), writer=False) as campaign:
        return campaign.state


def test_pins_make_a_dungeon_with_a_floor_plan_in_one_undo_step(cli, trace):
    assert "6 rooms and 5 passages" in trace()
    assert all(holds(room["outline"], PINS[key]) for key, room in rooms(cli).items())
    assert (state().plans["1"].squares("1"), rooms(cli)["1"]["across"]) == (25, 50)
    ways = exits(cli)
    assert set(map(frozenset, ways)) == JOINS
    assert all(way["guessed"] for way in ways.values())
    assert [(ways[pair]["direction"], ways[pair]["kind"]) for pair in (("1", "2"), ("4", "1"), ("3", "6"))] == [
        ("e", "door"), ("n", "open"), ("s", "door"),
    ]  # fmt: skip
    cli("do", "undo")
    assert (state().dungeons, state().plans, state().tracings) == ({}, {}, {})
    cli("do", "redo")
    assert len(rooms(cli)) == 6


def test_the_plan_has_a_route_for_each_exit_and_lies_on_the_picture(cli, trace):
    trace()
    (level,), (tracing,) = state().plans["1"].levels, state().tracings.values()
    assert all(level.floor.route(*pair) for pair in exits(cli))
    squares = level.floor.everything()
    for (x, y), square in squares.items():
        if square.room:
            assert holds(tracing.outlines[square.room], tracing.pixel(x + 0.5, y + 0.5))
            beside = {squares[spot].room for spot in ((x + 1, y), (x, y + 1)) if spot in squares}
            assert beside <= {"", square.room}


@pytest.mark.parametrize("key_first", [True, False])
def test_a_key_and_its_map_make_one_dungeon_in_either_order(cli, trace, key_first):
    if key_first:
        cli("import", "key.md")
    trace()
    assert "yours was kept" not in cli("import", "key.md", "--dungeon", "Barrow")
    assert [(room["name"], bool(room["outline"])) for room in rooms(cli).values()][:2] == [
        ("Gatehouse", 1),
        ("Hall", 1),
    ]
    ways = exits(cli)
    assert set(map(frozenset, ways)) == JOINS | {frozenset("45")}
    assert sum(len(room["exits"]) for room in rooms(cli).values()) == 12
    assert (ways["1", "2"]["kind"], ways["2", "1"]["kind"], ways["4", "5"]["kind"]) == ("locked", "locked", "secret")


def test_the_map_follows_rooms_that_the_key_numbers_anew(cli, trace, tmp_path):
    cli("import", "key.md")
    trace()
    (tmp_path / "key.md").write_text(KEY.replace("6. Vault", "9. Vault"))
    cli("import", "key.md")
    assert holds(rooms(cli)["9"]["outline"], PINS["6"])
    assert state().plans["1"].levels[0].floor.route("3", "9")


def test_tracing_again_keeps_what_was_explored_and_edited(cli, trace):
    trace(pins={key: PINS[key] for key in "1236"})
    cli("do", "party add Ada", "enter Barrow", "move 1", "move 2", "exit 3 kind=secret", "exits remove 6 room=3")
    trace()
    assert {key for key, room in rooms(cli).items() if room["state"] != "unvisited"} == {"1", "2"}
    assert set(rooms(cli)) == set(PINS)
    ways = exits(cli)
    assert (ways["1", "2"]["guessed"], ways["2", "3"]["kind"], ways["1", "4"]["guessed"]) == (False, "secret", True)
    assert ("3", "6") not in ways


def test_a_room_goes_with_its_pin_unless_it_was_played(cli, trace):
    trace()
    cli("do", "party add Ada", "enter Barrow", "move 5")
    trace(pins={key: PINS[key] for key in "1234"})
    assert list(rooms(cli)) == list("12345")
    assert rooms(cli)["5"]["outline"] is None


def test_levels_stand_side_by_side_and_share_one_copy_of_a_picture(cli, trace):
    trace()
    assert "on the map of level 1 already" in trace("--level", "2", fails=True)
    trace("--level", "2", pins={f"B{key}": pin for key, pin in PINS.items()})
    assert [(level.number, len(level.rooms)) for level in state().plans["1"].levels] == [(1, 6), (2, 6)]
    with closing(sqlite3.connect(shutil.copy(library.find(None), "copy.crawl"))) as copy:
        assert copy.execute("SELECT digest FROM pictures").fetchall() == [(state().tracings["1/2"].picture,)]
    cli("do", "dungeon remove Barrow")
    assert not state().tracings


def test_the_markdown_form_keeps_the_tracing(cli, trace):
    trace()
    before = state()
    cli("export", "--dungeon", "Barrow", "-o", "barrow.md")
    cli("import", "barrow.md")
    assert state().tracings == before.tracings
    assert state().plans["1"].levels[0].floor.everything() == before.plans["1"].levels[0].floor.everything()


def players_files(cli):
    return [
        cli("export", "--players", *how) for how in (("--format", "json"), ("--dungeon", "Barrow", "--format", "svg"))
    ]


def test_players_cannot_tell_two_maps_that_differ_where_they_have_not_been(cli, trace):
    walled_up = drawn()
    ImageDraw.Draw(walled_up).rectangle((0, 7 * maps.SQUARE + 3, 19 * maps.SQUARE, maps.SIZE[1]), "white")
    ImageDraw.Draw(walled_up).line(maps.pixels((2, 7, 7, 7)), "#141414", 4)
    seen = []
    for name, options in (("Whole", {}), ("Less", {"image": walled_up, "pins": {key: PINS[key] for key in "123"}})):
        cli("new", name, "--seed", "1")
        trace(**options)
        cli("do", "party add Ada", "enter Barrow", "move 1", "move 2")
        seen.append([text.replace(name, "") for text in players_files(cli)])
    assert seen[0] == seen[1]
    assert "outline" not in seen[0][0]


def test_players_see_an_opening_once_the_gm_confirms_it(cli, trace):
    trace()
    cli("do", "party add Ada", "enter Barrow", "move 1")

    def their_exits():
        return json.loads(players_files(cli)[0])["dungeons"][0]["rooms"][0]["exits"]

    assert their_exits() == []
    cli("do", "exit 2")
    assert their_exits() == [{"to": "", "direction": "e", "kind": "door"}]


def test_a_door_that_the_key_calls_locked_is_locked_on_the_plan(cli, trace):
    cli("import", "key.md")
    trace()
    assert Feature.LOCKED in state().plans["1"].levels[0].floor.doors_on("1", "2").values()


def test_the_map_page_of_a_pdf_is_found(cli, trace, tmp_path):
    write_adventure(tmp_path / "book.pdf")
    (tmp_path / "pins.json").write_text('{"1": [1000, 1000]}')
    traced = []
    for page in ((), ("--page", "4")):
        cli("trace", "book.pdf", "--pins", "pins.json", *page)
        traced.append(state().tracings["1/1"].picture)
    assert traced[0] == traced[1]
    assert "last page is 4" in cli("trace", "book.pdf", "--page", "9", fails=True)


@pytest.mark.parametrize(
    ("pins", "cause"),
    [
        ({}, "has no pins"),
        ([1, 2], "not a file of pins"),
        ({"1": [5]}, "not a file of pins"),
        ({"1": [5000, 5]}, "outside the picture, which is 840×600"),
        ({"a": [5, 5], "A": [9, 9]}, "one room twice"),
        ({"1/2": [5, 5]}, "cannot be a room's key"),
    ],
)
def test_bad_pins_change_nothing(cli, trace, pins, cause):
    cli("new", "Test")
    assert cause in trace(pins=pins, fails=True)
    assert not state().dungeons


def test_importing_a_picture_in_a_script_says_to_trace_it(cli, trace):
    trace()
    assert "crawltracker trace" in cli("do", "import map.png", fails=True)
    assert "crawltracker trace" in cli("import", "map.png", fails=True)


def level_with(**corrections):
    tracer = Tracer(picture_from(maps.encoded(drawn()), "map"))
    sketch = replace(tracer.first_sketch(), pins=PINS, **corrections)
    traced = TracedLevel(tracer.trace(sketch), sketch, 1)
    return traced.rooms(), traced.level(traced.rooms())


def test_a_long_line_over_blank_paper_is_an_exit_but_digs_no_tunnel():
    with_it, level = level_with(lines=(Line(rooms=("1", "6"), kind="door", path=((150, 200), (620, 350))),))
    assert "6" in [way.to for way in with_it[0].exits]
    assert level.tiles == level_with()[1].tiles


def test_a_spur_of_a_room_does_not_point_at_its_secret_door():
    spur = Stroke(room="1", points=((120, 200), (150, 200), (150, 299), (120, 299)))
    secret = Line(rooms=("1", "4"), kind="secret")
    assert level_with(strokes=(spur,), lines=(replace(secret, kind="open"),))[1].outline("1").squares == 28
    assert level_with(strokes=(spur,))[1].outline("1").squares == 25  # The exit is still a guess.
    assert level_with(strokes=(spur,), lines=(secret,))[1].outline("1").squares == 25


@pytest.mark.parametrize("square", [30, 15], ids=["one square wide", "two squares wide"])
def test_a_spur_is_cut_from_the_plan_and_the_art_alike(square):
    def traced(kind):
        tracer = Tracer(picture_from(maps.encoded(drawn()), "map"))
        spur = Stroke(room="1", points=((120, 200), (150, 200), (150, 299), (120, 299)))
        marked = {"strokes": (spur,), "lines": (Line(rooms=("1", "4"), kind=kind),), "grid": Grid(size=square)}
        sketch = replace(tracer.first_sketch(), pins=PINS, **marked)
        made = TracedLevel(tracer.trace(sketch), sketch, 1)
        return made.level(made.rooms()), made.record(tracer.picture, "")

    (open_plan, open_art), (plan, art) = traced("open"), traced("secret")
    assert open_plan.outline("1").south > plan.outline("1").south == plan.outline("1").north + 150 // square - 1
    assert maps.holds(open_art.outlines["1"], (135, 260)) and not maps.holds(art.outlines["1"], (135, 260))
    assert maps.holds(art.corridors, (135, 260)) and maps.holds(art.outlines["1"], (135, 200))
    assert plan.floor.route("1", "4")


def test_a_search_opens_the_secret_door_that_both_the_key_and_the_map_have(cli, trace, tmp_path):
    (tmp_path / "key.md").write_text(KEY.replace("Cold.", "Behind the planks is a **secret tunnel**."))
    cli("import", "key.md")
    trace()
    cli("do", "party add Ada", "enter Barrow", "calamity off", "light Ada magical", "move 2", "exit 3 kind=secret")
    assert [line.partition("Found: ")[2] for line in cli("do", "investigate").splitlines() if "Found" in line] == [
        "a secret door (east)"
    ]
