"""The one notation for goods: `2d6 ¤`, `20 money`, `3 supplies`, `Arrow x10`, `3 Torch`, `nothing`."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from encounters.dice.notation import Notation, parse_dice, plain_signs
from encounters.model import limits
from encounters.model.errors import Refused, quoted
from encounters.model.holdings import NOTHING, Coin, Coinage, Holdings
from encounters.model.terms import Frozen
from encounters.model.text import QUOTES, split_outside_brackets, tidy, unwrapped

Kind = Literal["money", "supplies", "item", "nothing"]
_ONE = parse_dice("1")
_MOST_COUNT_WORDS = 12
_NOTHING_WORDS = ("nothing", "none")
_PURSE_WORDS: dict[str, Kind] = {"money": "money", "supplies": "supplies", "supply": "supplies"}
# `Arrow x10`, as the name and the count.
_TIMES = re.compile(r"(.*?\S)(?: [xX*]| ?×) ?([0-9(d].*)")
# The `3x ` of `3x Torch`.
_LEADING_TIMES = re.compile(r"^([^ ]*[0-9])[xX×] ")
_SPACED_THOUSANDS = re.compile(r"(?<![0-9a-z.,])[1-9][0-9]{0,2}(?:[ '’][0-9]{3})+(?![0-9a-z])")
_NO_CENTS = re.compile(r"(?<=[0-9])\.00?$")
_ARITHMETIC = re.compile(r"[-+*/().,'’ !%dkhl]*[0-9][-+*/().,'’ !%dkhl0-9]*")
# A number before one of these measures a thing, as in `10 ft pole`, and does not count it.
_MEASURE = re.compile(r"(?i)(?:ft|foot|feet|in|inch|inches|yards?|c?m|meters?|metres?|lbs?|oz|kg|handed)\b")


class Goods(Frozen, frozen=True):
    """Goods as written. Any dice in the `amount` are still to be rolled."""

    kind: Kind
    amount: Notation = _ONE
    name: str = ""

    def times(self, count: int) -> Holdings:
        """`count` of these goods, in place of their own amount."""
        if self.kind == "item":
            return Holdings(items={self.name: count}) if count else NOTHING
        if self.kind == "money":
            return Holdings(money=count)
        return Holdings(supplies=count) if self.kind == "supplies" else NOTHING


def _could_be_amount(text: str) -> bool:
    return bool(_ARITHMETIC.fullmatch(plain_signs(text)))


def read_amount(text: str) -> Notation:
    """A sum or a count: dice, arithmetic, or a number such as `1 000` or `20.00`."""
    text = _SPACED_THOUSANDS.sub(lambda found: re.sub("[^0-9]", "", found[0]), text.strip())
    amount = parse_dice(_NO_CENTS.sub("", text))
    if not amount.has_dice and amount.fixed < 0:
        raise Refused(f"{quoted(text)} is under 0; an amount of goods is 0 or more")
    return amount


def read_coins(text: str, coinage: Coinage) -> tuple[Notation, Coin] | None:
    """An amount of one coin, if the words are that: `15 sp`, `15 silver pieces` or `sp x15`."""
    text = text.lower()
    for coin in coinage.coins:
        if coin.sign in text or coin.metal in text:
            name = rf"(?:{coin.sign}s?\.?|{coin.metal}s?(?: piece| coin)?s?)"
            found = re.fullmatch(rf"(.+?) ?[x×]? ?{name}|{name} ?[x×*]? ?(.+)", text)
            if found and _could_be_amount(amount := found[1] or found[2]):
                return read_amount(amount), coin
    return None


def _purse(text: str, coinage: Coinage) -> Goods | None:
    """Money or supplies, if the words are an amount beside the name of either."""
    words = re.sub(rf"(?i)(?<![^\W\d]){re.escape(coinage.sign)}(?![^\W\d])", " money ", text).split()
    named = [_PURSE_WORDS[word.lower()] for word in words if word.lower() in _PURSE_WORDS]
    rest = " ".join(word for word in words if word.lower() not in _PURSE_WORDS)
    if len(set(named)) != 1 or (rest and not _could_be_amount(rest)):
        return None
    if named[0] == "supplies" and not coinage.supplies:
        return None
    if not rest:
        raise Refused(f"{quoted(text)} needs an amount, as in 10 {text}")
    return Goods(named[0], read_amount(re.sub(r"^[xX×*] ?", "", rest)))


def _item(name: str, count: Notation, coinage: Coinage) -> Goods:
    name = unwrapped(name)
    if not name or len(name) > limits.NAME_LENGTH:
        raise Refused(f"an item's name has 1 to {limits.NAME_LENGTH} characters")
    first, *others = name.split()
    if first == coinage.sign or (others and coinage.coin(first.rstrip(","))):
        raise Refused(f"{quoted(name)} follows a sum of money; give the money and the item one at a time")
    if not count.has_dice and count.fixed < 1:
        raise Refused(f"{count.text} of {quoted(name)} is none; count from 1")
    return Goods("item", count, name)


def _is_notation(text: str) -> bool:
    try:
        parse_dice(text)
    except Refused:
        return False
    return True


def _count_first(text: str) -> tuple[Notation, str] | None:
    """`3 Torch`, `3x Torch` or `2d6 + 1 Arrows`, as the count and the name."""
    words = _LEADING_TIMES.sub(r"\1 ", text).split()
    if words[0][0] == "+":
        return None  # A +1 sword.
    # The count may be several words, so the longest is tried first.
    for size in range(min(len(words) - 1, _MOST_COUNT_WORDS), 0, -1):
        count, name = " ".join(words[:size]), words[size:]
        if not _could_be_amount(count) or not any(map(str.isdigit, words[size - 1])):
            continue
        if _MEASURE.match(name[0]):
            return None
        if size > 1 and re.fullmatch(r"[-+][0-9]+", plain_signs(words[size - 1])):
            raise Refused(f"{quoted(text)} could be a sum or a name; write {''.join(words[:size])}, or quote the name")
        first_term = words[0].rstrip("+-*/").lstrip("(") if size > 1 else count
        if not _is_notation(first_term):
            continue
        if len(name) > 1 and name[0] in ("x", "X", "×"):
            name = name[1:]
        return read_amount(count), " ".join(name)
    return None


def _lists_several(text: str, coinage: Coinage) -> bool:
    """A name may hold a comma, as `Rope, silk` does. With a count or a sum on either side of it, it is a list."""
    parts = split_outside_brackets(text)
    if len(parts) < 2:
        return False
    return any(read_goods(part, coinage) != Goods("item", name=unwrapped(part)) for part in parts if part)


@lru_cache(maxsize=4096)
def read_goods(text: str, coinage: Coinage) -> Goods:
    """One entry of goods, or a refusal."""
    text = unwrapped(tidy(text))
    if not text or len(text) > 2 * limits.NAME_LENGTH:
        raise Refused(f"goods are written in 1 to {limits.NAME_LENGTH} characters")
    if text.lower() in _NOTHING_WORDS:
        return Goods("nothing")
    if coins := read_coins(text, coinage):
        amount, coin = coins
        return Goods("money", amount) if coin.sign == coinage.sign else _item(coin.sign, amount, coinage)
    if purse := _purse(text, coinage):
        return purse
    if _could_be_amount(text) and not _TIMES.fullmatch(text):
        raise Refused(f"{quoted(text)} does not say of what; write {text} {coinage.sign}, or name the item")
    if _lists_several(text, coinage):
        raise Refused(f"{quoted(text)} is several things; give them one at a time")
    if (found := _TIMES.fullmatch(text)) and _could_be_amount(found[2]):
        name, count = found[1], read_amount(found[2])
        if count != _ONE and name[0] not in QUOTES and _count_first(name):
            raise Refused(f"{quoted(text)} has two counts; keep one, or put the name in quotes")
        return _item(name, count, coinage)
    count, name = _count_first(text) or (_ONE, text)
    return _item(name, count, coinage)


def goods_text(goods: Goods, coinage: Coinage) -> str:
    """Goods in the form that reads back as themselves."""
    if goods.kind != "item":
        return goods.kind if goods.kind == "nothing" else f"{goods.amount.text} {goods.kind}"
    if coinage.coin(goods.name):
        return f"{goods.amount.text} {goods.name}"
    count = "" if goods.amount == _ONE else f" x{goods.amount.text}"
    with suppress(Refused):
        if read_goods(goods.name + count, coinage) == goods:
            return goods.name + count
    return f'"{goods.name}" x{goods.amount.text}'


def entry_text(entry: str, coinage: Coinage) -> str:
    """An entry of a foe's items as it is shown, with money under its sign."""
    with suppress(Refused):
        if (goods := read_goods(entry, coinage)).kind == "money":
            return f"{goods.amount.text.replace('*', '×')} {coinage.sign}"
    return entry
