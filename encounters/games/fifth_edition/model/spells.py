"""Spells as files describe them, and a caster's spellcasting."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from encounters.games.fifth_edition.model.terms import Kind, Score
from encounters.model.abilities import Allowance, Cost, Reserve
from encounters.model.terms import Count, Frozen, Rating

HIGHEST_LEVEL = 9
MOST_SHOTS = 100
# As a spell's `heal`, this stands for every hit point.
ALL = "all"
Level = Annotated[int, Meta(ge=0, le=HIGHEST_LEVEL)]
Shots = Annotated[int, Meta(ge=0, le=MOST_SHOTS)]


class Growth(Frozen, frozen=True, omit_defaults=True):
    """What each level above a spell's own adds. A cantrip gains it at its caster's levels 5, 11 and 17."""

    damage: str = ""
    heal: str = ""
    temp: str = ""
    max_hp: str = ""
    # The damage that its conditions deal.
    ongoing: str = ""
    rays: Shots = 0
    darts: Shots = 0
    targets: Shots = 0


class Spell(Frozen, frozen=True, omit_defaults=True):
    """A spell, before it has a caster. The fields have the names that files use, and docs/spells.md explains them."""

    name: str
    level: Level
    text: str = ""
    kind: Kind = "action"
    concentration: bool = False
    rounds: Rating | None = None
    repeats: bool = False
    targets: Shots | Literal["self", "other"] = 0
    attack: Literal["", "melee", "ranged"] = ""
    save: Score | None = None
    half: bool = False
    damage: str = ""
    heal: str = ""
    temp: str = ""
    modifier: bool = False
    rays: Shots = 0
    darts: Shots = 0
    # Each is text as `mark` takes it, in which `DC` stands for the caster's.
    condition: tuple[str, ...] = ()
    cure: tuple[str, ...] = ()
    interrupt: str = ""
    drain: bool = False
    max_hp: str = ""
    least_ac: Rating = 0
    base_ac: Rating = 0
    up_to_hp: Count = 0
    kills: Count = 0
    stabilize: bool = False
    revive: bool = False
    unread: str = ""
    higher: Growth = Growth()
    # What it does next, to every target.
    then: "Spell | None" = None
    # What it does each later time, if that differs.
    again: "Spell | None" = None
    # The types of damage that the caster chooses among.
    types: tuple[str, ...] = ()
    # The forms that the caster chooses among, each under its word. The first is the usual one.
    options: tuple[tuple[str, "Spell"], ...] = ()

    @property
    def forms(self) -> tuple[tuple[str, "Spell"], ...]:
        return self.options or tuple((kind, replace(self, damage=f"{self.damage} {kind}")) for kind in self.types)

    @property
    def goes_on(self) -> bool:
        """Whether one casting can act more than once."""
        return self.repeats or self.again is not None


class Sustained(Frozen, frozen=True, omit_defaults=True):
    """The spell on which someone concentrates, as it was cast."""

    name: str
    level: Level
    option: str = ""


class KnownSpell(Frozen, frozen=True, omit_defaults=True):
    """A spell on a caster's list. It is cast at `level`, and against `dc`, if those are given."""

    name: str
    level: Level | None = None
    uses: Allowance | None = None
    cost: Cost | None = None
    at_will: bool = False
    dc: Rating | None = None

    @property
    def needs_no_slot(self) -> bool:
        return bool(self.uses or self.cost or self.at_will)


def slot_name(level: int) -> str:
    return f"level {level} slots"


class Spellcasting(Frozen, frozen=True, omit_defaults=True):
    """`slots` are counted from level 1. With no `spells`, the caster may cast any."""

    dc: Rating
    attack: Rating | None = None
    modifier: Rating = 3
    level: Annotated[int, Meta(ge=1, le=30)] | None = None
    slots: Annotated[tuple[Count, ...], Meta(max_length=HIGHEST_LEVEL)] = ()
    # Whether a short rest fills the slots too, as a warlock's.
    pact: bool = False
    spells: tuple[KnownSpell, ...] = ()

    @property
    def attack_bonus(self) -> int:
        return self.dc - 8 if self.attack is None else self.attack

    @property
    def slot_reserves(self) -> tuple[Reserve, ...]:
        """The slots of each level, as something that is spent and carried between battles like any counter."""
        renews = "short" if self.pact else ""
        return tuple(Reserve(slot_name(level), Allowance(most, renews)) for level, most in enumerate(self.slots, 1))

    @property
    def uses(self) -> tuple[Reserve, ...]:
        return tuple(Reserve(spell.name, spell.uses) for spell in self.spells if spell.uses)
