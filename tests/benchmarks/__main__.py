"""Time the real app in a pseudo-terminal, beside a bare Textual app and Posting, and print Markdown tables.

python -m tests.benchmarks --posting PATH-TO-POSTING
"""

import argparse
import compileall
import os
import platform
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import psutil

import crawltracker
from tests.benchmarks import campaigns
from tests.terminal.terminal import CRAWLTRACKER, Terminal

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
# For each feature: keys that lead up to it, the keys that are timed, and keys that put things back.
KEYS = {
    "Turn": ("", " ", ""),
    "Undo": ("", "u", ""),
    "Investigate": ("", "i", "u"),
    "Move, with the map showing": ("", "b", ""),
    "Open the move list": ("", "m", "\x1b"),
    "The route to the first room": ("m", "1", "\x1b"),
    "Write a note (Enter)": ("nRats", "\r", "u"),
    "Search, common word": ("/bel", "l", "\x1b"),
    "Search, no match": ("/zq", "x", "\x1b"),
    "Full map": ("", "M", "\x1b"),
    "Reader": ("", "v", "\x1b"),
    "Prompt completion of a room": (":go Hall", " ", "\x1b"),
    "A turn at the prompt (Enter)": (":turn", "\r", "u"),
    "Preview of a month's wait": (":wait 30", "d", "\x1b"),
    "Palette": ("", ";", "\x1b"),
    "Help": ("", "?", "\x1b"),
    "Close a dialog": ("m", "\x1b", ""),
    "Type a letter of a note": ("nRat", "s", "\x1b"),
    "Open a form": ("p", "\r", "\x1b\x1b"),
}
CALLS = {
    "`status --json`": ["status", "--json"],
    "`do turn`": ["do", "turn"],
    "`do undo`": ["do", "undo"],
    "`do`: a month's wait, undone": ["do", "calamity off", "light Bo d20", "wait 30 days", "undo", "undo", "undo"],
    "`export`": ["export"],
    "`export --players`": ["export", "--players"],
    "`export --format json`": ["export", "--format", "json"],
}


