"""Recaps, data, maps and keys, as text and as files."""

import json
from hashlib import blake2b
from pathlib import Path

from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.prep import DungeonPrep
from crawltracker.rules.refusal import Refusal
from crawltracker.session import dungeons
from crawltracker.settings import remembered


def format_of(path: Path | None) -> str:
    return "json" if path and path.suffix.lower() == ".json" else "markdown"


def exported(campaign: Campaign, form: str, players: bool, last: bool) -> str:
    from crawltracker.views import data, recap
    from crawltracker.views.players import shared, shared_log

    state, lines = campaign.state, campaign.log.whole(last)
    side = shared(state) if players else None
    if side:
        lines = shared_log(state, lines)
    if form == "json":
        whole = data.for_players(side, lines) if side else data.for_the_gm(campaign.name, state, lines)
        return json.dumps(whole, ensure_ascii=False) + "\n"
    return recap.markdown("The story so far" if side else campaign.name, side or state, lines, campaign.log.nights())


def dungeon_key(campaign: Campaign, name: str | None) -> str:
    from crawltracker.importers.native.writing import write_key

    state = campaign.state
    number = dungeons.dungeon_named(state, name) if name else state.delve.dungeon
    if number is None:
        raise Refusal("The party is not in a dungeon; say which one, with dungeon=NAME.")
    dungeon = state.dungeons[number]
    rooms = tuple(state.plan_of(number).ordered())
    tables = [state.tables[table.casefold()] for table in dict.fromkeys(dungeon.uses.values())]
    return write_key(
        DungeonPrep(name=dungeon.name, description=dungeon.description, rooms=rooms, uses=dungeon.uses), tables
    )


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()


def require_replaceable(path: Path) -> None:
    """Only an export that nobody has touched since may be replaced."""
    try:
        written = remembered.recall().exports.get(str(path.resolve()))
        if path.exists() and not (written and path.is_file() and written == _digest(path.read_bytes())):
            raise Refusal(
                f"{path} exists, and is not as crawltracker wrote it; choose another name, or remove it first."
            )
        if not path.resolve().parent.is_dir():
            raise Refusal(f"There is no folder {path.parent} to write in.")
    except (OSError, ValueError, RuntimeError) as error:
        raise _unwritable(path, error) from None


def write(path: Path, text: str) -> None:
    require_replaceable(path)
    data, path = text.encode(), path.resolve()
    try:
        remembered.write_whole(path, data)
    except OSError as error:
        raise _unwritable(path, error) from None
    remembered.remember(exports=remembered.recall().exports | {str(path): _digest(data)})


def _unwritable(path: Path, error: Exception) -> Refusal:
    return Refusal(f"{path} cannot be written: {(getattr(error, 'strerror', None) or 'that is no file name').lower()}.")
