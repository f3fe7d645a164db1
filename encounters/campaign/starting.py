"""Starting and resuming battles and downtime in a folder."""

from pathlib import Path

from msgspec.structs import replace

from encounters.campaign.folder import EXAMPLES, RECORDINGS, Folder, slug
from encounters.campaign.ledger import Ledger, in_force, replaced
from encounters.library.files import create, yaml_files
from encounters.model.battle import Battle, Opening
from encounters.model.errors import BadFile, listed
from encounters.model.text import counted
from encounters.session.format import Header, new_header
from encounters.session.journal import Journal
from encounters.session.log_reader import Log

_UNNAMED = "New battle"
_DOWNTIME = "Between battles"


def opening_for(folder: Folder, encounter: Path | None, ledger: Ledger | None = None) -> tuple[Opening, list[str]]:
    """An encounter (or, with None, an empty field) as it would start now, and what the GM should know."""
    campaign = folder.campaign
    if encounter:
        opening = folder.read(encounter)
    else:
        opening = replace(campaign.start, name=_UNNAMED, entrants=(), notes="") if campaign else Opening(_UNNAMED)
    if not campaign:
        return opening, []
    ledger = ledger or folder.ledger()
    notices = list(ledger.warnings)
    own = [e.name for e in opening.entrants if e.of_party and e.key not in ledger.heroes]
    if own and encounter and encounter.is_relative_to(folder.encounters):
        notices.append(f'The campaign brings its own party; {listed(own, "and")} would need "ally: true" to join.')
    return ledger.bring_party_to(opening), notices


def header_for(folder: Folder, encounter: Path | None, practice: bool = False) -> tuple[Header, list[str]]:
    opening, notices = opening_for(folder, encounter)
    heroes = [entrant for entrant in opening.entrants if entrant.block.side == "hero"]
    if heroes and all(hero.status != "active" for hero in heroes):
        raise BadFile("no hero is fit to fight; rest, heal or revive them on the party screen first")
    campaign = folder.campaign.id if folder.campaign else None
    return new_header(
        opening, "practice" if practice else "battle", encounter.stem if encounter else "", campaign
    ), notices


def start(folder: Folder, header: Header, notices: list[str], path: Path | None = None) -> Journal:
    journal = Journal.create(path or folder.new_log(header.opening.name), header)
    journal.notices += notices
    if (
        path
        and header.campaign
        and header.kind == "battle"
        and not path.resolve().is_relative_to(folder.logs.resolve())
    ):
        journal.notices.append(f"The party's ledger reads only {folder.logs}/; move the log there for it to count.")
    return journal


def place_in_campaign(folder: Folder, log: Log) -> str:
    """A warning for a battle that others have followed or a branch has replaced, or nothing."""
    header = log.header
    if header.campaign is None or header.kind_when(log.history.battle.adopted) == "practice":
        return ""
    logs = [other for other in folder.summaries()[0] if other.header.campaign == header.campaign]
    if header.battle in replaced(logs):
        return "An adopted branch counts in place of this battle, so nothing here reaches the ledger."
    later = sum(other.header.root.started > header.root.started and other.last.step > 0 for other in in_force(logs))
    if not later:
        return ""
    return f"{counted(later, 'later log')} began after this one. The ledger follows changes here; those logs do not."


def resume(folder: Folder, path: Path) -> Journal:
    if path.resolve().parent == RECORDINGS.resolve():
        raise BadFile("the example recording stays as it is; replay it, and branch from any step")
    journal = Journal.resume(path)
    journal.notices += filter(None, [place_in_campaign(folder, journal.log)])
    return journal


def next_encounter(folder: Folder, after: Header) -> Path | None:
    """The first encounter not yet fought to its end, going on from the one just played."""
    own = yaml_files(folder.encounters)
    paths = own if folder.campaign_file else own + yaml_files(EXAMPLES)
    logs = folder.summaries()[0]
    fought = {log.header.encounter for log in logs if log.finished and log.kind == "battle"}
    here = next((i + 1 for i, path in enumerate(paths) if path.stem == after.encounter), 0)
    return next((path for path in paths[here:] + paths[:here] if path.stem not in {*fought, after.encounter}), None)


def downtime(folder: Folder) -> tuple[Journal, Ledger]:
    """The log for the time since the last battle, and the ledger up to its start.

    One already begun is taken up again only while all that came before it is unchanged.
    """
    good, bad = folder.summaries()
    ledger = folder.ledger((good, bad))
    assert folder.campaign
    if ledger.entries and (last := ledger.entries[-1].source).header.kind == "downtime":
        others = [log for log in good if log.header.battle != last.header.battle]
        then = folder.ledger((others, bad))
        newest = all(log.header.started < last.header.started for log in others if log.header.kind == "battle")
        if newest and then.at_rest(_DOWNTIME) == last.header.opening:
            return Journal.resume(last.path), then
    return start(folder, new_header(ledger.at_rest(_DOWNTIME), "downtime", "", folder.campaign.id), []), ledger


def save_encounter(folder: Folder, battle: Battle, name: str) -> Path:
    """Write a roster as a new encounter file."""
    from encounters.library.writing import encounter_text

    if not battle.foes:
        raise BadFile("an encounter needs a foe; add one first")
    path = folder.encounters / f"{slug(name)}.yaml"
    create(path, encounter_text(battle, name, folder.campaign.start.rules if folder.campaign else None))
    return path
