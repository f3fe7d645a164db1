"""A folder of logs, each read by its two ends."""

import os
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from encounters.model.errors import BadFile
from encounters.session.log_reader import LogSummary, is_log, read_summary

LOGS = "logs"
# The bin, beside the logs.
BIN = "discarded"


class Scan(NamedTuple):
    """The logs that could be read, and why the others could not."""

    good: list[LogSummary]
    bad: dict[Path, BadFile]


def _names(folder: Path) -> list[str]:
    found = (f"{parent}{os.sep}{name}" for parent, _, names in os.walk(folder) for name in names if name[0] != ".")
    return sorted(found)


def log_files(folder: Path) -> list[Path]:
    """Every log in and below a folder, whatever it was named."""
    return [path for path in map(Path, _names(folder)) if is_log(path)]


@lru_cache(maxsize=32_768)
def _summary(name: str, *_signature: int) -> LogSummary | None:
    """The signature only keys the cache: a folder is scanned again whenever a battle ends."""
    path = Path(name)
    return read_summary(path) if is_log(path) else None


def scan(folder: Path) -> Scan:
    found = Scan([], {})
    for name in _names(folder):
        try:
            status = os.stat(name)  # noqa: PTH116 - making a Path costs more than the call
            summary = _summary(name, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        except OSError as error:
            if is_log(Path(name)):
                found.bad[Path(name)] = BadFile(f"{name}: cannot read it: {error.strerror}")
        except BadFile as error:
            found.bad[Path(name)] = error
        else:
            if summary:
                found.good.append(summary)
    return found


def folder_of(path: Path) -> Path | None:
    """The folder of logs that a log lies directly in, if it does."""
    return path.parent if path.parent.name == LOGS else None
