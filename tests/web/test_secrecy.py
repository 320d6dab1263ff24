"""Nothing that is the GM's alone reaches the players: not by the server, the exports or their terminal."""

import json
import random
from contextlib import closing, suppress

import pytest
from textual.geometry import Size

from crawltracker.campaign import exports, imports
from crawltracker.rules.prep import Repair, Review
from crawltracker.rules.refusal import Refusal
from crawltracker.ui.players.panels import PANELS, PlayersView
from crawltracker.views.players import shared, shared_log
from tests.game import lines, new_campaign, play
from tests.web.markers import MARK, NUMBER, plant
from tests.web.serving import Watcher, fetched, served

KEY = f"""# Dungeon: {MARK} title

- Calamities: {MARK} table
- Encounters: {MARK} table

## Room 1: {MARK} name

{MARK} text

- Entrance: yes
- Feature: {MARK} feature
- Trap: Pit
  - Hint: {MARK} hint
- Exit: 2, east, locked
- Exit: {MARK}, south, secret

## Room 2: Other

- Foe: 2 rats

## Room {MARK}: Beyond

- Secret: Unfound

## Table: {MARK} table

- 1: {MARK} result
"""
SETUP = (
    "party add Ada perception=99 hp=9; party add Bo; party add Cy; supply rations 9; timer every 50m Patrol;"
    " dungeon add Mine hex=1009; hex key 1009 name=Fen; point 1009 Bell hidden=yes; stage 30 forest;"
    f" challenge 1 obstacle Rocks; monster add Ogre AC 5 HD 4; enter {MARK} title; light Ada; move 1; calamity 900;"
    f" describe {MARK} text\n\nA purse of 7 gp.; loot found; foe 3 goblins AC 6 HD 1; fight start;"
    " condition 1 asleep for 3h; party set Cy hp=0 max-hp=4"
)
PLAY = lines(
    f"enter {MARK} title; move 1; move 1; move 2; rush 1; rush 2; continue; continue; leave; note {MARK};"
    f" wait 3h; calamity 0; encounter; table {MARK} table; mark {MARK}; describe {MARK}; feature {MARK}; hex n; hex s;"
    f" room add {MARK} new; forage; delay 1h {MARK}; light Ada; drop Ada; party dead Bo; correct place 2; out; trap;"
    f" split Cy; group; regroup; fight start; fight round; hit 1 2; kill 2; fight end; flee; morale; force 2; listen 2;"
    f" loot 5 gp, a ring [{MARK}]; bank; roll d6 {MARK};"
    f" condition Ada {MARK}; attack 1 Ada; hit Ada 20; heal Ada 3; stock; town 1; travel"
)


def _exported(campaign, request):
    return "".join(exports.pieces(campaign, request))


def prepared(folder, name="Test"):
    (folder / "key.md").write_text(KEY)
    (folder / "hexes.txt").write_text('0303 forest "Wood"\n0304 swamp\n0305 hill\n')
    campaign = new_campaign("", name)
    review = Review(repairs=(Repair(action="rename", room="2 Other", key="2", name="Other"),))
    campaign.perform(imports.importing(imports.Request(folder / "key.md", review=review).prep()))
    return play(campaign, f"import {folder / 'hexes.txt'} as=hexes; {SETUP}")


def all_that_is_served(address):
    with closing(Watcher(address)) as watcher:
        pages, headers = [watcher.view()], str(watcher.response.headers)
    while bookmark := pages[-1]["earlier"]:
        pages.append(json.loads(fetched(f"{address}log?before={bookmark[0]},{bookmark[1]}")))
    return f"{headers} {json.dumps(pages)} {fetched(f'{address}map')} {fetched(address)}"


def all_else_that_they_see(campaign):
    view = PlayersView(shared(campaign.state), list(shared_log(campaign.state, campaign.log.whole())))
    panels = [[row.plain for row in draw(view, Size(120, 60))] for draw in PANELS.values()]
    files = [_exported(campaign, exports.Request(form, players=True)) for form in ("markdown", "json")]
    maps = [_exported(campaign, exports.Request("svg", True, dungeon=each.name))
            for each in campaign.state.dungeons.values()]  # fmt: skip
    return "\n".join([repr(view.side), repr([line.entry for line in view.told]), repr(panels), *files, *maps])


@pytest.mark.parametrize("seed", range(6))
def test_no_marker_reaches_the_players(tmp_path, seed):
    with prepared(tmp_path, MARK) as campaign, served(campaign.path) as address:
        assert plant(campaign) == [], "Add to SETUP whatever makes one of each of these."
        name = next(iter(campaign.state.dungeons.values())).name
        for command in ["wait 0s", *random.Random(seed).choices(PLAY, k=25)]:
            with suppress(Refusal):
                play(campaign, command.replace(f"{MARK} title", name))
            seen = all_that_is_served(address)
            assert MARK not in seen.upper() and str(NUMBER) not in seen, command
        seen = all_else_that_they_see(campaign)
        assert MARK not in seen.upper() and str(NUMBER) not in seen
        own = _exported(campaign, exports.Request("json"))
        assert own.count(MARK) > 200 and str(NUMBER) in own


def test_what_is_shared_or_found_reaches_them_until_it_is_undone(tmp_path):
    with prepared(tmp_path) as campaign, served(campaign.path) as address:
        for command, text in {
            "reveal Pit": "Found a trap: Pit", "tell A draught": "A draught", "share room": f"{MARK} name",
            "share room text": f"{MARK} text", "share dungeon": f"{MARK} title", "share timer Patrol": "Patrol",
            "share calamity": "900", "share foes": "Goblin",
        }.items():  # fmt: skip
            for step, is_seen in ((command, True), ("undo", False)):
                play(campaign, step)
                assert (text in all_that_is_served(address).partition("{")[2]) == is_seen
                assert (text in all_else_that_they_see(campaign)) == is_seen


def test_what_the_gm_does_in_secret_changes_no_byte(tmp_path):
    with prepared(tmp_path) as campaign, served(campaign.path) as address:
        play(campaign, "tell Hush;" * 50)
        before = all_that_is_served(address).partition("{")[2]
        play(campaign, "note A spy; room add Hoard; secret A lever; timer 5h Gas; roll d20")
        assert all_that_is_served(address).partition("{")[2] == before
