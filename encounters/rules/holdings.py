"""What the party gains and loses."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from msgspec.structs import replace

from encounters.dice.goods import Goods, read_goods
from encounters.dice.notation import Notation
from encounters.model.battle import Battle, Loss
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, listed, quoted, unknown
from encounters.model.events import Gained, Handed, Lost, XpChanged
from encounters.model.holdings import NOTHING, Coin, Coinage, Holdings
from encounters.model.terms import Frozen
from encounters.rules.amounts import roll_amount
from encounters.rules.objections import unless_earning
from encounters.rules.play import Play, Who


def _count(play: Play, amount: Notation, owner: Combatant | None = None) -> int:
    return roll_amount(play, amount, "how many", owner)


def _rolled(play: Play, goods: Goods, owner: Combatant | None = None) -> Holdings:
    return goods.times(_count(play, goods.amount, owner))


@lru_cache(maxsize=4096)
def _read_entry(entry: str, coinage: Coinage) -> Goods | Holdings:
    """An entry of a foe's items or, if it has no dice, what it comes to."""
    try:
        goods = read_goods(entry, coinage)
    except Refused:
        # An old log may hold an entry that was never checked, and its battle must still be able to end.
        goods = Goods("item", name=entry)
    return goods if goods.amount.has_dice else goods.times(goods.amount.fixed)


def roll_entry(play: Play, entry: str, owner: Combatant) -> Holdings:
    """What an entry of a foe's items comes to."""
    found = _read_entry(entry, play.battle.opening.coinage)
    return _rolled(play, found, owner) if isinstance(found, Goods) else found


def _empty(play: Play, holding: str, forfeit: bool) -> None:
    """Take all of the party's `money` or `supplies`. A `forfeit` takes the heroes' own too."""

    def all_of(held: Holdings) -> Holdings:
        return replace(NOTHING, **{holding: getattr(held, holding)}).positive()

    losses = [Loss(party=all_of(play.battle.party), forfeit=forfeit)]
    if forfeit:
        losses += [Loss(own=all_of(hero.belongings), hero=hero.id, forfeit=True) for hero in _party(play.battle)]
    nothing = Loss(text=f"nothing, as it had no {holding}", forfeit=forfeit)
    for loss in [loss for loss in losses if loss.goods] or [nothing]:
        play.record(Lost(loss))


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


def give(play: Play, gifts: Sequence[Goods]) -> None:
    """In a battle a gift is loot; between battles it goes straight to the party."""
    gained = sum([_rolled(play, goods) for goods in gifts], NOTHING)
    play.record(Gained(party=gained) if play.battle.opening.downtime else Gained(loot=gained))


def stock_of(battle: Battle) -> Holdings:
    """All that the party has in common, with the loot."""
    return (battle.party + battle.loot).positive()


def out_of_loot(battle: Battle, goods: Holdings) -> Holdings:
    """The part of some goods that must come from the loot, as the party's own go first."""
    return (goods - battle.party.positive()).positive()


def _unlisted(battle: Battle, goods: Goods | str) -> bool:
    """Whether it is an item that the party does not hold."""
    return isinstance(goods, Goods) and goods.kind == "item" and not stock_of(battle).count(goods.name)


def _covers(held: Holdings, goods: Holdings) -> bool:
    return not (goods - held).positive()


def _shortage(battle: Battle, who: int | None, goods: Holdings) -> str:
    """Why a hero, or the party, cannot part with goods of one kind."""
    stock, coinage = held_by(battle, who), battle.opening.coinage
    owner = "the party" if who is None else battle.combatants[who].name
    if not goods.items:
        have = f"{stock.money:,} {coinage.sign}" if goods.money else f"{stock.supplies:,} supplies"
        richer = [hero.name for hero in _party(battle) if who is None and _covers(hero.belongings, goods)]
        advice = f"; a hero pays with by, as in buy 5 Rope by {richer[0]}" if richer and goods.money else ""
        return f"{owner} has only {have}{advice}"
    (item,) = goods.items
    if coinage.coin(item):
        return f"{owner} has only {stock.count(item):,} {item}"
    if not stock.count(item):
        return unknown("item", item, stock.items) if who is None else f"{owner} has no {quoted(item)}"
    return f"{owner} has only {stock.count(item)} of {quoted(item)}"


