import pytest

from crawltracker.campaign import imports
from crawltracker.importers.markdown.review import split_points, title_at
from crawltracker.rules.prep import Repair, Review
from crawltracker.rules.refusal import Refusal
from tests.game import new_campaign, play

KEY = """# The Tannery
## 1. Vats
Sour water. A door leads north to room 2.
## 2. Loft
Hides hang here. 3. Store: Salt, and stairs down to room 4.

**Trap:** A needle in the lid.
## 4. Cellar
Rats.
## 5. Drain
It gurgles.
"""
SPLIT = Repair(action="split", room="2 Loft", line="3. Store: Salt, and stairs down to room 4.")


@pytest.fixture
def key(tmp_path):
    path = tmp_path / "key.md"
    path.write_text(KEY)
    return path


def draft(path, *repairs):
    return imports.Request(path).read().draft(Review(repairs=repairs))


def titles(rooms):
    return [room.title for room in rooms]


def test_a_missing_key_points_to_the_room_before_it(key):
    assert draft(key).doubts == [("Keys 1 to 5, but no 3", (1,))]
    assert draft(key).prep.warnings[0] == "Keys 1 to 5, but no 3."


@pytest.mark.parametrize(
    ("keys", "doubts"),
    [
        ("1 2 101 102", []),
        ("A1 A3 B1 B2", ["Keys A1 to A3, but no A2"]),
        ("1 2 2a 3", []),
        ("1 2 4 3", ["Keys that come after a higher one: '3 Hall'"]),
        ("1 2 3 1 3", ["Keys 2-1 to 2-3, but no 2"]),
    ],
)
def test_doubts_about_keys(key, keys, doubts):
    key.write_text("".join(f"## {each}. Hall\nDust.\n" for each in keys.split()))
    assert [doubt.sentence for doubt in draft(key).doubts] == doubts


def test_a_very_long_room_is_doubted(key):
    key.write_text("".join(f"## {each}. Hall\n{'Dust here.' * (200 if each == 3 else 20)}\n" for each in range(1, 6)))
    assert draft(key).doubts == [("Room 3 is 10 times as long as the others", (2,))]


def test_exits_and_secrets_follow_a_split(key):
    mended = draft(key, SPLIT)
    _, loft, store, *_ = rooms = mended.prep.dungeon.rooms
    assert titles(rooms) == ["1 Vats", "2 Loft", "3 Store", "4 Cellar", "5 Drain"] and not mended.doubts
    assert (loft.description, loft.secrets, [way.to for way in loft.exits]) == ("Hides hang here.", (), ["1"])
    assert store.secrets[0].trap and [way.to for way in store.exits] == ["4"]


def test_joining_loses_no_word_and_dropping_removes_the_exits(key):
    rooms = draft(key, Repair(action="join", room="5 Drain"), Repair(action="drop", room="1 Vats")).prep.dungeon.rooms
    assert titles(rooms) == ["2 Loft", "4 Cellar"]
    assert rooms[1].description == "Rats.\n\n**5. Drain**\n\nIt gurgles."
    assert [way.to for way in rooms[0].exits] == ["4"]


@pytest.mark.parametrize(
    ("line", "title", "rest"),
    [
        ("**17. Well.** Deep.", ("17", "Well"), "Deep."),
        ("**B3** Well - Deep.", ("B3", "Well"), "Deep."),
        ("#### Area 4: Well\nDeep.", ("4", "Well"), "Deep."),
        ("**The Well**\nDeep.", ("", "The Well"), "Deep."),
        ("3 rats nest in the well.", ("", ""), "3 rats nest in the well."),
        ("It is deep.", ("", ""), "It is deep."),
    ],
)
def test_a_new_room_takes_its_title_from_its_first_line(line, title, rest):
    found, text = title_at(line)
    assert (found[:2], text.strip()) == (title, rest)


def test_equal_lines_are_different_places_to_split():
    assert split_points("Vats.\nEmpty.\n\nEmpty.") == {"Empty.": 6, "Empty. (2)": 14}


def test_importing_again_keeps_the_repairs_when_the_file_changes_or_moves(key):
    rename = Repair(action="rename", room="4 Cellar", key="4", name="Pit")
    review = Review(name="Hides", repairs=(SPLIT, rename, Repair(action="drop", room="5 Drain")))
    with new_campaign("party add Ada") as campaign:
        campaign.perform(imports.importing(imports.Request(key, review=review).prep()))
        (key.parent / "moved").mkdir()
        moved = key.rename(key.parent / "moved" / key.name)
        moved.write_text(KEY.replace("Rats.", "Eels.").replace("Drain", "Sump"))
        play(campaign, f"import {moved}")
        (number,) = campaign.state.dungeons
        rooms = campaign.state.index_of(number).ordered()
        assert titles(rooms) == ["1 Vats", "2 Loft", "3 Store", "4 Pit", "5 Sump"] and rooms[3].description == "Eels."
        assert campaign.state.dungeons[number].name == "Hides"
        assert any("no longer fit" in each for each in imports.Request(moved, review=review).prep().warnings)


def test_a_key_joins_a_dungeon_by_room_number(key):
    with new_campaign("enter Traced; room add Drain key=1; room add Anteroom key=2; room add Attic key=9") as campaign:
        play(campaign, f"import {key} dungeon=traced; import {key}")
        (number,) = campaign.state.dungeons
        rooms = campaign.state.index_of(number).rooms
        assert sorted(rooms) == ["1", "2", "4", "5", "9"] and rooms["1"].description.startswith("Sour water.")
        with pytest.raises(Refusal, match="Traced"):
            play(campaign, f"import {key} dungeon=Tracd")
        with pytest.raises(Refusal, match="only a PDF"):
            play(campaign, f"import {key} pages=2-3")
