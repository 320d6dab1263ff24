from collections import Counter
from random import Random

import pytest

from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.refusal import Refusal
from crawltracker.session.encounters import sites
from crawltracker.views.players.encounters import seen_fight
from crawltracker.views.status import status, summary
from tests.game import lines, new_campaign, play

COMMANDS = lines(
    "foe 3 goblins; foe Shade; foe 2 Lurker, 4 HP, 1 Armor, 6 STR, 9 WIL; foe 1d4 wolves room=Den; encounter; "
    " fight start; fight round; fight next; fight end; fight 2; flee; hit 1 3; hit 2-4 5; hit all 9; heal 1 2;"
    " hit Ada 4; defeat 2; kill 3; morale; surprise party; reaction; condition 1,Bo prone 1 round; foe remove 1;"
    " foe clear; foe stats 1 hp 5; initiative foes; fight start;"
    " initiative Ada; move Hall; move Den; back; turn; leave; enter Caves; split Bo;"
    " group; regroup; encounter give Bo; party dead Bo; party back Bo; room remove Den; loot 2d6 sp; bank; town 1;"
    " share foes; stage 6 forest; travel; hex s; rule initiative.order each; rule initiative.order sides; undo"
)


@pytest.mark.parametrize("rules", ["revolver", "bx", "5e", "cairn", "shadowdark"])
def test_any_play_keeps_foes_and_their_sites_in_step_and_is_saved(rules):
    chance, played = Random(rules), Counter()
    with new_campaign("party add Ada hp=9; party add Bo; enter Caves; move Hall; move Den", rules=rules) as campaign:
        for command in chance.choices(COMMANDS, k=200):
            try:
                play(campaign, command)
            except Refusal:
                continue
            played[command.split()[0]] += 1
            state = campaign.state
            listed = {sites.foe_key(key, number) for key, site in state.sites.items() for number in site.numbers}
            assert listed == set(state.foes)
            assert all(0 <= foe.hp <= foe.max_hp for foe in state.foes.values() if foe.hp is not None)
            assert (status(state)["encounter"] is None) == (not sites.foes_at(state)) or state.groups, command
            assert summary(state) and (seen_fight(state) is None or sites.foes_at(state))
        path, state = campaign.path, campaign.state
    assert played["hit"] and played["fight"]
    with Campaign(path) as reopened:
        assert (reopened.state.foes, reopened.state.encounter) == (state.foes, state.encounter)
