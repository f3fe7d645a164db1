"""The state of a battle in the fifth-edition game."""

from bisect import insort
from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from encounters.games.fifth_edition.abilities import FifthAbility, TimedCondition
from encounters.games.fifth_edition.creature import Creature, FifthEntrant
from encounters.games.fifth_edition.known_words import everlasting
from encounters.games.fifth_edition.spells import Spell
from encounters.games.fifth_edition.terms import COINAGE
from encounters.model import limits
from encounters.model.battle import Battle, Opening, Wave
from encounters.model.combatant import Entrant
from encounters.model.holdings import Coinage
from encounters.model.terms import Outcome, Side
from encounters.rules.play import Play


class FifthOpening(Opening, frozen=True, kw_only=True):
    game: ClassVar[str] = "5e"
    coinage: ClassVar[Coinage] = COINAGE

    entrants: Annotated[tuple[FifthEntrant, ...], Meta(max_length=limits.COMBATANTS)] = ()
    usables: tuple[FifthAbility, ...] = ()
    waves: tuple[Wave[FifthEntrant], ...] = ()
    # The spells that the campaign and the encounter add to the bundled ones.
    spells: tuple[Spell, ...] = ()
    milestones: bool = False
    between_battles: bool = False
    # The conditions that its files add to the known words.
    words: tuple[TimedCondition, ...] = ()

    @property
    def downtime(self) -> bool:
        return self.between_battles

    def as_downtime(self) -> Self:
        return replace(self, between_battles=True)

    def begin(self) -> "FifthBattle":
        return FifthBattle(opening=self, party=self.party).joined_by(self.entrants)


def place_of(c: Creature) -> tuple[int, int, int, bool, int]:
    """The sort key of the initiative order."""
    return -(c.initiative or 0), c.rank, -c.stats.initiative_bonus, c.side == "foe", c.id


class FifthBattle(Battle[Creature], frozen=True, kw_only=True):
    """`had` holds those who get no further turn in this round. `seats` holds the ids in initiative order."""

    opening: FifthOpening
    seats: tuple[int, ...] = ()
    turn: int | None = None
    had: frozenset[int] = frozenset()
    # The last turn that was in the players' sight, its round, and the last round that they were told of.
    seen_turn: int | None = None
    seen_round: int = 1
    told_round: int = 0

    @property
    def order(self) -> list[Creature]:
        """All who have an initiative."""
        return [c for who in self.seats if not (c := self.combatants[who]).removed]

    def seating(self, changed: Sequence[Creature]) -> Self:
        """This battle with some combatants changed, in ways that may move them in the order."""
        everyone, moved = list(self.combatants), {c.id for c in changed}
        seats = [who for who in self.seats if who not in moved]
        for c in changed:
            everyone[c.id] = c
            if c.initiative is not None:
                insort(seats, c.id, key=lambda who: place_of(everyone[who]))
        return replace(self, combatants=tuple(everyone), seats=tuple(seats))

    def with_words(self, c: Creature) -> Creature:
        """A combatant whose `always` has the terms of this battle's words."""
        return replace(c, always=everlasting(c.stats.always, self.opening.words))

    def joined_by(self, entrants: tuple[Entrant, ...]) -> Self:
        joined = Battle.joined_by(self, entrants)
        if not self.opening.words:
            return joined
        return replace(
            joined, combatants=tuple([self.with_words(c) if c.stats.always else c for c in joined.combatants])
        )

    def any_active(self, side: Side) -> bool:
        """Whether a side has anyone who keeps the battle open."""
        return any(self.combatants[i].fights_on for i in self._ids(side))

    def any_fighting(self, side: Side) -> bool:
        return any(self.combatants[i].fights_on and not self.combatants[i].hidden for i in self._ids(side))

    def reordered(self) -> Self:
        """A change of side can change a tie."""
        seats = sorted(self.seats, key=lambda who: place_of(self.combatants[who]))
        return replace(Battle.reordered(self), seats=tuple(seats))

    @property
    def in_turn(self) -> Creature | None:
        """Whose turn it is, unless that one has been removed."""
        if self.turn is None or self.combatants[self.turn].removed:
            return None
        return self.combatants[self.turn]

    def ended(self, outcome: Outcome) -> Self:
        return replace(self, outcome=outcome, turn=None, seen_turn=None)

    def noting_turn(self) -> Self:
        """This battle with its turn remembered, if it is in the players' sight."""
        if self.turn is None or self.combatants[self.turn].hidden:
            return self
        return replace(self, seen_turn=self.turn, seen_round=self.round)

    def as_players_know_it(self) -> Self:
        """While a hidden foe has its turn, the turn before seems to go on."""
        if self.turn is None or not self.combatants[self.turn].hidden:
            return self
        return replace(self, turn=self.seen_turn, round=self.seen_round)


FifthPlay = Play[FifthBattle]
