"""The secret part of each campaign's address for the players. It is kept apart from the save, undo and exports."""

import secrets
from contextlib import suppress
from pathlib import Path

from msgspec import MsgspecError, json

from crawltracker.rules.refusal import Refusal
from crawltracker.settings import paths

# For a campaign's path, its identity and its token. Another campaign at the same path gets another token.
_Tokens = dict[str, tuple[str, str]]


def file() -> Path:
    return paths.config_file().with_name("tokens.json")


def _read() -> _Tokens:
    with suppress(OSError, MsgspecError, ValueError):
        return json.decode(file().read_bytes(), type=_Tokens)
    return {}


def _write(tokens: _Tokens) -> None:
    paths.write_whole(file(), [json.encode(tokens)], make_folder=True, mode=0o600)


def find(campaign: Path, identity: str) -> str | None:
    owner, token = _read().get(str(campaign), ("", ""))
    return token if owner == identity else None


def token_of(campaign: Path, identity: str) -> str:
    """Give a campaign's token, making one if needed."""
    return find(campaign, identity) or renew(campaign, identity)


def renew(campaign: Path, identity: str) -> str:
    """Give a campaign a new token, so that its old address stops working."""
    token = secrets.token_urlsafe(16)
    try:
        _write(_read() | {str(campaign): (identity, token)})
    except OSError as error:
        raise Refusal(f"The players' address cannot be kept in {file()}: {str(error.strerror).lower()}.") from None
    return token


def move(old: Path, new: Path) -> None:
    """Keep a campaign's token when its file moves."""
    tokens = _read()
    if str(old) in tokens:
        tokens[str(new)] = tokens.pop(str(old))
        with suppress(OSError):
            _write(tokens)
