"""Which logs count, and in what order: one copy of each battle, and one branch of each family."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from encounters.model.errors import BadFile
from encounters.session.format import FORMAT_1_PLACE, AnyLine
from encounters.session.log_reader import DamagedLog, LogSummary, read_log
from encounters.session.old_formats import adoption_time, open_with_changes, overlap_in_time, starting_time


class _Contents(NamedTuple):
    """A log's lines, as far as they are good."""

    battle: str
    lines: list[AnyLine]
    damaged: bool

    def is_start_of(self, other: "_Contents") -> bool:
        return self.battle == other.battle and other.lines[: len(self.lines)] == self.lines


def _contents(path: Path) -> _Contents:
    try:
        log = read_log(path)
    except DamagedLog as damage:
        return _Contents(damage.good.header.battle, damage.good.lines, True)
    except BadFile:
        return _Contents("", [], True)
    return _Contents(log.header.battle, log.lines, False)


def _latest_copy(copies: list[LogSummary], warnings: list[str]) -> LogSummary:
    """The copy that was played on last. A damaged one gives way to what was salvaged from it."""
    if all(log.last == copies[0].last for log in copies):
        return copies[0]
    contents = {log.path: _contents(log.path) for log in copies}

    def gives_way(log: LogSummary, to: LogSummary) -> bool:
        mine, theirs = contents[log.path], contents[to.path]
        if not mine.is_start_of(theirs):
            return False
        if not mine.damaged:
            return len(mine.lines) < len(theirs.lines)
        return not theirs.damaged and (mine.lines == theirs.lines or to.recency >= log.recency)

    rivals = [log for log in copies if not any(gives_way(log, other) for other in copies)]
    latest = max(rivals, key=lambda log: (log.recency, log.path.name))
    for log in rivals:
        if contents[log.path] != contents[latest.path]:
            names = f"{log.path.name} and {latest.path.name}"
            warnings.append(f"{names} are copies of one battle that differ; only the second counts.")
    return latest


def latest_copies(logs: Iterable[LogSummary], warnings: list[str]) -> list[LogSummary]:
    """One log for each battle."""
    copies = defaultdict(list)
    for log in logs:
        copies[log.header.battle].append(log)
    return [_latest_copy(group, warnings) if len(group) > 1 else group[0] for group in copies.values()]


def salvaged(path: Path, logs: Sequence[LogSummary]) -> bool:
    """Whether one of `logs` holds all that is good of a log that cannot be read."""
    lost = _contents(path)
    return any(lost.is_start_of(_contents(log.path)) for log in logs if log.header.battle == lost.battle)


def _claim(log: LogSummary) -> tuple[bool, int, float, str]:
    """How strongly a log stands for its family: the latest adoption wins."""
    return log.last.adopted, log.adoption, adoption_time(log), log.header.battle


def in_force(logs: Iterable[LogSummary]) -> list[LogSummary]:
    """Given one copy of each log, the one that counts for each battle: itself, or an adopted branch. Never practice."""
    families = defaultdict(list)
    for log in logs:
        if log.kind != "practice":
            families[log.header.root.battle].append(log)
    return [max(family, key=_claim) if len(family) > 1 else family[0] for family in families.values()]


def replaced(logs: Sequence[LogSummary]) -> set[str]:
    """The battles that have given way to an adopted branch."""
    if not any(log.last.adopted for log in logs):
        return set()
    logs = latest_copies(logs, [])
    return {log.header.battle for log in logs if log.kind != "practice"} - {log.header.battle for log in in_force(logs)}


def position(log: LogSummary) -> tuple[int, float, str]:
    """What the ledger sorts by."""
    return log.place or 0, starting_time(log), log.header.root.battle


def open_at_once(one: LogSummary, other: LogSummary) -> bool:
    """Whether each of two logs that count began before the other had its place."""
    if one.place == other.place == FORMAT_1_PLACE:
        return overlap_in_time(one, other)
    return (other.place or 0) > one.header.root.order and other.header.root.order < (one.place or 0)


def withholds_changes(log: LogSummary) -> bool:
    """Whether a battle is open, and the party would be different if it were not."""
    if log.last.standing or not log.last.step:
        return False
    return log.last.adopted or open_with_changes(log)
