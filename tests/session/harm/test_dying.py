"""What each game does at 0 hit points, and what a turn's beginning brings."""

from tests.game import Game

DEN = "enter Caves; rule encounters.on false; move Den"


def at_the_table(rules, script):
    return Game(f"{script.partition('|')[0]}; party add Bo; {DEN}; {script.partition('|')[2]}", rules)


def test_temporary_hit_points_go_first_and_do_not_add_up():
    game = at_the_table("5e", "party add Ada hp=10 | temp Ada 5; temp Ada 3")
    assert game["party.0.temp_hp"] == 5
    game.do("hit Ada 7")
    assert (game["party.0.hp"], game["party.0.temp_hp"]) == (8, 0)


def test_death_saves():
    def after(*faces):
        game = at_the_table("5e", "party add Ada hp=10 | hit Ada 12")
        game.do("; ".join(f"death Ada total={face}" for face in faces))
        return game["party.0.presence"], game["party.0.hp"], game["party.0.dying"]

    assert after(10, 9) == ("here", 0, {"successes": 1, "failures": 1})
    assert after(9, 1) == ("dead", 0, None)
    assert after(2, 20) == ("here", 1, None)
    assert after(10, 11, 19) == ("here", 0, None)


def test_damage_at_0_is_a_failure_and_massive_damage_kills():
    game = at_the_table("5e", "party add Ada hp=10 ac=9 | foe goblin; hit Ada 19; condition Ada stable")
    assert "stable" in game.refusal("death Ada")
    game.do("attack 1 Ada", [20, 1, 1])
    assert game["party.0.dying"] == {"successes": 0, "failures": 2}
    assert at_the_table("5e", "party add Ada hp=10 | hit Ada 20")["party.0.presence"] == "dead"


def test_a_death_save_is_asked_for_on_their_turn_and_takes_only_a_face():
    game = at_the_table("5e", "party add Ada hp=5 | foe ogre; fight start totals=Bo 40, Ada 39; hit Ada 5")
    assert "death save" in game.do("fight next")
    assert "cannot show 0" in game.refusal("death Ada total=0")
    assert "death save" not in game.do("fight next")


def test_any_return_of_hit_points_ends_dying():
    for cure in ("heal Ada 1", "party set Ada hp=2", "heal all 99"):
        game = at_the_table("shadowdark", f"party add Ada hp=4 | hit Ada 4; {cure}; turn")
        assert (game["party.0.presence"], game.state.party.members[0].condition) == ("here", "")


def test_concentration_names_its_dc():
    game = at_the_table("5e", "party add Ada hp=200 | condition Ada concentrating on Bless")
    assert [game.do(f"hit Ada {points}").split()[-1] for points in (4, 27, 90)] == ["10", "13", "30"]
    assert "no longer concentrating" in game.do("hit Ada 80")


def test_a_timer_runs_for_its_rounds_and_then_kills():
    game = at_the_table("shadowdark", "party add Ada hp=4 constitution=1 | foe goblin; fight start totals=Bo 40")
    game.do("hit Ada 4", [2])
    assert game["party.0.dying"] == {"rounds": 3}
    game.do("death Ada total=19; fight round; fight round")
    assert game["party.0.dying"] == {"rounds": 1}
    assert "time has run out" in game.do("fight round")
    assert game["party.0.presence"] == "dead"


def test_where_the_rules_leave_death_to_the_gm_a_timer_ends_in_a_banner():
    game = at_the_table("bx", "party add Ada hp=4 | fight start; hit Ada 9; condition Ada dying 2 rounds; fight round")
    game.do("fight round")
    assert (game.log[-1].event.headline, game["party.0.presence"]) == ("Dying", "here")


def test_damage_past_0_comes_off_a_members_strength():
    game = at_the_table("cairn", "party add Ada hp=3 strength=10")
    assert "8 or under" in game.do("hit Ada 5")
    assert "critical damage" not in game.do("save Ada str", [8])
    assert "takes critical damage" in game.do("hit Ada 1; death Ada total=8")
    game.do("hit Ada 7")
    assert (game["party.0.strength"], game["party.0.presence"]) == (0, "dead")


def test_untended_critical_damage_kills_a_mouse_in_six_turns():
    hurt = "party add Ada hp=3 strength=10 | hit Ada 5; death Ada total=15"
    assert at_the_table("mausritter", f"{hurt}; wait 50m")["party.0.presence"] == "here"
    assert at_the_table("mausritter", f"{hurt}; wait 1h")["party.0.presence"] == "dead"
    assert at_the_table("mausritter", f"{hurt}; condition Ada stable; wait 1h")["party.0.presence"] == "here"


def test_a_foe_that_fails_against_critical_damage():
    cairn = at_the_table("cairn", "party add Ada | foe goblin; fight start; hit 1 5")
    mice = at_the_table("mausritter", "party add Ada | foe rat; fight start; hit 1 4")
    assert mice["encounter.morale"] == "steady"
    for game in (cairn, mice):
        game.do("save 1 str", [19])
    assert (cairn["encounter.foes.0.state"], mice["encounter.morale"]) == ("dead", "due")


def test_mausritters_morale_is_due_at_every_loss():
    game = at_the_table("mausritter", "party add Ada | foe 9 rats; fight start")
    for number in (1, 2, 3):
        game.do(f"defeat {number}")
        assert game["encounter.morale"] == "due"
        game.do("morale", [1])


def test_initiative_is_given_before_the_fight_and_surprise_hinders_it():
    def order(script, dice):
        game = Game(f"party add Ada; {DEN}; initiative Ada 15; foe ogre", "5e")
        game.do(script, dice)
        return game["encounter.initiative"]

    assert order("fight start", [17]) == ["Ogre", "Ada"]
    assert order("surprise foes; fight start", [17, 4]) == ["Ada", "Ogre"]
    assert order("fight start; initiative ogres 3", [17]) == ["Ada", "Ogre"]


def test_a_round_runs_from_the_turn_on_which_a_condition_was_given():
    game = Game(f"party add Ada; {DEN}; foe Vat imp, hp 20; initiative Vat imp 30; fight start; fight next", "5e")
    game.do("condition 1 stunned 1 round; fight next")
    assert (game["encounter.acting"], game["encounter.foes.0.conditions"]) == ("Vat imp", ["stunned"])
    game.do("fight next")
    assert game["encounter.foes.0.conditions"] == []


def test_death_saves_are_asked_for_after_the_fight_until_they_are_settled():
    game = at_the_table("5e", "party add Ada hp=10 | foe goblin; fight start; hit Ada 10")
    assert "Ada must make a death save" in game.do("fight end")
    assert "Ada must make a death save" in game.do("turn")
    assert "must make a death save (2 successes, 0 failures)" in game.do("death Ada total=10; death Ada total=10")
    assert "must" not in game.do("death Ada total=10; turn")


def test_the_stable_wake_and_heal_in_town_and_the_dying_do_not():
    game = at_the_table("5e", "party add Ada hp=10; party add Cy hp=9 | hit Ada 10; hit Cy 9; condition Ada stable")
    game.do("leave; town 2")
    assert [game["party.0.hp"], game["party.1.hp"]] == [10, 0]
    assert game.state.party.named("Ada").condition == ""
