"""Reasons why a command cannot be for a combatant. Each gives the reason, or None."""

from typing import TypeVar

from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.rules.play import Play, Who


def anyone(_: Combatant) -> None:
    """No objection."""


def _state(combatant: Combatant) -> str:
    verb = "has" if combatant.status in ("left", "surrendered") else "is"
    return f"{combatant.name} {verb} {combatant.status}"


def unless_active(combatant: Combatant) -> str | None:
    if combatant.status == "active":
        return None
    return f"{_state(combatant)}; pick someone active, or revive first"


def unless_in_reach(combatant: Combatant) -> str | None:
    if combatant.in_reach:
        return None
    if combatant.status == "active":
        return f"{combatant.name} is no creature, and nothing can reach it; pick someone else"
    return f"{_state(combatant)}; pick someone else, or revive first"


def unless_hero(combatant: Combatant) -> str | None:
    return None if combatant.side == "hero" else f"{combatant.name} is a foe; pick a hero"


def unless_foe(combatant: Combatant) -> str | None:
    return None if combatant.side == "foe" else f"{combatant.name} is a hero; pick a foe"


def unless_present(battle: Battle, combatant: Combatant) -> str | None:
    """In the aftermath only heroes are hit, healed or rolled for."""
    if battle.over and combatant.side == "foe":
        return f"the battle is over; reopen it to deal with {combatant.name}"
    return None


def unless_earning(combatant: Combatant) -> str | None:
    if combatant.side == "hero" and combatant.ally:
        return f"{combatant.name} is an ally, and allies earn no XP"
    return unless_hero(combatant)


C = TypeVar("C", bound=Combatant)


def able_to_act(play: Play[Battle[C]], who: int) -> C:
    """That combatant if it can act, or else a refusal."""
    return play.one(who, lambda c: unless_present(play.battle, c) or unless_active(c))


def within_reach(play: Play[Battle[C]], who: Who) -> list[C]:
    """Those of `who` who can be hit, healed or rolled for; at least one, or a refusal."""
    return play.each(who, lambda c: unless_present(play.battle, c) or unless_in_reach(c))
