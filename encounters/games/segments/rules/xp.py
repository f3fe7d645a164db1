"""What downed foes are worth."""

from collections import Counter

from encounters.games.segments.battle import SegmentAward, SegmentBattle, Share
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.terms import Rank


def downed(foe: Fighter) -> bool:
    """For the ending and the rewards, surrender counts as going down."""
    return foe.status in ("down", "surrendered")


def _downed_sorts(battle: SegmentBattle) -> Counter[tuple[Rank, int, int]]:
    """How many foes went down of each rank, number of Forms and tier."""
    per_form = battle.opening.rules.xp.limit_per == "form"
    sorts: list[tuple[Rank, int, int]] = []
    for foe in battle.side("foe"):
        forms = (*foe.fallen_forms, foe.stats) if downed(foe) else foe.fallen_forms
        if per_form:
            sorts += [(foe.stats.rank, 1, form.tier) for form in forms]
        elif forms:
            sorts.append((foe.stats.rank, len(forms), forms[0].tier))
    return Counter(sorts)


def awards_due(battle: SegmentBattle) -> list[SegmentAward]:
    """Each hero's XP for the foes downed so far. Allies earn none, nor do those who died in an earlier battle."""
    rules, sorts = battle.opening.rules.xp, _downed_sorts(battle)
    by_tier: dict[int, tuple[int, tuple[Share, ...]]] = {}
    awards = []
    for hero in battle.side("hero"):
        if hero.ally or hero.long_dead:
            continue
        if hero.stats.tier not in by_tier:
            shares = []
            for (rank, forms, tier), count in sorts.items():
                base, tiers = getattr(rules, rank) * forms, tier - hero.stats.tier
                shares.append(Share(rank, count, forms, base, tiers, min(rules.max, max(rules.min, base + tiers))))
            by_tier[hero.stats.tier] = sum([share.count * share.each for share in shares]), tuple(shares)
        awards.append(SegmentAward(hero.id, *by_tier[hero.stats.tier]))
    return awards
