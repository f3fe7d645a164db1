"""The time between battles, whose commands may change campaign.yaml as well as the log."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from encounters.campaign.folder import Folder
from encounters.campaign.ledger.tally import Ledger, tally
from encounters.campaign.party_verbs import SheetVerb, party_verbs
from encounters.campaign.sheets import SheetStep, patches_of, save_patches, start_before, undoing
from encounters.commands.parser import Command
from encounters.dice.source import Cup
from encounters.model.errors import Problem, Refused
from encounters.model.events import Event, Patch
from encounters.session.format import Amend, AnyLine, Redo, Step, Undo, after, new_header
from encounters.session.journal import Journal
from encounters.session.log_reader import Scan
from encounters.session.ordering import highest_order
from encounters.session.places import state_file
from encounters.session.session import Session


class PartySession(Session):
    """A step that changes a sheet holds its patch. The file follows the steps in force, through undo and redo."""

    def __init__(self, folder: Folder, journal: Journal) -> None:
        super().__init__(journal, folder.bestiary)
        self.folder = folder
        self.verbs = party_verbs(self.game.name)

    def plan(self, command: Command, cup: Cup) -> AnyLine:
        if isinstance(verb := command.verb, SheetVerb):
            return self.sheet_step(command.text, lambda step: verb.change(step, self, *command.values))
        if command.verb.name == "amend" and patches_of(self.history.steps[command.values[0] - 1 :]):
            raise Refused("an amendment cannot reach back past a change to campaign.yaml; undo it instead")
        return super().plan(command, cup)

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
        if not isinstance(line, Amend | Undo | Redo):
            return []
        keep, steps = (line.keep, line.steps) if isinstance(line, Amend) else self.history.reversal(type(line) is Undo)
        return [*undoing(patches_of(self.history.steps[keep:])), *patches_of(steps)]

    def commit(self, line: AnyLine) -> AnyLine:
        """The file is written first: after a crash between the two, the edit stands, and only its undo is lost."""
        if not (patches := self._patches_for(line)):
            return super().commit(line)
        save_patches(self.folder, patches)
        try:
            return super().commit(line)
        except Problem:
            with suppress(Problem):
                save_patches(self.folder, undoing(patches))
            raise


_NAME = "Between battles"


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


def downtime(folder: Folder) -> tuple[Journal, Ledger]:
    """The log for the time since the last battle, and the ledger up to its start.

    One that this copy began is taken up again while it is the latest, and all that came before it is unchanged.
    """
    logs = folder.summaries()
    ledger, highest = folder.ledger(logs), highest_order(logs.good)
    assert folder.campaign
    note, journal = state_file("downtime", folder.root), None
    if ledger.entries and _began_here(note, (last := ledger.entries[-1].source).header.battle):
        others = Scan([log for log in logs.good if log.header.battle != last.header.battle], {})
        start = start_before(folder, last.path)
        if start and (then := tally(folder.campaign.id, start, others)).at_rest(_NAME) == last.header.opening:
            then.warnings, then.start = ledger.warnings, ledger.start
            journal, ledger = Journal.resume(last.path), then
    if not journal:
        header = new_header(ledger.at_rest(_NAME), "downtime", "", folder.campaign.id, order=highest + 1)
        journal = Journal.create(folder.new_log(_NAME), header)
        _note_beginning(note, header.battle)
    journal.ordering.folder = folder.logs
    journal.ordering.follows = highest
    return journal, ledger
