"""Playing on from an earlier step, in a new log."""

from pathlib import Path

from msgspec.structs import replace

from encounters.model.errors import Refused
from encounters.model.events import Adopted
from encounters.session.format import Parent, new_header
from encounters.session.journal import Journal
from encounters.session.log_reader import Log, folder_of
from encounters.session.ordering import next_order


def branch(log: Log, count: int, path: Path) -> Journal:
    """A new log of the first `count` steps. It is practice until adopted."""
    old = log.header
    if old.kind == "downtime":
        raise Refused("only a battle can be branched; undo or amend on the party screen instead")
    order, parent = next_order(folder_of(path)), Parent(old.battle, count, old.root)
    header = new_header(old.opening, "practice", old.encounter, old.campaign, parent, order)
    # Being adopted and having a place are the parent's affair, and are not inherited.
    inherited = (step for step in log.history.steps[:count] if Adopted() not in step.events)
    steps = [
        replace(step, step=n, adopted=False, order=0, place=None, adoptions=()) for n, step in enumerate(inherited, 1)
    ]
    return Journal.copying(path, header, steps)
