"""Typing a command, with its preview and completions."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from encounters.commands.line_reader import Scene
from encounters.commands.names import fuzzy
from encounters.commands.parser import Command, Completion, Incomplete, parse, verb_named
from encounters.model.errors import Problem
from encounters.session.revising import AmendingVerb
from encounters.view_models.formatting import NarrationLine, parts_text
from encounters.views.gm.preview import foresight, is_far_back, preview
from tui.input.command_runner import CommandRunner
from tui.input.dialogs import CANCEL
from tui.input.editor import Editor
from tui.input.mode import Mode, Prompt, Sheet
from tui.input.scrolling import Scroll
from tui.text.paragraphs import narration_lines


class ScreenCommand(NamedTuple):
    """A command for the screen rather than the battle, such as `theme`. `run` gets the rest of the line."""

    run: Callable[[str], None]
    choices: Sequence[str] = ()


class Typing(Mode):
    """What the command line and the single keys share. `lead` is the part of the command not in the editor.

    A command that is said late goes in `before` a step.
    """

    def __init__(self, runner: CommandRunner, text: str = "", before: int | None = None) -> None:
        self.runner, self.before = runner, before
        self.editor: Editor = Editor(text)
        # While Tab is going through completions: where they start in the text, all of them, and the one that is shown.
        self._cycle: tuple[int, list[str], int] | None = None
        # Enter plays the command that the preview has just read.
        self._parse = lru_cache(maxsize=1)(self._command)
        self._foresight = lru_cache(maxsize=1)(lambda line: foresight(self._parse(line), runner.session))
        # What the amendment that was last previewed would change.
        self.changes: Sequence[NarrationLine] = ()

    def _command(self, line: str) -> Command:
        session = self.runner.session
        if self.before is None:
            return session.parse(line)
        # The command is read by itself first, so that one half typed is known as that.
        parse(line, Scene(self.runner.battle_before(self.before), session.bestiary), session.verbs)
        return session.parse(f"insert {self.before} {line}")

    def lead(self) -> str:
        return ""

    def line(self) -> str:
        return self.lead() + self.editor.text

    def submit(self) -> None:
        self.runner.run(self._parse(self.line()))

    def completion(self) -> Completion:
        return self.runner.session.complete(self.lead() + self.editor.text)

    def press(self, key: str) -> bool:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return True
        self._cycle = None
        if key == "enter":
            self.submit()
        elif key == "escape":
            self.runner.mode = None
        else:
            self.editor.press(key)
        return True

    def _complete(self, turn: int) -> None:
        """The first Tab takes the best candidate, and each one after it the next."""
        if self._cycle:
            start, candidates, index = self._cycle
            index = (index + turn) % len(candidates)
        else:
            found = self.completion()
            start, candidates, index = max(0, found.start - len(self.lead())), found.candidates, 0
        if candidates:
            settled = len(candidates) == 1 and not candidates[0].endswith("=")
            self.editor.set(self.editor.text[:start] + candidates[index] + (" " if settled else ""))
            self._cycle = None if settled else (start, candidates, index)

    def offers(self, found: Completion) -> list[str]:
        if self._cycle:
            _, candidates, index = self._cycle
            return candidates[index + 1 :] + candidates[:index]
        return found.candidates

    def _preview(self, command: Command) -> NarrationLine:
        session = self.runner.session
        if not isinstance(command.verb, AmendingVerb):
            return NarrationLine(preview(command, session), "good")
        if is_far_back(command, session):
            return NarrationLine("Too far back for a preview. Enter asks before anyone falls or dies of it.", "good")
        self.changes = self._foresight(self.line())
        grave = any(line.tone == "bad" for line in self.changes)
        heading, *rest = (line.text for line in self.changes)
        return NarrationLine(parts_text([*rest[:1], heading] if grave else [heading]), "warn" if grave else "good")

    def changes_sheet(self) -> Sheet | None:
        """It goes with the latest `previewed`."""
        if not self.changes:
            return None
        return Sheet("What will change", partial(narration_lines, self.changes[1:]), Scroll())

    def previewed(self, still_typing: bool) -> tuple[NarrationLine, frozenset[int]]:
        """What Enter would do, and to whom. A word half typed is not yet a mistake."""
        session, self.changes = self.runner.session, ()
        try:
            command = self._parse(self.line())
        except Problem as problem:
            verb = verb_named(self.line().strip().partition(" ")[0], session.verbs)
            unavailable = verb and verb.unavailable(self.runner.battle_before(self.before))
            if not unavailable and (isinstance(problem, Incomplete) or still_typing):
                return NarrationLine(f"{verb.usage} · {verb.summary}" if verb else "", "dim"), frozenset()
            return NarrationLine(str(problem), "warn"), frozenset()
        try:
            return self._preview(command), command.combatants
        except Incomplete as incomplete:
            return NarrationLine(str(incomplete), "dim"), command.combatants
        except Problem as problem:
            return NarrationLine(str(problem), "warn"), command.combatants


class CommandLine(Typing):
    """Any command, typed out in full."""

    def __init__(self, runner: CommandRunner, screen_commands: Mapping[str, ScreenCommand], text: str = "") -> None:
        super().__init__(runner, text)
        self.screen_commands = screen_commands
        # How far ↑ has gone back through past commands, and what was being typed before it did.
        self._back, self._unsent = 0, ""

    def submit(self) -> None:
        first, _, rest = self.line().strip().partition(" ")
        if not first:
            self.runner.mode = None
        elif first.lower() in self.screen_commands:
            self.screen_commands[first.lower()].run(rest.strip())
            self.runner.leave(self)
        else:
            super().submit()

    def completion(self) -> Completion:
        first, space, rest = self.editor.text.partition(" ")
        if space and first in self.screen_commands:
            return Completion(len(first) + 1, fuzzy(rest, self.screen_commands[first].choices, str))
        found = super().completion()
        if not space:
            found.candidates[:] = fuzzy(first, [*found.candidates, *self.screen_commands], str)
        return found

    def press(self, key: str) -> bool:
        past = self.runner.past
        if key in ("up", "down"):
            if not self._back:
                self._unsent = self.editor.text
            self._back = max(0, min(len(past), self._back + (1 if key == "up" else -1)))
            self.editor.set(past[-self._back] if self._back else self._unsent)
            return True
        if key == "escape":
            self.runner.pasted.clear()
        return super().press(key)

    def paste(self, text: str) -> bool:
        """Of several lines the first is typed, and the others wait their turn; none runs unseen."""
        lines = [line for line in text.splitlines() if line.strip()]
        if len(lines) > 1:
            lines = [line for line in lines if not line.lstrip().startswith("#")]
        self.editor.insert(lines[0] if lines else "")
        self.runner.pasted += lines[1:]
        return True

    def prompt(self) -> Prompt:
        found = self.completion()
        note, picked = self.previewed(bool(found.candidates))
        if self.editor.text.strip().partition(" ")[0].lower() in self.screen_commands:
            note = NarrationLine("")
        waiting = f"drop {len(self.runner.pasted)} more pasted" if self.runner.pasted else CANCEL[1]
        hints = ("enter", "do it"), ("tab", "complete"), ("up", "history"), ("escape", waiting)
        return Prompt(":", self.editor, note, self.offers(found), hints, picked, sheet=self.changes_sheet())


class Amending(CommandLine):
    """A command for `amend` or `insert`. Those words are outside the editor, so no key makes it a new step."""

    def __init__(self, runner: CommandRunner, verb: str, step: int, text: str = "") -> None:
        super().__init__(runner, {}, text)
        self.verb, self.step = verb, step

    def lead(self) -> str:
        return f"{self.verb} {self.step} "

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        prompt.label, prompt.step = self.lead().strip(), self.step
        return prompt
