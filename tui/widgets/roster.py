"""The roster: a row for each combatant. Heroes and whoever acts always show, and fallen foes fold into one line."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.text import runs_of
from encounters.view_models.combatants import IN_TURN, Columns, Danger, Figure, RosterRow, danger_of
from encounters.view_models.formatting import Tag
from tui.input.scrolling import Scroll
from tui.text.lines import Line, apart, cells, cut_line, cut_name, fit, joined, line_cells, padded, tinted, wrap
from tui.text.paragraphs import digits_of, gauge_line
from tui.widgets.lines_view import Extent, FittedView

# These stand among the ids of a listing, for the line between the sides and for the line of fallen foes.
_DIVIDER, FOLD = -1, -2
# When more combatants than this have changed, it is quicker to measure everyone again.
_MOST_CHANGES = 8
# More fallen foes than the widest line could name.
_MOST_NAMED = 60
_MOST_NAMED_OUT_OF_SIGHT = 12
_PARTY_FIGURES = Figure("XP", width=5, tone="good"), Figure("Purse", width=5, minor=True)
# The mark of its side, the pointer, the gap after the label, and the mark after its name with a gap.
_AROUND_NAME = 5
# Where Textual starts a border's title, counted from the pane's first inner column.
_TITLE_OFFSET = 2
_RULE = ("─", "border")
# Rows narrower than these are cramped, and those wider are roomy.
_CRAMPED, _ROOMY = 62, 84
_LEAST_WITH_USES = 44
_SIDE_MARKS = {"hero": "▌", "ally": "+", "foe": " "}


# One row as a line. Every row has the same columns.


class _Widths(NamedTuple):
    """A row's columns in cells. Each gauge has the digits of its figures. With no room for `uses`, that is 0."""

    row: int
    label: int
    name: int
    digits: tuple[int, ...]
    bar: int
    gauges: tuple[int, ...]
    figures: tuple[int, ...]
    status: int
    uses: int


class _Shown(NamedTuple):
    """A row with all that decides its look. `short` has briefer wordings of some of its tags."""

    row: RosterRow
    side: str
    danger: Danger
    gone: bool
    short: tuple[tuple[str, str], ...]


def _heading(figure: Figure, width: int) -> str:
    return figure.name if len(figure.name) <= width else figure.mark


def _figure_width(figure: Figure, row: int) -> int:
    """With its gap, or 0 if there is no room for it."""
    if figure.minor and row < _CRAMPED:
        return 0
    heading = figure.mark if figure.mark and row < _ROOMY else figure.name
    return max(2, figure.width, len(heading)) + 1


