import pytest

from tests.game import Game

MINUTE = 60


@pytest.fixture
def game():
    return Game("party add Ada perception=3; party add Bo; enter Barrow; calamity off; move Hall")


@pytest.mark.parametrize(
    ("script", "minutes"),
    {
        "walk 120": 2, "stealth on; walk 120": 4, "difficult on; walk 120": 4, "stealth on; difficult on; walk 120": 8,
        "party set Bo speed=20; walk 120": 3, "party set Bo speed=20; party away Bo; walk 120": 2,
        "party set Ada speed=60; party set Bo speed=40; walk 160": 2,
        "explore 20": 2, "explore 21": 5, "explore 60": 5, "explore 61": 15, "explore 120": 15, "explore 200": 30,
        "explore 300": 60, "explore 400": 80, "room set across=100; explore": 15,
        "party set Bo speed=20; stealth on; difficult on; explore 20": 12,
        "party set Ada speed=60; party set Bo speed=60; explore 20": 2,
        "traps hall 60": 5, "traps hall 30": 2.5, "traps hall 60 meticulous": 60, "stealth on; traps hall 60": 10,
        "traps room": 10, "traps room meticulous": 120, "traps room 60": 25, "traps room 60 no-contact meticulous": 300,
        "difficult on; traps room 120 no-contact": 150,
        "creep 400": 2, "door": 1, "search": 10, "fight": 1, "fight 10": 1, "fight 11": 2, "trail": 10,
        "trail open": 60, "investigate 1h": 60, "move Crypt time=5m": 5,
    }.items(),
)  # fmt: skip
def test_how_long_it_takes(game, script, minutes):
    assert game.takes(script) == minutes * MINUTE


def test_a_computed_time_rounds_up_to_a_second_and_shows_its_working(game):
    assert game.takes("party set Bo speed=35; party set Ada speed=35; walk 10") == 9
    assert "5 min × 12 meticulous × 2 stealth = 2 h" in game.do("stealth on; traps hall 60 meticulous")


@pytest.mark.parametrize(
    ("search", "highest"),
    {
        "traps room": 13, "stealth on; traps room": 8, "traps room no-contact": 3, "traps room meticulous": 30,
        "traps room meticulous no-contact": 13, "stealth on; traps room meticulous no-contact": 8, "door total=17": 17,
        "stealth on; door no-contact total=17": 2,
    }.items(),
)  # fmt: skip
def test_a_search_finds_the_traps_whose_dc_it_meets(game, search, highest):
    game.do("secret Coin dc=1;" + ";".join(f"secret Trap {dc} trap=yes dc={dc}" for dc in range(1, 31)))
    game.do(search)
    assert [entry.event.text for entry in game.log if entry.event.kind == "found"] == [
        f"Trap {dc}" for dc in range(1, highest + 1)
    ]


def test_a_trap_with_no_dc_is_the_gms_call(game):
    assert "totals 13 and finds no trap. No DC, so you decide: Pit" in game.do("secret Pit trap=yes; traps room")


def test_a_quick_search_rolls_the_best_perception(game):
    assert game.do("secret Coin dc=12; secret Ring dc=13; search", [9]).endswith("Found: Coin")


def test_observing_rushing_and_investigating(game):
    game.do("exit Crypt direction=e; exit Vault room=Crypt kind=secret direction=s dc=20; feature Urns room=Crypt")
    game.do("secret Pit trap=yes dc=13 hint=A draught mechanism=Hinges room=Crypt")
    told = game.do("rush Crypt")
    assert "Ada would notice: Pit (DC 13). Hint to plant: A draught" in told
    assert "Unfound trap: Pit. May have missed: Urns; a secret door (south)" in told
    assert "In plain sight: Urns" in game.do("move Crypt")
    assert game.do("investigate").splitlines() == ["Investigated", "Found a trap: Pit", "Found: a secret door (south)"]


def test_a_clever_find(game):
    game.do("secret Loose flagstone; secret Loose brick")
    assert "say which" in game.refusal("reveal")
    assert "say which" in game.refusal("reveal loose")
    assert game.takes("reveal BRICK; reveal") == 0
    assert "Nothing is left hidden" in game.refusal("reveal")


def test_a_new_secret_is_not_taken_for_one_that_was_found_and_removed(game):
    assert "Found: Ring" in game.do("secret Coin; reveal; secrets remove 1; secret Ring; reveal")


def test_routes_use_only_what_the_party_knows(game):
    game.do("move B; move C; move D; exit Hall kind=secret")
    assert game.takes("go Hall") == 30 * MINUTE
    assert game.takes("reveal; go D rush") == 2 * MINUTE
    assert (game.takes("out"), game["dungeon"]) == (10 * MINUTE, None)


def test_a_route_stops_in_the_room_where_it_is_interrupted(game):
    game.do("move B; move C; move D; timer 10m Bell; go Hall")
    assert (game["room.name"], game["unfinished_seconds"]) == ("C", 20 * MINUTE)


def test_exits_have_two_sides_and_place_their_rooms(game):
    game.do("move Crypt direction=n; exit Pit direction=down kind=stairs")
    hall, crypt, pit = game.state.index.ordered()
    assert (crypt.spot, crypt.exit_to("1").direction, pit.level, hall.spot) == ((0, -1), "s", 2, (0, 0))
    game.do("room remove Pit; exits remove Hall")
    assert [room["exits"] for room in game["dungeons.0.rooms"]] == [[], []]


@pytest.mark.parametrize(("noise", "feet"), [("quiet", 35), ("normal", 70), ("loud", 350)])
def test_hearing(game, noise, feet):
    assert f"{feet} ft" in game.do(f"hear {noise}", [3, 4])


def test_searching_stealthily_hampers_stealth(game):
    assert "Stealth: 7" in game.do("stealth on; check stealth Bo searching", [12])


def test_tables_can_be_edited_and_stand_in_for_calamities(game):
    game.do("tables add Woes results=One | Two; tables row Woes Three; tables cut Woes 1; tables edit Woes 1 Deux")
    assert (game["tables.0.die"], game.do("table woes", [1])) == ("d2", "Woes (1): Deux")
    game.do("tables cut Woes 1; tables use Woes for calamities; tables rename Woes to Ills")
    assert "Calamity: Three" in game.do("calamity on; calamity 0")
    assert "Three" not in game.do("leave; enter Other; calamity 0")


def test_a_trap_search_goes_by_those_who_finish_it():
    game = Game("party add Ada perception=9; party add Bo; enter A; move; timer 1m Gas; traps room; party dead Ada")
    assert "totals 10" in game.do("continue")


def test_a_door_that_is_taken_back_is_hidden_from_both_sides():
    game = Game("enter A; move; exit 2 kind=secret; reveal; unreveal door")
    assert [game.state.visit("1", key).doors for key in "12"] == [(), ()]
    assert "Found" in game.do("reveal")


def test_a_find_says_trap_once():
    assert (
        Game("party add Ada; enter Barrow; move Hall; secret A pit trap trap=yes").do("reveal") == "Found: A pit trap"
    )
