"""A battle's state for the GM, as JSON and as plain text."""

from typing import Any

from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.holdings import Holdings
from encounters.odds.exact import death_odds
from encounters.views import words as w
from encounters.views.spoils import spoils
from encounters.views.tracker import next_text, pending_texts, stance_text


def holdings_json(holdings: Holdings) -> dict[str, Any]:
    return {"money": holdings.money, "supplies": holdings.supplies, "items": holdings.items}


def combatant_json(c: Combatant) -> dict[str, Any]:
    own = {"xp": c.xp, "ally": c.ally} if c.side == "hero" else {"form": c.form, "hidden": c.hidden}
    return {
        "name": c.name,
        "letter": c.label,
        "side": c.side,
        "status": c.status,
        "agility": c.agility,
        "endurance": c.endurance,
        "max_agility": c.stats.agility,
        "max_endurance": c.stats.endurance,
        "wounds": c.wounds,
        "conditions": [condition.name for condition in c.conditions],
        "prepared": c.prepared,
        "notes": c.notes,
        **own,
    }


def battle_json(battle: Battle, step: int) -> dict[str, Any]:
    return {
        "name": battle.opening.name,
        "step": step,
        "round": battle.round,
        "segment": battle.segment,
        "stance": battle.stance,
        "extra_attack": battle.extra_attack,
        "outcome": battle.outcome,
        "combatants": [combatant_json(c) for c in battle.roster],
        "loot": holdings_json(battle.loot),
        "party": holdings_json(battle.party),
        "lost": [w.loss_text(loss) for loss in battle.losses],
        "notes": list(battle.notes),
    }


def remarks(c: Combatant, die: int) -> list[tuple[str, w.Tone]]:
    """What there is to say of a combatant beside its pools, the most pressing first."""
    said: list[tuple[str, w.Tone]] = []
    if c.status != "active":
        said.append((c.status, "bad" if c.side == "hero" and c.status != "left" else "dim"))
    if c.side == "hero" and c.wounds and c.status != "dead":
        said.append((f"{w.percent(death_odds(c, die))} to die", "bad"))
    if c.hidden:
        said.append(("hidden", "warn"))
    if (forms := c.form + len(c.later_forms)) > 1:
        said.append((f"Form {c.form}/{forms}", "plain"))
    said += [(w.condition_text(condition), "warn") for condition in c.conditions]
    if c.prepared:
        said.append((f"prepared {c.prepared:+}", "good"))
    return said + [(word, "dim") for word, holds in (("ally", c.ally), ("robbed", c.robbed)) if holds]


def roster_rows(battle: Battle) -> list[list[str]]:
    rows = [["", "", "Agility", "Endurance", "Wounds", ""]]
    for c in battle.roster:
        pools = f"{c.agility}/{c.stats.agility}", f"{c.endurance}/{c.stats.endurance}"
        said = ", ".join(text for text, _ in remarks(c, battle.opening.rules.die))
        rows.append([c.label, c.name, *pools, str(c.wounds or ""), said])
    return rows


def battle_blocks(battle: Battle, step: int) -> list[w.Block]:
    following = f"Next: {text}." if (text := next_text(battle)) else ""
    status = " ".join(
        filter(None, (stance_text(battle) and f"{stance_text(battle)}.", *pending_texts(battle), following))
    )
    return [
        [[f"{battle.opening.name}: {w.moment_text(battle)} (step {step})"], *([[status]] if status else [])],
        roster_rows(battle),
        [[line.text + (f" = {line.working}" if line.working else "")] for line in spoils(battle)],
    ]
