"""The examples that come with each game, and starting a campaign from the example of one."""

import json
from collections.abc import Iterable
from pathlib import Path
from uuid import uuid4

from encounters.files.disk import create, lies_in, yaml_files, yaml_named
from encounters.games import DEFAULT_GAME, FOLDERS, examples_of
from encounters.model.errors import BadFile
from encounters.session.format import SUFFIX


def example_encounters(games: Iterable[str] = FOLDERS) -> list[Path]:
    return [path for game in games for path in yaml_files(examples_of(game) / "encounters")]


def recordings() -> list[Path]:
    return [path for game in FOLDERS for path in sorted(examples_of(game).glob(f"logs/[!.]*{SUFFIX}"))]


def is_bundled(path: Path) -> bool:
    return any(lies_in(path, examples_of(game)) for game in FOLDERS)


def check_free(root: Path) -> None:
    """Refuse a place where no campaign can be started."""
    if found := yaml_named(root, "campaign"):
        raise BadFile(f"{found[0]}: a campaign is here already, and is never overwritten")
    if root.exists() and not root.is_dir():
        raise BadFile(f"{root}: is a file, not a folder")


def start_campaign(root: Path, game: str = DEFAULT_GAME) -> list[Path]:
    """Write a new campaign's files; none that exists is touched."""
    check_free(root)
    template, written = examples_of(game) / "campaign", []
    name = json.dumps(root.resolve().name or "Campaign", ensure_ascii=False)
    # Only these are copied, since a file manager may have left files of its own there.
    sources = [*yaml_files(template), *template.rglob("dot-*")]
    # campaign.yaml comes last: until it is there, a start that was cut short can be run again.
    for source in sorted(sources, key=lambda path: (path.name == "campaign.yaml", path)):
        # Dotfiles are stored without their dots, so that git does not obey them in this project.
        target = root / source.relative_to(template).with_name(source.name.replace("dot-", "."))
        if not target.exists():
            text = source.read_text(encoding="utf-8")
            create(target, text.replace("$ID", str(uuid4())).replace("$NAME", name))
            written.append(target)
    return sorted(written)
