"""The subcommand that traces a map picture."""

import gc
from argparse import Namespace

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.refusal import Refusal
from crawltracker.settings import paths


def run_trace(arguments: Namespace) -> None:
    from crawltracker.campaign import tracing
    from crawltracker.tracing.pictures import read_picture

    gc.enable()
    path = paths.typed_path(arguments.picture) if arguments.picture else None
    picture = read_picture(path) if path else None
    name = arguments.dungeon or (path.stem if path else "")
    with Campaign(library.find(arguments.campaign), brief=True) as campaign:
        if not picture:
            raise Refusal("Pins need a picture.")
        command = tracing.from_pins(campaign, picture, name, arguments.level, paths.typed_path(arguments.pins))
        print(campaign.perform(command).entries[-1].event.sentence())
