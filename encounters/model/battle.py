"""The whole state of a battle at one moment."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar, Generic, Self

from msgspec import UNSET, UnsetType
from msgspec.structs import replace
from typing_extensions import TypeVar

from encounters.model.abilities import Ability
from encounters.model.combatant import Combatant, Entrant, StatBlock
from encounters.model.holdings import NOTHING, Coinage, Holdings
from encounters.model.terms import Frozen, Id, Outcome, Side, Whole

C = TypeVar("C", bound=Combatant, default=Combatant, covariant=True)
N = TypeVar("N", bound=Entrant, default=Entrant, covariant=True)


class WrittenFoes(Frozen, frozen=True):
    """An entry of an encounter's foes, before the dice of its `count` and its block are rolled."""

    block: StatBlock
    count: str
    hidden: bool


class Wave(Frozen, Generic[N], frozen=True):
    """Foes who wait outside a battle, until `add wave=NAME`."""

    name: str
    entrants: tuple[N, ...]


class Opening(Frozen, frozen=True, kw_only=True):
    """An encounter ready to play: all that a battle starts from. Each game adds its own settings."""

    game: ClassVar[str]
    coinage: ClassVar[Coinage]

    name: str
    entrants: tuple[Entrant, ...] = ()
    party: Holdings = NOTHING
    usables: tuple[Ability, ...] = ()
    waves: tuple[Wave, ...] = ()
    on_defeat: str = ""
    notes: str = ""
    # The foes as written, if any have dice, so that a forecast can roll them afresh. No log holds this.
    unrolled: tuple[WrittenFoes, ...] | UnsetType = UNSET

    @property
    def standard_usables(self) -> tuple[Ability, ...]:
        """The items that its game knows. They work for heroes who hold them, unless `usables` says otherwise."""
        return ()

    @property
    def downtime(self) -> bool:
        """Whether this is the time between battles, which has no fight in it."""
        raise NotImplementedError

    def as_downtime(self) -> Self:
        raise NotImplementedError

    def begin(self) -> "Battle":
        """The battle before its first step."""
        raise NotImplementedError


class Award(Frozen, frozen=True):
    """One hero's XP for the battle."""

    who: Whole
    xp: Whole


class Loss(Frozen, frozen=True, omit_defaults=True):
    """Something gone from the party's holdings, the loot or a hero's `own`, or a loss in words."""

    party: Holdings = NOTHING
    loot: Holdings = NOTHING
    text: str = ""
    forfeit: bool = False
    own: Holdings = NOTHING
    hero: Id | None = None

    @property
    def goods(self) -> Holdings:
        return self.party + self.loot + self.own


class Naming(Frozen, frozen=True):
    """A name or an alias that a combatant has been given. The players' own numbering is worked out from these."""

    who: int
    name: str
    # The players know the combatant by this name.
    seen: bool
    # Others of the same name came into their sight at the same time.
    company: bool = False
    is_alias: bool = False


