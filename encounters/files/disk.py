"""Finding, reading and writing files. A write is whole or not at all, and a failure is put in words."""

import errno
import os
import re
import shlex
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import count
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from msgspec import DecodeError, Struct, msgpack

from encounters.model.errors import BadFile

YAML_SUFFIXES = (".yaml", ".yml")
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
# Windows neither deletes nor replaces a file while a reader, such as a virus scanner, has it open.
_PAUSES_FOR_A_READER = 0.01, 0.04, 0.2
_SECTOR = 512
# A glob for what `_temporary_name` gives.
TEMPORARY_NAMES = f".{'[0-9a-f]' * 8}.tmp"


class Signature(NamedTuple):
    """What changes whenever a file is written or replaced."""

    inode: int
    size: int
    modified: int

    @classmethod
    def of(cls, status: os.stat_result) -> "Signature":
        return cls(status.st_ino, status.st_size, status.st_mtime_ns)


def signatures(paths: Iterable[Path]) -> dict[Path, Signature | None]:
    """None is for a file that cannot be looked at."""
    found: dict[Path, Signature | None] = dict.fromkeys(paths)
    for path in found:
        with suppress(OSError):
            found[path] = Signature.of(path.stat())
    return found


def already_exists(path: Path) -> BadFile:
    return BadFile(f"{path}: already exists, and is never overwritten; pick another name")


@contextmanager
def explained(path: Path, doing: str) -> Iterator[None]:
    """Turn the system's refusal into one that names the file."""
    try:
        yield
    except FileExistsError:
        raise already_exists(path) from None
    except OSError as error:
        raise BadFile(f"{path}: cannot {doing}: {error.strerror or error}") from None


def too_large(name: object, limit: int) -> BadFile:
    return BadFile(f"{name}: is larger than the limit of {limit // 2**20} MB")


def read_bytes(path: Path, limit: int) -> bytes:
    with explained(path, "read it"), path.open("rb") as file:
        # The size refuses a huge file unread. Asking for the whole limit would have Windows set that much memory aside.
        if (size := os.fstat(file.fileno()).st_size) > limit:
            raise too_large(path, limit)
        data = file.read(size + 1)
        if len(data) > size:
            # It is a pipe, or is growing. The bounded read stops an endless one.
            data += file.read(limit + 1 - len(data))
    if len(data) > limit:
        raise too_large(path, limit)
    return _as_meant(path, data)


def unused(path: Path) -> Path:
    """`path`, or the first free name like it."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def path_within(path: Path, folder: Path) -> Path | None:
    """A file's path from a folder that it is in or below, however either is spelt. The way may lead through links."""
    folder, spelt = folder.resolve(), path.absolute()
    for parent in spelt.parents:
        real, rest = parent.resolve(), spelt.relative_to(parent)
        if real.is_relative_to(folder) and ".." not in rest.parts:
            return real.relative_to(folder) / rest
    return None


def lies_in(path: Path, folder: Path) -> bool:
    return path_within(path, folder) is not None


def is_device_name(name: str) -> bool:
    """Whether Windows takes a file's name for a device, as it does `nul.yaml`."""
    return _DEVICE.fullmatch(name) is not None


def for_shell(path: Path) -> str:
    """A path as one word of a command that the user can paste."""
    if sys.platform != "win32":
        return shlex.quote(str(path))
    # cmd knows no other quotes, and a Windows path cannot hold these.
    return str(path) if re.fullmatch(r"[\w.-]+", str(path)) else f'"{path}"'


def make_folder_for(path: Path) -> None:
    # Windows would accept the bytes, and give them to a device or hide them in a stream of another file.
    if sys.platform == "win32" and (is_device_name(path.name) or ":" in path.name):
        raise BadFile(f"{path}: Windows cannot keep a file under this name; pick another")
    with explained(path.parent, "make the folder"):
        path.parent.mkdir(parents=True, exist_ok=True)


def sync(descriptor: int) -> None:
    """Return once what was written would survive a power cut."""
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's own cache. Network volumes offer nothing more.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):
                raise
    os.fsync(descriptor)


def write_synced(file: FileIO, data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[file.write(view) :]
    sync(file.fileno())


def sync_name(path: Path) -> None:
    """Make a new name durable, by syncing its folder. Not every system allows that."""
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)


def _temporary_name(path: Path) -> Path:
    return path.with_name(f".{uuid4().hex[:8]}.tmp")


@contextmanager
def _written_beside(path: Path, data: bytes) -> Iterator[Path]:
    """A hidden file in the same folder, synced, which is deleted afterwards unless it has been moved."""
    temporary = _temporary_name(path)
    try:
        with FileIO(temporary, "x") as file:
            write_synced(file, data)
        yield temporary
    finally:
        discard(temporary)


def create_bytes(path: Path, data: bytes) -> None:
    """Write a file that does not exist yet. It has its name only once it is whole."""
    make_folder_for(path)
    with explained(path, "write it"), _written_beside(path, data) as temporary:
        try:
            # Unlike a rename, a link never takes the place of another file.
            path.hardlink_to(temporary)
        except OSError:
            # Some volumes, such as most memory sticks, have no links.
            if os.path.lexists(path):
                raise already_exists(path) from None
            temporary.rename(path)
    sync_name(path)


def text_bytes(text: str) -> bytes:
    """Text as a new file holds it: UTF-8, with this system's line endings."""
    return text.replace("\n", os.linesep).encode()


