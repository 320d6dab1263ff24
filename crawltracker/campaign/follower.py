"""Keeping up with a campaign that another program is playing, as the players' screens do."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from crawltracker.campaign import library
from crawltracker.campaign.log import Log
from crawltracker.session.state import State
from crawltracker.settings import paths, remembered
from crawltracker.storage.history import Action
from crawltracker.storage.save_file import SaveFile, Stamp, stamp_of
from crawltracker.storage.schema import FORMAT
from crawltracker.storage.trouble import FileTrouble

# Past this many actions, reading the present is quicker than reading what has changed.
_FAR = 200


class Follower:
    """It has the file open only while it reads, since Windows cannot rename a file that is open."""

    def __init__(self, path: Path, go_with_the_gm: bool = False) -> None:
        """With `go_with_the_gm` it turns to whichever campaign the GM opens. Otherwise it shows no other."""
        self.path = path.resolve()
        self.identity = ""
        self._go_with_the_gm = go_with_the_gm
        self.state: State
        self._head: Action | None = None
        self._stamp: Stamp = None
        self._upgraded: SaveFile | None = None  # The copy that is read in place of a file of an older format.
        self._memory_stamp, self._memory = stamp_of(remembered.file()), remembered.recall()
        with self.reading():
            pass

    @property
    def name(self) -> str:
        return paths.campaign_name(self.path)

    def changed(self) -> bool:
        """Whether there may be something new to read. It only looks at the stamps of two files."""
        self._follow_moves()
        return stamp_of(self.path) != self._stamp

    def _follow_moves(self) -> None:
        stamp = stamp_of(remembered.file())
        if stamp == self._memory_stamp:
            return
        before, now = self._memory, remembered.recall()
        self._memory_stamp, self._memory = stamp, now
        if now.last_move != before.last_move and now.last_move[0] == str(self.path):
            self.path = Path(now.last_move[1])
        elif self._go_with_the_gm and now.campaign != before.campaign:
            self.path, self.identity, self._head = Path(now.campaign), "", None

    @contextmanager
    def reading(self) -> Iterator[Log]:
        """Bring `state` up to date, and give the log of the same moment. Be quick: a save waits for this."""
        with self._opened() as file, file.store.transaction():
            identity, head = file.identity(), file.history.head()
            if self.identity not in ("", identity) and not self._go_with_the_gm:
                raise FileTrouble(f"{self.path} is now another campaign.")
            old = self._head
            if old and identity == self.identity and abs(head.number - old.number) < _FAR and file.history.holds(old):
                changes = file.history.between(old.number, head.number)
                self.state = self.state.changed([*changes, *file.history.single_values()])
            else:
                self.state = file.history.present()
            self.identity, self._head = identity, head
            yield Log(file, head, self.state.revisions)

    @contextmanager
    def _opened(self) -> Iterator[SaveFile]:
        if self._upgraded and self._upgraded.stamp == stamp_of(self.path):
            yield self._upgraded
            return
        self.close()
        file = library.open_file(self.path)
        if file.format < FORMAT:
            self._upgraded = file
            file.read_as_upgraded(library.LOOKUPS)
            yield file
        else:
            with closing(file):
                yield file
        self._stamp = file.stamp

    def close(self) -> None:
        if self._upgraded:
            self._upgraded.close()
            self._upgraded = None
