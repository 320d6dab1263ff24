"""Ways to time the real program."""

import subprocess
import time
from pathlib import Path
from statistics import median

import psutil

from tests.terminal.terminal import CRAWLTRACKER, Terminal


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
    started, seen = time.perf_counter(), len(terminal.output)
    terminal.send(keys)
    assert terminal.read(30), f"{keys!r} painted nothing"
    taken = terminal.settle(quiet) - started
    assert b"Not just now" not in terminal.output[seen:], f"{keys!r} did nothing, so its time is void"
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
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"
