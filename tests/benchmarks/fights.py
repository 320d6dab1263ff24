"""The keys of a fight against a bare app's, and the first use of each book: `python -m tests.benchmarks.fights`."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import app, build, ms, paints, ready, table

_BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
_ROUNDS = 9
_FIGHT = (
    "ruleset 5e", "party add Ada hp=9000 ac=15", "party add Bo hp=9000 ac=12", "enter Caves", "move Den",
    "foe 6 Goblin, hp 900", "foe young red dragon", "fight start",
)  # fmt: skip
# The keys before the one that is timed, that key, and the keys that put things back.
_KEYS = {
    "Next turn": ("", " ", "u"),
    "Who attacks": ("", "w", "q"),
    "Six goblins attack": ("wg", "1", "u"),
    "Six goblins save": ("ygd15 28", "\r", "u"),
}
_FIRST_USE = """
import sys, time
from crawltracker.rules.monsters.bestiary import Bestiary
started = time.process_time()
Bestiary(book=sys.argv[1]).named("goblins")
print(time.process_time() - started)
"""


def first_use(book):
    return float(subprocess.run([sys.executable, "-c", _FIRST_USE, book], capture_output=True, check=True).stdout)


def main():
    table(
        ("Book", "CPU time of its first monster"), [(book, ms(first_use(book))) for book in ("classic", "srd", "cairn")]
    )
    with TemporaryDirectory() as folder, ExitStack() as stack:
        os.environ["CRAWLTRACKER_HOME"] = folder
        build("Fight", _FIGHT)
        bare, ours = ready(stack, _BARE, b"Keys pressed"), ready(stack, app("Fight"), b"help")
        rows = []
        for name, keys in _KEYS.items():
            (theirs,), (taken,) = paints([bare], ("", "x", ""), _ROUNDS), paints([ours], keys, _ROUNDS)
            rows.append((name, ms(taken), f"{taken / theirs:.1f}×"))
        table(("Key", "Time", "Against a bare app"), rows)


if __name__ == "__main__":
    main()
