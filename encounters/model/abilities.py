"""Abilities, usable items and counters."""

from encounters.model.terms import Count, Frozen, Rating


class Condition(Frozen, frozen=True, omit_defaults=True):
    """A named state, which may be timed, modify rolls, and deal an amount of `damage` or `heal` each round.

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

    def own_terms(self) -> dict[str, str]:
        """The terms that its game adds, as `mark` takes them. One that is empty is not given."""
        return {}


class Allowance(Frozen, frozen=True, omit_defaults=True):
    """So many uses. They come back with each new `round` or `battle`, as a game says, or else only when refreshed."""

    most: Count
    renews: str = ""
    # The least face of the die that brings it back, in a game that rolls for that.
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
    uses: Allowance | None = None
    cost: Cost | None = None

    @property
    def hostile(self) -> bool:
        """Whether it needs a target other than its user."""
        return bool(self.damage)

    @property
    def text_only(self) -> bool:
        """Whether using it is only recorded."""
        return not (self.hostile or self.heal or self.conditions)
