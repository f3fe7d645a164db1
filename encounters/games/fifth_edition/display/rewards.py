"""What the heroes stand to earn, and then what they earned."""

from encounters.display.text import NarrationLine
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.rules.rewards import sharers, xp_won
from encounters.model.errors import listed


def rewards(battle: FifthBattle) -> list[NarrationLine]:
    if battle.opening.milestones:
        return [NarrationLine("No XP: this party levels by milestones", "dim")]
    won, heroes = xp_won(battle), len(sharers(battle))
    if not battle.outcome:
        if not won:
            return [NarrationLine("So far: no XP", "dim")]
        return [NarrationLine(f"So far: {won // max(1, heroes):,} XP each")]
    if not battle.awards:
        return [NarrationLine("No XP", "dim")]
    names = listed((battle.combatants[award.who].name for award in battle.awards), "and", 8)
    each = " each" if len(battle.awards) > 1 else ""
    return [NarrationLine(f"{names}: {battle.awards[0].xp:,} XP{each}")]
