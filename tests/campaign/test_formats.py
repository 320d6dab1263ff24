"""A campaign of each released format, beside what its JSON export held when it was saved. Never edit either."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from crawltracker.campaign.campaign import Campaign
from crawltracker.language.sentences import _SENTENCES
from crawltracker.storage import codec
from crawltracker.storage.database import FORMAT
from tests.game import play

FORMATS = Path(__file__).with_name("formats")


@pytest.fixture(params=range(1, FORMAT + 1))
def saved(request, tmp_path):
    return Path(shutil.copy(FORMATS / f"{request.param}.crawl", tmp_path))


def holds(found, expected):
    """Later releases may add keys, and may lose none."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == (pytest.approx(expected) if isinstance(expected, float) else expected)


def test_it_opens_whole(cli, saved):
    found = json.loads(cli("-c", saved, "export", "--format", "json"))
    for key, expected in json.loads((FORMATS / f"{saved.stem}.json").read_text("utf-8")).items():
        assert holds(found[key], expected), key
    assert "## Game night 2" in cli("-c", saved, "export", "--players")


def test_its_whole_history_can_be_undone_and_redone_and_played_on(saved):
    with Campaign(saved) as campaign:
        state, actions = campaign.state, campaign.actions
        assert play(campaign, "undo;" * actions).state.clock.elapsed == 0
        assert play(campaign, "redo;" * actions).state == state
        assert play(campaign, "redo; note Onward").state.notes == state.notes + 2


def test_the_newest_uses_every_shelf_and_every_kind_of_entry(tmp_path):
    with closing(sqlite3.connect(shutil.copy(FORMATS / f"{FORMAT}.crawl", tmp_path))) as database:
        assert {shelf for (shelf,) in database.execute("SELECT shelf FROM changes")} == set(codec.SHELVES)
        kinds = {json.loads(entry)["kind"] for (entry,) in database.execute("SELECT entry FROM entries")}
        assert kinds == set(_SENTENCES)
