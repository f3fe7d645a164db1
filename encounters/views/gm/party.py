"""The party's ledger as JSON and as words."""

from collections.abc import Container
from typing import Any

from msgspec.structs import replace

from encounters.campaign.ledger import Ledger, LedgerEntry, newcomers
from encounters.games import game_named
from encounters.model.battle import Battle
from encounters.model.combatant import Entrant
from encounters.model.errors import listed
from encounters.rules.carry_over import entering
from encounters.session.format import HeroStanding
from encounters.session.log_reader import LogSummary
from encounters.view_models.formatting import OUTCOME_NAMES, NarrationLine, Table, holdings_text, local, purse_text
from encounters.views.gm.state import combatant_json, holdings_json, roster_rows


def party_of(ledger: Ledger) -> Battle:
    return ledger.at_rest(ledger.start.name).begin()


def xp_text(entry: LedgerEntry) -> str:
    """Heroes who all earned alike are told together, and named only if someone earned nothing."""
    amounts = set(entry.xp.values())
    if len(amounts) == 1 and len(entry.xp) > 1:
        each = f"{amounts.pop():+} XP each"
        return each if len(entry.xp) == len(entry.heroes) else f"{listed(entry.xp, 'and', len(entry.xp))} {each}"
    return ", ".join(f"{name} {amount:+} XP" for name, amount in entry.xp.items())


def gains_text(entry: LedgerEntry) -> str:
    goods = holdings_text(entry.change, entry.source.header.opening.coinage, "+") if entry.change else ""
    return ", ".join(filter(None, (xp_text(entry), goods))) or "no gain or loss"


def source_text(log: LogSummary) -> str:
    header, outcome = log.header, log.last.outcome
    ending = f": {OUTCOME_NAMES[outcome].lower()}" if outcome else ""
    return f"{local(header.root.started):%Y-%m-%d} {header.opening.name}{ending}"


def correction_texts(ledger: Ledger) -> list[str]:
    """Why a hero is not as the last log showed them."""
    game, texts = game_named(ledger.start.game), []
    for key, correction in ledger.corrections.items():
        if not (hero := ledger.heroes.get(key)):
            continue
        now, shown = (
            game.narrator.state_text(entering(replace(hero, harm=harm), ledger.start, game.rules).arrive(0))
            for harm in (hero.harm, correction.shown)
        )
        why = "an earlier log has since been changed or discarded"
        if correction.missed:
            why = f"it did not know of {source_text(correction.missed)}"
        texts.append(f"{hero.name} has {now}, where {correction.log.header.opening.name} showed {shown}: {why}.")
    return texts


def _gone(ledger: Ledger) -> list[Entrant | HeroStanding]:
    return [*ledger.retired, *ledger.absent.values()]


def ledger_lines(ledger: Ledger, back: Container[str] = ()) -> list[NarrationLine]:
    """The heroes who are gone, less any named as `back`, then where each gain came from, oldest first."""
    lines, offered = [], newcomers(ledger)
    for hero in _gone(ledger):
        if hero.name in back:
            continue
        why = "Not in the party" if hero.key in ledger.absent else "Retired"
        remark = ", dead" if hero.harm.dead else ""
        if hero.key in offered:
            remark = f"; add {hero.name} gives them a place"
        lines.append(NarrationLine(f"{why}: {hero.name}", "dim", f"{hero.xp} XP{remark}"))
    lines.append(NarrationLine("At the start", "plain", purse_text(ledger.start.party, ledger.start.coinage)))
    told = [entry for entry in ledger.entries if entry.source.finished or entry.xp or entry.change]
    lines += [NarrationLine(source_text(entry.source), "plain", gains_text(entry)) for entry in told]
    return lines


def party_tables(ledger: Ledger) -> list[Table]:
    party = party_of(ledger)
    xp = ["XP", *(str(hero.xp) for hero in party.roster)]
    heroes = [[*cells, earned, tags] for (_letter, *cells, tags), earned in zip(roster_rows(party), xp, strict=True)]
    coinage = ledger.start.coinage
    belongings = [[f"{c.name} carries", holdings_text(c.belongings, coinage)] for c in party.roster if c.belongings]
    sources = [[line.text, line.working] for line in ledger_lines(ledger)]
    return [
        [[f"{ledger.start.name}: {purse_text(ledger.holdings, coinage)}"]],
        heroes,
        belongings,
        sources,
        [[text] for text in correction_texts(ledger)],
    ]


def party_json(ledger: Ledger) -> dict[str, Any]:
    entries = [
        {
            "log": entry.source.path.name,
            "name": entry.source.header.opening.name,
            "outcome": entry.source.last.outcome,
            "xp": entry.xp,
            **holdings_json(entry.change),
        }
        for entry in ledger.entries
    ]
    party = party_of(ledger)
    heroes = [combatant_json(party, hero) | {"benched": bool(hero.entrant.block.absence)} for hero in party.roster]
    return {
        **holdings_json(ledger.holdings),
        "heroes": heroes,
        "absent": [{"name": hero.name, "xp": hero.xp, "dead": hero.harm.dead} for hero in _gone(ledger)],
        "entries": entries,
        "corrections": correction_texts(ledger),
        "warnings": ledger.warnings,
    }
