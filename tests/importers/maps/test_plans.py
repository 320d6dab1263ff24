import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawltracker.importers.maps.drafting import drafted
from crawltracker.importers.maps.plan_text import plan_from_text, plan_to_text
from crawltracker.importers.report import ImportReport
from crawltracker.rules.dungeon import plans
from crawltracker.rules.dungeon.plans import Feature, Square
from crawltracker.rules.dungeon.rooms import Exit, Room
from crawltracker.rules.refusal import Refusal
from tests.importers.files import donjon, imported, watabou


def picture(export):
    return plan_to_text(imported(export).dungeon.plan).split("\n")[3:-1]


def fenced(*rows):
    return "\n".join(["```plan", *rows, "```"])


def test_watabou_square_for_square():
    export = watabou() | {"columns": [{"x": 8, "y": 0}], "water": [{"x": 4, "y": 3}, {"x": 6, "y": 3}]}
    assert picture(export) == [
        "  . . .       . . . .",
        "E . 2 . + : + . .o1 .",
        "  . . .   S   . . . .",
        "        . 3 .",
        "        . .~.",
        "        . . .",
    ]


@pytest.mark.parametrize(("across", "squares"), [(3, 9), (5, 21), (7, 37), (9, 69)])
def test_a_rotunda_is_the_circle_in_its_rect(across, squares):
    export = {"rects": [{"x": -2, "y": 1, "w": across, "h": across, "rotunda": True}], "doors": []}
    assert imported(export).dungeon.plan.squares("1") == squares


@pytest.mark.parametrize("margin", [0, 4])
def test_donjon_square_for_square(margin):
    export = donjon(2, margin=margin)
    export["cells"][margin][margin] = 0
    export["stairs"] = [{"row": 4, "col": 0, "key": "down"}]
    assert picture(export) == ["  . .   . . .", ". 1 .   . 2 .", ". . .   . . .", "  +       +", "> : : : : : : E"]


def test_an_exit_has_its_route_from_either_side():
    floor = imported(donjon(2)).dungeon.plan.levels[0].floor
    assert floor.route("1", "2") == ((1, 3), (1, 4), (2, 4), (3, 4), (4, 4), (5, 4), (5, 3))
    assert floor.route("2", "1") == floor.route("1", "2")[::-1]


def test_a_route_takes_the_long_way_rather_than_a_secret_door():
    rooms = [Room(key="1", exits=(Exit(to="2"),)), Room(key="2", exits=(Exit(to="1"),))]
    plan = plan_from_text(fenced("1 S 2", ":   :", ": : :"), rooms)
    assert len(plan.levels[0].floor.route("1", "2")) == 5


def test_a_plain_door_is_as_secret_as_the_key_says():
    rooms = [Room(key="1", exits=(Exit(to="2", kind="secret"),)), Room(key="2")]
    assert plan_from_text(fenced("1 + 2"), rooms).levels[0].floor.at(1, 0).feature is Feature.SECRET


def test_a_map_too_large_to_draw_still_gives_its_rooms(monkeypatch):
    monkeypatch.setattr(plans, "MOST_SQUARES", 20)
    prep = imported(watabou())
    assert (len(prep.dungeon.rooms), prep.dungeon.plan) == (3, None)
    assert "20 squares" in prep.warnings[0]


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        (["1 . .", " . . ."], "row 2, at character 1"),
        (["1 . 2"], "nothing between rooms 1 and 2"),
        (["1 + .", "room 2: 7, 0"], "no room's floor at 7, 0"),
    ],
)
def test_a_mistake_in_a_drawing_is_named(rows, complaint):
    with pytest.raises(Refusal, match=complaint):
        plan_from_text(fenced(*rows), [Room(key="1"), Room(key="2")])


def test_a_room_that_was_taken_out_of_the_key_becomes_corridor():
    report = ImportReport()
    plan = plan_from_text(fenced("1 + 9 ."), [Room(key="1")], report)
    assert (plan.squares("9"), plan.levels[0].floor.at(3, 0)) == (None, Square())
    assert "'9'" in report.sentences()[0]


KEYS = ["1", "12", "A3", "300"]
SQUARES = st.dictionaries(
    st.tuples(st.integers(-3, 18), st.integers(-2, 2)),
    st.builds(Square, st.sampled_from(["", *KEYS]), st.sampled_from(Feature)),
    min_size=1,
    max_size=60,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(st.integers(-1, 3), SQUARES, min_size=1, max_size=2))
def test_any_plan_survives_being_written_and_read(levels):
    rooms = [Room(key=key) for key in KEYS]
    plan = drafted(levels, rooms, 5)
    assert plan_from_text(plan_to_text(plan), rooms) == plan
