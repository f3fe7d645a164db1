"""Who can act, and who can be acted on. In the aftermath that is only heroes."""

from typing import TypeVar

from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.rules.objections import unless_active, unless_in_reach, unless_present
from encounters.rules.play import Play, Who

C = TypeVar("C", bound=Combatant)


def able_to_act(play: Play[Battle[C]], who: int) -> C:
    """One combatant, or a refusal."""
    return play.one(who, lambda c: unless_present(play.battle, c) or unless_active(c))


def within_reach(play: Play[Battle[C]], who: Who) -> list[C]:
    """Those of `who` who can be hit, healed or rolled for; at least one, or a refusal."""
    return play.each(who, lambda c: unless_present(play.battle, c) or unless_in_reach(c))
