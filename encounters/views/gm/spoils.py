"""The loot summary."""

from collections import defaultdict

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
from encounters.model.errors import listed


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
        lines.append(NarrationLine(f"Lost: {losses_text(battle)}", "bad"))
    if battle.outcome:
        lines.append(party_line(battle))
    return lines
