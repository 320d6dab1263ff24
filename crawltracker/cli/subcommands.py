"""What each subcommand does."""

import gc
import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign, Report
from crawltracker.language.commands import VERBS, parse
from crawltracker.language.sentences import sentence
from crawltracker.rules.durations import time_of
from crawltracker.rules.refusal import Refusal, quoted
from crawltracker.session import machine
from crawltracker.session.dice import Dice, Scripted
from crawltracker.session.state import State
from crawltracker.settings import paths
from crawltracker.settings.toml_files import DEFAULT_RULES, load_ruleset
from crawltracker.views import status


def _require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The screen needs a terminal; without one, use crawltracker do or crawltracker status.")


def _chosen(arguments: Namespace) -> Path | None:
    """None if no campaign is named and none exists yet."""
    return library.find(arguments.campaign) if arguments.campaign else library.last_used()


def _show(campaign: Campaign, new: bool = False) -> int:
    from crawltracker.ui.app import play

    return play(campaign, new)


def run_play(arguments: Namespace) -> int:
    path = _chosen(arguments)
    if path is None:
        _require_terminal()
    with Campaign(path or library.create(library.FIRST_NAME, load_ruleset(DEFAULT_RULES))) as campaign:
        _require_terminal()
        return _show(campaign)


def run_demo(arguments: Namespace) -> int:
    from tempfile import TemporaryDirectory

    from crawltracker.campaign.demo import open_demo

    _require_terminal()
    with TemporaryDirectory(prefix="crawltracker-demo-") as folder:
        return _show(open_demo(Path(folder)))


def run_players(arguments: Namespace) -> int:
    from crawltracker.ui.players.app import watch

    with Campaign(library.find(arguments.campaign), writer=False) as campaign:
        _require_terminal()
        return watch(campaign)


def run_new(arguments: Namespace) -> None:
    path = library.create(arguments.name, load_ruleset(arguments.rules), arguments.seed)
    print(f"Made {paths.campaign_name(path)} in {path}")


def run_list(arguments: Namespace) -> None:
    last = library.last_used()
    for path in dict.fromkeys((*library.campaigns(), *filter(None, [last]))):
        try:
            with Campaign(path, writer=False) as campaign:
                played = campaign.last_played and f" · played {datetime.fromtimestamp(campaign.last_played):%Y-%m-%d}"
                stands = f"{status.whereabouts(campaign.state)}{played or ''}\n    {path}"
        except Refusal as refusal:
            stands = str(refusal)
        print(f"{'*' if path == last else ' '} {paths.campaign_name(path)}: {stands}")
    if last is None:
        print("There is no campaign yet; run crawltracker, or crawltracker new NAME.")


def _lines(commands: list[str]) -> Iterator[tuple[str, str]]:
    """Each command, after the words that say where a mistake in it is."""
    for command in commands:
        if command != "-":
            yield "", command
            continue
        from crawltracker.text_files import decoded

        text = decoded(sys.stdin.buffer.read(), "Standard input")
        yield from ((f"Line {number}: ", line) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def _faces(text: str) -> list[int]:
    faces = text.replace(",", " ").split()
    if odd := next((face for face in faces if not re.fullmatch("[0-9]{1,9}", face)), None):
        raise Refusal(f"{quoted(odd)} is not a face of a die; give them as --dice 8,3.")
    return [int(face) for face in faces]


def _told(report: Report) -> list[str]:
    said = [f"{time_of(entry.at)}  {sentence(entry)}".replace("\n", "\n       ") for entry in report.entries]
    return [*said, report.message] if report.message else said


def _back_up(campaign: Campaign) -> None:
    """What was asked for is done and saved, so a backup that fails does not fail the call."""
    try:
        campaign.back_up()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)


def run_do(arguments: Namespace) -> None:
    dice = Dice() if arguments.dice is None else Scripted(_faces(arguments.dice))
    lines, told = list(_lines(arguments.commands)), []
    with Campaign(library.find(arguments.campaign)) as campaign:
        gc.freeze()
        gc.enable()
        with campaign.together():
            for where, line in lines:
                try:
                    told += _told(campaign.perform(parse(line, campaign.state), dice))
                except Refusal as refusal:
                    raise Refusal(f"{where}{refusal}") if where else refusal from None
            if isinstance(dice, Scripted):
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


def run_import(arguments: Namespace) -> int:
    from crawltracker.campaign import imports

    if arguments.play:
        _require_terminal()
    prep = imports.read_prep(arguments.path, arguments.wanted)
    command = imports.importing(prep)
    path = _chosen(arguments)
    if arguments.dry_run:
        state = State(load_ruleset(DEFAULT_RULES))
        if path:
            with Campaign(path, writer=False) as campaign:
                state = campaign.state
        summary = sentence(machine.run(state, command, Dice()).entries[-1])
        print(f"Would import{summary.removeprefix('Imported')}\nNothing has changed.")
        return 0
    name = library.free_name(prep.dungeon.name if prep.dungeon else library.FIRST_NAME)
    with Campaign(path or library.create(name, load_ruleset(DEFAULT_RULES))) as campaign:
        summary_entry = campaign.perform(command).entries[-1]
        print(sentence(summary_entry))
        dungeon = summary_entry.facts.get("dungeon")
        if not arguments.play:
            _back_up(campaign)
            return 0
        if dungeon and campaign.state.delve.dungeon is None:
            campaign.perform(VERBS["enter"].filled({"name": dungeon}, campaign.state))
        return _show(campaign, new=not (campaign.state.party.members or campaign.state.clock.elapsed))


def run_export(arguments: Namespace) -> None:
    from crawltracker.campaign import exports

    output = paths.typed_path(arguments.output) if arguments.output not in (None, "-") else None
    with Campaign(library.find(arguments.campaign), writer=False) as campaign:
        if arguments.dungeon:
            text = exports.dungeon_key(campaign, arguments.dungeon)
        else:
            text = exports.exported(
                campaign, arguments.format or exports.format_of(output), arguments.players, arguments.last
            )
    if output:
        exports.write(output, text)
        print(f"Written to {output}")
    else:
        sys.stdout.write(text)


def run_rename(arguments: Namespace) -> None:
    path = library.find(arguments.name or arguments.campaign)
    print(f"{paths.campaign_name(path)} is now {paths.campaign_name(library.rename(path, arguments.to))}.")


def run_remove(arguments: Namespace) -> None:
    path = library.find(arguments.name)
    library.remove(path)
    print(f'Removed {paths.campaign_name(path)}; crawltracker restore "{paths.campaign_name(path)}" brings it back.')


def run_restore(arguments: Namespace) -> None:
    name = arguments.name or arguments.campaign
    if not arguments.list:
        path, backup = library.restore(name, arguments.backup, arguments.to)
        print(f"Restored the backup of {backup.made:%Y-%m-%d %H:%M} as {paths.campaign_name(path)}, in {path}")
        return
    listed = dict([library.backups_of(name)]) if name else library.backed_up()
    for campaign, backups in listed.items():
        print(campaign)
        for number, backup in enumerate(backups, 1):
            print(f"{number:>4}  {backup.made:%Y-%m-%d %H:%M}  {backup.why}".rstrip())
    if not listed:
        print("There is no backup yet.")