@lru_cache(maxsize=16)
def _column_widths(width: int, label: int, longest_name: int, columns: Columns) -> _Widths:
    """The numbers come first, then the name, and the status has what is left."""
    cramped = width < _CRAMPED
    bar = 8 if width >= _ROOMY else 5 - len(columns.gauges) if cramped else 5
    digits = tuple(map(digits_of, columns.gauges))
    gauges = tuple(max(digits_of(gauge) + 1 + bar, 0 if cramped else len(gauge.name)) + 1 for gauge in columns.gauges)
    figures = tuple(_figure_width(figure, width) for figure in columns.figures)
    room = width - label - _AROUND_NAME - sum(gauges) - sum(figures)
    # Enough to say how near to death a hero is.
    least_status = 16 if room >= 26 else 13
    name = max(7, min(longest_name, 28, room - least_status, max(14, room // 2)))
    room = max(0, room - name)
    uses = room // 3 if room >= _LEAST_WITH_USES else 0
    return _Widths(width, label, name, digits, bar, gauges, figures, room - uses, uses)


@lru_cache(maxsize=16)
def _headings(title: str, columns: Columns, widths: _Widths) -> Line:
    """For the pane's top border, each over its column."""

    def over(text: str, width: int) -> Line:
        return fit(((f"{text} "[:width], "dim"),), width, _RULE)

    line = fit(((f"{title} ", "title"),), widths.label + widths.name + _AROUND_NAME - _TITLE_OFFSET - 1, _RULE)
    line += ((" ", ""),)
    for gauge, width in zip(columns.gauges, widths.gauges, strict=True):
        line += (*over(gauge.name if len(gauge.name) < width else gauge.name[:3], width - 1), (" ", ""))
    for figure, width in zip(columns.figures, widths.figures, strict=True):
        if width:
            line += ((_heading(figure, width - 1).rjust(width - 1) + " ", "dim"),)
    if widths.uses:
        return (*line, *over("Status", widths.status - 1), (" Uses", "dim"))
    return (*line, ("Status", "dim"))


def _fitted(tags: Sequence[Tag], short: dict[str, str], width: int) -> Line:
    """Tags in full if they fit, and else in brief. Those that still do not fit are counted, as in …+2."""
    between = (", ", "dim")
    if line_cells(line := joined([(tag,) for tag in tags], between)) <= width:
        return line
    brief: list[Line] = [((short.get(text, text), tone),) for text, tone in tags]
    more: Line
    for count in range(len(brief), 0, -1):
        line, more = joined(brief[:count], between), ()
        if count < len(brief):
            # Without the dots, +2 reads as the last condition's modifier.
            line, more = (*line, ("…", "warn")), ((f"+{len(brief) - count}", "warn"),)
        if line_cells(line) + line_cells(more) <= width:
            break
    return (*cut_line(line, width - line_cells(more)), *more)


def _status(shown: _Shown, widths: _Widths) -> Line:
    row, tags = shown.row, list(shown.row.tags)
    short = dict(shown.short)
    if shown.danger == "low":
        tags.insert(0, ("LOW", "bad"))
    elif shown.danger == "down" and tags:
        urgent = [text for text, _ in takewhile(lambda tag: tag[1] == "bad", tags)] or [tags[0][0]]
        state, gap, outlook = " ".join(urgent).partition(" ")
        tags[: len(urgent)] = [(state.upper() + gap + outlook, "bad")]
    if not widths.uses:
        line = _fitted(tags, short, widths.status)
        room = widths.status - line_cells(line) - 2 * bool(line)
        extras = [tag for tag in row.extras[:1] if cells(tag[0]) <= room]
        return joined([line, tuple(extras)], (", ", "dim"))
    return (*fit(_fitted(tags, short, widths.status - 1), widths.status), *_fitted(row.extras, {}, widths.uses))


def _name_role(shown: _Shown, picked: bool) -> str:
    if picked:
        return "picked"
    if shown.danger:
        return "alarm" if shown.danger == "down" else "bad"
    if shown.row.mark == IN_TURN:
        return "turn"
    if shown.gone:
        return "dim"
    return "" if shown.side == "foe" else "hero"


@lru_cache(maxsize=1024)
def _row_line(shown: _Shown, widths: _Widths, cursor: bool, picked: bool, was: RosterRow | None) -> Line:
    """With `was`, whatever differs from it is picked out."""
    row = shown.row
    line: Line = (
        (_SIDE_MARKS[shown.side], "bad" if shown.danger else "hero"),
        ("▸" if cursor else "•" if picked else " ", "accent"),
        (f"{row.label:>{widths.label}} ", "dim" if shown.gone else "key"),
        (padded(cut_name(row.name, widths.name), widths.name), _name_role(shown, picked)),
        ("◆ ", "accent") if was else (f"{row.mark or ' '} ", "now" if row.mark == IN_TURN else "good"),
    )
    earlier = was or row
    for gauge, old, digits, width in zip(row.gauges, earlier.gauges, widths.digits, widths.gauges, strict=True):
        line += fit(gauge_line(gauge, digits, widths.bar, shown.gone, gauge.left != old.left), width)
    for figure, before, width in zip(row.figures, earlier.figures, widths.figures, strict=True):
        if not width:
            continue
        text = figure.value + figure.mark if figure.value else ""
        role = "changed" if figure != before else "dim" if shown.gone else figure.tone
        line += ((" " * max(0, width - 1 - cells(text)), ""), (text, role), (" " * (cells(text) < width), ""))
    line = fit((*line, *_status(shown, widths)), widths.row)
    return tinted(line, "cursor") if cursor else line


def _fold_line(names: Sequence[str], count: int, unfolded: bool, cursor: bool, widths: _Widths) -> Line:
    """The line that stands for fallen foes, or heads their rows."""
    lead = " " * widths.label + ("▾" if unfolded else " ")
    text = f"{lead}{count} fallen" + ("" if unfolded else f": {', '.join(names)}")
    hint: Line = ((" Enter lists them ", "key"),) if cursor else ()
    line = apart(((" ▸" if cursor else "  ", "accent"), (text, "dim")), hint, widths.row)
    return tinted(line, "cursor") if cursor else line


# The rows of a battle, and which of them are in view.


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


def _shown(battle: Battle, who: int) -> _Shown:
    c, row, game = battle.combatants[who], _row(battle, who), game_of(battle)
    short = tuple((game.narrator.condition_text(each, battle), each.short_text) for each in c.conditions)
    gone = c.status == "dead" or (c.side == "foe" and c.status in game.display.fallen_statuses)
    return _Shown(row, "ally" if c.ally else c.side, danger_of(c, row), gone, short)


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

    def _measure(self, battle: Battle, width: int) -> tuple[Columns, _Widths]:
        if not (self._measured and _needs_the_same(self._measured, battle)):
            self._needs = _needs(battle, battle.roster)
        self._measured = battle
        longest_name, columns = self._needs
        label = len(battle.combatants[-1].label) if battle.heroes or battle.foes else 1
        return columns, _column_widths(width, label, longest_name, columns)

    def _line_of(self, data: RosterData, who: int, widths: _Widths) -> Line:
        cursor, picked, was = who == data.cursor, who in data.picked, _earlier_row(data, who)
        made_from = data.battle.combatants[who], cursor, picked, was
        if who not in self._kept or self._kept[who][0] != made_from:
            self._kept[who] = made_from, _row_line(_shown(data.battle, who), widths, cursor, picked, was)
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
        self.extent = Extent(len(others), top, room, scroll.drag_to)
        self.note = _out_of_sight(data.battle, others[:top], others[top + room :])
        in_view = pinned.union(others[top : top + room])
        return [who for who in listing if who in in_view]

    def draw(self, data: RosterData, width: int, height: int) -> list[Line]:
        battle = data.battle
        columns, widths = self._measure(battle, width)
        self.title = _headings(data.title, columns, widths)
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
                lines.append(_fold_line(names, len(fallen), data.unfolded, cursor, widths))
            else:
                lines.append(self._line_of(data, who, widths))
        return lines
