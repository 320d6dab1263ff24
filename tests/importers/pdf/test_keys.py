"""Which paragraphs are rooms."""

import pytest
from reportlab.platypus import PageBreak, Table

from tests.importers.pdf.adventure import INTRODUCTION, ROOMS, SLAG_HOUND
from tests.importers.pdf.typeset import flowed, heading, texts, titles

FOUR = [(room.name, room.read_aloud) for room in ROOMS[:4]]
NAMES, TEXTS = [name for name, _ in FOUR], [text for _, text in FOUR]
RUMOURS = [f"{number}. People say that the {thing} under the hill is haunted." for number, thing in enumerate(
    ("well", "bell", "abbot", "goat", "miller", "crypt"), 1)]  # fmt: skip


def headed(labels="1234"):
    return [each for key, (name, text) in zip(labels, FOUR, strict=False) for each in (heading(f"{key}. {name}"), text)]


@pytest.mark.parametrize(
    ("form", "keys"),
    [
        ("<b>{}. {}.</b> {}", "1 2 3 4"),
        ("<b>Area {}: {}</b> {}", "1 2 3 4"),
        ("<b>{} {}:</b> {}", "B1 B2 B2a B3"),
        ("<b>Area {} – {}:</b> {}", "1-1 1-2 2-1 2-2"),
        ("<b>{}) {}.</b> {}", "A B C D"),
        ("{}. <b>{}.</b> {}", "11 12 14 15"),
        ("{}. {}. {}", "1 2 3 4"),
    ],
)
def test_run_in_keys(path, form, keys):
    story = [form.format(key, *room) for key, room in zip(keys.split(), FOUR, strict=True)]
    prep = flowed(path, [*INTRODUCTION, *story])
    assert titles(prep) == list(zip(keys.split(), NAMES, strict=True))
    assert texts(prep) == TEXTS


def test_bare_bold_numbers_may_run_on_in_one_paragraph(path):
    prep = flowed(path, [" ".join(f"<b>{number}</b> {text}" for number, text in enumerate(TEXTS, 1))])
    assert texts(prep) == TEXTS


def test_a_key_may_stand_alone_above_its_name(path):
    story = [(heading(str(key), 16), heading(name), text) for key, (name, text) in enumerate(FOUR, 1)]
    assert titles(flowed(path, [each for room in story for each in room])) == list(zip("1234", NAMES, strict=True))


def test_contents_rumours_steps_worksheets_and_the_licence_are_no_rooms(path):
    contents = [f"{number}. {name} {'.' * 20} {number + 1}" for number, name in enumerate(NAMES, 1)]
    key = [f"{number}. {name}. {text}" for number, (name, text) in enumerate(FOUR, 1)]
    key[2:2] = ["To ring them:", "1. Pull the rope.", "2. Let go."]
    sheet = [f"{number}. {'_' * 20}" for number in range(1, 9)]
    licence = [f"{number}. Terms: This License applies to all Open Game Content." for number in range(1, 9)]
    story = [heading("Contents"), *contents, heading("Rumours"), *RUMOURS, heading("The Hill"), *key, PageBreak()]
    prep = flowed(path, [*story, heading("Turn Tracker"), *sheet, heading("Open Game License"), *licence])
    assert titles(prep) == list(zip("1234", NAMES, strict=True))
    assert texts(prep)[1].endswith("1. Pull the rope.\n2. Let go.") and texts(prep)[3] == TEXTS[3]
    assert [(table.name, len(table.rows)) for table in prep.tables] == [("Rumours", 6)]
    assert not any(words in prep.dungeon.description for words in ("....", "___", "License"))


def test_keys_start_again_on_a_level_and_each_level_has_its_wandering_table(path):
    story = []
    for level in (1, 2):
        rows = [("d4", "Monster"), *((face, f"{face + level} bats") for face in range(1, 5))]
        story += [heading(f"Level {level}", 18), heading("Wandering Monsters", 15), Table(rows), *headed("12")]
    prep = flowed(path, [heading("The Hill", 24), *story])
    assert [(room.key, room.level) for room in prep.dungeon.rooms] == [("1", 1), ("2", 1), ("2-1", 2), ("2-2", 2)]
    assert [table.name for table in prep.tables] == ["Wandering Monsters", "Wandering Monsters, level 2"]
    assert prep.dungeon.uses == {"encounters": prep.tables[0].name, "level 2 encounters": prep.tables[1].name}


def test_numbered_monsters_in_the_style_of_the_keys_are_no_rooms(path):
    monsters = [heading("1. Slag Hound"), SLAG_HOUND, heading("2. Ash Cat"), SLAG_HOUND]
    prep = flowed(path, [*headed(), heading("New Monsters", 18), *monsters])
    assert texts(prep) == TEXTS


