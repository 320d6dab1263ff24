import subprocess
import sys

import pytest

from crawltracker.campaign.demo import open_demo
from crawltracker.session.encounters import sites
from crawltracker.session.steps import unfinished_steps
from crawltracker.settings.toml_files import built_in_rulesets
from crawltracker.views.players.art import seen_art
from tests.game import play


def sentences(campaign):
    return "\n".join(logged.entry.event.sentence() for logged in campaign.log.of_last_action())


@pytest.mark.parametrize("rules", built_in_rulesets())
def test_every_game_opens_in_the_ossuary_with_light_and_a_fight_and_a_room_to_try(rules, tmp_path):
    with open_demo(tmp_path, rules) as demo:
        state = demo.state
        assert (state.rules.name, state.room.key, list(unfinished_steps(state))) == (rules, "6", [])
        assert [light.lit for light in state.lights] == [True, True]
        assert not sites.standing(state)
        assert all(member.hp and member.ac is not None for member in state.party.members)
        assert [part.room for part in seen_art(state).parts if part.room] == ["1", "2", "5", "6"]
        play(demo, "stock 13; rush 7")
        first = sites.standing(demo.state)[0]
        assert "Dead apprentice" in sentences(play(demo, f"attack {first.number} Bo"))
        assert "shovel" in sentences(demo).lower()


def test_changing_the_game_brings_its_numbers_and_lights_as_one_undo_step(tmp_path):
    with open_demo(tmp_path) as demo:
        before = demo.state
        play(demo, "ruleset 5e")
        assert (demo.state.party.members[0].hp, demo.state.party.members[0].ac) == (20, 18)
        assert [(light.die, light.seconds) for light in demo.state.lights] == [(None, 3600)] * 2
        assert "Challenge 1/4" in demo.state.bestiary["dead apprentice"].stats
        play(demo, "undo")
        assert (demo.state.rules, demo.state.party, demo.state.lights) == (before.rules, before.party, before.lights)


def test_no_games_numbers_are_left_behind_by_a_change_of_game(tmp_path):
    def dcs():
        return [secret.dc for secret in demo.state.room.secrets]

    with open_demo(tmp_path, "cairn") as demo:
        assert (dcs(), list(demo.state.dungeon.uses)) == ([None, None], ["encounters"])
        play(demo, "ruleset 5e")
        assert dcs() == [13, 15]
        assert "strength" not in demo.state.party.members[0].scores
        play(demo, "ruleset bx; ruleset shadowdark; ruleset revolver")
        assert (dcs(), sorted(demo.state.dungeon.uses)) == ([13, 15], ["calamities", "encounters"])
        assert demo.state.party.members[0].scores == {"perception": 3}
        assert [light.lit for light in demo.state.lights] == [True, True]
        assert (len(demo.state.dungeons), len(demo.state.tables)) == (1, 2)
        assert [part.room for part in seen_art(demo.state).parts if part.room] == ["1", "2", "5", "6"]


def test_the_game_can_be_changed_after_a_member_has_gone(tmp_path):
    with open_demo(tmp_path) as demo:
        play(demo, "party remove Ada; ruleset cairn")
        assert [member.hp for member in demo.state.party.members] == [4, 3, 2]


def test_it_opens_without_the_picture_libraries(tmp_path):
    code = (
        "import pathlib, sys; from crawltracker.campaign.demo import open_demo; import crawltracker.web.source;"
        " open_demo(pathlib.Path(sys.argv[1])).close(); print(*{'PIL', 'cv2', 'numpy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True).strip() == ""
