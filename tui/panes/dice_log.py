"""The dice log. It is anchored at a step, so only what is in view is ever narrated."""

from collections.abc import Sequence

from encounters.model.battle import Battle
from encounters.session.format import Step
from encounters.views.narration import narrate
from tui.lines import Line, fit, tinted
from tui.panes.frames import box, told_lines

_MOST_KEPT = 512


class DiceLogPane:
    def __init__(self) -> None:
        # The step at the bottom and how many of its lines lie below the edge; None follows the latest.
        self._anchor: tuple[int, int] | None = None
        self._moved = 0
        self._kept: dict[int, tuple[Step, list[Line]]] = {}
        self._kept_for: tuple[object, ...] = ()
        self._numbers: list[int] = []
        self.page = 10

    def follow(self) -> bool:
        """Go back to the latest step. False if it was there already."""
        scrolled, self._anchor, self._moved = self._anchor is not None or self._moved < 0, None, 0
        return scrolled

    def scroll(self, lines: int) -> None:
        self._moved += lines

    def at(self, y: int) -> int | None:
        """The step that was drawn on a line of the pane."""
        return self._numbers[y - 1] if 0 < y <= len(self._numbers) else None

    def draw(
        self, steps: Sequence[Step], count: int, battle: Battle, lit: int | None, width: int, height: int
    ) -> list[Line]:
        """The first `count` steps, with the `lit` one picked out and in view."""
        room, gutter = max(1, height - 2), max(2, len(str(len(steps))))
        self.page = max(1, room - 1)
        if self._kept_for != (kept_for := (width, gutter, battle.former_names)) or len(self._kept) > _MOST_KEPT:
            self._kept, self._kept_for = {}, kept_for

        def lines(number: int) -> list[Line]:
            step = steps[number - 1]
            if number not in self._kept or self._kept[number][0] is not step:
                rows = told_lines(narrate(step.events, battle), width - 4 - gutter)
                lead = [f"{number:>{gutter}} ", *[" " * (gutter + 1)] * len(rows)]
                self._kept[number] = step, [((lead[i], "border"), *row) for i, row in enumerate(rows)]
            return self._kept[number][1]

        def view(number: int, below: int) -> list[tuple[int, Line]]:
            rows: list[tuple[int, Line]] = []
            while number and len(rows) < room:
                own = lines(number)
                rows[:0] = [(number, line) for line in own[max(0, len(own) - below - room) : len(own) - below]]
                number, below = number - 1, 0
            return rows[-room:]

        def moved(number: int, below: int, by: int) -> tuple[int, int]:
            below -= by
            while below < 0 and number < count:
                number += 1
                below += len(lines(number))
            while number > 1 and below >= len(lines(number)):
                below -= len(lines(number))
                number -= 1
            return number, max(0, min(below, len(lines(number)) - 1))

        rows = []
        if count:
            number, below = self._anchor if self._anchor and self._anchor[0] <= count else (count, 0)
            anchor = moved(number, below, self._moved)
            if lit and lit != count and (lit, lines(lit)[0]) not in view(*anchor):
                anchor = moved(lit, len(lines(lit)) - 1, room // 2)
            if (short := room - len(view(*anchor))) > 0:
                anchor = moved(*anchor, short)
            self._anchor, rows = None if anchor == (count, 0) else anchor, view(*anchor)
        self._moved, self._numbers = 0, [number for number, _ in rows]
        shown = [
            tinted(fit((("▌", "accent"), *line), width - 2), "cursor") if number == lit else ((" ", ""), *line)
            for number, line in rows
        ]
        note = f"↓ {count - self._anchor[0] or 'more'} later" if self._anchor else ""
        return box("Dice log", shown or [((" No steps yet.", "dim"),)], width, height, note, "")
