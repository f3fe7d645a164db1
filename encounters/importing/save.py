"""Saving imported and pasted combatants, and reporting it. Nothing of the GM's is overwritten or changed in meaning."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from msgspec.structs import replace
from yaml.resolver import Resolver

from encounters.campaign.folder import Folder, slug
from encounters.campaign.locking import locked
from encounters.files.bestiary import Blocks, merged
from encounters.files.disk import create, lies_in, text_bytes, unused
from encounters.files.document import parse_document
from encounters.files.editing.data import Edit, as_data, value_at
from encounters.files.editing.rewriting import read_text, rewrite
from encounters.files.editing.splicing import data_of, edited
from encounters.files.encounter_file import read_campaign
from encounters.game import Game
from encounters.games import FOLDERS, game_named
from encounters.importing.batch import Batch, Imported, read_found
from encounters.model import limits
from encounters.model.combatant import StatBlock
from encounters.model.errors import BadFile, Refused, listed, quoted
from encounters.model.text import counted, name_key
from encounters.session.places import data_folder

_RESOLVER = Resolver()
# PyYAML may have been built without libyaml, and is then slower.
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_TEXT_FIELDS = "name", "alias", "key", "title", "notes", "text"
_WHOLE = re.compile(r"[-+]?(?:0|[1-9][0-9]*)")
_ONE_LINE = 80
# A file of this size is sure to be within the limit on a YAML file's values too.
_FILE_BYTES = limits.YAML_BYTES // 2
# The most of a name that leaves room for a bracket.
_STEM_LENGTH = limits.NAME_LENGTH - 20
# The most that a report lists.
_MOST_NAMES = 8
_MOST_DOUBTS = 12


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
        is_number = field not in _TEXT_FIELDS and bool(_WHOLE.fullmatch(text))
        bare = is_number or (is_text and text[:1] not in "“”„‘")
    return yaml.ScalarEvent(None, None, (bare, True), text, style="|" if "\n" in text else None)


def _add_events(events: list[yaml.Event], value: Any, signed: Container[str], field: str = "", depth: int = 0) -> None:
    if not isinstance(value, (dict, list, tuple)):
        events.append(_scalar(value, field, field in signed))
        return
    # Within a combatant, a short list or map goes on one line.
    inline = depth > 2 and field != "abilities" and len(str(value)) < _ONE_LINE
    if isinstance(value, (list, tuple)):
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


def _yaml_head(game: Game, list_name: str) -> str:
    return f"game: {game.name}\n{list_name}:\n"


def _yaml_entries(game: Game, combatants: Iterable[Imported]) -> Iterator[str]:
    """Each as the lines of one entry of a list."""
    signed = game.importer().signed
    for combatant in combatants:
        events: list[yaml.Event] = [yaml.StreamStartEvent(), yaml.DocumentStartEvent()]
        _add_events(events, [combatant.fields], signed, depth=1)
        events += yaml.DocumentEndEvent(), yaml.StreamEndEvent()
        yield yaml.emit(events, Dumper=_DUMPER, allow_unicode=True, width=110)


@dataclass
class Kept:
    """What came of saving some combatants."""

    written: list[Imported] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)
    # The names of those who were there already, and so were not written.
    there: list[str] = field(default_factory=list)
    # The new names of those whose own were taken.
    renamed: list[str] = field(default_factory=list)


def _doubt_lines(written: Sequence[Imported]) -> Iterator[str]:
    names: defaultdict[str, list[str]] = defaultdict(list)
    for one in written:
        for doubt in one.doubts:
            names[doubt].append(one.block.name)
    for doubt in list(names)[:_MOST_DOUBTS]:
        yield f"{doubt}: {listed(names[doubt], 'and', _MOST_NAMES)}."
    if len(names) > _MOST_DOUBTS:
        yield f"There are {len(names) - _MOST_DOUBTS:,} more such doubts."


def _abilities_text(written: Sequence[Imported]) -> str:
    """How many abilities do not play, or play only in part. Empty if all play wholly."""
    abilities = [fields for one in written for fields in one.fields.get("abilities", ())]
    total = counted(len(abilities), "ability", "abilities")
    text_only = sum(ability.text_only for one in written for ability in one.block.abilities)
    unread = sum("unread" in ability for ability in abilities)
    sentences = []
    if text_only:
        sentences.append(f"{text_only:,} of {total} {'is' if text_only == 1 else 'are'} text only.")
    if unread:
        sentences.append(f"{unread:,} of {total} {'has' if unread == 1 else 'have'} unread sentences, to play by hand.")
    return " ".join(sentences)


def report(kept: Kept, party: bool, left_out: int) -> list[str]:
    """What the GM is told at the end of an import. The last line is the summary."""
    lines = list(_doubt_lines(kept.written))
    if kept.there:
        where = "the party" if party else "your bestiary"
        lines.append(f"Already in {where}, and left as they are: {listed(kept.there, 'and', _MOST_NAMES)}.")
    if kept.renamed:
        lines.append(f"Renamed, since another has the name: {listed(kept.renamed, 'and', _MOST_NAMES)}.")
    noun = ("hero", "heroes") if party else ("monster",)
    companions = sum(one.is_companion for one in kept.written)
    summary = f"Imported {counted(len(kept.written) - companions, *noun)}"
    summary += f" and {counted(companions, 'lair')}" if companions else ""
    summary += f" into {listed(map(str, kept.paths), 'and')}" if kept.paths else ""
    summary += f"; {left_out:,} could not be read" if left_out else ""
    return [*lines, f"{summary}. {_abilities_text(kept.written)}".strip()]


def _same_but_for_name(one: StatBlock, other: StatBlock) -> bool:
    return replace(one, name=other.name) == other


def _identity(block: StatBlock) -> StatBlock:
    """What a foe has in common with its copies under any bracket."""
    unbracketed = block.name[:_STEM_LENGTH].partition("(")[0]
    return replace(block, name=name_key(unbracketed))


class _FoeNames:
    """The names that are taken. Encounters find foes by name, so an import never takes that of a different foe."""

    def __init__(self, existing: Blocks) -> None:
        self._existing = existing
        self._taken = dict(existing)
        self._name_of = {_identity(block): block.name for block in existing.values()}
        # Each stem goes on from its last number, so that many foes of one name do not each count up from 2.
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def copy_of(self, block: StatBlock) -> str | None:
        """The name under which this same foe is here already. A foe whose own name is free has no copy."""
        holder = self._taken.get(name_key(block.name))
        if holder is None:
            return None
        if _same_but_for_name(holder, block):
            return holder.name
        return self._name_of.get(_identity(block))

    def give(self, block: StatBlock, label: str = "imported") -> str:
        """Take a free name for a foe: its own, `Name (label)` if an existing foe has that, or `Name (variant 2)`."""
        name, stem = block.name, block.name[:_STEM_LENGTH].rstrip()
        if name_key(name) in self._existing:
            name = f"{stem} ({label})"
        while name_key(name) in self._taken:
            name = f"{stem} (variant {next(self._numbers[name_key(stem)])})"
        self._taken[name_key(name)] = replace(block, name=name)
        self._name_of.setdefault(_identity(block), name)
        return name


def _new_foes(foes: Sequence[Imported], existing: Blocks, kept: Kept) -> list[Imported]:
    """Those that are no copy of another, each under a free name. The copies and new names are noted in `kept`."""
    names = _FoeNames(existing)
    new = []
    for foe in foes:
        if copy := names.copy_of(foe.block):
            if name_key(copy) in existing:
                kept.there.append(copy)
            continue
        name = names.give(foe.block, foe.label)
        new.append(foe.named(name))
        if name != foe.block.name:
            kept.renamed.append(name)
    return new


def _folder_with_bestiary_file(path: Path) -> Folder | None:
    """The campaign or data folder whose bestiary would read a new file, if any would."""
    above = [parent.parent for parent in path.absolute().parents if parent.name == "bestiary"]
    for folder in map(Folder, [path.parent, *above, Path(), data_folder()]):
        links = (entry for entry in (folder.root / "bestiary").rglob("*") if entry.is_symlink())
        if folder.is_in_bestiary(path) or any(lies_in(path, link) for link in links):
            return folder
    return None


def _files(game: Game, foes: Sequence[Imported], most_bytes: int) -> Iterator[tuple[str, list[Imported]]]:
    """The text of as many files as it takes to hold some foes, and the foes of each."""
    head = _yaml_head(game, "foes")
    room = most_bytes - len(text_bytes(head))
    texts: list[str] = []
    held: list[Imported] = []
    size = 0
    for foe, entry in zip(foes, _yaml_entries(game, foes), strict=True):
        length = len(text_bytes(entry))
        if held and size + length > room:
            yield head + "".join(texts), held
            texts, held, size = [], [], 0
        texts.append(entry)
        held.append(foe)
        size += length
    if held:
        yield head + "".join(texts), held


def _cache(folder: Folder, path: Path, foes: Sequence[Imported]) -> None:
    """Tell each game's cache what a new bestiary file holds, so that the next launch need not parse it."""
    for game in map(game_named, FOLDERS):
        blocks = {name_key(foe.block.name): foe.block for foe in foes if foe.game is game}
        folder.bestiary_cache(game.fields).expect(path.read_bytes(), blocks)


