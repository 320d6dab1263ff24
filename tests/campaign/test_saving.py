import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign, NotSaved
from crawltracker.storage import backups
from tests.game import PREPARED, new_campaign, play


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


@pytest.fixture
def path():
    with new_campaign(PREPARED) as campaign:
        campaign.back_up()
    return campaign.path


def another_database(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:8192]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-100]), "damaged"),
        (lambda path: path.write_bytes(b""), "not a campaign"),
        (lambda path: path.write_text("Dear diary\n" * 500), "not a campaign"),
        (another_database, "not a campaign"),
        (lambda path: sql(path, "UPDATE changes SET value = '{\"value\": []}' WHERE shelf = 'calamity'"), "damaged"),
        (lambda path: sql(path, "DROP TABLE standing"), "damaged"),
    ],
)
def test_a_damaged_file_is_left_untouched_and_points_to_a_backup(cli, path, harm, cause):
    before = cli("status", "--json")
    harm(path)
    harmed = path.read_bytes()
    for arguments in (["status"], ["do", "wait"], ["export"]):
        message = cli(*arguments, fails=True)
        assert cause in message and 'crawltracker restore "Test"' in message
    assert cause in cli("list")
    cli("restore", "Test")
    assert cli("status", "--json") == before.replace('"Test"', '"Test restored"')
    assert path.read_bytes() == harmed


def test_a_newer_format_is_refused(cli, path):
    sql(path, "PRAGMA user_version = 2")
    newer = path.read_bytes()
    assert "newer crawltracker" in cli("do", "wait", fails=True)
    assert path.read_bytes() == newer


def test_a_damaged_backup_is_passed_over(cli, path):
    with play(Campaign(path), "wait 5") as campaign:
        campaign.back_up(at_once=True)
    newest, _ = backups.listed(campaign.backups)
    newest.path.write_bytes(newest.path.read_bytes()[:9000])
    cli("restore", "--as", "Saved")
    assert "08:20" in cli("status")
    assert "damaged" in cli("restore", "Test", "--backup", 1, fails=True)


def test_a_full_disk_changes_nothing_and_play_goes_on_once_there_is_room(path):
    with Campaign(path) as campaign:
        before, database = campaign.state, campaign._file.database
        database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(NotSaved, match="disk is full"):
            play(campaign, "note " + "x" * 19000)
        assert campaign.state is before
        database.execute("PRAGMA max_page_count = 99999")
        assert play(campaign, "note Short").state.notes == before.notes + 1


@pytest.mark.parametrize("in_place", [False, True])
def test_a_file_replaced_by_a_sync_client_is_never_written_over(cli, path, tmp_path, in_place):
    older = Path(shutil.copy(path, tmp_path / "older"))
    with play(Campaign(path), "wait 5") as campaign:
        path.write_bytes(older.read_bytes()) if in_place else older.replace(path)
        with pytest.raises(NotSaved, match="replaced"):
            play(campaign, "wait 1")
        assert play(campaign, "wait 2").state.clock.elapsed == 1320
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    if not in_place:
        cli("restore")
        assert "08:25" in cli("status")


def test_a_file_removed_while_open_is_rescued(cli, path):
    with play(Campaign(path), "wait 5") as campaign:
        path.unlink()
        for _ in range(2):
            with pytest.raises(NotSaved, match="kept as a backup"):
                play(campaign, "wait 1")
    cli("restore", "Test")
    assert "08:25" in cli("status")


def test_renaming_keeps_the_backups_and_removing_can_be_taken_back(cli, path):
    cli("do", "wait 5")
    cli("rename", "Worm")
    cli("remove", "worm")
    assert not library.campaigns()
    assert [line.endswith("removed") for line in cli("restore", "--list").splitlines()] == [False, True, False]
    cli("restore", "Worm", "--as", "Worm")
    assert "08:25" in cli("status")


def test_backups_thin_with_age():
    now = datetime(2030, 6, 30, 23, tzinfo=UTC)
    made = [backups.Backup(Path(str(hours)), now - timedelta(hours=hours), "") for hours in range(0, 24 * 500, 4)]
    removed = backups.Backup(Path("removed"), now - timedelta(days=999), "removed")
    kept = set(made) - set(outdated := backups.outdated([*made, removed]))
    assert (len(kept), removed in outdated) == (5 + 6 + 11, False)
    assert set(made[:5]) <= kept


def test_a_change_of_rules_leaves_the_past_as_it_was(cli, path):
    cli("do", "wait 1h")
    before = json.loads(cli("export", "--format", "json"))["log"]
    cli("do", "rule usage.fails_on 1,2,3,4", "ruleset bx")
    assert json.loads(cli("export", "--format", "json"))["log"][:-2] == before


def test_search_text_is_rebuilt_after_a_change_of_wording(path):
    sql(path, "UPDATE entries SET words = ''")
    sql(path, "UPDATE campaign SET wording = 0")
    with Campaign(path) as campaign:
        assert [line.text for line in campaign.log.search("bo JOINS")] == ["Bo joins"]
        assert campaign.log.search("%") == []
