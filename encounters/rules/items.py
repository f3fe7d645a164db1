"""Drops, Steal, and what the party gains and loses."""

from msgspec.structs import replace

from encounters.dice.source import Request
from encounters.model.battle import Battle, Loss
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, quoted, unknown
from encounters.model.events import Dropped, Gained, Lost, Robbed
from encounters.model.holdings import NOTHING, Holdings, holdings_of
from encounters.model.terms import COIN
from encounters.model.text import name_key
from encounters.rules.challenges import set_to_work
from encounters.rules.play import Play, unless_active, unless_foe, unless_hero
from encounters.rules.reactions import use_visit
from encounters.rules.xp import downed

ITEM_DIE = 4


def _entry(foe: Combatant, face: int) -> Holdings:
    table = foe.stats.items
    return holdings_of(table[face - 1]) if face <= len(table) else NOTHING


def drops_due(foe: Combatant) -> int:
    """How many d4 are still to be cast on a foe's table."""
    if not (downed(foe) and foe.stats.items) or foe.dropped:
        return 0
    return 2 if foe.stats.rank == "elite" else 1


def cast_drops(play: Play) -> None:
    for foe in play.battle.side("foe"):
        for _ in range(drops_due(foe)):
            face = play.dice.cast(Request(ITEM_DIE, "drop", foe))
            play.record(Dropped(foe.id, face, _entry(foe, face), play.dice.typed))


def steal(play: Play, who: int, target: int) -> None:
    if not play.one(who, lambda c: unless_hero(c) or unless_active(c)).stats.thief:
        raise Refused(f"{play.battle.combatants[who].name} is no thief; pick one, or set thief to yes")
    foe = play.one(target, lambda c: unless_foe(c) or unless_active(c))
    if not foe.stats.items:
        raise Refused(f"{foe.name} has no item table; pick another foe, or use give")
    if foe.robbed:
        raise Refused(f"{foe.name} has been robbed already; pick another foe")
    thief = set_to_work(play, who)
    play.reveal(foe)
    use_visit(play)
    face = play.dice.cast(Request(ITEM_DIE, "steal", thief, thief))
    play.record(Robbed(who, target, face, _entry(foe, face), face < ITEM_DIE, play.dice.typed))


def _empty(play: Play, holding: str, forfeit: bool) -> None:
    taken = replace(NOTHING, **{holding: getattr(play.battle.party, holding)}).positive()
    play.record(Lost(Loss(party=taken, text="" if taken else f"no {holding}, having none", forfeit=forfeit)))


def forfeit(play: Play) -> None:
    """What a defeat costs. The battle's own loot is never taken."""
    what = play.battle.opening.on_defeat
    if what in ("money", "supplies"):
        _empty(play, what, forfeit=True)
    elif what:
        play.record(Lost(Loss(text=what, forfeit=True)))


def forfeit_undecided(battle: Battle) -> bool:
    """Whether a defeat's loss is left to the GM."""
    return battle.outcome == "defeat" and not battle.opening.on_defeat


def give(play: Play, goods: Holdings) -> None:
    """In a battle a gift is loot; between battles it goes straight to the party."""
    play.record(Gained(party=goods) if play.battle.opening.downtime else Gained(loot=goods))


def lose(play: Play, goods: Holdings | str) -> None:
    """Take goods from the party, then from the loot. `money` or `supplies` alone empties the party's."""
    battle = play.battle
    if isinstance(goods, str):
        _empty(play, goods, forfeit=False)
        return
    held = (battle.party + battle.loot).positive()
    if not (goods - held).positive():
        from_loot = (goods - battle.party.positive()).positive()
        play.record(Lost(Loss(party=goods - from_loot, loot=from_loot)))
        return
    if not goods.items:
        have = f"{held.money:,} {COIN}" if goods.money else f"{held.supplies:,} supplies"
        raise Refused(f"the party has only {have}")
    ((item, count),) = goods.items.items()
    if owned := sum(n for name, n in held.items.items() if name_key(name) == name_key(item)):
        raise Refused(f"the party has only {owned} of {quoted(item)}")
    if battle.opening.downtime:
        raise Refused(unknown("item", item, held.items))
    # Much that a party can lose in a fight was never listed: a horse, a hostage, its way.
    play.record(Lost(Loss(text=item if count == 1 else f"{item} ×{count}")))


def buy(play: Play, price: int, goods: Holdings) -> None:
    lose(play, Holdings(money=price))
    play.record(Gained(party=goods))


def sell(play: Play, price: int, goods: Holdings) -> None:
    held = play.battle.party + play.battle.loot
    if any(name_key(item) not in map(name_key, held.items) for item in goods.items):
        raise Refused(unknown("item", next(iter(goods.items)), held.items))
    lose(play, goods)
    play.record(Gained(party=Holdings(money=price)))
