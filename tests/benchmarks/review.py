"""From a PDF to its first room at a first launch, by keys: `python -m tests.benchmarks.review`. It needs a Unix."""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.importers.pdf.adventure import write_adventure
from tests.terminal.terminal import CRAWLTRACKER, Terminal

_UP = "\x1b[A"
# What is timed, its keys, and the words that show that it is done.
_STEPS = [
    ("Launch", "", "I have an adventure"),
    ("Open the file chooser", f"{_UP}\r", "Import which file"),
    ("Read the PDF", "debt\r", "nothing has changed"),
    ("Join two rooms", "\x1b[Bj", "Joined"),
    ("Undo that", "u", "Undone"),
    ("Import it", "\r", "Which game"),
    ("Choose the game and the party", "\rAda, Bo\r\r\r", "Everything is saved"),
    ("Enter the first room", "m1\r", "beam scale"),
]


def main():
    with TemporaryDirectory() as folder:
        os.environ["CRAWLTRACKER_HOME"] = str(Path(folder, "home"))
        write_adventure(Path(folder, "debt.pdf"))
        print("| Step | Time |\n|---|---|")
        with Terminal(CRAWLTRACKER, size=(80, 24), cwd=folder) as terminal:
            for name, keys, words in _STEPS:
                started = time.perf_counter()
                terminal.send(keys)
                terminal.wait_for(words)
                print(f"| {name} | {time.perf_counter() - started:.2f} s |")


if __name__ == "__main__":
    main()
