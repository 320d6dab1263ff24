from crawltracker.session.encounters import stock
from crawltracker.views.log import LogLine
from crawltracker.views.players.encounters import fight_data, seen_fight
from crawltracker.views.players.log import shared_log
from tests.game import Game

HALL = "party add Ada; party add Bo; enter Caves; move Hall"
VATS = "tables add Vats results=3 Vat imp, AC 7, HD 1, ML 7; tables use Vats for encounters"


def story(game):
    return "\n".join(
        each.entry.event.sentence() for each in shared_log(game.state, (LogLine(0, 1, e) for e in game.log))
    )


def test_a_check_says_it_all_and_takes_one_die():
    game = Game(f"{HALL}; {VATS}", "bx")
    said = game.do("turn", [1])
    assert len(game["encounter.foes"]) == 3
    assert all(part in said for part in ("Vat imp", " ft away", "surprised", game["encounter.reaction"]))
    game.do("reaction +1", [4, 4])
    assert game["encounter.reaction"] == "indifferent"
    game.do("reaction friendly; surprise both; distance 5", [])
    assert [game[f"encounter.{key}"] for key in ("reaction", "surprised", "distance")] == [
        "friendly",
        ["party", "foes"],
        "5 ft",
    ]


def test_wanderers_are_gone_unless_they_were_fought():
    quiet = "rule encounters.on false; move Stair; back"
    assert Game(f"{HALL}; {VATS}; encounter; {quiet}")["encounter"] is None
    assert len(Game(f"{HALL}; {VATS}; calamity off; encounter; fight start; {quiet}")["encounter.foes"]) == 3


def test_a_result_that_names_no_monster_makes_no_foes():
    assert (
        Game(f"{HALL}; tables add T results=The roof drips; tables use T for encounters; encounter")["encounter"]
        is None
    )


def test_a_dungeon_with_no_table_has_the_classic_wanderers():
    assert Game(f"{HALL}; encounter")["encounter.foes.0.hp"] >= 1
    assert Game(f"{HALL}; encounter", "5e")["encounter.foes.0.xp"] >= 10
    assert Game(f"{HALL}; rule foes.classic_wanderers false; encounter")["encounter"] is None


def test_foes_stay_with_their_wounds():
    game = Game(f"{HALL}; calamity off; foe Hide golem, HD 3, hp 14; fight start; hit 1 5; leave; enter Caves")
    assert (game["encounter"], game["haul.xp"]) == (None, 0)
    assert "Here: 1 hide golem" in game.do("move Hall")
    assert (game["encounter.foes.0.hp"], game["encounter.round"]) == (9, 0)
    game.do("defeat 1")
    assert (game["encounter"], game["haul.xp"]) == (None, 35)


def test_a_stocked_room_takes_no_dice_stops_no_clock_and_is_met_once():
    game = Game(f"{HALL}; calamity off; room add Crypt; foe 2 Grave hound, HD 2 room=Crypt")
    assert (game["encounter"], stock.has_foes(game.state, "1", game.state.index.rooms["2"])) == (None, True)
    game.do("move Crypt", [])
    assert (len(game["encounter.foes"]), game["time"]) == (2, "08:20")
    game.do("fight 2; back; move Crypt")
    assert (game["encounter"], stock.has_foes(game.state, "1", game.state.index.rooms["2"])) == (None, False)


def test_prep_does_not_shift_the_dice_that_the_players_see():
    def rolls(prep):
        return Game(f"{HALL}; room add Crypt; {prep}; move Crypt").do("roll 9d20")

    assert rolls("foe 2d4 goblins room=Crypt") == rolls("")


def test_a_stat_line_in_a_rooms_text_is_offered_once():
    game = Game(f"{HALL}; describe Dust lies thick. By the vat crouch 2 vat imps (AC 7, HD 1).")
    assert game["encounter"] is None
    game.do("foe from-text", [])
    assert (len(game["encounter.foes"]), stock.offered(game.state)) == (2, [])


def test_foes_stay_in_their_hex_but_not_on_the_road():
    game = Game("party add Ada; foe wolf; hex at 0101")
    assert game["encounter"] is None
    game.do("hex at 1010")
    assert game["encounter.foes.0.name"] == "Wolf"
    game = Game("party add Ada; stage 24 forest; challenge 1 encounter 3 wolves; travel; fight start")
    assert len(game["encounter.foes"]) == 3
    game.do("fight end; continue")
    assert (game["encounter"], game.state.foes) == (None, {})


