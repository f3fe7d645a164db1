"""The events that every game shares."""

from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec.structs import replace

from encounters.model.abilities import Condition
from encounters.model.battle import Award, Battle, Loss, Opening
from encounters.model.combatant import Entrant
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.terms import Count, Frozen, Id, Outcome, Side, Status, Whole

B = TypeVar("B", bound=Battle)
# A game's own kinds of condition, entrant and opening.
T = TypeVar("T", bound=Condition, covariant=True)
N = TypeVar("N", bound=Entrant, covariant=True)
Op = TypeVar("Op", bound=Opening, covariant=True)
# A `return` is from the edge of death or beyond it: waking, becoming stable, or being revived.
Fate = Literal["fall", "death", "return"]


class Event(Frozen, frozen=True, tag_field="event", omit_defaults=True):
    """Something that happened. It holds its results, so applying it neither rolls nor decides."""

    # It is part of a fight, and not of the bookkeeping that can also come before one.
    fights: ClassVar[bool] = True
    # What it changes is carried from one battle to the next.
    carries: ClassVar[bool] = True
    # It moves the game's clock.
    moves_on: ClassVar[bool] = False
    # The GM set someone's state directly, as `set` does, with no blow or healing behind it.
    by_hand: ClassVar[bool] = False

    @property
    def fate(self) -> Fate | None:
        """Whether this event is someone's fall, death or return. One made `by_hand` may not know."""
        return None

    def apply(self, battle: Any) -> Any:
        """The battle after this event, which is of the event's own game. Some are only for the record."""
        return battle

    def is_action(self, battle: Any) -> bool:
        """Whether this event, in that battle, means that someone has acted."""
        return self.fights


class Bookkeeping(Event, frozen=True):
    """An event that starts no fight."""

    fights: ClassVar[bool] = False


class Preliminary(Event, frozen=True):
    """Part of a fight, but nobody's action: initiative, for instance."""

    def is_action(self, battle: Any) -> bool:
        return False


class Aimed(Event, frozen=True):
    """An attack of one combatant on another."""

    who: Id
    target: Id


def evolve(battle: B, events: Iterable[Event]) -> B:
    """The battle after `events`. The one given is left as it was."""
    for event in events:
        if not battle.anyone_acted and event.is_action(battle):
            battle = replace(battle, anyone_acted=True).with_sides_met(battle.roster)
        battle = event.apply(battle)
    return battle


class Used(Event, frozen=True, tag="used"):
    """An ability or an item is used. `told` is what players learn: its name, only that it was used, or nothing."""

    who: Id
    name: str
    targets: tuple[Id, ...]
    told: Literal["name", "seen", "nothing"]

    def deed(self, named: bool) -> str:
        """What its user does, in words."""
        return f"uses {self.name if named else 'an ability'}"

    def apply(self, battle: B) -> B:
        battle.expect(max((self.who, *self.targets)))
        return battle


class Spent(Bookkeeping, frozen=True, tag="spent"):
    """A counter, or an ability's uses, now has so many `left` of its `most`."""

    who: Id
    name: str
    left: Count
    most: Count
    cause: Literal["gm", "use", "renewal"]

    def apply(self, battle: B) -> B:
        c = battle.combatants[self.who]
        amounts = dict(c.spent) | {self.name: self.most - self.left}
        spent = sorted((name, amount) for name, amount in amounts.items() if amount > 0)
        return battle.having(replace(c, spent=tuple(spent)))


class UsedUp(Event, frozen=True, tag="used_up"):
    """One of an item is gone from the user's own belongings, the party's, or the loot."""

    who: Id
    item: str
    source: Literal["own", "party", "loot"]

    def apply(self, battle: B) -> B:
        one, user = Holdings(items={self.item: 1}), battle.combatants[self.who]
        if self.source == "own":
            return battle.having(replace(user, belongings=user.belongings - one))
        return replace(battle, **{self.source: getattr(battle, self.source) - one})


def _with_condition(battle: B, who: int, name: str, new: Condition | None) -> B:
    """The battle with the condition of that name replaced, added or, with no `new` one, gone."""
    bearer = battle.combatants[who]
    by_name = {c.name: c for c in bearer.conditions}
    if new:
        by_name[name] = new
    else:
        by_name.pop(name, None)
    modifier = sum(condition.modifier for condition in by_name.values())
    return battle.having(replace(bearer, conditions=tuple(by_name.values()), modifier=modifier))


class Marked(Bookkeeping, Generic[T], frozen=True, tag="marked"):
    """A condition is given. The `cause` is `gm`, a word of the game's, or `countdown`, which is not narrated."""

    who: Id
    condition: T
    cause: str

    def apply(self, battle: B) -> B:
        if self.condition.name not in battle.conditions_used:
            battle = replace(battle, conditions_used=(*battle.conditions_used, self.condition.name))
        return _with_condition(battle, self.who, self.condition.name, self.condition)


