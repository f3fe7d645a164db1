"""The whole state of a battle at one moment."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from encounters.model import limits
from encounters.model.combatant import Combatant, Entrant, arrive
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.house_rules import HouseRules
from encounters.model.terms import Frozen, Outcome, Rank, Segment, Side, Stance, Whole
from encounters.model.text import split_number

NOBODY: frozenset[int] = frozenset()


class Opening(Frozen, frozen=True):
    """An encounter ready to play: all that a battle starts from."""

    name: str
    entrants: Annotated[tuple[Entrant, ...], Meta(max_length=limits.COMBATANTS)] = ()
    rules: HouseRules = HouseRules()
    party: Holdings = NOTHING
    on_defeat: str = ""
    extended: bool = False
    stance: Stance | None = None
    segment: Segment = "distant"
    notes: str = ""

    @property
    def downtime(self) -> bool:
        """Time between battles is an aftermath with no fight before it."""
        return self.segment == "aftermath"


class Maneuver(Frozen, frozen=True):
    """A maneuver that waits for `next`."""

    side: Side
    who: frozenset[int]
    result: Whole


class Share(Frozen, frozen=True):
    """What `count` foes of one sort are each worth to a hero, before and after the limits."""

    rank: Rank
    count: Whole
    forms: Whole
    base: Whole
    tiers: Whole
    each: Whole


class Award(Frozen, frozen=True):
    """One hero's XP for the battle."""

    who: Whole
    xp: Whole
    shares: tuple[Share, ...]


class Loss(Frozen, frozen=True, omit_defaults=True):
    """Something gone from the party's holdings or the loot, or a loss in words."""

    party: Holdings = NOTHING
    loot: Holdings = NOTHING
    text: str = ""
    forfeit: bool = False


class Naming(Frozen, frozen=True):
    """A name coming into use. If it is `seen`, the players learn of its bearer by it, perhaps in `company`."""

    who: int
    name: str
    seen: bool
    company: bool = False


class Battle(Frozen, frozen=True):
    """A fold of events over an opening. `combatants` is indexed by id; `heroes` and `foes` order it."""

    opening: Opening
    combatants: tuple[Combatant, ...] = ()
    heroes: tuple[int, ...] = ()
    foes: tuple[int, ...] = ()
    sides_met: frozenset[Side] = frozenset()
    former_names: tuple[str, ...] = ()
    namings: tuple[Naming, ...] = ()
    conditions_used: tuple[str, ...] = ()
    round: int = 1
    segment: Segment = "distant"
    stance: Stance | None = None
    reaction: int | None = None
    sway: int | None = None
    # These five last for one visit. The busy have attacked, stolen, swayed or challenged.
    used: bool = False
    acted: frozenset[int] = NOBODY
    busy: frozenset[int] = NOBODY
    maneuver: Maneuver | None = None
    extra_attack: bool = False
    outcome: Outcome | None = None
    awards: tuple[Award, ...] = ()
    party: Holdings = NOTHING
    loot: Holdings = NOTHING
    stolen: Holdings = NOTHING
    losses: tuple[Loss, ...] = ()
    notes: tuple[str, ...] = ()
    adopted: bool = False

    @property
    def over(self) -> bool:
        """Whether there is no fighting: after the ending, or between battles."""
        return self.segment == "aftermath"

    @property
    def roster(self) -> list[Combatant]:
        """Everyone who has not been removed: heroes, then foes."""
        everyone = self.combatants
        return [everyone[i] for i in self.heroes + self.foes]

    def side(self, side: Side) -> list[Combatant]:
        everyone = self.combatants
        return [everyone[i] for i in (self.heroes if side == "hero" else self.foes)]

    def fighting(self, side: Side) -> list[Combatant]:
        """Those of a side who are active and in sight."""
        everyone = self.combatants
        ids = self.heroes if side == "hero" else self.foes
        return [c for i in ids if (c := everyone[i]).status == "active" and not c.hidden]

    @property
    def lurking(self) -> list[Combatant]:
        """Foes who are active and hidden."""
        return [foe for foe in self.side("foe") if foe.hidden and foe.status == "active"]

    def any_active(self, side: Side) -> bool:
        """Whether a side has anyone active, hidden or not."""
        everyone = self.combatants
        for i in self.heroes if side == "hero" else self.foes:  # noqa: SIM110 - runs after every step
            if everyone[i].status == "active":
                return True
        return False

    def expect(self, who: int) -> None:
        """Fail as a lookup would, so that a damaged log is caught on opening and not on display."""
        if who >= len(self.combatants):
            raise IndexError(who)

    def having(self, combatant: Combatant) -> "Battle":
        """This battle with one combatant changed."""
        everyone = list(self.combatants)
        everyone[combatant.id] = combatant
        return replace(self, combatants=tuple(everyone))

    def reordered(self) -> "Battle":
        """This battle after arrivals, removals or a change of side."""
        heroes = tuple(c.id for c in self.combatants if c.side == "hero" and not c.removed)
        foes = tuple(c.id for c in self.combatants if c.side == "foe" and not c.removed)
        met = self.sides_met | {c.side for c in self.combatants}
        return replace(self, heroes=heroes, foes=foes, sides_met=met)

    def joined_by(self, entrants: tuple[Entrant, ...]) -> "Battle":
        arrivals = [arrive(entrant, i) for i, entrant in enumerate(entrants, len(self.combatants))]
        namings = (*self.namings, *namings_of(arrivals))
        return replace(self, combatants=(*self.combatants, *arrivals), namings=namings).reordered()

    def naming(self, combatant: Combatant, company: bool = False) -> "Battle":
        """This battle with one combatant renamed, or come into sight."""
        naming = Naming(combatant.id, combatant.name, not combatant.hidden, company)
        return replace(self.having(combatant), namings=(*self.namings, naming))


def namings_of(together: Sequence[Combatant]) -> list[Naming]:
    """The names of those who arrive together, the hidden first."""
    in_sight = Counter(split_number(c.name)[0] for c in together if not c.hidden)
    namings = [Naming(c.id, c.name, not c.hidden, in_sight[split_number(c.name)[0]] > 1) for c in together]
    return sorted(namings, key=lambda naming: naming.seen)


def begin(opening: Opening) -> Battle:
    """The battle before its first step."""
    empty = Battle(opening, segment=opening.segment, stance=opening.stance, party=opening.party)
    return empty.joined_by(opening.entrants)
