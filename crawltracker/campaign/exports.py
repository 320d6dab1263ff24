"""Exporting recaps, JSON, maps and dungeon keys. A long log is never in memory whole."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from hashlib import blake2b, file_digest
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import NamedTuple, Protocol

from crawltracker.campaign.log import Log
from crawltracker.rules.prep import DungeonPrep
from crawltracker.rules.refusal import Refusal
from crawltracker.session.state import State
from crawltracker.settings import paths, remembered
from crawltracker.views import data, recap
from crawltracker.views.maps import svg
from crawltracker.views.maps.sources import gm_map
from crawltracker.views.players import shared, shared_log
from crawltracker.views.players.encounters import fight_words
from crawltracker.views.players.map import players_map
from crawltracker.views.safe_markdown import literal

_PLAYERS_TITLE = "The story so far"
_PLAYERS_STARTS = f"# {_PLAYERS_TITLE}\n".encode(), b'{"day"'


class Request(NamedTuple):
    """What to export, and for whom. `last` asks for the last game night alone."""

    format: str = "markdown"
    players: bool = False
    last: bool = False
    dungeon: str | None = None
    key: bool = False  # A dungeon's key is also meant when a dungeon is named and the format is not a map's.


class Exportable(Protocol):
    """What an export reads from an open campaign."""

    state: State

    @property
    def name(self) -> str: ...

    @property
    def log(self) -> Log: ...


def format_of(path: Path | None) -> str:
    return {".json": "json", ".svg": "svg"}.get(path.suffix.lower() if path else "", "markdown")


def pieces(campaign: Exportable, request: Request) -> Iterable[str]:
    """Give an export's text in pieces. A request that cannot be met is refused at once."""
    if request.format == "svg":
        return [map_page(campaign.state, _dungeon_number(campaign.state, request.dungeon), request.players)]
    if request.dungeon is None and not request.key:
        return _players_log(campaign, request) if request.players else _gms_log(campaign, request)
    if request.players:
        raise Refusal("A dungeon's key is the GM's alone; for the players' map of it, export as svg.")
    if request.format == "json":
        raise Refusal("A dungeon's key is Markdown, and not JSON; choose a name that ends in .md.")
    return [_dungeon_key(campaign.state, request.dungeon)]


def _gms_log(campaign: Exportable, request: Request) -> Iterator[str]:
    log = campaign.log
    if request.format == "json":
        return data.for_the_gm(campaign.name, campaign.state, log.whole(request.last))
    return recap.markdown(campaign.name, campaign.state, log.whole(request.last), log.nights())


def _players_log(campaign: Exportable, request: Request) -> Iterator[str]:
    log, side = campaign.log, shared(campaign.state)
    lines = shared_log(campaign.state, log.whole(request.last, only="players"))
    if request.format == "json":
        yield from data.for_players(side, lines)
        return
    yield from recap.markdown(_PLAYERS_TITLE, side, lines, log.nights(), with_texts=True)
    if side.fight:
        yield f"\n**Facing** {literal(fight_words(side.fight))}\n"


def map_page(state: State, dungeon: str, players: bool) -> str:
    """Draw the dungeon with this number as SVG. The players' page is made from their view alone."""
    if not players:
        return svg.page(gm_map(state, dungeon), state.dungeons[dungeon].name)
    view = shared(state)
    theirs = view.dungeons.get(dungeon)
    return svg.page(players_map(view, dungeon), theirs.name if theirs else "the dungeon")


def _dungeon_number(state: State, name: str | None) -> str:
    if name:
        return state.dungeon_named(name)
    if state.delve.dungeon:
        return state.delve.dungeon
    if len(state.dungeons) == 1:
        return next(iter(state.dungeons))
    if not state.dungeons:
        raise Refusal("There is no dungeon to export yet.")
    raise Refusal("The party is not in a dungeon; say which one, with dungeon=NAME or --dungeon NAME.")


def _dungeon_key(state: State, name: str | None) -> str:
    from crawltracker.importers.native.writing import write_key  # The importers are too heavy to load at launch.

    number = _dungeon_number(state, name)
    dungeon = state.dungeons[number]
    prep = DungeonPrep(
        name=dungeon.name,
        description=dungeon.description,
        rooms=tuple(state.index_of(number).ordered()),
        uses=dungeon.uses,
        plan=state.plans.get(number),
    )
    return write_key(prep, [state.tables[table.casefold()] for table in dict.fromkeys(dungeon.uses.values())])


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, partial(blake2b, digest_size=16)).hexdigest()


def _require_replaceable(path: Path, players: bool) -> None:
    """Only an export that nobody has touched since may be replaced, and only by one for the same readers."""
    try:
        folder = path.resolve().parent
    except ValueError:
        raise Refusal(f"{path} cannot be written: that is no file name.") from None
    if not folder.is_dir():
        raise Refusal(f"There is no folder {path.parent} to write in.")
    if not path.exists():
        return
    memory, name = remembered.recall(), str(path.resolve())
    if not (path.is_file() and name in memory.exports and _digest(path) == memory.exports[name]):
        raise Refusal(f"{path} exists, and is not as crawltracker wrote it; choose another name, or remove it first.")
    with path.open("rb") as file:  # Version 1.0.0 did not note whom an export was for, but its start tells.
        theirs = name in memory.players_exports or file.read(40).startswith(_PLAYERS_STARTS)
    if theirs and not players:
        raise Refusal(f"{path} is the players' export, and yours holds secrets; choose another name.")
    if players and not theirs:
        raise Refusal(f"{path} is your own export, and not the players'; choose another name, or remove it first.")


class Draft:
    """An export that has been made, and is not yet in its file. A long one waits in the temporary folder."""

    def __init__(self, campaign: Exportable, request: Request, path: Path) -> None:
        self.path, self.players = path, request.players
        self._file = SpooledTemporaryFile(max_size=1_000_000)  # noqa: SIM115 (`publish` or `discard` closes it)
        with _writing(path), ExitStack() as on_failure:
            on_failure.callback(self.discard)
            _require_replaceable(path, self.players)
            self._file.writelines(piece.encode() for piece in pieces(campaign, request))
            on_failure.pop_all()

    def discard(self) -> None:
        self._file.close()

    def publish(self) -> None:
        """Write the file, and remember it as ours to replace."""
        with _writing(self.path), self._file:
            _require_replaceable(self.path, self.players)
            self._file.seek(0)
            path = self.path.resolve()
            paths.write_whole(path, iter(partial(self._file.read, 1_000_000), b""))
            memory, name = remembered.recall(), str(path)
            remembered.remember(
                exports=memory.exports | {name: _digest(path)},
                players_exports=memory.players_exports | {name} if self.players else memory.players_exports - {name},
            )


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {(error.strerror or 'that is no file name').lower()}.") from None
