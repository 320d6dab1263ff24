"""The writer's side of a campaign's file: the lock, and keeping play safe if another program replaces the file."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from crawltracker.campaign import library
from crawltracker.rules.refusal import Refusal
from crawltracker.settings import paths
from crawltracker.storage import backups
from crawltracker.storage.database import hold
from crawltracker.storage.errors import Busy, SaveFileError, explained
from crawltracker.storage.history import SavedAction
from crawltracker.storage.rescue_copy import RescueCopy
from crawltracker.storage.save_file import SaveFile
from crawltracker.storage.schema import FORMAT

# The first rescue copy waits this long, since copying a large file would slow the launch.
_SECONDS_TO_LAUNCH = 0.3


class Writer:
    """Holds a campaign's lock and its open file. If the file is replaced or removed, it moves play to a new one."""

    def __init__(self, path: Path, keep_rescue_copy: bool) -> None:
        self._keep_rescue_copy = keep_rescue_copy
        self._rescue_copy: RescueCopy | None = None
        self.undone: set[SavedAction] = set()  # Since the campaign was opened.
        self.moved_on = False  # The file has come to hold our play and more, so it is to be read again.
        self.notice = ""  # What the GM has yet to be told about the file.
        self._take(path)

    def _take(self, path: Path) -> None:
        with ExitStack() as undo:
            # Opened before it is locked, so that a file that is no campaign gets nothing put beside it.
            library.open_file(path).close()
            lock = undo.enter_context(closing(hold(path, paths.campaign_name(path))))
            file = undo.enter_context(closing(library.open_file(path)))
            file.upgrade(paths.backups_folder(path), library.LOOKUPS)
            undo.pop_all()
        self.path, self.file, self._lock = path, file, lock
        self._renew_rescue_copy()

    def _renew_rescue_copy(self) -> None:
        if self._rescue_copy:
            self._rescue_copy.close()
        self._revision, delay = self.file.revision(), 0 if self._rescue_copy else _SECONDS_TO_LAUNCH
        self._rescue_copy = RescueCopy(self.path, self._revision, delay) if self._keep_rescue_copy else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Save all that is written in the block, or none of it."""
        if self._rescue_copy:
            self._rescue_copy.wait()
            self.file.store.keeps_writes = True
        with self.file.writing() as revision:
            yield
        self._revision = revision
        if self._rescue_copy:
            self._rescue_copy.note(self.file.store.written)

    def release(self) -> None:
        if self._rescue_copy:
            self._rescue_copy.close()
        self.file.close()
        self._lock.close()

    def check(self, head: SavedAction) -> None:
        """Make sure that all play up to `head` is in the file that the next action will be saved to."""
        if not self.file.touched():
            return
        try:
            # Opened afresh, since what SQLite remembers of a file that was overwritten is wrong.
            with ExitStack() as undo:
                fresh = undo.enter_context(closing(library.open_file(self.path)))
                if fresh.format == FORMAT and fresh.history.holds(head):
                    self._go_on_with(fresh, head)
                    undo.pop_all()
                    return
        except Busy:
            raise
        except SaveFileError:
            pass  # Removed, half written, or no campaign at all.
        self._rescue()

    def _go_on_with(self, fresh: SaveFile, head: SavedAction) -> None:
        theirs = fresh.history.head()
        if theirs != head and (theirs.number < head.number or theirs in self.undone):
            # It is a copy from before an undo or a redo, which is now made in it too.
            with fresh.writing():
                fresh.history.move(theirs.number, head.number)
            theirs = head
        if theirs != head:
            fresh.history.present()  # Raises if this version cannot read it.
        self.file.close()
        self.file = fresh
        if fresh.revision() != self._revision:
            self._renew_rescue_copy()
        self.moved_on |= theirs != head

    def _rescue(self) -> None:
        """Put play in a new campaign and go on there. The other program's file is left as it is."""
        old = self.path
        what = f"Another program has {'replaced' if old.exists() else 'removed'} {old}"
        with explained(old, f"Not saved. {what}, and play could not be put elsewhere"):
            copy = self._rescue_copy.up_to_date() if self._rescue_copy else None
        if copy is None:
            raise SaveFileError(f"Not saved. {what}. {library.advice_on(old)}".strip())
        try:
            name = paths.campaign_name(old).partition(" rescued")[0]
            path = library.vacant(library.free_name(f"{name[:40]} rescued"))
            backups.copy(copy, path, path, "Play could not be put elsewhere")
        except Refusal as refusal:
            raise SaveFileError(f"Not saved. {what}. {refusal}") from None
        file, lock = self.file, self._lock
        self._take(path)
        file.close()
        lock.close()
        library.moved(old, path)
        library.use(path)
        self.notice = f"{what}. All your play is safe, and goes on as {paths.campaign_name(path)}, in {path}"
