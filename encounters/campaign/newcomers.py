"""Heroes who joined in mid-battle, and have no place in campaign.yaml yet."""

from encounters.campaign.ledger import Ledger, LedgerEntry
from encounters.model.combatant import Combatant
from encounters.session.log_reader import read_log


def newcomers(ledger: Ledger) -> dict[str, LedgerEntry]:
    """The battle that each of the living last fought in, by their key."""
    joined: dict[str, LedgerEntry] = {}
    for entry in ledger.entries if ledger.absent else ():
        header, standing = entry.source.header, entry.source.last.standing
        assert standing
        began = {entrant.key for entrant in header.opening.entrants}
        for hero in standing.heroes:
            if hero.key in began or hero.began:
                joined.pop(hero.key, None)
            elif hero.key in ledger.absent and not ledger.absent[hero.key].harm.dead:
                joined[hero.key] = entry
    return joined


def as_they_fought(key: str, entry: LedgerEntry) -> Combatant:
    everyone = read_log(entry.source.path).history.battle.combatants
    return next(c for c in everyone if c.entrant.key == key and c.entrant.of_party)
