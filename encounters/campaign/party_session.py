"""The time between battles, whose commands may change campaign.yaml as well as the log."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from encounters.campaign.folder import Folder
from encounters.campaign.ledger import Ledger, tally
from encounters.campaign.locking import all_or_nothing, locked
from encounters.campaign.party_verbs import SheetVerb, party_verbs
from encounters.campaign.sheets import SheetStep, patches_of, start_before, text_after
from encounters.commands.parser import Command
from encounters.commands.second_thoughts import Revision
from encounters.dice.source import Cup
from encounters.files.disk import TEMPORARY_NAMES, Signature, discard, signatures
from encounters.files.editing.rewriting import read_text, rewrite, undoing
from encounters.model.errors import Refused
from encounters.model.events import Event, Patch
from encounters.session.format import Amend, AnyLine, Redo, Step, Undo, after, new_header
from encounters.session.journal import Journal
from encounters.session.log_reader import LogSummary, Scan
from encounters.session.ordering import highest_order
from encounters.session.places import state_file
from encounters.session.session import Session

_NAME = "Between battles"
_SECONDS_A_DAY = 24 * 60 * 60


class _Sources(Struct):
    """All that the party is worked out from: the `text` of campaign.yaml, the bestiary, and the logs with lines."""

    text: str
    bestiary: dict[Path, Signature | None]
    logs: list[LogSummary]

    @classmethod
    def of(cls, folder: Folder) -> "_Sources":
        logs = [log for log in folder.summaries().good if log.last.step or log.last.order]
        return cls(read_text(folder.party_file()), signatures(folder.bestiary_files()), logs)

    def without(self, own_log: Path) -> "_Sources":
        return _Sources(self.text, self.bestiary, [log for log in self.logs if log.path != own_log])


class PartySession(Session):
    """The party as the files now have it. `ledger` is the ledger up to the start of this session's log.

    Nothing is locked between steps, so several sessions can take turns at one log.
    A step that changes a sheet holds its patch, and campaign.yaml follows the steps in force through undo and redo.
    """

    journal: Journal

    def __init__(self, folder: Folder) -> None:
        self.folder, self._file = folder, folder.party_file()
        self._left_steps_behind = False
        with locked(self._file):
            self._open()
            _discard_leftovers(folder)

    def _open(self) -> None:
        self.folder.refresh()
        # These are noted first, so that a change in the meantime is seen as one.
        sources = _Sources.of(self.folder)
        journal, self.ledger = downtime(self.folder)
        journal.unlock()
        super().__init__(journal, self.folder.bestiary)
        self.verbs = party_verbs(self.game.name)
        self._sources = sources.without(journal.log.path)

    def _is_outdated(self) -> bool:
        return self.journal.changed_by_another or _Sources.of(self.folder).without(self.log.path) != self._sources

    def catch_up(self) -> bool:
        """Take in what an editor or another gmscreen has changed. If there is any, the log and history are new."""
        if not self._is_outdated():
            return False
        earlier = self.journal
        with locked(self._file):
            self._open()
            _let_go(earlier)
        if earlier.log.history.done and earlier.log.path != self.log.path:
            self._left_steps_behind = True
        return True

    def close(self) -> None:
        _let_go(self.journal)

    def do(self, text: str, cup: Cup | None = None) -> AnyLine:
        with locked(self._file):
            self.catch_up()
            return super().do(text, cup)

    def plan(self, command: Command, cup: Cup) -> AnyLine:
        if isinstance(verb := command.verb, SheetVerb):
            return self.sheet_step(command.text, lambda step: verb.change(step, self, *command.values))
        if verb.name == "undo" and self._left_steps_behind and not self.history.done:
            raise Refused("undo stops here: since the earlier steps, a hero was changed in an editor or by another log")
        return super().plan(command, cup)

    def revision_of(self, command: Command) -> Revision:
        revision = super().revision_of(command)
        if patches_of(self.history.steps[revision.number - 1 :]):
            raise Refused("an amendment cannot reach back past a change to campaign.yaml; undo it instead")
        return revision

    def events_of(self, command: Command) -> Sequence[Event]:
        assert isinstance(command.verb, SheetVerb)
        step = SheetStep(self.folder, self.battle, trial=True)
        command.verb.change(step, self, *command.values)
        return step.events

    def sheet_step(self, command: str, change: Callable[[SheetStep], object]) -> Step:
        """The line for a change to sheets. Nothing changes yet."""
        step = SheetStep(self.folder, self.battle)
        change(step)
        fields = after(step.battle, len(self.history.steps) + 1)
        return Step(command=command, faces=(), events=tuple(step.events), **fields)

    def _patches_for(self, line: AnyLine) -> list[Patch]:
        if isinstance(line, Step):
            return patches_of([line])
        if isinstance(line, Amend):
            keep, steps = line.keep, line.steps
        elif isinstance(line, Undo | Redo):
            keep, steps = self.history.reversal(undo=isinstance(line, Undo))
        else:
            return []
        return [*undoing(patches_of(self.history.steps[keep:])), *patches_of(steps)]

    def commit(self, line: AnyLine) -> AnyLine:
        """Save a line, unless the files have changed since it was planned."""
        with locked(self._file), self.journal.locked_again():
            if self._is_outdated():
                # If the change is a mistake in a file, this says so.
                self.folder.refresh()
                self.folder.ledger()
                raise Refused("the party has just been changed by another program; try again")
            if not (patches := self._patches_for(line)):
                return super().commit(line)
            old = self._sources.text
            new = text_after(self.folder, old, patches)
            with all_or_nothing(self._file, patches, self.log):
                rewrite(self._file, old, new)
                line = super().commit(line)
            self._sources.text = new
            self.folder.refresh()
            return line


def _discard_leftovers(folder: Folder) -> None:
    """Delete the temporary files that killed runs have left. A recent one may belong to a write that is under way."""
    yesterday = time.time() - _SECONDS_A_DAY
    for place in "", "logs/**/", "encounters/**/", "bestiary/**/", "recaps/":
        with suppress(OSError):
            for path in folder.root.glob(place + TEMPORARY_NAMES):
                if path.stat().st_mtime < yesterday:
                    discard(path)


def _let_go(journal: Journal) -> None:
    """Close a log that others may have written, and delete it if nothing was played in it."""
    unplayed = not (journal.log.lines or journal.changed_by_another)
    journal.abandon()
    if unplayed:
        discard(journal.log.path)


def _began_here(note: Path, battle: str) -> bool:
    with suppress(OSError):
        return battle.encode() in note.read_bytes().split()
    return False


def _note_beginning(note: Path, battle: str) -> None:
    # Without the note, the next visit only begins another log.
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        with note.open("a", encoding="utf-8") as file:
            file.write(f"{battle}\n")


def _resumed(folder: Folder, logs: Scan, ledger: Ledger, note: Path) -> tuple[Journal, Ledger] | None:
    """The ledger's last log, if this copy of the folder began it and all that came before it is unchanged."""
    assert folder.campaign
    last = ledger.entries[-1].source if ledger.entries else None
    if not (last and _began_here(note, last.header.battle) and (start := start_before(folder, last.path))):
        return None
    if any(last.header.root.tag in (log.last.rested_after or "") for log in logs.good if log != last):
        # A long rest elsewhere has cancelled its harm, and would cancel any more.
        return None
    others = Scan([log for log in logs.good if log.header.battle != last.header.battle], {})
    before = tally(folder.campaign.id, start, others)
    if before.at_rest(_NAME) != last.header.opening:
        return None
    before.warnings, before.start = ledger.warnings, ledger.start
    return Journal.resume(last.path), before


def downtime(folder: Folder) -> tuple[Journal, Ledger]:
    """The log for the time since the last battle, and the ledger up to its start."""
    logs = folder.summaries()
    ledger, highest = folder.ledger(logs), highest_order(logs.good)
    assert folder.campaign
    # It lists the logs that this copy began. Another copy's log is never added to, as the two could not be merged.
    note = state_file("downtime", folder.root)
    if resumed := _resumed(folder, logs, ledger, note):
        journal, ledger = resumed
    else:
        header = new_header(ledger.at_rest(_NAME), "downtime", "", folder.campaign.id, order=highest + 1)
        journal = Journal.create(folder.new_log(_NAME), header)
        _note_beginning(note, header.battle)
    journal.ordering.folder = folder.logs
    journal.ordering.follows = highest
    return journal, ledger
