import pytest
from pytest import approx

from crawltracker.language.commands import parse
from crawltracker.settings.toml_files import built_in_rulesets
from crawltracker.views.costs import cost, move_cost
from crawltracker.views.danger import light_warning
from crawltracker.views.rules_in_force import rules_in_force
from tests.game import Game


def delve(rules, script=""):
    return Game(f"party add Ada; party add Bo; enter Mine; {script}", rules)


def brought(game, script, dice):
    before = len(game.log)
    game.do(script, dice)
    return [kind for kind in game.kinds[before:] if kind in ("encounter", "calamity", "omen", "danger_reminder")]


@pytest.mark.parametrize(
    ("start", "dice", "value", "outcomes"),
    [
        (20, [6, 2], 12, []),
        (8, [5], 3, ["omen"]),
        (9, [6, 1], 2, []),  # It passes 3, and only where it ends counts.
        (4, [4], 3, ["omen"]),
        (6, [6, 1], 20, ["encounter"]),  # A 6 that lands on 0 is rolled again.
        (5, [6], 20, ["encounter"]),
    ],
)
def test_the_underclock(start, dice, value, outcomes):
    game = delve("underclock", f"calamity {start}")
    assert (brought(game, "turn", dice), game["calamity.value"]) == (outcomes, value)


def test_the_tension_pool_fills_is_rolled_and_empties():
    game = delve("tension")
    assert (brought(game, "noise", [1]), game["pool"]) == (["calamity"], 0)
    assert (brought(game, "wait 20m; noise", [1, 1]), game["pool"]) == (["calamity"], 2)
    assert (brought(game, "wait 1h", [2, 2, 1, 2, 1, 2]), game["pool"]) == (["calamity"], 0)
    assert (game["calamity.fired"], game["unfinished_seconds"]) == (3, 1200)
    assert (brought(game, "pool 5; pool +1", [2] * 6), game["pool"]) == ([], 0)
    game.do("turn; leave; enter Mine")
    assert (game["pool"], delve("bx")["pool"]) == (0, None)


def test_the_hazard_die_burns_lights_without_rolling_them():
    game = delve("hazard", "light Ada; light Bo lantern")
    assert brought(game, "wait 40m", [6, 2, 4, 5]) == ["danger_reminder", "danger_reminder", "omen"]
    assert [light["die"] for light in game["lights"]] == [4, 8]
    game.do("wait 1h", [3, 3, 3])
    assert (game["dark"], game["unfinished_seconds"]) == (True, 1800)


def test_noise_is_a_check_out_of_turn_that_leaves_the_cadence_alone():
    game = delve("mausritter", "move; investigate")
    assert brought(game, "noise", [2]) == ["omen"]
    assert (brought(game, "turn", [1]), game["time"]) == (["encounter"], "08:30")
    assert delve("revolver").do("noise", [3]) == "Noise: calamity −3, now 17"
    assert "sets nothing off" in delve("5e").refusal("noise")


def test_cairn_rolls_on_what_the_party_does():
    game = delve("cairn")
    game.do("move A; move B; move C; move D", [])
    assert brought(game, "wait 20m", [6, 2]) == ["omen"]
    assert brought(game, "move Pit direction=down", [4]) == ["danger_reminder"]
    assert brought(game, "rush D", [1]) == ["encounter"]  # A rush and a change of level are one check.
    game.do("rest safe", [])


def test_shadowdark_counts_crawling_rounds_from_the_last_check():
    game = delve("shadowdark", "light Ada")
    assert game.takes("turn; turn; turn", [6]) == 18 * 60
    game.do("turn; turn", [])
    game.do("danger risky; turn", [6])  # It was overdue.
    game.do("turn", [])
    game.do("wait 2h", [])  # The torch goes out half way.
    assert (brought(game, "continue", [3]), game["unfinished_seconds"]) == (["encounter"], 0)
    assert (game["dark"], game["danger_level"]) == (True, "deadly")


def test_shadowdark_a_wait_starts_the_count_again():
    game = delve("shadowdark", "light Ada; turn; turn")
    assert brought(game, "wait 5m", [4]) == []
    assert game.takes("turn; turn", []) == 12 * 60
    assert brought(game, "turn", [3]) == []
    game.do("rest safe 10m; light Ada magical", [])
    assert (brought(game, "wait 24h", [4]), game["day"]) == ([], 2)
    assert "unsafe, risky or deadly" in game.refusal("danger cosy")
    assert "no levels" in delve("bx").refusal("danger risky")


