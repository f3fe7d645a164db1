"""A combatant of the segment game: its ratings, its two pools and its Forms."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from encounters.games.segments.terms import Rank
from encounters.model.abilities import Ability
from encounters.model.combatant import Carried, Combatant, Entrant, StatBlock
from encounters.model.terms import Count, Frozen, Rating, Status, changes


class Stats(Frozen, frozen=True):
    """The numbers of one Form. The pools are maximums."""

    agility: Count
    endurance: Count
    tier: Rating = 1
    health: Rating = 3
    maneuver: Rating = 3
    brawl: Rating = 3
    evasion: Rating = 3
    resistance: Rating = 3
    danger: Rating = 3
    interact: Rating = 3
    leadership: Rating = 3
    bravery: Rating = 3
    magic: Rating | None = None
    missile: Rating | None = None
    armor: Rating = 0
    thief: bool = False
    rank: Rank = "normal"
    items: Annotated[tuple[str, ...], Meta(max_length=3)] = ()
    title: str = ""

    def forms_like(self, forms: Sequence["Stats"]) -> tuple["Stats", ...]:
        """The Forms that follow this one, if each changes what it does in `forms`."""
        later, last = [], self
        for before, after in pairwise(forms):
            later.append(last := replace(last, **changes(after, before)))
        return tuple(later)


class SegmentAbility(Ability, frozen=True, kw_only=True):
    attack: Literal["magic", "missile", "brawl"] | None = None

    @property
    def hostile(self) -> bool:
        return bool(self.damage or self.attack)


class SegmentBlock(StatBlock, frozen=True, kw_only=True):
    stats: Stats
    later_forms: tuple[Stats, ...] = ()
    abilities: tuple[SegmentAbility, ...] = ()

    def with_rolls(self, totals: Mapping[str, int]) -> Self:
        stats = replace(self.stats, **totals)
        return replace(self, stats=stats, later_forms=stats.forms_like((self.stats, *self.later_forms)))

    def entrant(self, name: str, key: str, hidden: bool = False, xp: int = 0) -> "SegmentEntrant":
        return SegmentEntrant(name=name, key=key, block=self, hidden=hidden, xp=xp)


class Harm(Carried, frozen=True, kw_only=True):
    """Damage as amounts lost, so that it outlives a change of maximums."""

    agility: Count = 0
    endurance: Count = 0
    wounds: Count = 0


class SegmentEntrant(Entrant, frozen=True, kw_only=True):
    block: SegmentBlock
    harm: Harm = Harm()

    def bearable(self, harm: Harm) -> Harm:
        stats = self.block.stats
        if harm.agility <= stats.agility and harm.endurance <= stats.endurance:
            return harm
        return replace(harm, agility=min(harm.agility, stats.agility), endurance=min(harm.endurance, stats.endurance))

    def net_change(self, so_far: Harm, before: Harm, after: Harm) -> Harm:
        if after.wounds and not before.wounds:
            return after
        agility = max(0, so_far.agility + after.agility - before.agility)
        lost = after.endurance - before.endurance
        wounds = max(0, so_far.wounds + after.wounds - before.wounds) if so_far.wounds else 0
        # Healing closes wounds before it restores endurance.
        closed = min(wounds, max(0, -lost))
        endurance = max(0, so_far.endurance + lost + closed)
        return self.bearable(Harm(agility=agility, endurance=endurance, wounds=wounds - closed))

    def arrive(self, as_id: int) -> "Fighter":
        stats = self.block.stats
        return Fighter(
            **self.shared_fields(as_id),
            stats=stats,
            agility=max(0, stats.agility - self.harm.agility),
            endurance=max(0, stats.endurance - self.harm.endurance),
            wounds=self.harm.wounds,
        )


class Fighter(Combatant, frozen=True, kw_only=True):
    """A combatant now. `agility` and `endurance` are what remains."""

    entrant: SegmentEntrant
    stats: Stats
    agility: int
    endurance: int
    wounds: int
    fallen_forms: tuple[Stats, ...] = ()
    prepared: int = 0
    robbed: bool = False
    dropped: bool = False

    @property
    def form(self) -> int:
        return len(self.fallen_forms) + 1

    @property
    def later_forms(self) -> tuple[Stats, ...]:
        """The Forms to come, each inheriting whatever it does not change from the one before."""
        block = self.entrant.block
        if not block.later_forms or self.stats.rank != "antagonist":
            return ()
        return self.stats.forms_like((block.stats, *block.later_forms)[len(self.fallen_forms) :])

    @property
    def harm(self) -> Harm:
        return Harm(
            agility=max(0, self.stats.agility - self.agility),
            endurance=max(0, self.stats.endurance - self.endurance),
            wounds=self.wounds,
            **self.shared_harm(),
        )

    def caught_up(self, entrant: SegmentEntrant, harm: Harm, status: Status) -> Self:
        stats = replace(entrant.block.stats, **changes(self.stats, self.entrant.block.stats))
        now = replace(entrant, block=replace(entrant.block, stats=stats), harm=harm).arrive(self.id)
        pools = {"agility": now.agility, "endurance": now.endurance, "wounds": now.wounds}
        return replace(self, stats=stats, **pools, **self.shared_catching_up(entrant, harm, status))
