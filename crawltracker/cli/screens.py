"""These subcommands open a screen or serve a page: the GM's, the players', or the one for tracing a map.

Textual and aiohttp are imported only where they are started, so that `do` and `status` load neither.
"""

import gc
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from crawltracker.campaign.demo import open_demo
from crawltracker.campaign.follower import Follower
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import one_line
from crawltracker.session.command import Command
from crawltracker.settings import paths
from crawltracker.settings.toml_files import DEFAULT_RULES, load_ruleset


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The screen needs a terminal; without one, use crawltracker do or crawltracker status.")


def show(campaign: Campaign, new: bool = False) -> int:
    """Open the GM's screen on a campaign, and return its exit status."""
    from crawltracker.ui.app import play

    return play(campaign, new)


def run_play(arguments: Namespace) -> int:
    """Open the campaign that was named or used last. On the first launch, make one."""
    path = library.find_if_any(arguments.campaign)
    if path is None:
        require_terminal()
    with Campaign(path or library.create(library.FIRST_NAME, load_ruleset(DEFAULT_RULES))) as campaign:
        require_terminal()
        return show(campaign)


def run_demo(arguments: Namespace) -> int:
    require_terminal()
    with TemporaryDirectory(prefix="crawltracker-demo-") as folder:
        return show(open_demo(Path(folder), arguments.rules or DEFAULT_RULES))


def run_players(arguments: Namespace) -> int:
    if arguments.web or arguments.lan or arguments.renew or arguments.port is not None:
        from crawltracker.web import serving

        path = library.find(arguments.campaign)
        serving.run(path, arguments.lan, arguments.port, arguments.renew, arguments.for_the_screen)
        return 0

    from crawltracker.ui.players.app import watch

    with closing(Follower(library.find(arguments.campaign), go_with_the_gm=not arguments.campaign)) as follower:
        require_terminal()
        return watch(follower)


def run_trace(arguments: Namespace) -> None:
    path = paths.typed_path(arguments.picture) if arguments.picture else None
    pins = paths.typed_path(arguments.pins) if arguments.pins else None
    if not path and (pins or not arguments.dungeon or arguments.page is not None):
        raise Refusal("Name a picture to trace, or only a dungeon to draw or mend, as in: trace --dungeon Barrow.")
    trace(arguments.campaign, path, arguments.dungeon, arguments.level, arguments.page, pins)


def trace(
    campaign_name: str | None,
    path: Path | None,
    dungeon: str | None,
    level: int | None = None,
    page: int | None = None,
    pins_file: Path | None = None,
) -> None:
    # The picture libraries, asyncio and aiohttp are too heavy to load for any other subcommand.
    import asyncio

    from crawltracker.campaign import tracing
    from crawltracker.tracing.files import read_picture
    from crawltracker.web.tracing.server import open_in_browser, serve

    def announce(address: str) -> None:
        print(f"{address}\nIf no browser opens, open that address. Ctrl+c stops, and keeps your clicks.", flush=True)
        open_in_browser(address)

    def save(command: Command) -> None:
        print(campaign.perform(command).entries[-1].event.sentence())

    gc.enable()
    picture = read_picture(path, page) if path else None
    pins = tracing.read_pins(pins_file, picture) if pins_file and picture else None
    name = one_line(dungeon or (path.stem if path else ""))
    file = library.find_if_any(campaign_name) or library.create(library.free_name(name), load_ruleset(DEFAULT_RULES))
    with Campaign(file, brief=True) as campaign:
        if picture and pins:
            save(tracing.from_pins(campaign, picture, name, level, pins))
            return
        job = tracing.begin(campaign, picture, name, level)
        if not asyncio.run(serve(job, announce, lambda result: save(tracing.saving(campaign, job, result)))):
            print("Nothing has changed. Your clicks are kept for when you trace this map again.")
