"""Keeping up with a campaign that another program is playing, as the players' screens do."""

import math
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from crawltracker.campaign import library
from crawltracker.campaign.log import Log
from crawltracker.session.state import State
from crawltracker.settings import remembered
from crawltracker.storage.errors import SaveFileError
from crawltracker.storage.history import SavedAction
from crawltracker.storage.save_file import SaveFile, Stamp, stamp_of
from crawltracker.storage.schema import FORMAT

# Past this many actions, reading the present is quicker than reading what has changed.
_FAR = 200


class AnotherCampaign(SaveFileError):
    """The file that was being followed now holds a different campaign."""


class Watched:
    """Tells from a file's size and times when it may have changed, without opening it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.note(stamp_of(path))

    def note(self, stamp: Stamp) -> None:
        """Remember the stamp that the file had when it was read."""
        self._stamp = stamp
        # A file's times are coarse, so another write in the same tick would leave no trace. Look again after it.
        tick = 0.03 if stamp and stamp[2] % 10**9 else 2
        is_fresh = stamp and abs(time.time() - stamp[2] / 10**9) < tick
        self._look_again = time.monotonic() + tick if is_fresh else math.inf

    def differs(self) -> bool:
        return stamp_of(self.path) != self._stamp or time.monotonic() > self._look_again

    def changed(self) -> bool:
        """Tell whether the file differs, and take it that the caller now reads it."""
        differs = self.differs()
        if differs:
            self.note(stamp_of(self.path))
        return differs


class Follower:
    """Reads a campaign as another program plays it.

    It has the file open only while it reads, since Windows cannot rename a file that is open.
    """

    def __init__(self, path: Path, go_with_the_gm: bool = False) -> None:
        """With `go_with_the_gm` it turns to whichever campaign the GM opens. Otherwise it shows no other."""
        self._file = Watched(path.resolve())
        self.identity = ""
        self._go_with_the_gm = go_with_the_gm
        self.state: State
        self._head: SavedAction | None = None
        self._stamp: Stamp = None
        self._revision: int | None = None
        self._upgraded: SaveFile | None = None  # The copy that is read in place of a file of an older format.
        self._memory_file, self._memory = Watched(remembered.file()), remembered.recall()
        with self.reading():
            pass

    @property
    def path(self) -> Path:
        return self._file.path

    def changed(self) -> bool:
        """Tell whether there may be something new to read. This looks only at the stamps of two files."""
        if self._memory_file.changed():
            self._follow_moves()
        return self._file.differs()

    def _follow_moves(self) -> None:
        before, now = self._memory, remembered.recall()
        self._memory = now
        if now.last_move != before.last_move and now.last_move[0] == str(self.path):
            self._file.path = Path(now.last_move[1])
        elif self._go_with_the_gm and now.campaign != before.campaign:
            self._file.path = Path(now.campaign)

    @contextmanager
    def reading(self) -> Iterator[Log]:
        """Bring `state` up to date, and give the log as of the same moment. A save waits until the block ends."""
        with self.peeking() as log:
            yield log
        self._file.note(self._stamp)

    @contextmanager
    def peeking(self) -> Iterator[Log]:
        """Read as `reading` does, but leave `changed` true if it was."""
        with self._opened() as file, file.store.transaction():
            identity, head, revision = file.identity(), file.history.head(), file.revision()
            if self.identity not in ("", identity) and not self._go_with_the_gm:
                raise AnotherCampaign(f"{self.path} is now another campaign.")
            old = self._head if identity == self.identity else None
            if not (old and abs(head.number - old.number) < _FAR and file.history.holds(old)):
                self.state = file.history.present()
            elif (head, revision) != (old, self._revision):
                changes = file.history.between(old.number, head.number)
                self.state = self.state.changed([*changes, *file.history.single_values()])
            self.identity, self._head, self._revision, self._stamp = identity, head, revision, file.stamp
            yield Log(file, head, self.state.revisions)

    def picture(self, digest: str) -> bytes:
        """A map picture as PNG or JPEG, or nothing if the campaign has none with this digest."""
        with self._opened() as file:
            return file.picture(digest)

    @contextmanager
    def _opened(self) -> Iterator[SaveFile]:
        if self._upgraded and self._upgraded.stamp == stamp_of(self.path):
            yield self._upgraded
            return
        self.close()
        file = library.open_file(self.path)
        with ExitStack() as afterwards:
            afterwards.callback(file.close)
            if file.format < FORMAT:
                file.read_as_upgraded(library.LOOKUPS)
                self._upgraded = file
                afterwards.pop_all()
            yield file

    def close(self) -> None:
        if self._upgraded:
            self._upgraded.close()
            self._upgraded = None
