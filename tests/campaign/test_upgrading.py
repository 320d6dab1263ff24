"""Upgrading from format 1. `1-mill.crawl` was played in version 1.0.0, under 5e, like this:

Bo was the navigator of a stage and left, and Dee took his number. Cy lit a torch and became Cyrus. A bell was found in
one hex, reworded and taken back, and a cairn was found in another. The Mill was imported from prose, and the text of
its porch was shared, with a comment in it. The party walked on to room 2, which the GM described anew. A key was found
in a loft and taken back, and the loft was removed. A timer interrupted a search. Renaming Ada was undone.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from crawltracker.campaign.follower import Follower
from crawltracker.settings import paths
from crawltracker.storage import backups, database
from tests.game import play

MILL = Path(__file__).with_name("formats") / "1-mill.crawl"


@pytest.fixture
def path():
    return Path(shutil.copy(MILL, library.vacant("Mill")))


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def state_of(path):
    with Campaign(path) as campaign:
        return campaign.state


def test_the_old_file_is_kept_as_a_backup_that_can_be_restored(cli, path):
    before = cli("status", "--json")
    cli("do", "wait 1")
    assert [backup.why for backup in backups.listed(paths.backups_folder(path))] == ["", "format-1"]
    cli("restore", "Mill", "--backup", 2)
    assert cli("status", "--json") == before.replace('"Mill"', '"Mill restored"')


@pytest.mark.parametrize("read_only", [False, True])
def test_readers_leave_an_old_file_alone(cli, path, monkeypatch, read_only):
    if read_only:  # Permissions would not stop an administrator.
        uri_of = database.uri_of
        monkeypatch.setattr(database, "uri_of", lambda file: f"{uri_of(file)}?mode=ro#")
        assert "read-only" in cli("do", "wait", fails=True)
    assert all("The Mill" in cli(command) for command in ("status", "export", "list"))
    with closing(Follower(path)) as follower:
        assert follower.state.room.key == "2"
    assert path.read_bytes() == MILL.read_bytes() and not library.backed_up()


def test_a_follower_of_an_old_file_goes_on_once_it_is_upgraded(cli, path):
    with closing(Follower(path)) as follower:
        cli("do", "move 1")
        with follower.reading():
            assert follower.state.room.key == "1"


def test_without_a_backup_nothing_is_upgraded(cli, path, home):
    (home / "backups").write_text("In the way")
    cli("do", "wait", fails=True)
    assert path.read_bytes() == MILL.read_bytes()


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        ("UPDATE changes SET value = '{' WHERE shelf = 'party'", "damaged"),
        ("UPDATE changes SET value = json_set(value, '$.ship', 1) WHERE shelf = 'delve'", "upgrade"),
        ("UPDATE changes SET value = json_set(value, '$.times.siesta', '1h') WHERE shelf = 'rules'", "upgrade"),
        ("UPDATE changes SET value = json_set(value, '$.times.turn', 'soon') WHERE shelf = 'rules'", "damaged"),
        ("UPDATE changes SET shelf = 'ships' WHERE shelf = 'timers'", "upgrade"),
    ],
)
def test_an_old_file_that_cannot_be_read_is_left_untouched(cli, path, harm, cause):
    sql(path, harm)
    before = path.read_bytes()
    assert cause in cli("do", "wait", fails=True)
    assert path.read_bytes() == before


def test_members_keep_what_was_theirs(path):
    with Campaign(path) as campaign:
        state = campaign.state
        assert state.party.name_of(state.lights[0].holder) == "Cyrus"
        assert state.party.name_of(state.stages[0].navigator) is None
        assert sorted(name for rank in play(campaign, "redo").state.party.marching() for name in rank) == [
            "Adah", "Cyrus", "Dee"
        ]  # fmt: skip
        assert play(campaign, "continue; continue").state.visit("1", "2").state == "investigated"


def test_nothing_that_was_taken_back_or_guessed_reaches_the_players(cli, path):
    seen = cli("export", "--players", "--format", "json")
    assert "cairn" in seen and "Flour" in seen
    assert not any(secret in seen for secret in ("bell", "silver key", "ghoul"))
    porch, stones = json.loads(seen)["dungeons"][0]["rooms"]
    assert [way["to"] for way in porch["exits"]] == [stones["key"]] == ["2"]


def test_an_edited_room_remembers_how_it_was_imported(path):
    room = state_of(path).room
    assert (room.description, room.filed.description) == ("The stones are wet.", "Two millstones.")


def test_a_built_in_ruleset_is_brought_up_to_date(path):
    rules = state_of(path).rules
    assert (rules.initiative.order, rules.initiative.die, rules.check_die.surprise) == ("each", 20, 0)


def test_house_rules_keep_their_values_and_take_new_keys_from_the_nearest_ruleset(path):
    house_rules = "json_set(value, '$.name', 'cairn', '$.times.rush', '3m')"
    sql(path, f"UPDATE changes SET value = {house_rules} WHERE shelf = 'rules'")
    rules = state_of(path).rules
    assert (rules.title, rules.check_die.surprise, rules.times.rush) == ("cairn", 2, 180)
    assert rules.initiative.die == 20
