"""The fifth-edition game's own keys in JSON."""

from typing import Any

from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Creature


def battle_json(battle: FifthBattle) -> dict[str, Any]:
    c = battle.in_turn
    return {"turn": c.name if c else None, "order": [c.name for c in battle.order]}


def vitals_json(c: Creature) -> dict[str, Any]:
    return {
        "hp": c.hp,
        "max_hp": c.stats.hp,
        "temp": c.temp,
        "ac": c.stats.ac,
        "initiative": c.initiative,
        "stable": c.stable,
        "successes": c.successes,
        "failures": c.failures,
    }


def combatant_json(c: Creature) -> dict[str, Any]:
    return vitals_json(c) | ({"level": c.stats.level} if c.side == "hero" else {"cr": c.stats.cr or None})
