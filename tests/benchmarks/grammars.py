"""The time that loot, stat lines and prose take to read: `python -m tests.benchmarks.grammars`."""

import time

from crawltracker.rules.loot import find_loot, read_loot
from crawltracker.rules.monsters.bestiary import Bestiary
from crawltracker.rules.monsters.prose import find_foes
from crawltracker.rules.monsters.stats import read_stats

STATS = "AC 6 [13], HD 2* (9hp), Att 2 × claw (1d3), THAC0 18 [+1], MV 90' (30'), SV D12 W13 P14 B15 S16, ML 9"
ROOM = f"Four ghouls gnaw by the stair. Each wears a torc worth 20 gp. A sack holds 300 sp.\nGhoul: {STATS}"


def main():
    bestiary = Bestiary()
    bestiary.named("ghoul")
    jobs = {
        "Loot of 1,300 dice": lambda: read_loot(", ".join(["1d6 gp"] * 1300), {}, lambda sides: 1),
        "1,000 stat lines": lambda: [read_stats("Ghoul", STATS) for _ in range(1000)],
        "Treasure in 100 rooms": lambda: [find_loot(f"{ROOM} {number}", {}) for number in range(100)],
        "Foes in 100 rooms": lambda: [find_foes(ROOM, bestiary) for _ in range(100)],
    }
    for name, job in jobs.items():
        started = time.process_time()
        job()
        print(f"| {name} | {1000 * (time.process_time() - started):.0f} ms |")


if __name__ == "__main__":
    main()
