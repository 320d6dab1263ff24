"""A campaign of each format, beside what its JSON export held when it was saved. A released one is never edited."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from crawltracker.campaign.campaign import Campaign
from crawltracker.storage.schema import FORMAT
from tests.campaign.formats.shapes import stored_shapes
from tests.game import play

FORMATS = Path(__file__).with_name("formats")


@pytest.fixture(params=range(1, FORMAT + 1))
def saved(request, tmp_path):
    return Path(shutil.copy(FORMATS / f"{request.param}.crawl", tmp_path))


def lost(found, expected, path=""):
    """What is missing or different. Later releases may add keys."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return [each for key in expected for each in lost(found.get(key, "nothing"), expected[key], f"{path}.{key}")]
    if isinstance(expected, list) and isinstance(found, list) and len(found) == len(expected):
        return [each for at, item in enumerate(expected) for each in lost(found[at], item, f"{path}.{at}")]
    if path.startswith(".rules") and isinstance(expected, str):
        expected = re.sub(r" m\b", " min", expected)  # Format 1's spelling of minutes.
    same = found == (pytest.approx(expected) if isinstance(expected, float) else expected)
    return [] if same else [f"{path} is {found!r:.200}, not {expected!r:.200}"]


def test_it_opens_whole(cli, saved):
    expected = json.loads((FORMATS / f"{saved.stem}.json").read_text("utf-8"))
    for entry in expected["log"]:
        entry.pop("text", None)  # The wording may change. The facts that it is made from may not.
    if saved.stem == "1":
        expected["rules"]["encounters"]["surprise"] = 0  # It ends under 5e, which has no surprise die.
    for upgraded in (False, True):
        if upgraded:
            Campaign(saved).close()
        assert lost(json.loads(cli("-c", saved, "export", "--format", "json")), expected) == []
        assert "## Game night 2" in cli("-c", saved, "export", "--players")


def test_its_whole_history_can_be_undone_and_redone_and_played_on(saved):
    with Campaign(saved) as campaign:
        state, actions = campaign.state, campaign.actions
        assert play(campaign, "undo;" * actions).state.clock.elapsed == 0
        assert play(campaign, "redo;" * actions).state == state
        assert play(campaign, "redo; note Onward").state.notes == state.notes + 2


def test_the_newest_fixture_is_of_the_newest_format():
    with closing(sqlite3.connect(f"{(FORMATS / f'{FORMAT}.crawl').as_uri()}?mode=ro", uri=True)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (FORMAT,)


def test_the_stored_shapes_change_only_with_the_format():
    recorded, now = json.loads((FORMATS / f"{FORMAT}.shapes.json").read_text("utf-8")), stored_shapes()
    changed = sorted(name for name in recorded.keys() | now.keys() if recorded.get(name) != now.get(name))
    assert not changed, "These need a new format and an upgrade; see 'Changing the format' in docs/saves.md."