class Unmarked(Bookkeeping, frozen=True, tag="unmarked"):
    """A condition ends. The `cause` is `gm`, `expired`, a word of the game's, or `moot`, which is not narrated."""

    who: Id
    name: str
    cause: str
    secret: bool = False

    def apply(self, battle: B) -> B:
        return _with_condition(battle, self.who, self.name, None)


class ConditionActed(Event, frozen=True, tag="condition_acted"):
    """What follows is the work of a condition."""

    who: Id
    name: str
    secret: bool = False

    def apply(self, battle: B) -> B:
        battle.expect(self.who)
        return battle


class Rolled(Bookkeeping, frozen=True, tag="rolled"):
    """Dice notation rolled for an amount or for its own sake."""

    notation: str
    working: str
    total: Whole
    label: str = ""


class Rest(Bookkeeping, frozen=True):
    """The party rests. A long rest also cancels, in the ledger, the harm of the logs before it."""

    @property
    def is_long(self) -> bool:
        return True

    def apply(self, battle: B) -> B:
        for hero in battle.side("hero"):
            if self.is_long and hero.status != "dead":
                battle = battle.having(replace(hero, rested=True))
        return battle


class Ended(Event, frozen=True, tag="ended"):
    outcome: Outcome

    def apply(self, battle: B) -> B:
        return battle.ended(self.outcome)


class Reopened(Event, frozen=True, tag="reopened"):
    """The ending no longer stands: its XP and its forfeit are taken back."""

    def apply(self, battle: B) -> B:
        for award in battle.awards:
            hero = battle.combatants[award.who]
            battle = battle.having(replace(hero, xp=hero.xp - award.xp))
        for loss in battle.losses:
            if loss.forfeit:
                battle = battle.carrying(loss.hero, loss.goods)
        losses = tuple(loss for loss in battle.losses if not loss.forfeit)
        return replace(battle, outcome=None, awards=(), losses=losses)


class Adopted(Event, frozen=True, tag="adopted"):
    """This branch now counts in place of the battle it came from."""

    def apply(self, battle: B) -> B:
        return replace(battle, adopted=True)


class RosterEdit(Bookkeeping, frozen=True):
    """A change to who is in this one battle, or as what."""

    carries: ClassVar[bool] = False


class Joined(RosterEdit, Generic[N], frozen=True, tag="joined"):
    entrants: tuple[N, ...]

    def apply(self, battle: B) -> B:
        return battle.joined_by(self.entrants)


class Removed(RosterEdit, frozen=True, tag="removed"):
    who: Id

    def apply(self, battle: B) -> B:
        c = battle.combatants[self.who]
        heroes = tuple(who for who in battle.heroes if who != c.id)
        foes = tuple(who for who in battle.foes if who != c.id)
        battle = replace(battle.having(replace(c, removed=True)), heroes=heroes, foes=foes)
        return battle.after_departure_from(c.side)


class Renamed(RosterEdit, frozen=True, tag="renamed"):
    who: Id
    name: str
    was: str

    def apply(self, battle: B) -> B:
        return battle.naming(replace(battle.combatants[self.who], name=self.name))


class Turned(RosterEdit, frozen=True, tag="turned"):
    who: Id
    side: Side
    ally: bool

    def apply(self, battle: B) -> B:
        before = battle.combatants[self.who]
        after = replace(before, side=self.side, ally=self.ally)
        return battle.having(after).reordered().after_departure_from(before.side).with_sides_met([after])


class Hid(RosterEdit, frozen=True, tag="hid"):
    who: Id

    def apply(self, battle: B) -> B:
        return battle.having(replace(battle.combatants[self.who], hidden=True))


class Revealed(RosterEdit, frozen=True, tag="revealed"):
    """A hidden foe comes into sight. `company` says that others of its name do so with it."""

    who: Id
    company: bool = False

    def apply(self, battle: B) -> B:
        return battle.naming(replace(battle.combatants[self.who], hidden=False), self.company)


class Noted(Bookkeeping, frozen=True, tag="noted"):
    text: str

    def apply(self, battle: B) -> B:
        return replace(battle, notes=(*battle.notes, self.text))


class NotesSet(RosterEdit, frozen=True, tag="notes_set"):
    who: Id
    text: str

    def apply(self, battle: B) -> B:
        return battle.having(replace(battle.combatants[self.who], notes=self.text))


class StatusChanged(Event, frozen=True, tag="status_changed"):
    who: Id
    status: Status

    def apply(self, battle: B) -> B:
        return battle.having(replace(battle.combatants[self.who], status=self.status))


class AliasSet(RosterEdit, frozen=True, tag="alias_set"):
    """With no alias, it is unmasked."""

    who: Id
    alias: str = ""

    def apply(self, battle: B) -> B:
        return battle.naming(replace(battle.combatants[self.who], alias=self.alias))


class Patch(Frozen, frozen=True):
    """Some whole lines of a file, and those that take their place."""

    old: str
    new: str

    def reversed(self) -> "Patch":
        return Patch(self.new, self.old)


SheetChange = Literal["recruited", "changed", "benched", "unbenched", "retired"]


