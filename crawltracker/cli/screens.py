"""These subcommands open a screen or serve the players' page.

Textual and aiohttp are imported only where they are started, so that `do` and `status` load neither.
"""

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
