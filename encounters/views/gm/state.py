"""A battle's state for the GM, as JSON and as plain text."""

from typing import Any

from encounters.display.formatting import loss_text
from encounters.display.progress import Tracker
from encounters.display.shared_parts import reserve_tags
from encounters.display.text import Table
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.holdings import Holdings
from encounters.views.gm.narration import moment_text
from encounters.views.gm.spoils import spoils


def holdings_json(holdings: Holdings) -> dict[str, Any]:
    return {"money": holdings.money, "supplies": holdings.supplies, "items": holdings.items}


def combatant_json(battle: Battle, c: Combatant) -> dict[str, Any]:
    by_side = {"xp": c.xp, "ally": c.ally, "money": c.belongings.money} if c.side == "hero" else {"hidden": c.hidden}
    block = c.entrant.block
    return {
        "name": c.name,
        "letter": c.label,
        "side": c.side,
        "status": c.status,
        **game_of(battle).display.combatant_json(c),
        "conditions": [condition.name for condition in c.conditions],
        "notes": c.notes,
        "alias": c.alias,
        "uses": {r.name: c.left(r) for r in block.reserves if r not in block.counters},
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
        "lost": [loss_text(loss, battle.opening.coinage) for loss in battle.losses],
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
