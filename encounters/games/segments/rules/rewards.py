"""XP, drops and stealing, and what else follows the ending at once."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from encounters.dice.source import Request
from encounters.games.segments.battle import SegmentAward, SegmentBattle, SegmentPlay, Share
from encounters.games.segments.events import Dropped, EarnedByShares, Robbed
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.rules.challenges import DISTRACTED, begin_action
from encounters.games.segments.rules.damage import status_with
from encounters.games.segments.rules.reactions import use_visit
from encounters.games.segments.terms import Rank, XpRules
from encounters.model.errors import Refused
from encounters.model.events import StatusChanged
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.terms import Outcome
from encounters.rules.conditions import end_condition
from encounters.rules.holdings import roll_entry
from encounters.rules.objections import unless_active, unless_foe, unless_hero

# A downed foe's rank, number of Forms and tier.
_Sort = tuple[Rank, int, int]
Reward = EarnedByShares | Dropped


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
    """What downed foes come to for a hero of some tier. It is cached for the forecast."""
    shares = []
    for (rank, forms, tier), count in Counter(sorts).items():
        base, tiers = getattr(rules, rank) * forms, tier - own_tier
        shares.append(Share(rank, count, forms, base, tiers, min(rules.max, max(rules.min, base + tiers))))
    return sum(share.count * share.each for share in shares), tuple(shares)


def awards_due(battle: SegmentBattle) -> list[SegmentAward]:
    """Each hero's XP for the foes downed so far. Allies earn none, nor do those who died in an earlier battle."""
    rules, sorts = battle.opening.rules.xp, _downed_sorts(battle)
    earners = [hero for hero in battle.side("hero") if not (hero.ally or hero.long_dead)]
    by_tier = {tier: _worth(rules, sorts, tier) for tier in {hero.stats.tier for hero in earners}}
    return [SegmentAward(hero.id, *by_tier[hero.stats.tier]) for hero in earners]


ITEM_DIE = 4


def _entry(play: SegmentPlay, foe: Fighter, face: int) -> Holdings:
    if face > len(foe.stats.items):
        return NOTHING
    return roll_entry(play, foe.stats.items[face - 1], foe)


def drops_due(foe: Fighter) -> int:
    """How many d4 are still to be rolled on a foe's table."""
    if not (downed(foe) and foe.stats.items) or foe.dropped:
        return 0
    return 2 if foe.stats.rank == "elite" else 1


def roll_drops(play: SegmentPlay) -> Iterator[Dropped]:
    for foe in play.battle.side("foe"):
        for _ in range(drops_due(foe)):
            face = play.dice.roll(Request(ITEM_DIE, "drop", foe))
            typed = play.dice.typed
            yield Dropped(foe.id, face, _entry(play, foe, face), typed)


def steal(play: SegmentPlay, who: int, target: int) -> None:
    if not play.one(who, lambda c: unless_hero(c) or unless_active(c)).stats.thief:
        raise Refused(f"{play.battle.combatants[who].name} is no thief; pick one, or set thief to yes")
    foe = play.one(target, lambda c: unless_foe(c) or unless_active(c))
    if not foe.stats.items:
        raise Refused(f"{foe.name} has no item table; pick another foe, or use give")
    if foe.robbed:
        raise Refused(f"{foe.name} has been robbed already; pick another foe")
    thief = begin_action(play, who)
    play.reveal(foe)
    use_visit(play)
    face = play.dice.roll(Request(ITEM_DIE, "steal", thief, thief))
    typed = play.dice.typed
    found = _entry(play, foe, face)
    play.record(Robbed(who, target, face, found, bool(found), typed))


def regroup(play: SegmentPlay) -> None:
    """Heroes who left come back, and nobody is distracted any more."""
    for c in play.battle.roster:
        if c.status == "left" and c.side == "hero":
            play.record(StatusChanged(c.id, status_with(c.wounds, "hero", play.battle.opening.rules)))
        if c.conditions:
            end_condition(play, c.id, DISTRACTED.name, "ending")


def roll_rewards(play: SegmentPlay, outcome: Outcome) -> Iterator[Reward]:
    """The XP and the drops, for the caller to record."""
    if outcome == "heroes_fled":
        return
    for award in awards_due(play.battle):
        yield EarnedByShares(award.who, award.xp, award.shares)
    yield from roll_drops(play)
