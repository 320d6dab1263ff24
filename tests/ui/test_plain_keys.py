"""What a GM can find and do without knowing a command."""

import pytest

from tests.game import new_campaign
from tests.ui.driving import DELVING, evening, sit

QUIET = "party add Ada; party add Bo; rule calamity.on false; enter Barrow; light Ada 9h"
SMALL = (80, 24)


@evening(f"{DELVING}; secret A loose flagstone")
async def test_recaps_and_maps_are_written_from_a_menu(gm):
    assert "players-recap.md" in await gm.type("Op")
    assert "Written for the players" in await gm.type("⏎")
    await gm.type("Or⏎Otours.svg⏎Om⏎Od⏎")
    files = {path.name: path.read_text("utf-8") for path in gm.folder.iterdir() if path.suffix in (".md", ".svg")}
    assert set(files) == {"players-recap.md", "gm-recap.md", "ours.svg", "gm-map.svg", "dungeon-key.md"}
    assert {name for name, text in files.items() if "flagstone" in text} >= {"dungeon-key.md"}
    assert "flagstone" not in files["players-recap.md"] + files["ours.svg"]
    assert "Hall" in files["gm-map.svg"]


@evening(f"{DELVING}; leave; enter Crypt; leave")
async def test_outside_a_map_asks_which_dungeon(gm):
    await gm.type("Om⇥Barrow⏎")
    assert "Hall" in (gm.folder / "gm-map.svg").read_text("utf-8")


@evening(f"{QUIET}; move Hall; move Crypt")
async def test_old_mistakes_are_corrected_from_one_list(gm):
    screen = await gm.type("z")
    assert "Where the party is" in screen
    assert "pool" not in screen
    await gm.type("pHall⏎zt14:30⏎")
    assert (gm.state.room.name, gm.state.clock.elapsed) == ("Hall", 1200)
    assert "14:30" in gm.rows[0]


@evening(size=SMALL)
async def test_the_help_leads_to_the_rules_the_commands_and_a_search(gm):
    assert "A turn is 10 min" in await gm.type("?r")
    assert "Turns" in await gm.type("⎋?c")
    assert "▸ The rules: traps" in await gm.type("⎋?/rules trap")
    await gm.type("⏎")
    assert "Traps" in gm.rows[3]
    await gm.type("⎋?")
    await gm.click("Torches")
    assert "Who lights" in gm.text


@evening(DELVING, rules="shadowdark")
async def test_the_help_calls_a_turn_what_the_game_does(gm):
    assert "A crawling round: or go on" in await gm.type("?")


@evening(DELVING, (40, 10), rules="underclock")
async def test_a_terminal_that_is_too_small_names_the_countdown(gm):
    assert f"underclock {gm.state.calamity.value}" in gm.rows[0]


@evening(f"{QUIET}; move Hall; move Crypt; move Well")
async def test_typing_out_in_the_move_list_leaves_and_makes_no_room(gm):
    await gm.type("mout⏎")
    assert (gm.state.delve.dungeon, len(gm.state.index_of("1").rooms)) == (None, 3)


@evening(f"{QUIET}; move Hall; rush Crypt")
async def test_the_way_out_by_keys_ends_on_a_mark(gm):
    await gm.type("ee")
    assert (gm.state.delve.dungeon, gm.state.clock.elapsed % 600) == (None, 0)


@evening(
    f"rule encounters.on false; {QUIET}; move Hall; move Crypt; move Well; rule encounters.on true", SMALL, rules="bx"
)
async def test_beside_the_map_the_selected_route_has_its_whole_cost(gm):
    assert "…" not in await gm.type("m")
    assert "2 rooms · 20 min · 1 check" in await gm.type("Hall")
    assert "17%" in "".join(gm.rows[11:13])


@pytest.mark.parametrize(
    ("rules", "move", "rush"),
    [("cairn", "10 min", "2 min · 1 check · 17% encounter"), ("shadowdark", "6 min", "2 min")],
)
def test_a_move_is_priced_as_a_move(rules, move, rush):
    async def steps(gm):
        for keys, cost in (("m", move), ("⎋r", rush)):
            await gm.type(keys)
            assert gm.game.dialog.above(70)[0].plain.strip() == cost

    sit(new_campaign("party add Ada; enter Barrow; light Ada; move Hall", rules=rules), steps)


