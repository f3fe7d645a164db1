"""The loot summary: the tally so far, then the rewards."""

from collections import defaultdict

from encounters.model.battle import Award, Battle, Share
from encounters.model.errors import listed
from encounters.model.text import counted
from encounters.rules.items import drops_due
from encounters.rules.xp import awards_due
from encounters.views import words as w
from encounters.views.words import Told


def _tally(battle: Battle) -> Told:
    earned = sorted({award.xp for award in awards_due(battle)}) or [0]
    drops = sum(map(drops_due, battle.side("foe")))
    if not (earned[-1] or drops):
        return Told("So far: no foe is down", "dim")
    xp = f"{earned[0]} XP" if len(earned) == 1 else f"{earned[0]} to {earned[-1]} XP"
    return Told(f"So far: {xp} each" + (f", {counted(drops, 'drop')} to cast" if drops else ""))


def _awards(battle: Battle) -> list[Told]:
    """Heroes who earned alike share a line."""
    alike: defaultdict[tuple[Share, ...], list[Award]] = defaultdict(list)
    for award in battle.awards:
        alike[award.shares].append(award)
    lines = []
    for shares, awards in alike.items():
        names = listed((battle.combatants[award.who].name for award in awards), "and", 8)
        each = " each" if len(awards) > 1 else ""
        lines.append(Told(f"{names}: {awards[0].xp} XP{each}", "plain", w.shares_text(shares)))
    return lines


def spoils(battle: Battle) -> list[Told]:
    if battle.opening.downtime:
        return [Told(f"The party holds {w.purse_text(battle.party + battle.loot)}")]
    if battle.outcome:
        nothing = ": no rewards" if battle.outcome == "heroes_fled" else ""
        lines = [
            Told(w.OUTCOME_NAMES[battle.outcome] + nothing, w.OUTCOME_TONES[battle.outcome]),
            *_awards(battle),
        ]
    else:
        lines = [_tally(battle)]
    if battle.loot or battle.outcome:
        lines.append(Told(f"Loot: {w.holdings_text(battle.loot)}", "good" if battle.loot else "dim"))
    if battle.stolen:
        lines.append(Told(f"Of that, stolen: {w.holdings_text(battle.stolen)}"))
    if battle.losses:
        lines.append(Told(f"Lost: {'; '.join(map(w.loss_text, battle.losses))}", "bad"))
    return [*lines, w.party_line(battle)]
