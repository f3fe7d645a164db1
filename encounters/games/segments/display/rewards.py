"""What the heroes stand to earn, and then what they earned."""

from collections import defaultdict

from encounters.display.formatting import holdings_text
from encounters.display.text import NarrationLine
from encounters.games.segments.battle import SegmentAward, SegmentBattle, Share
from encounters.games.segments.rules.item_tables import drops_due
from encounters.games.segments.rules.xp import awards_due
from encounters.games.segments.terms import COINAGE
from encounters.games.segments.words import shares_text
from encounters.model.errors import listed
from encounters.model.text import counted


def _so_far(battle: SegmentBattle) -> NarrationLine:
    earned = sorted({award.xp for award in awards_due(battle)}) or [0]
    drops = sum([drops_due(foe) for foe in battle.side("foe") if foe.status != "active"])
    if not (earned[-1] or drops):
        return NarrationLine("So far: no foe is down", "dim")
    xp = f"{earned[0]} XP" if len(earned) == 1 else f"{earned[0]} to {earned[-1]} XP"
    return NarrationLine(f"So far: {xp} each" + (f", {counted(drops, 'drop')} to roll" if drops else ""))


def _awards(battle: SegmentBattle) -> list[NarrationLine]:
    """Heroes who earned alike share a line."""
    alike: defaultdict[tuple[Share, ...], list[SegmentAward]] = defaultdict(list)
    for award in battle.awards:
        alike[award.shares].append(award)
    lines = []
    for shares, awards in alike.items():
        names = listed((battle.combatants[award.who].name for award in awards), "and", 8)
        each = " each" if len(awards) > 1 else ""
        lines.append(NarrationLine(f"{names}: {awards[0].xp} XP{each}", "plain", shares_text(shares)))
    return lines


def rewards(battle: SegmentBattle) -> list[NarrationLine]:
    lines = _awards(battle) if battle.outcome else [_so_far(battle)]
    if battle.outcome == "heroes_fled":
        lines.append(NarrationLine("Those who flee earn nothing", "dim"))
    if battle.stolen:
        lines.append(NarrationLine(f"Stolen: {holdings_text(battle.stolen, COINAGE)}"))
    return lines
