"""An encounter that is being prepared. Until it is saved, this machine keeps it, so that a crash loses no edit."""

from contextlib import suppress
from pathlib import Path

import msgspec

from encounters.campaign.bundled import is_bundled
from encounters.campaign.folder import Folder, slug
from encounters.campaign.ledger.tally import Ledger
from encounters.files.disk import replace_quietly
from encounters.files.document import parse_document
from encounters.files.editing.data import Data, Edit, spelled_out, value_at
from encounters.files.editing.forms import without_place
from encounters.files.editing.rewriting import patched, patches_between, read_text, rewrite
from encounters.files.editing.spelling import inline
from encounters.files.editing.splicing import data_of, edited
from encounters.game import Game
from encounters.model.battle import Opening
from encounters.model.errors import BadFile, Refused
from encounters.session.places import state_file

_LISTS = "foes", "heroes"


class Draft:
    """It comes from a `source` or, with none, starts empty. An example or a new one has no `path` until it is saved.

    `opening` is the battle as it would start now; while the text has a mistake, `problem` says what.
    """

    def __init__(self, folder: Folder, source: Path | None, game: Game | None = None) -> None:
        self.folder, self._source = folder, source
        self.path = None if source is None or is_bundled(source) else source
        self._ledger: Ledger | None = folder.ledger() if folder.campaign else None
        self._saved = read_text(source) if source else f"game: {(game or folder.game).name}\n"
        self.game = folder.game_of(parse_document(source or Path(), self._saved))
        self._note = state_file("drafts", source or folder.encounters / f"new {self.game.name}")
        self._undone: list[str] = []
        # The text after each edit, from the file's own on.
        self._texts = self._kept() or [self._saved]
        self.recovered = self.unsaved
        self._saved = self._texts[0]
        self._read(self.text, strict=False)

    @property
    def text(self) -> str:
        return self._texts[-1]

    @property
    def unsaved(self) -> bool:
        return self.text != self._saved

    @property
    def _shown_path(self) -> Path:
        return self.path or self._source or self.folder.encounters / "New encounter.yaml"

    def _kept(self) -> list[str]:
        with suppress(OSError, msgspec.DecodeError):
            texts = msgspec.json.decode(self._note.read_bytes(), type=list[str])
            if texts[1:] and texts[-1] != self._saved:
                return texts
        return []

    def _keep(self) -> None:
        if self.unsaved:
            replace_quietly(self._note, msgspec.json.encode([self._saved, self.text]))
        else:
            self.forget()

    def forget(self) -> None:
        """Let the unsaved edits go."""
        with suppress(OSError):
            self._note.unlink()

    def _read(self, text: str, strict: bool) -> None:
        """Take in some text. If it is `strict`, a mistake is raised, and nothing changes."""
        document = parse_document(self._shown_path, text)
        opening: Opening | None = None
        problem, data = "", data_of(text)
        document.pairs(document.root, "an encounter")
        try:
            # The seed holds any dice still from one edit to the next.
            written = self.folder.opening_in(document, seed=0, draft=True)
            opening = self._ledger.bring_party_to(written) if self._ledger else written
        except BadFile as error:
            if strict:
                raise
            problem = str(error)
        lists = {field: spelled_out(document, data, field, self.game.fields) for field in _LISTS}
        self.data: Data = {**{k: v for k, v in (data or {}).items() if k.lower() not in _LISTS}, **lists}
        self.opening, self.problem = opening, problem

    def change(self, *edits: Edit) -> None:
        """An edit that would bring in a mistake is refused. Once there is one, any edit may be its cure."""
        entries = dict.fromkeys(edit.place[:2] for edit in edits if edit.place[0] in _LISTS and edit.place[2:])
        long_forms = [Edit(place, value_at(self.data, place)) for place in entries]
        text = edited(self.text, [*long_forms, *edits])
        if text == self.text:
            return
        try:
            self._read(text, strict=not self.problem)
        except BadFile as error:
            raise without_place(error, self._shown_path) from None
        self._texts.append(text)
        self._undone.clear()
        self._keep()

    def reverse(self, undo: bool) -> None:
        if not (self._texts[1:] if undo else self._undone):
            raise Refused(f"there is nothing to {'undo' if undo else 'redo'}")
        source, target = (self._texts, self._undone) if undo else (self._undone, self._texts)
        target.append(source.pop())
        self._read(self.text, strict=False)
        self._keep()

    def _check_whole(self, text: str, path: Path) -> None:
        try:
            self.folder.opening_in(parse_document(path, text))
        except BadFile as error:
            if self.opening and not value_at(self.data, ("foes", 0)):
                raise Refused("an encounter needs a foe; add one first") from None
            raise without_place(error, path) from None

    def save(self) -> bool:
        """Save over the file. True if another program had changed it, and both sets of changes were kept."""
        assert self.path
        on_disk = read_text(self.path) if self.path.exists() else None
        merging = on_disk not in (None, self._saved)
        text = patched(on_disk or "", patches_between(self._saved, self.text)) if merging else self.text
        if text is None:
            raise BadFile(f"{self.path}: the lines that you edited have also been changed by another program")
        self._check_whole(text, self.path)
        rewrite(self.path, on_disk, text)
        if merging:
            # Undoing to an earlier text would drop the other program's changes.
            self._texts, self._undone = [text], []
            self._read(text, strict=False)
        self._saved = text
        self._keep()
        return merging

    def save_as(self, name: str) -> None:
        """Save as a new file with that title, which is this draft's from now on."""
        path = self.folder.encounters / f"{slug(name)}.yaml"
        # In a new file the title goes first.
        untitled = not (self._source or value_at(self.data, ("name",)))
        text = f"name: {inline(name)}\n{self.text}" if untitled else edited(self.text, [Edit(("name",), name)])
        self._check_whole(text, path)
        rewrite(path, None, text)
        self.forget()
        self.path, self._note, self._saved = path, state_file("drafts", path), text
        self._texts.append(text)
        self._undone.clear()
        self._read(text, strict=False)
