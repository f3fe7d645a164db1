"""CSV as spreadsheets save it, with a combatant to a row."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import StringIO
from itertools import islice, zip_longest

from encounters.files.combatant_lists import block_schema
from encounters.files.document import line_reader
from encounters.files.importer import Entry, Found
from encounters.files.values import keyword
from encounters.game import Game
from encounters.model.errors import BadFile, listed, quoted
from encounters.model.terms import Side
from encounters.model.text import name_key, tidy

# The line on which a row starts, and its cells.
_Row = tuple[int, list[str]]
_DELIMITERS = ",;\t"
# How far down the headings may be, under titles and empty rows.
_HEAD_ROWS = 30
_NAME_HEADINGS = (
    "name",
    "monster",
    "creature",
    "character",
    "foe",
    "hero",
    "monstername",
    "creaturename",
    "charactername",
)
# A bracket after a heading, as in `Speed (ft)`.
_UNIT = re.compile(r" ?\([^()]*\)$")
# Only some programs quote cells between tabs. Where a quote opens a cell and does not close it, quotes are text.
_QUOTED_CELL = re.compile(r'(?<![^\t\r\n])"(?:[^"\t]|"")*+"(?![^\t\r\n])')
_STRAY_QUOTE = re.compile(r'(?<![^\t\r\n])"')
_HERO_COLUMNS = "key", "xp", "items"
# Rows with these names are the sheet's own sums.
_SUMS = "total", "totals", "sum", "grandtotal", "subtotal", "average"


def _without_unit(heading: str) -> str:
    return _UNIT.sub("", heading[:200])


def _column(game: Game, side: Side, heading: str) -> str | None:
    """The field that a heading gives, if any."""
    heading = _without_unit(heading)
    if name_key(heading) in _NAME_HEADINGS:
        return "name"
    if column := game.importer().column(heading):
        return column
    field = keyword(heading.strip(":"))
    fits_in_a_cell = line_reader(block_schema(game.fields).get(field))
    return field if fits_in_a_cell or (side == "hero" and field in _HERO_COLUMNS) else None


def _rows(text: str, delimiter: str, strict: bool = False) -> Iterator[_Row]:
    """Each row that is not empty."""
    is_quoted = delimiter != "\t" or not _STRAY_QUOTE.search(_QUOTED_CELL.sub("", text))
    lines = StringIO(text, newline=None)
    reader = csv.reader(
        lines, delimiter=delimiter, skipinitialspace=True, strict=strict, quotechar='"' if is_quoted else None
    )
    line = 1
    for cells in reader:
        if any(map(str.strip, cells)):
            yield line, [cell.strip() for cell in cells]
        line = reader.line_num + 1


class Spreadsheet:
    """The rows under one line of headings, which are those of one game."""

    def __init__(self, game: Game, side: Side, delimiter: str, line: int, headings: list[str]) -> None:
        self.game = game
        self.line = line
        self._delimiter = delimiter
        self._headings = headings
        self._side = side
        self._columns = [_column(game, side, heading) for heading in headings]
        # If there is a `Name` column, one such as `Creature` is not the name.
        if "name" in map(name_key, headings):
            for index, heading in enumerate(headings):
                if self._columns[index] == "name" and name_key(heading) != "name":
                    self._columns[index] = None

    @property
    def lacking(self) -> list[str]:
        """The columns that the game cannot do without, and that are not here."""
        return [field for field in ("name", *self.game.fields.required) if field not in self._columns]

    @property
    def known(self) -> int:
        return sum(column is not None for column in self._columns)

    @property
    def unknown_headings(self) -> list[str]:
        pairs = zip(self._headings, self._columns, strict=True)
        return [heading for heading, column in pairs if heading and not column]

    def _entry(self, cells: list[str]) -> Entry:
        if any(cells[len(self._headings) :]):
            raise ValueError(
                f"has more cells than there are headings; put quotes around a cell with {self._delimiter!r}"
            )
        given: dict[str, str] = {}
        others = []
        for heading, column, cell in zip_longest(self._headings, self._columns, cells, fillvalue=""):
            if cell and column:
                given[column] = cell
            elif cell:
                others.append(f"{tidy(heading)}: {cell}" if heading else cell)
        if others:
            given["notes"] = "\n".join([given.get("notes", ""), *others]).strip()
        return self.game.importer().from_row(given, self._side)

    def rows(self, text: str, source: str) -> Iterator[Found]:
        for index, column in enumerate(self._columns):
            if column and (first := self._columns.index(column)) < index:
                both = f"{quoted(self._headings[first])} and {quoted(self._headings[index])}"
                raise BadFile(f"{source}:{self.line}: the columns {both} both give the {column}; keep one")
        line = self.line
        try:
            for line, cells in _rows(text, self._delimiter, strict=True):
                name = dict(zip(self._columns, cells, strict=False)).get("name", "")
                if line > self.line and cells != self._headings and name_key(name) not in _SUMS:
                    yield Found(name or "this row", line, partial(self._entry, cells), self._side)
        except csv.Error:
            raise BadFile(f"{source}:{line}: a cell below this line has a stray quote; close its quotes") from None


def _holds_lines(cells: list[str]) -> bool:
    return any("\n" in cell for cell in cells)


def _sheets_by_shape(rows: list[_Row], games: Sequence[Game], side: Side, delimiter: str) -> list[Spreadsheet]:
    """The rows as a sheet of each game, if they are plainly a table, whatever its headings lack."""
    start = next((index for index, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    below = [cells for _, cells in rows[start + 1 :]]
    if not below:
        return []
    line, headings = rows[start]
    # A line such as `Newt, AC, 12, HP, 7` is a brief stat block, and has no headings.
    if any(len(cells) != len(headings) for cells in below) or any(map(str.isdigit, headings)):
        return []
    sheets = [Spreadsheet(game, side, delimiter, line, headings) for game in games]
    holds_blocks = all(map(_holds_lines, below))
    if holds_blocks and len(headings) > 1:
        return sheets
    # A page may end with a table of its scores, but the lines above that are narrower.
    is_grid = len(headings) > 1 and all(len(cells) == len(headings) for _, cells in rows[:start])
    return [sheet for sheet in sheets if sheet.known and (is_grid or holds_blocks)]


def spreadsheet_in(text: str, source: str, games: Sequence[Game], side: Side) -> Spreadsheet | None:
    """The text as a spreadsheet of the first game whose headings it has. None if it is no spreadsheet.

    One that lacks a column is refused, since as a page its cells would be taken for names.
    """
    named: list[Spreadsheet] = []
    shaped: list[Spreadsheet] = []
    for delimiter in _DELIMITERS:
        rows: list[_Row] = []
        with suppress(csv.Error):
            rows.extend(islice(_rows(text[:100_000], delimiter), _HEAD_ROWS))
        shaped += _sheets_by_shape(rows, games, side, delimiter)
        for line, cells in rows:
            if len(cells) > 1 and any(name_key(_without_unit(cell)) in _NAME_HEADINGS for cell in cells):
                named += [Spreadsheet(game, side, delimiter, line, cells) for game in games]
    if whole := [sheet for sheet in named if not sheet.lacking]:
        return whole[0]
    if incomplete := [sheet for sheet in named if sheet.known > 1] or shaped:
        nearest = max(incomplete, key=lambda sheet: sheet.known)
        cure = '; put "Name" above the names' if "name" in nearest.lacking else ""
        raise BadFile(f"{source}:{nearest.line}: there is no column for {listed(nearest.lacking, 'and')}{cure}")
    return None
