"""The players' view in a terminal. It draws only from their projection."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from encounters.session.following import POLL_SECONDS
from encounters.views.players import Figure, Hero, PlayersView
from encounters.views.watching import Watcher
from encounters.views.words import STANCE_DEEDS
from tui.entry.mode import Entry, Prompt
from tui.lines import BLANK, Line, Patch, cells, clipped, cut_name, fit, padded, wrap, wrapped
from tui.panes.frames import box, told_lines
from tui.panes.roster import bar
from tui.panes.segments import segment_row
from tui.screens.screen import Screen

if TYPE_CHECKING:
    from tui.screens.stage import Stage

_TONES = {"fresh": "", "winded": "warn", "hurt": "bad"}


def _figures(view: PlayersView, width: int, height: int) -> list[Line]:
    heroes = [c for c in view.combatants if isinstance(c, Hero)]
    size = min(max((cells(c.name) for c in view.combatants), default=0), width // 3)
    pools = max((c.max_agility for c in heroes), default=0), max((c.max_endurance for c in heroes), default=0)
    bars = [(max(4, min(most, width // 8)), 2 * len(str(most)) + 1) for most in pools]

    def row(c: Figure, size: int) -> Line:
        name: Line = ((padded(cut_name(c.name, size), size + 1), c.side if c.status == "active" else "dim"),)
        conditions = (f" {', '.join(c.conditions)}".rstrip(), "warn")
        if not isinstance(c, Hero):
            return (*name, (c.word, _TONES.get(c.word, "dim")), conditions)
        state = f" {c.wounds}†" * bool(c.wounds) + f" {c.status}" * (c.status != "active")
        agility = bar(c.agility, c.max_agility, bars[0], "agility")
        endurance = bar(c.endurance, c.max_endurance, bars[1], "endurance")
        return (*name, *agility, (" ", ""), *endurance, (state, "bad"), conditions)

    titles = padded(" " * (size + 1) + "Agility", size + sum(bars[0]) + 3) + "Endurance † wounds"
    lines: list[Line] = [((titles, "dim"),)] * bool(heroes)
    lines += wrapped((row(hero, size) for hero in heroes), width, 2)
    others = [c for c in view.combatants if not isinstance(c, Hero)]
    # Nobody scrolls the players' screen, so a crowd goes into columns.
    across = max(1, min(width // 20, -(-len(others) // max(1, height - len(lines) - 2))))
    for side, figures in groupby(others, lambda c: c.side):
        rows = [fit(row(c, min(size, width // across - 8)), width // across) for c in figures]
        lines += [(("╌" * width, "border"),)] * (side == "foe")
        lines += [sum(rows[i : i + across], BLANK) for i in range(0, len(rows), across)]
    return lines


class PlayersScreen(Screen):
    context = "players"

    def __init__(self, stage: "Stage", watcher: Watcher) -> None:
        super().__init__(stage)
        self.entry, self.watcher = Entry(), watcher
        self._top = 0
        watcher.poll()

    def tick_seconds(self) -> float:
        return POLL_SECONDS

    def tick(self) -> bool:
        return self.watcher.poll()

    def title(self) -> tuple[str, str]:
        view = self.watcher.view
        return (view.name, view.moment) if view else ("gmscreen", "players' view")

    def moment(self) -> Sequence[str]:
        return ["quit"]

    def unbound(self, key: str) -> None:
        self._top += {"down": 1, "j": 1, "up": -1, "k": -1, "pagedown": 10, "pageup": -10}.get(key, 0)

    def body(self, prompt: Prompt, width: int, height: int) -> list[Patch]:
        view = self.watcher.view
        if not view:
            return [Patch(0, 1, width, box("", wrap(((self.watcher.waiting, ""),), width - 4), width, height))]
        stance = f"The foes {STANCE_DEEDS[view.stance]}" if view.stance and not view.outcome else ""
        left, height = width * 56 // 100, height - 3
        right = width - left
        figures = _figures(view, left - 4, height - 2)
        self._top = max(0, min(self._top, len(figures) - height + 2))
        below = len(figures) - self._top - height + 2
        spoils = clipped(told_lines(view.spoils, right - 4), height // 2)
        room = height - len(spoils) - 2
        story = told_lines(view.log, right - 4)[-max(1, room - 2) :]
        roster = box("Roster", figures[self._top :], left, height, f"↓{below} more" * (below > 0))
        return [
            Patch(
                0,
                1,
                width,
                box(f"Round {view.round}", [segment_row(view.segment, width - 3)], width, 3, stance),
            ),
            Patch(0, 4, left, roster, None, self.wheel_as_keys),
            Patch(
                left,
                4,
                right,
                box("Dice log", story, right, room) + box("Loot", spoils, right, len(spoils) + 2),
            ),
        ]
