"""A combatant of the fifth-edition game: its stat block, its hit points and its place in the order."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import asdict, replace

from encounters.games.fifth_edition.abilities import FifthAbility, TimedCondition
from encounters.games.fifth_edition.spells import Spellcasting
from encounters.games.fifth_edition.terms import INCAPACITATING, SCORES, Score, condition_key, modifier_of
from encounters.games.fifth_edition.xp_tables import XP_BY_CR
from encounters.model.abilities import Reserve
from encounters.model.combatant import Carried, Combatant, Entrant, StatBlock
from encounters.model.terms import Count, Frozen, Rating, Status, changes

_Scores = tuple[Rating, Rating, Rating, Rating, Rating, Rating]


class Stats(Frozen, frozen=True, omit_defaults=True):
    """`hp` is the maximum. `saves`, `initiative` and `xp` are given only where they do not follow from the rest."""

    hp: Count
    ac: Rating = 10
    scores: _Scores = (10, 10, 10, 10, 10, 10)
    saves: tuple[tuple[Score, Rating], ...] = ()
    initiative: Rating | None = None
    resistances: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    magic_resistance: bool = False
    level: Annotated[int, Meta(ge=1, le=20)] = 1
    cr: str = ""
    type: str = ""
    xp: Count | None = None
    items: tuple[str, ...] = ()

    def modifier(self, score: Score) -> int:
        return modifier_of(self.scores[SCORES.index(score)])

    def save_bonus(self, score: Score) -> int:
        return dict(self.saves).get(score, self.modifier(score))

    @property
    def initiative_bonus(self) -> int:
        return self.modifier("dex") if self.initiative is None else self.initiative

    @property
    def worth(self) -> int:
        """The XP that it pays as a foe."""
        return XP_BY_CR.get(self.cr, 0) if self.xp is None else self.xp

    def with_fields(self, fields: Mapping[str, Any]) -> Self:
        """A copy with some fields changed. The fields have the names that files use."""
        scores = tuple([fields.get(score, now) for score, now in zip(SCORES, self.scores, strict=True)])
        others = {field: value for field, value in fields.items() if field not in SCORES}
        if "cr" in others:
            others.setdefault("xp", None)
        others["hp"] = max(1, others.get("hp", self.hp))
        return replace(self, scores=scores, **others)

    def as_fields(self) -> dict[str, Any]:
        """The fields that differ from the defaults, under the names that files use."""
        fields = changes(self, Stats(0, scores=self.scores))
        if self.saves:
            fields["saves"] = dict(self.saves)
        return fields | {score: value for score, value in zip(SCORES, self.scores, strict=True) if value != 10}


class Vitals(Frozen, frozen=True, omit_defaults=True):
    """How near to death someone is."""

    hp: Count
    status: Status = "active"
    temp: Count = 0
    stable: bool = False
    successes: Count = 0
    failures: Count = 0


class FifthBlock(StatBlock, frozen=True, kw_only=True):
    stats: Stats
    abilities: tuple[FifthAbility, ...] = ()
    spellcasting: Spellcasting | None = None

    @property
    def uses(self) -> tuple[Reserve, ...]:
        return super().uses + (self.spellcasting.uses if self.spellcasting else ())

    @property
    def slots(self) -> tuple[Reserve, ...]:
        """Its spell slots, from level 1."""
        return self.spellcasting.slot_reserves if self.spellcasting else ()

    @property
    def reserves(self) -> tuple[Reserve, ...]:
        return (*super().reserves, *(slots for slots in self.slots if slots.allowance.most))

    def with_rolls(self, totals: Mapping[str, int]) -> Self:
        return replace(self, stats=self.stats.with_fields(totals))

    def entrant(self, name: str, key: str, hidden: bool = False, xp: int = 0) -> "FifthEntrant":
        # A hero's xp is what they have earned, and not what they would pay.
        block = replace(self, stats=replace(self.stats, xp=None)) if self.of_party else self
        return FifthEntrant(name=name, key=key, block=block, hidden=hidden, xp=xp)


class Injuries(Carried, frozen=True, kw_only=True):
    """Harm carried between battles. It holds the hit points `lost`, since the maximum may change."""

    conditions: tuple[TimedCondition, ...] = ()
    lost: Count = 0
    temp: Count = 0
    down: bool = False
    stable: bool = False
    successes: Count = 0
    failures: Count = 0


class FifthEntrant(Entrant, frozen=True, kw_only=True):
    block: FifthBlock
    harm: Injuries = Injuries()

    def bearable(self, harm: Injuries) -> Injuries:
        most = self.block.stats.hp
        if harm.down or harm.dead:
            return replace(harm, lost=most)
        return replace(harm, lost=min(harm.lost, most - 1), stable=False, successes=0, failures=0)

    def net_change(self, so_far: Injuries, before: Injuries, after: Injuries) -> Injuries:
        temp = so_far.temp if after.temp == before.temp else after.temp
        falls = after.down and not before.down
        saves_changed = so_far.down and after.down and replace(after, temp=before.temp) != before
        if falls or saves_changed:
            return replace(after, temp=temp)
        lost = max(0, so_far.lost + after.lost - before.lost)
        still_down = so_far.down and lost >= so_far.lost
        return self.bearable(replace(so_far, lost=lost, temp=temp, down=still_down))

    def arrive(self, as_id: int) -> "Creature":
        stats, harm = self.block.stats, self.bearable(self.harm)
        return Creature(
            **self.shared_fields(as_id),
            stats=stats,
            hp=stats.hp - harm.lost,
            temp=harm.temp,
            stable=harm.stable,
            successes=harm.successes,
            failures=harm.failures,
        )


class Creature(Combatant, frozen=True, kw_only=True):
    """A combatant now. `hp` is what remains."""

    entrant: FifthEntrant
    conditions: tuple[TimedCondition, ...] = ()
    stats: Stats
    hp: int
    temp: int
    stable: bool
    successes: int
    failures: int
    initiative: int | None = None
    # Its place among those of equal initiative, once the GM has moved one of them.
    rank: int = 0
    # How many of its next failed saves are made, by legendary resistance already spent.
    resisting: int = 0
    looted: bool = False

    @property
    def vitals(self) -> Vitals:
        return Vitals(self.hp, self.status, self.temp, self.stable, self.successes, self.failures)

    @property
    def dying(self) -> bool:
        return self.status == "down" and not self.stable

    @property
    def takes_turns(self) -> bool:
        return self.status == "active" or self.dying

    @property
    def states(self) -> list[str]:
        """The keys of its conditions. One who is down counts as unconscious."""
        keys = [condition_key(condition.name) for condition in self.conditions]
        return [*keys, "unconscious"] if self.status == "down" and "unconscious" not in keys else keys

    @property
    def incapacity(self) -> str:
        """The condition that keeps it from acting, if any does."""
        return next((state for state in self.states if state in INCAPACITATING), "")

    @property
    def harm(self) -> Injuries:
        shared = self.shared_harm()
        # The ids of this battle mean nothing in the next.
        shared["conditions"] = tuple([replace(c, of="", by="", clock=None, due=False) for c in shared["conditions"]])
        return Injuries(
            **shared,
            lost=max(0, self.stats.hp - self.hp),
            temp=self.temp,
            down=not self.hp and self.status != "dead",
            stable=self.stable,
            successes=self.successes,
            failures=self.failures,
        )

    def caught_up(self, entrant: FifthEntrant, harm: Injuries, status: Status) -> Self:
        stats = replace(entrant.block.stats, **changes(self.stats, self.entrant.block.stats))
        now = replace(entrant, block=replace(entrant.block, stats=stats), harm=harm).arrive(self.id)
        vitals = asdict(now.vitals) | self.shared_catching_up(entrant, harm, status)
        return replace(self, stats=stats, **vitals)
