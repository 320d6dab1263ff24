"""Time the tracing of maps, and a campaign that holds ten: python -m tests.benchmarks.pictures"""

import json
import os
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import numpy as np
import psutil
from PIL import Image

from crawltracker.campaign import library
from crawltracker.storage import backups
from tests.benchmarks.timing import app, build, call, launches, ms, paint, ready, table
from tests.terminal.terminal import CRAWLTRACKER
from tests.tracing import maps
from tests.tracing.serving import ask, pinned

ROUNDS = 15
PLAY = ["party add Ada", "enter Barrow", "light Ada 999h", "calamity 900", "move Hall"]


def large_map(size, seed=0):
    """Four copies of the test dungeon, with a camera's grain. It gives the picture and its 24 pins."""
    width, height = maps.SIZE
    sheet = Image.fromarray(np.tile(np.asarray(maps.drawn("hatched")), (2, 2, 1))).resize(size)
    grain = np.random.default_rng(seed).integers(0, 14, (size[1], size[0], 1), np.uint8)
    points = [(x + i * width, y + j * height) for j in (0, 1) for i in (0, 1) for x, y in maps.PINS.values()]
    scale = size[0] / width / 2, size[1] / height / 2
    pins = {str(key): (x * scale[0], y * scale[1]) for key, (x, y) in enumerate(points, 1)}
    return Image.fromarray(np.maximum(np.asarray(sheet), grain) - grain), pins


def timed(action, *arguments, **options):
    started = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - started


def trace_in_the_page(path, pins):
    started = time.perf_counter()
    with subprocess.Popen([*CRAWLTRACKER, "trace", path], stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            ask(address, "picture", method="GET")
            opening, cpu = time.perf_counter() - started, sum(psutil.Process(process.pid).cpu_times()[:2])
            clicks, settlings = [], []
            for count in range(1, len(pins) + 1):
                clicks.append(timed(ask, address, "sketch", pinned(dict(list(pins.items())[:count]))))
                settlings.append(timed(ask, address, "settle"))
            peak = int(Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) // 1024
            done = timed(ask, address, "done")
        finally:
            process.kill()
    times = clicks[0], median(clicks[1:]), max(clicks[1:]), median(settlings), done
    return path.name, f"{opening:.1f} s ({cpu:.1f} s of CPU)", f"{peak} MB", *map(ms, times)


def time_the_page(folder):
    picture, pins = large_map((8400, 6000))
    rows = []
    for name, options in (("50-megapixels.jpg", {"quality": 90}), ("50-megapixels.png", {"compress_level": 1})):
        picture.save(folder / name, **options)
        rows.append(trace_in_the_page(folder / name, pins))
    heading = "Opens", "Peak memory", "First click", "Later clicks", "Slowest", "Second reading", "Done"
    table(("A map of 24 rooms", *heading), rows)


def time_ten_maps(folder):
    build("None", PLAY)
    build("Ten", PLAY)
    for number in range(10):
        picture, pins = large_map((4200, 3000), number)
        picture.save(folder / "map.jpg", quality=90)
        (folder / "pins.json").write_text(json.dumps(pins))
        call("trace", folder / "map.jpg", "--dungeon", f"Map {number}", "--pins", folder / "pins.json")
    names = "None", "Ten"
    launch = launches({name: (app(name), b"Hall") for name in names}, ROUNDS)
    rows = []
    for name in names:
        with ExitStack() as stack:
            terminal = ready(stack, app(name), b"Hall")
            keys = [paint(terminal, "", " ", "") for _ in range(ROUNDS)]
        path = library.find(name)
        backup = timed(backups.back_up, path, folder / name, at_once=True)
        rows.append(
            (name, f"{path.stat().st_size / 1e6:.1f} MB", *map(ms, (launch[name], keys[0], median(keys), backup)))
        )
    table(("Maps", "File", "Launch", "First key", "Later keys", "Backup"), rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"CRAWLTRACKER_HOME": home, "BROWSER": "true"}
        time_the_page(Path(home))
        time_ten_maps(Path(home))
