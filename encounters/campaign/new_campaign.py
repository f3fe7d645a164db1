"""Starting a campaign, as a copy of its game's example or from a few answers."""

import json
from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4

from encounters.campaign.folder import Folder, slug
from encounters.files.disk import create, explained, unused, yaml_files, yaml_named
from encounters.files.document import parse_document
from encounters.files.editing.data import Data, Edit
from encounters.files.editing.forms import without_place
from encounters.files.editing.rewriting import rewrite
from encounters.files.editing.splicing import data_of, edited
from encounters.files.encounter_file import read_campaign
from encounters.game import Game
from encounters.games import DEFAULT_GAME, examples_of
from encounters.model.errors import BadFile

_HEADING = """\
# The party as it starts. Edit it here or on the party screen, which keeps your comments.
# Wounds, XP, money and items are worked out from logs/; the id ties those to this campaign.
"""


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


def suggested_root(folder: Folder, name: str) -> Path:
    """The current folder if it is empty, else a new one in it; never one inside another campaign."""
    if folder.campaign_file:
        return unused(folder.root.resolve().parent / slug(name))
    with explained(Path(), "read it"):
        empty = all(path.name.startswith(".") for path in Path().iterdir())
    return Path.cwd() if empty else unused(Path.cwd() / slug(name))


def start_campaign_with(folder: Folder, root: Path, game: Game, fields: Mapping[str, Data]) -> None:
    """Write a campaign.yaml with these fields. `folder` is the one in use, whose bestiary a hero may come from."""
    check_free(root)
    path = root / "campaign.yaml"
    template = examples_of(game.name) / "campaign"
    usables = data_of((template / "campaign.yaml").read_text(encoding="utf-8"))["usables"]
    given = {"name": fields["name"], "id": str(uuid4()), "game": game.name, "usables": usables, **fields}
    text = edited(_HEADING, [Edit((field,), value) for field, value in given.items()])
    try:
        read_campaign(parse_document(path, text), folder.bestiary(game))
    except BadFile as error:
        raise without_place(error, path) from None
    rewrite(path, None, text)
    if not (attributes := root / ".gitattributes").exists():
        create(attributes, (template / "dot-gitattributes").read_text(encoding="utf-8"))
