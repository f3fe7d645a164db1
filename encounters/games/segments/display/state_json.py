"""The segment game's own keys in JSON."""

from typing import Any

from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.fighter import Fighter


def battle_json(battle: SegmentBattle) -> dict[str, Any]:
    return {"segment": battle.segment, "stance": battle.stance, "extra_attack": battle.extra_attack}


def combatant_json(c: Fighter) -> dict[str, Any]:
    keys = {
        "agility": c.agility,
        "endurance": c.endurance,
        "max_agility": c.stats.agility,
        "max_endurance": c.stats.endurance,
        "wounds": c.wounds,
        "prepared": c.prepared,
    }
    if c.side == "foe":
        keys["form"] = c.form
    return keys
