from crawltracker.session.rewards import haul
from crawltracker.views.players.encounters import seen_rewards
from tests.game import Game
from tests.session.encounters.test_meetings import story

PARTY = (
    "party add Ada next=100; party add Bo; party add Dee hireling; party add Mule mount; party add Cy; party dead Cy"
)


def test_loot_becomes_experience():
    game = Game(f"{PARTY}; foe 2 Vat imp, HD 1 (4hp); defeat 1,2", "bx")
    game.do("loot 300 sp, 125 gp, 2 pp, a jade comb [cursed] worth 25 gp, a map")
    assert game["haul"] == {"gp": 190, "xp": 20}
    game.do("bank")
    assert [member["xp"] for member in game["party"]] == [70, 70, 35, 0, 0]
    assert (game["haul"], game["banked_gp"]) == ({"gp": 0, "xp": 0}, 190)
    assert "empty" in game.refusal("bank")
    game.do("loot 1,200 gp, 2d6x10 ep", [3, 4])
    assert game["haul.gp"] == 1235
    assert "Ada has reached 100 XP" in game.do("xp 100 Ada")
    assert "reached" not in game.do("xp 1")
    game.do("bank set -40")
    assert game["banked_gp"] == 150


def test_each_game_has_its_own_coins_and_experience():
    def banked(rules, loot):
        game = Game(f"party add Ada; loot {loot}; bank", rules)
        return game["banked_gp"], game["party.0.xp"]

    assert banked("5e", "3 pp") == (30, 0)
    assert banked("mausritter", "50 pips, a button worth 20p") == (70, 70)
    assert banked("cairn", "9 gp") == (9, 0)


def test_players_never_see_what_is_in_square_brackets_or_was_corrected():
    game = Game("loot a comb [cursed], a ring [worth 500 gp], 5 gp, a haunted doll; loot edit doll to a [haunted] doll")
    assert (game["haul.gp"], seen_rewards(game.state).coins) == (505, 5)
    assert story(game) == "Loot: a comb, a ring, 5 gp\nLoot: a doll"
    game.do("loot remove ring")
    assert (game["haul.gp"], "ring" in story(game)) == (5, False)


def test_coins_in_a_room_are_offered_until_they_are_taken():
    game = Game("party add Ada; enter Caves; move Den; describe A sack holds 300 sp.; secret A niche with 20 gp")
    assert haul.offered(game.state) == ["300 sp"]
    game.do("loot found; calamity off; investigate")
    assert (game["haul.gp"], haul.offered(game.state)) == (30, ["20 gp"])


def test_a_week_in_town():
    game = Game("party add Ada; exhaustion 2; supply rations 2; timer 10 days Rent", "5e")
    game.do("town 7", [])
    assert (game["day"], game["time"], game["supplies.rations"], game["party.0.exhaustion"]) == (8, "08:00", 2, 0)
    assert game["timers.0.remaining_seconds"] == 3 * 86400
    assert "leave first" in game.refusal("enter Barrow; town 1")