def create(path: Path, text: str) -> None:
    """Write a text file that does not exist yet."""
    create_bytes(path, text_bytes(text))


def replace_bytes(path: Path, old: bytes, new: bytes, padding: bytes = b"\n") -> None:
    """Change a file that holds `old`, and keep its owner, group, permissions and other links.

    `padding` is harmless at the end of the file, where a kill may leave some.
    """
    target = path.resolve()
    with explained(path, "write it"):
        # A rename asks nothing of the file's own permissions.
        if not (os.access(target, os.W_OK) and target.stat().st_mode & stat.S_IWUSR):
            raise BadFile(f"{path}: is read-only, and stays as it is; make it writable, and try again")
        with _written_beside(target, new) as temporary:
            can_replace = _make_alike(temporary, target) and target.stat().st_nlink == 1
            on_disk = target.read_bytes()
            if _as_meant(target, on_disk) != old:
                raise BadFile(f"{path}: changed while it was being written, and stays as it is; try again")
            if can_replace:
                despite_readers(lambda: temporary.replace(target))
                sync_name(target)
        if not can_replace:
            _overwrite(target, on_disk, new, padding)
    discard(_rescue_copy(target))


def _make_alike(new: Path, old: Path) -> bool:
    """Give a file the owner, group and permissions of another. False if this user may not."""
    status = old.stat()
    try:
        # On Linux this copies access lists too.
        shutil.copystat(old, new)
        os.utime(new)
        if (new.stat().st_uid, new.stat().st_gid) != (status.st_uid, status.st_gid):
            shutil.chown(new, status.st_uid, status.st_gid)
    except OSError:
        return False
    return True


class _Overwrite(Struct):
    """A write in place: `padded` goes over `old`, and the file is then cut down to `size`."""

    old: bytes
    padded: bytes
    size: int


def _rescue_copy(path: Path) -> Path:
    return path.with_name(f".{path.name}.saving")


def _overwrite(path: Path, old: bytes, new: bytes, padding: bytes) -> None:
    """Write into the file itself. If that is cut short, readers have the new bytes from a copy beside it."""
    padded = new + padding * ((len(old) - len(new)) // len(padding))
    with _written_beside(path, msgpack.encode(_Overwrite(old, padded, len(new)))) as temporary:
        _make_alike(temporary, path)
        temporary.replace(_rescue_copy(path))
    sync_name(path)
    with FileIO(path, "r+") as file:
        try:
            write_synced(file, padded)
        except OSError:
            file.truncate(len(old))
            file.seek(0)
            write_synced(file, old)
            discard(_rescue_copy(path))
            raise
        file.truncate(len(new))
        sync(file.fileno())


def _as_meant(path: Path, found: bytes) -> bytes:
    """What was `found` in a file or, if that is a write in place that was cut short, what was being written."""
    try:
        write = msgpack.decode(_rescue_copy(path.resolve()).read_bytes(), type=_Overwrite)
    except (OSError, DecodeError):
        return found
    if found == write.old or len(found) < len(write.old):
        return found
    # A disk writes a sector whole, so any other mixture is somebody's later edit.
    sectors = (slice(start, start + _SECTOR) for start in range(0, len(found), _SECTOR))
    if all(found[sector] in (write.old[sector], write.padded[sector]) for sector in sectors):
        return write.padded[: write.size]
    return found


def replace_quietly(path: Path, data: bytes) -> None:
    """Write a file that work can go on without, such as a cache. It is not synced, and a failure is not reported."""
    temporary = _temporary_name(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.write_bytes(data)
        temporary.replace(path)
    except OSError:
        discard(temporary)


def despite_readers(change: Callable[[], object]) -> None:
    """Delete, move or replace a file, giving whoever is reading it a moment to finish."""
    for pause in _PAUSES_FOR_A_READER:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def discard(path: Path) -> None:
    """Delete a file that holds nothing of worth, and so may as well stay if it cannot be."""
    with suppress(OSError):
        despite_readers(path.unlink)


def file_names(folder: Path) -> list[str]:
    """The paths of the files in and below a folder, without hidden ones, such as editors' copies.

    Links to folders are followed, except back up to one that holds this one. No folder is listed twice.
    """
    found: list[str] = []
    top, listed = folder.resolve(), set[str]()
    # Links join the end of this list, so a folder goes by its own name if it has one here.
    starts = [str(folder)]
    for start in starts:
        for parent, folders, names in os.walk(start):
            real = os.path.realpath(parent)
            if real in listed or Path(real) in top.parents:
                folders.clear()
                continue
            listed.add(real)
            folders.sort()
            starts += [f"{parent}{os.sep}{name}" for name in folders if Path(parent, name).is_symlink()]
            found += [f"{parent}{os.sep}{name}" for name in names if not name.startswith(".")]
    return sorted(found)


def yaml_files(folder: Path) -> list[Path]:
    return sorted(path for path in map(Path, file_names(folder)) if path.suffix.lower() in YAML_SUFFIXES)


def yaml_named(folder: Path, stem: str) -> list[Path]:
    """`stem.yaml` in a folder, under any spelling of its name and suffix."""
    names = []
    with suppress(OSError):
        names = os.listdir(folder)  # noqa: PTH208 - a folder above a campaign may hold thousands of files
    wanted = [stem + suffix for suffix in YAML_SUFFIXES]
    return sorted(folder / name for name in names if name.lower() in wanted)
