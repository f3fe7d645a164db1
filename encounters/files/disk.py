"""Reading and creating files, with failures put in words."""

import errno
import os
import re
import shlex
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import count
from pathlib import Path

from encounters.model.errors import BadFile

YAML_SUFFIXES = (".yaml", ".yml")
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
# Windows neither deletes nor replaces a file while a reader, such as a virus scanner, has it open.
_PAUSES_FOR_A_READER = 0.01, 0.04, 0.2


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
    return data


def unused(path: Path) -> Path:
    """`path`, or the first free name like it."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def lies_in(path: Path, folder: Path) -> bool:
    """Whether a file is in or below a folder, however either is spelt. The file itself may be a link to elsewhere."""
    return path.parent.resolve().is_relative_to(folder.resolve())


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


def created(path: Path, data: bytes) -> FileIO:
    """A file that did not exist yet, synced and still open. If it cannot be written whole, none is left."""
    make_folder_for(path)
    with explained(path, "write it"):
        file = FileIO(path, "x+")
        try:
            write_synced(file, data)
        except OSError:
            file.close()
            discard(path)
            raise
    sync_name(path)
    return file


def create(path: Path, text: str) -> None:
    """Write a text file that does not exist yet."""
    created(path, text.replace("\n", os.linesep).encode()).close()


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


def yaml_files(folder: Path) -> list[Path]:
    """The YAML files in and below a folder, without editors' hidden copies."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() in YAML_SUFFIXES)
    return sorted(path for path in found if not path.name.startswith(".") and not path.is_dir())


def yaml_named(folder: Path, stem: str) -> list[Path]:
    """`stem.yaml` in a folder, under any spelling of its name and suffix."""
    names = []
    with suppress(OSError):
        names = os.listdir(folder)  # noqa: PTH208 - a folder above a campaign may hold thousands of files
    wanted = [stem + suffix for suffix in YAML_SUFFIXES]
    return sorted(folder / name for name in names if name.lower() in wanted)
