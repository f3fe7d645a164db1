"""Abilities that attack or call for a save, and conditions that end by a turn, a save or concentration."""

from typing import Literal

from encounters.games.fifth_edition.terms import Kind, Save
from encounters.model.abilities import Ability, Condition
from encounters.model.terms import Id, Rating


class TimedCondition(Condition, frozen=True):
    """A condition with an ending. `of` and `by` hold names in a file, and ids once someone has the condition.

    `clock` is whose turns count its rounds. An empty `of` or `clock` means the bearer.
    `due` means that it ends with the turn that is under way.
    Its `dice`, such as `+1d4`, are a modifier that is rolled each time.
    """

    ends: Literal["", "start", "end"] = ""
    of: Id | str = ""
    save: Save | None = None
    by: Id | str = ""
    clock: Id | None = None
    due: bool = False
    dice: str = ""

    def __post_init__(self) -> None:
        if self.of != "" and not self.ends:
            raise ValueError("has of=, which says whose turn ends it; add ends=start or ends=end")
        if self.dice and self.modifier:
            raise ValueError(f"has two modifiers; join them, as in {self.dice}{self.modifier:+}")

    @property
    def modifier_text(self) -> str:
        return self.dice or super().modifier_text

    @property
    def timed(self) -> bool:
        return bool(self.rounds or self.ends or self.save or self.by != "")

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
        save = f"{self.save.score}:{self.save.dc}" if self.save else ""
        return {"ends": self.ends, "of": str(self.of), "save": save, "by": str(self.by)}


class FifthAbility(Ability, frozen=True, kw_only=True):
    conditions: tuple[TimedCondition, ...] = ()
    attack: Rating | None = None
    range: Literal["melee", "ranged"] = "melee"
    save: Save | None = None
    half: bool = False
    on_hit: "FifthAbility | None" = None
    multiattack: tuple[str, ...] = ()
    kind: Kind = "action"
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
