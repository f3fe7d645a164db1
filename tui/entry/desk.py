"""The keyboard of a battle in play: where commands are handed to the session."""

from collections import deque
from collections.abc import Callable

from encounters.dice.source import Cup, DiceMode, NeedDie
from encounters.language.parser import parse
from encounters.model.battle import Battle
from encounters.session.format import AnyLine
from encounters.session.session import Session
from tui.entry.mode import Entry
from tui.entry.rolling import Rolling

Plan = Callable[[Cup], AnyLine]
_REMEMBERED = 200


class Cursor:
    """The selected row of a roster. It follows a combatant, not a position."""

    def __init__(self) -> None:
        self.id = 0

    def on(self, battle: Battle) -> int | None:
        """Whom it is on now, moving to a neighbour if that one is gone."""
        if self.id >= len(battle.combatants) or battle.combatants[self.id].removed:
            order = battle.heroes + battle.foes
            return min(order, key=lambda i: abs(i - self.id - 0.25), default=None)
        return self.id

    def move(self, battle: Battle, rows: int, around: bool = True) -> None:
        order, now = battle.heroes + battle.foes, self.on(battle)
        if now is not None:
            row = order.index(now) + rows
            self.id = order[row % len(order) if around else max(0, min(row, len(order) - 1))]


class Desk(Entry):
    """`played` hears of every line saved, with the battle as it was before."""

    def __init__(self, session: Session, dice: DiceMode, played: Callable[[AnyLine, Battle], None]) -> None:
        super().__init__()
        self.session, self.dice, self.played = session, dice, played
        self.cursor = Cursor()
        self.past = [step.command for step in session.history.steps[-_REMEMBERED:]]
        self.last = self.past[-1] if self.past else ""
        self.pasted: deque[str] = deque()

    def submit(self, text: str) -> None:
        """Play a command. A refusal passes up, and leaves the mode and its text as they were."""
        command = parse(text, self.session.scene)
        self.carry_out(lambda cup: self.session.plan(command, cup))
        if command.verb.name not in ("undo", "redo") and command.text not in self.past[-1:]:
            self.past.append(command.text)
        if command.verb.rule:
            self.last = command.text

    def carry_out(self, plan: Plan, cup: Cup | None = None) -> None:
        """Save a step, or ask for the next die that it needs."""
        cup, before = cup or self.session.cup(self.dice), self.session.battle
        try:
            line = self.session.commit(plan(cup))
        except NeedDie as need:
            self.mode = Rolling(self, need.request, cup, lambda: self.carry_out(plan, cup))
            return
        self.mode = None
        self.played(line, before)
