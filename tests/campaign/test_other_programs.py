"""A sync client changes the open file, and a second screen follows it."""

import os
import shutil
from contextlib import closing

import pytest

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign, NotSaved
from crawltracker.campaign.follower import Follower
from crawltracker.rules.refusal import Refusal
from tests.game import PREPARED, new_campaign, play


@pytest.fixture
def path():
    with new_campaign(PREPARED) as campaign:
        return campaign.path


def swap(path, data):
    path.with_suffix(".new").write_bytes(data)
    path.with_suffix(".new").replace(path)


def played_elsewhere(data, folder, script):
    (folder / "there.crawl").write_bytes(data)
    play(Campaign(folder / "there.crawl"), script).close()
    return (folder / "there.crawl").read_bytes()


HARMS = {
    "overwritten by an older copy": lambda path, old, _: path.write_bytes(old),
    "overwritten by a rival": lambda path, old, folder: path.write_bytes(played_elsewhere(old, folder, "note Rival")),
    "overwritten by rubbish": lambda path, old, _: path.write_bytes(b"x" * len(old)),
    "emptied": lambda path, old, _: path.write_bytes(b""),
    "swapped": lambda path, old, _: swap(path, old),
    "removed": lambda path, old, _: path.unlink(),
    "removed with its folder": lambda path, old, _: shutil.rmtree(path.parent),
}


@pytest.mark.parametrize("then", ["a key", "the log", "quitting"])
@pytest.mark.parametrize("harm", HARMS)
def test_the_evening_ends_up_in_a_file_and_the_gm_is_told_where(cli, path, tmp_path, harm, then):
    old = path.read_bytes()
    campaign = play(Campaign(path), "note The evening; wait 5; wait 1; undo")
    HARMS[harm](path, old, tmp_path)
    theirs = path.exists() and path.read_bytes()
    if then == "a key":
        play(campaign, "wait 2")
    if then == "the log":
        assert campaign.log.search("evening")
    state, told = campaign.state, campaign.finish()
    assert str(library.last_used()) in told and campaign.name == "Test rescued"
    assert (path.exists() and path.read_bytes()) == theirs
    with Campaign(library.last_used()) as rescued:
        assert rescued.state == state
        assert [line.text for line in rescued.log.search("evening")] == ["The evening"]
        assert play(rescued, "undo;" * rescued.actions).state.clock.elapsed == 0


@pytest.mark.parametrize(
    "touch",
    [
        lambda path: os.utime(path, (1, 1)),
        lambda path: path.write_bytes(path.read_bytes()),
        lambda path: swap(path, path.read_bytes()),
    ],
)
def test_a_file_that_holds_the_same_refuses_nothing(path, touch):
    old = path.read_bytes()
    with play(Campaign(path), "wait 5") as campaign:
        touch(path)
        play(campaign, "wait 1")
        assert (campaign.take_notice(), library.campaigns()) == ("", [path])
        with Campaign(path, writer=False) as reader:
            assert reader.state == campaign.state
        path.write_bytes(old)
        state = play(campaign, "wait 1").state
    with Campaign(campaign.path) as rescued:
        assert rescued.state == state


def test_a_copy_with_our_play_and_more_is_followed(path, tmp_path):
    with play(Campaign(path), "wait 5") as campaign:
        elapsed = campaign.state.clock.elapsed
        swap(path, played_elsewhere(path.read_bytes(), tmp_path, "wait 1"))
        with pytest.raises(NotSaved, match="your play and more"):
            play(campaign, "wait 2")
        assert play(campaign, "wait 2").state.clock.elapsed == elapsed + 180
    assert library.campaigns() == [path]


@pytest.mark.parametrize(("before", "since"), [("wait 5", "undo"), ("wait 5; undo", "redo")])
def test_a_copy_from_before_an_undo_or_a_redo_does_not_take_it_back(path, before, since):
    with play(Campaign(path), before) as campaign:
        old = path.read_bytes()
        elapsed = play(campaign, since).state.clock.elapsed
        path.write_bytes(old)
        state = play(campaign, "wait 1").state
    with Campaign(path) as campaign:
        assert (campaign.state, state.clock.elapsed, library.campaigns()) == (state, elapsed + 60, [path])


def caught_up(follower):
    assert follower.changed()
    with follower.reading():
        pass
    return follower.state


def test_a_follower_keeps_up_with_play_and_undo(path):
    with Campaign(path) as campaign, closing(Follower(path)) as follower:
        for script in ("move Vault", "undo", "redo; move; investigate", "undo; undo; wait 3", "room remove 1; undo"):
            assert play(campaign, script).state.visits == caught_up(follower).visits
            assert (campaign.state.clock, campaign.state.room) == (follower.state.clock, follower.state.room)


def test_a_follower_goes_with_a_renaming_and_never_to_another_campaign(cli, path):
    follower = Follower(path)
    cli("rename", "Worm")
    cli("do", "wait 5")
    assert caught_up(follower).clock.elapsed == 1500
    assert [each.stem for each in library.campaigns()] == ["Worm"]
    cli("remove", "Worm")
    cli("new", "Worm")
    with pytest.raises(Refusal, match="another campaign"):
        caught_up(follower)


def test_a_follower_may_go_with_the_gm(cli, path):
    follower = Follower(path, go_with_the_gm=True)
    cli("new", "Other")
    assert (caught_up(follower).party.members, follower.path.stem) == ((), "Other")


def test_a_file_overwritten_before_it_was_copied_is_not_passed_off_as_the_rescued_one(path, tmp_path, monkeypatch):
    rival = played_elsewhere(path.read_bytes(), tmp_path, "note Rival")
    play(Campaign(path), "note Ours").close()
    monkeypatch.setattr("crawltracker.campaign.writer._SECONDS_TO_LAUNCH", 60)
    with Campaign(path) as campaign:
        path.write_bytes(rival)
        with pytest.raises(NotSaved, match="Another program has replaced"):
            play(campaign, "wait 2")
    assert path.read_bytes() == rival