@evening(f"{QUIET}; move Hall")
async def test_an_empty_door_list_says_what_the_arrows_do(gm):
    await gm.type("D")
    assert "←↑↓→" in gm.rows[-1]
    assert "Noted 1 exit: east (door)" in await gm.type("→⏎")


@evening(f"{QUIET}; move Hall; move Crypt", SMALL)
async def test_a_map_of_one_level_offers_no_other(gm):
    assert "level up" not in await gm.type("M")


@evening("party add Ada; hex at 1010; hex n")
async def test_outside_the_footer_gives_the_true_time_of_a_search(gm):
    before = gm.state.clock.elapsed
    assert "investigate 1 d 20 h" in gm.rows[-1]
    await gm.type("ii")
    assert gm.state.clock.elapsed - before == 44 * 3600


@evening("party add Ada; hex at 1010")
async def test_a_hex_map_elsewhere_asks_where_the_party_is(gm):
    (gm.folder / "land.txt").write_text("0101 forest\n0102 hill\n0201 swamp\n0202 mountain\n", "utf-8")
    assert "as rooms" not in await gm.type("Iland.txt⏎")
    assert "Place the party in a hex" in await gm.type("⏎")
    await gm.type("0102⏎")
    assert gm.state.wilds.hex == "0102"


@evening("party add Ada; hex at 1010")
async def test_the_planner_offers_travel_once_there_is_a_stage(gm):
    await gm.type("j")
    assert "travel" not in gm.rows[-1]
    assert "space travel" in await gm.type("a12⇥grassland⏎⏎")


@evening(f"{QUIET}; move Hall; note Once {'upon a time ' * 100}", SMALL)
async def test_an_entry_too_long_for_the_log_shows_its_start(gm):
    await gm.type("mCrypt⏎")
    assert gm.text.count("Once upon") == 1


@pytest.mark.parametrize("typed", ["Ada 8 hp, Bo, Dee (hireling) 3hp", "Ada (8 HP) Bo Dee 3 hp (hireling)"])
def test_the_first_form_takes_hit_points(typed):
    async def steps(gm):
        await gm.type(f"⏎{typed}⏎⏎⏎⏎")
        party = [(member.name, member.max_hp, member.role == "hireling") for member in gm.state.party.members]
        assert party == [("Ada", 8, False), ("Bo", None, False), ("Dee", 3, True)]

    sit(new_campaign(""), steps)


@evening(f"{QUIET}; move Hall; secret A loose flagstone; secret A coin; investigate; move Crypt; secret A lever")
async def test_a_find_is_taken_back_from_a_list_of_finds(gm):
    await gm.type("zf")
    assert [row.label for row in gm.game.dialog.rows] == ["A loose flagstone", "A coin"]
    await gm.type("↓⏎")
    assert list(gm.state.visit("1", "1").found) == [1]


@evening("party add Ada; hex at 1010; stage 24 forest; challenge 1 navigation; travel", rules="5e")
async def test_on_the_road_the_footer_leads_to_the_challenge(gm):
    assert "x meet the challenge" in gm.rows[-1]
    assert "investigate" not in gm.rows[-1]
    assert "Hex map" not in gm.text
    assert "▸ n Navigate" in await gm.type("x")


@evening(f"{DELVING}; party add Dee; encounter", SMALL, rules="cairn")
async def test_a_short_danger_pane_gives_up_its_dice_before_its_odds(gm):
    assert "ENCOUNTER" in gm.text
    assert "2 checks" in gm.text
    assert "k shows all" not in gm.text


@evening(f"{QUIET}; move Hall; exit Crypt direction=e note=Acid drips here")
async def test_the_move_list_shows_the_selected_exits_note(gm):
    assert "Acid drips" not in await gm.type("m")
    assert "Acid drips here" in await gm.type("→")
