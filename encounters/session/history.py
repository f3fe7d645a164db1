"""The steps in force, what can be undone and redone, and the state after any step."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from encounters.model.battle import Battle, Opening
from encounters.model.events import evolve
from encounters.model.terms import Frozen
from encounters.session.format import Amend, AnyLine, Change, DiceChosen, Redo, Step, Undo

# A state is kept after this many events, which bounds the cost of any seek.
_EVENTS_BETWEEN_STATES = 256
_AT = attrgetter("at")


class Amendment(NamedTuple):
    """An amendment: the steps after the first `keep`, before and after it."""

    command: str
    keep: int
    before: tuple[Step, ...]
    after: tuple[Step, ...]
    changes: tuple[Change, ...]


class _Checkpoint(Frozen, frozen=True):
    """The state after step `at`, and how many events lie between it and the kept one before it."""

    at: int
    battle: Battle
    events: int = 0


class Misfit(Exception):
    """A line that cannot follow from those before it."""

    def __init__(self, line: AnyLine, why: str) -> None:
        super().__init__(why)
        self.line = line


def _check_step(line: AnyLine, count: int) -> None:
    if line.step != count:
        raise Misfit(line, f"it says step {line.step} where step {count} is due; is a line missing?")


class History:
    """Follows the lines of a log. States are worked out on demand, from the nearest checkpoint."""

    def __init__(self, opening: Opening) -> None:
        self.steps: list[Step] = []
        self.done: list[Step | Amendment] = []
        self.undone: list[Step | Amendment] = []
        self._amendments: list[Amendment] = []
        self._kept = [_Checkpoint(0, opening.begin())]
        # The live state and the last earlier one are cached apart, so that looking back does not evict the live one.
        self._live = self._earlier = self._kept[0]

    @property
    def battle(self) -> Battle:
        return self.state_at(len(self.steps))

    def follow(self, line: AnyLine) -> None:
        if isinstance(line, Step):
            _check_step(line, len(self.steps) + 1)
            self.steps.append(line)
            self.done.append(line)
            self.undone.clear()
        elif isinstance(line, Amend):
            _check_step(line, line.keep + len(line.steps) if line.keep <= len(self.steps) else -1)
            amendment = Amendment(line.command, line.keep, tuple(self.steps[line.keep :]), line.steps, line.changes)
            self.done.append(amendment)
            self._amendments.append(amendment)
            self.undone.clear()
            self._splice(line.keep, line.steps)
        elif isinstance(line, DiceChosen):
            _check_step(line, len(self.steps))
        else:
            assert isinstance(line, Undo | Redo)
            undo = isinstance(line, Undo)
            source, target = (self.done, self.undone) if undo else (self.undone, self.done)
            if not source:
                raise Misfit(line, f"there is nothing to {'undo' if undo else 'redo'}")
            keep, steps = self.reversal(undo)
            _check_step(line, keep + len(steps))
            change = source.pop()
            target.append(change)
            if isinstance(change, Amendment) and undo:
                self._amendments.pop()
            elif isinstance(change, Amendment):
                self._amendments.append(change)
            self._splice(keep, steps)

    def changes_after(self, count: int) -> tuple[Change, ...]:
        """The changes to show under step `count`: those of an amendment that ended there, unless it was overwritten."""
        for amendment in reversed(self._amendments):
            if amendment.keep + len(amendment.after) == count:
                return amendment.changes
            if amendment.keep < count:
                break
        return ()

    def reversal(self, undo: bool) -> tuple[int, tuple[Step, ...]]:
        """How many steps an undo or a redo would keep, and those that it would put after them."""
        change = self.done[-1] if undo else self.undone[-1]
        if isinstance(change, Amendment):
            return change.keep, change.before if undo else change.after
        return (len(self.steps) - 1, ()) if undo else (len(self.steps), (change,))

    def _splice(self, keep: int, steps: Sequence[Step]) -> None:
        self.steps[keep:] = steps
        del self._kept[bisect_right(self._kept, keep, key=_AT) :]
        if self._live.at > keep:
            self._live = self._kept[-1]
        if self._earlier.at > keep:
            self._earlier = self._kept[-1]

    def state_with(self, keep: int, steps: Sequence[Step]) -> Battle:
        """The battle if `steps` followed the first `keep`. Nothing changes."""
        return evolve(self.state_at(keep), (event for step in steps for event in step.events))

    def state_at(self, count: int) -> Battle:
        """The battle after so many steps."""
        for recent in self._live, self._earlier:
            if recent.at == count:
                return recent.battle
        nearest = self._kept[bisect_right(self._kept, count, key=_AT) - 1]
        for recent in self._earlier, self._live:
            if nearest.at <= recent.at <= count:
                nearest = recent
        at, battle, events = nearest.at, nearest.battle, nearest.events
        for step in self.steps[at:count]:
            try:
                battle = evolve(battle, step.events)
            except IndexError:
                raise Misfit(step, "it refers to a combatant that the battle lacks") from None
            at += 1
            events += len(step.events)
            if events >= _EVENTS_BETWEEN_STATES and at > self._kept[-1].at:
                self._kept.append(_Checkpoint(at, battle))
                events = 0
        if count == len(self.steps):
            self._live = _Checkpoint(count, battle, events)
        else:
            self._earlier = _Checkpoint(count, battle, events)
        return battle
