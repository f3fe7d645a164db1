"""The steps at which someone fell or died, a round began, or the battle ended."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.events import CaughtUp, Event, Fate
from encounters.model.terms import Status
from encounters.session.history import History
from encounters.view_models.game_display import LandmarkCause
from encounters.view_models.progress import Landmark


class StatusChange(NamedTuple):
    """What the event at `place` in a step did to someone's status."""

    place: int
    who: int
    was: Status
    now: Status

    @property
    def fate(self) -> Fate | None:
        if self.now == "dead":
            return "death"
        return "fall" if self.now == "down" and self.was != "dead" else None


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


def landmarks(history: History) -> list[Landmark]:
    """Each of the game's kinds of landmark, with the numbers of the steps in which it came."""
    kinds = game_of(history.state_at(0)).display.landmark_kinds
    found: dict[LandmarkCause, set[int]] = {cause: set() for cause, _ in kinds}
    edits = {}
    for number, step in enumerate(history.steps, 1):
        for event in step.events:
            cause = event.fate or type(event)
            if cause in found:
                found[cause].add(number)
            elif event.by_hand:
                edits[number] = step.events
    # What is set by hand holds only the status that it leaves, so the state before it says whether that is new.
    for number, events in edits.items():
        for change in status_changes(events, history.state_at(number - 1)):
            if change.fate in found and events[change.place].by_hand:
                found[change.fate].add(number)
    return [replace(landmark, steps=tuple(sorted(found[cause]))) for cause, landmark in kinds]
