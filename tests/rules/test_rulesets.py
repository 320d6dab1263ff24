import pytest

from crawltracker.rules.refusal import Refusal
from crawltracker.rules.ruleset import house_rules
from crawltracker.settings.toml_files import built_in_rulesets, load_ruleset
from tests.game import Game

HOUSE = 'name = "Café rules"\nbase = "bx"\n\n[calamity]\non = true\nstart = 30\n\n[lights]\n"fée" = "45m"\n'


@pytest.mark.parametrize(
    "saved",
    [
        HOUSE.encode(),
        HOUSE.replace("\n", "\r\n").encode("utf-8-sig"),
        HOUSE.encode("cp1252"),
        HOUSE.encode("utf-16"),
        (
            "# Our rules\n\n\n"
            + HOUSE.replace("[calamity]", "[Calamity]").replace("start", "START").replace('"bx"', '"BX"')
        ).encode(),
    ],
)
def test_a_file_overrides_its_base_however_it_was_saved(tmp_path, saved):
    (tmp_path / "house.toml").write_bytes(saved)
    rules = load_ruleset(str(tmp_path / "house.toml"))
    assert (rules.name, rules.calamity.start, rules.lights["fée"], rules.lights["torch"]) == (
        "Café rules",
        30,
        "45m",
        "1h",
    )


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        ("[calamity]\nstart = 5000", ["calamity.start", "limit is 1000"]),
        ("[calamity]\nstrat = 5", ["calamity.strat", "calamity.start"]),
        ("[calamity]\nrepeat_on = [1,2,3,4,5,6,7,8]", ["calamity.repeat_on", "every face", "line 2"]),
        ('base = "bx"\n\n[encounters]\n# None.\nencounter_on = []', ["line 5", "no other outcome"]),
        ('base = "tension"\npool.strikes_on = []', ["line 2", "never"]),
        ('base = "hazard"\n[encounters]\nevery = "1h"\ndie = 4', ["line 4", "omen_on", "d4"]),
        ('[calamity]\noutcome = "doom"', ["line 2", "'encounter'"]),
        ('[calamity]\noutcome = "reminder"', ["line 2", "words"]),
        ("[pool]\ntriggers = []", ["line 2", "sets it off"]),
        ('[check]\nevery = "1s"', ["check.every", "a round"]),
        ('[check]\nevery = "soon"', ["check.every", "10m"]),
        ("[usage]\nfails_on = []", ["usage.fails_on", "d4"]),
        ('[lights]\ntorch = "d7"', ["lights.torch", "usage.chain"]),
        ('[terrain.forest]\ntop_pace = "brisk"', ["terrain.forest.top_pace", "'slow'"]),
        ("[terrain.lava]\nforage = 30", ["terrain.lava.top_pace", "missing"]),
        ('base = "od&d"', ["od&d", "revolver"]),
        ("[calamity", ["TOML", "line 1"]),
        ("[calamity]\nrepeat_on = [7, 8\n\n", ["TOML", "line 2"]),
    ],
)
def test_a_wrong_ruleset_names_the_file_the_key_and_what_is_allowed(tmp_path, text, causes):
    (tmp_path / "house.toml").write_text(text)
    with pytest.raises(Refusal) as refused:
        load_ruleset(str(tmp_path / "house.toml"))
    assert all(part in str(refused.value) for part in ["house.toml", *causes]), refused.value


@pytest.mark.parametrize("name", built_in_rulesets())
def test_every_value_has_a_note_and_reads_back_as_it_is_shown(name):
    rules = load_ruleset(name)
    for key, value in house_rules.values(rules).items():
        assert house_rules.note_on(key)
        assert house_rules.overridden(house_rules.as_written(rules), {key: value}) == rules


@pytest.mark.parametrize(
    ("key", "typed", "shown"),
    [("coins.sp", ".5", "0.5"), ("calamity.start", "+30", "30"), ("calamity.on", "No", "false")],
)
def test_a_value_may_be_typed_loosely(key, typed, shown):
    assert house_rules.values(Game(f"rule {key} {typed}").state.rules)[key] == shown


def test_a_new_calamity_die_still_repeats_on_its_top_face():
    assert Game("rule calamity.die d6").state.rules.calamity.repeat_on == (6,)


def test_carry_over_and_no_restart():
    game = Game("rule calamity.carry_over on; rule calamity.restart_on_enter off; enter A; calamity 2")
    game.do("wait 30m; leave; enter A", [7])
    assert (game["calamity.value"], game["calamity.fired"]) == (15, 1)


def test_a_repeat_may_roll_the_lights_again():
    game = Game("party add Ada; rule calamity.repeat_rolls_lights true; enter A; light Ada")
    game.do("wait 30m", [5, 8, 1, 3])
    assert (game["lights.0.die"], game["calamity.value"]) == (4, 9)


def test_a_new_cadence_and_the_odds_apply_from_now():
    game = Game(
        "enter A; wait 10m; rule check.every 20m; rule calamity.die 10; rule calamity.repeat_on none; calamity 9"
    )
    assert game["calamity.odds.0"] == pytest.approx(0.2)
    game.do("wait 10m", [4])
    assert game["calamity.value"] == 5


def test_major_dungeons_pass_an_omen_and_stop_at_an_encounter():
    game = Game("enter A; tables add T results=2d1 rats; tables use T for encounters; stealth on", "revolver-major")
    assert "Encounter: 2 (2d1) rats (" in game.do("wait 2h", [2, 5, 1])
    assert (game["time"], game["unfinished_seconds"], game["calamity.odds"]) == ("09:30", 1800, [0] * 6)
    assert "omen" in game.kinds


def test_bx():
    game = Game("party add Ada; enter A; light Ada; light Ada lantern", "bx")
    assert [light["remaining_seconds"] for light in game["lights"]] == [3600, 4 * 3600]
    assert "without a rest" in game.do("wait 6 turns", [4, 4, 4])
    assert [light["kind"] for light in game["lights"]] == ["lantern"]
    assert (game.takes("fight 2"), game.takes("rest", [4])) == (600, 600)
    assert "without a rest" not in game.do("wait 50m", [4, 4])


def test_5e():
    game = Game("party add Ada; exhaustion 2; light Ada; light Ada candle; light Ada lantern", "5e")
    assert [light["remaining_seconds"] for light in game["lights"]] == [3600, 3600, 6 * 3600]
    assert (game.takes("rest"), game["party.0.exhaustion"]) == (3600, 2)
    assert (game.takes("douse Ada; rest long"), game["party.0.exhaustion"]) == (8 * 3600, 1)
