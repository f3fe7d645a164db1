"""The players' view in a terminal. It draws only from their projection."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from encounters.session.following import POLL_SECONDS
from encounters.views.players import Figure, Hero, PlayersView
from encounters.views.watching import Watcher
from encounters.views.words import STANCE_DEEDS, wounds_text
from tui.entry.mode import Entry, Prompt
from tui.lines import Line, Patch, cells, clipped, cut_name, padded, wrap
from tui.panes.frames import box, told_lines
from tui.panes.roster import bar
from tui.panes.segments import segment_row
from tui.screens.screen import Screen

if TYPE_CHECKING:
    from tui.screens.stage import Stage

_TONES = {"fresh": "", "winded": "warn", "hurt": "bad"}


def _figures(view: PlayersView, width: int) -> list[Line]:
    heroes = [c for c in view.combatants if isinstance(c, Hero)]
    size = min(max((cells(c.name) for c in view.combatants), default=0), width // 3)
    bars = [
        (min(most, max(3, width // 8)), 2 * len(str(most)) + 1)
        for most in (
            max((c.max_agility for c in heroes), default=0),
            max((c.max_endurance for c in heroes), default=0),
        )
    ]

    def row(c: Figure) -> Line:
        name: Line = ((padded(cut_name(c.name, size), size + 2), c.side if c.status == "active" else "dim"),)
        conditions = (f" {', '.join(c.conditions)}", "warn")
        if not isinstance(c, Hero):
            return (*name, (c.word, _TONES.get(c.word, "dim")), conditions)
        state = ", ".join([c.status] * (c.status != "active") + [wounds_text(c.wounds)] * bool(c.wounds))
        agility = bar(c.agility, c.max_agility, bars[0], "agility")
        endurance = bar(c.endurance, c.max_endurance, bars[1], "endurance")
        return (*name, *agility, ("  ", ""), *endurance, (f" {state}" * bool(state), "bad"), conditions)

    titles = padded(" " * (size + 2) + "Agility", size + sum(bars[0]) + 5) + "Endurance"
    lines: list[Line] = [((titles, "dim"),)] * bool(heroes)
    for before, c in zip((None, *view.combatants), view.combatants, strict=False):
        lines += [(("╌" * width, "border"),)] * bool(before and before.side != c.side)
        lines += wrap(row(c), width, 2)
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
        figures = _figures(view, left - 4)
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
