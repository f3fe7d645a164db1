"""The arguments of `give`, `lose`, `buy`, `sell` and `hand`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from encounters.commands.line_reader import Argument, LineReader, read_as, with_advice
from encounters.commands.names import by_words, spell
from encounters.dice.goods import Goods, goods_text, read_amount, read_coins, read_goods
from encounters.dice.notation import plain_signs
from encounters.files import values
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, listed, quoted
from encounters.model.holdings import Coinage
from encounters.model.text import QUOTES, WORD, name_key, unquoted, unwrapped
from encounters.rules.holdings import Handover, Price, Trade, held_by, holders

# A price has fewer words than this.
_LONGEST_PRICE = 8
_PLUS = " + "
# Something in quotes or brackets, a plus between spaces, or any one character.
_GIFT_PIECE = re.compile(rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]|\([^()]*\)| \+ |.")
_BARE_AMOUNT = re.compile(r"(?i)(?:[-+*/0-9%!(), ]|d(?=[0-9%]))+")
# A last `by` that is outside quotes.
_BY = re.compile(r'(?i)((?:[^"“”]|["“”][^"“”]*["“”])+) by (.+)')


def _held(reader: LineReader) -> Iterable[str]:
    return (reader.battle.party + reader.battle.loot).positive().items


def _purses(reader: LineReader) -> tuple[str, ...]:
    return ("money", "supplies") if reader.coinage.supplies else ("money",)


def _offers(reader: LineReader) -> Iterable[str]:
    return [*_held(reader), *_purses(reader)]


def _matches(name: str, held: Iterable[str], parting: bool) -> list[str]:
    """The held items that a name can mean: itself or its singular, else those that it starts.

    What the party is `parting` with may also be named by a later word.
    """
    key, by_key = name_key(name), {name_key(item): item for item in held}
    for whole in key, key.removesuffix("s"), key.removesuffix("es"):
        if whole in by_key:
            return [by_key[whole]]
    if parting:
        return by_words(name, by_key.values())
    # A new item's name may start a held one's, as Rope starts Rope ladder. A capital letter marks it as new.
    return [item for other, item in by_key.items() if other.startswith(key) and name.islower()]


def _goods(reader: LineReader, text: str, parting: bool, held: Sequence[str] = ()) -> Goods:
    """Goods under the name that the party holds them by. Quotes insist on a name as it is typed."""
    held = held or list(_held(reader))
    if parting and (whole := {name_key(item): item for item in held}.get(name_key(text))):
        return Goods("item", name=whole)
    goods = read_goods(read_as("an item", values.prose, text), reader.coinage)
    if goods.kind == "nothing":
        raise Refused("that is nothing; name an item, or an amount of money or supplies")
    if goods.kind != "item" or reader.scene.earlier or any(quote in text for quote in QUOTES):
        return goods
    # Coins and items are never completed to each other: `sp` is not a Spear, and `s` is not sp.
    if coin := reader.coinage.coin(goods.name):
        return replace(goods, name=coin.sign)
    found = _matches(goods.name, [item for item in held if not reader.coinage.coin(item)], parting)
    if len(found) > 1:
        raise Refused(f"{quoted(goods.name)} could be {listed(found, most=8)}; type more, or put a new name in quotes")
    return replace(goods, name=found[0]) if found else goods


def _rest_of_line(reader: LineReader) -> str:
    """The rest of the line. Only goods that have dice can be followed by typed ones."""
    if not re.search(r"(?<![a-z])d[0-9%]", plain_signs(reader.ahead)):
        reader.take_equals_as_text()
    text = reader.ahead
    reader.rest()
    return text


def _spell(reader: LineReader, goods: Goods, parting: bool) -> Goods:
    text = goods_text(goods, reader.coinage)
    # Repeating the command must not find another item by the start of this one's name.
    named = goods.kind == "item" and not reader.coinage.coin(goods.name)
    ambiguous = _matches(goods.name, _held(reader), parting) not in ([], [goods.name])
    looks_like_syntax = _BY.fullmatch(goods.name) or len(_gifts(goods.name)) > 1
    if named and (ambiguous or looks_like_syntax):
        text = f'"{goods.name}" x{goods.amount.text}'
    return reader.spell(goods, text)


def _gifts(text: str) -> list[str]:
    """The things that ` + ` joins. Beside a bare amount it is arithmetic, or part of a name such as Sword + 1."""
    pieces = [""]
    for found in _GIFT_PIECE.findall(text):
        if found == _PLUS:
            pieces.append("")
        else:
            pieces[-1] += found
    gifts = pieces[:1]
    for piece, following in zip_longest(pieces[1:], pieces[2:], fillvalue=""):
        starts_a_sum = following[:1].isdigit()
        if _BARE_AMOUNT.fullmatch(gifts[-1]) or (_BARE_AMOUNT.fullmatch(piece) and not starts_a_sum):
            gifts[-1] += _PLUS + piece
        else:
            gifts.append(piece)
    return gifts


def _gain(reader: LineReader) -> tuple[Goods, ...]:
    text = _rest_of_line(reader)
    gifts: list[Goods] = []
    is_held_item = name_key(text) in map(name_key, _held(reader))
    for gift in [text] if is_held_item else _gifts(text):
        if gifts:
            reader.spell(None, _PLUS.strip())
        gifts.append(_spell(reader, _goods(reader, gift, parting=False), parting=False))
    return tuple(gifts)


def _loss(reader: LineReader) -> Goods | str:
    text = _rest_of_line(reader)
    word = unwrapped(text).lower().replace(reader.coinage.sign, "money")
    purses = [purse for purse in _purses(reader) if purse.startswith(word)]
    starts_only_a_purse = len(word) > 2 and purses and not _matches(word, _held(reader), parting=True)
    if word in _purses(reader) or starts_only_a_purse:
        return reader.spell(purses[0], purses[0])
    return _spell(reader, _goods(reader, text, parting=True), parting=True)


def _price(words: list[str], coinage: Coinage) -> tuple[Price, bool]:
    """A price, and whether it is marked as one by `for`, a coin or the sign for money."""
    text, sign = " ".join(words), re.escape(coinage.sign)
    if coins := read_coins(re.sub("(?i)^for ", "", text), coinage):
        amount, coin = coins
        return Price(amount, None if coin.sign == coinage.sign else coin), True
    bare = re.sub(rf"(?i)^(for )?({sign})?|({sign}| money)$", "", text)
    return Price(read_amount(bare)), bare != text


def _price_text(price: Price, sign: str = "") -> str:
    return f"{price.amount.text} {price.coin.sign if price.coin else sign}".strip()


class _Reading(NamedTuple):
    """One way to divide the words of a trade. A `marked` price has `for`, a coin or the sign for money."""

    price: Price
    goods: str
    marked: bool


def _is_clean_cut(price: list[str], goods: list[str]) -> bool:
    """False if dividing the words so would part some that belong together, as in `1 000`, `x 3` or `for 5`."""
    text = " ".join(goods)
    cuts_a_number = re.match(r"0[0-9]{2}\b|[-+*/] ", plain_signs(text) + " ") or price[0][0] in "+-"
    cuts_a_count = goods[-1].lower() in ("x", "×")
    cuts_off_for = "for" in (goods[-1].lower(), price[-1].lower()) or re.match(r"(?i)for [0-9]", text)
    return not (cuts_a_number or cuts_a_count or cuts_off_for)


def _readings(words: list[str], coinage: Coinage) -> Iterator[_Reading]:
    """Every way to take a price from one end and leave goods."""
    metals = [coin.metal for coin in coinage.coins]
    for size in range(1, min(len(words), _LONGEST_PRICE)):
        price_first = words[:size], words[size:], words[size - 1]
        price_last = words[-size:], words[:-size], words[-size]
        for price_words, goods_words, beside_goods in price_first, price_last:
            # A metal beside the goods is a word of their name, as in 5 silver dagger.
            if beside_goods.lower() in metals or not _is_clean_cut(price_words, goods_words):
                continue
            goods = " ".join(goods_words)
            with suppress(Refused):
                price, marked = _price(price_words, coinage)
                if read_goods(goods, coinage).kind in ("item", "supplies"):
                    yield _Reading(price, goods, marked)


def _trader(reader: LineReader, text: str) -> tuple[str, Combatant | None]:
    """The words of a trade without their `by HERO`, and that hero."""
    found = _BY.fullmatch(text)
    if not found:
        return text, None
    # The `by` may be part of a held item's name, as in Map by Orin.
    if any(name_key(text).endswith(name_key(item)) for item in _held_by_anyone(reader) if _BY.fullmatch(item)):
        return text, None
    try:
        hero = reader.names.one(unquoted(found[2]))
        if not hero.of_party:
            raise Refused(f"{hero.name} is not one of the party's heroes")
    except Refused as refusal:
        if reader.scene.earlier:
            # The step was stored before `by` meant a hero.
            return text, None
        raise with_advice(refusal, "to keep by in an item's name, put the name in quotes") from None
    return found[1], hero


def _trade(parting: bool, reader: LineReader) -> Trade:
    """A price and goods, in either order, and then any hero who trades."""
    text, hero = _trader(reader, _rest_of_line(reader))
    coinage = reader.coinage
    readings = list(_readings(WORD.findall(unwrapped(text)), coinage))
    best = [reading for reading in readings if reading.marked] or readings
    if not best:
        one_coin = ", in one kind of coin," if coinage.coins else ""
        raise Refused(f"give a price{one_coin} and then the goods, as in 5 Rope or 5 Arrow x10")
    if len(best) > 1:
        sign = coinage.sign if any(reading.price.coin for reading in best) else ""
        ways = listed((f"{reading.goods} for {_price_text(reading.price, sign)}" for reading in best), most=3)
        raise Refused(f"that could be {ways}; write the one that you mean")
    price = reader.spell(best[0].price, _price_text(best[0].price))
    held = _held_by_anyone(reader) if parting or hero else ()
    goods = _spell(reader, _goods(reader, best[0].goods, parting, held), parting)
    # The command in full must have only one reading too, so its price may need the sign for money.
    if len(list(_readings(WORD.findall(" ".join(reader.spelled[-2:])), coinage))) > 1:
        reader.spelled[-2] = _price_text(price, coinage.sign)
    return reader.spell(Trade(price, goods, hero.id), f"by {spell(hero)}") if hero else Trade(price, goods)


def _held_by_anyone(reader: LineReader) -> list[str]:
    return list(dict.fromkeys(item for who in holders(reader.battle) for item in held_by(reader.battle, who).items))


def _holder(reader: LineReader, text: str) -> tuple[int | None, str]:
    """A hero or the party, and how it is spelled."""
    if name_key(text) in ("party", "theparty"):
        return None, "party"
    hero = reader.names.one(unquoted(text))
    return hero.id, spell(hero)


def _handover(reader: LineReader) -> Handover:
    """`ITEM [from HERO] to HERO`. An item may be a Deed to the mill, so the last `to` and the last `from` count."""
    found = re.fullmatch(r"(?i)(.+) to (.+)", _rest_of_line(reader))
    if not found:
        raise Refused("say to whom, as in Rope to Mira, or Rope to party")
    what, held = found[1], _held_by_anyone(reader)
    taker, to = _holder(reader, found[2])
    giver, source = None, ""
    if (given := re.fullmatch(r"(?i)(.+) from (.+)", what)) and not _matches(what, held, parting=False):
        with suppress(Refused):
            giver, source = _holder(reader, given[2])
            what = given[1]
    goods = None if what.lower() in ("money", reader.coinage.sign) else _goods(reader, what, parting=True, held=held)
    spelled = goods_text(goods, reader.coinage) if goods else "money"
    words = f"{spelled} from {source} to {to}" if source else f"{spelled} to {to}"
    return reader.spell(Handover(goods, taker, giver, bool(source)), words)


def _handover_offers(reader: LineReader) -> list[str]:
    """Items or, after `to` or `from`, the words so far with each hero's name. A leading count stays as it is."""
    found = re.fullmatch(r"(?i)(?:[0-9]\S* )*(.+ (?:to|from))", reader.ahead)
    if not found:
        return _held_by_anyone(reader)
    names = [spell(hero) for hero in reader.battle.side("hero") if hero.of_party]
    return [f"{found[1]} {name}" for name in (*names, "party")]


HANDOVER = Argument("ITEM [from HERO] to HERO|party", _handover, _handover_offers, greedy=True, prose=True)
GOODS = Argument("ITEM [+ ITEM...]", _gain, _offers, greedy=True, prose=True)
LOSS = Argument("money|supplies [N] | ITEM", _loss, _offers, greedy=True, prose=True)
PURCHASE = Argument("PRICE ITEM [by HERO]", partial(_trade, False), _held, greedy=True, prose=True)
SALE = Argument("PRICE ITEM [by HERO]", partial(_trade, True), _held_by_anyone, greedy=True, prose=True)
