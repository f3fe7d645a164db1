"""What carries of a hero from one log to the next: each log's net change."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from encounters.model.abilities import Condition
from encounters.model.battle import Opening
from encounters.model.combatant import Carried, Entrant
from encounters.model.events import CaughtUp, Event, PurseCaughtUp
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.terms import Frozen
from encounters.rules.game_rules import GameRules
from encounters.rules.play import Play


def _health_after(so_far: Carried, began: Entrant, after: Carried) -> Carried:
    before = began.bearable(began.harm).health
    after = after.health
    now = began.bearable(so_far).health
    if after == before:
        return so_far.health
    dies = after.dead and not before.dead
    revived = now.dead and before.dead and not after.dead
    if now == before or dies or revived:
        return after
    if now.dead or after.dead:
        # No log undoes a death that it never knew of, or repeats one that has been taken back.
        return so_far.health
    return began.net_change(now, before, after)


def _spent_after(so_far: Carried, began: Entrant, after: Carried) -> tuple[tuple[str, int], ...]:
    if after.spent == began.harm.spent:
        return so_far.spent
    spent = Counter(dict(so_far.spent)) + Counter(dict(after.spent)) - Counter(dict(began.harm.spent))
    most = {reserve.name: reserve.allowance.most for reserve in began.block.reserves}
    return tuple(sorted((name, min(amount, most.get(name, amount))) for name, amount in spent.items()))


def _conditions_after(so_far: Carried, before: Carried, after: Carried) -> tuple[Condition, ...]:
    ended = {c.name for c in before.conditions if c not in after.conditions}
    kept = {c.name: c for c in so_far.conditions if c.name not in ended}
    given = {c.name: c for c in after.conditions if c not in before.conditions}
    return tuple((kept | given).values())


def carried(so_far: Carried, began: Entrant, after: Carried) -> Carried:
    """A hero's harm once a log has taken them from how they `began` to `after`. Other logs had left it at `so_far`."""
    if so_far == began.harm == began.bearable(so_far):
        return after
    return replace(
        _health_after(so_far, began, after),
        spent=_spent_after(so_far, began, after),
        conditions=_conditions_after(so_far, began.harm, after),
        belongings=so_far.belongings + after.belongings - began.harm.belongings,
    )


def entering(hero: Entrant, opening: Opening, rules: GameRules[Any, Any]) -> Entrant:
    """A hero with the status that their harm gives them in a battle."""
    return replace(hero, status="dead" if hero.harm.dead else rules.status_on_arrival(hero.harm, opening))


def unhurt(opening: Opening) -> Opening | None:
    """An opening whose living heroes are unhurt, with all their uses; None if they are so already."""
    entrants = []
    for entrant in opening.entrants:
        fresh = replace(entrant, harm=replace(entrant.harm.rested(), conditions=()), status="active")
        entrants.append(entrant if entrant.harm.dead else fresh)
    return None if tuple(entrants) == opening.entrants else replace(opening, entrants=tuple(entrants))


class PartyChanges(Frozen, frozen=True):
    """What other logs have changed since a battle began: the `heroes` as they now are, and the `purse` by amounts."""

    heroes: tuple[Entrant, ...] = ()
    purse: Holdings = NOTHING

    def __bool__(self) -> bool:
        return bool(self.heroes or self.purse)

    @classmethod
    def taken_in_by(cls, events: Sequence[Event]) -> "PartyChanges":
        heroes = tuple(event.entrant for event in events if isinstance(event, CaughtUp))
        return cls(heroes, sum((event.change for event in events if isinstance(event, PurseCaughtUp)), NOTHING))


def catch_up(play: Play, changes: PartyChanges) -> None:
    party = {c.entrant.key: c for c in play.battle.combatants if c.entrant.of_party}
    for entrant in changes.heroes:
        hero = party[entrant.key]
        harm = carried(entrant.harm, hero.entrant, hero.harm)
        now = entering(replace(entrant, harm=harm), play.battle.opening, play.rules)
        play.record(CaughtUp(hero.id, entrant, now))
    if changes.purse:
        play.record(PurseCaughtUp(changes.purse))
