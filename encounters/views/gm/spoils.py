"""The loot summary."""

from encounters.display.formatting import (
    OUTCOME_NAMES,
    OUTCOME_TONES,
    holdings_text,
    losses_text,
    party_line,
    purse_text,
)
from encounters.display.text import NarrationLine
from encounters.games import game_of
from encounters.model.battle import Battle


def spoils(battle: Battle) -> list[NarrationLine]:
    """While the fight lasts, only what it has brought so far."""
    coinage = battle.opening.coinage
    if battle.opening.downtime:
        return [NarrationLine(f"The party holds {purse_text(battle.party + battle.loot, coinage)}")]
    lines = list(game_of(battle).display.rewards(battle))
    if battle.outcome:
        lines.insert(0, NarrationLine(OUTCOME_NAMES[battle.outcome], OUTCOME_TONES[battle.outcome]))
    if battle.loot or battle.outcome:
        lines.append(NarrationLine(f"Loot: {holdings_text(battle.loot, coinage)}", "good" if battle.loot else "dim"))
    if battle.losses:
        lines.append(NarrationLine(f"Lost: {losses_text(battle)}", "bad"))
    if battle.outcome:
        lines.append(party_line(battle))
    return lines