def call(*arguments, lines=()):
    started = time.perf_counter()
    subprocess.run([*CRAWLTRACKER, *arguments], input="\n".join(lines).encode(), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def build(name, lines):
    call("new", name, "--seed", "1")
    return call("do", "-", lines=lines)


def app(name, *more):
    return [*CRAWLTRACKER, "-c", name, *more]


def ready(stack, command, marker):
    terminal = stack.enter_context(Terminal(command))
    terminal.wait_for_bytes(marker)
    terminal.settle(0.5)
    return terminal


def launches(programs, rounds):
    """Taken in turn, so that a busy moment falls on all alike."""
    times = {name: [] for name in programs}
    for _ in range(rounds + 1):
        for name, (command, marker) in programs.items():
            with Terminal(command) as terminal:
                times[name].append(terminal.wait_for_bytes(marker) - terminal.started)
    return {name: median(each[1:]) for name, each in times.items()}


def paint(terminal, before, keys, after, quiet=0.04):
    """From the write of the keys to the last byte that they cause."""
    if before:
        terminal.send(before)
        terminal.settle(0.15)
    started = time.perf_counter()
    terminal.send(keys)
    assert terminal.read(30), f"{keys!r} painted nothing"
    taken = terminal.settle(quiet) - started
    if after:
        terminal.send(after)
        terminal.settle(0.2)
    return taken


def paints(terminals, keys, rounds, **options):
    times = [[paint(terminal, *keys, **options) for terminal in terminals] for _ in range(rounds)]
    return [median(each) for each in zip(*times, strict=True)]


def peak_memory(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status")
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024
    return psutil.Process(terminal.process.pid).memory_info().rss


def cpu_at_rest(terminal, seconds=10):
    process = psutil.Process(terminal.process.pid)
    process.cpu_percent()
    time.sleep(seconds)
    return process.cpu_percent()


def follow(gm, players, rounds):
    times = []
    for _ in range(rounds):
        players.settle(0.23)
        started = time.perf_counter()
        gm.send(" ")
        assert players.read(30)
        times.append(players.settle() - started)
        gm.settle()
    return max(times)


def table(heading, rows):
    print(
        f"| {' | '.join(heading)} |",
        f"|{'---|' * len(heading)}",
        *(f"| {' | '.join(row)} |" for row in rows),
        "",
        sep="\n",
    )


def ms(seconds):
    return f"{seconds * 1000:,.{int(seconds < 0.1)}f} ms"


def main(posting, actions, rounds, folder):
    build("new", campaigns.delve(10, 26))
    built = [
        build(name, campaigns.delve(rooms, count))
        for name, rooms, count in (("tenth", 200, actions // 10), ("huge", 2000, actions))
    ]
    for name, hexes in (("few hexes", 1), ("many hexes", 2000)):
        build(name, campaigns.wilderness(hexes))
    programs = {
        "bare": (BARE, b"Keys pressed"),
        "posting": ([posting], b"Collection"),
        "new": (app("new"), b"Room log"),
        "huge": (app("huge"), b"Room log"),
    }
    launch = launches(programs, rounds)
    rows = {"Launch": (launch["new"], launch["huge"])}

    with ExitStack() as stack:
        bare, new, huge = (ready(stack, *programs[name]) for name in ("bare", "new", "huge"))
        bare_key, *rows["Turn"] = paints([bare, new, huge], KEYS["Turn"], 6 * rounds)
        rows["Undo"] = paints([new, huge], KEYS["Undo"], 6 * rounds)
        for name, keys in list(KEYS.items())[2:]:
            rows[name] = paints([new, huge], keys, rounds)
        rows["200 turns, then 200 undos, in one burst"] = paints(
            [new, huge], ("", " " * 200 + "u" * 200, ""), 1, quiet=0.5
        )
        memory = [peak_memory(huge), peak_memory(ready(stack, *programs["posting"]))]
        huge.settle(6)  # Past the backup that follows play.
        rest = cpu_at_rest(huge)
        watchers = [ready(stack, app(name, "players"), b"Marching order") for name in ("new", "huge")]
        rows["Players' screen follows, at worst"] = [
            follow(*pair, rounds) for pair in zip((new, huge), watchers, strict=True)
        ]
    with ExitStack() as stack:
        outside = [ready(stack, app(name), b"Hex map") for name in ("few hexes", "many hexes")]
        hex_move = paints(outside, ("mn", "\r", "u"), rounds)
    for name, arguments in CALLS.items():
        rows[name] = [median(call("-c", campaign, *arguments) for _ in range(3)) for campaign in ("new", "huge")]

    sizes = {}
    for rooms in (200, 2000):
        (folder / "key.md").write_text(campaigns.key(rooms))
        call("new", f"import {rooms}")
        imported = call("import", str(folder / "key.md"))
        sizes[rooms] = imported, call("export", "--dungeon", "Imported"), call("export", "--format", "json")

    def ratio(name):
        return f"{rows[name][1] / rows[name][0]:.2f}"

    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    table(
        ("Figure", "Target", "Measured", "From"),
        [
            (
                "Launch ÷ Posting's",
                "≤ 0.5",
                f"{launch['new'] / launch['posting']:.2f}",
                f"{ms(launch['new'])} ÷ {ms(launch['posting'])}; bare app {ms(launch['bare'])}",
            ),
            (
                "Launch ÷ a bare app's",
                "≤ 1.4",
                f"{launch['huge'] / launch['bare']:.2f}",
                f"{ms(launch['huge'])} ÷ {ms(launch['bare'])}",
            ),
            (
                "Key to paint, save included ÷ a bare app's",
                "≤ 4",
                f"{rows['Turn'][0] / bare_key:.1f}",
                f"{ms(rows['Turn'][0])} ÷ {ms(bare_key)}",
            ),
            *((f"{name}, huge ÷ new", "≤ 1.2", ratio(name), "below") for name in ("Launch", "Turn", "Undo")),
            ("Move, 2,000 rooms ÷ 10", "≤ 2", ratio("Move, with the map showing"), "below"),
            (
                "Hex move, 2,000 known hexes ÷ 1",
                "≤ 2",
                f"{hex_move[1] / hex_move[0]:.2f}",
                f"{ms(hex_move[1])} ÷ {ms(hex_move[0])}",
            ),
            (
                "Peak memory, huge ÷ Posting's",
                "≤ 0.85",
                f"{memory[0] / memory[1]:.2f}",
                " ÷ ".join(f"{size / 2**20:.0f} MB" for size in memory),
            ),
            ("CPU at rest", "< 0.5%", f"{rest:.1f}%", "10 s on the huge campaign"),
            (
                f"{actions:,} actions through `do -`",
                "< 60 s",
                f"{built[1]:.1f} s",
                f"a tenth of them: {built[0]:.1f} s",
            ),
        ],
    )
    table(("Feature", "New", "Huge"), [(name, *map(ms, times)) for name, times in rows.items()])
    table(
        ("Rooms", "Import of a Markdown key", "Export as a key", "Export as JSON"),
        [(f"{rooms:,}", *map(ms, times)) for rooms, times in sizes.items()],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posting", required=True, help="Posting's executable, from a venv of its own")
    parser.add_argument("--actions", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=11)
    options = parser.parse_args()
    compileall.compile_dir(Path(crawltracker.__file__).parent, quiet=1)  # As an installer does, and did for Posting.
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(dict.fromkeys(("CRAWLTRACKER_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), scratch))
        main(options.posting, options.actions, options.rounds, Path(scratch))
