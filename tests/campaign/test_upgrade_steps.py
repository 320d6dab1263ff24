"""The machinery of the step from format 2 to 3, tried on a campaign that version 2.0.0 saved."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from crawltracker.settings.toml_files import load_ruleset
from crawltracker.storage.upgrades import to_format_3
from tests.game import play

FORMATS = Path(__file__).with_name("formats")


def old_campaign(folder, format, name="old"):
    return Path(shutil.copy(FORMATS / f"{format}.crawl", folder / f"{name}.crawl"))


def every_state(path):
    with Campaign(path) as campaign, campaign.together():
        play(campaign, "redo; redo")
        return [campaign.state] + [play(campaign, "undo").state for _ in range(campaign.actions)]


def test_a_part_is_rewritten_through_the_whole_history_and_can_see_the_others(tmp_path, monkeypatch):
    def relabel(party, saved):
        for member in party.get("members", ()):
            member["condition"] = f"{member['name']} in {(saved.beside('delve') or {}).get('dungeon')} " * 20
        return party

    before = every_state(old_campaign(tmp_path, 2, "plain"))
    monkeypatch.setattr(to_format_3, "PARTS", [*to_format_3.PARTS, ("party", relabel)])
    after = every_state(old_campaign(tmp_path, 2))
    for old, new, older in zip(before, after, before[1:], strict=False):
        assert [member.name for member in new.party.members] == [member.name for member in old.party.members]
        if old.party != older.party:
            assert all(each.condition == f"{each.name} in {old.delve.dungeon} " * 20 for each in new.party.members)


def test_a_rewritten_event_is_found_by_its_new_words(tmp_path, monkeypatch):
    monkeypatch.setattr(to_format_3, "EVENTS", [*to_format_3.EVENTS, ("joined", lambda facts: facts | {"who": "Zed"})])
    with Campaign(old_campaign(tmp_path, 2), writer=False) as campaign:
        assert campaign.log.search("zed joins")


@pytest.mark.parametrize("format", [1, 2])
def test_an_upgraded_file_has_the_tables_of_a_new_one(tmp_path, format):
    def tables(path):
        with closing(sqlite3.connect(path)) as database:
            return sorted(database.execute("SELECT name, sql FROM sqlite_schema WHERE sql IS NOT NULL"))

    old = old_campaign(tmp_path, format)
    Campaign(old).close()
    assert tables(old) == tables(library.create("New", load_ruleset("bx")))


def test_a_rule_that_did_not_exist_takes_the_default_value_and_no_removed_row_comes_back(tmp_path):
    path = old_campaign(tmp_path, 2)
    older = "json_remove(json_set(?, '$.name', 'bx', '$.doors.force', 'ask'), '$.doors.dc', '$.lights.candle')"
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        (rules,) = database.execute("SELECT value FROM changes WHERE (action, part) = (0, 'rules')").fetchone()
        database.execute(f"UPDATE changes SET depth = 0, value = {older} WHERE part = 'rules'", (rules,))
    with Campaign(path) as campaign:
        rules = campaign.state.rules
    assert (rules.doors.force, rules.doors.dc) == ("ask", load_ruleset("revolver").doors.dc)
    assert "candle" not in rules.lights
