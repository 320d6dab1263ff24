"""What reaches the players' log and view, and what is taken back."""

import pytest

from crawltracker.views.log import LogLine
from crawltracker.views.players import shared, shared_log
from tests.game import Game, new_campaign, play


def story(game):
    return "\n".join(line.text for line in shared_log(game.state, (LogLine(0, 0, entry) for entry in game.log)))


FOUND = "enter Barrow; calamity off; move Hall; move Crypt; secret A silver key; reveal"


@pytest.mark.parametrize(
    "afterwards",
    [
        "",
        "secrets edit 1 text=A golden key",
        "back; room remove Crypt",
        "leave; dungeon remove Barrow",
        "back; room remove Crypt; move Cellar; secret A rusty nail; reveal",
        "secrets edit 1 text=A rusty nail; reveal",
    ],
)
def test_a_find_taken_back_stays_hidden(afterwards):
    game = Game(FOUND)
    assert "silver key" in story(game)
    game.do(f"unreveal 1; {afterwards}")
    assert "key" not in story(game)
    assert ("rusty nail" in story(game)) == ("nail" in afterwards)


def test_a_true_find_outlives_its_room():
    assert "silver key" in story(Game(f"{FOUND}; back; room remove Crypt"))


def test_a_door_taken_back_from_its_other_side_is_hidden():
    game = Game("enter Barrow; move Hall; exit Vault kind=secret direction=n; reveal")
    game.do("unreveal door 1 room=Vault")
    assert "secret door" not in story(game)


@pytest.mark.parametrize("between", ["", "points edit 1010 1 text=A cracked bell"])
@pytest.mark.parametrize("afterwards", ["", "points remove 1010 1"])
def test_a_point_taken_back_stays_hidden(between, afterwards):
    game = Game(f"point 1010 A sunken bell; hex at 0505; points edit 1010 1 found=yes; {between}")
    assert "sunken bell" in story(game)
    game.do(f"points edit 1010 1 found=no; {afterwards}")
    assert "bell" not in story(game)


def test_sharing_a_room_shares_its_opening_and_tells_the_gm():
    game = Game("enter Barrow; move Hall; describe Six vats steam. %% One is a mimic. %%\n\nThe fourth holds a wight.")

    def text():
        return shared(game.state).rooms["1"].rooms["1"].description

    assert game.do("share room text").endswith(": Six vats steam.")
    assert text() == "Six vats steam."
    game.do("share room all")
    assert "wight" in text() and "mimic" not in text()


def test_players_number_rooms_as_they_enter_them():
    game = Game("party add Ada; enter Barrow; calamity off; move Hall; room add Vault; room add Tomb; move Crypt")
    game.do("light Ada; drop Ada")
    side = shared(game.state)
    assert (game["room.key"], side.room, side.lights[0].room) == ("4", "2", "2")
    assert "Moved into 2 Crypt" in story(game)


def test_journeys_and_fights_are_in_the_story_and_an_unshared_name_is_not():
    game = Game("party add Ada; stage 3 hill to=Keep; travel; fight 3; enter Lair of the Lich; unshare dungeon; leave")
    game.do("stage 3 hill to=Lair of the Lich; travel")
    told = story(game)
    assert "Setting out" in told and "Arrived at Keep" in told and "3 rounds" in told and "Lich" not in told


@pytest.mark.parametrize("settled_by", ["move 2", "exit 2", "reveal"])
def test_a_guessed_secret_door_is_the_gms_until_it_is_used_or_confirmed(tmp_path, settled_by):
    key = tmp_path / "key.md"
    key.write_text("# Salt Works\n## 1. Gate\nA secret door leads north to room 2.\n## 2. Hoard\nCoins.\n")
    with new_campaign(f"import {key}; enter Salt Works; calamity off; move 1") as campaign:

        def exits():
            return shared(campaign.state).rooms["1"].rooms["1"].exits

        if settled_by != "reveal":
            play(campaign, "investigate")
            assert "secret" not in str([line.text for line in shared_log(campaign.state, campaign.log.whole())])
        assert not exits()
        play(campaign, settled_by)
        assert [way.direction for way in exits()] == ["n"]


def test_rooms_of_one_name_must_be_told_apart():
    game = Game("enter Barrow; move Hall; room add Cell; room add Cell")
    for command in ("move Cell", "go Cell", "feature Dust room=Cell", "exit Cell", "room remove cell"):
        assert "'2 Cell' and '3 Cell'" in game.refusal(command)
    game.do("move 3 Cell")
    assert game["room.key"] == "3"


def test_a_dungeon_left_at_its_threshold_keeps_its_name():
    game = Game("enter Barrow; leave; dungeon add Vault")
    assert [dungeon.name for dungeon in shared(game.state).dungeons.values()] == ["Barrow"]