class SheetChanged(Bookkeeping, Generic[N], frozen=True, tag="sheet_changed"):
    """Between battles, a hero's entry in campaign.yaml was changed by `patch`, which undo takes back.

    The `entrant` has the new sheet, and the harm and XP with which they came into this log.
    """

    who: Id
    entrant: N
    change: SheetChange
    patch: Patch
    was: str = ""
    details: str = ""

    def apply(self, battle: B) -> B:
        if self.who == len(battle.combatants):
            return battle.joined_by((self.entrant,))
        old = battle.combatants[self.who]
        # The hero arrives again with the new sheet, in the state that they are in now.
        new = replace(self.entrant, harm=old.harm, xp=old.xp, status=old.status).arrive(old.id)
        retired = self.change == "retired"
        new = replace(new, entrant=self.entrant, removed=retired)
        new = replace(new, raised=old.raised, granted=old.granted, rested=old.rested)
        battle = battle.having(new) if new.name == old.name else battle.naming(new)
        return battle.reordered()


class SettingsChanged(Bookkeeping, Generic[Op], frozen=True, tag="settings_changed"):
    """Between battles, the campaign's own `settings` were changed by `patch`, which undo takes back."""

    settings: Op
    patch: Patch
    details: str

    def apply(self, battle: B) -> B:
        was = battle.opening
        opening = replace(self.settings, name=was.name, entrants=was.entrants, party=was.party)
        return replace(battle, opening=opening.as_downtime()).reordered()


class CaughtUp(Bookkeeping, Generic[N], frozen=True, tag="caught_up"):
    """A paused battle takes in what other logs did to a hero. It is neither harm nor healing.

    The `entrant` is the hero as those logs left them, and `now` has this battle's changes on top.
    """

    who: Id
    entrant: N
    now: N

    def apply(self, battle: B) -> B:
        hero = battle.combatants[self.who].caught_up(self.entrant, self.now.harm, self.now.status)
        return battle.having(hero).reordered()


class PurseCaughtUp(Bookkeeping, frozen=True, tag="purse_caught_up"):
    """A paused battle takes in what other logs did to the party's holdings."""

    change: Holdings

    def apply(self, battle: B) -> B:
        return replace(battle, party=battle.party + self.change, taken_in=battle.taken_in + self.change)


class Handed(Bookkeeping, frozen=True, tag="handed"):
    """Goods pass between two heroes, or a hero and the party, which is None. Some may come out of the `loot`."""

    goods: Holdings
    giver: Id | None
    taker: Id | None
    loot: Holdings = NOTHING

    def apply(self, battle: B) -> B:
        battle = replace(battle, party=battle.party + self.loot, loot=battle.loot - self.loot)
        return battle.carrying(self.giver, -self.goods).carrying(self.taker, self.goods)


class XpChanged(Bookkeeping, frozen=True, tag="xp_changed"):
    who: Id
    xp: Whole

    def apply(self, battle: B) -> B:
        hero = battle.combatants[self.who]
        return battle.having(replace(hero, xp=hero.xp + self.xp, granted=hero.granted + max(0, self.xp)))


class Earned(XpChanged, frozen=True, tag="earned"):
    """XP for the battle, which reopening takes back."""

    def award(self) -> Award:
        return Award(self.who, self.xp)

    def apply(self, battle: B) -> B:
        hero, awards = battle.combatants[self.who], (*battle.awards, self.award())
        return replace(battle.having(replace(hero, xp=hero.xp + self.xp)), awards=awards)


class Gained(Bookkeeping, frozen=True, tag="gained"):
    """Goods for the party, the loot or a hero's `own`."""

    party: Holdings = NOTHING
    loot: Holdings = NOTHING
    own: Holdings = NOTHING
    hero: Id | None = None

    @property
    def goods(self) -> Holdings:
        return self.party + self.loot + self.own

    def apply(self, battle: B) -> B:
        battle = battle.carrying(self.hero, self.own)
        return replace(battle, party=battle.party + self.party, loot=battle.loot + self.loot)


class Lost(Bookkeeping, frozen=True, tag="lost"):
    loss: Loss

    def apply(self, battle: B) -> B:
        loss = self.loss
        battle = battle.carrying(loss.hero, -loss.own)
        battle = replace(battle, party=battle.party - loss.party, loot=battle.loot - loss.loot)
        return replace(battle, losses=(*battle.losses, loss))


# A game's own union adds `Earned` and the generic events, which hold its own records.
SharedEvent = (
    Ended
    | Reopened
    | Adopted
    | StatusChanged
    | Unmarked
    | Rolled
    | Removed
    | Renamed
    | Turned
    | Hid
    | Revealed
    | Noted
    | NotesSet
    | XpChanged
    | Gained
    | Lost
    | AliasSet
    | ConditionActed
    | Used
    | Spent
    | UsedUp
    | Handed
    | PurseCaughtUp
)


@cache
def is_shared(kind: type[Event]) -> bool:
    """Whether a kind of event is every game's, and not one game's own."""
    return issubclass(kind, SharedEvent | Joined | SheetChanged | SettingsChanged | CaughtUp | Marked)
