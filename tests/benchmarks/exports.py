"""The time and memory of exports: `python -m tests.benchmarks.exports [ACTIONS]`. It needs a Unix."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import campaigns
from tests.benchmarks.timing import app, build

_MAP_SIDE = 90  # Rooms, which makes 540 squares.
_RSS_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def measure(name, *options):
    process = subprocess.Popen(app(name, "export", *options), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _RSS_A_MEGABYTE
    print(f"| {name} | `{' '.join(('export', *options))}` | {seconds:.1f} s | {megabytes:.0f} MB |")


def main(actions):
    with TemporaryDirectory() as folder:
        os.environ["CRAWLTRACKER_HOME"] = folder
        plan = Path(folder, "grid.json")
        plan.write_text(campaigns.floor_plan(_MAP_SIDE))
        explored = (f"correct room observed room={key}" for key in range(3, _MAP_SIDE**2 + 1))
        build("Long", campaigns.delve(actions // 100, actions))
        build("Wide", [*campaigns.on_the_plan(plan), *explored])
        print("| Campaign | Command | CPU time | Memory |\n|---|---|---|---|")
        for readers in ([], ["--players"]):
            measure("Long", *readers)
            measure("Long", "--format", "json", *readers)
            measure("Wide", "--format", "svg", *readers)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
