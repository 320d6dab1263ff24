import pytest

from tests.importers.files import imported

OMENS = [(1, 3, "Crow"), (4, 5, "Café fog"), (6, 6, "2d4 bats")]


def rows(table):
    return [(row.low, row.high, row.text) for row in table.rows]


@pytest.mark.parametrize(
    "text",
    [
        "| d6 | Omens |\n|---|---|\n| 1-3 | Crow |\n| 4–5 | Café fog |\n| **6** | *2d4 bats* |",
        "Omens | `dice: 1d6`\n--|--\nCrow | 1—3\nCafé fog | 4 to 5\n2d4 bats | 6",
        "# Omens\n| | |\n|-|-|\n|**D6**|Result|\n|1-3|Crow|\n| | |\n|4-5|[[Fog|Café fog]]|\n|6+|2d4 bats|",
        "| Weight | Omens |\n|-|-|\n|3|Crow|\n|2|Café fog|\n|1|2d4 bats|",
        "d6 Omens\n1-3 Crow\n4-5 Café fog\n6 2d4 bats",
        "# Omens (d6)\n1-3=Crow. 4-5=Café fog. 6=2d4 bats",
        "# Omens (d6)\n**10 gp:**\n1-3: Crow\n\n**50 gp:**\n4-5: Café fog\n6: 2d4 bats",
        "# Omens (d6)\n**1-5: Mild**\n- 1-3: Crow\n- 4-5: Café fog\n\n**Dire**\n- 6: 2d4 bats",
        "# Omens\n|d6|Sign|\n|-|-|\n|1-3|Crow|\n\n\\page\n\n|d6|Sign|\n|-|-|\n|4-5|Café fog|\n|6|2d4 bats|",
        "| d6 | 1-3 | 4-5 | 6 |\n|-|-|-|-|\n| Omens | Crow | Café fog | 2d4 bats |",
        "# Omens\nRoll d6: 1-3 Crow, 4-5 Café fog, 6 2d4 bats.",
        "# Omens\n| | | | |\n|-|-|-|-|\n| 1-3 | Crow | 6 | 2d4 bats |\n| 4-5 | Café fog | | |",
        "d6,Omens\n03-Jan,Crow\n4/5/2024,Café fog\n6,2d4 bats",
        "d6,Omens\n'1-3,Crow\n4 or 5,Café fog\n⚅,2d4 bats",
        "## Omens (d6)\n1-3. Crow\n\n4-5. Café fog\n\n6. 2d4 bats",
        "# Omens\n- **1-3:** Crow\n- **4-5:** Café\n  fog\n- **6:** 2d4 bats",
        "d6,Omens\n1-3,Crow\n4-5,Café fog\n6,2d4 bats",
        'Omens;\nKept by Ada;\n\nROLL;RESULT\n1-3;"Crow"\n;\n4-5;Café fog\n6;2d4 bats\n',
        "Min\tMax\tOmens\n1\t3\tCrow\n4\t5\tCafé fog\n6\t6\t2d4 bats",
        "Omens,Weight\nCrow,3\nCafé fog,2\n2d4 bats,1\nTotal,6",
        "Omens,Weight\nCrow,3E+00\nCafé fog,2.0\n2d4 bats,1",
        "Omens (d6)\n1-3\t\x1b[32mCrow\x1b[0m\n4-5\tCafé fog\n6\t2d4 bats",
        "<table><tr><th>d6</th><th>Omens</th></tr>\n<tr><td>1-3</td><td><b>Crow</b></td></tr>\n"
        "<tr><td>4-5<td>Caf&eacute; fog<tr><td>6</td><td>2d4 bats</td></tr></table>",
        "d6|Omens\n01-03|Crow\n04-05|Café fog\n06|2d4 bats",
    ],
)
def test_each_way_of_writing_a_table(text):
    prep = imported(text)
    assert [(table.name, table.die.removeprefix("1"), rows(table)) for table in prep.tables] == [("Omens", "d6", OMENS)]
    assert prep.dungeon is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_however_a_file_is_saved(encoding, line_end):
    text = "# Omens\n1–3 Crow\n4–5 Café fog\n6 2d4 bats".replace("\n", line_end)
    assert rows(imported(text.encode(encoding)).tables[0]) == OMENS


@pytest.mark.parametrize(
    "text",
    [
        "1. A\n2. B\n3. C",
        "1. A\n1. B\n1. C",
        "- A\n- B\n- C",
        "A\nB\nC",
        "A\n\nB\n\nC",
        '{"results": ["A", "B", "C"]}',
        "1,A\n2,B\n3,C",
    ],
)
def test_the_number_of_rows_gives_the_die(text):
    (table,) = imported(text, "Letters.txt").tables
    assert (table.name, table.die, rows(table)) == ("Letters", "d3", [(1, 1, "A"), (2, 2, "B"), (3, 3, "C")])


@pytest.mark.parametrize(
    ("header", "cells", "die", "spans"),
    [
        ("d%", "01-85 86-00", "d%", [(1, 85), (86, 100)]),
        ("d100", "0-20 21-99 00", "d100", [(0, 20), (21, 99), (100, 100)]),
        ("d100", "00-49 50-99", "d100-1", [(0, 49), (50, 99)]),
        ("d10", "1-9 0", "d10", [(1, 9), (10, 10)]),
        ("Roll", "2-6 7 8-12", "2d6", [(2, 6), (7, 7), (8, 12)]),
        ("d66", "11-36 41-66", "d66", [(11, 36), (41, 66)]),
        ("d8 + Level", "0-4 5-13", "d8", [(0, 4), (5, 13)]),
        ("%", "75% 25%", "d100", [(1, 75), (76, 100)]),
        ("%", "60 100", "d100", [(1, 60), (61, 100)]),
        ("%", "1-60 61-100", "d100", [(1, 60), (61, 100)]),
    ],
)
def test_dice_and_ranges(header, cells, die, spans):
    (table,) = imported(f"|{header}|Result|\n|-|-|\n" + "".join(f"|{cell}|x|\n" for cell in cells.split())).tables
    assert (table.die, [(row.low, row.high) for row in table.rows]) == (die, spans)


