"""Abilities that attack or call for a save, and the reactions that answer a blow."""

from functools import lru_cache
from typing import ClassVar, Literal, get_args

from encounters.files import values
from encounters.games.fifth_edition.model.conditions import TimedCondition
from encounters.games.fifth_edition.model.terms import Kind, Save
from encounters.model import limits
from encounters.model.abilities import Ability
from encounters.model.errors import listed
from encounters.model.terms import Count, Frozen, Rating


class FifthAbility(Ability, frozen=True, kw_only=True):
    is_spell: ClassVar[bool] = False

    conditions: tuple[TimedCondition, ...] = ()
    attack: Rating | None = None
    range: Literal["melee", "ranged"] = "melee"
    save: Save | None = None
    half: bool = False
    on_hit: "FifthAbility | None" = None
    multiattack: tuple[str, ...] = ()
    kind: Kind = "action"
    # The reaction that it is, such as `parry 2`.
    interrupt: str = ""
    # `yes`, or the type of damage by which its target's maximum falls.
    drain: str = ""
    remind: Literal["", "attack", "hit", "turn", "death"] = ""
    # The sentences of its text that no field plays, one to a line.
    unread: str = ""

    @property
    def attacks(self) -> bool:
        return self.attack is not None or bool(self.multiattack)

    @property
    def hostile(self) -> bool:
        return bool(self.damage or self.attacks or self.save)

    @property
    def is_reaction(self) -> bool:
        return self.kind == "reaction" or bool(self.interrupt)

    @property
    def all_conditions(self) -> tuple[TimedCondition, ...]:
        return self.conditions + (self.on_hit.conditions if self.on_hit else ())


def in_full(ability: Ability) -> FifthAbility:
    """The ability with this game's fields. An item that no file describes has only a name."""
    return ability if isinstance(ability, FifthAbility) else FifthAbility(name=ability.name)


ReactionKind = Literal["shield", "parry", "halve", "reduce", "absorb", "counter"]
REACTION_KINDS: tuple[ReactionKind, ...] = get_args(ReactionKind)
# What each is called, if no stat block names it.
REACTION_TITLES: dict[ReactionKind, str] = {
    "shield": "Shield",
    "parry": "Parry",
    "halve": "Uncanny Dodge",
    "reduce": "Less damage",
    "absorb": "Absorb Elements",
    "counter": "Countered",
}
# The kinds that need a number, and what it is.
REACTION_NUMBERS: dict[ReactionKind, str] = {"parry": "the bonus to AC", "reduce": "the damage that it stops"}
ELEMENTS = "acid", "cold", "fire", "lightning", "thunder"
_REACTION_NAMES: dict[str, ReactionKind] = {kind: kind for kind in REACTION_KINDS} | {
    "uncanny dodge": "halve",
    "uncanny": "halve",
    "deflect": "reduce",
    "absorb elements": "absorb",
}


class Reaction(Frozen, frozen=True, omit_defaults=True):
    """`counter` is done to a creature, and the others by it. `blow` counts, from 0, to the blow that is lessened."""

    kind: ReactionKind
    amount: Count = 0
    blow: Count = 0

    def __str__(self) -> str:
        return f"{self.kind} {self.amount}" if self.amount else self.kind

    @property
    def lessens(self) -> bool:
        return self.kind in ("halve", "reduce")


def reaction_named(text: str) -> tuple[ReactionKind, str] | None:
    """The kind that some words start with, and the words after it."""
    words = text.replace('"', " ").lower().split()
    for length in 2, 1:
        if kind := _REACTION_NAMES.get(" ".join(words[:length])):
            return kind, " ".join(words[length:])
    return None


@lru_cache(maxsize=256)
def read_reaction(text: str) -> Reaction:
    if not (named := reaction_named(text)):
        raise ValueError(
            f"must be {listed(f'{kind} N' if kind in REACTION_NUMBERS else kind for kind in REACTION_KINDS)}"
        )
    kind, rest = named
    if kind not in REACTION_NUMBERS:
        if rest:
            raise ValueError(f"takes nothing after {kind}")
        return Reaction(kind)
    if not rest:
        raise ValueError(f"needs {REACTION_NUMBERS[kind]}, as in {kind} 2")
    return Reaction(kind, values.whole(1, limits.NUMBER, rest))
