import json

import pytest

from crawltracker.importers.reading import read
from crawltracker.rules.dice import parse_roll
from tests.importers.files import imported

MOODS = "## Moods\n|d2|Mood|\n|-|-|\n|1|sour|\n|2|sweet|\n^mood-id\n"
PAIRS = [f"{tens}{units}" for tens in range(1, 7) for units in range(1, 7)]


def texts(table):
    return [row.text for row in table.rows]


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("A `dice: [[notes#^mood-id]]` cook", "A [[Moods]] cook"),
        ("`dice: 2[[#^mood-id]]`", "[[Moods]], [[Moods]]"),
        ("A [[#Moods|moody]] cook", "A [[Moods]] cook"),
        ("A [moody](#moods) cook", "A [[Moods]] cook"),
        ("Roll on the Moods table.", "Roll on the Moods table ([[Moods]])."),
        ("Roll twice on Moods", "Roll twice on Moods ([[Moods]]; [[Moods]])"),
        ("`dice: 2d4` hens and [[1d6]] eggs", "2d4 hens and 1d6 eggs"),
        ("A [[Bestiary/Hen|hen]] or a [fox](fox.md)", "A hen or a fox"),
        ("Roll on the floor", "Roll on the floor"),
    ],
)
@pytest.mark.parametrize("layout", ["|d2|Guest|\n|-|-|\n|1|{}|\n|2|Nobody|", "d2\n\n1. {}\n2. Nobody"])
def test_a_row_may_roll_on_another_table(layout, written, stored):
    guests, moods = imported(f"## Guests\n{layout.format(written)}\n\n{MOODS}").tables
    assert (texts(guests)[0], texts(moods)) == (stored, ["sour", "sweet"])


def test_a_row_may_roll_on_a_table_in_another_file(tmp_path):
    (tmp_path / "feelings.md").write_text(MOODS)
    (tmp_path / "guests.md").write_text("|d2|Guest|\n|-|-|\n|1|`dice: [[feelings#^mood-id]]`|\n|2|`dice: [[Hats]]`|")
    prep = read(tmp_path)
    assert texts(prep.tables[1]) == ["[[Moods]]", "[[Hats]]"]
    assert prep.warnings == ("Some rows roll on tables that are not in this import, so import those too: 'Hats'.",)


def test_hex_describe_tables():
    guests, _ = imported("# Inn\n;guest\n3,a [mood] cook\n1,[2d4] hens\n\n;mood\n1,sour\n1,sweet").tables
    assert [(row.low, row.high, row.text) for row in guests.rows] == [(1, 3, "a [[mood]] cook"), (4, 4, "2d4 hens")]


@pytest.mark.parametrize(
    "content",
    [
        "|d66|Omen|\n|-|-|\n" + "".join(f"|{pair}|x{pair}|\n" for pair in PAIRS),
        "".join(f"{pair} x{pair}\n" for pair in PAIRS),
        "## d66 Omens\n" + "".join(f"- x{pair}\n" for pair in PAIRS),
        "d6,d6,Omen\n" + "".join(f"{pair[0]},{pair[1]},x{pair}\n" for pair in PAIRS),
        "|d66|1|2|3|4|5|6|\n|-|-|-|-|-|-|-|\n"
        + "".join(f"|{tens}|{'|'.join(f'x{tens}{units}' for units in range(1, 7))}|\n" for tens in range(1, 7)),
        {"formula": "1d6*10 + 1d6", "results": [{"range": [int(pair)] * 2, "text": f"x{pair}"} for pair in PAIRS]},
    ],
    ids=["table", "lines", "bullets", "two columns", "six by six", "foundry"],
)
def test_a_d66_is_two_dice(content):
    prep = imported(content)
    (table,) = prep.tables
    assert (table.die, len(table.rows), table.result(35).text, prep.warnings) == ("d66", 36, "x35", ())


