"""Keeping imported heroes."""

from collections.abc import Sequence
from pathlib import Path

from encounters.campaign.folder import Folder
from encounters.importing.haul import Imported
from encounters.importing.keeping import Kept
from encounters.importing.writing import yaml_entries, yaml_head
from encounters.library.editing.data import Edit, as_data, value_at
from encounters.library.editing.rewriting import read_text, rewrite
from encounters.library.editing.splicing import data_of, edited
from encounters.library.encounter_file import read_campaign
from encounters.library.files import create
from encounters.library.yaml_parser import parse_document
from encounters.model import limits
from encounters.model.errors import BadFile, quoted
from encounters.model.text import name_key


def _check(heroes: Sequence[Imported], game: str) -> None:
    if other := next((hero for hero in heroes if hero.game.name != game), None):
        raise BadFile(f"{other.block.name} is a hero of the game {other.game.name}, and the party's game is {game}")
    if len(heroes) > limits.IMPORT_HEROES:
        raise BadFile(f"one import takes at most {limits.IMPORT_HEROES} heroes; without --party, the rows are foes")
    seen: set[str] = set()
    for hero in heroes:
        if name_key(hero.block.name) in seen:
            raise BadFile(f"two heroes are named {quoted(hero.block.name)}; keep one, or give each its own name")
        seen.add(name_key(hero.block.name))


def _add_to_campaign(folder: Folder, path: Path, heroes: Sequence[Imported]) -> None:
    old = read_text(path)
    listed = value_at(data_of(old), ("heroes",))
    assert isinstance(listed, list)
    new = edited(old, [Edit(("heroes", n), as_data(hero.fields)) for n, hero in enumerate(heroes, len(listed))])
    read_campaign(parse_document(path, new), folder.bestiary(folder.game))
    rewrite(path, old, new)


def keep_heroes(folder: Folder, heroes: Sequence[Imported], output: Path | None) -> Kept:
    """Write heroes to `output`, as an encounter with no foes yet, or else add them to the campaign's party."""
    if output:
        game = heroes[0].game
        _check(heroes, game.name)
        create(output, yaml_head(game, "heroes") + "".join(yaml_entries(game, [hero.fields for hero in heroes])))
        return Kept(list(heroes), [output])
    if not (folder.campaign and folder.campaign_file):
        raise BadFile("a party needs a campaign: gmscreen init DIR starts one, or -o FILE writes them as an encounter")
    _check(heroes, folder.game.name)
    taken = {key for hero in folder.campaign.start.entrants for key in (hero.key, name_key(hero.name))}
    new = [hero for hero in heroes if name_key(hero.block.name) not in taken]
    there = [hero.block.name for hero in heroes if name_key(hero.block.name) in taken]
    if new:
        _add_to_campaign(folder, folder.campaign_file, new)
    return Kept(new, [folder.campaign_file] if new else [], there)
