"""The GM's campaigns: making, finding, renaming, removing and restoring them."""

import errno
import os
import shutil
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from crawltracker.campaign.log import index
from crawltracker.rules.refusal import Refusal, quoted, unknown
from crawltracker.rules.ruleset import Ruleset
from crawltracker.rules.text import one_line
from crawltracker.session.dice import Luck
from crawltracker.session.records.danger import Calamity
from crawltracker.session.state import Change
from crawltracker.settings import paths, remembered, tokens
from crawltracker.settings.toml_files import DEFAULT_RULES, load_ruleset
from crawltracker.storage import backups, save_file
from crawltracker.storage.database import hold, open_campaign
from crawltracker.storage.errors import explained
from crawltracker.storage.save_file import SaveFile
from crawltracker.storage.upgrades import Lookups

FIRST_NAME = "My campaign"
LOOKUPS = Lookups(index, lambda: load_ruleset(DEFAULT_RULES))


def _by_name(folder: Path, name: str) -> Path | None:
    wanted = one_line(name).casefold()
    return next((path for path in _within(folder) if paths.campaign_name(path).casefold() == wanted), None)


def _within(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"*{paths.SUFFIX}"), key=lambda path: path.name.casefold())


def campaigns() -> list[Path]:
    """Give the files in the campaigns folder, in order of their names."""
    return _within(paths.campaigns_folder())


def last_used() -> Path | None:
    """Give the campaign that was opened last or, if it has gone, the one that was saved last."""
    last = Path(remembered.recall().campaign)
    return last if last.is_file() else max(campaigns(), key=lambda path: path.lstat().st_mtime, default=None)


def use(path: Path) -> None:
    """Remember this campaign as the one to open next time."""
    remembered.remember(campaign=str(path))


def find(name_or_path: str | None) -> Path:
    """Give the campaign with this name or path, or with None the last one used."""
    if name_or_path is None:
        if last := last_used():
            return last
        raise Refusal("There is no campaign yet; run crawltracker, or crawltracker new NAME.")
    if named := _by_name(paths.campaigns_folder(), name_or_path):
        return named
    path = paths.typed_path(name_or_path)
    if os.path.exists(path):  # noqa: PTH110 (this one takes any text)
        return path
    raise unknown("campaign", name_or_path, map(paths.campaign_name, campaigns()))


def find_if_any(name_or_path: str | None) -> Path | None:
    """Find a campaign, but give None if none is named and none exists yet."""
    return find(name_or_path) if name_or_path else last_used()


def advice_on(path: Path) -> str:
    """Say how to get a campaign back, if it has a good backup."""
    folder = paths.backups_folder(path)
    good = next((backup for backup in backups.listed(folder) if backups.good(backup.path)), None)
    command = f'crawltracker restore "{paths.campaign_name(folder)}"'
    return f"Its newest good backup is from {good.made:%Y-%m-%d %H:%M}; {command} brings it back." if good else ""


def open_file(path: Path) -> SaveFile:
    """Open a save file. If it turns out to be damaged, the message names its newest good backup."""
    return SaveFile(path, lambda: advice_on(path))


def moved(old: Path, new: Path) -> None:
    """Point the players' screens and the players' address at a campaign's new file."""
    remembered.remember(last_move=(str(old), str(new)))
    tokens.move(old, new)


def vacant(name: str, but: Path | None = None) -> Path:
    """Give the path for a new campaign, or refuse a name that any campaign except `but` has."""
    path = paths.campaign_file(name)
    if _by_name(path.parent, name) not in (None, but):
        raise Refusal(f"There is a campaign {quoted(name)} already; choose another name.")
    with explained(path.parent, "The campaign cannot be made"):
        path.parent.mkdir(parents=True, exist_ok=True)
    return path


def free_name(name: str) -> str:
    """Give this name, with a number after it if it is taken."""
    name = name[:50]
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(name for name in names if not _by_name(paths.campaigns_folder(), name))


