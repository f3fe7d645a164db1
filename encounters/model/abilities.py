"""Conditions, abilities and counters, as a stat block gives them."""

from encounters.model.terms import Count, Frozen, Rating


class Condition(Frozen, frozen=True, omit_defaults=True):
    """A named state. It may last some `rounds`, modify rolls, and deal `damage` or `heal` each round.

    Players never learn of a `secret` one. A `lasting` one goes with a hero into the next battle.
    """

    name: str
    rounds: Rating | None = None
    modifier: Rating = 0
    damage: str = ""
    heal: str = ""
    secret: bool = False
    lasting: bool = False

    @property
    def modifier_text(self) -> str:
        return f"{self.modifier:+}" if self.modifier else ""

    @property
    def short_text(self) -> str:
        """`poisoned 3`, for a row that has no room for its terms."""
        return f"{self.name} {self.rounds}" if self.rounds else self.name

    def own_terms(self) -> dict[str, str]:
        """The terms that its game adds, as `mark` takes them. An empty value means that the term is not set."""
        return {}


class Allowance(Frozen, frozen=True, omit_defaults=True):
    """How many uses there are, and when they come back."""

    most: Count
    # `round`, `battle` or a word of the game's. If it is empty, they do not come back by themselves.
    renews: str = ""
    # In a game that rolls to recharge, the lowest face that succeeds.
    on_face: Count = 0


class Reserve(Frozen, frozen=True):
    """Something that is spent: a counter, or the uses of an ability."""

    name: str
    allowance: Allowance


class Cost(Frozen, frozen=True):
    amount: Count
    counter: str


class Ability(Frozen, frozen=True, kw_only=True, omit_defaults=True):
    """Something that a combatant can do, or that an item does. Each game adds its own ways of hitting."""

    name: str
    text: str = ""
    damage: str = ""
    heal: str = ""
    conditions: tuple[Condition, ...] = ()
    # The names of the conditions that it takes off.
    cure: tuple[str, ...] = ()
    uses: Allowance | None = None
    cost: Cost | None = None

    @property
    def hostile(self) -> bool:
        """Whether it needs a target other than its user."""
        return bool(self.damage)

    @property
    def passive(self) -> bool:
        """Whether there is nothing in it to play or to pay."""
        return self.text_only and not (self.uses or self.cost)

    @property
    def text_only(self) -> bool:
        """Whether it has no effect that the program plays."""
        return not (self.hostile or self.heal or self.conditions or self.cure)
