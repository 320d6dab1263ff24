import asyncio
import threading

from crawltracker.importers import formats, reading
from tests.importers.markdown.test_repairs import KEY
from tests.importers.pdf.adventure import write_adventure
from tests.ui.driving import evening

TABLES = "\n# Tables\n## Vermin (d2)\n1. Rats\n2. Bats\n## Wandering monsters (d2)\n1. Orcs\n2. Elves\n"
OUTSIDE = "party add Ada"


def titles(gm):
    return [room.title for room in gm.state.index_of("1").ordered()]


@evening(OUTSIDE, size=(80, 24))
async def test_one_key_each_mends_a_key_and_the_next_import_keeps_it(gm):
    (gm.folder / "tannery.md").write_text(KEY)
    screen = await gm.type("Itann⏎")
    assert "? Keys 1 to 5, but no 3" in screen and "▸ 2 Loft" in screen and "Hides hang here" in screen
    assert "▸ 3. Store" in await gm.type("s")
    assert "but no 3" not in await gm.type("⏎")
    await gm.type("↓nPit⏎⏎↓j↑↑↑xu")
    assert not gm.state.dungeons
    await gm.type("e")
    assert titles(gm) == ["1 Vats", "2 Loft", "3 Store", "4 Pit"] and gm.game.underground
    assert "3 repairs" in await gm.type("Itannery.md⏎")
    await gm.type("⏎")
    assert titles(gm) == ["1 Vats", "2 Loft", "3 Store", "4 Pit"]


@evening("dungeon add Traced")
async def test_the_gm_chooses_the_wandering_table_and_the_dungeon(gm):
    (gm.folder / "key.md").write_text(KEY + TABLES)
    assert "wandering: Wandering monsters" in await gm.type("Ikey.md⏎")
    assert "Dungeon Traced" in await gm.type("w⏎d⏎")
    await gm.type("⏎")
    (dungeon,) = gm.state.dungeons.values()
    assert (dungeon.name, dungeon.uses) == ("Traced", {"encounters": "Vermin"})
    await gm.type("Ikey.md⏎w↑⏎⏎")
    assert gm.state.dungeons["1"].uses == {}


@evening(OUTSIDE, size=(80, 24))
async def test_a_long_room_scrolls_and_the_overview_renames_the_dungeon(gm):
    (gm.folder / "key.md").write_text(KEY + "\n\nDrip." * 12 + "\n\nThe very end.")
    await gm.type("Ikey.md⏎")
    assert "more lines: space goes on" in await gm.type(["end"]) and "The very end." not in gm.text
    assert "The very end." in await gm.type("  ")
    assert "It gurgles" in await gm.type("bb")
    assert "▸ 2 Loft" in await gm.type("⇥")
    assert "Dungeon Vaults" in await gm.type(["home", *"nVaults⏎"])


@evening(OUTSIDE)
async def test_a_click_selects_a_room(gm):
    (gm.folder / "key.md").write_text(KEY)
    await gm.type("Ikey.md⏎")
    assert "It gurgles" in await gm.click("5 Drain")
    assert "Hides hang" in await gm.click("but no 3")


@evening(OUTSIDE)
async def test_the_chooser_finds_a_file_in_a_folder_below(gm):
    (gm.folder / "modules").mkdir()
    (gm.folder / "modules" / "The Tannery.md").write_text(KEY)
    assert "The Tannery.md" in await gm.type("I")
    assert "cannot be read" in await gm.type("nothing.md⏎")
    assert "▸ Import" in await gm.type("⎋Imodu⏎")
    assert "Dungeon The Tannery" in await gm.type("↓⏎")


@evening(OUTSIDE)
async def test_a_slow_file_shows_its_progress_and_escape_stops_its_reader(gm):
    stopped = threading.Event()

    def endless(source):
        try:
            while True:
                source.progress(3, 64)
                stopped.wait(0.01)
        finally:
            stopped.set()

    gm.monkeypatch.setattr(reading, "FORMATS", [formats.Format("slow", lambda source: True, endless)])
    (gm.folder / "book.md").write_text(KEY)
    assert "3 of 64" in await gm.type("Ibook.md⏎")
    assert "nothing has changed" in await gm.type("⎋")
    assert await asyncio.to_thread(stopped.wait, 20)
    assert not gm.state.dungeons


@evening("", size=(80, 24))
async def test_the_first_launch_goes_from_the_file_to_the_first_room(gm):
    (gm.folder / "key.md").write_text(KEY)
    assert "I have an adventure to run" in gm.text
    assert "Which game do you play in The Tannery?" in await gm.type("↑⏎key⏎⏎")
    await gm.type("⏎Ada, Bo⏎⏎⏎m1⏎")
    assert gm.state.room.name == "Vats" and len(gm.state.party.members) == 2


@evening(OUTSIDE)
async def test_the_description_is_read_by_chapters_and_searched(gm):
    chapters = "".join(f"## Appendix {name}\n{'Lime is dear. ' * 700}\n\nAsk for {name}wick.\n" for name in "ABC")
    (gm.folder / "key.md").write_text(f"{KEY}\n# Background\n{chapters}")
    await gm.type("Ikey.md⏎e")
    assert "Appendix C" in await gm.type("v")
    assert "Ask for Cwick" in await gm.type("/cwick⏎")
    assert "It gurgles" in await gm.type("/gurg⏎")


@evening(OUTSIDE, size=(80, 24))
async def test_a_pdf_shows_its_pages_and_keeps_those_that_were_chosen(gm):
    write_adventure(gm.folder / "debt.pdf")
    assert "1 Weighing Porch · page 2" in await gm.open_review("debt.pdf")
    assert "no list of pages" in await gm.type("ptwo⏎")
    await gm.type("⌫⌫⌫2⏎")
    assert "pages 2" in await gm.wait_for_work() and "Tuning Vault" not in gm.text
    assert "page 2 · observed" in await gm.type("em1⏎")
    assert "a guess" in await gm.type("vs")
    await gm.type("2⏎⎋")
    assert gm.state.visit("1", "1").text_shared.count(".") == 2
    assert "Updated" in await gm.open_review("debt.pdf") and "pages 2" in gm.text
    await gm.type("⎋⎋")
    assert "Updated" not in await gm.open_review("debt.pdf pages=3")


@evening("party add Ada; enter The dungeon; light Ada")
async def test_a_party_that_stands_in_a_dungeon_with_no_rooms_gets_the_imported_ones(gm):
    write_adventure(gm.folder / "book.pdf")
    await gm.open_review("book.pdf")
    await gm.type("⏎m1⏎")
    (dungeon,) = gm.state.dungeons.values()
    assert (dungeon.name, dungeon.name_shared) == ("The Bell-Founder's Debt", False)
    assert gm.state.room.name == "Weighing Porch" and gm.state.lights[0].lit
