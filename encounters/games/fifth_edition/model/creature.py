"""A combatant of the fifth-edition game: as it arrives, as it stands, and what it carries onward."""

from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeVar

from msgspec.structs import asdict, replace

from encounters.games.fifth_edition.model.abilities import FifthAbility, Reaction
from encounters.games.fifth_edition.model.conditions import FATAL_LEVEL, InForce, TimedCondition, everlasting, in_force
from encounters.games.fifth_edition.model.spells import Spellcasting
from encounters.games.fifth_edition.model.stats import Stats
from encounters.games.fifth_edition.model.terms import EXHAUSTION, Score, condition_key
from encounters.model.abilities import Reserve
from encounters.model.combatant import Carried, Combatant, Entrant, StatBlock
from encounters.model.terms import Count, Frozen, Id, Status, Whole, changes
from encounters.model.text import name_key

_UNCONSCIOUS = TimedCondition("unconscious")
_Named = TypeVar("_Named", bound=FifthAbility | Reserve)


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
    # How far their maximum is from their sheet's.
    max_change: Whole = 0
    exhaustion: Count = 0
    secretly_exhausted: bool = False

    def rested(self) -> Self:
        """Exhaustion is kept here. The level that a rest takes off is one of the changes of the rest's own log."""
        kept = tuple([c for c in self.conditions if not c.until])
        return replace(
            super().rested(), conditions=kept, exhaustion=self.exhaustion, secretly_exhausted=self.secretly_exhausted
        )

    @property
    def all_conditions(self) -> tuple[TimedCondition, ...]:
        if not self.exhaustion:
            return self.conditions
        exhaustion = TimedCondition(EXHAUSTION, level=self.exhaustion, lasting=True, secret=self.secretly_exhausted)
        return *(c for c in self.conditions if condition_key(c.name) != EXHAUSTION), exhaustion


def _death_saves(harm: Injuries) -> tuple[bool, bool, int, int]:
    return harm.down, harm.stable, harm.successes, harm.failures


class FifthEntrant(Entrant, frozen=True, kw_only=True):
    block: FifthBlock
    harm: Injuries = Injuries()

    def bearable(self, harm: Injuries) -> Injuries:
        on_sheet = self.block.stats.hp
        most = max(0 if harm.dead else 1, on_sheet + harm.max_change)
        if harm.max_change or harm.exhaustion:
            exhaustion = min(harm.exhaustion, FATAL_LEVEL if harm.dead else FATAL_LEVEL - 1)
            harm = replace(harm, max_change=most - on_sheet, exhaustion=exhaustion)
        if harm.down or harm.dead:
            return replace(harm, lost=most)
        return replace(harm, lost=min(harm.lost, most - 1), stable=False, successes=0, failures=0)

    def net_change(self, so_far: Injuries, before: Injuries, after: Injuries) -> Injuries:
        temp = so_far.temp if after.temp == before.temp else after.temp
        exhaustion = max(0, so_far.exhaustion + after.exhaustion - before.exhaustion)
        latest = so_far if after.exhaustion == before.exhaustion else after
        summed: dict[str, Any] = {
            "temp": temp,
            "max_change": so_far.max_change + after.max_change - before.max_change,
            "exhaustion": exhaustion,
            "secretly_exhausted": bool(exhaustion) and latest.secretly_exhausted,
        }
        falls = after.down and not before.down
        saves_changed = so_far.down and after.down and _death_saves(after) != _death_saves(before)
        if falls or saves_changed:
            return self.bearable(replace(after, **summed))
        lost = max(0, so_far.lost + after.lost - before.lost)
        still_down = so_far.down and (after.down or lost >= so_far.lost)
        return self.bearable(replace(so_far, lost=lost, down=still_down, **summed))

    def arrive(self, as_id: int) -> "Creature":
        stats, harm = self.block.stats, self.bearable(self.harm)
        if harm.max_change:
            stats = replace(stats, hp=stats.hp + harm.max_change)
        shared = self.shared_fields(as_id)
        shared["conditions"] = harm.all_conditions
        return Creature(
            initiative=stats.hazard,
            **shared,
            stats=stats,
            always=everlasting(stats.always, ()) if stats.always else (),
            max_change=harm.max_change,
            hp=stats.hp - harm.lost,
            temp=harm.temp,
            stable=harm.stable,
            successes=harm.successes,
            failures=harm.failures,
        )


