"""A split party together with fights, deaths, danger, real dice, undo and the way out."""

from contextlib import suppress
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawltracker.language.commands import parse
from crawltracker.rules.refusal import Refusal
from crawltracker.session.encounters import initiative, sites
from crawltracker.settings.toml_files import built_in_rulesets
from tests.game import Game, lines, new_campaign, play

PARTY = "party add Ada hp=9; party add Bo hp=7; party add Cy; enter Barrow"
START = f"{PARTY}; light Ada magical; light Bo magical; move Hall"
QUIET = f"rule calamity.on false; rule encounters.on false; {START}"
BO_FIGHTS = "split Bo; move Crypt; foe 2 goblins; fight start; fight round"


@pytest.fixture
def game():
    return Game(QUIET)


def test_a_fight_waits_while_another_group_acts(game):
    game.do(f"{BO_FIGHTS}; group Ada")
    assert not sites.in_an_encounter(game.state)
    game.do("investigate; group Bo")
    assert (game.state.clock.rounds, len(sites.standing(game.state))) == (1, 2)
    assert game.takes("fight round; hit 1 99; hit 2 99; fight end") == 0
    assert game.kinds.count("fought") == 1


def test_those_who_join_a_fight_roll_initiative_at_once():
    game = Game(f"{QUIET}; {BO_FIGHTS}; group Ada; rush Crypt", rules="5e")
    order = {initiative.name_of(game.state, turn) for turn in initiative.live_order(game.state)}
    assert (order, game.state.clock.rounds) == ({"Ada", "Bo", "Cy", "Goblin Warrior"}, 1)


@pytest.mark.parametrize("command", ["regroup", "leave", "party dead Bo", "party away Bo", "party remove Bo"])
def test_a_fight_that_is_broken_off_elsewhere_costs_no_time(game, command):
    game.do(f"{BO_FIGHTS}; group Ada")
    assert game.takes(command) == 0
    assert (len(game["groups"]), game.state.clock.rounds) == (1, None)
    assert [entry.place for entry in game.log if entry.event.kind == "fought"] == ["2"]
    assert len(sites.standing(game.state, "1/2")) == 2


def test_regrouping_leaves_the_present_fight_going(game):
    game.do(f"{BO_FIGHTS}; group Ada; foe 3 wolves; fight start; regroup")
    assert (game.state.clock.rounds, len(sites.standing(game.state)), len(game["order"])) == (0, 3, 3)


def test_a_death_in_another_group_is_logged_where_it_happened(game):
    game.do("split Bo, Cy; move Crypt; group Ada; party dead Cy")
    assert (game.log[-1].place, game.log[-1].group, game["room.name"]) == ("2", "Bo and Cy", "Hall")


def test_the_death_of_the_last_of_the_present_group_ends_its_fight(game):
    game.do(BO_FIGHTS)
    assert game.takes("party dead Bo") == 0
    assert (game["room.name"], game["order"], game.state.clock.rounds) == ("Hall", [["Ada"], ["Cy"]], None)
    assert "2 goblins" in game.do("move Crypt").lower()


def test_a_scout_sneaks_alone(game):
    game.do("split Bo; stealth on; move Crypt; group Ada")
    assert not game.state.delve.stealth
    game.do("group Bo")
    assert game.state.delve.stealth
    game.do("move Hall")
    assert not game.state.delve.stealth


def test_a_name_given_twice_counts_once(game):
    assert "whole group" in game.refusal("split Ada, Bo, Cy, Cy")
    assert game.do("split Bo, Cy, Bo") == "Bo and Cy split off"


def test_a_condition_runs_on_its_own_groups_time(game):
    game.do("split Bo; move Crypt; foe 2 goblins; fight start; condition 1 held 2 rounds; group Ada; investigate")
    game.do("group Bo; fight round")
    assert sites.standing(game.state)[0].conditions == ("held",)
    game.do("fight round")
    assert sites.standing(game.state)[0].conditions == ()


def test_two_groups_camp_through_one_night(game):
    game.do("split Bo; camp; group Ada; camp")
    assert (game["day"], game["time"], game["groups.0.behind_seconds"]) == (2, "08:00", 0)


def test_a_group_that_walks_out_waits_and_the_last_takes_everyone_out(game):
    game.do("move Crypt; split Bo")
    assert "Bo waits at the way out" in game.do("out")
    assert (game["dungeon"], [group["room"] for group in game["groups"]]) == ("Barrow", ["2", "1"])
    game.do("group Ada; out")
    assert (game["dungeon"], game["time"], len(game["order"])) == (None, "08:30", 3)


def test_an_encounter_meets_the_group_that_moved_the_clock_and_can_be_handed_on():
    game = Game(f"{START}; rule encounters.every 10m; rule encounters.encounter_on 1,2,3,4,5,6; split Bo", rules="bx")
    game.do("move Crypt")
    met = next(entry for entry in game.log if entry.event.kind == "encounter")
    assert (met.group, met.place) == ("Bo", "2")
    game.do("encounter give Ada")
    assert (game["room.name"], sites.standing(game.state, "1/2")) == ("Hall", [])
    assert sites.standing(game.state)


@pytest.mark.parametrize("rules", built_in_rulesets())
def test_time_that_two_groups_share_brings_the_danger_of_one(rules):
    def wait_an_hour(game):
        game.do("wait 1h")
        while game["unfinished_seconds"]:
            game.do("continue")

    together, apart = Game(START, rules), Game(f"{START}; split Bo", rules)
    wait_an_hour(together)
    wait_an_hour(apart)
    assert [kind for kind in apart.kinds if kind != "split"] == together.kinds
    assert apart.takes("group Ada; wait 1h", dice=[]) == 0
    assert (apart.state.calamity, apart.state.danger) == (together.state.calamity, together.state.danger)


def test_a_real_time_torch_burns_once_for_a_wait_that_two_groups_share():
    game = Game(f"{PARTY}; light Ada; move Hall; split Bo", rules="shadowdark")
    game.do("wait 20m", dice=[6])
    game.do("group Ada; wait 20m", dice=[])
    assert game["lights.0.remaining_seconds"] == 40 * 60


def test_undo_and_redo_cross_a_split_a_fight_a_death_and_a_join():
    campaign = new_campaign(QUIET)
    states = [campaign.state]
    script = f"{BO_FIGHTS}; group Ada; split Cy; move Well; party dead Cy; move Crypt"
    for line in lines(script):
        states.append(play(campaign, line).state)
    assert not campaign.state.groups
    for verb, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            campaign.perform(parse(verb, campaign.state))
            assert campaign.state == state
    campaign.close()


FREE = lines("split Ada; split Bo; split Cy; group; regroup; party dead Bo; party back Bo; encounter give Ada")
BUSY = lines("rush Hall; rush Crypt; move Well; foe 2 goblins; encounter; fight start; fight round; hit 1 99; flee")


@given(st.sampled_from(["bx", "5e", "cairn"]), st.lists(st.sampled_from(FREE + BUSY), max_size=30))
def test_among_foes_too_shuffling_the_groups_takes_no_time_and_loses_nobody(rules, commands):
    game = Game(f"{START}; split Cy", rules)
    for command in commands:
        with suppress(Refusal):
            assert game.takes(command) == 0 or command in BUSY
        groups = [group["members"] for group in game["groups"]]
        assert all(groups)
        assert sorted(chain(*groups)) == [member.name for member in game.state.party.everyone]
