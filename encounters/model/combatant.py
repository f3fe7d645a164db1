"""A combatant: as written, as it arrives, and as it stands. Each game adds its own numbers to these."""

from string import ascii_letters
from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import asdict, replace

from encounters.model import limits
from encounters.model.terms import Frozen, Side, Status, Whole
from encounters.model.text import name_key

Id = Annotated[int, Meta(ge=0)]
Count = Annotated[int, Meta(ge=0, le=2**62)]
Rating = Annotated[int, Meta(ge=-limits.RATING, le=limits.RATING)]


class Condition(Frozen, frozen=True, omit_defaults=True):
    """A named state, which may be timed and may modify rolls."""

    name: str
    rounds: Rating | None = None
    modifier: Rating = 0


class StatBlock(Frozen, frozen=True, kw_only=True):
    """What every combatant of one kind shares. A `one_off` was altered for one arrival only."""

    name: str
    side: Side = "foe"
    ally: bool = False
    notes: str = ""
    one_off: bool = False

    @property
    def of_party(self) -> bool:
        """Whether it is a hero whom a campaign's ledger follows."""
        return self.side == "hero" and not self.ally

    def entrant(self, name: str, key: str, hidden: bool = False, xp: int = 0) -> "Entrant":
        """One of this kind, unhurt."""
        raise NotImplementedError


class Carried(Frozen, frozen=True, kw_only=True):
    """What a hero brings out of one battle and into the next. Each game adds its own harm."""

    dead: bool = False

    def changed_as(self, before: Self, after: Self) -> Self:
        """This, changed by as much as `after` differs from `before`. Death is not a matter of amounts."""
        amounts = {field: value for field, value in asdict(self).items() if type(value) is int}
        shifted = {f: max(0, value + getattr(after, f) - getattr(before, f)) for f, value in amounts.items()}
        return replace(after, **shifted)


class Entrant(Frozen, frozen=True, kw_only=True):
    """A combatant as it enters a battle."""

    name: str
    key: str
    block: StatBlock
    hidden: bool = False
    harm: Carried = Carried()
    status: Status = "active"
    xp: Whole = 0

    @property
    def of_party(self) -> bool:
        return self.block.of_party

    def arrive(self, as_id: int) -> "Combatant":
        """The combatant that it is on arrival."""
        raise NotImplementedError

    def bearable(self, harm: Any) -> Carried:
        """Harm as a screen would show it on this hero, who cannot lose more than they have."""
        raise NotImplementedError

    def shared_fields(self, as_id: int) -> dict[str, Any]:
        """The part of `arrive` that is the same in every game."""
        return {
            "id": as_id,
            "entrant": self,
            "name": self.name,
            "side": self.block.side,
            "ally": self.block.ally,
            "status": self.status,
            "hidden": self.hidden,
            "xp": self.xp,
            "notes": self.block.notes,
        }


class Combatant(Frozen, frozen=True, kw_only=True):
    """A combatant now. `modifier` is the sum of its conditions'."""

    id: int
    entrant: Entrant
    name: str
    side: Side
    ally: bool
    status: Status
    hidden: bool
    xp: int
    notes: str
    conditions: tuple[Condition, ...] = ()
    modifier: int = 0
    removed: bool = False
    # It has been dead, and brought back, in this battle.
    raised: bool = False

    @property
    def label(self) -> str:
        """Its roster letter or, once the letters run out, its number of arrival."""
        return ascii_letters[self.id] if self.id < len(ascii_letters) else f"#{self.id + 1}"

    @property
    def in_reach(self) -> bool:
        """Whether it can be hit or healed."""
        return self.status in ("active", "down")

    @property
    def of_party(self) -> bool:
        """Whether it is one of the players' own, and on their side."""
        return self.side == "hero" and self.entrant.of_party

    @property
    def long_dead(self) -> bool:
        """Whether it came to this battle dead, and has been so throughout."""
        return self.entrant.status == self.status == "dead" and not self.raised

    @property
    def harm(self) -> Carried:
        """What it would carry out of the battle."""
        raise NotImplementedError

    def condition(self, name: str) -> Condition | None:
        """The condition of that name, under any spelling."""
        key = name_key(name)
        return next((condition for condition in self.conditions if name_key(condition.name) == key), None)
