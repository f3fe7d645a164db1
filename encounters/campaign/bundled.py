"""The examples that come with each game."""

from collections.abc import Iterable
from pathlib import Path

from encounters.files.disk import lies_in, yaml_files
from encounters.games import FOLDERS, examples_of
from encounters.session.format import SUFFIX


def example_encounters(games: Iterable[str] = FOLDERS) -> list[Path]:
    return [path for game in games for path in yaml_files(examples_of(game) / "encounters")]


def recordings() -> list[Path]:
    return [path for game in FOLDERS for path in sorted(examples_of(game).glob(f"logs/[!.]*{SUFFIX}"))]


def is_bundled(path: Path) -> bool:
    return any(lies_in(path, examples_of(game)) for game in FOLDERS)
