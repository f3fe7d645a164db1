"""Places in a pane. Keys move them at once; the widget settles them when it next draws, since it knows its size."""

from encounters.games import game_of
from encounters.model.battle import Battle


class Scroll:
    """Which lines of a list are in view."""

    def __init__(self) -> None:
        self.top = 0
        self.page = 10
        self.at_end = False
        self._selection: object = None
        self._dragged = False

    def by(self, lines: int) -> None:
        self.top = max(0, self.top + lines)

    def drag_to(self, top: int) -> None:
        """Leave the selection behind, until it next changes."""
        self.top, self._dragged = top, True

    def follows(self, selection: object) -> bool:
        """Whether the selection is to be kept in view."""
        if selection != self._selection:
            self._selection, self._dragged = selection, False
        return not self._dragged

    def window(self, count: int, height: int, selected: int | None = None) -> range:
        """Which of `count` lines to show."""
        if selected is not None and self.follows(selected):
            self.top = selected - height // 2
        self.top = max(0, min(self.top, count - height))
        self.page, self.at_end = max(1, height - 1), self.top + height >= count
        return range(self.top, min(count, self.top + height))


class LogScroll:
    """A place in the dice log, counted from a step so that only what is in view is ever narrated."""

    def __init__(self) -> None:
        # The step at the bottom and how many of its lines lie below the edge; None follows the latest.
        self.anchor: tuple[int, int] | None = None
        self.moved = 0
        self.page = 10

    def by(self, lines: int) -> None:
        self.moved += lines

    def follow(self) -> bool:
        """Go back to the latest step. False if it was there already."""
        scrolled = self.anchor is not None or self.moved < 0
        self.anchor, self.moved = None, 0
        return scrolled


class Cursor:
    """The selected row of a roster. It follows a combatant, not a position."""

    def __init__(self, id: int = 0) -> None:
        self.id = id
        # Whether fallen foes have a row each.
        self.unfolded = False

    def on(self, battle: Battle) -> int | None:
        """Whom it is on now, moving to a neighbour if that one is gone."""
        if self.id >= len(battle.combatants) or battle.combatants[self.id].removed:
            # Of two that are as near, the later.
            return min(battle.heroes + battle.foes, key=lambda who: (abs(who - self.id), -who), default=None)
        return self.id

    def move(self, battle: Battle, rows: int, around: bool = True) -> None:
        """Fallen foes come last and, while they are folded, count as one row."""
        display, now = game_of(battle).display, self.on(battle)
        order, fallen = list(display.order(battle).ids), display.fallen(battle)
        if fallen:
            gone = set(fallen)
            fold = now if now is not None and now in gone else fallen[0]
            order = [who for who in order if who not in gone] + (fallen if self.unfolded else [fold])
        if now is not None:
            row = order.index(now) + rows
            self.id = order[row % len(order) if around else max(0, min(row, len(order) - 1))]

    def follow_turn(self, before: Battle, battle: Battle) -> None:
        display = game_of(battle).display
        if (who := display.in_turn(battle)) is not None and who != display.in_turn(before):
            self.id = who
