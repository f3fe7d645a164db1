"""Every event that a log of the fifth-edition game can hold."""

from typing import ClassVar, Literal

from msgspec.structs import asdict, replace

from encounters.games.fifth_edition.model.abilities import FifthAbility, Reaction
from encounters.games.fifth_edition.model.battle import FifthBattle, FifthOpening
from encounters.games.fifth_edition.model.conditions import TimedCondition
from encounters.games.fifth_edition.model.creature import FifthEntrant, Shape, Vitals
from encounters.games.fifth_edition.model.stats import Stats
from encounters.games.fifth_edition.model.terms import D20, Result, Save, death_save_succeeds
from encounters.model.abilities import Reserve
from encounters.model.events import (
    Aimed,
    Bookkeeping,
    CaughtUp,
    Earned,
    Event,
    Fate,
    Joined,
    Marked,
    Preliminary,
    Rest,
    RosterEdit,
    SettingsChanged,
    SharedEvent,
    SheetChanged,
    Used,
)
from encounters.model.holdings import Holdings
from encounters.model.terms import Count, Id, Rating, Whole


class OnlyTold(Event, frozen=True):
    """Something that is told of a combatant, and changes nothing."""

    who: Id

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle.expect(self.who)
        return battle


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


class Attacked(Aimed, frozen=True, tag="attacked"):
    name: str
    roll: D20
    ac: Whole
    result: Result

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle.expect(max(self.who, self.target))
        if self.who in battle.acting and self.who not in battle.attacked:
            return replace(battle, attacked=(*battle.attacked, self.who))
        return battle


class Tallied(OnlyTold, frozen=True, tag="tallied"):
    """What a step of many attacks did to one target."""

    attacks: Count
    hits: Count
    damage: Count
    left: Vitals


class Checked(OnlyTold, Bookkeeping, frozen=True, tag="checked"):
    """An ability check. `skill` may be an ability."""

    skill: str
    roll: D20
    dc: Rating | None = None

    @property
    def failed(self) -> bool:
        return self.dc is not None and self.roll.total < self.dc


class Saved(Event, frozen=True, tag="saved"):
    """A saving throw. With no `roll`, a condition failed it. `about` is the condition that it is to end or to keep."""

    who: Id
    save: Save
    roll: D20 | None
    made: bool
    about: str = ""
    secret: bool = False
    # It failed, and legendary resistance made it.
    resisted: bool = False
    # It is a foe's, to stay at 1 HP.
    fortitude: bool = False

    def apply(self, battle: FifthBattle) -> FifthBattle:
        c = battle.combatants[self.who]
        return battle.having(replace(c, resisting=c.resisting - 1)) if self.resisted else battle


class Cast(Used, frozen=True, tag="cast"):
    """A spell is cast or, with `again`, acts once more. `level` is given only if it is above the spell's own."""

    level: Count = 0
    option: str = ""
    again: bool = False
    # Its blows are darts, which Shield would have stopped.
    darts: bool = False

    def deed(self, named: bool) -> str:
        if not named:
            return "keeps up a spell" if self.again else "casts a spell"
        details = ", ".join(filter(None, (f"level {self.level}" if self.level else "", self.option)))
        return f"{'repeats' if self.again else 'casts'} {self.name}" + (f" ({details})" if details else "")


class Withstood(OnlyTold, frozen=True, tag="withstood"):
    """A spell does nothing to someone, with no roll."""

    why: str


class Resisting(Event, frozen=True, tag="resisting"):
    """A legendary resistance is spent ahead: the next failed save succeeds."""

    who: Id

    def apply(self, battle: FifthBattle) -> FifthBattle:
        c = battle.combatants[self.who]
        return battle.having(replace(c, resisting=c.resisting + 1))


class Reacted(Bookkeeping, frozen=True, tag="reacted"):
    """Someone spends their reaction, `again` if it was spent already. With no `reaction`, it goes on an ability."""

    carries: ClassVar[bool] = False

    who: Id
    reaction: Reaction | None = None
    again: bool = False
    # The condition that should have kept them from it.
    despite: str = ""

    def apply(self, battle: FifthBattle) -> FifthBattle:
        return battle.having(replace(battle.combatants[self.who], reacted=True))


class Readied(Bookkeeping, frozen=True, tag="readied"):
    """These now wait for the next blow, or the next ability. The last may be `new`."""

    who: Id
    readied: tuple[Reaction, ...]
    new: bool = False

    def apply(self, battle: FifthBattle) -> FifthBattle:
        return battle.having(replace(battle.combatants[self.who], readied=self.readied))


class Countered(OnlyTold, frozen=True, tag="countered"):
    """What was just used has no effect."""

    name: str


class RechargeRolled(OnlyTold, frozen=True, tag="recharge_rolled"):
    name: str
    face: Count
    needed: Count
    typed: bool = False

    @property
    def recharged(self) -> bool:
        return self.face >= self.needed


class Unaffected(OnlyTold, Bookkeeping, frozen=True, tag="unaffected"):
    """Someone was given a condition to which they are immune."""

    name: str


class LeftToGm(Bookkeeping, frozen=True, tag="left_to_gm"):
    """An ability was used, and no field plays this part of its text."""

    name: str
    text: str


class VitalsChanged(Event, frozen=True):
    """A change to someone's hit points or death saves. `left` is their state afterwards."""

    who: Id
    left: Vitals

    def apply(self, battle: FifthBattle) -> FifthBattle:
        was, left = battle.combatants[self.who], self.left
        return battle.having(replace(was, raised=was.raised_with(left.status), **asdict(left)))


