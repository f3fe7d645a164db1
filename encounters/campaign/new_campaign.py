"""Starting a campaign from a few answers."""

from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4

from encounters.campaign.bundled import check_free
from encounters.campaign.folder import Folder, slug
from encounters.files.disk import create, explained, unused
from encounters.files.document import parse_document
from encounters.files.editing.data import Data, Edit
from encounters.files.editing.forms import without_place
from encounters.files.editing.rewriting import rewrite
from encounters.files.editing.splicing import data_of, edited
from encounters.files.encounter_file import read_campaign
from encounters.game import Game
from encounters.games import examples_of
from encounters.model.errors import BadFile

_HEADING = """\
# The party as it starts. Edit it here or on the party screen, which keeps your comments.
# Wounds, XP, money and items are worked out from logs/; the id ties those to this campaign.
"""


def suggested_root(folder: Folder, name: str) -> Path:
    """The current folder if it is empty, else a new one in it; never one inside another campaign."""
    if folder.campaign_file:
        return unused(folder.root.resolve().parent / slug(name))
    with explained(Path(), "read it"):
        empty = all(path.name.startswith(".") for path in Path().iterdir())
    return Path.cwd() if empty else unused(Path.cwd() / slug(name))


def found_campaign(folder: Folder, root: Path, game: Game, fields: Mapping[str, Data]) -> None:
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
