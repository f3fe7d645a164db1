"""A combatant: as written, as it arrives, and as it stands."""

from collections.abc import Sequence
from itertools import pairwise
from string import ascii_letters
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from encounters.model import limits
from encounters.model.terms import Frozen, Rank, Side, Status, Whole, changes

Id = Annotated[int, Meta(ge=0)]
Count = Annotated[int, Meta(ge=0, le=2**62)]
Rating = Annotated[int, Meta(ge=-limits.RATING, le=limits.RATING)]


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


class Block(Frozen, frozen=True):
    """A stat block: what every combatant of one kind shares. A `one_off` was altered for one arrival only."""

    name: str
    stats: Stats
    later_forms: tuple[Stats, ...] = ()
    side: Side = "foe"
    ally: bool = False
    notes: str = ""
    one_off: bool = False


class Harm(Frozen, frozen=True):
    """Damage as amounts lost, so that it outlives a change of maximums."""

    agility: Count = 0
    endurance: Count = 0
    wounds: Count = 0
    dead: bool = False


class Entrant(Frozen, frozen=True):
    """A combatant as it enters a battle."""

    name: str
    key: str
    block: Block
    hidden: bool = False
    harm: Harm = Harm()
    status: Status = "active"
    xp: Whole = 0

    @property
    def of_party(self) -> bool:
        """Whether a campaign's ledger follows it."""
        return self.block.side == "hero" and not self.block.ally


class Condition(Frozen, frozen=True, omit_defaults=True):
    """A named state, which may be timed and may modify rolls."""

    name: str
    rounds: Rating | None = None
    modifier: Rating = 0


class Combatant(Frozen, frozen=True):
    """A combatant now. `agility` and `endurance` are what remains."""

    id: int
    entrant: Entrant
    name: str
    side: Side
    ally: bool
    stats: Stats
    agility: int
    endurance: int
    wounds: int
    status: Status
    hidden: bool
    xp: int
    notes: str
    fallen_forms: tuple[Stats, ...] = ()
    conditions: tuple[Condition, ...] = ()
    modifier: int = 0
    prepared: int = 0
    robbed: bool = False
    dropped: bool = False
    removed: bool = False
    raised: bool = False

    @property
    def label(self) -> str:
        """Its roster letter or, once the letters run out, its number of arrival."""
        return ascii_letters[self.id] if self.id < len(ascii_letters) else f"#{self.id + 1}"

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
    def in_reach(self) -> bool:
        """Whether it can be hit or healed."""
        return self.status in ("active", "down")

    @property
    def harm(self) -> Harm:
        lost = max(0, self.stats.agility - self.agility), max(0, self.stats.endurance - self.endurance)
        return Harm(*lost, self.wounds, self.status == "dead")


def arrive(entrant: Entrant, as_id: int) -> Combatant:
    """The combatant that an entrant is on arrival."""
    block, harm = entrant.block, entrant.harm
    return Combatant(
        id=as_id,
        entrant=entrant,
        name=entrant.name,
        side=block.side,
        ally=block.ally,
        stats=block.stats,
        agility=max(0, block.stats.agility - harm.agility),
        endurance=max(0, block.stats.endurance - harm.endurance),
        wounds=harm.wounds,
        status=entrant.status,
        hidden=entrant.hidden,
        xp=entrant.xp,
        notes=block.notes,
    )
