"""What version 1.0.0 imported. In `1-imports.crawl`, under bx, it took in KEY and a d66 table, Omens.

The GM then described room 1 anew, removed room 3, reworded the table's last row and renamed the table to Signs.
"""

import json
import shutil
from pathlib import Path

import pytest

from crawltracker.campaign import library

KEY = "# Mill\n## 1. Yard\nMud.\n## 2. Loft\nDust.\n## 3. Cellar\nRats.\n"


@pytest.fixture
def run(cli):
    path = shutil.copy(Path(__file__).with_name("formats") / "1-imports.crawl", library.vacant("Mill"))
    return lambda command, *arguments: cli(command, "-c", path, *arguments)


def test_a_d66_that_was_made_a_d36_takes_two_dice_again(run):
    assert "Signs (35): Omen 35" in run("do", "--dice", "3,5", "table Signs")
    assert "Signs (66): An owl" in run("do", "--dice", "6,6", "table Signs")


def test_the_file_and_the_gms_edits_are_merged(run, home):
    (home / "key.md").write_text(KEY.replace("Dust.", "Flour."))
    assert "Changed both" not in run("import", home / "key.md")
    (mill,) = json.loads(run("export", "--format", "json"))["dungeons"]
    assert [room["description"] for room in mill["rooms"]] == ["Puddles.", "Flour."]


def test_an_old_bx_campaign_keeps_its_times(run):
    assert "Waiting 1 min" in run("do", "wait 10 rounds")
    assert "08:31  Investigated" in run(
        "do", "rule encounters.on false", "enter Mill", "correct place 1", "investigate"
    )
