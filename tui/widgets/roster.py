"""The roster: a row for each combatant. Heroes and whoever acts always show, and fallen foes fold into one line."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.text import runs_of
from encounters.view_models.combatants import Columns, Figure, RosterRow, danger_of
from tui.input.scrolling import Scroll
from tui.text.lines import Line, cells, joined, wrap
from tui.text.roster_rows import Shown, Widths, column_widths, fold_line, headings, row_line
from tui.widgets.lines_view import Extent, FittedView

# These stand among the ids of a listing, for the line between the sides and for the line of fallen foes.
_DIVIDER, FOLD = -1, -2
# When more combatants than this have changed, it is quicker to measure everyone again.
_MOST_CHANGES = 8
# More fallen foes than the widest line could name.
_MOST_NAMED = 60
_MOST_NAMED_OUT_OF_SIGHT = 12
_PARTY_FIGURES = Figure("XP", width=5, tone="good"), Figure("Purse", width=5, minor=True)


class RosterData(NamedTuple):
    """With `before`, whatever differs from it is picked out. `empty` is said when there is nobody."""

    title: str
    battle: Battle
    scroll: Scroll
    cursor: int | None
    unfolded: bool
    picked: frozenset[int]
    before: Battle | None
    empty: str
    unsaved: bool = False


def _row(battle: Battle, who: int) -> RosterRow:
    c = battle.combatants[who]
    row = game_of(battle).display.roster_row(battle, c)
    if not battle.opening.downtime:
        return row
    xp, purse = _PARTY_FIGURES
    own = replace(xp, value=str(c.xp)), replace(purse, value=str(c.belongings.money or ""))
    return replace(row, figures=(*(f for f in row.figures if not f.minor), *own))


def _shown(battle: Battle, who: int) -> Shown:
    c, row, game = battle.combatants[who], _row(battle, who), game_of(battle)
    short = tuple((game.narrator.condition_text(each, battle), each.short_text) for each in c.conditions)
    gone = c.status == "dead" or (c.side == "foe" and c.status in game.display.fallen_statuses)
    return Shown(row, "ally" if c.ally else c.side, danger_of(c, row), gone, short)


def _has_changed(data: RosterData, who: int) -> bool:
    if data.before is None:
        return False
    is_newcomer = who >= len(data.before.combatants)
    return is_newcomer or data.before.combatants[who] != data.battle.combatants[who]


def _earlier_row(data: RosterData, who: int) -> RosterRow | None:
    """The row as it was, if its combatant has changed. A newcomer has none, so its present row is given."""
    if not (data.before and _has_changed(data, who)):
        return None
    return _row(data.before if who < len(data.before.combatants) else data.battle, who)


def _needs(battle: Battle, combatants: Sequence[Combatant]) -> tuple[int, Columns]:
    """The longest of their names, and the columns that they need."""
    columns = game_of(battle).display.columns(combatants)
    if battle.opening.downtime:
        columns = replace(columns, figures=(*(f for f in columns.figures if not f.minor), *_PARTY_FIGURES))
    return max([cells(c.name) for c in combatants], default=0), columns


def _needs_the_same(before: Battle, battle: Battle) -> bool:
    """Whether the columns can stay as they were. Only those who have changed are measured."""
    if before.opening is not battle.opening or len(before.combatants) != len(battle.combatants):
        return False
    changed = [(was, now) for was, now in zip(before.combatants, battle.combatants, strict=True) if was is not now]
    if len(changed) > _MOST_CHANGES:
        return False
    return all(was.removed == now.removed and _needs(before, [was]) == _needs(battle, [now]) for was, now in changed)


def _listing(data: RosterData, fallen: Sequence[int]) -> list[int]:
    """Every line, from the top. A fallen foe has a row if it is picked, or if the step on show has felled it."""
    order = game_of(data.battle).display.order(data.battle)
    gone = set(fallen)
    above = [who for who in order.ids[: order.divider] if who not in gone]
    below = [who for who in order.ids[order.divider :] if who not in gone]
    listing = [*above, _DIVIDER, *below] if above and below else above + below
    if fallen:
        listing.append(FOLD)
        listing += [who for who in fallen if data.unfolded or who in data.picked or _has_changed(data, who)]
    return listing


def _pinned(data: RosterData, listing: Sequence[int], height: int) -> set[int]:
    """The lines that stay while the rest scroll. They leave room for two others."""
    battle = data.battle
    heroes = [who for who in battle.heroes if not battle.combatants[who].ally]
    if len(heroes) > height - 3:
        heroes = [who for who in heroes if battle.combatants[who].status == "down"]
    wanted = [game_of(battle).display.in_turn(battle), *heroes, FOLD]
    listed = [who for who in dict.fromkeys(wanted) if who is not None and who in listing]
    return set(listed[: max(0, height - 2)])


def _out_of_sight(battle: Battle, above: list[int], below: list[int]) -> Line:
    """How many rows are scrolled away and, short of a crowd, whose. A count alone is easy to overlook."""
    if not (above or below):
        return ()
    text = (f"↑{len(above)} " if above else "") + (f"↓{len(below)} " if below else "") + "more"
    if len(above) + len(below) <= _MOST_NAMED_OUT_OF_SIGHT:
        names = ["the fallen" if who == FOLD else battle.combatants[who].name for who in above + below]
        text += f": {', '.join(runs_of(names))}"
    return ((text, "warn"),)


class Roster(FittedView[RosterData]):
    """A click's target is a combatant's id, or `FOLD`."""

    SCROLLS = True

    def __init__(self) -> None:
        super().__init__()
        # Each combatant's line, with what it was made from. A key changes a row or two, and the rest are kept.
        self._kept: dict[int, tuple[object, Line]] = {}
        self._kept_for: object = None
        self._measured: Battle | None = None
        self._needs = 0, Columns((), ())

    def height_for(self, data: RosterData, width: int, room: int) -> int:
        """A line each, and one for the divider or the fold. It stays the same as foes fall, so that nothing jumps."""
        return min(room, max(3, len(data.battle.heroes) + len(data.battle.foes) + 1 + data.unfolded))

    def _measure(self, battle: Battle, width: int) -> tuple[Columns, Widths]:
        if not (self._measured and _needs_the_same(self._measured, battle)):
            self._needs = _needs(battle, battle.roster)
        self._measured = battle
        longest_name, columns = self._needs
        label = len(battle.combatants[-1].label) if battle.heroes or battle.foes else 1
        return columns, column_widths(width, label, longest_name, columns)

    def _line_of(self, data: RosterData, who: int, widths: Widths) -> Line:
        cursor, picked, was = who == data.cursor, who in data.picked, _earlier_row(data, who)
        made_from = data.battle.combatants[who], cursor, picked, was
        if who not in self._kept or self._kept[who][0] != made_from:
            self._kept[who] = made_from, row_line(_shown(data.battle, who), widths, cursor, picked, was)
        return self._kept[who][1]

    def _in_view(self, data: RosterData, listing: list[int], height: int) -> list[int]:
        """The lines that fit. It also settles the scroll, and says what is out of sight."""
        self.extent, self.note = Extent(), ()
        if len(listing) <= height:
            return listing
        pinned = _pinned(data, listing, height)
        others = [who for who in listing if who not in pinned and who != _DIVIDER]
        scroll, room = data.scroll, height - len(pinned)
        aimed_at = data.picked - pinned
        followed = min(aimed_at) if len(aimed_at) == 1 else data.cursor
        if followed is not None and scroll.follows((data.cursor, data.picked)) and followed in others:
            index = others.index(followed)
            scroll.top = min(index, max(scroll.top, index - room + 1))
        scroll.top = top = max(0, min(scroll.top, len(others) - room))
        self.extent = Extent(len(others), top, room)
        self.note = _out_of_sight(data.battle, others[:top], others[top + room :])
        in_view = pinned.union(others[top : top + room])
        return [who for who in listing if who in in_view]

    def draw(self, data: RosterData, width: int, height: int) -> list[Line]:
        battle = data.battle
        columns, widths = self._measure(battle, width)
        self.title = headings(data.title, columns, widths)
        if (kept_for := (widths, replace(battle, combatants=()))) != self._kept_for:
            self._kept, self._kept_for = {}, kept_for
        fallen = game_of(battle).display.fallen(battle)
        listing = _listing(data, fallen)
        in_view = self._in_view(data, listing, height)
        self.targets = [None if who == _DIVIDER else who for who in in_view]
        if data.unsaved:
            self.note = joined([(("◆ not saved yet", "warn"),), self.note], ("  ", ""))
        if not listing:
            return list(wrap(((f" {data.empty}", "dim"),), width, 1))
        lines: list[Line] = []
        for who in in_view:
            if who == _DIVIDER:
                lines.append(((" " + "╌" * (width - 1), "border"),))
            elif who == FOLD:
                names = runs_of(battle.combatants[each].name for each in fallen[:_MOST_NAMED])
                cursor = data.cursor in fallen and data.cursor not in listing
                lines.append(fold_line(names, len(fallen), data.unfolded, cursor, widths))
            else:
                lines.append(self._line_of(data, who, widths))
        return lines

    def drag_to(self, top: int) -> None:
        if self.data:
            self.data.scroll.drag_to(top)
