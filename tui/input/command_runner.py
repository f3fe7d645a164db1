"""The keyboard of a battle in play: it hands commands to the session, and asks for any physical dice."""

from collections import deque
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from encounters.commands.parser import Command
from encounters.commands.verb import PlayVerb
from encounters.dice.notation import face_text
from encounters.dice.source import Cup, DiceMode, NeedDie, Request
from encounters.model.battle import Battle
from encounters.model.errors import Problem, listed
from encounters.model.text import capitalised
from encounters.session.amending import Senseless
from encounters.session.format import Amend, AnyLine
from encounters.session.session import Session
from encounters.view_models.formatting import NarrationLine, parts_text
from encounters.views.gm.preview import is_far_back, preview
from tui.input.dialogs import Choice, Option
from tui.input.editor import Editor
from tui.input.mode import Keyboard, Mode, Prompt
from tui.input.scrolling import Cursor

Plan = Callable[[Cup], AnyLine]
_REMEMBERED = 200


def _grave_text(line: AnyLine) -> str:
    """The falls, deaths and endings that an amendment brings."""
    return parts_text([change.text for change in line.changes if change.grave]) if isinstance(line, Amend) else ""


class Rolling(Mode):
    """Asks for one die. `resume` plays the command again with the faces so far; nothing is saved until it has all."""

    def __init__(
        self, keyboard: Keyboard, request: Request, cup: Cup, resume: Callable[[], None], so_far: NeedDie | None
    ) -> None:
        self.keyboard, self.request, self.cup, self.resume = keyboard, request, cup, resume
        self.so_far = so_far
        self.editor: Editor = Editor()

    def press(self, key: str) -> bool:
        if key == "escape":
            self.keyboard.mode = None
            self.keyboard.say("The step is dropped; nothing has changed.")
        elif key in ("enter", "tab"):
            self._answer(*(self.editor.text.replace(",", " ").split() or ["_"]))
            if key == "tab" and isinstance(following := self.keyboard.mode, Rolling):
                self.cup.mode = "app"
                following._answer("_")
        else:
            self.editor.press(key)
        return True

    def _answer(self, text: str, *more: str) -> None:
        """Give this die, and any `more` to the dice that follow. For `_`, the program rolls."""
        is_total = self.request.announced and text.removeprefix("-").isdigit()
        self.cup.answer(self.request, f"t{text}" if is_total else text)
        try:
            self.resume()
        except Problem:
            self.keyboard.mode = None
            raise
        if more and isinstance(following := self.keyboard.mode, Rolling):
            following.editor.set(" ".join(more))
            following._answer(*more)
        elif more:
            self.keyboard.say(f"The step needed no more dice, so {' '.join(more)} went unused.", "warn")

    def prompt(self) -> Prompt:
        request = self.request
        what = request.rating or request.why
        if request.owner and request.owner != request.roller:
            against = "" if request.bonus is None else "against "
            what += f" ({against}{request.owner.name})"
        if request.note:
            what += f", with {request.note}"
        if request.announced:
            label, advice = f"{request.roller_name}'s {what}:", "Type the total that the player announces."
        else:
            bonus = request.bonus
            total = f", or t and the total with {bonus:+}, as in t{bonus + request.sides // 2}" if bonus else ""
            so_far = "".join(face_text(face.value, face.typed) for face in self.cup.faces[-12:] if face.total is None)
            label = f"{request.roller_name} rolls d{request.sides} for {what}:"
            advice = f"Type the face{total}." + (f" So far: {so_far}" if so_far else "")
        return Prompt(
            label,
            self.editor,
            NarrationLine(advice, "dim"),
            hints=(
                ("enter", "done, or roll it for me"),
                ("tab", "roll the rest"),
                ("escape", "drop the step"),
            ),
            unsaved=self.so_far,
        )


class CommandRunner(Keyboard):
    """`played` hears of every line saved, with the battle as it was before."""

    def __init__(self, session: Session, dice: DiceMode, played: Callable[[AnyLine, Battle], None]) -> None:
        super().__init__()
        self.session, self.dice, self.played = session, dice, played
        self.cursor = Cursor(session.game.display.in_turn(session.battle) or 0)
        # The commands that ↑ goes back through, and the one that `.` repeats.
        self.past = [step.command for step in session.history.steps[-_REMEMBERED:]]
        self.last = self.past[-1] if self.past else ""
        # Lines of a paste that have yet to come to the command line.
        self.pasted: deque[str] = deque()

    def battle_before(self, step: int | None) -> Battle:
        """The battle in which a command would be played, if it went in before a step or else after them all."""
        history = self.session.history
        return history.battle if step is None else history.state_at(step - 1)

    def submit(self, text: str) -> None:
        self.run(self.session.parse(text))

    def run(self, command: Command) -> None:
        """Play a command. A refusal passes up, and leaves the mode and its text as they were."""
        verb = command.verb
        caution = verb.caution if isinstance(verb, PlayVerb) else None
        if caution and (doubt := caution(self.session.battle, *command.values)):
            # A command that would be refused anyway is not worth a question.
            preview(command, self.session)
            again = Option("enter", "do it", partial(self._play, command))
            self.mode = Choice(self, f"{capitalised(doubt).rstrip('.')}. Enter again does it.", [again])
        else:
            self._play(command)

    def _play(self, command: Command) -> None:
        playable = isinstance(command.verb, PlayVerb)
        self.carry_out(partial(self.session.plan, command), command=command)
        if (playable or command.values) and command.text not in self.past[-1:]:
            self.past.append(command.text)
        if playable:
            self.last = command.text

    def carry_out(self, plan: Plan, cup: Cup | None = None, command: Command | None = None) -> None:
        """Save a step, or ask for the next die that it needs. A `command` of play is shown while it waits."""
        cup = cup or self.session.cup(self.dice)
        try:
            line = plan(cup)
        except NeedDie as need:
            resume = partial(self.carry_out, plan, cup, command)
            shown = command and isinstance(command.verb, PlayVerb) and need.events
            self.mode = Rolling(self, need.request, cup, resume, need if shown else None)
            return
        except Senseless as senseless:
            assert command
            self._offer_to_drop(senseless, command, cup)
            return
        if (grave := _grave_text(line)) and command and is_far_back(command, self.session):
            # It had no preview.
            again = Option("enter", "do it", partial(self._commit, line))
            self.mode = Choice(self, f"{grave}. Enter again does it.", [again])
        else:
            self._commit(line)

    def _offer_to_drop(self, senseless: Senseless, command: Command, cup: Cup) -> None:
        without = replace(command, dropping=command.dropping | senseless.steps)
        again = partial(self.carry_out, partial(self.session.plan, without), cup, without)
        numbers = [str(number) for number in sorted(senseless.steps)]
        drop = Option("x", f"drop step{'s' if numbers[1:] else ''} {listed(numbers, 'and', 6)} too", again)
        self.mode = Choice(self, f"{capitalised(str(senseless))}.", [drop], insists=True)

    def _commit(self, line: AnyLine) -> None:
        before = self.session.battle
        self.session.remember_dice(self.dice)
        line = self.session.commit(line)
        self.mode = None
        self.played(line, before)
        self.say(_grave_text(line), "warn")
