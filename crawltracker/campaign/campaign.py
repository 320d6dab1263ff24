"""An open campaign, which is all that a front end talks to. Start at `Campaign.perform`.

If a change cannot be committed to the disk, the state goes back to what it was, so nothing is shown that was not saved.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from crawltracker.campaign import exports, imports, library
from crawltracker.campaign.log import Log, index
from crawltracker.campaign.writer import Writer
from crawltracker.rules.refusal import Refusal
from crawltracker.session import house_rules, machine
from crawltracker.session.command import CampaignCommand, Command
from crawltracker.session.dice import Dice
from crawltracker.session.events import Entry
from crawltracker.session.time import calendar
from crawltracker.settings import paths
from crawltracker.settings.toml_files import load_calendar, load_ruleset
from crawltracker.storage import backups
from crawltracker.storage.errors import SaveFileError
from crawltracker.storage.history import SavedAction
from crawltracker.storage.save_file import SaveFile, new_mark

# After this long away, a new game night begins.
NIGHT_GAP = 5 * 3600


class NotSaved(Refusal):
    """The action was valid, but it could not be written to the file, so it has not happened."""


class Report(NamedTuple):
    """What a command has to tell the GM: the lines that it logged, or else a message."""

    entries: list[Entry]
    message: str = ""


class Campaign:
    """An open campaign. A reader (`writer=False`) sees it as it was when opened; use `Follower` to keep up."""

    def __init__(self, path: Path, writer: bool = True, throwaway: bool = False, brief: bool = False) -> None:
        """Open the file. A `brief` writer saves once and closes, so it keeps no rescue copy."""
        self.throwaway = throwaway
        self._batched = self._closed = False
        self._drafts: dict[Path, exports.Draft] = {}  # An export cannot be taken back, so it waits for its batch.
        self._writer = Writer(path.resolve(), keep_rescue_copy=not (brief or throwaway)) if writer else None
        self._file: SaveFile = self._writer.file if self._writer else library.open_file(path.resolve())
        try:
            self._file.read_as_upgraded(library.LOOKUPS)
            self._load()
        except BaseException:
            self._release()
            raise

    def _load(self) -> None:
        with self._file.store.transaction():
            self.state, self._head = self._file.history.present(), self._file.history.head()
            self.identity = self._file.identity()

    @property
    def path(self) -> Path:
        return self._file.store.path

    @property
    def name(self) -> str:
        return paths.campaign_name(self.path)

    @property
    def backups(self) -> Path:
        return paths.backups_folder(self.path)

    @property
    def log(self) -> Log:
        if not self._batched and self._file.looks_touched():
            with suppress(SaveFileError):  # The next action will tell of it.
                self._check_file()
        return Log(self._file, self._head, self.state.revisions)

    @property
    def log_length(self) -> int:
        """Unlike `log`, this does not look at the file."""
        return self._head.last_entry

    @property
    def actions(self) -> int:
        return self._head.number

    @property
    def last_played(self) -> int | None:
        return self._head.wall or None

    @property
    def can_redo(self) -> bool:
        return self._file.history.action(self._head.number + 1) is not None

    def untouched(self) -> bool:
        """Tell whether nothing has ever been done in this campaign."""
        return self._file.history.action(1) is None

    def back_after_a_break(self) -> bool:
        """Tell whether the next action will begin a new game night."""
        return bool(self._head.wall) and time.time() - self._head.wall > NIGHT_GAP

    def _check_file(self) -> None:
        if self._writer:
            self._writer.check(self._head)
            self._file = self._writer.file

    def take_notice(self) -> str:
        """Give, once, what the GM has yet to be told about the file, such as where play was rescued to."""
        if not self._writer:
            return ""
        notice, self._writer.notice = self._writer.notice, ""
        return notice

    @contextmanager
    def together(self) -> Iterator[None]:
        """Save all that is done in the block at its end. If the block raises, none of it has happened."""
        if self._batched:
            yield
            return
        assert self._writer, "A reader cannot save."
        self._prepare_to_save(self._writer)
        before = self.state, self._head
        self._batched = True
        try:
            with self._writer.writing():
                yield
        except BaseException as error:
            self.state, self._head = before
            while self._drafts:
                self._drafts.popitem()[1].discard()
            if isinstance(error, SaveFileError):
                raise NotSaved(error) from None
            raise
        finally:
            self._batched = False
        self._publish_drafts()

    def _prepare_to_save(self, writer: Writer) -> None:
        try:
            self._check_file()
            if writer.moved_on:
                self._load()
                writer.moved_on = False
                raise SaveFileError(
                    f"Not done: another program has replaced {self.path} with a copy that holds your play and more."
                    " The screen now shows that."
                )
        except SaveFileError as trouble:
            raise NotSaved(trouble) from None

    def _publish_drafts(self) -> None:
        drafts, self._drafts = self._drafts, {}
        for draft in drafts.values():
            draft.publish()

    def perform(self, command: Command | CampaignCommand, dice: Dice | None = None, extend: bool = False) -> Report:
        """Play a command and save it as one undo step, or with `extend` as more of the last one."""
        if isinstance(command, CampaignCommand):
            return self._perform_own(command)
        state, changes, entries = machine.run(self.state, command, dice or Dice())
        head, now = self._head, int(time.time())
        action = SavedAction(
            number=head.number if extend else head.number + 1,
            command=command.text[:200],
            wall=now,
            night=head.night if head.night and now - head.wall <= NIGHT_GAP else max(now, head.night + 1),
            elapsed=state.clock.elapsed,
            last_entry=head.last_entry + len(entries),
            mark=new_mark(),
        )
        with self.together():
            self._file.history.add(action, changes)
            self._file.entries.add(head.last_entry, action.night, entries, index)
            self.state, self._head = state, action
        return Report(entries)

    def _perform_own(self, command: CampaignCommand) -> Report:
        """These commands need the history or a file, which the state machine cannot reach."""
        text, name, values = command
        match name:
            case "undo":
                return self._undo()
            case "redo":
                return self._redo()
            case "ruleset":
                return self.perform(Command(text, house_rules.set_ruleset, {"rules": load_ruleset(values["name"])}))
            case "calendar":
                return self.perform(Command(text, calendar.choose, {"calendar": load_calendar(values["name"])}))
            case "import":
                return self.perform(imports.importing(imports.requested(self.state, values).prep()))
            case _:
                return self._export(**values, key=name == "export key")

    def _export(self, path: str, format: str = "", **options: Any) -> Report:
        file = paths.typed_path(path)
        draft = exports.Draft(self, exports.Request(format or exports.format_of(file), **options), file)
        if earlier := self._drafts.get(file.resolve()):
            if earlier.players != draft.players:
                draft.discard()
                raise Refusal(f"{file} cannot be both your export and the players'; choose another name for one.")
            earlier.discard()
        self._drafts[file.resolve()] = draft
        if not self._batched:
            self._publish_drafts()
        return Report([], f"Written{' for the players' if draft.players else ''} to {file.absolute()}")

    def amend(self, command: Command) -> None:
        """Play a command that logs nothing, and save its changes outside the history: undo and redo pass it by."""
        state, changes, _ = machine.run(self.state, command, Dice())
        if changes:
            with self.together():
                self._file.history.amend(changes)
                self.state = state

    def _undo(self) -> Report:
        undone = self._head
        self._move_to(undone.number - 1, "There is nothing to undo.")
        if self._writer:
            self._writer.undone.add(undone)
        return Report([], f"Undone: {undone.command}")

    def _redo(self) -> Report:
        self._move_to(self._head.number + 1, "There is nothing to redo.")
        return Report([], f"Redone: {self._head.command}")

    def _move_to(self, number: int, refusal: str) -> None:
        with self.together():
            action = self._file.history.action(number)
            if action is None:
                raise Refusal(refusal)
            self.state, self._head = self.state.changed(self._file.history.move(self._head.number, number)), action

    def add_pictures(self, by_digest: dict[str, bytes]) -> None:
        """Keep map pictures in the file. This is no undo step, since nothing shows them until a tracing names them."""
        with self.together():
            for digest, data in by_digest.items():
                self._file.add_picture(digest, data)

    def picture(self, digest: str) -> bytes:
        return self._file.picture(digest)

    def back_up(self, at_once: bool = False) -> None:
        """Make a backup if one is due. It is safe on any thread, and skips a file that another program touched."""
        if not self.throwaway and not self._file.looks_touched():
            backups.back_up(self.path, self.backups, at_once)

    def finish(self) -> str:
        """Back up and close, and give anything that the GM should be told."""
        trouble = ""
        if not self._closed:
            try:
                self._check_file()
                self.back_up(at_once=True)
            except Refusal as refusal:
                trouble = str(refusal)
            self._release()
        return "\n".join(filter(None, [self.take_notice(), trouble]))

    def close(self) -> None:
        if not self._closed:
            with suppress(SaveFileError):
                self._check_file()
            self._release()

    def _release(self) -> None:
        self._closed = True
        if self._writer:
            self._writer.release()
        else:
            self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
