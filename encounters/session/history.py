"""The steps in force, what can be undone and redone, and the state after any step."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from encounters.model.battle import Battle, Opening, begin
from encounters.model.events import evolve
from encounters.session.format import Amend, AnyLine, Redo, Step, Undo

# A state is kept after this many events, which bounds the cost of any seek.
_EVENTS_BETWEEN_STATES = 256


class Change(NamedTuple):
    """An amendment: the steps after the first `keep`, before and after it."""

    command: str
    keep: int
    before: tuple[Step, ...]
    after: tuple[Step, ...]


class Misfit(Exception):
    """A line that cannot follow from those before it."""

    def __init__(self, line: AnyLine, why: str) -> None:
        super().__init__(why)
        self.line = line


class History:
    """Follows the lines of a log. States are folded on demand."""

    def __init__(self, opening: Opening) -> None:
        self.steps: list[Step] = []
        self.done: list[Step | Change] = []
        self.undone: list[Step | Change] = []
        self._kept_at = [0]
        self._kept = [begin(opening)]
        # The last state asked for, and how many events lie between it and the kept one before it.
        self._recent = 0, self._kept[0], 0

    @property
    def battle(self) -> Battle:
        return self.state_at(len(self.steps))

    def follow(self, line: AnyLine) -> None:
        if type(line) is Step:
            self._check(line, len(self.steps) + 1)
            self.steps.append(line)
            self.done.append(line)
            self.undone.clear()
        elif isinstance(line, Amend):
            self._check(line, line.keep + len(line.steps) if line.keep <= len(self.steps) else -1)
            self.done.append(Change(line.command, line.keep, tuple(self.steps[line.keep :]), line.steps))
            self.undone.clear()
            self._splice(line.keep, line.steps)
        else:
            assert isinstance(line, Undo | Redo)
            undo = isinstance(line, Undo)
            source, target = (self.done, self.undone) if undo else (self.undone, self.done)
            if not source:
                raise Misfit(line, f"there is nothing to {'undo' if undo else 'redo'}")
            keep, steps = self.reversal(undo)
            self._check(line, keep + len(steps))
            target.append(source.pop())
            self._splice(keep, steps)

    def reversal(self, undo: bool) -> tuple[int, tuple[Step, ...]]:
        """How many steps an undo or a redo would keep, and those that it would put after them."""
        change = self.done[-1] if undo else self.undone[-1]
        if isinstance(change, Change):
            return change.keep, change.before if undo else change.after
        return (len(self.steps) - 1, ()) if undo else (len(self.steps), (change,))

    @staticmethod
    def _check(line: AnyLine, count: int) -> None:
        if line.step != count:
            raise Misfit(line, f"it says step {line.step} where step {count} is due; is a line missing?")

    def _splice(self, keep: int, steps: Sequence[Step]) -> None:
        self.steps[keep:] = steps
        still_true = bisect_right(self._kept_at, keep)
        del self._kept_at[still_true:], self._kept[still_true:]
        if self._recent[0] > keep:
            self._recent = 0, self._kept[0], 0

    def state_at(self, count: int) -> Battle:
        """The battle after so many steps."""
        at, battle, events = self._recent
        if at == count:
            return battle
        nearest = bisect_right(self._kept_at, count) - 1
        if not self._kept_at[nearest] <= at < count:
            at, battle, events = self._kept_at[nearest], self._kept[nearest], 0
        for step in self.steps[at:count]:
            try:
                battle = evolve(battle, step.events)
            except IndexError:
                raise Misfit(step, "it refers to a combatant that the battle lacks") from None
            at += 1
            events += len(step.events)
            if events >= _EVENTS_BETWEEN_STATES and at > self._kept_at[-1]:
                self._kept_at.append(at)
                self._kept.append(battle)
                events = 0
        self._recent = count, battle, events
        return battle
