"""Text that was pasted from a PDF."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawltracker.rules.refusal import Refusal
from tests.importers.files import imported, rooms
from tests.importers.pdf.adventure import INTRODUCTION, ROOMS

PITS = """THE TAR PITS

1. Tally shed - A slate hangs from a nail in the wall. A door leads
east (area 2).

2. Boiling room - Three tar imps stir the ﬁre. Tar imp: AC 7
[12], HD 1 (4hp), Att 1 x ladle (1d6), THAC0 19 [0], SV D12
W13 P14 B15 S16 (1), ML 7. To empty the vat:
1. Lift the sluice.
2. Turn the wheel.

3. Store - A tin idol stands on a shelf, beside a great sarco\x02phagus
of black stone.

Wandering monsters (d4)
1. 1d4 tar imps
2. 2d4 giant rats
3. A lost carter
4. 1d6 skeletons
"""


def test_wrapped_stat_lines_are_whole_and_steps_and_rows_are_no_rooms():
    prep = imported(PITS, "pits.txt")
    assert prep.dungeon.name == "THE TAR PITS"
    assert [room.name for room in prep.dungeon.rooms] == ["Tally shed", "Boiling room", "Store"]
    assert "SV D12 W13 P14 B15 S16 (1), ML 7." in rooms(prep)["2"].description
    assert rooms(prep)["2"].description.endswith("1. Lift the sluice.\n2. Turn the wheel.")
    assert [len(table.rows) for table in prep.tables] == [4] and prep.dungeon.uses


def test_ligatures_and_split_words_are_mended():
    found = rooms(imported(PITS, "pits.txt"))
    assert "stir the fire" in found["2"].description
    assert found["3"].description.endswith("a great sarcophagus of black stone.")


@pytest.mark.parametrize("page_break", ["{0}\nThe Hollow Hill", "The Hollow Hill {0}", "\fThe Hollow Hill"])
@pytest.mark.parametrize("width", [42, 70])
def test_running_headers_and_page_numbers_are_dropped(page_break, width):
    written = [[room.read_aloud, re.sub("<.*?>", "", room.paragraphs[0]), *INTRODUCTION] for room in ROOMS]
    lines = []
    for key, (room, (first, *others)) in enumerate(zip(ROOMS, written, strict=True), 1):
        for paragraph in (f"{key}. {room.name.upper()}: {first}", *others):
            lines += textwrap.wrap(paragraph, width)
    for page in range(len(lines) // 37, 0, -1):
        lines.insert(page * 37, page_break.format(page + 11))
    found = imported("\n".join(lines), "hill.txt").dungeon.rooms
    assert [room.description.split() for room in found] == [" ".join(each).split() for each in written]


def test_wrapped_markdown_is_still_markdown():
    assert imported(f"# Pits\n{PITS}").form != "pasted text"


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*PITS.split("\n"), "7", "A.", "•", "-", "\x02", "\f", "d6 Foe", "Contents", "\x07"])))
def test_any_jumble_of_lines_is_read_or_refused(lines):
    try:
        prep = imported("\n".join(lines), "jumble.txt")
    except Refusal:
        return
    assert prep.dungeon or prep.tables or prep.monsters
