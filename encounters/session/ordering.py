"""The counter that orders a folder's logs by what was known when each line was written, and by no clock."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from encounters.model.errors import Refused
from encounters.model.events import Adopted, Rest
from encounters.session.format import FORMAT_1_PLACE, Amend, AnyLine, DiceChosen, Step, Undo
from encounters.session.log_reader import BIN, Log, LogSummary, scan


def highest_order(logs: Iterable[LogSummary]) -> int:
    return max((log.order for log in logs), default=0)


def next_order(folder: Path | None) -> int:
    """The order of a log that begins now."""
    return highest_order(scan(folder).good if folder else ()) + 1


def _adoptions_among(steps: Iterable[Step]) -> int:
    return sum(isinstance(event, Adopted) for step in steps for event in step.events)


def _is_long_rest(step: Step) -> bool:
    return any(isinstance(event, Rest) and event.is_long for event in step.events)


def _ended(logs: Iterable[LogSummary]) -> str:
    """The tags of the battles that have ended. A battle with an adopted branch has ended if that branch has."""
    real = [log for log in logs if log.kind != "practice"]
    real.sort(key=lambda log: (log.last.adopted, log.adoption, log.recency))
    # Of each family of branches, the last in that order is the one in force.
    in_force = {log.header.root.tag: log for log in real}
    return " ".join(sorted(tag for tag, log in in_force.items() if log.last.standing))


class Ordering:
    """Numbers the lines of one open log. `folder` holds the logs that it is ordered among.

    With `follows` set, a line is refused once a battle has taken a place after that order.
    """

    def __init__(self, log: Log, folder: Path | None) -> None:
        self.folder = folder
        self.follows: int | None = None
        self._log = log
        self._lines_at_opening = len(log.lines)

    def _others(self) -> list[LogSummary]:
        return scan(self.folder).good if self.folder else []

    def _so_far(self) -> tuple[int, int | None, tuple[int, ...]]:
        """The log's order, place and adoptions before its next line."""
        header, lines = self._log.header, self._log.lines
        if lines and lines[-1].order:
            return lines[-1].order, lines[-1].place, lines[-1].adoptions
        place = FORMAT_1_PLACE if any(map(header.counts_after, lines)) else None
        # Format 1 gave an adoption no order.
        adoptions = (0,) if lines and lines[-1].adopted else ()
        return header.order, place, adoptions

    def outranked(self) -> bool:
        """Whether another branch of this battle may have been adopted since this one was."""
        _, _, adoptions = self._so_far()
        header, latest = self._log.header, max(adoptions, default=0)
        family = (log for log in self._others() if log.header.root.battle == header.root.battle)
        return any(log.header.battle != header.battle and log.last.adopted and log.adoption >= latest for log in family)

    def numbered(self, line: AnyLine) -> AnyLine:
        """The line as it is written."""
        order, place, adoptions = self._so_far()
        adoption_count = self._adoptions_after(line, len(adoptions))
        takes_place = place is None and self._log.header.counts_after(line)
        first = len(self._log.lines) == self._lines_at_opening
        rests = isinstance(line, Step) and _is_long_rest(line)
        # Only these lines depend on other logs, so the rest skip the scan of the folder.
        needs_scan = first or rests or takes_place or adoption_count > len(adoptions) or self.follows is not None
        others = self._others() if needs_scan else []
        self._refuse_if_overtaken(others)
        # A battle that comes back from the bin must still come before those that were fought meanwhile.
        binned = scan(self.folder.with_name(BIN)).good if self.folder and needs_scan else []
        order = max(order, highest_order(others), highest_order(binned)) + 1
        if takes_place:
            place = min(self._places_held(others), default=order)
        adoptions = adoptions[:adoption_count] + (order,) * (adoption_count - len(adoptions))
        rested_after = _ended([*others, *binned]) if rests else self._last_rest(line)
        return replace(line, order=order, place=place, adoptions=adoptions, rested_after=rested_after)

    def _steps_after(self, line: AnyLine) -> Sequence[Step]:
        """The steps in force once a line is added, but for the line itself."""
        history = self._log.history
        if isinstance(line, Step | DiceChosen):
            return history.steps
        keep, steps = (line.keep, line.steps) if isinstance(line, Amend) else history.reversal(isinstance(line, Undo))
        return [*history.steps[:keep], *steps]

    def _last_rest(self, line: AnyLine) -> str | None:
        """The `rested_after` of the log's last long rest, which every later line repeats once the log has ended."""
        if not (line.standing and any(hero.rested for hero in line.standing.heroes)):
            return None
        return next(step.rested_after for step in reversed(self._steps_after(line)) if _is_long_rest(step))

    def _refuse_if_overtaken(self, others: Sequence[LogSummary]) -> None:
        if self.follows is None:
            return
        for log in others:
            if log.kind == "battle" and (log.place or 0) > self.follows:
                raise Refused(f"{log.header.opening.name} has ended since the party was shown; open the party again")

    def _places_held(self, others: Sequence[LogSummary]) -> list[int]:
        """The places of this battle's other copies and, for a branch, of those that it stands in for."""
        header = self._log.header
        if header.branched_from:
            same = [log for log in others if log.header.root.battle == header.root.battle]
        else:
            same = [log for log in others if log.header.battle == header.battle]
        return [log.place for log in same if log.place is not None]

    def _adoptions_after(self, line: AnyLine, before: int) -> int:
        """How many `adopt` steps a line leaves in force."""
        if not line.adopted:
            return 0
        if isinstance(line, DiceChosen):
            return before
        if isinstance(line, Step):
            return before + _adoptions_among([line])
        return _adoptions_among(self._steps_after(line))
