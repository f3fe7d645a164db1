"""The log of the time between battles. Each copy of a campaign keeps its own, so that copies merge cleanly."""

from contextlib import suppress
from pathlib import Path

from encounters.campaign.folder import Folder
from encounters.campaign.ledger import Ledger, tally
from encounters.campaign.party_file import start_before
from encounters.session.format import new_header
from encounters.session.journal import Journal
from encounters.session.log_folder import Scan
from encounters.session.ordering import highest_order
from encounters.session.places import state_file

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
