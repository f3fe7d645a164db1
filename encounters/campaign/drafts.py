"""An encounter that is being prepared. Until it is saved, this machine keeps it, so that a crash loses no edit."""

from contextlib import suppress
from io import FileIO
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from encounters.campaign.folder import Folder, is_bundled, slug
from encounters.files.disk import discard, unused, write_synced
from encounters.files.document import parse_document
from encounters.files.editing.data import Data, Edit, entry_of, spelled_out, spelling, value_at
from encounters.files.editing.forms import without_place
from encounters.files.editing.rewriting import patched, patches_between, read_text, rewrite
from encounters.files.editing.splicing import data_of, edited, inline
from encounters.game import Game
from encounters.model.battle import Opening
from encounters.model.errors import BadFile, Refused
from encounters.session.places import state_file

_LISTS = "foes", "heroes"


class _Version(NamedTuple):
    """A draft's `text`, and the text of the file that it was made from."""

    base: str
    text: str

    def merged_with(self, on_disk: str) -> str | None:
        """The same edits, made to what the file holds now. None if they clash with its changes."""
        if on_disk in (self.base, self.text):
            return self.text
        return patched(on_disk, patches_between(self.base, self.text))


class _Backup:
    """The file in the state folder that holds one screen's unsaved edits.

    An encounter can have several. A screen locks its own, so one that is not locked was left by a screen that is gone.
    """

    def __init__(self, encounter: Path) -> None:
        self._first = self.path = state_file("drafts", encounter)
        self._lock: BaseFileLock | None = None

    def _claim(self, path: Path) -> bool:
        """False if another screen has it."""
        lock = FileLock(path.with_suffix(".lock"), thread_local=False)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            return False
        self.path, self._lock = path, lock
        return True

    def _claim_unused(self) -> None:
        for number in count(1):
            path = self._first if number == 1 else self._first.with_name(f"{self._first.name}-{number}")
            if not path.exists() and self._claim(path):
                return

    def others(self) -> list[Path]:
        """The encounter's backups that this screen does not hold, the latest first."""
        with suppress(OSError):
            found = [path for path in self._first.parent.glob(f"{self._first.name}*") if not path.suffix]
            found = [path for path in found if not (self._lock and path == self.path)]
            return sorted(found, key=lambda path: path.stat().st_mtime_ns, reverse=True)
        return []

    def claim_abandoned(self) -> bool:
        """Take over the latest backup that no screen holds, if there is one."""
        with suppress(OSError):
            return any(self._claim(path) for path in self.others())
        return False

    def read(self) -> _Version:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=_Version)
        except (OSError, UnicodeError, msgspec.DecodeError):
            raise BadFile("they are damaged") from None

    def write(self, version: _Version) -> None:
        """Whole or not at all: after an OSError, the edits before this one are still there."""
        if not self._lock:
            self._claim_unused()
        temporary = self.path.with_suffix(".tmp")
        with FileIO(temporary, "w") as file:
            write_synced(file, msgspec.json.encode(version))
        temporary.replace(self.path)

    def set_aside(self) -> Path:
        """Leave the backup where a person can find it, and where no screen takes it up again."""
        path = self.path
        with suppress(OSError):
            path = path.rename(unused(path.with_suffix(".damaged")))
        self.release()
        return path

    def delete(self) -> None:
        if self._lock:
            discard(self.path)
        self.release()

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None


