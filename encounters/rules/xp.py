"""What downed foes are worth."""

from collections import Counter

from encounters.model.battle import Award, Battle, Share
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused
from encounters.model.events import XpChanged
from encounters.model.terms import Rank
from encounters.rules.play import Play, Who, unless_hero


def downed(foe: Combatant) -> bool:
    """For the ending and the rewards, surrender counts as going down."""
    return foe.status in ("down", "surrendered")


def long_dead(hero: Combatant) -> bool:
    """Whether a hero came to this battle dead, and has been so throughout."""
    return hero.entrant.status == hero.status == "dead" and not hero.raised


def _downed_sorts(battle: Battle) -> Counter[tuple[Rank, int, int]]:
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


def awards_due(battle: Battle) -> list[Award]:
    """Each hero's XP for the foes downed so far. Allies earn none, nor do those who died in an earlier battle."""
    rules, sorts = battle.opening.rules.xp, _downed_sorts(battle)
    by_tier: dict[int, tuple[int, tuple[Share, ...]]] = {}
    awards = []
    for hero in battle.side("hero"):
        if hero.ally or long_dead(hero):
            continue
        if hero.stats.tier not in by_tier:
            shares = []
            for (rank, forms, tier), count in sorts.items():
                base, tiers = getattr(rules, rank) * forms, tier - hero.stats.tier
                shares.append(Share(rank, count, forms, base, tiers, min(rules.max, max(rules.min, base + tiers))))
            by_tier[hero.stats.tier] = sum([share.count * share.each for share in shares]), tuple(shares)
        awards.append(Award(hero.id, *by_tier[hero.stats.tier]))
    return awards


def change_xp(play: Play, who: Who, xp: int) -> None:
    """Grant XP or, under 0, spend it."""

    def objection(c: Combatant) -> str | None:
        if c.side == "hero" and c.ally:
            return f"{c.name} is an ally, and allies earn no XP"
        if long_dead(c) and c.id not in who.named:
            return f"{c.name} is dead; name them to change their XP"
        return unless_hero(c)

    for hero in play.each(who, objection):
        if xp < 0 and hero.xp + xp < 0:
            raise Refused(f"{hero.name} has only {hero.xp} XP to spend")
        play.record(XpChanged(hero.id, xp))
