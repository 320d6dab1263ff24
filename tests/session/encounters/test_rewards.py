import pytest

from crawltracker.session.rewards import treasure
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


def test_a_corrected_find_keeps_its_number_and_its_visible_worth():
    game = Game("loot 5 gp, 7 gp; loot edit 1 to 6 gp; loot edit 1 to 100 gp, a ring [500 gp]")
    assert [(find["number"], find["gp"]) for find in game["loot"]] == [(1, 600), (2, 7)]
    assert (seen_rewards(game.state).coins, story(game)) == (107, "Loot: 7 gp\nLoot: 100 gp, a ring")


def test_a_find_with_no_sure_value_waits_in_the_haul_for_one():
    game = Game("party add Ada")
    assert "loot value 2" in game.do("loot 5 gp, opals worth 50 gp each")
    game.do("bank")
    assert (game["banked_gp"], [(find["number"], find["gp"]) for find in game["loot"]]) == (5, [(2, None)])
    assert "no value yet" in game.refusal("bank")
    assert "not a value" in game.refusal("loot value 2 to lots")
    game.do("loot value 2 to 100; loot value 2 to 1500 sp")
    assert (game["haul.gp"], seen_rewards(game.state).loot) == (150, ("opals worth 50 gp each = 150 gp",))


def test_a_value_given_to_a_disguised_find_stays_secret():
    game = Game("loot a ring worth 5 gp [a diamond, 500 gp]; loot value 1 to 500")
    seen = seen_rewards(game.state)
    assert (game["haul.gp"], seen.coins, seen.loot) == (500, 5, ("a ring worth 5 gp",))


def test_coins_in_a_room_are_offered_until_they_are_taken():
    game = Game("party add Ada; enter Caves; move Den; describe A sack holds 300 sp.; secret A niche with 20 gp")
    assert treasure.offered(game.state) == ["300 sp"]
    game.do("loot found; calamity off; investigate")
    assert (game["haul.gp"], treasure.offered(game.state)) == (30, ["20 gp"])


def test_a_week_in_town():
    game = Game("party add Ada; exhaustion 2; supply rations 2; timer 10 days Rent", "5e")
    game.do("town 7", [])
    assert (game["day"], game["time"], game["supplies.rations"], game["party.0.exhaustion"]) == (8, "08:00", 2, 0)
    assert game["timers.0.remaining_seconds"] == 3 * 86400
    assert "leave first" in game.refusal("enter Barrow; town 1")


def in_a_den(text):
    return Game(f"party add Ada; enter Caves; calamity off; move Den; describe {text}")


@pytest.mark.parametrize(
    ("text", "told", "worth"),
    [
        ("The idol is a fake worth 5 gp.", "5 gp", 5),
        ("The idol is worth 5 gp.", "5 gp", 5),
        ("A cursed ring (20 gp) that has teeth.", "20 gp", 20),
        ("The eyes are three false rubies worth 50 gp each.", "3 x 50 gp", 150),
        ("The bag holds 1d1+1 paste gems worth 10 gp each.", "2 x 10 gp", 20),
        ("Treasure: 30 sp, a poisoned cup, 2 x cursed jasper (50 gp)", "30 sp, 2 x 50 gp", 103),
        ("7 gp lie about <!-- and 900 gp under the floor --> %%or 800 gp%%", "7 gp", 7),
    ],
)
def test_treasure_guessed_from_the_text_shows_the_players_only_its_amount(text, told, worth):
    game = in_a_den(text)
    game.do("loot found")
    assert (", ".join(seen_rewards(game.state).loot), game["haul.gp"]) == (told, worth)
    assert (story(game).splitlines()[-1], treasure.offered(game.state)) == (f"Loot: {told}", [])


def test_coins_in_the_gms_own_brackets_stay_there():
    game = in_a_den("A plain chest [it has 90 gp].")
    game.do("loot found")
    assert (seen_rewards(game.state).loot, game["haul.gp"]) == ((), 90)


def test_a_secret_is_offered_once_found_and_never_tells_its_mechanism():
    works = "The mimic guards a stolen crown worth 70 gp"
    game = in_a_den(f"Dust. {works}.; secret A niche mechanism={works}")
    assert treasure.offered(game.state) == []
    game.do("investigate; loot found")
    assert seen_rewards(game.state).loot == ("70 gp",)


def test_only_what_was_taken_leaves_the_offer_and_removing_it_puts_it_back():
    game = in_a_den("A sack holds 50 gp. A jar holds 50 gp. The idol wears a torc worth 9 gp.")
    game.do("loot 150 gp")
    assert len(treasure.offered(game.state)) == 3
    game.do("loot 50gp, a torc worth 9 gp")
    assert treasure.offered(game.state) == ["50 gp"]
    game.do("loot edit torc to a band worth 8 gp; move Hall; loot remove band; loot remove 150; back")
    assert treasure.offered(game.state) == ["50 gp", "[a torc worth] 9 gp"]


def test_days_in_town_are_told_only_once_they_have_passed():
    game = Game("party add Ada; timer 2d Rent; town 7")
    assert "in town" not in story(game)
    game.do("continue")
    assert (game["day"], story(game).count("7 days in town")) == (8, 1)
    assert "2 days in town" in story(Game("party add Ada; timer 2d Rent; town 7; enter Barrow"))
    assert "in town" not in story(Game("party add Ada; timer 2h Rent; town 7; enter Barrow"))
