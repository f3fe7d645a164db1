"""Drops, Steal, and what the party gains and loses."""

from msgspec.structs import replace

from encounters.dice.goods import Goods, read_goods
from encounters.dice.notation import Notation
from encounters.dice.source import Request
from encounters.model.battle import Battle, Loss
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, quoted, unknown
from encounters.model.events import Dropped, Gained, Lost, Robbed
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.terms import COIN
from encounters.rules.challenges import cast_amount, set_to_work
from encounters.rules.play import Play, unless_active, unless_foe, unless_hero
from encounters.rules.reactions import use_visit
from encounters.rules.xp import downed

ITEM_DIE = 4


def _count(play: Play, amount: Notation, owner: Combatant | None = None) -> int:
    return cast_amount(play, amount, "how many", owner)


def _cast(play: Play, goods: Goods, owner: Combatant | None = None) -> Holdings:
    return goods.times(_count(play, goods.amount, owner))


def _entry(play: Play, foe: Combatant, face: int) -> Holdings:
    if face > len(foe.stats.items):
        return NOTHING
    entry = foe.stats.items[face - 1]
    try:
        goods = read_goods(entry)
    except Refused:
        # A table in a log was not always checked, and the battle must still be able to end.
        goods = Goods("item", name=entry)
    return _cast(play, goods, foe)


def drops_due(foe: Combatant) -> int:
    """How many d4 are still to be cast on a foe's table."""
    if not (downed(foe) and foe.stats.items) or foe.dropped:
        return 0
    return 2 if foe.stats.rank == "elite" else 1


def cast_drops(play: Play) -> None:
    for foe in play.battle.side("foe"):
        for _ in range(drops_due(foe)):
            face = play.dice.cast(Request(ITEM_DIE, "drop", foe))
            typed = play.dice.typed
            play.record(Dropped(foe.id, face, _entry(play, foe, face), typed))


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
    typed = play.dice.typed
    found = _entry(play, foe, face)
    play.record(Robbed(who, target, face, found, bool(found), typed))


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


def give(play: Play, goods: Goods) -> None:
    """In a battle a gift is loot; between battles it goes straight to the party."""
    gained = _cast(play, goods)
    play.record(Gained(party=gained) if play.battle.opening.downtime else Gained(loot=gained))


def _stock(battle: Battle) -> Holdings:
    return (battle.party + battle.loot).positive()


def _unlisted(battle: Battle, goods: Goods | str) -> bool:
    return isinstance(goods, Goods) and goods.kind == "item" and not _stock(battle).count(goods.name)


def _take(play: Play, goods: Holdings) -> None:
    """From the party, then from the loot."""
    stock = _stock(play.battle)
    if (goods - stock).positive():
        if goods.items:
            (item,) = goods.items
            if not stock.count(item):
                raise Refused(unknown("item", item, stock.items))
            raise Refused(f"the party has only {stock.count(item)} of {quoted(item)}")
        raise Refused(
            f"the party has only {f'{stock.money:,} {COIN}' if goods.money else f'{stock.supplies:,} supplies'}"
        )
    from_loot = (goods - play.battle.party.positive()).positive()
    play.record(Lost(Loss(party=goods - from_loot, loot=from_loot)))


def meaning_of_lose(battle: Battle, goods: Goods | str) -> str:
    return "record a loss in words" if _unlisted(battle, goods) else "take what the party holds"


def lose(play: Play, goods: Goods | str) -> None:
    """`money` or `supplies` alone empties the party's."""
    if isinstance(goods, str):
        _empty(play, goods, forfeit=False)
    elif _unlisted(play.battle, goods) and not play.battle.opening.downtime:
        # Much that a party can lose in a fight was never listed: a horse, a hostage, its way.
        count = _count(play, goods.amount)
        play.record(Lost(Loss(text=goods.name if count == 1 else f"{goods.name} ×{count}")))
    else:
        _take(play, _cast(play, goods))


def buy(play: Play, price: Notation, goods: Goods) -> None:
    _take(play, Holdings(money=cast_amount(play, price, "the price")))
    play.record(Gained(party=_cast(play, goods)))


def sell(play: Play, price: Notation, goods: Goods) -> None:
    money = cast_amount(play, price, "the price")
    _take(play, _cast(play, goods))
    play.record(Gained(party=Holdings(money=money)))
