"""Setting a combatant's pools, wounds, status and ratings."""

from typing import Any

from msgspec.structs import replace

from encounters.games.segments.battle import SegmentPlay
from encounters.games.segments.events import PoolsSet, StatsSet
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.rules.damage import status_with
from encounters.model import limits
from encounters.model.errors import Refused
from encounters.model.terms import Status
from encounters.rules.overrides import Change, changed


def _set_wounds(play: SegmentPlay, c: Fighter, wounds: int, status: Status | None) -> None:
    status = status or status_with(wounds, c.side, play.battle.opening.rules)
    if status in ("down", "surrendered"):
        play.reveal(c)
    play.record(PoolsSet(c.id, c.agility, c.endurance, wounds, status))


def set_status(play: SegmentPlay, c: Fighter, status: Status) -> None:
    if status == "dead" and c.side == "foe":
        raise Refused(f"only heroes are marked dead; set {c.name} down")
    if status == "surrendered" and c.side == "hero":
        raise Refused("only foes surrender; end defeat gives up the battle")
    if status in ("active", "down"):
        _set_wounds(play, c, max(1, c.wounds) if status == "down" else 0, None)
    else:
        _set_wounds(play, c, c.wounds, status)


def _set_pool(play: SegmentPlay, c: Fighter, pool: str, left: int, most: int) -> None:
    if most != getattr(c.stats, pool):
        play.record(StatsSet(c.id, pool, replace(c.stats, **{pool: most})))
    play.record(replace(PoolsSet(c.id, c.agility, c.endurance, c.wounds, c.status), **{pool: left}))


def set_wounds(play: SegmentPlay, c: Fighter, value: int | Change) -> None:
    _set_wounds(play, c, changed(c.wounds, value), None if c.in_reach else c.status)


def set_pool(pool: str, play: SegmentPlay, c: Fighter, value: tuple[int | Change, int | None]) -> None:
    """The value is what remains and, if it is given, the maximum."""
    given, most = value
    left = changed(getattr(c, pool), given)
    if most is None:
        most = max(left, getattr(c.stats, pool))
    _set_pool(play, c, pool, left, most)


def set_maximum(pool: str, play: SegmentPlay, c: Fighter, value: int | Change) -> None:
    most = changed(getattr(c.stats, pool), value)
    _set_pool(play, c, pool, max(0, most - getattr(c.harm, pool)), most)


def set_stat(field: str, play: SegmentPlay, c: Fighter, value: Any) -> None:
    if isinstance(value, Change):
        value = changed(getattr(c.stats, field), value, limits.RATING)
    play.record(StatsSet(c.id, field, replace(c.stats, **{field: value})))


def fit_status(play: SegmentPlay, c: Fighter) -> None:
    """Whether wounds put someone down can depend on their side."""
    status = status_with(c.wounds, c.side, play.battle.opening.rules)
    if status != c.status:
        play.record(PoolsSet(c.id, c.agility, c.endurance, c.wounds, status))