class VitalsEdited(VitalsChanged, frozen=True):
    """A change that is no blow."""

    fights: ClassVar[bool] = False


class Damaged(VitalsChanged, frozen=True, tag="damaged"):
    """One blow. `felled` marks the one that took the last hit point. `defences` says what changed its amount."""

    amount: Count
    working: str = ""
    defences: str = ""
    felled: bool = False
    by: Id | None = None
    # It stops the next turn's regeneration.
    sears: bool = False

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle = VitalsChanged.apply(self, battle)
        return battle.having(replace(battle.combatants[self.who], seared=True)) if self.sears else battle

    @property
    def fate(self) -> Fate | None:
        if self.left.status == "dead":
            return "death"
        return "fall" if self.felled else None


class DeathSaved(VitalsChanged, frozen=True, tag="death_saved"):
    roll: D20

    @property
    def made(self) -> bool:
        return death_save_succeeds(self.roll.face, self.roll.total)

    @property
    def fate(self) -> Fate | None:
        if self.left.status == "dead":
            return "death"
        return "return" if self.left.hp or self.left.stable else None


class Healed(VitalsEdited, frozen=True, tag="healed"):
    amount: Count


class VitalsSet(VitalsEdited, frozen=True, tag="vitals_set"):
    by_hand: ClassVar[bool] = True

    cause: Literal["temp", "stabilize", "revive", "rest", "gm", "exhaustion"]

    @property
    def fate(self) -> Fate | None:
        if self.cause == "exhaustion":
            return "death"
        return "return" if self.cause in ("stabilize", "revive") else None


class Regenerated(VitalsChanged, frozen=True, tag="regenerated"):
    """As a turn starts. If it was `stopped`, the undying at 0 HP are dead."""

    amount: Count
    stopped: bool = False
    rose: bool = False

    @property
    def fate(self) -> Fate | None:
        if self.left.status == "dead":
            return "death"
        return "return" if self.rose else None

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle = VitalsChanged.apply(self, battle)
        return battle.having(replace(battle.combatants[self.who], seared=False))


class MaximumChanged(VitalsEdited, frozen=True, tag="maximum_changed"):
    """Someone's maximum HP is `most`, until a long rest."""

    by_hand: ClassVar[bool] = True

    most: Count
    cause: Literal["drain", "gm", "rest"]

    @property
    def fate(self) -> Fate | None:
        return None if self.most else "death"

    def apply(self, battle: FifthBattle) -> FifthBattle:
        battle = VitalsChanged.apply(self, battle)
        c = battle.combatants[self.who]
        change = c.max_change + self.most - c.stats.hp
        return battle.having(replace(c, stats=replace(c.stats, hp=self.most), max_change=change))


class Reminded(OnlyTold, Bookkeeping, frozen=True, tag="reminded"):
    """The moment has come for a trait that the GM must apply."""

    name: str
    text: str


class StatsSet(RosterEdit, frozen=True, tag="stats_set"):
    who: Id
    field: str
    stats: Stats

    def apply(self, battle: FifthBattle) -> FifthBattle:
        return battle.seating([battle.with_words(replace(battle.combatants[self.who], stats=self.stats))])


class BlockSet(RosterEdit, frozen=True, tag="block_set"):
    """`set` has changed the ability called `attack` or, if that is empty, the counters."""

    who: Id
    abilities: tuple[FifthAbility, ...]
    counters: tuple[Reserve, ...]
    attack: str = ""

    def apply(self, battle: FifthBattle) -> FifthBattle:
        c = battle.combatants[self.who]
        block = replace(c.own_block, abilities=self.abilities, counters=self.counters)
        return battle.having(replace(c, changed_block=block))


class Shaped(RosterEdit, frozen=True, tag="shaped"):
    """Someone takes a shape or, with none, their own. `temp` is their temporary HP afterwards."""

    who: Id
    shape: Shape | None
    temp: Count

    def apply(self, battle: FifthBattle) -> FifthBattle:
        return battle.having(replace(battle.combatants[self.who].in_shape(self.shape), temp=self.temp))


class Looted(Event, frozen=True, tag="looted"):
    who: Id
    found: Holdings

    def apply(self, battle: FifthBattle) -> FifthBattle:
        looted = battle.having(replace(battle.combatants[self.who], looted=True))
        return replace(looted, loot=battle.loot + self.found)


class Rested(Rest, frozen=True, tag="rested"):
    length: Literal["short", "long"]

    @property
    def is_long(self) -> bool:
        return self.length == "long"


OwnEvent = (
    InitiativeSet
    | Moved
    | RoundBegan
    | TurnBegan
    | TurnMissed
    | Rested
    | Attacked
    | Saved
    | Withstood
    | Resisting
    | Reacted
    | Readied
    | Countered
    | RechargeRolled
    | Unaffected
    | LeftToGm
    | Damaged
    | DeathSaved
    | Healed
    | VitalsSet
    | StatsSet
    | Regenerated
    | MaximumChanged
    | Reminded
    | Tallied
    | Checked
    | BlockSet
    | Shaped
    | Resumable
    | TurnResumed
    | Looted
)
FifthEvent = (
    OwnEvent
    | SharedEvent
    | Cast
    | Joined[FifthEntrant]
    | SheetChanged[FifthEntrant]
    | SettingsChanged[FifthOpening]
    | CaughtUp[FifthEntrant]
    | Marked[TimedCondition]
    | Earned
)
