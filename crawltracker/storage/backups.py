"""Rotating copies of a campaign. A copy is checked before it gets its name, so every listed backup was once good."""

import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from crawltracker.storage.database import connect, open_campaign
from crawltracker.storage.errors import Damaged, SaveFileError, explained

_STAMP = "%Y%m%d-%H%M%S-%f"
_NO_BACKUP = "No backup could be made"
_EVERY = 15 * 60
_LATEST, _DAYS, _MONTHS = 5, 7, 12


class Backup(NamedTuple):
    path: Path
    made: datetime
    why: str  # Empty for a routine one. The others are never rotated away.


def listed(folder: Path) -> list[Backup]:
    """Give the backups in a folder, newest first."""
    backups = []
    for path in folder.glob("*.crawl"):
        stamp, _, why = path.stem.partition("_")
        with suppress(ValueError):
            backups.append(Backup(path, datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC).astimezone(), why))
    return sorted(backups, key=lambda backup: backup.made, reverse=True)


def new_path(folder: Path, why: str = "") -> Path:
    """Give the name for a backup made now. One with a `why` is never rotated away."""
    folder.mkdir(parents=True, exist_ok=True)
    stamp = f"{datetime.now(UTC):{_STAMP}}"
    return folder / (f"{stamp}_{why}.crawl" if why else f"{stamp}.crawl")


def _whole(database: sqlite3.Connection) -> bool:
    return database.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]


def good(path: Path) -> bool:
    """Tell whether a file is a campaign that passes SQLite's check."""
    with suppress(SaveFileError, sqlite3.Error), closing(open_campaign(path)) as database:
        return _whole(database)
    return False


def copy(source: sqlite3.Connection, origin: Path, target: Path, failure: str = _NO_BACKUP) -> None:
    """Copy an open database to `target`, which appears whole or not at all."""
    partial = target.with_suffix(".partial")
    try:
        with explained(origin, failure):
            partial.unlink(missing_ok=True)
            with closing(connect(partial, create=True)) as database:
                # In short steps, so that a save never waits for long.
                source.backup(database, pages=256, sleep=0.005)
                if not _whole(database):
                    raise Damaged(origin)
            partial.replace(target)
    finally:
        with suppress(OSError):
            partial.unlink()


def back_up(path: Path, folder: Path, at_once: bool = False) -> None:
    """Copy the campaign if it has changed since its last backup. Unless `at_once`, a recent backup is enough."""
    with explained(folder, _NO_BACKUP):
        last = next((backup.made.timestamp() for backup in listed(folder) if not backup.why), 0)
        if path.stat().st_mtime <= last or (time.time() - last < _EVERY and not at_once):
            return
        with closing(open_campaign(path)) as source:
            copy(source, path, new_path(folder))
        for stale in outdated(listed(folder)):
            stale.path.unlink()
        for partial in folder.glob("*.partial*"):  # Left by a kill.
            if time.time() - partial.stat().st_mtime > _EVERY:
                partial.unlink()


def outdated(backups: list[Backup]) -> list[Backup]:
    """Give the backups to delete: all but the latest few and the last of each recent day and month of play."""
    routine = [backup for backup in backups if not backup.why]
    kept = set(routine[:_LATEST])
    for period, count in (("%Y-%m-%d", _DAYS), ("%Y-%m", _MONTHS)):
        last_of = {f"{backup.made:{period}}": backup for backup in reversed(routine)}
        kept |= set(list(last_of.values())[-count:])
    return [backup for backup in routine if backup not in kept]
