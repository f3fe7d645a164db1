"""The events of initiative, rounds and turns."""

from typing import ClassVar

from msgspec.structs import replace

from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.terms import D20
from encounters.model.events import (
    Bookkeeping,
    Event,
    Preliminary,
)
from encounters.model.terms import Id, Whole


class InitiativeSet(Preliminary, frozen=True, tag="initiative_set"):
    """Those who share a `roll` each add their own bonus to it."""

    initiatives: tuple[tuple[Id, Whole], ...]
    roll: D20 | None = None

    def apply(self, battle: FifthBattle) -> FifthBattle:
        everyone = battle.combatants
        return battle.seating([replace(everyone[who], initiative=count, rank=0) for who, count in self.initiatives])


class Moved(Preliminary, frozen=True, tag="moved"):
    """`who` moves `past` another and takes their initiative. `tied` is the new order of all on that count."""

    who: Id
    past: Id
    earlier: bool
    tied: tuple[Id, ...]

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle.expect(self.who)
        everyone, ranks = battle.combatants, enumerate(self.tied, -len(self.tied))
        count = everyone[self.past].initiative
        return battle.seating([replace(everyone[who], initiative=count, rank=rank) for rank, who in ranks])


class RoundBegan(Preliminary, frozen=True, tag="round_began"):
    round: Whole
    reopened: bool = False

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle = battle.noting_turn()
        seen_round = self.round if self.reopened else battle.seen_round
        return replace(battle, round=self.round, acting=(), had=frozenset(), seen_round=seen_round, away=None)


class TurnBegan(Event, frozen=True, tag="turn_began"):
    """`opens` marks the first turn of a round that the players can see.

    If a `group` shares the turn, it is all of them in order, and `who` is the first of them who is in sight.
    """

    moves_on: ClassVar[bool] = True

    who: Id
    opens: bool = False
    group: tuple[Id, ...] = ()

    def apply(self, battle: FifthBattle) -> FifthBattle:
        acting = self.group or (self.who,)
        for who in acting:
            if (c := battle.combatants[who]).reacted:
                battle = battle.having(replace(c, reacted=False))
        told_round = battle.round if self.opens else battle.told_round
        had = battle.had.union(acting)
        begun = replace(battle.noting_turn(), acting=acting, attacked=(), had=had, told_round=told_round)
        return begun.noting_turn()

    def is_action(self, battle: FifthBattle) -> bool:
        """Any turn but the first means that the one before it was taken."""
        return battle.turn is not None or battle.round > 1


class TurnMissed(Preliminary, frozen=True, tag="turn_missed"):
    """Someone has no turn in this round. `late` means that they arrived after their place in the order."""

    who: Id
    late: bool = False

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle.expect(self.who)
        return replace(battle, had=battle.had | {self.who})


class Resumable(Bookkeeping, frozen=True, tag="resumable"):
    """A blow has ended the battle, and reviving a foe would resume it. With None, that moment has passed.

    `away` holds the heroes who had left, and whom the ending brought back.
    """

    away: tuple[Id, ...] | None

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle.expect(max(self.away or (0,)))
        return replace(battle, away=self.away)


class TurnResumed(Preliminary, frozen=True, tag="turn_resumed"):
    """The battle goes on in the turn in which it ended."""

    def apply(self, battle: FifthBattle) -> FifthBattle:
        return replace(battle, acting=battle.last_acting, away=None).noting_turn()
