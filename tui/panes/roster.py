"""The roster: a row for each combatant, and the stat block of the one under the cursor."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.views.state import remarks
from tui.lines import Line, cells, clipped, cut_name, fit, joined, line_cells, padded, tinted, wrap
from tui.panes.frames import RULE, edge, filled, titled
from tui.panes.stat_block import heading, stat_lines


class Columns(NamedTuple):
    """Widths in cells. A pool's are those of its bar and of its figures."""

    width: int
    label: int
    name: int
    agility: tuple[int, int]
    endurance: tuple[int, int]


@dataclass(frozen=True)
class Emphasis:
    """What to pick out. With `before`, whatever differs from it."""

    cursor: int | None = None
    picked: frozenset[int] = frozenset()
    before: Battle | None = None


def columns(width: int, label: int, name: int, agility: int, endurance: int) -> Columns:
    """Share out a row's width, given the longest name and the largest pools."""
    figures = [2 * len(str(most)) + 1 for most in (agility, endurance)]
    room = width - (label + 2) - 3 - sum(figures) - 4 - 2
    name = max(7, min(name, 32, room - 12 if room < 40 else room // 2))
    spare = room - name - min(22, (room - name) * 2 // 3)
    first = max(3, min(agility, 12, spare * 2 // 5))
    return Columns(width, label, name, (first, figures[0]), (max(5, min(endurance, 24, spare - first)), figures[1]))


def bar(left: int, most: int, size: tuple[int, int], role: str, mark: str = "") -> Line:
    """A cell to a point where that fits. Anything left shows, and so does anything lost."""
    length = min(most, size[0])
    full = min(length, -(-left * length // most)) if most else 0
    if left < most and full == length > 1:
        full -= 1
    figures = f"{left}/{most}".rjust(size[1]), mark or ("" if left else "dim")
    return figures, (" " + "■" * full, role), ("·" * (length - full) + " " * (size[0] - length), "dim")


@lru_cache(maxsize=2048)
def _row(
    c: Combatant, cols: Columns, die: int, acted: bool, xp: bool, state: str, was: Combatant | None
) -> tuple[Line, ...]:
    def changed(field: str) -> str:
        return "changed" if was and getattr(was, field) != getattr(c, field) else ""

    out = c.status != "active" or c.hidden
    pointer = "▸" if "cursor" in state else "•" if "picked" in state else " "
    name = padded(cut_name(c.name, cols.name), cols.name)
    row: Line = (
        (pointer, "accent"),
        (c.label.rjust(cols.label), "key"),
        (" ", ""),
        (name, "picked" if "picked" in state else "dim" if out and c.side == "foe" else c.side),
        (" ◆ " if was else " ✓ " if acted else "   ", "accent" if was else "good"),
        *bar(c.agility, c.stats.agility, cols.agility, "dim" if out else "agility", changed("agility")),
        (" ", ""),
        *bar(
            c.endurance,
            c.stats.endurance,
            cols.endurance,
            "dim" if out else "endurance",
            changed("endurance"),
        ),
        (" ", ""),
        (f"{c.wounds}†" if c.wounds else "", changed("wounds") or ("bad" if c.side == "hero" else "dim")),
        (" " if c.wounds else "", ""),
    )
    said = joined([(span,) for span in [*remarks(c, die), *([(f"{c.xp} XP", "good")] * xp)]], (", ", "dim"))
    if line_cells(row) + line_cells(said) <= cols.width:
        lines = [(*row, *said)]
    else:
        indent = cols.label + 4
        lines = [row, *clipped(wrap(((" " * indent, ""), *said), cols.width, indent), 2)]
    return tuple(tinted(fit(line, cols.width), "cursor") if "cursor" in state else line for line in lines)


def _top_edge(cols: Columns, width: int) -> Line:
    def over(word: str, size: int) -> Line:
        return fit(((word, "dim"),), size, RULE)

    wounds = "† Wounds" if cols.width - cols.label - cols.name - sum(cols.agility + cols.endurance) >= 17 else "†"
    titles = (
        *fit(titled("Roster"), cols.label + cols.name + 5, RULE),
        *over("Agility", sum(cols.agility) + 2),
        *over("Endurance", sum(cols.endurance) + 2),
        (wounds, "dim"),
    )
    return edge("╭╮", titles, (), width)


class RosterPane:
    """It draws only the rows in view, and remembers which those were."""

    def __init__(self) -> None:
        self._top = 0
        self._ids: list[int | None] = []

    def at(self, y: int) -> int | None:
        """Who was drawn on a line of the pane."""
        return self._ids[y - 1] if 0 < y <= len(self._ids) else None

    def draw(self, battle: Battle, emphasis: Emphasis, width: int, height: int, empty: str = "") -> list[Line]:
        roster = battle.roster
        cols = columns(
            width - 2,
            len(battle.combatants[-1].label) if roster else 1,
            max([cells(c.name) for c in roster], default=0),
            max([c.stats.agility for c in roster], default=0),
            max([c.stats.endurance for c in roster], default=0),
        )
        block: list[Line] = []
        if emphasis.cursor is not None and height >= 10:
            c = battle.combatants[emphasis.cursor]
            size = max(2, min(max(4, height // 5), height - len(roster) - 4), height // 8)
            lines = clipped(stat_lines(c, width - 4, size < 4 and width < 100), size)
            block = [edge("├┤", titled(heading(c)), (), width), *filled(lines, width, size)]
        rows, hidden = self._rows(battle, roster, cols, emphasis, height - 2 - len(block))
        if not roster:
            rows = list(wrap(((f" {empty}", "dim"),), width - 3, 1))
        more: Line = ((f" {hidden} ", "warn"),) if hidden else ()
        body = filled(rows, width, height - 2 - len(block), "")
        return [_top_edge(cols, width), *body, *block, edge("╰╯", (), more, width)]

    def _rows(
        self, battle: Battle, roster: Sequence[Combatant], cols: Columns, emphasis: Emphasis, height: int
    ) -> tuple[list[Line], str]:
        def lines(index: int) -> list[tuple[int | None, Line]]:
            c, before = roster[index], emphasis.before
            state = "cursor " * (c.id == emphasis.cursor) + "picked" * (c.id in emphasis.picked)
            was = None
            if before and c not in (earlier := before.combatants[c.id : c.id + 1]):
                was = earlier[0] if earlier else c
            own = _row(c, cols, battle.opening.rules.die, c.id in battle.acted, battle.opening.downtime, state, was)
            divider = [(None, ((" " + "╌" * (cols.width - 2), "border"),))] if 0 < index == len(battle.heroes) else []
            return [*divider, *((c.id, line) for line in own)]

        def fill() -> tuple[list[tuple[int | None, Line]], int]:
            """The whole rows that fit from the top one on, and the index of the first that does not."""
            drawn: list[tuple[int | None, Line]] = []
            for index in range(self._top, len(roster)):
                if len(drawn) + len(row := lines(index)) > height and drawn:
                    return drawn, index
                drawn += row
            return drawn, len(roster)

        def first_fitting(last: int) -> int:
            used, first = len(lines(last)), last
            while first and (used := used + len(lines(first - 1))) <= height:
                first -= 1
            return first

        self._ids = []
        if not roster:
            return [], ""
        order = battle.heroes + battle.foes
        wanted = emphasis.cursor if len(emphasis.picked) != 1 else min(emphasis.picked)
        self._top = min(self._top, first_fitting(len(roster) - 1)) if self._top else 0
        drawn, index = fill()
        if wanted is not None and not self._top <= (at := order.index(wanted)) < index:
            self._top = at if at < self._top else first_fitting(at)
            drawn, index = fill()
        self._ids = [who for who, _ in drawn]
        above, below = self._top, len(roster) - index
        return [line for _, line in drawn], " ".join([f"↑{above}"] * bool(above) + [f"↓{below} more"] * bool(below))
