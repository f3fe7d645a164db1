"""Starting and resuming battles in a folder."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from encounters.campaign.folder import Folder, is_bundled
from encounters.campaign.ledger import Ledger
from encounters.campaign.log_selection import in_force, latest_copies, position, replaced
from encounters.files.disk import lies_in, yaml_files
from encounters.model.battle import Battle, Opening
from encounters.model.errors import BadFile, listed
from encounters.model.text import counted
from encounters.rules.carry_over import PartyChanges
from encounters.session.format import Header, new_header
from encounters.session.journal import Journal
from encounters.session.log_reader import Log, scan
from encounters.session.ordering import next_order

_UNNAMED = "New battle"


def _of_another_campaign(encounter: Path) -> list[str]:
    """A notice for a campaign's encounter that is started from outside it."""
    home = Folder.around(encounter)
    if home.campaign_file and lies_in(encounter, home.encounters):
        return [f"This is an encounter of the campaign in {home.root}; start there to bring its party."]
    return []


def opening_for(
    folder: Folder, encounter: Path | None, ledger: Ledger | None = None, seed: int | None = None
) -> tuple[Opening, list[str]]:
    """An encounter (or, with None, an empty field) as it would start now, and what the GM should know."""
    campaign = folder.campaign
    if encounter:
        opening = folder.read(encounter, seed)
    elif campaign:
        opening = replace(campaign.start, name=_UNNAMED, entrants=(), notes="")
    else:
        opening = folder.game.fields.new_opening(_UNNAMED)
    if not campaign:
        return opening, folder.broken_links() + (_of_another_campaign(encounter) if encounter else [])
    ledger = ledger or folder.ledger()
    notices = list(ledger.warnings)
    own = [e.name for e in opening.entrants if e.of_party and e.key not in ledger.heroes]
    if own and encounter and lies_in(encounter, folder.encounters):
        notices.append(f'The campaign brings its own party; {listed(own, "and")} would need "ally: true" to join.')
    return ledger.bring_party_to(opening), notices


def header_for(
    folder: Folder, encounter: Path | None, practice: bool = False, seed: int | None = None
) -> tuple[Header, list[str]]:
    opening, notices = opening_for(folder, encounter, seed=seed)
    heroes = [entrant for entrant in opening.entrants if entrant.block.side == "hero"]
    if heroes and all(hero.status != "active" for hero in heroes):
        raise BadFile("no hero is fit to fight; rest, heal or revive them on the party screen first")
    if folder.campaign and not heroes:
        raise BadFile("every hero is benched or retired; unbench or add one on the party screen first")
    campaign = folder.campaign.id if folder.campaign else None
    name = folder.name_of(encounter) if encounter else ""
    return new_header(opening, "practice" if practice else "battle", name, campaign), notices


def start(folder: Folder, header: Header, notices: list[str], path: Path | None = None) -> Journal:
    path = path or folder.new_log(header.opening.name)
    logs = _ordered_among(folder, path, header)
    journal = Journal.create(path, replace(header, order=next_order(logs)))
    journal.ordering.folder = logs
    journal.party_changes = partial(_party_changes, folder, journal.log)
    journal.notices += notices
    if header.campaign and header.kind == "battle" and not lies_in(path, folder.logs):
        journal.notices.append(f"The party's ledger reads only {folder.logs}/; move the log there for it to count.")
    return journal


def _party_changes(folder: Folder, log: Log, battle: Battle) -> PartyChanges:
    """How other logs have changed the party since a paused battle began. One that has ever ended gets no changes."""
    header, campaign = log.header, folder.campaign
    if battle.over or header.kind != "battle" or not campaign or campaign.id != header.campaign:
        return PartyChanges()
    logs = folder.summaries()
    if any(other.header.root.battle == header.battle and other.place is not None for other in logs.good):
        return PartyChanges()
    return folder.ledger(logs).changes_since(battle)


def _ordered_among(folder: Folder, path: Path, header: Header) -> Path | None:
    """The folder of logs that a log lies in or, if it is a campaign's, may be moved to."""
    if lies_in(path, folder.logs):
        return folder.logs
    return Folder.around(path).logs if header.campaign else None


def place_in_campaign(folder: Folder, log: Log) -> str:
    """A warning for a battle that others have followed or a branch has replaced, or nothing."""
    header = log.header
    among = _ordered_among(folder, log.path, header)
    if not (among and header.campaign) or header.kind_when(log.history.battle.adopted) == "practice":
        return ""
    logs = latest_copies((other for other in scan(among).good if other.header.campaign == header.campaign), [])
    if header.battle in replaced(logs):
        cure = " To count this one instead, adopt it again." if header.branched_from else ""
        return f"An adopted branch counts in place of this battle, so nothing here reaches the ledger.{cure}"
    family = [other for other in logs if other.header.root.battle == header.root.battle and other.place is not None]
    if not family:
        return ""
    ended = [other for other in in_force(logs) if other.last.standing and other.last.step]
    own = min(map(position, family))
    later = sum(position(other) > own for other in ended if other not in family)
    warning = "followed this one. Changes here reach the ledger, except harm that a long rest has made good."
    return f"{counted(later, 'later log')} {warning}" if later else ""


def resume(folder: Folder, path: Path) -> Journal:
    if is_bundled(path):
        raise BadFile("the example recording stays as it is; replay it, and branch from any step")
    journal = Journal.resume(path)
    journal.ordering.folder = _ordered_among(folder, path, journal.log.header)
    journal.party_changes = partial(_party_changes, folder, journal.log)
    if warning := place_in_campaign(folder, journal.log):
        journal.notices.append(warning)
    return journal


def next_encounter(folder: Folder, after: Header) -> Path | None:
    """The first encounter not yet fought to its end, going on from the one just played."""
    own = yaml_files(folder.encounters)
    paths = own if folder.campaign_file else own + folder.examples()
    logs = folder.summaries().good
    fought = {log.header.encounter for log in logs if log.finished and log.kind == "battle"}
    fought.add(after.encounter)
    names = {path: folder.names_of(path, own) for path in paths}
    # Places count from 1, so this is the index of the one after it.
    following = next((place for place, path in enumerate(paths, 1) if after.encounter in names[path]), 0)
    onward = paths[following:] + paths[:following]
    return next((path for path in onward if names[path].isdisjoint(fought)), None)
