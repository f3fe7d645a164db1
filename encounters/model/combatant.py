"""A combatant: as written, as it arrives, and as it stands. Each game adds its own numbers to these."""

from collections.abc import Mapping
from string import ascii_letters
from typing import Any, Literal, Self

from msgspec.structs import replace

from encounters.model.abilities import Ability, Condition, Reserve
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.terms import Count, Frozen, Id, Side, Status, Whole
from encounters.model.text import name_key, split_number


class StatBlock(Frozen, frozen=True, kw_only=True, omit_defaults=True):
    """What every combatant of one kind shares. A `one_off` was altered for one arrival only."""

    name: str
    side: Side = "foe"
    ally: bool = False
    notes: str = ""
    one_off: bool = False
    alias: str = ""
    abilities: tuple[Ability, ...] = ()
    counters: tuple[Reserve, ...] = ()
    belongings: Holdings = NOTHING
    # Fields that are dice, to be rolled for each arrival.
    rolled: tuple[tuple[str, str], ...] = ()
    # Why a campaign's hero is in no battle.
    absence: Literal["", "benched", "retired"] = ""

    @property
    def uses(self) -> tuple[Reserve, ...]:
        return tuple([Reserve(a.name, a.uses) for a in self.abilities if a.uses])

    @property
    def reserves(self) -> tuple[Reserve, ...]:
        """Everything that it can spend."""
        return (*self.uses, *self.counters)

    def with_rolls(self, totals: Mapping[str, int]) -> Self:
        """This block with a total for each of its `rolled` fields."""
        raise NotImplementedError

    @property
    def of_party(self) -> bool:
        """Whether it is a hero whom a campaign's ledger follows."""
        return self.side == "hero" and not self.ally

    def entrant(self, name: str, key: str, hidden: bool = False, xp: int = 0) -> "Entrant":
        """One of this kind, unhurt."""
        raise NotImplementedError


class Carried(Frozen, frozen=True, kw_only=True, omit_defaults=True):
    """What a hero brings out of one battle and into the next. Each game adds its own harm."""

    dead: bool = False
    spent: tuple[tuple[str, Count], ...] = ()
    conditions: tuple[Condition, ...] = ()
    # What they have come by or used up, beside what their sheet lists.
    belongings: Holdings = NOTHING

    @property
    def health(self) -> Self:
        """Only how hurt they are."""
        return replace(self, spent=(), conditions=(), belongings=NOTHING)

    def rested(self) -> Self:
        """This without all that a long rest makes good. No rest heals the dead."""
        if self.dead:
            return replace(self, spent=())
        return type(self)(conditions=self.conditions, belongings=self.belongings)