def test_each_group_has_its_own_foes_and_an_encounter_can_be_handed_over():
    game = Game(f"{HALL}; calamity off; {VATS}; split Bo; move Stair; encounter; encounter give Ada")
    assert (game["room.name"], len(game["encounter.foes"])) == ("Hall", 3)
    game.do("group Bo")
    assert game["encounter"] is None


def test_removing_a_room_removes_its_foes():
    game = Game(f"{HALL}; foe wolf; move Den; room remove Hall")
    assert (game.state.foes, game.state.sites) == ({}, {})


def test_players_see_foes_once_a_fight_starts_and_names_once_shared():
    game = Game(f"{HALL}; foe 3 Vat imp, AC 77, hp 8", "5e")
    assert seen_fight(game.state) is None
    game.do("fight start; hit 1 1; hit 2 4")
    seen = fight_data(seen_fight(game.state))
    assert [foe["health"] for foe in seen["foes"]] == ["hurt", "badly hurt", "unhurt"]
    assert "imp" not in str(seen)
    game.do("fight end")
    assert "Fought 3 foes" in story(game)
    assert "imp" not in story(game)
    game.do("share foes")
    assert seen_fight(game.state).foes[0].name == "Vat imp"
    game.do("fight 1; foe Lime eel; fight start")
    assert "Fought 3 vat imps" in story(game)
    assert seen_fight(game.state).foes[0].name == ""


def test_a_wanderer_takes_the_numbers_of_its_namesakes_in_the_dungeon():
    stock = "room add Crypt; foe 2 x Grave hound: AC 6, hp 7 room=Crypt"
    game = Game(f"{HALL}; {stock}; tables add T results=3 x Grave hound; tables use T for encounters; encounter")
    assert [foe["hp"] for foe in game["encounter.foes"]] == [7, 7, 7]


def test_names_are_shared_for_the_foes_who_are_there():
    assert "no foes" in Game(HALL).refusal("share foes")
    game = Game(f"{HALL}; foe 2 Vat imp; fight start; share foes; foe Lime eel; foe Vat imp", "5e")
    seen = seen_fight(game.state)
    assert [foe.name for foe in seen.foes] == ["Vat imp", "Vat imp", "", ""]
    assert sorted(seen.order) == ["Ada", "Bo", "Foes", "Vat imp"]
    game.do("fight end")
    assert "Fought 2 vat imps and 2 foes" in story(game)


def test_a_renamed_foe_does_not_give_away_its_kind():
    game = Game(f"{HALL}; foe Doppelganger; foe rename 1 to Old Tam; share foes; fight start", "5e")
    assert "Doppelganger" not in str(seen_fight(game.state))


def test_surprise_wears_off_with_the_groups_own_time():
    game = Game(f"{HALL}; rule encounters.on false; foe orc; surprise party; wait 3h", "bx")
    assert game["encounter.surprised"] == []
    game.do("reaction friendly; fight start", [6, 1])
    assert game["encounter.initiative"] == ["party", "foes"]
    game = Game(f"{HALL}; rule encounters.on false; split Bo; move Den; foe orc; surprise party", "bx")
    game.do("group Ada; wait 1h; group Bo; fight start")
    assert game["encounter.initiative"] == ["foes"]


def test_a_timed_condition_goes_with_foes_that_are_handed_over():
    game = Game(f"{HALL}; calamity off; {VATS}; foe wolf; split Bo; move Stair; encounter; condition 2 blind 5m")
    game.do("encounter give Ada; wait 4m")
    assert [foe["conditions"] for foe in game["encounter.foes"]] == [[], [], ["blind"], []]
    game.do("wait 1m")
    assert game["encounter.foes.2.conditions"] == []


def test_foes_met_before_the_first_room_are_gone_when_the_party_moves_on():
    game = Game("party add Ada; enter Caves; calamity off; foe 2 wolves; fight start; move Hall")
    assert (game.state.foes, game.state.sites) == ({}, {})


def test_fleeing_always_says_something():
    game = Game("party add Ada; foe wolf; fight start")
    assert "the party fled" in game.do("flee")
    assert "move on" in game.refusal("flee")
    assert Game("party add Ada; foe from-result 2 wolves").do("flee") == "The party flees from 2 wolves"
