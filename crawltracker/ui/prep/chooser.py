"""The file chooser finds a file to import, for a GM who may not know its path."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

import platformdirs

from crawltracker.campaign.imports import requested
from crawltracker.language.commands import parse
from crawltracker.rules.text import harmless, one_line
from crawltracker.session.command import CampaignCommand
from crawltracker.settings import paths
from crawltracker.ui.controller import GameController
from crawltracker.ui.dialogs.dialog import Keys
from crawltracker.ui.dialogs.picker import Picker, Row, matching
from crawltracker.ui.prep import review

_ENDINGS = (".pdf", ".md", ".markdown", ".txt", ".csv", ".tsv", ".json", ".png", ".jpg", ".jpeg", ".webp", ".heic",
            ".dd2vtt", ".uvtt", ".df2vtt")  # fmt: skip
_DEEPEST, _MOST_SEEN = 3, 3000  # In each place, so that a huge folder does not hold up the key.


class FileChooser(Picker):
    """It lists the newest files in the usual places. Words narrow that list, and a path lists its own folder."""

    title = "Import which file? An adventure, a map, tables or monsters"
    full = typing = True
    verb = "open"
    empty = "No file has such a name. Type a path, such as ~/, or drop the file on this window."
    placeholder = "Choose one, type a word or a path, or drop the file here"

    def __init__(self, game: GameController, then: Callable[[], None] | None = None) -> None:
        super().__init__(game)
        self._then = then
        folders = usual_places()
        files = {path: changed for folder in folders for path, changed in _files_below(folder)}
        self._newest = sorted(files, key=lambda path: -files[path])
        self._folders = [folder for folder in folders if folder.is_dir()]

    def listing(self, text: str) -> Sequence[Row]:
        is_a_path = bool(text) and os.path.exists(paths.typed_path(text))  # noqa: PTH110 (it never raises)
        rows = [Row(f"Import {text}", partial(self._import, text), stay=True)] if is_a_path or "=" in text else []
        nearby = _in_folder(text) if text else []
        rows += map(self._row, nearby)
        if os.sep not in text:
            others = [path for path in dict.fromkeys((*self._newest, *self._folders)) if path not in nearby]
            rows += matching(text, ((path.name, self._row(path)) for path in others))
        return rows

    def _row(self, path: Path) -> Row:
        """A folder is opened, and its first row then imports it."""
        complete: Keys = {"tab": ("complete", lambda: self.typed(_as_typed(path)))}

        def choose() -> None:
            if path.is_dir():
                self.typed(_as_typed(path))
            else:
                self.begin({"path": str(path)})

        def label() -> str:
            return one_line(path.name) + (os.sep if path.is_dir() else "")

        return Row(label, choose, lambda: one_line(_as_typed(path.parent)), keys=complete, stay=True)

    def _import(self, text: str) -> None:
        """What was typed may go on with the command's options, such as as=tables."""
        command = parse(f"import {text}", self.game.state)
        assert isinstance(command, CampaignCommand)
        self.begin(dict(command.arguments))

    def begin(self, values: dict[str, str]) -> None:
        review.begin(self.game, requested(self.game.state, values), self._then)

    def keys(self) -> Keys:
        keys = super().keys()
        if not self.rows and self.entry:  # The refusal says what is wrong with it.
            keys["enter"] = ("", partial(self._import, self.entry))
        return keys | {"escape": ("cancel", self.close)}


def usual_places() -> list[Path]:
    kept_in = platformdirs.user_downloads_path(), platformdirs.user_documents_path(), platformdirs.user_desktop_path()
    return list(dict.fromkeys([Path.cwd(), *kept_in]))


def _as_typed(path: Path) -> str:
    home = Path.home()
    text = str("~" / path.relative_to(home) if path.is_relative_to(home) else path)
    return text.removesuffix(os.sep) + os.sep if path.is_dir() else text


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    """Without hidden ones, and those whose names are not safe to type."""
    with suppress(OSError, ValueError), os.scandir(folder) as entries:
        return [
            each for each in islice(entries, _MOST_SEEN) if each.name[0] != "." and each.name == harmless(each.name)
        ]
    return []


def _in_folder(begun: str) -> list[Path]:
    """What a path that has been begun could go on to, folders first."""
    head, start = os.path.split(begun)
    found = [each for each in _entries(paths.typed_path(head)) if each.name.casefold().startswith(start.casefold())]
    found.sort(key=lambda each: (not os.path.isdir(each), each.name.casefold()))  # noqa: PTH112 (it never raises)
    return [Path(each.path).absolute() for each in found if each.name != start]


def _files_below(folder: Path) -> Iterator[tuple[Path, float]]:
    """The files that could be imported, nearest first, each with the time of its last change."""
    queue, seen = [(folder, 1)], 0
    for here, depth in queue:
        for entry in _entries(here) if seen < _MOST_SEEN else ():
            seen += 1
            with suppress(OSError):
                if entry.is_dir(follow_symlinks=False) and depth < _DEEPEST:
                    queue.append((Path(entry.path), depth + 1))
                elif entry.name.lower().endswith(_ENDINGS):
                    yield Path(entry.path), entry.stat().st_mtime
