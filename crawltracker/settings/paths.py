"""Where the program keeps its files, and how campaign names become file names that every system allows."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from urllib.parse import unquote

from platformdirs import user_config_path, user_data_path

from crawltracker.rules import limits
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.text import one_line

SUFFIX = ".crawl"
_ILLEGAL = re.compile(r'[<>:"/\\|?*%]|^\.|\.$|^(?=(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\.|$)).', re.IGNORECASE)


def _home() -> Path | None:
    home = os.environ.get("CRAWLTRACKER_HOME")
    return Path(home).expanduser().resolve() if home else None


def data_folder() -> Path:
    """Give the folder of campaigns and backups, which is `CRAWLTRACKER_HOME` if that is set."""
    return _home() or user_data_path("crawltracker", appauthor=False).resolve()


def config_file() -> Path:
    return (_home() or user_config_path("crawltracker", appauthor=False)) / "config.toml"


def campaigns_folder() -> Path:
    return data_folder() / "campaigns"


def campaign_file(name: str) -> Path:
    """Give the path for a campaign's name. Characters that some system forbids are percent-encoded."""
    name = one_line(name)
    if not name:
        raise Refusal("A campaign needs a name.")
    stem = _ILLEGAL.sub(lambda found: f"%{ord(found[0]):02X}", name)
    limits.at_most(200, len(stem.encode()), "bytes in a campaign's name")
    return campaigns_folder() / f"{stem}{SUFFIX}"


def campaign_name(path: Path) -> str:
    return one_line(unquote(path.name.removesuffix(SUFFIX)))


def backups_root() -> Path:
    return data_folder() / "backups"


def backups_folder(campaign: Path) -> Path:
    """Give a campaign's folder of backups.

    A campaign outside the campaigns folder may share its name with one inside, so its folder also has a hash of its
    path.
    """
    if campaign.parent == campaigns_folder():
        return backups_root() / campaign.name

    return backups_root() / f"{campaign.stem} {blake2b(os.fsencode(campaign), digest_size=3).hexdigest()}{SUFFIX}"


def typed_path(text: str) -> Path:
    """Read a path as it is typed or dropped onto a terminal: bare, in quotes, with backslash escapes, or as a URL."""
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1].replace("'\\''", "'")
    if text.startswith("file:///"):
        with suppress(ValueError):  # Windows takes no path without a drive.
            return Path.from_uri(text)
    text = os.path.expanduser(text)  # noqa: PTH111 (this one leaves an unknown ~user alone)
    if os.sep == "/" and not os.path.lexists(text):
        text = re.sub(r"\\([^A-Za-z0-9])", r"\1", text)
    return Path(text)


def write_whole(path: Path, pieces: Iterable[bytes], make_folder: bool = False, mode: int = 0o666) -> None:
    """Write a file so that a reader sees either the old content or the new, and never a part."""
    if make_folder:
        path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.partial")
    try:
        partial.touch(mode)
        with partial.open("wb") as file:
            file.writelines(pieces)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
