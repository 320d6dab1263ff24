from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from crawltracker.campaign.exports import map_page
from crawltracker.ui.maps.drawing import lines_of
from crawltracker.views.maps.around import around
from tests.game import Game
from tests.importers.files import donjon
from tests.maps.playing import CELLAR, drawn, game_in, gms, theirs


def tone_of(shown, text):
    line = next(line for line in lines_of(around(shown, shown.here, (60, 20))) if text in line.plain)
    return next((style for start, end, style in line.spans if text in line.plain[start:end]), "").replace("$", "")


def words(page):
    return [each.text for each in ElementTree.fromstring(page).iter("{http://www.w3.org/2000/svg}text")]


def test_the_gm_sees_it_all_and_the_players_their_room():
    game = game_in(CELLAR, "move 7")
    assert drawn(gms(game)) == [
        "╭───────╮   ╭───────╮",
        "╵ · · · ├───╯ ≈ ≈ ≈ │",
        "⌂ ·▐7▌· ■ · · ≈ 3?≈ │",
        "╷ · *●· │ · ╷ ≈ ≈ ≈ │",
        "├───S───┤ · ├───────┤",
        "│ · 5?· │ · │ · 4?· │",
        "│ · · · │ · □ · † · │",
        "╰───────┴───┴───────╯",
    ]
    assert drawn(theirs(game)) == ["╭───────╮", "╵ · · · │", "⌂ ·▐1▌· □", "╷ · ·●· │", "╰───────╯"]


def test_the_players_see_the_corridor_that_they_walked_and_where_it_forks():
    assert drawn(theirs(game_in(CELLAR, "move 7; move 4"))) == [
        "╭───────╮",
        "╵ · · · ├───╴",
        "⌂ ·[1]· □ · ░",
        "╷ · ·●· │ · ╷",
        "╰───────┤ · ├───────╮",
        "        │ · │ ·▐2▌· │",
        "        │ · □ · · · │",
        "        ╰───┴───────╯",
    ]


def test_a_secret_door_is_wall_until_it_is_found():
    game = game_in(CELLAR, "move 7; investigate")
    assert (drawn(theirs(game))[-1], drawn(gms(game))[4][:9]) == ("╰───□───╯", "├───s───┤")


def test_a_party_that_rushes_sees_no_doors():
    assert drawn(theirs(game_in(CELLAR, "rush 7")))[2] == "│ ·▐1▌· │"


def test_a_door_follows_the_gms_edit():
    game = game_in(CELLAR, "move 7")
    game.do("exit 5 kind=stuck")
    assert (drawn(gms(game))[4][:9], drawn(theirs(game))[-1]) == ("├───×───┤", "╰───□───╯")


def test_what_is_unvisited_is_dim_until_the_party_goes_there():
    game = game_in(CELLAR, "move 7")
    assert tone_of(gms(game), "≈ ≈ ≈") == "faint"
    game.do("move 3; move 7")
    assert tone_of(gms(game), "≈ ≈ ≈") == "cold"


def test_the_chosen_exit_is_traced():
    assert [row[10] for row in drawn(gms(game_in(CELLAR, "move 7")), chosen="4")[2:7]] == ["•"] * 5


def test_lights_and_other_groups_are_marked():
    game = game_in(CELLAR, "party add Bo; light Ada; move 7; drop Ada; split Bo; move 3")
    assert "Ad*☼" in "".join(drawn(gms(game)))
    assert "Ad☼" in "".join(drawn(theirs(game)))


def test_a_room_added_in_play_is_dug_beside_its_neighbour():
    game = game_in(CELLAR, "move 7; move 4; exit Den direction=e kind=door")
    assert drawn(gms(game))[5].endswith("│ ·▐4▌· □ · 8?· │")
    assert drawn(theirs(game))[5].endswith("│ ·▐2▌· □")
    game.do("move Den")
    assert drawn(theirs(game))[5].endswith("│ ·[2]· □ ·▐3▌· │")


def test_with_no_rock_to_dig_it_is_a_label():
    game = game_in(CELLAR, "move 7; move 4; exit Cupboard direction=n")
    assert "8?" in drawn(gms(game))[4]


@pytest.mark.parametrize("key", ["1", "20", "40"])
def test_the_view_keeps_the_party_in_it_and_wastes_no_room(key):
    rows = drawn(gms(game_in(donjon(40), f"move {key}")), (41, 9))
    assert f"▐{key}▌" in "".join(rows)
    assert max(map(len, rows)) >= 39


@pytest.mark.parametrize("width", range(8, 20))
def test_a_wide_key_breaks_no_row(width):
    shown = gms(Game("party add Ada; enter Barrow; move Hall; room add Den key=水槽; exit Den direction=e"))
    assert {cell_len(line.plain) for line in lines_of(around(shown, "1", (width, 3)))} == {width}


def test_a_dungeon_without_squares_has_the_overview():
    game = Game("party add Ada; enter Barrow; calamity off; move Hall; exit Cell direction=e kind=locked; move Crypt")
    assert "■" in "".join(drawn(gms(game)))
    assert "■" not in "".join(drawn(theirs(game)))


def test_a_click_finds_the_room_under_it():
    cells = around(gms(game_in(CELLAR, "move 7")), "7", (23, 8))
    assert [cells.room_at(x, y) for x, y in ((4, 1), (12, 3), (20, 6))] == ["7", "", "4"]


@pytest.mark.parametrize("is_drawn", [True, False])
def test_in_print_a_name_stays_text(is_drawn):
    game = game_in(CELLAR if is_drawn else CELLAR.split("## Plan")[0], "move 7; room set name=<b>&]]>\uffff")
    printed = words(map_page(game.state, "1", players=False))
    assert {"Cellar", "7 <b>&]]>", "5 Vault", "secret door"} <= set(printed)
    assert not {"5 Vault", "secret door", "locked", "7"} & set(words(map_page(game.state, "1", players=True)))


def test_a_dungeon_that_they_never_entered_prints_as_an_empty_page():
    game = game_in(CELLAR, "leave")
    assert words(map_page(game.state, "1", players=True)) == ["The dungeon"]
