"""Money, supplies and items."""

from encounters.model.terms import Frozen, Whole
from encounters.model.text import name_key


class Coin(Frozen, frozen=True):
    """Its `worth` is in the smallest coin."""

    sign: str
    metal: str
    worth: int


class Coinage(Frozen, frozen=True):
    """How a game counts money."""

    sign: str
    # Supplies are counted apart from items.
    supplies: bool
    # Any coin but the one with the `sign` is held as an item.
    coins: tuple[Coin, ...] = ()

    def coin(self, sign: str) -> Coin | None:
        return next((coin for coin in self.coins if coin.sign == sign.lower()), None)


class Holdings(Frozen, frozen=True, omit_defaults=True):
    """What a party holds, or a change in it."""

    money: Whole = 0
    supplies: Whole = 0
    items: dict[str, Whole] = {}  # noqa: RUF012 - msgspec makes a new one for each instance

    def __bool__(self) -> bool:
        return bool(self.money or self.supplies or self.items)

    def __hash__(self) -> int:
        return hash((self.money, self.supplies, frozenset(self.items.items())))

    def __add__(self, other: "Holdings") -> "Holdings":
        items = self.items
        if other.items:
            items = dict(items)
            spelling = {name_key(item): item for item in items}
            for item, count in other.items.items():
                held = spelling.setdefault(name_key(item), item)
                items[held] = items.get(held, 0) + count
                if not items[held]:
                    del items[held]
        return Holdings(self.money + other.money, self.supplies + other.supplies, items)

    def __neg__(self) -> "Holdings":
        return Holdings(-self.money, -self.supplies, {item: -count for item, count in self.items.items()})

    def __sub__(self, other: "Holdings") -> "Holdings":
        return self + -other

    def count(self, item: str) -> int:
        """How many there are of an item, under any spelling."""
        return sum(count for name, count in self.items.items() if name_key(name) == name_key(item))

    def positive(self) -> "Holdings":
        """These holdings without whatever is under zero."""
        items = {item: count for item, count in self.items.items() if count > 0}
        return Holdings(max(0, self.money), max(0, self.supplies), items)


NOTHING = Holdings()
