"""The keyboard of a battle in play: where commands are handed to the session."""

from collections import deque
from collections.abc import Callable

from encounters.dice.source import Cup, DiceMode, NeedDie
from encounters.language.verb import PlayVerb
from encounters.model.battle import Battle
from encounters.session.format import AnyLine
from encounters.session.session import Session
from tui.input.mode import Keyboard
from tui.input.rolling import Rolling
from tui.input.scrolling import Cursor

Plan = Callable[[Cup], AnyLine]
_REMEMBERED = 200


class CommandRunner(Keyboard):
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
        command = self.session.parse(text)
        self.carry_out(lambda cup: self.session.plan(command, cup))
        playable = isinstance(command.verb, PlayVerb)
        if (playable or command.values) and command.text not in self.past[-1:]:
            self.past.append(command.text)
        if playable:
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
