"""What an upgrade adds to a campaign that an earlier version saved."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from crawltracker.settings.toml_files import load_ruleset

FORMATS = Path(__file__).with_name("formats")


def old_campaign(folder, format, name="old"):
    return Path(shutil.copy(FORMATS / f"{format}.crawl", folder / f"{name}.crawl"))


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
