"""Finding a combatant by name, and a step in the dice log."""

import re
from collections.abc import Callable, Iterator

from encounters.commands.names import fuzzy
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, quoted
from encounters.view_models.formatting import NarrationLine
from encounters.views.gm.narration import find_step
from tui.input.command_runner import CommandRunner
from tui.input.dialogs import CANCEL, MOVES_WITH_LETTERS, ListSearch
from tui.input.mode import Mode, Prompt
from tui.input.typing import Amending


class Finding(ListSearch[Combatant]):
    """Enter hands the best match to `found`. With `in_log`, Tab takes the words to the dice log instead."""

    def __init__(
        self,
        runner: CommandRunner,
        found: Callable[[int], object],
        back_to: Mode | None = None,
        in_log: Callable[[str], None] | None = None,
    ) -> None:
        super().__init__(runner, back_to)
        self.runner, self.found, self.in_log = runner, found, in_log

    def matches(self) -> list[Combatant]:
        roster, text = self.runner.session.battle.roster, self.editor.text.strip()
        numbered = re.fullmatch(r"#([0-9]{1,6})", text)
        if numbered and (number := int(numbered[1])):
            return [c for c in roster if c.id + 1 == number]
        return fuzzy(text, roster, lambda c: c.name)

    def take(self, index: int) -> None:
        if matches := self.matches():
            self.runner.mode = self.back_to
            self.found(matches[min(index, len(matches) - 1)].id)
        elif self.in_log:
            self.in_log(self.editor.text.strip())
        else:
            raise Refused(f"nobody's name is like {quoted(self.editor.text)}; try fewer letters")

    def press(self, key: str) -> bool:
        if key == "space" and self.editor.text.startswith("#") and self.matches():
            self.take(self.selected)
        elif key == "tab" and self.in_log:
            self.in_log(self.editor.text.strip())
        else:
            super().press(key)
        return True

    def prompt(self) -> Prompt:
        matches = self.matches()[self.selected :]
        note = (
            NarrationLine(f"{matches[0].label} {matches[0].name}", "good")
            if matches
            else NarrationLine("No name matches.", "dim")
        )
        log = [("tab", "search the dice log")] if self.in_log else []
        hints = [
            ("enter", "take it" if matches or not log else "search the dice log"),
            ("down", "next"),
            *log,
            CANCEL,
        ]
        picked = frozenset(c.id for c in matches[:1])
        return Prompt("find:", self.editor, note, [c.name for c in matches[1:20]], hints, picked)


class StepPicking(Mode):
    """Choosing a step in the dice log, by moving, by its number or by its words."""

    def __init__(self, runner: CommandRunner, step: int | None = None) -> None:
        self.runner = runner
        self.steps = runner.session.history.steps
        if not self.steps:
            raise Refused("the dice log is empty so far")
        self.step = step or len(self.steps)
        self.words = self._digits = ""

    def search(self, words: str, start: int, direction: int) -> Iterator[None]:
        """Pick the nearest step that holds the words."""
        numbers = range(start, 0, -1) if direction < 0 else range(start, len(self.steps) + 1)
        if not (found := (yield from find_step(self.steps, numbers, self.runner.session.battle, words))):
            where = "the dice log"
            if self.words:
                where = "an earlier step" if direction < 0 else "a later step"
            raise Refused(f"{quoted(words)} is not in {where}")
        self.words, self.step = words, found
        self.runner.mode = self

    def _amend(self, text: str, verb: str = "amend") -> None:
        self.runner.session.bestiary.notice_edits()
        self.runner.mode = Amending(self.runner, verb, self.step, text)

    def press(self, key: str) -> bool:
        move = MOVES_WITH_LETTERS.get(key)
        self._digits = self._digits[-8:] + key if key.isascii() and key.isdigit() else ""
        if move and self.words:
            self.runner.pursue(self.search(self.words, self.step + (1 if move > 0 else -1), move))
        elif move or self._digits:
            wanted = self.step + move if move else int(self._digits)
            self.step = max(1, min(len(self.steps), wanted))
        elif (key == "enter" and not self.words) or key == "e":
            step = self.steps[self.step - 1]
            faces = " ".join(face.as_typed for face in step.faces).rstrip("_ ")
            self._amend(f"{step.command} = {faces}" if faces else step.command)
        elif key in ("i", "insert"):
            self._amend("", "insert")
        elif key in ("x", "delete", "backspace"):
            self._amend("drop")
        elif key in ("escape", "enter"):
            self.runner.mode = None
        return True

    def prompt(self) -> Prompt:
        moves = (
            [("up", "earlier match"), ("down", "later"), ("e", "edit")]
            if self.words
            else [("up", "earlier"), ("0-9", "number"), ("enter", "edit")]
        )
        label = f"step {self.step}: {self.steps[self.step - 1].command}"
        return Prompt(label, hints=[*moves, ("i", "insert before"), ("x", "drop"), ("escape", "close")], step=self.step)
