"""The bin: battles that count for nothing until they are brought back. Nothing in it is ever destroyed."""

from contextlib import suppress
from pathlib import Path

from encounters.campaign.folder import Folder, is_bundled, the_one
from encounters.campaign.log_selection import in_force, latest_copies
from encounters.files.disk import lies_in, path_within, unused
from encounters.model.errors import BadFile, quoted
from encounters.model.text import name_key
from encounters.session.journal import move_log
from encounters.session.log_reader import BIN, is_log, log_files, scan


def bin_of(folder: Folder) -> Path:
    return folder.root / BIN


def _moved(path: Path, source: Path, target: Path) -> Path:
    """A log keeps its subfolder, and its name unless that is taken."""
    moved = unused(target / (path_within(path, source) or path.name))
    move_log(path, moved)
    return moved


def put_in_bin(folder: Folder, log: Path) -> Path:
    if is_bundled(log):
        raise BadFile("the example recording stays as it is")
    if lies_in(log, bin_of(folder)):
        raise BadFile(f"{log}: is in the bin already; gmscreen restore brings it back")
    if not is_log(log):
        raise BadFile(f"{log}: is not a log; only battles go in the bin")
    if not lies_in(log, folder.logs):
        raise BadFile(f"{log}: is not in {folder.logs}/, so nothing counts or lists it; it stays where it is")
    binned = _moved(log, folder.logs, bin_of(folder))
    # Git would take a bin that has been emptied for a renamed folder, and refuse to merge another machine's.
    with suppress(OSError):
        (bin_of(folder) / ".gitkeep").touch()
    return binned


def bring_back(folder: Folder, log: Path) -> Path:
    return _moved(log, bin_of(folder), folder.logs)


def find_binned(folder: Folder, name: str) -> Path:
    """A log in the bin, by its path, by its name, or by any part of its name."""
    binned, given = log_files(bin_of(folder)), Path(name)
    by_path = [path for path in binned if path.resolve() == given.resolve()]
    by_name = [path for path in binned if given.name in (path.name, path.stem)]
    by_part = [path for path in binned if name_key(name) in name_key(path.stem)]
    found = by_path or by_name or by_part
    if not found:
        raise BadFile(f"nothing in the bin is called {quoted(name)}; gmscreen restore lists it")
    return the_one(name, found)


def still_counting(folder: Folder, binned: Path) -> str:
    """A warning if a copy or an adopted branch goes on standing for a battle in the bin, or nothing."""
    gone = next((log for log in scan(bin_of(folder)).good if log.path == binned), None)
    if not gone or gone.kind == "practice":
        return ""
    standing = in_force(latest_copies(folder.summaries().good, []))
    names = [log.path.name for log in standing if log.header.root.battle == gone.header.root.battle]
    return f"{names[0]} is the same battle, and counts in its place." if names else ""