def _take(play: Play, goods: Holdings, who: int | None = None) -> None:
    """Take goods of one kind from a hero or, for None, from the party and then the loot."""
    if not _covers(held_by(play.battle, who), goods):
        raise Refused(_shortage(play.battle, who, goods))
    if who is None:
        from_loot = out_of_loot(play.battle, goods)
        play.record(Lost(Loss(party=goods - from_loot, loot=from_loot)))
    else:
        play.record(Lost(Loss(own=goods, hero=who)))


def _receive(play: Play, goods: Holdings, who: int | None) -> None:
    play.record(Gained(party=goods) if who is None else Gained(own=goods, hero=who))


def meaning_of_lose(battle: Battle, goods: Goods | str) -> str:
    if forfeit_undecided(battle):
        return "pay the price of a defeat"
    return "record a loss in words" if _unlisted(battle, goods) else "take what the party holds"


def lose(play: Play, goods: Goods | str) -> None:
    """`money` or `supplies` alone empties the party's. After a defeat that has no set price, that is its price."""
    if isinstance(goods, str):
        _empty(play, goods, forfeit=forfeit_undecided(play.battle))
    elif _unlisted(play.battle, goods) and not play.battle.opening.downtime:
        # Much that a party can lose in a fight was never listed: a horse, a hostage, its way.
        count = _count(play, goods.amount)
        play.record(Lost(Loss(text=goods.name if count == 1 else f"{goods.name} ×{count}")))
    else:
        _take(play, _rolled(play, goods))


class Price(Frozen, frozen=True):
    """With no `coin`, it is in money."""

    amount: Notation
    coin: Coin | None = None


class Trade(Frozen, frozen=True):
    price: Price
    goods: Goods
    # The hero who trades with their own goods and money.
    by: int | None = None


def _pay_in_coin(play: Play, count: int, coin: Coin, who: int | None) -> Holdings:
    """Pay `count` of a coin, breaking money into it if the payer has too few. The result is the change."""
    coinage = play.battle.opening.coinage
    unit = coinage.coin(coinage.sign)
    assert unit
    lacking = max(0, count - held_by(play.battle, who).count(coin.sign))
    money = ceil(lacking * coin.worth / unit.worth)
    exchanged = money * unit.worth // coin.worth
    if money:
        _take(play, Holdings(money=money), who)
    if exchanged < count:
        _take(play, Holdings(items={coin.sign: count - exchanged}), who)
    return Holdings(items={coin.sign: exchanged - count}).positive()


def buy(play: Play, trade: Trade) -> None:
    price, change = roll_amount(play, trade.price.amount, "the price"), NOTHING
    if trade.price.coin and price:
        change = _pay_in_coin(play, price, trade.price.coin, trade.by)
    else:
        _take(play, Holdings(money=price), trade.by)
    _receive(play, _rolled(play, trade.goods) + change, trade.by)


def _seller(battle: Battle, goods: Holdings) -> int | None:
    """The party sells if it can, and else the one hero who can."""
    able = [hero for hero in _party(battle) if _covers(hero.belongings, goods)]
    if _covers(stock_of(battle), goods) or not able:
        return None
    if len(able) > 1:
        raise Refused(f"{listed((hero.name for hero in able), 'and')} could each sell that; add by {able[0].name}")
    return able[0].id


def sell(play: Play, trade: Trade) -> None:
    price, coin = roll_amount(play, trade.price.amount, "the price"), trade.price.coin
    goods = _rolled(play, trade.goods)
    seller = _seller(play.battle, goods) if trade.by is None else trade.by
    _take(play, goods, seller)
    _receive(play, Holdings(items={coin.sign: price}).positive() if coin else Holdings(money=price), seller)


class Handover(Frozen, frozen=True):
    """What `hand` passes on. A `taker` or a `giver` of None is the party."""

    # None is all of the giver's money.
    goods: Goods | None
    taker: int | None
    giver: int | None
    # If the GM named no giver, it is whoever has the goods.
    giver_named: bool


