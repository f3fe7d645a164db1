"""Keeping imported foes in new files. What the GM has already is neither overwritten nor put in its shade."""

import os
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from msgspec.structs import replace
from yaml.resolver import Resolver

from encounters.campaign.folder import Folder
from encounters.files.disk import create, unused
from encounters.files.document import parse_document
from encounters.files.editing.data import Edit, as_data, value_at
from encounters.files.editing.rewriting import read_text, rewrite
from encounters.files.editing.splicing import data_of, edited
from encounters.files.encounter_file import read_campaign
from encounters.files.importer import Fields
from encounters.game import Game
from encounters.games import FOLDERS, game_named
from encounters.importing.batch import Imported
from encounters.model import limits
from encounters.model.combatant import StatBlock
from encounters.model.errors import BadFile, quoted
from encounters.model.text import name_key

_RESOLVER = Resolver()
# PyYAML may have been built without libyaml, and is then slower.
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_TEXT_FIELDS = "name", "alias", "key", "title", "notes", "text"
_WHOLE = re.compile(r"[-+]?(?:0|[1-9][0-9]*)")
_ONE_LINE = 80


@lru_cache(maxsize=4_096, typed=True)
def _scalar(value: object, field: str, signed: bool = False) -> yaml.ScalarEvent:
    if isinstance(value, bool):
        text, bare = "yes" if value else "no", True
    elif isinstance(value, int):
        text, bare = f"{value:+}" if signed else str(value), True
    else:
        text = str(value)
        # Other programs would take `No` for false, and our own reader takes curly quotes for quotes.
        is_text = _RESOLVER.resolve(yaml.ScalarNode, text, (True, False)).endswith(":str")
        bare = (is_text and text[:1] not in "“”„‘") or (field not in _TEXT_FIELDS and bool(_WHOLE.fullmatch(text)))
    return yaml.ScalarEvent(None, None, (bare, True), text, style="|" if "\n" in text else None)


def _add_events(events: list[yaml.Event], value: Any, signed: Container[str], field: str = "", depth: int = 0) -> None:
    if not isinstance(value, (dict, list)):
        events.append(_scalar(value, field, field in signed))
        return
    inline = depth > 2 and field != "abilities" and len(str(value)) < _ONE_LINE
    if isinstance(value, list):
        events.append(yaml.SequenceStartEvent(None, None, True, flow_style=inline))
        for entry in value:
            _add_events(events, entry, signed, field, depth + 1)
        events.append(yaml.SequenceEndEvent())
    else:
        events.append(yaml.MappingStartEvent(None, None, True, flow_style=inline))
        for key, entry in value.items():
            events.append(_scalar(key, "name"))
            _add_events(events, entry, signed, key, depth + 1)
        events.append(yaml.MappingEndEvent())


def yaml_head(game: Game, list_name: str) -> str:
    return f"game: {game.name}\n{list_name}:\n"


def yaml_entries(game: Game, combatants: Iterable[Fields]) -> Iterator[str]:
    """Each as the lines of one entry of a list."""
    signed = game.importer().signed
    for combatant in combatants:
        events: list[yaml.Event] = [yaml.StreamStartEvent(), yaml.DocumentStartEvent()]
        _add_events(events, [combatant], signed, depth=1)
        events += yaml.DocumentEndEvent(), yaml.StreamEndEvent()
        yield yaml.emit(events, Dumper=_DUMPER, allow_unicode=True, width=110)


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