class Draft:
    """It comes from a `source` or, with none, starts empty. An example or a new one has no `path` until it is saved."""

    def __init__(self, folder: Folder, source: Path | None, game: Game | None = None) -> None:
        self.folder, self._source = folder, source
        self.path = None if source is None or is_bundled(source) else source
        self._ledger = folder.ledger() if folder.campaign else None
        # The file's text, as it was last read or written.
        self._saved = read_text(source) if source else f"game: {(game or folder.game).name}\n"
        self.game = folder.game_of(parse_document(source or Path(), self._saved))
        self.data: Data = {}
        # The battle as it would start now. While the text has a mistake there is none, and `problem` says why.
        self.opening: Opening | None = None
        self.problem = ""
        # Whether edits from an earlier screen were brought back, and anything else that opening found.
        self.recovered = False
        self.warnings: list[str] = []
        # Why the unsaved edits would not outlast this screen, if they would not.
        self.backup_failure = ""
        self._done: list[_Version] = []
        self._undone: list[_Version] = []
        self._start_from(self._saved)
        self._backup = _Backup(source or folder.encounters / f"new {self.game.name}")
        self._recover()

    @property
    def text(self) -> str:
        return self._done[-1].text

    @property
    def unsaved(self) -> bool:
        return self.text != self._saved

    @property
    def _shown_path(self) -> Path:
        return self.path or self._source or self.folder.encounters / "New encounter.yaml"

    def _start_from(self, saved: str) -> None:
        """Show what the file holds, with nothing to undo."""
        self._read(saved)
        self._saved, self._done, self._undone = saved, [_Version(saved, saved)], []

    def _recover(self) -> None:
        if self._backup.claim_abandoned():
            try:
                self._restore(self._backup.read())
            except BadFile as error:
                reason = without_place(error, self._shown_path)
                kept = self._backup.set_aside()
                self.warnings.append(f"Your unsaved changes cannot be opened: {reason}. They are kept in {kept}.")
        if self._backup.others():
            self.warnings.append("Unsaved changes from another screen are kept apart from these.")

    def _restore(self, version: _Version) -> None:
        """Bring back edits as one step to undo, on top of whatever has changed in the file since."""
        merged = version.merged_with(self._saved)
        if merged == self._saved:
            self._backup.delete()
            return
        if merged is not None and self._can_read(merged):
            version = _Version(self._saved, merged)
        else:
            self._read(version.text)
            self.warnings.append("The file has since changed in the same lines, so these need a new name.")
        self._done.append(version)
        self.recovered = True

    def _can_read(self, text: str) -> bool:
        try:
            self._read(text)
        except BadFile:
            return False
        return True

    def back_up(self) -> None:
        """Keep the unsaved edits on disk. If that fails, they stay on the screen, and `backup_failure` says why."""
        self.backup_failure = ""
        if not self.unsaved:
            self._backup.delete()
            return
        try:
            self._backup.write(self._done[-1])
        except OSError as error:
            self.backup_failure = error.strerror or str(error)

    def forget(self) -> None:
        """Let the unsaved edits go."""
        self._backup.delete()

    def close(self) -> None:
        """Leave the unsaved edits for the next screen."""
        self._backup.release()

    def _read(self, text: str, strict: bool = False) -> None:
        """Take in some text. Bad YAML is raised, and so is a mistake in a field if `strict`; nothing changes then."""
        document = parse_document(self._shown_path, text)
        document.pairs(document.root, "an encounter")
        if (game := self.folder.game_of(document)) is not self.game:
            raise BadFile(f"the game has changed from {self.game.name} to {game.name}")
        opening, problem = None, ""
        try:
            # The seed holds any dice still from one edit to the next.
            written = self.folder.opening_in(document, seed=0, draft=True)
            opening = self._ledger.bring_party_to(written) if self._ledger else written
        except BadFile as error:
            if strict:
                raise
            problem = str(error)
        data = data_of(text) or {}
        fields = {field: value for field, value in data.items() if field.lower() not in _LISTS}
        lists = {field: spelled_out(document, data, [field], self.game.fields) for field in _LISTS}
        if isinstance(waves := value_at(data, ("waves",)), dict):
            spelled = {name: spelled_out(document, data, ["waves", name], self.game.fields) for name in waves}
            fields[spelling(data, "waves")] = spelled
        self.data, self.opening, self.problem = fields | lists, opening, problem

    def change(self, edit: Edit) -> None:
        """An edit that would bring in a mistake is refused. Once there is one, any edit may be its cure."""
        edits = [edit]
        entry = entry_of(edit.place)
        if entry and entry != edit.place and entry[0] in (*_LISTS, "waves"):
            # A short entry, such as `3 Bandit`, has no fields to change until it is written out.
            edits.insert(0, Edit(entry, value_at(self.data, entry)))
        text = edited(self.text, edits)
        if text == self.text:
            return
        try:
            self._read(text, strict=not self.problem)
        except BadFile as error:
            raise without_place(error, self._shown_path) from None
        self._done.append(self._done[-1]._replace(text=text))
        self._undone.clear()
        self.back_up()

    def undo(self) -> None:
        if len(self._done) == 1:
            raise Refused("there is nothing to undo")
        self._undone.append(self._done.pop())
        self._read(self.text)
        self.back_up()

    def redo(self) -> None:
        if not self._undone:
            raise Refused("there is nothing to redo")
        self._done.append(self._undone.pop())
        self._read(self.text)
        self.back_up()

    def _check_whole(self, text: str, path: Path) -> None:
        try:
            self.folder.opening_in(parse_document(path, text))
        except BadFile as error:
            if self.opening and not value_at(self.data, ("foes", 0)):
                raise Refused("an encounter needs a foe; add one first") from None
            raise without_place(error, path) from None

    def _mark_saved(self) -> None:
        """The file now holds this text, so undoing or redoing makes an edit to that."""
        base, self._saved = self._done[-1].base, self.text
        for versions in self._done, self._undone:
            versions[:] = [each._replace(base=self._saved) if each.base == base else each for each in versions]
        self.back_up()

    def save(self) -> bool:
        """Make the file and the screen agree. True if that took in changes that another program had made."""
        assert self.path
        on_disk = read_text(self.path) if self.path.exists() else None
        text = self.text if on_disk is None else self._done[-1].merged_with(on_disk)
        if text is None:
            raise BadFile(f"{self.path}: the lines that you edited have also been changed by another program")
        if text != on_disk:
            self._check_whole(text, self.path)
            rewrite(self.path, on_disk, text)
        merged = text != self.text
        if merged:
            # Undoing to an earlier text would drop the other program's changes.
            self._start_from(text)
        self._mark_saved()
        return merged

    def save_as(self, name: str) -> None:
        """Save as a new file with that title, which is this draft's from now on."""
        path = self.folder.encounters / f"{slug(name)}.yaml"
        if self._source or value_at(self.data, ("name",)):
            text = edited(self.text, [Edit(("name",), name)])
        else:
            text = f"name: {inline(name)}\n{self.text}"
        self._check_whole(text, path)
        rewrite(path, None, text)
        self.forget()
        self.path, self._backup = path, _Backup(path)
        self._read(text)
        self._done = [_Version(text, each.text) for each in self._done] + [_Version(text, text)]
        self._undone.clear()
        self._mark_saved()
