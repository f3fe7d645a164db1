"""Reading and creating files, with failures put in words."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from encounters.model.errors import BadFile

YAML_SUFFIXES = (".yaml", ".yml")


@contextmanager
def explained(path: Path, doing: str) -> Iterator[None]:
    """Turn the system's refusal into one that names the file."""
    try:
        yield
    except FileExistsError:
        raise BadFile(f"{path}: already exists, and is never overwritten; pick another name") from None
    except OSError as error:
        raise BadFile(f"{path}: cannot {doing}: {error.strerror or error}") from None


def too_large(name: object, limit: int) -> BadFile:
    return BadFile(f"{name}: is larger than the limit of {limit // 2**20} MB")


def read_bytes(path: Path, limit: int) -> bytes:
    with explained(path, "read it"), path.open("rb") as file:
        # The size refuses a huge file unread; the bounded read stops an endless one.
        if path.stat().st_size > limit or len(data := file.read(limit + 1)) > limit:
            raise too_large(path, limit)
    return data


def unused(path: Path) -> Path:
    """`path`, or the first free name like it."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def lies_in(path: Path, folder: Path) -> bool:
    """Whether a file is in or below a folder, however either is spelt. The file itself may be a link to elsewhere."""
    return path.parent.resolve().is_relative_to(folder.resolve())


def make_folder_for(path: Path) -> None:
    with explained(path.parent, "make the folder"):
        path.parent.mkdir(parents=True, exist_ok=True)


def create(path: Path, text: str) -> None:
    """Write a file that does not exist yet."""
    make_folder_for(path)
    with explained(path, "write it"), path.open("x", encoding="utf-8") as file:
        file.write(text)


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
