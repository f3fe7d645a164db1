"""Goods that pass between the party and its heroes."""

from encounters.dice.goods import Goods
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, listed, quoted
from encounters.model.events.party import Handed
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.terms import Frozen
from encounters.rules.amounts import roll_amount
from encounters.rules.holdings import out_of_loot, stock_of
from encounters.rules.play import Play


class Handover(Frozen, frozen=True):
    """With no `goods`, it is all of the giver's money. None is the party; a giver may be left to be worked out."""

    goods: Goods | None
    taker: int | None
    giver: int | None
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


def _giver(battle: Battle, handover: Handover, goods: Holdings) -> int | None:
    """The party gives if it can, and else the one hero who can."""
    possible = [handover.giver] if handover.giver_named else holders(battle)
    able = [who for who in possible if who != handover.taker and not (goods - held_by(battle, who)).positive()]
    if not able:
        what = f"{goods.money:,} {battle.opening.coinage.sign}" if goods.money else f"{goods.supplies:,} supplies"
        what = next((f"{count} of {quoted(item)}" for item, count in goods.items.items()), what)
        if not handover.giver_named:
            raise Refused(f"nobody else has {what}")
        name = "the party" if handover.giver is None else battle.combatants[handover.giver].name
        raise Refused(f"{name} does not have {what}")
    names = [battle.combatants[who].name for who in able if who is not None]
    if None not in able and names[1:]:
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
        passed = goods.times(roll_amount(play, goods.amount, "how many"))
        giver = _giver(battle, handover, passed)
    else:
        # All of someone's money: whoever has any can give it.
        giver = _giver(battle, handover, Holdings(money=1))
        passed = Holdings(money=held_by(battle, giver).money)
    _pass(play, passed, giver, handover.taker)


def split(play: Play, _: str) -> None:
    """Equal shares of the money for the living who are present. What is left over stays with the party."""
    battle = play.battle
    sharers = [hero for hero in _party(battle) if hero.status != "dead" and not hero.entrant.block.absence]
    if not sharers:
        raise Refused("no living hero is here to take a share")
    money = held_by(battle, None).money
    if money < len(sharers):
        raise Refused(f"{money:,} {battle.opening.coinage.sign} is too little to share among {len(sharers)}")
    for hero in sharers:
        _pass(play, Holdings(money=money // len(sharers)), None, hero.id)
