"""No run of blows, saves and turns leaves a fight in a state that cannot be."""

import random
from contextlib import suppress

import pytest

from crawltracker.rules.refusal import Refusal
from crawltracker.views.status import status
from tests.game import Game, lines

PARTY = (
    "party add Ada hp=6 ac=3 strength=5 level=3; party add Bo hp=4 ac=2; party add Cy; enter Caves; move Hall; move Den"
)
COMMANDS = lines(
    "foe 2 ghouls; foe troll; foe Blob; fight start; fight next; fight next; fight round; fight end; flee; move "
    "Den; attack all Ada; attack all Ada, Bo, Cy advantage; attack 1 Bo; hit Ada 4; hit party 3 critical; hit 1 "
    "7; heal Ada 2; temp Bo 3; death Ada; death Bo; death Cy; condition Ada stable; condition party dying 1 "
    "round; condition 1 held 1 round; save all str; save all spells damage=2d6; save all dex dc=12 damage=9; turn "
    "undead Ada; surprise party; initiative Bo 9; split Bo; group; regroup; party back Ada; party back Bo; wait "
    "1h; rest long; morale "
)


@pytest.mark.parametrize("rules", ["bx", "5e", "shadowdark", "cairn", "mausritter"])
@pytest.mark.parametrize("seed", range(3))
def test_hit_points_and_dying_stay_in_bounds(rules, seed):
    game, choice = Game(PARTY, rules, seed), random.Random(seed).choice
    for _ in range(150):
        with suppress(Refusal):
            game.do(choice(COMMANDS))
        for member in game.state.party.members:
            assert 0 <= (member.hp or 0) <= (member.max_hp or 0) and (member.strength or 0) >= 0
            assert not member.dying or (not member.hp and max(member.dying.failures, member.dying.successes) < 3)
        assert status(game.state)["party"]
