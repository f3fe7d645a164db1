"""What an import has read: each combatant checked by its game's own reader, and each that could not be."""

import json
import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from encounters.dice.source import Dice
from encounters.files.combatant_lists import entrants_of, read_block, read_entries
from encounters.files.disk import too_large
from encounters.files.document import Document, Node
from encounters.files.importer import Fields, Found
from encounters.game import Game
from encounters.games import FOLDERS, game_named
from encounters.importing.sources import file_text, files_under
from encounters.importing.spreadsheets import spreadsheet_in
from encounters.model import limits
from encounters.model.combatant import StatBlock
from encounters.model.errors import BadFile, Problem, Refused, listed, quoted
from encounters.model.terms import Side

# Around a whole file, as a chat or a wiki leaves it.
_FENCE = re.compile(r"```(?:json|csv)?(?=\r?\n)")
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[]{"]|[0-9]+\s*,|null)|\[\s*\[\s*[][{])')


class TooMany(Problem):
    """An import past its limit, of which nothing is kept."""


class Imported(NamedTuple):
    game: Game
    fields: Fields
    block: StatBlock


def _node(value: object) -> Node:
    """A value as the YAML reader would give it."""
    if isinstance(value, dict):
        return Node(0, children=[_node(part) for pair in value.items() for part in pair], mapping=True)
    if isinstance(value, list):
        return Node(0, children=[_node(entry) for entry in value])
    return Node(0, str(value))


def _no_bestiary(name: str) -> StatBlock:
    raise Refused(f"an import cannot build on {quoted(name)}")


def checked(game: Game, fields: Fields, side: Side = "foe") -> Imported:
    """ValueError says what the game's reader has against it."""
    document = Document(Path(), _node([fields]))
    try:
        if side == "hero":
            dice = Dice(Random(0))
            entries = read_entries(document, {side: document.root}, _no_bestiary, game.fields, dice)
            (hero,) = entrants_of(document, entries, dice)
            if hero.block.rolled:
                raise ValueError("has dice for a number; roll them, and write the total")
            return Imported(game, fields, hero.block)
        block, _ = read_block(document, document.root.children[0], side, _no_bestiary, game.fields)
        return Imported(game, fields, block)
    except BadFile as error:
        reason = str(error).partition(":0: ")[2].removeprefix(f"{fields.get('name', f'this {side}')} ")
        raise ValueError(reason if reason.startswith("has ") else f"cannot be read: {reason}") from None


def _json(text: str, source: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        cut = "; is the file cut short?" if error.pos >= len(text.rstrip()) or "Unterminated" in error.msg else ""
        raise BadFile(f"{source}:{error.lineno}: not JSON: {error.msg.lower().removesuffix(' at')}{cut}") from None
    except (RecursionError, ValueError):
        raise BadFile(f"{source}: its JSON is nested too deep, or has a number of thousands of digits") from None


class Haul:
    """`problems` name what was left out, and `notices` what else the GM should know. `usual` is tried first."""

    def __init__(self, usual: Game, side: Side = "foe") -> None:
        self.side = side
        self.problems: list[str] = []
        self.notices: list[str] = []
        self._games = [usual, *(game_named(name) for name in FOLDERS if name != usual.name)]
        self._found: list[tuple[str, Game, Found]] = []

    def add_path(self, path: Path) -> None:
        """Find the stat blocks of a file, or of every file in a folder."""
        paths = files_under(path) if path.is_dir() else [path]
        before = len(self._found), len(self.problems)
        for file in paths:
            try:
                self.add_text(file_text(file), str(file), needed=file == path)
            except BadFile as error:
                self.problems.append(str(error))
        if before == (len(self._found), len(self.problems)):
            self.problems.append(f"{path}: no file in this folder holds a stat block")

    def add_text(self, text: str, source: str, needed: bool = True) -> None:
        for game, blocks in self._readings(text, source):
            room = limits.IMPORT_COMBATANTS - len(self._found)
            if len(found := list(islice(blocks, room + 1))) > room:
                raise TooMany(f"{source}: one import takes at most {limits.IMPORT_COMBATANTS:,} stat blocks")
            if found:
                self._found += [(source, game, one) for one in found]
                return
        if not needed:
            return
        if self.side == "hero":
            raise BadFile(f"{source}: a party needs CSV, with a row of headings such as Name and a hero to a row")
        if not text.strip():
            raise BadFile(f"{source}: is empty")
        wanted = "JSON of a known kind, a statblock, a name over its armor class and hit points, or CSV with headings"
        raise BadFile(f"{source}: holds no stat block; import takes {wanted}")

    def _readings(self, text: str, source: str) -> Iterable[tuple[Game, Iterable[Found]]]:
        """The ways in which the text might be read, the likeliest first."""
        games = self._games if self.side == "foe" else []
        if (fenced := _FENCE.match(text)) and text.rstrip().endswith("\n```"):
            text = text[fenced.end() :].rstrip().removesuffix("```")
        if _JSON.match(text):
            data = _json(text, source)
            if isinstance(data, dict) and data.get("results") and isinstance(data.get("next"), str):
                self.notices.append(f"{source} is one page of a longer list; the next is {data['next'][:300]}")
            return [(game, game.importer().in_data(data)) for game in games]
        if len(text) > limits.IMPORT_TEXT:
            raise too_large(source, limits.IMPORT_TEXT)
        if sheet := spreadsheet_in(text, source, self._games, self.side):
            if unknown := sheet.unknown_headings:
                self.notices.append(f"{source}: no field is called {listed(map(quoted, unknown))}, so see the notes")
            return [(sheet.game, sheet.rows(text, source))]
        return [(game, game.importer().in_text(text)) for game in games]

    def read(self) -> list[Imported]:
        """All that was found and is good."""
        good = []
        for source, game, found in self._found:
            try:
                good.append(checked(game, found.read(), self.side))
            except ValueError as error:
                place = f"{source}:{found.line}" if found.line else source
                self.problems.append(f"{place}: {found.name[: limits.NAME_LENGTH]} {error}")
        return good