def test_two_groups_that_wait_out_the_same_time_have_one_check():
    game = delve("shadowdark", "light Ada; move; split Bo")
    game.do("wait 10m; group Ada; wait 10m", [6])


def test_a_procedure_of_ones_own(tmp_path):
    (tmp_path / "alarm.toml").write_text(
        'base = "5e"\n[pool]\non = true\nname = "Alarm"\ntriggers = ["move", "fight"]\nsize = 2\ndie = 4\n'
        'strikes_on = "1-2"\noutcome = "encounter"\nreminder = "The bell rings"\n'
    )
    game = delve(str(tmp_path / "alarm.toml"), "wait 3h; move")
    assert (game["pool"], game["danger_odds.0"]) == (1, 0.75)
    assert brought(game, "fight 2", [4, 2]) == ["danger_reminder", "encounter"]


@pytest.mark.parametrize(
    ("rules", "script", "command", "checks", "trouble"),
    [
        ("underclock", "calamity 5", "turn", 1, 1 / 6),
        ("tension", "pool 4", "wait 20m", 2, 1 - (5 / 6) ** 6),
        ("cairn", "move A", "move B", 0, 0),
        ("cairn", "move A", "rush B", 1, 1 / 6),
        ("cairn", "move A", "wait 30m", 3, 1 - (5 / 6) ** 3),
        ("shadowdark", "light Ada", "rest 50m", 1, 1 / 2),
        ("shadowdark", "light Ada", "move time=36m", 2, 11 / 36),
        ("shadowdark", "", "move time=12m", 2, 11 / 36),
        ("bx", "", "rest safe 8h", 0, 0),
    ],
)
def test_the_cost_of_an_action_is_what_it_then_rolls(rules, script, command, checks, trouble):
    game = delve(rules, script)
    price = cost(game.state, parse(command, game.state))
    assert (price.checks, price.calamity + price.encounter) == (checks, approx(trouble))
    before = game.kinds.count("check")
    game.do(command)
    while game["unfinished_seconds"]:
        game.do("continue")
    assert game.kinds.count("check") - before == checks


@pytest.mark.parametrize(
    ("rules", "script", "warning"),
    [
        ("revolver", "light Ada", ""),
        ("revolver", "light Ada d4", "50% dark"),
        ("revolver", "light Ada d4; light Bo magical", ""),
        ("hazard", "light Ada", "17% dark"),
        ("5e", "light Ada; wait 49m", ""),
        ("5e", "light Ada; wait 50m", "dark in 10"),
    ],
)
def test_a_warning_comes_before_the_last_light_can_go_out(rules, script, warning):
    given = light_warning(delve(rules, script).state)
    assert warning in given
    assert bool(given) == bool(warning)


@pytest.mark.parametrize("rules", ["revolver", "bx", "tension", "shadowdark"])
def test_a_safe_year_passes_however_often_checks_come(rules):
    game = delve(rules, "rule check.every 6s; rule encounters.every 6s; rule pool.every 6s; rule rest.reminder 6s")
    assert game.takes("rest safe 365d") == 365 * 86400


def test_a_move_is_not_priced_as_a_wait():
    cairn, shadowdark = delve("cairn", "move").state, delve("shadowdark", "light Ada").state
    assert [move_cost(cairn, 600, rush).checks for rush in (False, True)] == [0, 1]
    assert move_cost(shadowdark, 360, rush=False).encounter == 0


def test_a_year_of_checks_that_never_interrupt_names_a_limit():
    game = delve("revolver", "rule check.every 6s; rule calamity.outcome omen")
    assert "The limit is 12,000" in game.refusal("wait 365d")


@pytest.mark.parametrize("name", built_in_rulesets())
def test_the_help_speaks_only_of_what_applies(name):
    rules = Game(rules=name).state.rules
    text = " ".join(f"{subject} {words}" for subject, words in rules_in_force(rules).items()).lower()
    assert ("calamity" in text) == (name in ("revolver", "tension"))
    assert ("usage die" in text) == (name in ("revolver", "revolver-major", "hazard"))
    assert ("wall clock" in text) == (name == "shadowdark")


@pytest.mark.parametrize(("rules", "words"), [("underclock", "−5, now below 0"), ("revolver", "−5, now 0")])
def test_running_out_reads_as_0_only_where_0_is_the_end(rules, words):
    game = delve(rules, "calamity 2")
    game.do("noise", [5])
    assert any(entry.event.sentence().endswith(words) for entry in game.log)
