"""A battle's state for the GM, as JSON and as plain text."""

from collections import defaultdict
from typing import Any

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import listed
from encounters.model.holdings import Holdings
from encounters.view_models.combatants import reserve_tags
from encounters.view_models.formatting import (
    OUTCOME_NAMES,
    OUTCOME_TONES,
    NarrationLine,
    Table,
    holdings_text,
    losses_line,
    party_line,
    purse_text,
    whose_loss_text,
)
from encounters.view_models.progress import Tracker
from encounters.views.gm.narration import moment_text


def xp_by_hand(battle: Battle) -> list[NarrationLine]:
    """XP that was granted or spent, beside what the battle paid. Heroes who fared alike share a line."""
    earned = {award.who: award.xp for award in battle.awards}
    alike: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    for hero in battle.side("hero"):
        spent = hero.entrant.xp + earned.get(hero.id, 0) + hero.granted - hero.xp
        if hero.granted and hero.of_party:
            alike["granted", hero.granted].append(hero.name)
        if spent and hero.of_party:
            alike["spent", spent].append(hero.name)
    return [
        NarrationLine(f"{listed(names, 'and', 8)}: {xp:,} XP {how}{' each' if names[1:] else ''}")
        for (how, xp), names in alike.items()
    ]


def spoils(battle: Battle) -> list[NarrationLine]:
    """The lines of the loot summary: while the fight lasts, only what it has brought so far."""
    coinage = battle.opening.coinage
    if battle.opening.downtime:
        return [NarrationLine(f"The party holds {purse_text(battle.party + battle.loot, coinage)}")]
    lines = [*game_of(battle).display.rewards(battle), *xp_by_hand(battle)]
    if battle.outcome:
        lines.insert(0, NarrationLine(OUTCOME_NAMES[battle.outcome], OUTCOME_TONES[battle.outcome]))
    if battle.loot or battle.outcome:
        lines.append(NarrationLine(f"Loot: {holdings_text(battle.loot, coinage)}", "good" if battle.loot else "dim"))
    if battle.losses:
        lines.append(losses_line(battle.losses, battle))
    if battle.outcome:
        lines.append(party_line(battle))
    return lines


def holdings_json(holdings: Holdings) -> dict[str, Any]:
    return {"money": holdings.money, "supplies": holdings.supplies, "items": holdings.items}


def combatant_json(battle: Battle, c: Combatant) -> dict[str, Any]:
    by_side = {"xp": c.xp, "ally": c.ally, "money": c.belongings.money} if c.side == "hero" else {"hidden": c.hidden}
    block = c.block
    return {
        "name": c.name,
        "letter": c.label,
        "side": c.side,
        "status": c.status,
        **game_of(battle).display.combatant_json(c),
        "conditions": [condition.name for condition in c.conditions],
        "notes": c.notes,
        "alias": c.alias,
        "uses": {r.name: c.left(r) for r in block.uses},
        "counters": {counter.name: c.left(counter) for counter in block.counters},
        "items": c.belongings.items,
        **by_side,
    }


def battle_json(battle: Battle, step: int) -> dict[str, Any]:
    return {
        "name": battle.opening.name,
        "game": battle.opening.game,
        "step": step,
        "round": battle.round,
        **game_of(battle).display.battle_json(battle),
        "outcome": battle.outcome,
        "combatants": [combatant_json(battle, c) for c in battle.roster],
        "loot": holdings_json(battle.loot),
        "party": holdings_json(battle.party),
        "lost": [whose_loss_text(loss, battle) for loss in battle.losses],
        "notes": list(battle.notes),
    }


def roster_rows(battle: Battle) -> Table:
    display = game_of(battle).display
    rows = [["", "", *display.columns(battle.roster).names, ""]]
    for who in display.order(battle).ids:
        row = display.roster_row(battle, battle.combatants[who])
        tags = dict.fromkeys((*row.tags, *reserve_tags(battle.combatants[who])))
        numbers = [gauge.text for gauge in row.gauges] + [figure.value for figure in row.figures]
        rows.append([row.label, row.name, *numbers, ", ".join(text for text, _ in tags)])
    return rows


def _status(tracker: Tracker) -> str:
    sentences = list(tracker.warnings)
    if tracker.situation:
        sentences.insert(0, f"{tracker.situation[0]}.")
    if tracker.following:
        sentences.append(f"Next: {tracker.following}.")
    return " ".join(sentences)


def battle_tables(battle: Battle, step: int) -> list[Table]:
    display = game_of(battle).display
    heading = [[f"{battle.opening.name}: {moment_text(battle)} (step {step})"]]
    if status := _status(display.tracker(battle, live=False)):
        heading.append([status])
    loot = [[line.text + (f" = {line.working}" if line.working else "")] for line in spoils(battle)]
    return [heading, roster_rows(battle), loot]
