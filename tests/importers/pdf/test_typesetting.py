"""Reading order, and mending what typesetting did."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from tests.importers.pdf.adventure import INTRODUCTION
from tests.importers.pdf.typeset import BOLD, ITALIC, ROMAN, column, drawn, flowed, heading, texts, titles

LEFT = column(
    50,
    100,
    ("1. Gate Hall", BOLD, 12),
    "Two statues guard a door of green bronze, and both",
    "of them have lost their heads.",
    ("2. Guard Room", BOLD, 12),
    "A table lies on its side here, among the remains of a",
    "card game that was broken off in haste when the great",
)
RIGHT = column(
    310,
    100,
    "bell first rang. The winnings are still on the floor, where",
    "they fell.",
    ("3. Well Room", BOLD, 12),
    "A rope hangs down into the dark, and it is quite taut.",
)
TEXTS = [
    "Two statues guard a door of green bronze, and both of them have lost their heads.",
    "A table lies on its side here, among the remains of a card game that was broken off in haste when the great bell "
    "first rang. The winnings are still on the floor, where they fell.",
    "A rope hangs down into the dark, and it is quite taut.",
]


@pytest.mark.parametrize("pages", [[LEFT + RIGHT], [RIGHT + LEFT], [LEFT, RIGHT]])
def test_a_room_runs_over_a_column_or_a_page_in_whatever_order_they_are_drawn(path, pages):
    assert texts(drawn(path, *pages)) == TEXTS


def test_a_page_that_is_turned_on_its_side_is_read(path):
    assert texts(drawn(path, LEFT + RIGHT, turned=True)) == TEXTS


def test_a_sentence_goes_on_past_a_sidebar(path):
    sidebar = column(50, 220, ("Cards are marked in this part of the world.", "Helvetica", 9))
    assert texts(drawn(path, LEFT + sidebar + RIGHT))[1] == f"{TEXTS[1]}\n\nCards are marked in this part of the world."


def test_the_labels_of_a_map_are_in_no_room(path):
    labels = [(left, top, key, "Helvetica", 8) for left, top, key in ((90, 400, "1"), (300, 330, "2"), (200, 500, "3"))]
    assert texts(drawn(path, LEFT + labels + RIGHT)) == TEXTS


def test_a_hex_maps_thousands_of_labels_are_in_no_room(path):
    labels = [(9 * x, 300 + 9 * y, f"{x:02}{y:02}", ROMAN, 1.5) for x in range(1, 60) for y in range(1, 60)]
    assert texts(drawn(path, LEFT + RIGHT, labels)) == TEXTS


def test_sizes_that_waver_as_in_a_recognised_scan_are_one_size(path):
    page = [(*line[:3], ROMAN, 9.5 + number % 11 / 10) for number, line in enumerate(LEFT + RIGHT)]
    assert texts(drawn(path, page)) == TEXTS


def test_keys_that_stand_around_a_map_are_put_in_order(path):
    places = {3: (50, 100), 1: (310, 400), 4: (50, 400), 2: (310, 100)}
    boxes = [column(*at, (f"{key}. Cave", BOLD, 10), f"Bats hang here, {key} deep.") for key, at in places.items()]
    prep = drawn(path, [line for box in boxes for line in box])
    assert texts(prep) == [f"Bats hang here, {key} deep." for key in range(1, 5)]
    assert {room.level for room in prep.dungeon.rooms} == {1}


def test_split_words_are_joined_and_compounds_keep_their_hyphens(path):
    more = column(
        310,
        160,
        "A half-eaten loaf lies on top of the great stone sarco-",
        "phagus, and next to it there is a second, also half-",
        "eaten. They were left by the woman from the North-",
        "March.",
    )
    assert texts(drawn(path, LEFT + RIGHT + more))[2].endswith(
        "stone sarcophagus, and next to it there is a second, also half-eaten. They were left by the woman from the "
        "North-March."
    )


def test_a_drop_capital_joins_its_word(path):
    opening = [(50, 62, "N", ROMAN, 30), *column(73, 50, "obody has come back from the hill in", "forty years.")]
    assert (
        drawn(path, opening + LEFT + RIGHT).dungeon.description == "Nobody has come back from the hill in forty years."
    )


def test_spaced_capitals_are_closed_up(path):
    spaced = [(*line[:2], "3 .   W E L L   R O O M", *line[3:]) if "Well" in line[2] else line for line in RIGHT]
    assert titles(drawn(path, LEFT + spaced))[2] == ("3", "WELL ROOM")


def test_italic_text_at_the_start_is_for_reading_aloud_and_later_it_is_not(path):
    said = ("You hear water, a long way down.", ITALIC, 10)
    page = LEFT + RIGHT[:3] + column(310, 140, said) + column(310, 160, "It is deep.") + column(310, 180, said)
    assert texts(drawn(path, page))[2] == f"> {said[0]}\n\nIt is deep.\n\n*{said[0]}*"


def test_headers_that_change_with_the_chapter_and_page_numbers_are_dropped(path):
    def decorate(canvas, document):
        canvas.setFont("Times-Bold", 10)
        canvas.drawString(54, 800, "The Hollow Hill" if document.page % 2 else f"Chapter {'ABCDEF'[document.page]}")
        canvas.drawString(290, 30, f"- {document.page + 40} -")

    story = [each for key in range(1, 9) for each in (heading(f"{key}. Cave"), *INTRODUCTION * 4)]
    prep = flowed(path, story, columns=1, on_page=decorate)
    assert prep.page_count > 2
    assert {" ".join(text.split()) for text in texts(prep)} == {" ".join(INTRODUCTION * 4)}


def test_a_tables_cells_may_wrap_and_its_numbers_may_be_centred(path):
    table = [
        (310, 200, "Wandering Monsters", BOLD, 14),
        *((310, 220, "d4", BOLD, 10), (345, 220, "Encounter", BOLD, 10)),
        *((310, 234, "1-2", ROMAN, 10), (345, 234, "Rats", ROMAN, 10)),
        (310, 260, "3", ROMAN, 10),
        *column(
            345, 248, "A pedlar who has come all the way from", "Orrin, and who would like to be shown", "the way out"
        ),
        *((310, 286, "4", ROMAN, 10), (345, 286, "Bats", ROMAN, 10)),
    ]
    rows = drawn(path, LEFT + RIGHT + table).tables[0].rows
    assert [row.text[-11:] for row in rows] == ["Rats", "the way out", "Bats"]


def test_the_keys_on_a_map_are_in_no_room_even_if_they_are_as_large_as_headings(path):
    keys = [(60 + 70 * key, 260 + 45 * (key % 2), str(key), "Helvetica-Bold", 14) for key in range(1, 7)]
    scale = [(200, 340, "1 square = 10 feet", "Helvetica", 10)]
    assert texts(drawn(path, LEFT + RIGHT + keys + scale)) == TEXTS


def pages_of_rooms(count, top, foot):
    """A room on each page, with the line that `top` gives above it and the one that `foot` gives below."""
    rooms = [column(50, 200, (f"{key}. Cave", BOLD, 12), f"Bats hang here, {key} deep.") for key in range(1, count + 1)]
    return [[*top(number), *room, *foot(number)] for number, room in enumerate(rooms, 1)]


@pytest.mark.parametrize(("height", "step"), [(699, 1), (780, 2)])
def test_page_numbers_may_stand_high_or_count_the_pages_of_spreads(path, height, step):
    pages = pages_of_rooms(4, lambda _: [], lambda number: [(300, height, str(20 + step * number), ROMAN, 10)])
    assert texts(drawn(path, *pages)) == [f"Bats hang here, {key} deep." for key in range(1, 5)]


def test_a_label_that_happens_to_top_several_pages_is_no_header(path):
    def top(number):
        return column(50, 60 if number > 1 else 400, ("Treasure", BOLD, 10)) + column(
            50, 80 if number > 1 else 420, f"A purse holds {number * number} gp."
        )

    assert "".join(texts(drawn(path, *pages_of_rooms(3, top, lambda _: [])))).count("Treasure") == 3


def test_the_stretched_spaces_of_a_justified_line_part_no_cells(path):
    words, left, line = ["Four", "Night", "Blade", "bandits", "sleep"], 50, []
    for word in words:
        line.append((left, 112, word, ROMAN, 10))
        left += stringWidth(word, ROMAN, 10) + 35
    page = [LEFT[0], *line, *column(50, 124, "here."), *LEFT[3:], *RIGHT]
    assert texts(drawn(path, page))[0] == "Four Night Blade bandits sleep here."


def test_a_header_on_every_other_page_is_dropped_though_the_others_have_text_there(path):
    def page(number):
        rooms = [f"Moss grows {each * number**3} deep on the ledges here." for each in range(7, 40)]
        rooms[15] = (f"{number}. Cave", BOLD, 12)
        header = ["The Hollow Hill"] if number % 2 else []
        return column(50, 60, *header) + column(50, 60 + 18 * len(header), *rooms)

    prep = drawn(path, *map(page, range(1, 7)))
    assert len(texts(prep)) == 6 and "Hollow" not in "".join(texts(prep))


def test_a_worksheets_numbered_blanks_are_no_rooms(path):
    rooms = [f"<b>{key}. Vestibulum:</b> {INTRODUCTION[0]}" for key in range(1, 7)]
    blanks = [f"<b>{number}.</b> Name __________ Class ________ HP ___" for number in range(1, 7)]
    assert len(flowed(path, [*rooms, heading("Worksheet"), *blanks]).dungeon.rooms) == 6


def test_a_lists_longest_item_does_not_swallow_the_next(path):
    items = ["1. Rats", "2. Green slime that drips from above", "3. 1 gelatinous cube", "4. Bats"]
    table = column(50, 400, ("Wandering Monsters", BOLD, 14), *items)
    assert [row.text for row in drawn(path, LEFT + RIGHT, table).tables[0].rows] == [item[3:] for item in items]


@pytest.mark.parametrize("riddle", ["The plaque reads _____", "1. " + "_____ " * 60 + "and so on."])
def test_blanks_in_a_rooms_own_text_are_kept(path, riddle):
    rooms = [each for key in range(1, 7) for each in (heading(f"{key}. Cave"), INTRODUCTION[0])]
    assert "___" in texts(flowed(path, [*rooms, riddle]))[-1].replace("\\", "")
