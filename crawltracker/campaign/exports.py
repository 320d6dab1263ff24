"""Recaps, data, maps and keys, as text and as files."""

from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.prep import DungeonPrep
from crawltracker.rules.refusal import Refusal
from crawltracker.session.state import State
from crawltracker.settings import paths, remembered

_PLAYERS_TITLE = "The story so far"


class Request(NamedTuple):
    format: str = "markdown"
    players: bool = False
    last: bool = False
    dungeon: str | None = None


def format_of(path: Path | None) -> str:
    return {".json": "json", ".svg": "svg"}.get(path.suffix.lower() if path else "", "markdown")


def text_of(campaign: Campaign, request: Request, key: bool = False) -> str:
    """A dungeon's key is given if `key` asks for it, or if the request names a dungeon and is not for a map."""
    if request.format == "svg":
        from crawltracker.views.maps import svg

        return svg.draw(campaign.state, _dungeon_number(campaign.state, request.dungeon), request.players)
    if request.dungeon is None and not key:
        return exported(campaign, request.format, request.players, request.last)
    if request.players:
        raise Refusal("A dungeon's key is the GM's alone; for the players' map of it, export as svg.")
    if request.format == "json":
        raise Refusal("A dungeon's key is Markdown, and not JSON; choose a name that ends in .md.")
    return dungeon_key(campaign, request.dungeon)


def exported(campaign: Campaign, form: str, players: bool, last: bool) -> str:
    from crawltracker.views import data, recap
    from crawltracker.views.players import shared
    from crawltracker.views.players.encounters import fight_words
    from crawltracker.views.players.rows import shared_rows

    state, log = campaign.state, campaign.log
    if players:
        side, rows = shared(state), shared_rows(state, log.rows(last, only="players"))
        if form == "json":
            return data.for_players(side, rows)
        story = recap.markdown(_PLAYERS_TITLE, side, rows, log.nights(), with_texts=True)
        return f"{story}\n**Facing** {recap.literal(fight_words(side.fight))}\n" if side.fight else story
    if form == "json":
        return data.for_the_gm(campaign.name, state, log.rows(last))
    return recap.markdown(campaign.name, state, log.rows(last), log.nights())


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


def dungeon_key(campaign: Campaign, name: str | None) -> str:
    from crawltracker.importers.native.writing import write_key

    state = campaign.state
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


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()


def require_replaceable(path: Path, players: bool) -> None:
    """Only an export that nobody has touched since may be replaced, and only by one for the same readers."""
    memory = remembered.recall()
    try:
        if not path.resolve().parent.is_dir():
            raise Refusal(f"There is no folder {path.parent} to write in.")
        if not path.exists():
            return
        name = str(path.resolve())
        data = path.read_bytes() if path.is_file() and name in memory.exports else None
    except (OSError, ValueError, RuntimeError) as error:
        raise _unwritable(path, error) from None
    if data is None or _digest(data) != memory.exports[name]:
        raise Refusal(f"{path} exists, and is not as crawltracker wrote it; choose another name, or remove it first.")
    # Version 1.0.0 did not note whom an export was for, but the players' ones begin in their own ways.
    theirs = name in memory.players_exports or data.startswith((f"# {_PLAYERS_TITLE}\n".encode(), b'{"day"'))
    if theirs and not players:
        raise Refusal(f"{path} is the players' export, and yours holds secrets; choose another name.")
    if players and not theirs:
        raise Refusal(f"{path} is your own export, and not the players'; choose another name, or remove it first.")


def write(path: Path, text: str, players: bool = False) -> None:
    require_replaceable(path, players)
    data, path = text.encode(), path.resolve()
    try:
        paths.write_whole(path, data)
    except OSError as error:
        raise _unwritable(path, error) from None
    memory, name = remembered.recall(), str(path)
    remembered.remember(
        exports=memory.exports | {name: _digest(data)},
        players_exports=memory.players_exports | {name} if players else memory.players_exports - {name},
    )


def _unwritable(path: Path, error: Exception) -> Refusal:
    return Refusal(f"{path} cannot be written: {(getattr(error, 'strerror', None) or 'that is no file name').lower()}.")