class Entrant(Frozen, frozen=True, kw_only=True, omit_defaults=True):
    """A combatant as it enters a battle. A foe who comes `with_last` is of one group with the entrant before it."""

    name: str
    key: str
    block: StatBlock
    hidden: bool = False
    harm: Carried = Carried()
    status: Status = "active"
    xp: Whole = 0
    with_last: bool = False
    # Who summoned it, in a game that has summons.
    summoner: Id | None = None

    @property
    def of_party(self) -> bool:
        return self.block.of_party

    def placed(self, place: int) -> Self:
        """This as one of a group, counted from 0."""
        return (
            replace(self, with_last=True) if place and (self.block.side == "foe" or self.summoner is not None) else self
        )

    def arrive(self, as_id: int) -> "Combatant":
        """The combatant that it is on arrival."""
        raise NotImplementedError

    def bearable(self, harm: Any) -> Carried:
        """Harm as a screen would show it on this hero, who cannot lose more than they have."""
        raise NotImplementedError

    def net_change(self, so_far: Any, before: Any, after: Any) -> Carried:
        """This hero's health `so_far`, changed as a log changed it from `before` to `after`. They are alive."""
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
            "alias": self.block.alias,
            "spent": self.harm.spent,
            "conditions": self.harm.conditions,
            "modifier": sum(condition.modifier for condition in self.harm.conditions),
            "belongings": self.block.belongings + self.harm.belongings,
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
    # The name that players know it by, until it is unmasked.
    alias: str = ""
    spent: tuple[tuple[str, int], ...] = ()
    belongings: Holdings = NOTHING
    removed: bool = False
    # It has been dead, and brought back, in this battle.
    raised: bool = False
    # XP that the GM has given it in this battle, beside what the battle pays.
    granted: int = 0
    # It has taken a long rest in this log.
    rested: bool = False

    @property
    def block(self) -> StatBlock:
        """The stat block whose abilities and counters it has now."""
        return self.entrant.block

    @property
    def label(self) -> str:
        """Its roster letter or, once the letters run out, its number of arrival."""
        return ascii_letters[self.id] if self.id < len(ascii_letters) else f"#{self.id + 1}"

    @property
    def shown_stem(self) -> str:
        """What players call its kind."""
        return split_number(self.alias or self.name)[0]

    @property
    def in_reach(self) -> bool:
        """Whether it can be hit or healed."""
        return self.status in ("active", "down")

    @property
    def in_play(self) -> bool:
        """Whether a group, such as `foes`, takes it in."""
        return self.in_reach if self.side == "hero" else self.status == "active" and not self.hidden

    @property
    def of_party(self) -> bool:
        """Whether it is one of the players' own, and on their side."""
        return self.side == "hero" and self.entrant.of_party

    @property
    def long_dead(self) -> bool:
        """Whether it came to this battle dead, and has been so throughout."""
        return self.entrant.status == self.status == "dead" and not self.raised

    def raised_with(self, status: Status) -> bool:
        """What `raised` becomes when it takes that status."""
        return self.raised or (self.status == "dead" and status != "dead")

    @property
    def harm(self) -> Carried:
        """What it would carry out of the battle."""
        raise NotImplementedError

    def shared_harm(self) -> dict[str, Any]:
        """The part of `harm` that is the same in every game."""
        block, spent = self.entrant.block, self.spent
        if spent:
            renewed = {r.name for r in block.reserves if r.allowance.renews in ("round", "battle")}
            spent = tuple((name, amount) for name, amount in spent if name not in renewed)
        return {
            "dead": self.status == "dead",
            "spent": spent,
            "conditions": tuple([condition for condition in self.conditions if condition.lasting]),
            "belongings": self.belongings - block.belongings,
        }

    def caught_up(self, entrant: Any, harm: Any, status: Status) -> Self:
        """This hero as if they had come as `entrant`, and had that harm now. What lasts only for the battle stays."""
        raise NotImplementedError

    def shared_catching_up(self, entrant: Entrant, harm: Carried, status: Status) -> dict[str, Any]:
        """The part of `caught_up` that is the same in every game."""
        conditions = {c.name: c for c in harm.conditions} | {c.name: c for c in self.conditions if not c.lasting}
        for_this_battle = dict(self.spent).items() - set(self.harm.spent)
        return {
            "entrant": entrant,
            "status": self.status if status == "active" and self.status == "left" else status,
            "xp": entrant.xp + self.xp - self.entrant.xp,
            "spent": tuple(sorted([*harm.spent, *for_this_battle])),
            "conditions": tuple(conditions.values()),
            "modifier": sum(condition.modifier for condition in conditions.values()),
            "belongings": entrant.block.belongings + harm.belongings,
        }

    def left(self, reserve: Reserve) -> int:
        return max(0, reserve.allowance.most - dict(self.spent).get(reserve.name, 0))

    def reserve(self, name: str) -> Reserve:
        return next(reserve for reserve in self.block.reserves if reserve.name == name)

    def condition(self, name: str) -> Condition | None:
        """The condition of that name, under any spelling."""
        key = name_key(name)
        return next((condition for condition in self.conditions if name_key(condition.name) == key), None)
