"""These subcommands play or read a campaign without the screen: do, status, import and export."""

import gc
import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator

from crawltracker.campaign import exports, imports, library
from crawltracker.campaign.campaign import Campaign, Report
from crawltracker.cli import screens
from crawltracker.cli.screens import require_terminal, show
from crawltracker.language.commands import VERBS, parse
from crawltracker.rules.durations import time_of
from crawltracker.rules.prep import Prep
from crawltracker.rules.refusal import IsAPicture, Refusal, quoted
from crawltracker.session.dice import Dice, GivenDice
from crawltracker.session.prep.importing import Imported
from crawltracker.session.state import State
from crawltracker.settings import paths
from crawltracker.settings.toml_files import DEFAULT_RULES, load_ruleset
from crawltracker.text_files import decoded
from crawltracker.views import status


def _lines(commands: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each command, with a prefix such as "Line 3: " for its error message."""
    for command in commands:
        if command != "-":
            yield "", command
            continue
        text = decoded(sys.stdin.buffer.read(), "Standard input")
        yield from ((f"Line {number}: ", line) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def _faces(text: str) -> list[int]:
    faces = text.replace(",", " ").split()
    if odd := next((face for face in faces if not re.fullmatch("[0-9]{1,9}", face)), None):
        raise Refusal(f"{quoted(odd)} is not a face of a die; give them as --dice 8,3.")
    return [100 if face == "00" else int(face) for face in faces]


def _told(report: Report) -> list[str]:
    said = [f"{time_of(entry.at)}  {entry.event.sentence()}".replace("\n", "\n       ") for entry in report.entries]
    return [*said, report.message] if report.message else said


def _back_up(campaign: Campaign) -> None:
    """What was asked for is done and saved, so a backup that fails does not fail the call."""
    try:
        campaign.back_up()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)


def run_do(arguments: Namespace) -> None:
    """Run the commands together, so that if one is refused none of them is saved."""
    dice = Dice() if arguments.dice is None else GivenDice(_faces(arguments.dice))
    lines, told = list(_lines(arguments.commands)), []
    with Campaign(library.find(arguments.campaign), brief=True) as campaign:
        gc.freeze()
        gc.enable()
        with campaign.together():
            for where, line in lines:
                try:
                    told += _told(campaign.perform(parse(line, campaign.state), dice))
                except Refusal as refusal:
                    raise Refusal(f"{where}{refusal}") if where else refusal from None
            if isinstance(dice, GivenDice):
                dice.require_spent()
        _back_up(campaign)
        stands = filter(None, (status.whereabouts(campaign.state), status.unfinished(campaign.state)))
        print("\n".join([*told, " · ".join(stands)]))


def run_status(arguments: Namespace) -> None:
    with Campaign(library.find(arguments.campaign), writer=False) as campaign:
        if arguments.json:
            print(json.dumps({"campaign": campaign.name} | status.status(campaign.state), ensure_ascii=False))
        else:
            print(campaign.name, *status.summary(campaign.state), sep="\n")


def _read_with_progress(request: imports.Request) -> Prep:
    # Rich would be a fifth of the time that `do` and `status` take.
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Reading", total=None)
        return request.prep(lambda done, total: progress.update(task, completed=done, total=total or None))


def run_import(arguments: Namespace) -> int:
    if arguments.play:
        require_terminal()
    path = library.find_if_any(arguments.campaign)
    state = State(rules=load_ruleset(DEFAULT_RULES))
    if path:
        with Campaign(path, writer=False) as campaign:
            state = campaign.state
    try:
        prep = _read_with_progress(imports.requested(state, vars(arguments)))
    except IsAPicture:
        if arguments.dry_run or arguments.play or not sys.stdin.isatty():  # A script must not wait for a browser.
            raise
        screens.trace(arguments.campaign, paths.typed_path(arguments.path), arguments.dungeon)
        return 0
    command = imports.importing(prep)
    if arguments.dry_run:
        print(f"Would import{imports.summary(state, prep).sentence().removeprefix('Imported')}\nNothing has changed.")
        return 0
    name = library.free_name(prep.dungeon.name if prep.dungeon else library.FIRST_NAME)
    with Campaign(path or library.create(name, load_ruleset(DEFAULT_RULES)), brief=not arguments.play) as campaign:
        imported = campaign.perform(command).entries[-1].event
        print(imported.sentence())
        dungeon = imported.dungeon if isinstance(imported, Imported) else ""
        if not arguments.play:
            _back_up(campaign)
            return 0
        if dungeon and campaign.state.delve.dungeon is None:
            campaign.perform(VERBS["enter"].filled({"name": dungeon}, campaign.state))
        return show(campaign, new=not (campaign.state.party.members or campaign.state.clock.elapsed))


def run_export(arguments: Namespace) -> None:
    output = paths.typed_path(arguments.output) if arguments.output not in (None, "-") else None
    request = exports.Request(
        arguments.format or exports.format_of(output), arguments.players, arguments.last, arguments.dungeon
    )
    with Campaign(library.find(arguments.campaign), writer=False) as campaign:
        if output:
            exports.Draft(campaign, request, output).publish()
            print(f"Written to {output}")
        else:
            sys.stdout.writelines(exports.pieces(campaign, request))
