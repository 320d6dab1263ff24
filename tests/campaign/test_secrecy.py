"""Marked text is planted in every place that is the GM's alone, and must reach the players nowhere."""

from contextlib import suppress
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from crawltracker.campaign import errands
from crawltracker.rules.refusal import Refusal
from crawltracker.ui.players import scene
from crawltracker.views.players import shared, shared_log
from tests.game import Game, lines, new_campaign, play

MARK = "XYZZY"
KEY = f"""# Dungeon: {MARK} title

{MARK} story

- Calamities: {MARK} table
- Encounters: {MARK} table

## Room 1: {MARK} name

{MARK} text

- Entrance: yes
- Feature: {MARK} feature
- Trap: Pit
  - Hint: {MARK} hint
  - DC: 77
  - Mechanism: {MARK} mechanism
  - Mechanism DC: 77
- Exit: 2, east, locked
  - Note: {MARK} note
- Exit: {MARK}, south, secret
  - DC: 77

## Room 2: {MARK} other

## Room {MARK}: {MARK} beyond

- Secret: {MARK} unfound

## Table: {MARK} table

- 1: {MARK} result
"""
SETUP = (
    f"party add Ada perception=99 condition={MARK}; party add Bo; supply rations 9; timer every 50m {MARK};"
    f" dungeon add {MARK} 2 hex=1010; hex key 1009 name={MARK} note={MARK}; point 1009 {MARK} hidden=yes;"
    f" point 0101 {MARK}; tables use {MARK} table for events; tables use {MARK} table for discoveries;"
    f" stage 30 forest to={MARK} start={MARK} weather={MARK}; challenge 1 encounter {MARK};"
    f" challenge 1 obstacle {MARK}"
)
PLAY = lines(
    f"enter {MARK} title; enter {MARK} title; move 1; move 1; move 2; rush 1; rush 2; investigate; continue; continue;"
    f" leave; undo; redo; note {MARK}; amend 1 Plain; wait 3h; calamity 0; encounter; table {MARK} table;"
    f" traps room meticulous; search; reveal Pit; mark {MARK}; secret {MARK} room={MARK}; describe {MARK};"
    f" feature {MARK}; room add {MARK} new; hex n; hex s; forage; travel; delay 1h {MARK}; timer cancel {MARK};"
    f" rule lights.{MARK} 1h; light Ada; drop Ada; party dead Bo; correct place 2; out; room remove 2; trap"
)
names = count()


def players_see(campaign):
    side, told = shared(campaign.state), list(shared_log(campaign.state, campaign.log.whole()))
    screens = [scene.draw(side, told, *size) for size in ((200, 60), (80, 24))]
    files = [errands.exported(campaign, form, players=True, last=False) for form in ("markdown", "json")]
    return "\n".join([repr(side), repr([line.entry for line in told]), repr(screens), *files])


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PLAY), min_size=20, max_size=40))
def test_nothing_of_the_gms_reaches_the_players(tmp_path, commands):
    (tmp_path / "key.md").write_text(KEY)
    with new_campaign(f"import {tmp_path / 'key.md'}; {SETUP}", f"{MARK} {next(names)}") as campaign:
        for command in commands:
            with suppress(Refusal):
                play(campaign, command)
        seen = players_see(campaign)
        assert MARK.lower() not in seen.lower()
        assert "dc=77" not in seen and "DC" not in seen
        assert MARK in errands.exported(campaign, "json", players=False, last=False)


def test_what_is_shared_or_found_reaches_them_until_it_is_undone(tmp_path):
    (tmp_path / "key.md").write_text(KEY)
    with new_campaign(
        f"import {tmp_path / 'key.md'}; enter {MARK} title; calamity 777; move 1; timer 9h Fuse"
    ) as campaign:
        for command, text in {
            "investigate": "Found a trap: Pit", "tell A draught": "A draught", "share room": f"{MARK} name",
            "share room text": f"{MARK} text", "share dungeon": f"{MARK} title", "share timer Fuse": "Fuse",
            "share calamity": '"calamity": {"value": 777}',
        }.items():  # fmt: skip
            assert text in players_see(play(campaign, command))
            assert text not in players_see(play(campaign, "undo"))


def test_the_players_map_lacks_the_exits_of_rushed_rooms_and_what_lies_beyond():
    game = Game(
        "enter A; move; exit direction=n kind=locked; exit direction=w kind=secret; rush direction=e; exit direction=s"
    )
    rooms = shared(game.state).rooms["1"].rooms
    assert {key: [(way.to, way.direction, way.kind) for way in room.exits] for key, room in rooms.items()} == {
        "1": [("", "n", "door"), ("4", "e", "open")],
        "4": [],
    }
