import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawltracker.importers.native.writing import MARK, write_key
from crawltracker.rules.dungeon.rooms import DIRECTIONS, HINDRANCE, Exit, Room, Secret
from crawltracker.rules.prep import DungeonPrep
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.tables import Row, Table
from crawltracker.rules.text import clean, one_line
from tests.importers.files import donjon, exits, imported, rooms

MANUAL = (Path(__file__).parents[3] / "docs" / "importing.md").read_text(encoding="utf-8")
IN_THE_MANUAL = MANUAL.split("```markdown\n")[1].split("```")[0]
EXAMPLE = """# Dungeon: The Salt Cellar

Smugglers dug it, and something older moved in.

- Encounters: Cellar encounters

## Room 1: Wet stair

Steps slick with **brine** go down into the dark.

- Entrance: yes
- Spot: 0, 0
- Across: 20 ft
- Feature: A rope handrail, newly tarred
- Trap: A step that gives way
  - Hint: One step is dry
  - DC: 13
  - Mechanism: A pin under the tread
  - Mechanism DC: 15
- Exit: 2, east, locked
  - Note: The key hangs in the well
- Exit: (no room), up, stairs

## Room 2: Counting room

- Spot: 1, 0
- Secret: A ledger behind a loose brick
  - DC: 12
- Exit: 3, down, secret
  - DC: 16

## Room 3

- Level: 2

## Table: Cellar encounters

- Die: d6
- 1-4: 2d4 rats
- 5: A lost smuggler
- 6: The thing in the salt
"""

AWKWARD = ["[Trap] [/]", "|", "#", "*", "<b>", "<br>", "\\", "\n", "\n", " ", "```", ": ", ", ", "é", "**", MARK]
STRUCTURE = [
    "## Room 1: A",
    "# Dungeon: B",
    "## Table: C",
    "- Exit: 1",
    "  - DC: 3",
    "- 1-2: x",
    "- Hidden: y",
    "---",
    "- Foe: z",
    "## Plan",
    "```plan",
    "<!-- exported from: 0 -->",
]
texts = st.lists(st.sampled_from(AWKWARD + STRUCTURE) | st.text(max_size=3), max_size=6).map("".join).map(clean)
names = texts.map(one_line).filter(bool)
dcs = st.none() | st.integers(0, 40)
secrets = st.builds(
    Secret,
    text=texts,
    trap=st.booleans(),
    hint=texts,
    dc=dcs,
    mechanism=texts,
    mechanism_dc=dcs,
    door=texts,
    loot=texts,
)
ways = st.builds(
    Exit,
    direction=st.sampled_from(["", *DIRECTIONS]),
    kind=st.sampled_from(list(HINDRANCE)),
    note=texts,
    dc=dcs,
    guessed=st.booleans(),
)
bare_rooms = st.builds(
    Room,
    key=st.text("1aB-:,.#É", min_size=1, max_size=3),
    name=texts.map(one_line),
    description=texts,
    features=st.lists(texts, max_size=2).map(tuple),
    secrets=st.lists(secrets, max_size=2).map(tuple),
    exits=st.lists(ways, max_size=1).map(tuple),
    foes=st.lists(texts, max_size=2).map(tuple),
    level=st.integers(-2, 5),
    spot=st.none() | st.tuples(st.integers(-9, 9), st.integers(-9, 9)),
    across=dcs,
    entrance=st.booleans(),
)
table_rows = st.builds(
    lambda low, more, text: Row(low=low, high=low + more, text=text), st.integers(-4, 9), st.integers(0, 3), texts
)
tables = st.builds(
    Table, name=names, die=st.sampled_from(["d6", "2d6+1", "d%"]), rows=st.lists(table_rows, max_size=3).map(tuple)
)