def _party(battle: Battle) -> list[Combatant]:
    return [hero for hero in battle.side("hero") if hero.of_party]


def held_by(battle: Battle, who: int | None) -> Holdings:
    return stock_of(battle) if who is None else battle.combatants[who].belongings.positive()


def holders(battle: Battle) -> list[int | None]:
    return [None, *(hero.id for hero in _party(battle))]


def _pass(play: Play, goods: Holdings, giver: int | None, taker: int | None) -> None:
    from_loot = out_of_loot(play.battle, goods) if giver is None else NOTHING
    play.record(Handed(goods, giver, taker, from_loot))


def _in_words(goods: Holdings, coinage: Coinage) -> str:
    """Goods of one kind, for a refusal."""
    if goods.items:
        ((item, count),) = goods.items.items()
        return f"{count} of {quoted(item)}"
    return f"{goods.money:,} {coinage.sign}" if goods.money else f"{goods.supplies:,} supplies"


def _giver(battle: Battle, handover: Handover, goods: Holdings) -> int | None:
    """The party gives if it can, and else the one hero who can."""
    possible = [handover.giver] if handover.giver_named else holders(battle)
    able = [who for who in possible if who != handover.taker and _covers(held_by(battle, who), goods)]
    if not able:
        what = _in_words(goods, battle.opening.coinage)
        if not handover.giver_named:
            raise Refused(f"nobody else has {what}")
        name = "the party" if handover.giver is None else battle.combatants[handover.giver].name
        raise Refused(f"{name} does not have {what}")
    names = [battle.combatants[who].name for who in able if who is not None]
    if None not in able and len(names) > 1:
        raise Refused(f"{listed(names, 'and')} could each give that; say which, as in from {names[0]} to")
    return able[0]


def hand(play: Play, handover: Handover) -> None:
    battle, goods = play.battle, handover.goods
    for who in handover.giver, handover.taker:
        if who is not None and not battle.combatants[who].of_party:
            raise Refused(f"{battle.combatants[who].name} is not one of the party's heroes")
    if handover.taker is not None and battle.combatants[handover.taker].status == "dead":
        raise Refused(f"{battle.combatants[handover.taker].name} is dead; hand it to one of the living")
    if handover.giver_named and handover.giver == handover.taker:
        raise Refused("that would change no hands")
    if goods:
        passed = _rolled(play, goods)
        giver = _giver(battle, handover, passed)
    else:
        # All of someone's money: whoever has any can give it.
        giver = _giver(battle, handover, Holdings(money=1))
        passed = Holdings(money=held_by(battle, giver).money)
    _pass(play, passed, giver, handover.taker)


def split(play: Play, _: str) -> None:
    """Equal shares of each kind of coin for the living who are present. What is left over stays with the party."""
    battle = play.battle
    sharers = [hero for hero in _party(battle) if hero.status != "dead" and not hero.entrant.block.absence]
    if not sharers:
        raise Refused("no living hero is here to take a share")
    held, coinage = held_by(battle, None), battle.opening.coinage
    coins = {item: count // len(sharers) for item, count in held.items.items() if coinage.coin(item)}
    share = Holdings(money=held.money // len(sharers), items=coins).positive()
    if not share:
        raise Refused(f"{held.money:,} {coinage.sign} is too little to share among {len(sharers)}")
    for hero in sharers:
        _pass(play, share, None, hero.id)


def change_xp(play: Play, who: Who, xp: int) -> None:
    """Grant XP or, under 0, spend it."""

    def objection(c: Combatant) -> str | None:
        if c.long_dead and c.id not in who.named:
            return f"{c.name} is dead; name them to change their XP"
        if c.entrant.block.absence and c.id not in who.named:
            return f"{c.name} is benched; name them to change their XP"
        return unless_earning(c)

    for hero in play.each(who, objection):
        if xp < 0 and hero.xp + xp < 0:
            raise Refused(f"{hero.name} has only {hero.xp} XP to spend")
        play.record(XpChanged(hero.id, xp))