@pytest.mark.parametrize("header", ["d66", "Roll"])
def test_sixty_six_equal_rows_can_all_come_up(header):
    (table,) = imported(f"{header},Omen\n" + "".join(f"{face},x\n" for face in range(1, 67))).tables
    assert (parse_roll(table.die).lowest, parse_roll(table.die).highest) == (1, 66)


def test_fate_dice():
    (table,) = imported("|4dF|Luck|\n|-|-|\n|−4 to −1|Ill|\n|0|Even|\n|+1 to +4|Good|").tables
    assert (table.die, [(row.low, row.high) for row in table.rows]) == ("4dF", [(-4, -1), (0, 0), (1, 4)])


def test_rows_that_are_wrapped():
    rods, hats = imported(
        "Finds\nd3 Rod\n1 A rod that is\n10 feet long and\nvery bent.\n"
        "2 A short rod\n3 A wet\nrod\nd2 Hat\n1 A cap\n2 A hood"
    ).tables
    assert (rods.name, texts(rods)) == (
        "Finds",
        ["A rod that is 10 feet long and very bent.", "A short rod", "A wet rod"],
    )
    assert (hats.name, texts(hats)) == ("Hat", ["A cap", "A hood"])


@pytest.mark.parametrize(
    "advice", ["- **1-3 players:** one rat\n- **4-6 players:** two", "|Players|Rats|\n|-|-|\n|1-3|one|\n|4-6|two|"]
)
def test_party_sizes_are_not_rolled(advice):
    prep = imported(f"## Room 1\na\n## Room 2\nb\n## Scaling\n{advice}")
    assert prep.tables == ()
    assert any("not taken as random tables" in warning for warning in prep.warnings)


def test_tables_of_one_name_are_told_apart_by_their_headings():
    prep = imported(f"# North\n{MOODS}\n# South\n{MOODS}")
    assert [table.name for table in prep.tables] == ["Moods (North)", "Moods (South)"]


def test_foundry_rows_that_share_a_range_are_all_the_result():
    results = [{"range": [1, 2], "text": "Gold"}, {"range": [1, 2], "text": "A map"}, {"range": [2, 3], "text": "Rats"}]
    prep = imported({"formula": "d3", "results": results})
    assert (texts(prep.tables[0]), prep.warnings) == (["Gold; A map", "Gold; A map; Rats", "Rats"], ())


@pytest.mark.parametrize(
    ("result", "stored"),
    [
        ({"text": "@UUID[Compendium.zoo.beasts.Actor.aaaabbbbccccdddd]{Hen}"}, "Hen"),
        ({"text": "See @UUID[JournalEntry.aaaabbbbccccdddd]"}, "See a linked entry"),
        ({"text": "@Compendium[zoo.beasts.Hen]"}, "Hen"),
        ({"text": "A @UUID[RollTable.moodsmoodsmoods1]{moody} cook"}, "A [[Moods]] cook"),
        ({"text": "Moods", "documentCollection": "RollTable", "documentId": "moodsmoodsmoods1"}, "[[Moods]]"),
        ({"name": "Moods", "documentUuid": "Compendium.inn.pack.RollTable.anotheranother12"}, "[[Moods]]"),
        ({"text": "[[/r 2d4 # hens]]{Hens}"}, "Hens (2d4)"),
    ],
)
def test_foundry_links(result, stored):
    pack = [{"name": "Guests", "results": [result]}, {"_id": "moodsmoodsmoods1", "name": "Moods", "results": ["sour"]}]
    assert texts(imported(json.dumps(pack)).tables[0]) == [stored]


def test_a_bare_list_is_a_table_if_a_row_rolls_on_it():
    prep = imported("|d1|Guest|\n|-|-|\n|1|`dice: 2d[[#^hats]]`|\n\n## Hats\n- cap\n- hood\n^hats")
    assert [texts(table) for table in prep.tables] == [["[[Hats]], [[Hats]]"], ["cap", "hood"]]
