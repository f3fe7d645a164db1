"""Counters, and the uses of abilities."""

from collections.abc import Container
from typing import Literal

from encounters.model.abilities import Reserve
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused
from encounters.model.events.abilities import Spent
from encounters.model.text import name_key
from encounters.rules.play import Play, Who


def change_left(play: Play, who: int, reserve: Reserve, by: int, cause: Literal["gm", "use", "renewal"]) -> None:
    """Spend some, or give some back up to the maximum."""
    c, most = play.battle.combatants[who], reserve.allowance.most
    if c.left(reserve) + by < 0:
        raise Refused(f"{c.name} has {c.left(reserve) or 'no'} {reserve.name} left; refresh or spend -1 gives it back")
    play.record(Spent(who, reserve.name, min(most, c.left(reserve) + by), most, cause))


def spend(play: Play, who: int, reserve: Reserve, amount: int | None) -> None:
    change_left(play, who, reserve, -1 if amount is None else -amount, "gm")


def refresh(play: Play, who: Who, name: str | None) -> None:
    def wanted(c: Combatant) -> list[Reserve]:
        return [r for r in c.entrant.block.reserves if name is None or name_key(r.name) == name_key(name)]

    def objection(c: Combatant) -> str | None:
        return None if wanted(c) else f"{c.name} has no {name or 'counter or ability with uses'}"

    for c in play.each(who.as_group_if_several(), objection):
        for reserve in wanted(c):
            if c.left(reserve) < reserve.allowance.most:
                change_left(play, c.id, reserve, reserve.allowance.most, "gm")


def renew(play: Play, c: Combatant, renewals: Container[str]) -> None:
    """Fill what comes back at such a time."""
    if not c.spent:
        return
    for reserve in c.entrant.block.reserves:
        if reserve.allowance.renews in renewals and c.left(reserve) < reserve.allowance.most:
            change_left(play, c.id, reserve, reserve.allowance.most, "renewal")
