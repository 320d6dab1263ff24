import pytest

from crawltracker.rules.refusal import Refusal
from tests.importers.files import imported

MAP = """# The marches
0101 light-green trees "Bee Wood" 20
0201 swamp
0301 GREY MOUNTAINS
0302 mountain
0302 cave "Bear den"
04.02 hill
0001 sea
0101-0302 trail
0301-0402 river "The Wend"
river path attributes stroke="blue"
include https://example.org/tiles.txt
"""


@pytest.mark.parametrize("text", [MAP, f"Our map.\n\n```text-mapper\n{MAP}```\n"])
def test_terrain_roads_and_labels(text):
    prep = imported(text)
    assert [(each.hex, each.going, each.note, each.points) for each in prep.hexes] == [
        ("0101", "road", "light-green trees trail", ("Bee Wood",)),
        ("0201", "road", "swamp trail", ()),
        ("0301", "difficult", "grey mountains river", ()),
        ("0302", "road", "mountain cave trail", ("Bear den",)),
        ("0402", "average", "hill river", ()),
    ]
    assert prep.warnings == (
        "Skipped hexes that are underground or outside 0101 to 9999: '0001'.",
        "Other files that the map includes were not read: 'https://example.org/tiles.txt'.",
    )


def test_a_table_of_large_numbers_is_no_map():
    prep = imported("0001 The caster sneezes\n0002 A bell rings\n0003 It rains frogs")
    assert (prep.hexes, len(prep.tables)) == ((), 1)


def test_a_map_can_be_insisted_on():
    assert imported("0101 slime\n0102 goo", wanted="hexes").hexes[1].note == "goo"
    with pytest.raises(Refusal, match="no hex from 0101 to 9999"):
        imported("Buy more dice.", wanted="hexes")


def test_a_map_need_not_be_of_land():
    prep = imported('0101 port-D gas "Anvil"\n0102 port-E "Brine"\n0103 port-C gas\n0101-0102 trade', "stars.txt")
    assert [(each.hex, each.points) for each in prep.hexes] == [
        ("0101", ("Anvil",)),
        ("0102", ("Brine",)),
        ("0103", ()),
    ]


@pytest.mark.parametrize(
    "line",
    ['"Black Fen" swamp', '"Black Fen" 20 swamp', 'name="Black Fen" swamp', "swamp name=“Black Fen” 12 rotate(30)"],
)
def test_words_and_labels_come_in_any_order(line):
    fen = imported(f"0101 forest\n0102 {line}").hexes[1]
    assert (fen.going, fen.note, fen.points) == ("difficult", "swamp", ("Black Fen",))


def test_a_path_passes_the_hexes_that_text_mapper_draws():
    land = "".join(f"{column:02}{row:02} grass\n" for column in range(1, 9) for row in range(1, 7))
    roads = [each.hex for each in imported(f"{land}0203-0704 road").hexes if each.going == "road"]
    assert roads == ["0203", "0304", "0404", "0504", "0604", "0704"]
