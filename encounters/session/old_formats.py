"""What logs of formats 1 and 2 leave unsaid, and how one is brought up to date."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from io import FileIO
from pathlib import Path

import msgspec
from msgspec.structs import replace

from encounters.files.disk import write_synced
from encounters.model.errors import BadFile
from encounters.session.format import FORMAT_1_PLACE, VERSION, holds_changes
from encounters.session.log_reader import DamagedLog, Log, LogSummary, read_log

_VERSION_DIGIT = re.compile(rb'"version"\s*:\s*([0-9])\b')


def raise_version(log: Log, file: FileIO) -> None:
    """Overwrite the version's one digit, so that an earlier release calls the lines to come newer, and not damaged."""
    with log.path.open("rb") as reader:
        first = reader.readline()
    for found in _VERSION_DIGIT.finditer(first):
        # An item may be called "version" too. The header's own key is the one that is inside a single brace.
        with suppress(msgspec.DecodeError):
            msgspec.json.decode(first[first.index(b"{") : found.end()] + b"}")
            file.seek(found.start(1))
            write_synced(file, b"%d" % VERSION)
            log.header = replace(log.header, version=VERSION)
            return


@lru_cache(maxsize=4096)
def _rested_in(path: Path, _last_line: datetime) -> frozenset[str]:
    """The time of the last line only keys the cache."""
    with suppress(BadFile, OSError):
        if b'"rested"' in path.read_bytes():
            return frozenset(c.entrant.key for c in read_log(path).history.battle.combatants if c.rested)
    return frozenset()


def who_rested(log: LogSummary) -> frozenset[str]:
    """The keys of the heroes who took a long rest in a log that has ended. Before format 3, only its steps say."""
    standing = log.last.standing
    assert standing
    if standing.version < 3:
        return _rested_in(log.path, log.last.time)
    return frozenset(hero.key for hero in standing.heroes if hero.rested)


def open_with_changes(log: LogSummary) -> bool:
    """Whether the party in an open battle is other than it began. Format 1 does not say."""
    if log.last.order:
        return log.last.holds_changes
    try:
        return holds_changes(read_log(log.path).history.battle)
    except BadFile:
        return True


def adoption_time(log: LogSummary) -> float:
    """Format 1 chose among adopted branches by the time of their last lines. It is 0 for any later adoption."""
    if not log.last.adopted or log.adoption:
        return 0
    try:
        lines = read_log(log.path).lines
    except DamagedLog as damage:
        lines = damage.good.lines
    except BadFile:
        lines = []
    # Lines that a later format has added must not change the choice.
    times = [line.time for line in lines if not line.order]
    return (times[-1] if times else log.last.time).timestamp()


def starting_time(log: LogSummary) -> float:
    """Logs that ended in format 1 share one place, and go in the order in which they began. It is 0 for others."""
    return log.header.root.started.timestamp() if log.place == FORMAT_1_PLACE else 0


def overlap_in_time(one: LogSummary, other: LogSummary) -> bool:
    """Whether two logs of format 1 were open at once, from the same purse."""
    overlap = other.last.time > one.header.root.started and other.header.root.started < one.last.time
    return overlap and one.header.opening.party == other.header.opening.party
