"""Time the browser view through a real terminal, and print a Markdown table: python -m tests.benchmarks.browser"""

import os
import re
import selectors
import socket
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import psutil

from crawltracker.campaign.demo import open_demo
from tests.benchmarks import campaigns
from tests.benchmarks.timing import app, build, paint, ready
from tests.game import play
from tests.terminal.terminal import CRAWLTRACKER
from tests.web.serving import Watcher, fetched

ROUNDS, WATCHERS, STALLED = 30, 20, 50
KEYS = {"turn": " ", "move into a new room": "mAnnex\r"}


def stalled_watcher(address):
    parts, phone = urlsplit(address), socket.socket()
    phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    phone.connect((parts.hostname, parts.port))
    phone.sendall(f"GET {parts.path}events HTTP/1.1\r\nHost: phone\r\n\r\n".encode())
    return phone


def until_all_have_it(terminal, watchers, keys):
    """From the write of the last key to the last byte of its event at the last watcher. Also the event's size."""
    with selectors.DefaultSelector() as waiting:
        for watcher in watchers:
            waiting.register(watcher.response, selectors.EVENT_READ, watcher)
        terminal.send(keys[:-1])
        terminal.settle(0.1)
        started = time.perf_counter()
        terminal.send(keys[-1])
        while waiting.get_map():
            terminal.read(0)
            assert time.perf_counter() - started < 10, f"No event followed {keys!r}."
            for chosen, _ in waiting.select(0.002):
                if (event := chosen.data.event()).startswith(b"data:"):
                    waiting.unregister(chosen.fileobj)
        taken = time.perf_counter() - started
    terminal.settle(0.15)
    return taken, len(event)


def key_times(terminal):
    return median(paint(terminal, "", " ", "u", quiet=0.1) for _ in range(ROUNDS))


def cpu_at_rest(process, seconds=5):
    before = sum(process.cpu_times()[:2])
    time.sleep(seconds)
    return f"{(sum(process.cpu_times()[:2]) - before) / seconds:.1%}"


def measure(name):
    ms = "{:.0f} ms".format
    with ExitStack() as stack:
        terminal = ready(stack, app(name), b"Ready")
        figures = {"A turn paints, server off": ms(1000 * key_times(terminal))}
        terminal.send("W")
        address = re.search(r"http://\S+/", terminal.wait_for("http://"))[0]
        terminal.send("\r")
        (server,) = psutil.Process(terminal.process.pid).children()
        figures["The server's CPU at rest, unwatched"] = cpu_at_rest(server)
        watchers = [stack.enter_context(closing(Watcher(address))) for _ in range(WATCHERS)]
        for watcher in watchers:
            watcher.view()
        figures["The server's CPU at rest, watched"] = cpu_at_rest(server)
        for _ in range(STALLED):
            stack.enter_context(stalled_watcher(address))
        terminal.settle(0.5)
        for what, key in KEYS.items():
            runs = [until_all_have_it(terminal, watchers, each) for _ in range(ROUNDS // 2) for each in (key, "u")]
            times = [1000 * taken for taken, _ in runs]
            figures[f"All {WATCHERS} have a {what} or its undo"] = f"{ms(median(times))} (worst {ms(max(times))})"
        figures["A turn paints, watched"] = ms(1000 * key_times(terminal))
        figures["An event's size"] = f"{runs[-1][1] / 1000:.0f} kB"
    return figures


def with_art(folder):
    """From a move into each of some new rooms of the demo until every watcher has its event and its new tiles."""

    def follow(watcher):
        for _, _, name in watcher.view()["map"]["art"]["tiles"]:
            if (watcher, name) not in loaded:
                loaded.add((watcher, name))
                fetched(address + name)

    loaded, times = set(), []
    with ExitStack() as stack:
        demo = stack.enter_context(open_demo(folder))
        command = [*CRAWLTRACKER, "players", "--web", "--port", "0", "-c", demo.path]
        server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(server.terminate)
        address = server.stdout.readline().strip()
        watchers = [stack.enter_context(closing(Watcher(address))) for _ in range(WATCHERS)]
        phones = stack.enter_context(ThreadPoolExecutor(WATCHERS))
        list(phones.map(follow, watchers))
        for room in ("3", "4", "7", "6; move 9", "8"):
            started = time.perf_counter()
            play(demo, f"move {room}")
            list(phones.map(follow, watchers))
            times.append(1000 * (time.perf_counter() - started))
    return f"{median(times):.0f} ms (worst {max(times):.0f} ms)"


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["CRAWLTRACKER_HOME"] = home
        build("New", campaigns.delve(rooms=8, actions=60))
        build("Long", campaigns.delve(rooms=2000, actions=100_000))
        new, long = measure("New"), measure("Long")
        art = with_art(Path(home))
    print("| | New campaign | 100,000 actions, 2,000 rooms |\n|---|---|---|")
    for what in new:
        print(f"| {what} | {new[what]} | {long[what]} |")
    print(f"| All {WATCHERS} have a new room's art, in the demo | {art} | |")


if __name__ == "__main__":
    main()