def keep_foes(folder: Folder, foes: Sequence[Imported], stem: str, output: Path | None = None) -> Kept:
    """Write foes to `output`, or else to new files of the folder's bestiary that are named after `stem`."""
    kept = Kept()
    games = {foe.game.name: foe.game for foe in foes}
    if output and len(games) > 1:
        raise BadFile(f"{output}: one file cannot hold foes of two games; import each game's files apart")
    destination = _folder_with_bestiary_file(output) if output else folder
    for game in games.values():
        existing = merged(destination.foes_by_file(game.fields)) if destination else {}
        new = _new_foes([foe for foe in foes if foe.game is game], existing, kept)
        files = list(_files(game, new, limits.YAML_BYTES if output else _FILE_BYTES))
        if output and len(files) > 1:
            raise BadFile(f"{output}: would be larger than a bestiary file may be; without -o, several are written")
        for text, part in files:
            path = output or unused(folder.root / "bestiary" / f"{stem}.yaml")
            create(path, text)
            kept.paths.append(path)
            if destination:
                _cache(destination, path, part)
        kept.written += new
    return kept


def _check_heroes(heroes: Sequence[Imported], game: str) -> None:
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
    party = value_at(data_of(old), ("heroes",))
    assert isinstance(party, list)
    new = edited(old, [Edit(("heroes", n), as_data(hero.fields)) for n, hero in enumerate(heroes, len(party))])
    # Refuse before writing, if the campaign would no longer open.
    read_campaign(parse_document(path, new), folder.bestiary(folder.game))
    rewrite(path, old, new)


