"""The log's indexes give what reading all of it would."""

import random
from contextlib import suppress

import pytest

from crawltracker.campaign import exports
from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.refusal import Refusal
from crawltracker.settings.toml_files import built_in_rulesets
from crawltracker.storage import entries
from crawltracker.views import recap
from crawltracker.views.players import shared_log
from tests.game import COMMANDS, new_campaign, play


def played(rules="revolver", commands=150):
    campaign, chance = new_campaign("party add Ada; enter Barrow; move Hall", rules=rules), random.Random(rules)
    with campaign.together():
        for command in chance.choices([*COMMANDS, *["undo"] * 30], k=commands):
            with suppress(Refusal):
                play(campaign, command)
    return campaign


def test_search_finds_what_a_scan_would(monkeypatch):
    monkeypatch.setattr(entries, "BLOCK", 8)
    with played() as campaign:
        lines = list(campaign.log.whole())[::-1]
        assert len(lines) > 40
        for text in ("a", "ADA torch", "oin", "e o", "%", "zq", lines[0].text, lines[9].text):
            words = text.casefold().split()[:20]
            expected = [line for line in lines if all(word in line.text.casefold() for word in words)]
            assert campaign.log.search(text, most=30) == expected[:30]


@pytest.mark.parametrize("rules", built_in_rulesets())
def test_the_players_lines_are_all_in_their_index(rules):
    with played(rules, 80) as campaign:
        log, state = campaign.log, campaign.state
        theirs = list(shared_log(state, log.whole()))
        assert list(shared_log(state, log.whole(only="players"))) == theirs
        assert list(shared_log(state, log.backwards(log.length, 7, only="players"))) == theirs[::-1]


def test_a_rooms_notes():
    script = "enter A; move Hall; note One; tell Two; move Crypt; note Other; back; note Three; note Gone; undo"
    with new_campaign(f"{script}; amend 1 First") as campaign:
        assert [line.text for line in campaign.log.in_room("1", "1", ["note", "tell"])] == ["First", "Two", "Three"]
        assert [line.text for line in campaign.log.in_room("1", "1", ["note", "tell"], most=2)] == ["Two", "Three"]
        assert [line.text for line in campaign.log.search("first")] == ["First"]


def test_another_version_builds_the_indexes_again():
    with new_campaign("party add Bo") as campaign:
        campaign._file.store.database.executescript(
            "UPDATE entries SET words = ''; UPDATE campaign SET indexed_by = ''"
        )
    with Campaign(campaign.path) as campaign:
        assert [line.text for line in campaign.log.search("bo JOINS")] == ["Bo joins"]


def test_a_recap_is_the_same_when_its_nights_and_stays_are_too_long_to_hold_in_memory(monkeypatch):
    with played() as campaign:
        short = "".join(exports.pieces(campaign, exports.Request()))
        monkeypatch.setattr(recap, "_MOST_IN_MEMORY", 2)
        assert "".join(exports.pieces(campaign, exports.Request())) == short
        assert short.count("\n- ") > 10
