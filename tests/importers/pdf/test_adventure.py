"""A whole adventure, from its PDF to prep."""

import io
import re

import pytest
from PIL import Image

from crawltracker.importers.pdf.child import page_picture
from crawltracker.importers.reading import read
from tests.importers.files import exits, rooms
from tests.importers.pdf import adventure


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return adventure.write_adventure(tmp_path_factory.mktemp("pdf") / "bell.pdf")


@pytest.fixture(scope="module")
def prep(file):
    return read(file)


def test_each_room_has_its_key_its_name_and_all_of_its_text_and_nothing_else(prep):
    assert list(rooms(prep)) == [str(number) for number in range(1, 10)]
    for room, written in zip(prep.dungeon.rooms, adventure.ROOMS, strict=True):
        paragraphs = [re.sub("</?i>", "*", re.sub("</?b>", "**", text)) for text in written.paragraphs]
        assert room.name == written.name
        assert re.split("\n+", room.description) == [f"> {written.read_aloud}", *paragraphs]


def test_rooms_know_their_pages(prep):
    assert (rooms(prep)["1"].page, rooms(prep)["9"].page, prep.page_count) == (2, 3, 4)


def test_exits_and_traps_are_read_as_they_are_in_markdown(prep):
    assert ("7", "n", "secret") in exits(rooms(prep)["4"])
    assert [secret.trap for secret in rooms(prep)["8"].secrets] == [True]


def test_the_introduction_is_the_description_without_headers_or_the_labels_of_the_map(prep):
    description = prep.dungeon.description
    assert prep.dungeon.name == adventure.TITLE
    assert all(paragraph in description for paragraph in adventure.INTRODUCTION)
    assert adventure.FOOTER not in description and adventure.TITLE.upper() not in description
    assert not re.search(r"(?m)^\d$", description)


def test_the_wandering_table_is_in_use(prep):
    (table,) = prep.tables
    assert prep.dungeon.uses == {"encounters": table.name}
    assert [row.text for row in table.rows] == [text for _, text in adventure.WANDERING]


def test_a_stat_block_in_the_appendix_joins_the_bestiary(prep):
    assert "Slag Hound" in [monster.name for monster in prep.monsters]


def test_the_page_with_the_map_is_on_offer_and_can_be_rendered(prep, file):
    assert prep.map_pages == (4,)
    picture = Image.open(io.BytesIO(page_picture(file, 4))).convert("L")
    assert picture.height == 3000 and picture.getextrema() == (0, 255)
