"""Keeping imported foes in new files. What the GM has already is neither overwritten nor put in its shade."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from encounters.campaign.folder import Folder
from encounters.game import Game
from encounters.games import FOLDERS, game_named
from encounters.importing.haul import Imported
from encounters.importing.writing import yaml_entries, yaml_head
from encounters.library.files import create, unused
from encounters.model import limits
from encounters.model.combatant import StatBlock
from encounters.model.errors import BadFile
from encounters.model.text import name_key

# Text of this size holds fewer values than a YAML file may.
_FILE_BYTES = limits.YAML_BYTES // 2


@dataclass
class Kept:
    """The combatants that were written, and where; the names of those `there` already, and of any `renamed`."""

    written: list[Imported] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)
    there: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)


def under_free_name(foe: Imported, taken: Mapping[str, StatBlock]) -> Imported:
    """The foe under the first name that no different one has."""
    stem = foe.block.name[: limits.NAME_LENGTH - 20]
    numbers = count(2)
    while taken.get(name_key(foe.block.name), foe.block) != foe.block:
        name = f"{stem} (variant {next(numbers)})"
        foe = Imported(foe.game, foe.fields | {"name": name}, replace(foe.block, name=name))
    return foe


def _new_ones(foes: Sequence[Imported], own: Mapping[str, StatBlock], kept: Kept) -> list[Imported]:
    new: list[Imported] = []
    blocks: dict[str, StatBlock] = {}
    for foe in foes:
        if name_key(foe.block.name) in own:
            kept.there.append(foe.block.name)
            continue
        named = under_free_name(foe, blocks)
        if (key := name_key(named.block.name)) in own:
            kept.there.append(named.block.name)
        elif key not in blocks:
            blocks[key] = named.block
            new.append(named)
            if named is not foe:
                kept.renamed.append(named.block.name)
    return new


def _files(game: Game, foes: Sequence[Imported], most: int) -> list[tuple[str, Sequence[Imported]]]:
    """The text of as many files as it takes for each to be at most that many bytes, and the foes of each."""
    files: list[tuple[list[str], list[Imported]]] = []
    head, size = yaml_head(game, "foes"), most
    for foe, entry in zip(foes, yaml_entries(game, [foe.fields for foe in foes]), strict=True):
        length = len(entry.replace("\n", os.linesep).encode())
        if size + length > most:
            files.append(([head], []))
            size = len(head) + 2
        files[-1][0].append(entry)
        files[-1][1].append(foe)
        size += length
    return [("".join(texts), part) for texts, part in files]


def _write(folder: Folder, path: Path, text: str, foes: Sequence[Imported]) -> None:
    create(path, text)
    if folder.is_in_bestiary(path):
        # The next launch is spared reading it, in any game.
        for game in map(game_named, FOLDERS):
            blocks = {name_key(foe.block.name): foe.block for foe in foes if foe.game is game}
            folder.bestiary_cache(game.fields).expect(path.read_bytes(), blocks)


def keep_foes(folder: Folder, foes: Sequence[Imported], stem: str, output: Path | None = None) -> Kept:
    """Write foes to `output`, or else to new files of the folder's bestiary that are named after `stem`."""
    kept = Kept()
    games = {foe.game.name: foe.game for foe in foes}
    if output and len(games) > 1:
        raise BadFile(f"{output}: one file cannot hold foes of two games; import each game's files apart")
    for game in games.values():
        own = folder.own_foes(game.fields) if not output or folder.is_in_bestiary(output) else {}
        new = _new_ones([foe for foe in foes if foe.game is game], own, kept)
        files = _files(game, new, limits.YAML_BYTES if output else _FILE_BYTES)
        if output and files[1:]:
            raise BadFile(f"{output}: would be larger than a bestiary file may be; without -o, several are written")
        for text, part in files:
            kept.paths.append(output or unused(folder.root / "bestiary" / f"{stem}.yaml"))
            _write(folder, kept.paths[-1], text, part)
        kept.written += new
    return kept
