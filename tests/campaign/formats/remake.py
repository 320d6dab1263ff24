"""Write the newest format's campaign, its export and its recorded shapes: `python -m tests.campaign.formats.remake`.

Files that exist are replaced only with `--unreleased`. Once a format has been released, its files never change.
"""

import json
import os
import random
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from crawltracker.campaign import exports
from crawltracker.campaign.campaign import Campaign
from crawltracker.campaign.demo import open_demo
from crawltracker.language.commands import VERBS
from crawltracker.rules.refusal import Refusal
from crawltracker.storage.schema import FORMAT
from tests.campaign.formats.shapes import stored_shapes
from tests.game import COMMANDS, PREPARED, lines, play

HERE = Path(__file__).parent
FIRST_NIGHT = 1_800_000_000


def play_two_nights(folder):
    """The demo, then every command's example, then play at random, with the last two actions undone."""
    with patch("time.time", return_value=FIRST_NIGHT):
        campaign = open_demo(folder)
    examples = [verb.example for verb in VERBS.values() if not isinstance(verb.act, str)]
    chance = random.Random(FORMAT).choices(COMMANDS, k=150)
    script = ["leave", *lines(PREPARED), "calendar harptos", *examples, *chance, "note One", "note Two", "undo", "undo"]
    with patch("time.time", return_value=FIRST_NIGHT + 7 * 86400), campaign, campaign.together():
        for line in script:
            with suppress(Refusal):
                play(campaign, line)
    return campaign.path


def main():
    saved = HERE / f"{FORMAT}.crawl"
    if saved.exists() and "--unreleased" not in sys.argv:
        sys.exit(f"Format {FORMAT} is recorded. Raise FORMAT or, if it has never been released, add --unreleased.")
    with TemporaryDirectory() as folder:
        os.environ["CRAWLTRACKER_HOME"] = folder
        with closing(sqlite3.connect(play_two_nights(Path(folder)))) as database:
            saved.unlink(missing_ok=True)
            database.execute("VACUUM INTO ?", [str(saved)])
        with Campaign(saved, writer=False) as campaign:
            held = json.loads("".join(exports.pieces(campaign, exports.Request("json"))))
    for entry in held["log"]:
        del entry["night"]  # It depends on the time zone.
    _write(HERE / f"{FORMAT}.json", held)
    _write(HERE / f"{FORMAT}.shapes.json", stored_shapes())


def _write(path, data):
    items = (f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in data.items())
    path.write_text("{\n" + ",\n".join(items) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
