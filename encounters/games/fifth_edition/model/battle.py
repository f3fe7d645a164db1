"""The state of a battle in the fifth-edition game."""

from bisect import insort
from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from encounters.games.fifth_edition.model.abilities import FifthAbility
from encounters.games.fifth_edition.model.conditions import TimedCondition, everlasting
from encounters.games.fifth_edition.model.creature import Creature, FifthEntrant
from encounters.games.fifth_edition.model.spells import Spell
from encounters.games.fifth_edition.model.terms import COINAGE
from encounters.model import limits
from encounters.model.battle import Battle, Opening, Wave
from encounters.model.combatant import Combatant, Entrant
from encounters.model.holdings import Coinage
from encounters.model.terms import Outcome, Side
from encounters.rules.play import Play

_HEALING = {"": "2d4+2", "Greater": "4d4+4", "Superior": "8d4+8", "Supreme": "10d4+20"}
# Each has two names, such as Potion of Greater Healing and Potion of Healing (greater).
_POTIONS = tuple(
    FifthAbility(name=name, heal=heal)
    for grade, heal in _HEALING.items()
    for name in (f"Potion of {grade} Healing", f"Potion of Healing {grade}")
)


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
    # Logs of format 2 leave this out, and so keep a turn for each. `FifthFields.new_opening` sets it.
    group_turns: bool = False
    # The conditions that its files add to the known words.
    words: tuple[TimedCondition, ...] = ()

    @property
    def standard_usables(self) -> tuple[FifthAbility, ...]:
        return _POTIONS

    @property
    def downtime(self) -> bool:
        return self.between_battles

    def as_downtime(self) -> Self:
        return replace(self, between_battles=True)

    def begin(self) -> "FifthBattle":
        return FifthBattle(opening=self, party=self.party).joined_by(self.entrants)


def place_of(c: Creature) -> tuple[int, int, bool, int, bool, int]:
    """The sort key of the initiative order. In a tie the GM's moves come first, and hazards and foes lose."""
    return -(c.initiative or 0), c.rank, c.is_hazard, -c.stats.initiative_bonus, c.side == "foe", c.id


class FifthBattle(Battle[Creature], frozen=True, kw_only=True):
    """`had` holds those who get no further turn in this round. `seats` holds the ids in initiative order."""

    opening: FifthOpening
    seats: tuple[int, ...] = ()
    # Those whose turn it is, in order, and those of them who have attacked in it.
    acting: tuple[int, ...] = ()
    attacked: tuple[int, ...] = ()
    had: frozenset[int] = frozenset()
    # The last turn that was in the players' sight, its round, and the last round that they were told of.
    seen_acting: tuple[int, ...] = ()
    seen_round: int = 1
    told_round: int = 0
    # The turn in which the battle ended.
    last_acting: tuple[int, ...] = ()
    # Straight after a blow has ended the battle, the heroes who had left it. At any other time it is None.
    away: tuple[int, ...] | None = None

    @property
    def turn(self) -> int | None:
        """Who began the turn that is under way."""
        return self.acting[0] if self.acting else None

    def sharing_a_turn(self, c: Creature) -> list[Creature]:
        """It, and those who arrived with it as one and still share its side and its initiative, in order."""
        if not self.opening.group_turns or not (c.side == "foe" or c.summoned):
            return [c]
        everyone, first, last = self.combatants, c.id, c.id
        while first and everyone[first].entrant.with_last:
            first -= 1
        while last + 1 < len(everyone) and everyone[last + 1].entrant.with_last:
            last += 1
        present = [other for other in everyone[first : last + 1] if not other.removed]
        return sorted(
            [other for other in present if (other.side, other.initiative) == (c.side, c.initiative)], key=place_of
        )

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
        hazards = [c for c in joined.combatants[len(self.combatants) :] if c.is_hazard]
        return joined.seating(hazards) if hazards else joined

    def with_sides_met(self, combatants: Sequence[Combatant]) -> Self:
        return Battle.with_sides_met(self, [c for c in combatants if isinstance(c, Creature) and c.counts])

    def any_active(self, side: Side) -> bool:
        """Whether a side has anyone who keeps the battle open."""
        return any(self.combatants[who].fights_on for who in self._ids(side))

    def any_fighting(self, side: Side) -> bool:
        members = (self.combatants[who] for who in self._ids(side))
        return any(c.fights_on and not c.hidden for c in members)

    def reordered(self) -> Self:
        """A change of side can change a tie. A newcomer or a new sheet may use this battle's own words."""
        everyone = self.combatants
        # Between battles, the campaign's last word may just have been deleted.
        if self.opening.words or self.opening.downtime:
            everyone = tuple([self.with_words(c) if c.stats.always else c for c in everyone])
        seats = sorted(self.seats, key=lambda who: place_of(everyone[who]))
        return replace(Battle.reordered(self), combatants=everyone, seats=tuple(seats))

    @property
    def able_in_turn(self) -> list[Creature]:
        """Those whose turn it is, and who can take one."""
        return [c for who in self.acting if (c := self.combatants[who]).takes_turns and not c.removed]

    @property
    def in_turn(self) -> Creature | None:
        """Whose turn it is. Of a group it is the first who can take one, and it is never one who has been removed."""
        first = None
        for who in self.acting:
            if not (c := self.combatants[who]).removed:
                if c.takes_turns:
                    return c
                first = first or c
        return first

    @property
    def named_in_turn(self) -> list[Creature]:
        """Those by whose names the turn goes. One who falls in their own turn still has it."""
        c = self.in_turn
        return (self.able_in_turn or [c]) if c else []

    def ended(self, outcome: Outcome) -> Self:
        return replace(self, outcome=outcome, acting=(), seen_acting=(), last_acting=self.acting)

    def _acting_in_sight(self) -> tuple[int, ...]:
        return tuple([who for who in self.acting if not self.combatants[who].hidden])

    def noting_turn(self) -> Self:
        """This battle with its turn remembered, if it is in the players' sight."""
        seen = self._acting_in_sight()
        return replace(self, seen_acting=seen, seen_round=self.round) if seen else self

    def as_players_know_it(self) -> Self:
        """While only hidden foes have their turn, the turn before seems to go on."""
        if (seen := self._acting_in_sight()) == self.acting:
            return self
        return replace(self, acting=seen) if seen else replace(self, acting=self.seen_acting, round=self.seen_round)


FifthPlay = Play[FifthBattle]
