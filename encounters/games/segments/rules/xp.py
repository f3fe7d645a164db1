"""What downed foes are worth."""

from collections import Counter
from functools import lru_cache

from encounters.games.segments.battle import SegmentAward, SegmentBattle, Share
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.house_rules import XpRules
from encounters.games.segments.terms import Rank

# A downed foe's rank, number of Forms and tier.
_Sort = tuple[Rank, int, int]


def downed(foe: Fighter) -> bool:
    """For the ending and the rewards, surrender counts as going down."""
    return foe.status in ("down", "surrendered")


def _downed_sorts(battle: SegmentBattle) -> tuple[_Sort, ...]:
    per_form = battle.opening.rules.xp.limit_per == "form"
    sorts: list[_Sort] = []
    for foe in battle.side("foe"):
        if foe.status == "active" and not foe.fallen_forms:
            continue
        forms = (*foe.fallen_forms, foe.stats) if downed(foe) else foe.fallen_forms
        if per_form:
            sorts += [(foe.stats.rank, 1, form.tier) for form in forms]
        elif forms:
            sorts.append((foe.stats.rank, len(forms), forms[0].tier))
    return tuple(sorts)


@lru_cache(maxsize=1024)
def _worth(rules: XpRules, sorts: tuple[_Sort, ...], own_tier: int) -> tuple[int, tuple[Share, ...]]:
    """What downed foes come to for a hero of some tier. A forecast asks the same thousands of times."""
    shares = []
    for (rank, forms, tier), count in Counter(sorts).items():
        base, tiers = getattr(rules, rank) * forms, tier - own_tier
        shares.append(Share(rank, count, forms, base, tiers, min(rules.max, max(rules.min, base + tiers))))
    return sum(share.count * share.each for share in shares), tuple(shares)


def awards_due(battle: SegmentBattle) -> list[SegmentAward]:
    """Each hero's XP for the foes downed so far. Allies earn none, nor do those who died in an earlier battle."""
    rules, sorts = battle.opening.rules.xp, _downed_sorts(battle)
    by_tier: dict[int, tuple[int, tuple[Share, ...]]] = {}
    awards = []
    for hero in battle.side("hero"):
        if not (hero.ally or hero.long_dead):
            tier = hero.stats.tier
            if tier not in by_tier:
                by_tier[tier] = _worth(rules, sorts, tier)
            awards.append(SegmentAward(hero.id, *by_tier[tier]))
    return awards
