"""Falls, deaths and returns, including those that healing or the GM's `set` brings about."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from encounters.model.battle import Battle
from encounters.model.events import CaughtUp, Event
from encounters.model.terms import Status
from encounters.view_models.formatting import NarrationLine

Lines = Sequence[Sequence[NarrationLine]]


class StatusChange(NamedTuple):
    """What the event at `place` in a step did to someone's status."""

    place: int
    who: int
    was: Status
    now: Status


def status_changes(events: Sequence[Event], battle: Battle) -> Iterator[StatusChange]:
    """`battle` is the state before the step. What a paused battle catches up on belongs to another log's story."""
    for place, event in enumerate(events):
        before, battle = battle, event.apply(battle)
        who = getattr(event, "who", None)
        if who is None or who >= len(before.combatants) or isinstance(event, CaughtUp):
            continue
        was, now = before.combatants[who].status, battle.combatants[who].status
        if was != now:
            yield StatusChange(place, who, was, now)


def with_fates_marked(lines: Lines, events: Sequence[Event], before: Battle, after: Battle) -> Lines:
    """Make a turning point of each change to a hero's status. `lines` has an entry for each event."""
    if all(before.combatants[who].status == after.combatants[who].status for who in before.heroes):
        return lines
    marked = list(lines)
    for change in status_changes(events, before):
        told = marked[change.place]
        if told and change.who in before.heroes and {change.was, change.now} & {"down", "dead"}:
            marked[change.place] = [told[0]._replace(turning=True), *told[1:]]
    return marked
