"""An open campaign. Its state changes only once the change is on the disk."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

from crawltracker.campaign.log import Log, words
from crawltracker.language.grammar import Errand
from crawltracker.language.sentences import WORDING
from crawltracker.rules.refusal import Refusal
from crawltracker.session import machine
from crawltracker.session.dice import Dice
from crawltracker.session.machine import Command
from crawltracker.session.records import Entry
from crawltracker.settings import paths
from crawltracker.storage import backups
from crawltracker.storage.database import FileTrouble
from crawltracker.storage.save_file import Action, Replaced, SaveFile

# After this long away, a new game night begins.
NIGHT_GAP = 5 * 3600


class NotSaved(Refusal):
    """The action was good, and the file would not take it."""


class Report(NamedTuple):
    entries: list[Entry]
    message: str = ""


class Campaign:
    def __init__(self, path: Path, writer: bool = True, throwaway: bool = False) -> None:
        self.throwaway = throwaway
        self.path = path.resolve()
        self.name = paths.campaign_name(self.path)
        self.backups = paths.backups_folder(self.path)
        self._batched = False
        self._afterwards: list[Callable[[], None]] = []
        with ExitStack() as stack:
            # Opened before it is locked, so that a file that is no campaign gets nothing put beside it.
            self._file = SaveFile(self.path, self._point_to_a_backup)
            stack.callback(lambda: self._file.close())
            if writer:
                from crawltracker.storage.lock import hold

                stack.callback(hold(self.path, self.name).release)
            self.reload()
            if writer:
                self._file.reword(WORDING, words)
            self._held = stack.pop_all()

    def close(self) -> None:
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _point_to_a_backup(self) -> str:
        good = next((backup for backup in backups.listed(self.backups) if backups.good(backup.path)), None)
        command = f'crawltracker restore "{paths.campaign_name(self.backups)}"'
        return f"Its newest good backup is from {good.made:%Y-%m-%d %H:%M}; {command} brings it back." if good else ""

    def reload(self) -> None:
        if self._file.changed_elsewhere():
            fresh = SaveFile(self.path, self._point_to_a_backup)
            try:
                self.state, self._head = fresh.load()
                fresh, self._file = self._file, fresh
            finally:
                fresh.close()  # Whichever of the two is not in use.
        else:
            self.state, self._head = self._file.load()

    def changed_elsewhere(self) -> bool:
        return self._file.changed_elsewhere()

    @property
    def log(self) -> Log:
        return Log(self._file, self._head, self.state.revisions)

    @property
    def actions(self) -> int:
        return self._head.number

    @property
    def last_played(self) -> int | None:
        return self._head.wall or None

    def untouched(self) -> bool:
        return self._file.action(1) is None

    def back_after_a_break(self) -> bool:
        return bool(self._head.wall) and time.time() - self._head.wall > NIGHT_GAP

    @contextmanager
    def together(self) -> Iterator[None]:
        """All that is done inside is saved at its end, or none of it happened."""
        if self._batched:
            yield
            return
        before = self.state, self._head
        self._batched, self._afterwards = True, []
        try:
            with self._file.writing():
                yield
        except BaseException as error:
            self.state, self._head = before
            if isinstance(error, Replaced):
                raise NotSaved(f"{error} {self._follow_the_file()}") from None
            if isinstance(error, FileTrouble):
                raise NotSaved(error) from None
            raise
        finally:
            self._batched = False
        for chore in self._afterwards:
            chore()

    def once_saved(self, chore: Callable[[], None]) -> None:
        """Hold back what cannot be taken back, such as writing an export, until a batch has succeeded."""
        if self._batched:
            self._afterwards.append(chore)
        else:
            chore()

    def _follow_the_file(self) -> str:
        """Keep what was open if it still exists anywhere, and go on with what is at the path."""
        kept = ""
        if self._file.unlinked():
            with suppress(Refusal, OSError):
                newest = backups.listed(self.backups)[:1]
                if not any(
                    backup.why == "replaced" and backup.made.timestamp() > self._head.wall + 1 for backup in newest
                ):
                    backups.copy(self._file.database, self.path, backups.new_path(self.backups, "replaced"))
                kept = " Play up to now is kept as a backup, for crawltracker restore."
        try:
            self.reload()
        except Refusal as refusal:
            return f"{refusal}{kept}"
        return f"The screen now shows that file.{kept}"

    def perform(self, command: Command | Errand, dice: Dice | None = None, extend: bool = False) -> Report:
        """Play a command and save it as one undo step, or with `extend` as more of the last one."""
        if isinstance(command, Errand):
            if command.name in ("undo", "redo"):
                return self._undo() if command.name == "undo" else self._redo()
            from crawltracker.campaign.file_commands import run

            return run(self, command)
        state, changes, entries = machine.run(self.state, command, dice or Dice())
        head, now = self._head, int(time.time())
        night = head.night if head.night and now - head.wall <= NIGHT_GAP else max(now, head.night + 1)
        last_entry = head.last_entry + len(entries)
        action = Action(head.number + (not extend), command.text[:200], now, night, state.clock.elapsed, last_entry)
        with self.together():
            self._file.add(action, changes, [(entry, words(entry)) for entry in entries])
            self.state, self._head = state, action
        return Report(entries)

    def _undo(self) -> Report:
        with self.together():
            undone, before = self._head, self._file.action(self._head.number - 1)
            if before is None:
                raise Refusal("There is nothing to undo.")
            self.state, self._head = self.state.changed(self._file.undo(undone.number)), before
        return Report([], f"Undone: {undone.command}")

    def _redo(self) -> Report:
        with self.together():
            redone = self._file.action(self._head.number + 1)
            if redone is None:
                raise Refusal("There is nothing to redo.")
            self.state, self._head = self.state.changed(self._file.redo(redone.number)), redone
        return Report([], f"Redone: {redone.command}")

    def back_up(self, at_once: bool = False) -> None:
        """Safe from any thread: it uses a connection of its own."""
        if not self.throwaway:
            backups.back_up(self.path, self.backups, at_once)
