"""Abilities that attack or call for a save, and conditions that end by a turn, a save or concentration."""

from typing import ClassVar, Literal

from encounters.games.fifth_edition.effects import NO_EFFECT, Effect
from encounters.games.fifth_edition.spells import Sustained
from encounters.games.fifth_edition.terms import SCORES, Kind, Save
from encounters.model.abilities import Ability, Condition
from encounters.model.terms import Count, Id, Rating

# How each term is typed to take away what a word would bring.
_NOTHING = {
    **dict.fromkeys(("ac", *SCORES), "0"),
    **dict.fromkeys(("resist", "immune", "vulnerable", "adv", "dis"), "none"),
    **dict.fromkeys(("evasion", "secret", "lasting"), "no"),
}


class TimedCondition(Condition, frozen=True):
    """A condition with an ending. `of`, `by` and `source` hold names in a file, and ids once someone has it.

    `clock` is whose turns count its rounds. An empty `of` or `clock` means the bearer.
    `due` means that it ends with the turn that is under way.
    Its `dice`, such as `+1d4`, are a modifier that is rolled each time.
    `half` is a save against its damage, and `at` the end of the bearer's turn at which it acts.
    """

    ends: Literal["", "start", "end"] = ""
    of: Id | str = ""
    save: Save | None = None
    by: Id | str = ""
    clock: Id | None = None
    due: bool = False
    dice: str = ""
    effect: Effect = NO_EFFECT
    half: Save | None = None
    at: Literal["", "start", "end"] = ""
    source: Id | str = ""
    escape: Rating = 0
    # With `rest`, it is `lasting` until a long rest.
    until: Literal["", "rest"] = ""
    level: Count = 0
    # The terms that were typed as nothing, such as `ac=0`, so that its word does not bring them.
    cleared: tuple[str, ...] = ()
    # What one who is `concentrating` has cast.
    spell: Sustained | None = None

    def __post_init__(self) -> None:
        if self.of != "" and not self.ends:
            raise ValueError("has of=, which says whose turn ends it; add ends=start or ends=end")
        if self.dice and self.modifier:
            raise ValueError(f"has two modifiers; join them, as in {self.dice}{self.modifier:+}")

    @property
    def modifier_text(self) -> str:
        if self.level:
            return str(self.level)
        return self.dice or super().modifier_text

    @property
    def short_text(self) -> str:
        if self.level:
            return f"{self.name} {self.level}"
        return f"{self.name} DC {self.escape}" if self.escape else super().short_text

    @property
    def timed(self) -> bool:
        return bool(self.rounds or self.ends or self.save or self.by != "" or self.source != "")

    def acts_at(self, moment: str) -> bool:
        """Whether it deals damage or heals at the `start` or the `end` of its bearer's turn."""
        return bool(self.damage or self.heal) and (self.at or "start") == moment

    def waits_for(self, bearer: int) -> int | None:
        """Whose turn ends it."""
        if not self.ends:
            return None
        return self.of if isinstance(self.of, int) else bearer

    def counted_by(self, bearer: int) -> int | None:
        """Whose turns count its rounds."""
        if not self.rounds:
            return None
        return bearer if self.clock is None else self.clock

    def own_terms(self) -> dict[str, str]:
        save, half = (f"{each.score}:{each.dc}" if each else "" for each in (self.save, self.half))
        return {
            **self.effect.as_terms(),
            **{term: _NOTHING[term] for term in self.cleared if term in _NOTHING},
            "half": half,
            "at": self.at,
            "ends": self.ends,
            "of": str(self.of),
            "save": save,
            "by": str(self.by),
            "from": str(self.source),
            "escape": str(self.escape or ""),
            "until": self.until,
        }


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
    def all_conditions(self) -> tuple[TimedCondition, ...]:
        return self.conditions + (self.on_hit.conditions if self.on_hit else ())


def in_full(ability: Ability) -> FifthAbility:
    """The ability with this game's fields. An item that no file describes has only a name."""
    return ability if isinstance(ability, FifthAbility) else FifthAbility(name=ability.name)
