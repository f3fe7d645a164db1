"""The GM's last word: setting any field of a combatant."""

from typing import Any

from msgspec.structs import replace

from encounters.model import limits
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, quoted
from encounters.model.events import NotesSet, PoolsSet, Renamed, StatsSet, Turned, XpChanged
from encounters.model.terms import Frozen, Side, Status
from encounters.model.text import name_key
from encounters.rules.damage import status_with
from encounters.rules.play import Play, Who, anyone, only, unless_foe, unless_hero, unless_in_reach
from encounters.rules.table import hide


class Change(Frozen, frozen=True):
    """A signed value: so much more, or less."""

    by: int


def _after_change(c: Combatant, field: str, change: Change) -> Any:
    own = field in ("agility", "endurance", "wounds", "xp")
    now = getattr(c, field) if own else getattr(c.stats, field.removeprefix("max_"))
    value = now + change.by
    if field == "xp" and value < 0 < -change.by:
        raise Refused(f"{c.name} has only {c.xp} XP to spend")
    if value > (most := limits.RATING if field in ("armor", "tier") else limits.NUMBER):
        raise Refused(f"{field} is at most {most:,}")
    return (max(0, value), None) if field in ("agility", "endurance") else max(0, value)


def _unless_earning(c: Combatant) -> str | None:
    return unless_hero(c) or (f"{c.name} is an ally, and allies earn no XP" if c.ally else None)


def set_field(play: Play, who: Who, field: str, given: Any) -> None:
    """No challenge follows a change made here. A pool's value is what remains and its maximum."""
    if field == "name" and len(who.ids) > 1:
        raise Refused("names must differ; rename one combatant at a time")
    objections = {"side": unless_in_reach, "ally": unless_in_reach, "hidden": unless_foe, "xp": _unless_earning}
    for c in play.each(who, objections.get(field, anyone)):
        value = _after_change(c, field, given) if isinstance(given, Change) else given
        match field:
            case "name":
                _rename(play, c, value)
            case "notes":
                play.record(NotesSet(c.id, value))
            case "side":
                _turn(play, c, value, value == "hero" and (c.ally or not c.entrant.of_party))
            case "ally":
                _turn(play, c, "hero" if value else c.side, value)
            case "hidden" if value:
                hide(play, only(c.id))
            case "hidden":
                play.reveal(c)
            case "xp":
                play.record(XpChanged(c.id, value - c.xp))
            case "wounds":
                _set_wounds(play, c, value, None if c.in_reach else c.status)
            case "status":
                _set_status(play, c, value)
            case "agility" | "endurance":
                left, most = value
                _set_pool(play, c, field, left, max(left, getattr(c.stats, field)) if most is None else most)
            case "max_agility" | "max_endurance":
                pool = field.removeprefix("max_")
                _set_pool(play, c, pool, max(0, value - getattr(c.harm, pool)), value)
            case _:
                play.record(StatsSet(c.id, field, replace(c.stats, **{field: value})))


def _rename(play: Play, c: Combatant, name: str) -> None:
    if any(other.id != c.id and name_key(other.name) == name_key(name) for other in play.battle.roster):
        raise Refused(f"someone is already called {quoted(name)}; pick another name")
    play.record(Renamed(c.id, name, c.name))


def _turn(play: Play, c: Combatant, side: Side, ally: bool) -> None:
    if side == "hero":
        play.reveal(c)
    play.record(Turned(c.id, side, ally))
    if (status := status_with(c.wounds, side, play.battle.opening.rules)) != c.status:
        play.record(PoolsSet(c.id, c.agility, c.endurance, c.wounds, status))


def _set_wounds(play: Play, c: Combatant, wounds: int, status: Status | None) -> None:
    status = status or status_with(wounds, c.side, play.battle.opening.rules)
    if status in ("down", "surrendered"):
        play.reveal(c)
    play.record(PoolsSet(c.id, c.agility, c.endurance, wounds, status))


def _set_status(play: Play, c: Combatant, status: Status) -> None:
    if status == "dead" and c.side == "foe":
        raise Refused(f"only heroes are marked dead; set {c.name} down")
    if status == "surrendered" and c.side == "hero":
        raise Refused("only foes surrender; end defeat gives up the battle")
    if status in ("active", "down"):
        _set_wounds(play, c, max(1, c.wounds) if status == "down" else 0, None)
    else:
        _set_wounds(play, c, c.wounds, status)


def _set_pool(play: Play, c: Combatant, pool: str, left: int, most: int) -> None:
    if most != getattr(c.stats, pool):
        play.record(StatsSet(c.id, pool, replace(c.stats, **{pool: most})))
    play.record(replace(PoolsSet(c.id, c.agility, c.endurance, c.wounds, c.status), **{pool: left}))