def test_what_is_odd_is_said():
    prep = imported(
        "# Loot\n|d8|Result|\n|-|-|\n||Coins|\n|1-3|... tin|\n|3-4|Gem|\n|6-8||\n\n|Level|Foe|\n|-|-|\n|1|Rat|"
    )
    assert [rows(table) for table in prep.tables] == [[(1, 3, "Coins: tin"), (3, 4, "Gem"), (6, 8, "(blank)")]]
    assert prep.warnings == (
        "Tables and lists with no die were not taken as random tables: 'Loot'.",
        "Rows without a number are not results: 'Coins'.",
        "Rows without text are kept as blanks: '6 in Loot'.",
        "A roll that is in two rows takes the first: '3 in Loot'.",
        "A roll that falls in a gap takes the nearest row: '5 in Loot'.",
    )


def test_several_columns_and_tables():
    prep = imported(
        "## 1. Sky\n|d2|Day|Night|\n|-|-|-|\n|1|Sun|Moon|\n|2|Rain|Fog|\n"
        "## 2. Ground\n|d4|Soil|d4|Soil|\n|-|-|-|-|\n|1|Mud|3|Ash|\n|2|Clay|4|Ice|\n"
    )
    assert prep.dungeon is None
    assert [[row.text for row in table.rows] for table in prep.tables] == [
        ["Day: Sun; Night: Moon", "Day: Rain; Night: Fog"],
        ["Mud", "Clay", "Ash", "Ice"],
    ]


def test_stacked_tables_in_a_sheet_get_names_of_their_own():
    prep = imported("d2,Omen\n1,Crow\n2,Fog\n\nd2,omen\n1,Ash\n2,Bell")
    assert [(table.name, table.rows[0].text) for table in prep.tables] == [("Omen", "Crow"), ("omen 2", "Ash")]


def test_foundry_ranges_are_trusted_over_the_formula():
    results = [
        {"range": [1, 3], "text": "<p>@Actor[x1]{Crow}</p>"},
        {"range": [4, 5], "name": "Caf&eacute; fog", "description": None},
        {"range": [6, 6], "description": "[[/r 2d4]] bats"},
    ]
    prep = imported({"name": "Omens", "formula": "1d7", "results": results})
    assert [(table.name, table.die, rows(table)) for table in prep.tables] == [("Omens", "d6", OMENS)]
    assert prep.warnings == ("The stated die does not fit the rows, so the rows decide: 'd6, not 1d7: Omens'.",)


def test_a_row_may_list_its_faces():
    (table,) = imported("| d4 | Luck |\n|-|-|\n| 1, 3 | Ill |\n| 2, 4 | Good |").tables
    assert [table.result(face).text for face in range(1, 5)] == ["Ill", "Good", "Ill", "Good"]


def test_a_d44_keeps_its_chances():
    (table,) = imported("d44,Luck\n11-14,Ill\n21-43,Fair\n44,Good", "luck.csv").tables
    assert (table.die, rows(table)) == ("d16", [(1, 4, "Ill"), (5, 15, "Fair"), (16, 16, "Good")])


def test_dice_that_share_a_list_name_their_tables():
    prep = imported("| Day (d4) | Night (d4) | Caller |\n|-|-|-|\n| 1-3 | 1 | Farmer |\n| 4 | 2-4 | Wolf |")
    assert [table.name for table in prep.tables] == ["Caller (Day)", "Caller (Night)"]


def test_numbered_headings_under_a_die_are_rows():
    prep = imported("# d3 Fountains\n## 1. Wine\nRed.\n## 2. Sand\nDry.\n## 3. Bees")
    assert (prep.dungeon, prep.tables[0].name) == (None, "Fountains")
    assert rows(prep.tables[0]) == [(1, 1, "Wine: Red."), (2, 2, "Sand: Dry."), (3, 3, "Bees")]


@pytest.mark.parametrize("order", ["Roll on Beasts", "Roll on Table 2", "See the Beasts table", "[Beasts](#beasts)"])
def test_a_numbered_table_is_rolled_on_by_either_name(order):
    prep = imported(f"# Wood\n|d2|A|\n|-|-|\n|1|{order}|\n|2|x|\n# Table 2: Beasts\n|d2|B|\n|-|-|\n|1|Wolf|\n|2|Elk|")
    assert "[[Table 2: Beasts]]" in prep.tables[0].rows[0].text


@pytest.mark.parametrize(
    ("header", "low", "high", "die"),
    [
        ("4d6kh3", "3-10", "11-18", "4d6kh3"),
        ("2d20kl1", "1-10", "11-20", "2d20kl1"),
        ("2d6x10", "20-70", "80-120", "2d6x10"),
        ("d6!", "1-5", "6-12", "d6!"),
        ("Roll a d6!", "1-3", "4-6", "d6"),
    ],
)
def test_a_table_is_rolled_with_the_dice_in_its_header(header, low, high, die):
    prep = imported(f"# Vermin\n|{header}|Result|\n|-|-|\n|{low}|Rats|\n|{high}|Bats|")
    assert [(table.die, [row.text for row in table.rows]) for table in prep.tables] == [(die, ["Rats", "Bats"])]
    assert not prep.warnings
