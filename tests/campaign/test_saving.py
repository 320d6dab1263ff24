import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign, NotSaved
from crawltracker.language.commands import parse
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session.command import Command
from crawltracker.session.notes import Noted
from crawltracker.session.records.time import Clock
from crawltracker.storage import backups, splices
from crawltracker.storage.database import uri_of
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
        (lambda path: sql(path, "UPDATE changes SET value = '{\"value\": []}' WHERE part = 'calamity'"), "damaged"),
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


@pytest.mark.parametrize(
    "newer",
    [
        "PRAGMA user_version = 99",
        "UPDATE changes SET value = json_set(value, '$.weather', 'fog') WHERE part = 'delve'",
        "UPDATE changes SET value = json_set(value, '$.members[0].wings', 2) WHERE part = 'party' AND NOT depth",
        "UPDATE changes SET value = json_set(value, '$.mode', 'psychic') WHERE part = 'luck'",
        "UPDATE changes SET value = json_set(value, '$.times.siesta', '1h') WHERE part = 'rules'",
        """UPDATE changes SET value = '{"unfinished": [{"kind": "swim", "seconds": 5}]}' WHERE part = 'clock'""",
        "INSERT INTO changes VALUES (0, 'ships', '', NULL, 0, 0, 0, '1'); INSERT INTO standing VALUES ('ships', '', 0)",
        "UPDATE entries SET kind = 'sailed'; UPDATE campaign SET indexed_by = '99.0'",
    ],
)
def test_a_file_from_a_newer_version_says_to_upgrade_and_is_left_untouched(cli, path, newer):
    for statement in newer.split(";"):
        sql(path, statement)
    before = path.read_bytes()
    for arguments in (["do", "wait"], ["export"]):
        message = cli(*arguments, fails=True)
        assert "upgrade" in message and "damaged" not in message
    assert path.read_bytes() == before


def test_commits_outlast_a_power_cut(path):
    with Campaign(path) as campaign:
        settings = [
            campaign._file.store.value(f"PRAGMA {name}") for name in ("synchronous", "fullfsync", "journal_mode")
        ]
    assert settings == [3, 1, "delete"]


@pytest.mark.parametrize(
    "act",
    [
        lambda play: play.update(Clock, elapsed="soon"),
        lambda play: play.update(Clock, elapsed=10**30),
        lambda play: play.log(Noted(text=None)),
        lambda play: play.log(Noted(text="\ud800")),
    ],
)
def test_a_value_that_could_not_be_read_back_is_refused_and_nothing_changes(path, act):
    with Campaign(path) as campaign:
        state, saved = campaign.state, path.read_bytes()
        with pytest.raises(Refusal, match="Nothing has changed"):
            campaign.perform(Command("bad", act, {}))
        assert (campaign.state, path.read_bytes()) == (state, saved)
        play(campaign, "wait 5")


def test_a_long_list_is_not_saved_again_with_each_change():
    with new_campaign(";".join(f"timer {number}h Fuse {number}" for number in range(1, 301))) as campaign:
        state = campaign.state
        assert campaign.path.stat().st_size < 400_000
        assert play(campaign, "undo;" * 100).state.timers == state.timers[:200]
        assert play(campaign, "redo;" * 100).state == state
        campaign.perform(parse("timer 5m Late", campaign.state), extend=True)
        state = campaign.state
    with Campaign(campaign.path) as campaign:
        assert campaign.state == state
        assert len(play(campaign, "undo").state.timers) == 299


@given(st.text("ab", max_size=6), st.text("ab", max_size=6), st.text("ab", max_size=6), st.booleans())
def test_a_splice_gives_the_new_text(start, old, new, at_the_end):
    rest = "ab" * splices.LONG
    old, new = (start + rest + each if at_the_end else start + each + rest for each in (old, new))
    splice = splices.between(old, 0, new)
    assert splice.applied_to(old) == new and len(splice.middle) <= 6


def test_what_is_kept_outside_the_history_leaves_undo_and_redo_alone():
    def relabel(play):
        play.set(timers=tuple(replace(timer, label="Kept") for timer in play.state.timers))

    with new_campaign(";".join(f"timer {number}h Fuse {number}" for number in range(1, 41))) as campaign:
        last = campaign.state
        play(campaign, "undo").amend(Command("", relabel, {}))
    with Campaign(campaign.path) as campaign:
        assert (campaign.actions, {timer.label for timer in campaign.state.timers}) == (39, {"Kept"})
        assert play(campaign, "redo").state == last


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\My #1.crawl"), "file:////nas/games/My%20%231.crawl"),
        (PureWindowsPath(r"C:\Games\a.crawl"), "file:///C:/Games/a.crawl"),
        (PurePosixPath("/games/a?.crawl"), "file:///games/a%3F.crawl"),
    ],
)
def test_a_path_is_given_to_sqlite_with_no_host(path, uri):
    assert uri_of(path) == uri


def test_a_file_that_cannot_be_renamed_is_not_copied(cli, path, monkeypatch):
    def in_use(*_):
        raise PermissionError(13, "The file is being used by another process")

    monkeypatch.setattr("os.rename", in_use)
    assert "being used" in cli("rename", "Worm", fails=True)
    assert library.campaigns() == [path]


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
        before, database = campaign.state, campaign._file.store.database
        database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(NotSaved, match="disk is full"):
            play(campaign, "note " + "x" * 19000)
        assert campaign.state is before
        database.execute("PRAGMA max_page_count = 99999")
        assert play(campaign, "note Short").state.notes == before.notes + 1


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
