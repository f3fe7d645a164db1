"""The roster: a row for each combatant. Only the rows in view are ever made."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.view_models.combatants import Columns, RosterRow
from tui.input.scrolling import Scroll
from tui.text.lines import Line, cells, clipped, cut_name, fit, joined, line_cells, padded, tinted, wrap
from tui.text.paragraphs import digits_of, gauge_line
from tui.widgets.lines_view import Extent, LinesView

# The pointer, the gap after the label, and the mark with a gap on each side.
_AROUND_NAME = 5
# Where Textual starts a border's title, counted from the pane's first inner column.
_TITLE_OFFSET = 2
_RULE = ("─", "border")
# When more combatants than this have changed, it is quicker to measure everyone again.
_MOST_CHANGES = 8
# A row's lines, each with the id of the combatant that it shows.
Drawn = list[tuple[int | None, Line]]


class Widths(NamedTuple):
    """A row's columns in cells. Each gauge has those of its figures and of its bar."""

    row: int
    label: int
    name: int
    gauges: tuple[tuple[int, int], ...]


@lru_cache(maxsize=16)
def column_widths(width: int, label: int, longest_name: int, columns: Columns) -> Widths:
    """The name comes first, then room for tags, and the bars take what is left."""
    fixed = sum(digits_of(gauge) + 2 for gauge in columns.gauges) + sum(max(2, f.width + 1) for f in columns.figures)
    room = width - label - _AROUND_NAME - fixed
    name = max(7, min(longest_name, 32, room - 12 if room < 40 else room // 2))
    spare = room - name - min(22, (room - name) * 2 // 3)
    gauges = []
    for gauge in columns.gauges:
        length = max(5, min(gauge.most, 24, spare)) if gauge.vital else max(3, min(gauge.most, 12, spare * 2 // 5))
        gauges.append((digits_of(gauge), length))
        spare -= length
    return Widths(width, label, name, tuple(gauges))


@lru_cache(maxsize=16)
def column_titles(columns: Columns, widths: Widths) -> Line:
    """The titles in the pane's top border, each over its column."""
    line = fit((("Roster ", "title"),), widths.label + widths.name + _AROUND_NAME - _TITLE_OFFSET, _RULE)
    for gauge, (digits, length) in zip(columns.gauges, widths.gauges, strict=True):
        line += fit(((gauge.name, "dim"),), digits + length + 2, _RULE)
    in_full = " ".join(f"{figure.mark} {figure.name}".strip().rjust(figure.width) for figure in columns.figures)
    in_brief = " ".join(figure.mark or figure.name for figure in columns.figures)
    fits = line_cells(line) + len(in_full) + 2 * _TITLE_OFFSET <= widths.row
    return (*line, (in_full if fits else in_brief, "dim"))


def _extras(row: RosterRow, room: int) -> Line:
    """As many of a row's extras as fit. They go at the right, where they are not taken for a column's value."""
    shown: Line = ()
    gap = 1 if row.tags else 0
    room -= gap
    for text, tone in row.extras:
        text = f" · {text}" if shown else text
        if cells(text) > room:
            break
        room -= cells(text)
        shown += ((text, tone),)
    return ((" " * (room + gap), ""), *shown) if shown else ()


@lru_cache(maxsize=1024)
def row_lines(row: RosterRow, widths: Widths, cursor: bool, picked: bool, was: RosterRow | None) -> tuple[Line, ...]:
    """One line, or up to three if its tags need them. With `was`, whatever differs from it is picked out."""
    pointer = "▸" if cursor else "•" if picked else " "
    name_role = "dim" if row.out and row.side == "foe" else row.side
    line: Line = (
        (pointer, "accent"),
        (f"{row.label:>{widths.label}} ", "key"),
        (padded(cut_name(row.name, widths.name), widths.name), "picked" if picked else name_role),
        (" ◆ ", "accent") if was else (f" {row.mark or ' '} ", "good"),
    )
    earlier = was or row
    for gauge, old, (digits, length) in zip(row.gauges, earlier.gauges, widths.gauges, strict=True):
        line += (*gauge_line(gauge, digits, length, row.out, gauge.left != old.left), (" ", ""))
    for figure, before in zip(row.figures, earlier.figures, strict=True):
        if figure.value or figure.width:
            line += (
                ((figure.value + figure.mark).rjust(figure.width), figure.tone if figure == before else "changed"),
                (" ", ""),
            )
    tags = joined([(tag,) for tag in row.tags], (", ", "dim"))
    if line_cells(line) + line_cells(tags) <= widths.row:
        lines = [line + tags + _extras(row, widths.row - line_cells(line) - line_cells(tags))]
    else:
        indent = widths.label + 4
        lines = [line, *clipped(wrap(((" " * indent, ""), *tags), widths.row, indent), 2)]
    return tuple(tinted(fit(line, widths.row), "cursor") if cursor else line for line in lines)


class RosterData(NamedTuple):
    """With `before`, whatever differs from it is picked out. `empty` is said when there is nobody."""

    battle: Battle
    scroll: Scroll
    cursor: int | None
    picked: frozenset[int]
    before: Battle | None
    empty: str
    unsaved: bool = False


def _row(battle: Battle, who: int) -> RosterRow:
    c = battle.combatants[who]
    row = game_of(battle).display.roster_row(battle, c)
    return replace(row, tags=(*row.tags, (f"{c.xp} XP", "good"))) if battle.opening.downtime else row


def _earlier_row(data: RosterData, who: int) -> RosterRow | None:
    """The row as it was, if its combatant has changed. A newcomer's is its own."""
    if not data.before:
        return None
    if who >= len(data.before.combatants):
        return _row(data.battle, who)
    return None if data.before.combatants[who] == data.battle.combatants[who] else _row(data.before, who)


def _needs(battle: Battle, combatants: Sequence[Combatant]) -> tuple[int, Columns]:
    """The longest of their names, and the columns that they need."""
    return max([cells(c.name) for c in combatants], default=0), game_of(battle).display.columns(combatants)


def _needs_the_same(before: Battle, battle: Battle) -> bool:
    """Whether the columns can stay as they were. Only those who have changed are measured."""
    if before.opening is not battle.opening or len(before.combatants) != len(battle.combatants):
        return False
    changed = [(was, now) for was, now in zip(before.combatants, battle.combatants, strict=True) if was is not now]
    if len(changed) > _MOST_CHANGES:
        return False
    return all(was.removed == now.removed and _needs(before, [was]) == _needs(battle, [now]) for was, now in changed)


def _fill(row_at: Callable[[int], Drawn], top: int, count: int, height: int) -> tuple[Drawn, int]:
    """The whole rows that fit from the top one on, and the index of the first that does not."""
    drawn: Drawn = []
    for index in range(top, count):
        row = row_at(index)
        if drawn and len(drawn) + len(row) > height:
            return drawn, index
        drawn += row
    return drawn, count


def _top_for(row_at: Callable[[int], Drawn], last: int, height: int) -> int:
    """The top row of a view that ends with this one."""
    top, used = last, len(row_at(last))
    while top and (used := used + len(row_at(top - 1))) <= height:
        top -= 1
    return top


class Roster(LinesView[RosterData]):
    """A click's target is a combatant's id."""

    SCROLLS = True

    def __init__(self) -> None:
        super().__init__()
        # Each combatant's lines, with what they were made from. A key changes a row or two, and the rest are kept.
        self._kept: dict[int, tuple[object, tuple[Line, ...]]] = {}
        self._kept_for: object = None
        self._measured: Battle | None = None
        self._needs = 0, Columns((), ())

    def _measure(self, battle: Battle, width: int) -> tuple[Columns, Widths]:
        if not (self._measured and _needs_the_same(self._measured, battle)):
            self._needs = _needs(battle, battle.roster)
        self._measured = battle
        longest_name, columns = self._needs
        label = len(battle.combatants[-1].label) if battle.heroes or battle.foes else 1
        return columns, column_widths(width, label, longest_name, columns)

    def _lines_of(self, data: RosterData, who: int, widths: Widths) -> tuple[Line, ...]:
        cursor, picked, was = who == data.cursor, who in data.picked, _earlier_row(data, who)
        made_from = data.battle.combatants[who], cursor, picked, was
        if who not in self._kept or self._kept[who][0] != made_from:
            self._kept[who] = made_from, row_lines(_row(data.battle, who), widths, cursor, picked, was)
        return self._kept[who][1]

    def _rows(self, data: RosterData, widths: Widths) -> tuple[Sequence[int], Callable[[int], Drawn]]:
        """The combatants' ids in order, and a function that makes the row at an index."""
        order = game_of(data.battle).display.order(data.battle)
        kept_for = widths, replace(data.battle, combatants=())
        if kept_for != self._kept_for:
            self._kept, self._kept_for = {}, kept_for

        def row_at(index: int) -> Drawn:
            who = order.ids[index]
            drawn: Drawn = [(who, line) for line in self._lines_of(data, who, widths)]
            if 0 < index == order.divider:
                drawn.insert(0, (None, ((" " + "╌" * (widths.row - 1), "border"),)))
            return drawn

        return order.ids, row_at

    def lines_wanted(self, width: int) -> int:
        """How many lines would show every row. In a crowd too big for the screen, each row counts as one."""
        if not self.data:
            return 0
        count = len(self.data.battle.heroes) + len(self.data.battle.foes)
        if count >= self.app.size.height:
            return count
        _, widths = self._measure(self.data.battle, width)
        ids, row_at = self._rows(self.data, widths)
        return sum(len(row_at(index)) for index in range(len(ids)))

    def draw(self, data: RosterData, width: int, height: int) -> list[Line]:
        columns, widths = self._measure(data.battle, width)
        self.title = column_titles(columns, widths)
        ids, row_at = self._rows(data, widths)
        if not ids:
            self.targets, self.note, self.extent = (), (), Extent()
            return list(wrap(((f" {data.empty}", "dim"),), width, 1))

        count, scroll = len(ids), data.scroll
        if scroll.top and scroll.top + height > count:
            scroll.top = min(scroll.top, _top_for(row_at, count - 1, height))
        drawn, beyond = _fill(row_at, scroll.top, count, height)
        followed = min(data.picked) if len(data.picked) == 1 else data.cursor
        if followed is not None and scroll.follows((data.cursor, data.picked)):
            index = ids.index(followed)
            if not scroll.top <= index < beyond:
                scroll.top = index if index < scroll.top else _top_for(row_at, index, height)
                drawn, beyond = _fill(row_at, scroll.top, count, height)

        self.targets = [who for who, _ in drawn]
        self.extent = Extent(count, scroll.top, beyond - scroll.top)
        above = f"↑{scroll.top} " if scroll.top else ""
        below = f"↓{count - beyond} more" if beyond < count else ""
        note = "◆ not saved yet" if data.unsaved else (above + below).strip()
        self.note = ((note, "warn"),) if note else ()
        return [line for _, line in drawn]

    def drag_to(self, top: int) -> None:
        if self.data:
            self.data.scroll.drag_to(top)
