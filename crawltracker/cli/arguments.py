"""Defines the subcommands and their arguments."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from typing import NoReturn

from crawltracker import __version__
from crawltracker.cli import campaigns, playing, screens
from crawltracker.settings.toml_files import built_in_rulesets


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def parse(argv: Sequence[str]) -> Namespace:
    """Parse the arguments. The result's `run` is the function that carries out the subcommand."""
    about = "A dungeon-crawl tracker for the terminal. With no command, it opens the campaign used last."
    top = _with_campaign(_Parser(prog="crawltracker", description=about), None)
    top.add_argument("--version", action="version", version=f"crawltracker {__version__}")
    top.set_defaults(run=screens.run_play)
    _add_subcommands(top)
    return top.parse_args(argv)


def _with_campaign(parser: ArgumentParser, default: object) -> ArgumentParser:
    about = "the campaign; by default the one used last"
    parser.add_argument("-c", "--campaign", metavar="NAME-OR-PATH", default=default, help=about)
    return parser


def _add_subcommands(top: ArgumentParser) -> None:
    subcommands = top.add_subparsers(metavar="COMMAND")

    def subcommand(name: str, run: Callable[[Namespace], int | None], summary: str) -> ArgumentParser:
        added = subcommands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        return _with_campaign(added, SUPPRESS)

    rulesets = f"{', '.join(built_in_rulesets())}, or a file"
    demo = subcommand("demo", screens.run_demo, "open a throwaway campaign in mid-delve")
    demo.add_argument("--rules", metavar="NAME-OR-FILE", help=rulesets)

    new = subcommand("new", campaigns.run_new, "make an empty campaign")
    new.add_argument("name", metavar="NAME")
    new.add_argument("--rules", metavar="NAME-OR-FILE", help=rulesets)
    new.add_argument("--seed", metavar="N", type=int, help="makes the dice repeatable")

    subcommand("list", campaigns.run_list, "list the campaigns, where each stands and where its file is")

    do = subcommand("do", playing.run_do, "run commands without the screen, all or nothing")
    do.add_argument("commands", metavar="COMMAND", nargs="+", help="a command in quotes; - reads one a line from input")
    do.add_argument("--dice", metavar="8,3", help="the face of every die that the rules roll, in order")

    subcommand("status", playing.run_status, "say where the party stands").add_argument("--json", action="store_true")

    bring = subcommand("import", playing.run_import, "bring in an adventure, random tables, monsters or a hex map")
    bring.add_argument("path", metavar="PATH", help="a file, or a folder of Markdown files")
    bring.add_argument(
        "--as",
        choices=["rooms", "tables", "monsters", "hexes"],
        help="by default, told from the content",
    )
    bring.add_argument("--pages", help="of a PDF, such as 4-11, or all")
    bring.add_argument("--dungeon", metavar="NAME", help="join its rooms, by their numbers, to this dungeon")
    how = bring.add_mutually_exclusive_group()
    how.add_argument("--dry-run", action="store_true", help="say what would be imported, and change nothing")
    how.add_argument("--play", action="store_true", help="then enter the dungeon and open the screen")

    trace = subcommand("trace", screens.run_trace, "turn a map picture into a dungeon's floor plan, in your browser")
    trace.add_argument("picture", metavar="PICTURE", nargs="?", help="with none, the level's own or graph paper")
    trace.add_argument("--dungeon", metavar="NAME", help="made if need be; by default named after the picture")
    trace.add_argument("--level", metavar="N", type=int, help="by default the first that has no map")
    trace.add_argument("--page", metavar="N", type=int, help="of a PDF; by default the one with the map")
    trace.add_argument("--pins", metavar="FILE", help='trace with no browser, from JSON such as {"1": [120, 340]}')

    export = subcommand("export", playing.run_export, "write the recap, a map, or the campaign as data")
    export.add_argument("--players", action="store_true", help="only what the players may see")
    export.add_argument(
        "--dungeon", metavar="NAME", help="instead, this dungeon: its key as Markdown, or its map as SVG"
    )
    export.add_argument("--last", action="store_true", help="only the latest game night")
    export.add_argument(
        "--format", choices=["markdown", "json", "svg"], help="markdown, unless FILE ends in .json or .svg"
    )
    export.add_argument("-o", "--output", metavar="FILE", help="by default, standard output")

    players = subcommand(
        "players", screens.run_players, "the players' live view, in this terminal or in their browsers"
    )
    players.add_argument("--web", action="store_true", help="serve it to browsers, on this computer only")
    players.add_argument("--lan", action="store_true", help="serve it to the room's network too")
    players.add_argument("--port", metavar="N", type=int, help="by default 8420, or the next free; 0 takes any")
    players.add_argument("--renew", action="store_true", help="make a new address; the old one stops working")
    players.add_argument("--for-the-screen", action="store_true", help=SUPPRESS)

    rename = subcommand("rename", campaigns.run_rename, "rename a campaign")
    rename.add_argument("name", metavar="NAME", nargs="?")
    rename.add_argument("to", metavar="NEW-NAME")

    subcommand("remove", campaigns.run_remove, "remove a campaign; restore brings it back").add_argument(
        "name", metavar="NAME"
    )

    restore = subcommand("restore", campaigns.run_restore, "restore a backup or a removed campaign, under a new name")
    restore.add_argument("name", metavar="NAME", nargs="?")
    restore.add_argument("--list", action="store_true", help="list the backups, and restore nothing")
    restore.add_argument(
        "--backup", metavar="N", type=int, help="which one in the list; by default the newest good one"
    )
    restore.add_argument("--as", dest="to", metavar="NEW-NAME")