def test_rooms_that_have_only_names_are_told_from_chapters(path):
    key = [each for name, text in FOUR for each in (heading(name), text)]
    prep = flowed(path, [heading("Background"), *INTRODUCTION, *key, heading("Aftermath"), "The abbot pays."])
    assert [name for _, name in titles(prep)] == NAMES
    assert texts(prep) == TEXTS and prep.dungeon.rooms[0].unnumbered


def test_fanciful_names_are_rooms_if_their_text_describes_one(path):
    names = ["Grandmother's Teeth", "Hot Work", "Mind the Gap"]
    key = [each for name in names for each in (heading(name), "The floor is wet. A door leads north.")]
    assert [name for _, name in titles(flowed(path, [heading("What Happened"), *INTRODUCTION, *key]))] == names


def test_a_heading_over_lettered_parts_is_in_no_room(path):
    story = [heading("1 North", 16), *headed(["1A", "1B"]), heading("2 South", 16), *headed(["2A", "2B"])]
    prep = flowed(path, story)
    assert [key for key, _ in titles(prep)] == ["1A", "1B", "2A", "2B"]
    assert texts(prep) == TEXTS[:2] * 2


def test_a_count_of_monsters_in_bold_is_no_key(path):
    story = [f"<b>{key}</b> {text}" for key, text in enumerate(TEXTS, 1)]
    story.insert(2, "<b>3 orcs</b>, asleep on the floor.")
    assert texts(flowed(path, story))[1:] == [f"{TEXTS[1]}\n\n**3 orcs**, asleep on the floor.", *TEXTS[2:]]


def test_a_wandering_table_may_be_one_sentence(path):
    prep = flowed(path, [*headed(), "Wandering monsters (1 in 6, each turn): 1-2 rats (1d4), 3 a ghoul, 4-6 bats."])
    assert [row.text for row in prep.tables[0].rows] == ["rats (1d4)", "a ghoul", "bats"]
    assert texts(prep) == TEXTS


@pytest.mark.parametrize(
    "story",
    [
        [heading("Wandering Monsters"), "Pick one:", "• Rats", "• Bats", "• A ghoul"],
        [heading("Random Encounters"), "1. Rats", "2. Bats", "3. A ghoul"],
        [heading("Random Happenings"), "1. Rats", "2. Bats", "3. A ghoul"],
        [heading("Who's there?"), "Roll for an encounter each turn.", "1 Rats", "2 Bats", "3 A ghoul"],
        [heading("d3 Encounters"), "1 Rats", "2 Bats", "3 A ghoul"],
        [Table([("d3", "Encounters"), (1, "Rats"), (2, "Bats"), (3, "A ghoul")])],
        [heading("Wandering Monsters"), "01-50 Rats", "51-99 Bats", "00 A ghoul"],
        ["There is a chance of an encounter each turn. Roll 1d3:", "1: Rats", "2: Bats", "3: A ghoul"],
        [heading("Wandering Monsters"), Table([("1. Rats", "3. A ghoul"), ("2. Bats", "")], colWidths=90)],
    ],
)
def test_a_wandering_table_may_be_any_list(path, story):
    prep = flowed(path, [*INTRODUCTION, *story, heading("The Hill", 18), *headed()])
    assert [row.text for row in prep.tables[0].rows] == ["Rats", "Bats", "A ghoul"]
    assert prep.dungeon.uses == {"encounters": prep.tables[0].name}


def test_a_rolled_table_of_places_with_bold_numbers_is_no_key(path):
    rows = [("d6", "Entrance"), *enumerate(["Cave", "Well", "Crypt", "Stair", "Pit", "Tower"], 1)]
    table = Table(rows, style=[("FONT", (0, 0), (0, -1), "Helvetica-Bold")])
    assert texts(flowed(path, [*INTRODUCTION, table, *headed()])) == TEXTS


def test_italics_after_a_run_in_key_are_for_reading_aloud(path):
    story = [(f"<b>{key}. {name}:</b> <i>{text}</i>", "It is a trap.") for key, (name, text) in enumerate(FOUR, 1)]
    prep = flowed(path, [*INTRODUCTION, *(each for room in story for each in room)])
    assert texts(prep)[0] == f"> {TEXTS[0]}\n\nIt is a trap."


def test_text_that_looks_like_markup_stays_text(path):
    prep = flowed(path, [*headed(), "# Runes: &lt;!-- *hush* --&gt; [[7]]"])
    assert texts(prep)[3].endswith(r"\# Runes: \<!-- \*hush* --> \[[7]]")
