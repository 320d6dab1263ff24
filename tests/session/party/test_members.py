from tests.game import Game


def test_a_list_of_names_as_a_gm_writes_it():
    game = Game("party add-all Ada, Iron Mount, Dee (Hireling), Mule mount; party add Eli (hireling)")
    assert [(member["name"], member["role"]) for member in game["party"]] == [
        ("Ada", "character"),
        ("Iron Mount", "character"),
        ("Dee", "hireling"),
        ("Mule", "mount"),
        ("Eli", "hireling"),
    ]


def test_a_newcomer_inherits_nothing_from_one_who_had_the_name():
    game = Game("party add Ada; party add Bo; stage 48 forest; gather Bo; party remove Bo; party add Bo")
    assert "Bo's Survival" in game.do("gather Bo")


def test_hit_points_are_optional_and_never_above_their_most():
    game = Game("party add Ada hp=9; party add Bo; party set Ada hp=4")
    assert [(member["hp"], member["max_hp"]) for member in game["party"]] == [(4, 9), (None, None)]
    game.do("party set Ada max-hp=3")
    assert game["party.0.hp"] == 3


def test_six_levels_of_exhaustion_raise_a_banner_in_5e_and_kill_nobody():
    game = Game("party add Ada; exhaustion 5", rules="5e")
    assert "deadly_exhaustion" not in game.kinds
    assert "6 levels are death" in game.do("exhaustion 1")
    assert game.log[-1].event.headline and game["party.0.presence"] == "here"
    assert "death" not in Game("party add Ada").do("exhaustion 9")


def test_a_magical_light_is_called_one():
    assert Game("party add Ada").do("light Ada magical") == "Ada lights a magical light (no set time)"


def test_hit_points_and_armour_class_may_follow_a_name_in_any_order():
    game = Game("party add-all Ada 8 hp AC 2, Bo AC 14 6hp, Cy 4/5 ac7, Dee (hp 3) (hireling), Mac 2, R2 D2")
    assert [(each["name"], each["hp"], each["max_hp"], each["ac"]) for each in game["party"]] == [
        ("Ada", 8, 8, 2), ("Bo", 6, 6, 14), ("Cy", 4, 5, 7), ("Dee", 3, 3, None),
        ("Mac 2", None, None, None), ("R2 D2", None, None, None),
    ]  # fmt: skip