@st.composite
def dungeons(draw):
    made = draw(st.lists(bare_rooms, min_size=1, max_size=3, unique_by=lambda room: room.key.casefold()))
    for index in range(1, len(made)):
        for number in draw(st.lists(st.integers(1, 4), min_size=1, max_size=3, unique=True)):
            here, there = made[index - 1 : index + 1]
            way = replace(draw(ways), to=there.key, number=number)
            made[index - 1] = replace(here, exits=(*here.exits, way))
            unlike = replace(draw(ways), to=here.key, number=number)
            back = draw(st.sampled_from([[], [way.seen_from_beyond(here.key)], [unlike]]))
            made[index] = replace(there, exits=(*back, *there.exits))
    rolled = draw(st.lists(tables, max_size=2, unique_by=lambda table: table.name.casefold()))
    uses = {draw(st.sampled_from(["encounters", "hidden", "level 2 encounters"])): table.name for table in rolled}
    return DungeonPrep(name=draw(names), description=draw(texts), rooms=tuple(made), uses=uses), tuple(rolled)


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(dungeons())
def test_what_is_written_reads_back_exactly(prepared):
    text = write_key(*prepared)
    assert text.startswith("<!-- written by crawltracker -->\n")
    for saved in (text, text.partition("\n")[2]):
        prep = imported(saved)
        assert (prep.dungeon, prep.tables) == prepared


def test_a_generated_dungeon_reads_back_exactly():
    prep = imported(donjon())
    again = imported(write_key(prep.dungeon, prep.tables))
    assert prep.dungeon.plan
    assert (again.dungeon, again.tables, again.warnings) == (prep.dungeon, prep.tables, ())


def test_the_example_in_the_manual():
    prep = imported(EXAMPLE)
    stair, counting, pit = rooms(prep).values()
    assert (prep.dungeon.name, prep.warnings) == ("The Salt Cellar", ())
    assert prep.dungeon.uses == {"encounters": "Cellar encounters"}
    assert (stair.name, stair.entrance, stair.spot, stair.across) == ("Wet stair", True, (0, 0), 20)
    assert stair.description == "Steps slick with **brine** go down into the dark."
    assert stair.features == ("A rope handrail, newly tarred",)
    assert [(trap.trap, trap.hint, trap.dc, trap.mechanism, trap.mechanism_dc) for trap in stair.secrets] == [
        (True, "One step is dry", 13, "A pin under the tread", 15)
    ]
    assert exits(stair) == {("2", "e", "locked"), ("", "up", "stairs")}
    assert exits(counting) == {("1", "w", "locked"), ("3", "down", "secret")}
    assert (pit.level, pit.exits) == (2, (Exit(to="2", direction="up", kind="secret", dc=16),))
    assert (prep.tables[0].die, prep.tables[0].result(3).text) == ("d6", "2d4 rats")


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_labels_read_in_any_letter_case(case):
    edited = re.sub(r"(?m)^ *- (?:Exit|Entrance|Encounters|Die|Across):.*|^[ #-]+[\w ]+", lambda m: case(m[0]), EXAMPLE)
    assert replace(imported(edited), origin="") == replace(imported(EXAMPLE), origin="")


def test_edits_by_hand():
    prep = imported(EXAMPLE.replace("## Room 3", "## 4. Sump\n* **Feature:** Deep\n  water\n- Exit: room 1,SW"))
    assert rooms(prep)["4"].features == ("Deep water",)
    assert rooms(prep)["1"].exit_to("4").direction == "ne"
    assert prep.warnings == ("Skipped exits that are repeated or lead to no other room: 'line 29: 3, down, secret'.",)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("DC: 13", "DC: hard", "line 17 has 'hard' where a whole number belongs"),
        ("east, locked", "east, ajar", "line 20 has '2, east, ajar' where an exit"),
        ("Room 3", "Room 2", "two rooms with the key '2'"),
        ("Die: d6", "Die: six", "where a roll such as 2d6 belongs"),
    ],
)
def test_a_slip_is_refused_with_its_place(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        imported(EXAMPLE.replace(old, new))


def test_the_manuals_example_is_read_without_a_remark():
    prep = imported(IN_THE_MANUAL)
    assert (list(rooms(prep)), prep.dungeon.uses, prep.warnings) == (["1", "2"], {"encounters": "Vermin"}, ())
