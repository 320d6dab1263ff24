"""Time the real app in a pseudo-terminal, beside a bare Textual app and Posting, and print Markdown tables.

The goals are a key within 4× the bare app's, and a launch in under half of Posting's time.

    python -m tests.benchmarks --posting PATH-TO-POSTING [--only launch keys calls shapes]
"""

import argparse
import compileall
import os
import platform
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import crawltracker
from tests.benchmarks import campaigns
from tests.benchmarks.timing import (
    app,
    build,
    call,
    cpu_at_rest,
    follow,
    launches,
    ms,
    paints,
    peak_memory,
    ready,
    table,
)

PARTS = ("launch", "keys", "calls", "shapes")
BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
# For each feature: keys that lead up to it, the keys that are timed, and keys that put things back.
KEYS = {
    "Turn": ("", " ", ""),
    "Undo": ("", "u", ""),
    "Investigate": ("", "i", "u"),
    "Move, with the map showing": ("", "b", ""),
    "Move into a new room (Enter)": ("mAttic", "\r", "u"),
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
    "`export --players --format json`": ["export", "--players", "--format", "json"],
    "`export --format svg`": ["export", "--format", "svg"],
    "`export --format json`": ["export", "--format", "json"],
}
_MOVING = {name: KEYS[name] for name in ("Turn", "Move, with the map showing", "Open the move list")}
_FIGHTING = {"Next round": ("", " ", ""), "A hit (Enter)": ("2 5", "\r", "u")}


def other_shapes(folder):
    """For each campaign, how it is made and the keys that are timed on it."""
    plan = folder / "grid.json"
    plan.write_text(campaigns.floor_plan(25))
    return {
        "2,000 rooms in one chain": (campaigns.chain_of_rooms(2000), _MOVING),
        "A floor plan of 150×150 squares": (
            campaigns.on_the_plan(plan),
            _MOVING | {"Pan the full map": ("M", "l", "\x1b"), "Walk on into unseen rooms (Enter)": ("m", "\r", "")},
        ),
        "500 dungeons": (campaigns.many_dungeons(500), _MOVING),
        "Texts of 17,000 characters": (campaigns.long_texts(), _MOVING | {"Reader": KEYS["Reader"]}),
        "A fight with 12 foes": (campaigns.fight(12), _FIGHTING),
        "A fight with 500 foes": (campaigns.fight(500), _FIGHTING),
        "Nine members and eight foes under 5e": (campaigns.large_5e_fight(), _FIGHTING),
        "Three groups and a calendar": (campaigns.split_party(), {"Turn": KEYS["Turn"], "Next group": ("", "\t", "")}),
        "2,000 known hexes": (campaigns.wilderness(2000), {"Hex move (Enter)": ("mn", "\r", "u")}),
    }


def beside_bare(bare, terminals, keys, rounds):
    """Each time with its ratio to a bare app's key, which is pressed in turn with them."""
    rows = [[*paints([bare], KEYS["Turn"], 1), *paints(terminals, keys, 1)] for _ in range(rounds)]
    bare_key, *times = (median(each) for each in zip(*rows, strict=True))
    return [f"{ms(time)} ({time / bare_key:.1f}×)" for time in times]


def time_launches(posting, rounds):
    programs = {name: (app(name), b"Room log") for name in ("new", "huge")}
    times = launches({"Posting": ([posting], b"Collection")} | programs, rounds)
    rows = [(name.capitalize(), ms(time), f"{time / times['Posting']:.2f}") for name, time in times.items()]
    table(("Launch", "Time", "÷ Posting"), rows)


def time_keys(rounds):
    with ExitStack() as stack:
        bare = ready(stack, BARE, b"Keys pressed")
        ours = [ready(stack, app(name), b"Room log") for name in ("new", "huge")]
        rows = [("A bare app's key", ms(paints([bare], KEYS["Turn"], 3 * rounds)[0]), "")]
        rows += [(name, *beside_bare(bare, ours, keys, rounds)) for name, keys in KEYS.items()]
        burst = paints(ours, ("", " " * 200 + "u" * 200, ""), 1, quiet=3)
        rows.append(("200 turns, then 200 undos, in one burst", *map(ms, burst)))
        rows.append(("Peak memory after all that", *(f"{peak_memory(each) / 2**20:.0f} MB" for each in ours)))
        ours[1].settle(8)  # Past the backup that follows play.
        rows.append(("CPU at rest, over 10 s", *(f"{cpu_at_rest(each):.1f}%" for each in ours)))
        watchers = [ready(stack, app(name, "players"), b"Marching order") for name in ("new", "huge")]
        following = (follow(gm, players, rounds) for gm, players in zip(ours, watchers, strict=True))
        rows.append(("The players' terminal follows, at worst", *map(ms, following)))
    table(("Key", "New", "Huge"), rows)


def time_other_shapes(folder, rounds):
    rows = []
    for shape, (script, keys) in other_shapes(folder).items():
        build(shape, script)
        with ExitStack() as stack:
            bare, ours = ready(stack, BARE, b"Keys pressed"), ready(stack, app(shape), b"help")
            rows += [(shape, name, *beside_bare(bare, [ours], each, rounds)) for name, each in keys.items()]
    table(("Campaign", "Key", "Time"), rows)


def time_calls(folder, built):
    rows = [("Playing all its actions through `do -`", *map(ms, built))]
    for name, arguments in CALLS.items():
        times = (median(call("-c", campaign, *arguments) for _ in range(3)) for campaign in ("new", "huge"))
        rows.append((name, *map(ms, times)))
    table(("Command line", "New", "Huge"), rows)
    files = {
        "A Markdown key of 200 rooms": ("small.md", campaigns.key(200)),
        "A Markdown key of 2,000 rooms": ("large.md", campaigns.key(2000)),
        "A Watabou plan of 625 rooms": ("plan.json", campaigns.floor_plan(25)),
        "A bestiary of 350 monsters": ("beasts.md", campaigns.bestiary(350)),
    }
    rows = []
    for name, (file, text) in files.items():
        (folder / file).write_text(text, "utf-8")
        call("new", name)
        rows.append((name, ms(call("import", str(folder / file)))))
    table(("Import", "Time"), rows)


def main(options, folder):
    scripts = {"new": campaigns.delve(10, 26), "huge": campaigns.delve(options.rooms, options.actions)}
    built = [build(name, script) for name, script in scripts.items()]
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    if "launch" in options.only:
        time_launches(options.posting, options.rounds)
    if "keys" in options.only:
        time_keys(options.rounds)
    if "calls" in options.only:
        time_calls(folder, built)
    if "shapes" in options.only:
        time_other_shapes(folder, options.rounds)
    errors = folder / "errors.log"
    assert not errors.exists(), f"A key that fails is quick, so these figures are void:\n{errors.read_text('utf-8')}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posting", default="posting", help="Posting's executable, from a venv of its own")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--actions", type=int, default=100_000)
    parser.add_argument("--rooms", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=11)
    compileall.compile_dir(Path(crawltracker.__file__).parent, quiet=1)  # As an installer does, and did for Posting.
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(dict.fromkeys(("CRAWLTRACKER_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), scratch))
        main(parser.parse_args(), Path(scratch))