class Battle(Frozen, Generic[C], frozen=True, kw_only=True):
    """An opening and the events so far. `combatants` is indexed by id, and `heroes` and `foes` list ids.

    Each game adds its own clock.
    """

    opening: Opening
    combatants: tuple[C, ...] = ()
    heroes: tuple[int, ...] = ()
    foes: tuple[int, ...] = ()
    # The sides that have had someone. Until both have, the roster is being built and nothing ends.
    sides_met: frozenset[Side] = frozenset()
    anyone_acted: bool = False
    namings: tuple[Naming, ...] = ()
    conditions_used: tuple[str, ...] = ()
    round: int = 1
    outcome: Outcome | None = None
    awards: tuple[Award, ...] = ()
    party: Holdings = NOTHING
    # The part of `party` that other logs changed while this battle was paused.
    taken_in: Holdings = NOTHING
    loot: Holdings = NOTHING
    losses: tuple[Loss, ...] = ()
    notes: tuple[str, ...] = ()
    adopted: bool = False

    @property
    def over(self) -> bool:
        """Whether there is no fighting: after the ending, or between battles."""
        return self.outcome is not None or self.opening.downtime

    def ended(self, outcome: Outcome) -> Self:
        """This battle with its clock stopped."""
        return replace(self, outcome=outcome)

    def as_players_know_it(self) -> Self:
        """This battle with its clock where the players believe it to be."""
        return self

    @property
    def roster(self) -> list[C]:
        """Everyone who has not been removed: heroes, then foes."""
        return [self.combatants[i] for i in self.heroes + self.foes]

    def _ids(self, side: Side) -> tuple[int, ...]:
        return self.heroes if side == "hero" else self.foes

    def side(self, side: Side) -> list[C]:
        return [self.combatants[i] for i in self._ids(side)]

    def fighting(self, side: Side) -> list[C]:
        """Those of a side who are active and in sight."""
        found = []
        for i in self._ids(side):
            c = self.combatants[i]
            if c.status == "active" and not c.hidden:
                found.append(c)
        return found

    @property
    def lurking(self) -> list[C]:
        """Foes who are active and hidden."""
        return [foe for foe in self.side("foe") if foe.hidden and foe.status == "active"]

    @property
    def only_hidden_left(self) -> bool:
        """Whether hidden foes alone keep the battle open."""
        return not self.over and not self.any_fighting("foe") and self.any_active("foe")

    def any_active(self, side: Side) -> bool:
        """Whether a side has anyone active, hidden or not."""
        for i in self._ids(side):  # noqa: SIM110 - runs after every step of a forecast
            if self.combatants[i].status == "active":
                return True
        return False

    def any_fighting(self, side: Side) -> bool:
        """Whether a side has anyone active and in sight."""
        for i in self._ids(side):
            c = self.combatants[i]
            if c.status == "active" and not c.hidden:
                return True
        return False

    def expect(self, who: int) -> None:
        """Raise IndexError if there is no such combatant, so that a damaged log is caught as it opens."""
        self.combatants[who]

    def having(self, combatant: Combatant) -> Self:
        """This battle with one combatant changed."""
        everyone: list[Combatant] = list(self.combatants)
        everyone[combatant.id] = combatant
        return replace(self, combatants=tuple(everyone))

    def carrying(self, who: int | None, change: Holdings) -> Self:
        """This battle with a change to a hero's belongings or, for None, the party's."""
        if who is None:
            return replace(self, party=self.party + change)
        hero = self.combatants[who]
        return self.having(replace(hero, belongings=hero.belongings + change))

    def reordered(self) -> Self:
        """This battle after arrivals, removals or a change of side."""
        heroes = tuple(c.id for c in self.combatants if c.side == "hero" and not c.removed)
        foes = tuple(c.id for c in self.combatants if c.side == "foe" and not c.removed)
        return replace(self, heroes=heroes, foes=foes)

    def with_sides_met(self, combatants: Sequence[Combatant]) -> Self:
        return replace(self, sides_met=self.sides_met | {c.side for c in combatants})

    def after_departure_from(self, side: Side) -> Self:
        """Before anyone has acted, a side whose last active member is taken off it is unbuilt, not beaten."""
        if self.anyone_acted or self.any_active(side):
            return self
        return replace(self, sides_met=self.sides_met - {side})

    def joined_by(self, entrants: tuple[Entrant, ...]) -> Self:
        arrivals = [entrant.arrive(i) for i, entrant in enumerate(entrants, len(self.combatants))]
        namings = (*self.namings, *namings_of(arrivals))
        joined = replace(self, combatants=(*self.combatants, *arrivals), namings=namings)
        return joined.reordered().with_sides_met(arrivals)

    def naming(self, combatant: Combatant, company: bool = False) -> Self:
        """This battle with one combatant renamed, or come into sight."""
        return replace(self.having(combatant), namings=(*self.namings, *_namings(combatant, company)))


def _namings(c: Combatant, company: bool) -> list[Naming]:
    if not c.alias:
        return [Naming(c.id, c.name, seen=not c.hidden, company=company)]
    return [
        Naming(c.id, c.name, seen=False, company=company),
        Naming(c.id, c.alias, seen=not c.hidden, company=company, is_alias=True),
    ]


def namings_of(together: Sequence[Combatant]) -> list[Naming]:
    """The names of those who arrive together, the unseen first."""
    in_sight = Counter(c.shown_stem for c in together if not c.hidden)
    namings = [naming for c in together for naming in _namings(c, in_sight[c.shown_stem] > 1)]
    return sorted(namings, key=lambda naming: naming.seen)