class Shape(Frozen, frozen=True):
    """Another kind's form. Unless it is a `keep` one, it lasts as long as the temporary HP that it gave."""

    kind: FifthBlock
    keep: bool = False
    # Whose concentration holds it.
    by: Id | None = None


def _edited_over(sheet: Sequence[_Named], before: Sequence[_Named], after: Sequence[_Named]) -> tuple[_Named, ...]:
    """The entries that changed from `before` to `after`, and then a new sheet's others."""
    edited = {name_key(entry.name): entry for entry in after if entry not in before}
    return *edited.values(), *(entry for entry in sheet if name_key(entry.name) not in edited)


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
    # It has spent its reaction since its last turn started.
    reacted: bool = False
    readied: tuple[Reaction, ...] = ()
    looted: bool = False
    # Its stat block's `always`, with the terms that their words bring.
    always: tuple[TimedCondition, ...] = ()
    # How much of its maximum a long rest will undo.
    max_change: int = 0
    # Since its last turn started, it has taken damage that stops its regeneration.
    seared: bool = False
    shape: Shape | None = None
    # Its stats as they were before it took the shape.
    unshaped: Stats | None = None
    # Its own stat block, if `set` has given it an attack or counters.
    changed_block: FifthBlock | None = None

    @property
    def own_block(self) -> FifthBlock:
        return self.changed_block or self.entrant.block

    @property
    def block(self) -> FifthBlock:
        """In a shape it has that kind's abilities, and the counters of both."""
        if not self.shape:
            return self.own_block
        own, kind = self.own_block, self.shape.kind
        counters = {counter.name: counter for counter in (*own.counters, *kind.counters)}
        return replace(own, abilities=kind.abilities, counters=tuple(counters.values()))

    @property
    def own_stats(self) -> Stats:
        return self.stats.with_body_of(self.unshaped) if self.unshaped else self.stats

    def in_shape(self, shape: Shape | None) -> Self:
        """This creature in a shape or, with None, back in its own. What it spent of an earlier shape is forgotten."""
        own = self.own_stats
        borrowed = {r.name for r in self.block.reserves} - {r.name for r in self.own_block.reserves}
        spent = tuple([pair for pair in self.spent if pair[0] not in borrowed])
        if not shape:
            return replace(self, shape=None, unshaped=None, stats=own, spent=spent)
        # Its initiative bonus stays, so that a tie is not settled anew.
        stats = replace(own.with_body_of(shape.kind.stats), initiative=own.initiative_bonus)
        return replace(self, shape=shape, unshaped=own, stats=stats, spent=spent)

    @property
    def is_hazard(self) -> bool:
        return self.stats.hazard is not None

    @property
    def summoned(self) -> bool:
        return self.entrant.summoner is not None

    @property
    def counts(self) -> bool:
        """Whether it is one of its side's own, who keep a battle open and are worth XP."""
        return self.stats.hazard is None and self.entrant.summoner is None

    @property
    def worth(self) -> int:
        """The XP that it pays as a foe."""
        return self.stats.worth if self.counts else 0

    @property
    def in_reach(self) -> bool:
        return self.status in ("active", "down") and self.stats.hazard is None

    @property
    def vitals(self) -> Vitals:
        return Vitals(self.hp, self.status, self.temp, self.stable, self.successes, self.failures)

    @property
    def dying(self) -> bool:
        return self.status == "down" and not self.stable and not self.undying

    @property
    def undying(self) -> bool:
        return bool(self.stats.regeneration and self.stats.regeneration.undying) and not self.summoned

    @property
    def unchanged_maximum(self) -> int:
        """The maximum HP that a long rest would leave."""
        return self.stats.hp - self.max_change

    @property
    def fights_on(self) -> bool:
        """Whether it keeps the battle open."""
        return self.counts and (self.status == "active" or (self.status == "down" and self.undying))

    @property
    def in_play(self) -> bool:
        return self.in_reach and not self.hidden

    @property
    def takes_turns(self) -> bool:
        return self.status == "active" or (self.status == "down" and (not self.stable or self.undying))

    @property
    def borne(self) -> tuple[TimedCondition, ...]:
        """Its conditions, and those that never end unless one of the same name is marked."""
        if not self.always:
            return self.conditions
        return *self.conditions, *(c for c in self.always if not self.condition(c.name))

    @property
    def effects(self) -> tuple[InForce, ...]:
        """One who is down counts as unconscious."""
        if self.status == "down" and not self.condition(_UNCONSCIOUS.name):
            return in_force((*self.borne, _UNCONSCIOUS))
        return in_force(self.borne) if self.conditions or self.always else ()

    @property
    def ac(self) -> int:
        """Its AC as it stands."""
        return self.stats.ac + sum([effect.ac for _, effect in self.effects])

    @property
    def exhaustion(self) -> int:
        return sum([condition.level for condition in self.conditions])

    @property
    def level_penalty(self) -> int:
        """What exhaustion adds to every d20."""
        return sum([condition.level * effect.per_level for condition, effect in self.effects])

    @property
    def roll_modifier(self) -> int:
        """What its conditions add to attacks and saves, but for their dice."""
        if not (self.conditions or self.always):
            return 0
        return sum([condition.modifier for condition in self.borne]) + self.level_penalty

    def save_bonus(self, score: Score) -> int:
        """Its bonus on that save as it stands."""
        added = sum([bonus for _, effect in self.effects for of, bonus in effect.saves if of == score])
        return self.stats.save_bonus(score) + added + self.roll_modifier

    def check_bonus(self, skill: str) -> int:
        """On a skill, or on an ability."""
        return self.stats.skill_bonus(skill) + self.level_penalty

    @property
    def slots_left(self) -> list[int]:
        """From level 1."""
        return [self.left(slots) for slots in self.block.slots]

    def openly(self) -> Self:
        """This without its secret conditions."""
        if not any(condition.secret for condition in self.borne):
            return self
        conditions, always = (tuple([c for c in each if not c.secret]) for each in (self.conditions, self.always))
        return replace(self, conditions=conditions, always=always)

    @property
    def incapacity(self) -> str:
        """The condition that keeps it from acting, if any does."""
        if not (self.conditions or self.always or self.status == "down"):
            return ""
        return next((condition.name for condition, effect in self.effects if effect.incapacitates), "")

    @property
    def harm(self) -> Injuries:
        shared = self.shared_harm()
        if self.shape or self.changed_block:
            own = {reserve.name for reserve in self.entrant.block.reserves}
            shared["spent"] = tuple([pair for pair in shared["spent"] if pair[0] in own])
        # The ids of this battle mean nothing in the next.
        lasting = [c for c in shared["conditions"] if not c.level]
        shared["conditions"] = tuple([replace(c, of="", by="", source="", clock=None, due=False) for c in lasting])
        return Injuries(
            **shared,
            lost=max(0, self.stats.hp - self.hp),
            temp=0 if self.shape and not self.shape.keep else self.temp,
            down=not self.hp and self.status != "dead",
            stable=self.stable,
            successes=self.successes,
            failures=self.failures,
            max_change=self.max_change,
            exhaustion=self.exhaustion,
            secretly_exhausted=any(c.level and c.secret for c in self.conditions),
        )

    def caught_up(self, entrant: FifthEntrant, harm: Injuries, status: Status) -> Self:
        if shape := self.shape:
            own = self.in_shape(None).caught_up(entrant, harm, status)
            if own.status != "active":
                return own
            return replace(own.in_shape(shape), temp=own.temp if shape.keep else self.temp)
        # What `set` has changed in this battle goes on top of the new sheet.
        set_here = changes(replace(self.stats, hp=self.unchanged_maximum), self.entrant.block.stats)
        stats = replace(entrant.block.stats, **set_here)
        now = replace(entrant, block=replace(entrant.block, stats=stats), harm=harm).arrive(self.id)
        shared = self.shared_catching_up(entrant, replace(harm, conditions=now.conditions), status)
        if self.changed_block:
            sheet, before, after = entrant.block, self.entrant.block, self.changed_block
            abilities = _edited_over(sheet.abilities, before.abilities, after.abilities)
            counters = _edited_over(sheet.counters, before.counters, after.counters)
            shared["changed_block"] = replace(sheet, abilities=abilities, counters=counters)
        fields = asdict(now.vitals) | shared
        return replace(self, stats=now.stats, max_change=now.max_change, always=now.always, **fields)