def create_at(path: Path, rules: Ruleset, seed: int | None = None) -> None:
    """Make a campaign at this path. The file appears whole or not at all."""
    luck = Luck(seed=int.from_bytes(os.urandom(6)) if seed is None else seed)
    first = {"rules": rules, "luck": luck, "calamity": Calamity(value=rules.calamity.start)}
    partial = path.with_name(f".{os.getpid()}.partial")
    try:
        save_file.create(partial, [Change(part, "", value) for part, value in first.items()])
        with explained(path, "The campaign cannot be made"):
            path.touch(exist_ok=False)  # Claims the name, should two be made at once.
            partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def create(name: str, rules: Ruleset, seed: int | None = None) -> Path:
    """Make a campaign in the campaigns folder, and remember it as the one to open."""
    path = vacant(name)
    create_at(path, rules, seed)
    use(path)
    return path


def _move(path: Path, target: Path) -> None:
    with closing(hold(path.resolve(), paths.campaign_name(path))):
        with suppress(Refusal):  # Opening rolls back a journal that a kill left, which must not stay behind.
            open_campaign(path).close()
        with explained(path, "The campaign cannot be moved"):
            _rename(path, target)


def _rename(path: Path, target: Path) -> None:
    """`shutil.move` copies a file that Windows will not let go of, and leaves two. So it is only for another disk."""
    try:
        path.rename(target)
    except PermissionError:
        time.sleep(0.3)  # A players' screen has the file open for a moment after each change.
        path.rename(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.move(path, target)


def _require_ours(path: Path) -> None:
    if path.resolve().parent != paths.campaigns_folder():
        raise Refusal(f"{path} is outside the campaigns folder; rename or remove it as you would any file.")


def rename(path: Path, name: str) -> Path:
    _require_ours(path)
    target, was_last = vacant(name, but=path), last_used() == path
    _move(path, target)
    moved(path.resolve(), target)
    with explained(path, "The backups cannot be moved"):
        for backup in backups.listed(paths.backups_folder(path)):
            paths.backups_folder(target).mkdir(exist_ok=True)
            backup.path.rename(paths.backups_folder(target) / backup.path.name)
    if was_last:
        use(target)
    return target


def remove(path: Path) -> None:
    """Remove a campaign by making its file a backup that is never rotated away."""
    _require_ours(path)
    with explained(path, "The campaign cannot be removed"):
        _move(path, backups.new_path(paths.backups_folder(path), "removed"))


def backed_up() -> dict[str, list[backups.Backup]]:
    """Give the backups of every campaign by its name, removed campaigns included."""
    found = {paths.campaign_name(folder): backups.listed(folder) for folder in _within(paths.backups_root())}
    return {name: listed for name, listed in found.items() if listed}


def backups_of(name: str | None) -> tuple[str, list[backups.Backup]]:
    """Give a campaign's name and its backups, or refuse if it has none."""
    folder = _by_name(paths.backups_root(), name) if name else None
    try:
        folder = folder or paths.backups_folder(find(name).resolve())
    except Refusal:
        if name and backed_up():
            raise unknown("backup of", name, backed_up()) from None
        raise
    if not (listed := backups.listed(folder)):
        raise Refusal(f"{paths.campaign_name(folder)} has no backup yet.")
    return paths.campaign_name(folder), listed


def restore(name: str | None, number: int | None = None, new_name: str | None = None) -> tuple[Path, backups.Backup]:
    """Make a new campaign from a backup. It never takes the old file's place, where a stale journal could damage it."""
    name, listed = backups_of(name)
    if number is not None and not 1 <= number <= len(listed):
        raise Refusal(f"{name} has no backup '{number}'; it has {len(listed)}.")
    wanted = [listed[number - 1]] if number else listed
    backup = next((each for each in wanted if backups.good(each.path)), None)
    if backup is None:
        raise Refusal(f"{'That backup' if number else 'Every backup'} of {name} is damaged.")
    target = vacant(new_name or free_name(f"{name[:40]} restored"))
    with closing(open_campaign(backup.path)) as source:
        backups.copy(source, backup.path, target, "The backup could not be restored")
    use(target)
    return target, backup