def keep_heroes(folder: Folder, heroes: Sequence[Imported], output: Path | None) -> Kept:
    """Write heroes to `output`, as an encounter with no foes yet, or else add them to the campaign's party."""
    if output:
        game = heroes[0].game
        _check_heroes(heroes, game.name)
        create(output, _yaml_head(game, "heroes") + "".join(_yaml_entries(game, heroes)))
        return Kept(list(heroes), [output])
    if not (folder.campaign and folder.campaign_file):
        raise BadFile("a party needs a campaign: gmscreen init DIR starts one, or -o FILE writes them as an encounter")
    _check_heroes(heroes, folder.game.name)
    party = folder.campaign.start.entrants
    taken = {hero.key for hero in party} | {name_key(hero.name) for hero in party}
    new = [hero for hero in heroes if name_key(hero.block.name) not in taken]
    there = [hero.block.name for hero in heroes if name_key(hero.block.name) in taken]
    if new:
        with locked(folder.campaign_file):
            _add_to_campaign(folder, folder.campaign_file, new)
    return Kept(new, [folder.campaign_file] if new else [], there)


def pasted_foe(folder: Folder, game: Game, text: str) -> Imported | None:
    """The foe that a text describes, or None if it is no stat block."""
    if len(text) > limits.PASTED_BLOCK:
        return None
    batch = Batch(game, folder=folder)
    try:
        batch.add_text(text, "pasted text", needed=False)
    except BadFile as error:
        raise Refused(str(error)) from None
    if not batch.found:
        return None
    if len(batch.found) > 1:
        raise Refused("that is several stat blocks; paste one, or bring them all in with gmscreen import")
    _, its_game, found = batch.found[0]
    foe = read_found(its_game, found._replace(side="foe"))
    if its_game is not game:
        raise Refused(f"{foe.block.name} is a foe of the game {its_game.name}, and this is {game.name}")
    return foe


def under_free_name(folder: Folder, foe: Imported, in_battle: Blocks) -> Imported:
    """A pasted foe, under a name that no different one has in the bestiary or `in_battle`."""
    try:
        existing = merged(folder.foes_by_file(foe.game.fields))
    except BadFile as error:
        raise Refused(str(error)) from None
    existing |= {key: block for key, block in in_battle.items() if not _same_but_for_name(block, foe.block)}
    names = _FoeNames(existing)
    return foe.named(names.copy_of(foe.block) or names.give(foe.block))


def keep_pasted(folder: Folder, foe: Imported) -> str:
    """Put a foe in the bestiary, unless it is there already, and return the name that it has there."""
    kept = keep_foes(folder, [foe], slug(foe.block.name))
    for companion in foe.companions:
        keep_foes(folder, [companion], slug(companion.block.name))
    folder.refresh()
    return kept.written[0].block.name if kept.written else kept.there[0]
