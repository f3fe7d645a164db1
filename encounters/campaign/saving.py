"""Keeping for later what the GM has made up: a foe in the bestiary, or a roster as an encounter."""

import os
from pathlib import Path

from encounters.campaign.folder import Folder, slug
from encounters.files import values
from encounters.files.bestiary import read_bestiary
from encounters.files.disk import unused, yaml_named
from encounters.files.document import parse_document
from encounters.files.editing.data import Edit, Place, as_data, value_at
from encounters.files.editing.forms import without_place
from encounters.files.editing.rewriting import read_text, rewrite
from encounters.files.editing.splicing import data_of, edited
from encounters.files.encounter_writer import combatant_fields, encounter_text
from encounters.game import Game
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import BadFile, Refused
from encounters.model.text import name_key


def _end_of_list(folder: Folder, game: Game, path: Path, text: str) -> Place | None:
    """Where a file takes one more foe, unless it is of another game or is one bare foe."""
    if folder.game_of(parse_document(path, text)) is not game:
        return None
    data = data_of(text)
    if isinstance(data, list):
        return (len(data),)
    if {values.keyword(field) for field in data} - {"foes", "game"} and value_at(data, ("foes",)) is None:
        return None
    return "foes", len(value_at(data, ("foes",)) or ())


def keep_foe(folder: Folder, game: Game, foe: Combatant, name: str) -> Path:
    """Write a foe out in full, under a name that is free: other encounters may use any entry that is there."""
    if name_key(name) in folder.bestiary(game).blocks:
        raise Refused(f"the bestiary has {name} already; give this one a name of its own")
    entry = as_data({"name": name, **combatant_fields(foe, game.fields)})
    entry.pop("hidden", None)
    found = yaml_named(folder.root, "bestiary")
    path, old = (found[0], read_text(found[0])) if found else (folder.root / "bestiary.yaml", None)
    text = f"game: {game.name}\n" if old is None else old
    if not (place := _end_of_list(folder, game, path, text)):
        path, old = unused(folder.root / "bestiary" / f"{slug(name)}.yaml"), None
        text, place = f"game: {game.name}\n", ("foes", 0)
    try:
        # The entry builds on no other, so it can be read back by itself.
        read_bestiary([], parse_document(path, edited("", [Edit(("foes", 0), entry)])), game.fields)
    except BadFile as error:
        raise without_place(error, path) from None
    rewrite(path, old, edited(text, [Edit(place, entry)]))
    folder.refresh()
    return path


def save_encounter(folder: Folder, battle: Battle, name: str) -> Path:
    """Write a roster as a new encounter file, unless that could not be read back."""
    if not battle.foes:
        raise BadFile("an encounter needs a foe; add one first")
    path = folder.encounters / f"{slug(name)}.yaml"
    campaign = folder.campaign.start if folder.campaign else None
    text = encounter_text(battle, name, game_of(battle).fields, campaign).replace("\n", os.linesep)
    try:
        folder.opening_in(parse_document(path, text))
    except BadFile as error:
        raise without_place(error, path) from None
    rewrite(path, None, text)
    return path
