"""Asking for physical dice, one at a time."""

from collections.abc import Callable

from encounters.dice.notation import face_text
from encounters.dice.source import Cup, NeedDie, Request
from encounters.model.errors import Problem
from encounters.view_models.formatting import NarrationLine
from tui.input.editor import Editor
from tui.input.mode import Keyboard, Mode, Prompt


class Rolling(Mode):
    """`resume` plays the command again with the faces so far. Nothing is saved until it has them all."""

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
        r = self.request
        whose = f" ({'against ' * (r.bonus is not None)}{r.owner.name})" if r.owner and r.owner != r.roller else ""
        what = f"{r.rating or r.why}{whose}" + (f", with {r.note}" if r.note else "")
        if r.announced:
            label, advice = f"{r.roller_name}'s {what}:", "Type the total that the player announces."
        else:
            total = f", or t and the total with {r.bonus:+}, as in t{r.bonus + r.sides // 2}" if r.bonus else ""
            so_far = "".join(face_text(face.value, face.typed) for face in self.cup.faces[-12:] if face.total is None)
            label = f"{r.roller_name} rolls d{r.sides} for {what}:"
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
