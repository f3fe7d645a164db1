"""The keyboard of a battle in play: where commands are handed to the session."""

from collections import deque
from collections.abc import Callable
from functools import partial

from encounters.commands.parser import Command
from encounters.commands.verb import PlayVerb
from encounters.dice.source import Cup, DiceMode, NeedDie
from encounters.model.battle import Battle
from encounters.session.format import AnyLine
from encounters.session.session import Session
from encounters.views.gm.preview import preview
from tui.input.dialogs import Choice, Option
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
        self.cursor = Cursor(session.game.display.in_turn(session.battle) or 0)
        self.past = [step.command for step in session.history.steps[-_REMEMBERED:]]
        self.last = self.past[-1] if self.past else ""
        self.pasted: deque[str] = deque()

    def submit(self, text: str) -> None:
        self.run(self.session.parse(text))

    def run(self, command: Command) -> None:
        """Play a command. A refusal passes up, and leaves the mode and its text as they were."""
        verb = command.verb
        if (
            isinstance(verb, PlayVerb)
            and verb.caution
            and (doubt := verb.caution(self.session.battle, *command.values))
        ):
            # A command that would be refused anyway is not worth a question.
            preview(command, self.session)
            again = Option("enter", "do it", partial(self._play, command))
            self.mode = Choice(self, f"{doubt[:1].upper()}{doubt[1:].rstrip('.')}. Enter again does it.", [again])
        else:
            self._play(command)

    def _play(self, command: Command) -> None:
        playable = isinstance(command.verb, PlayVerb)
        self.carry_out(partial(self.session.plan, command), follows_on=playable)
        if (playable or command.values) and command.text not in self.past[-1:]:
            self.past.append(command.text)
        if playable:
            self.last = command.text

    def carry_out(self, plan: Plan, cup: Cup | None = None, follows_on: bool = False) -> None:
        """Save a step, or ask for the next die that it needs. One that `follows_on` is shown as far as it has come."""
        cup, before = cup or self.session.cup(self.dice), self.session.battle
        try:
            line = plan(cup)
        except NeedDie as need:
            resume = partial(self.carry_out, plan, cup, follows_on)
            self.mode = Rolling(self, need.request, cup, resume, need if follows_on and need.events else None)
            return
        self.session.remember_dice(self.dice)
        line = self.session.commit(line)
        self.mode = None
        self.played(line, before)
