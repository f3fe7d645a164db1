"""What has the keyboard, and what it shows while it does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from encounters.views.words import Told, Tone
from tui.entry.editor import Editor
from tui.keymap import Hint
from tui.lines import Line


@dataclass
class Sheet:
    """Lines shown over the panes: all of them or, if not `wide`, the dice log and the loot."""

    title: str
    lines: Callable[[int, int], Sequence[Line]]
    wide: bool = False
    click: Callable[[int], None] | None = None


@dataclass
class Prompt:
    """`note` is a preview, an explanation or a refusal. `picked` rows and the `step` light up."""

    label: str = ""
    editor: Editor | None = None
    note: Told | None = None
    offers: Sequence[str] = ()
    hints: Sequence[Hint] = ()
    picked: frozenset[int] = frozenset()
    step: int | None = None
    sheet: Sheet | None = None


class Mode:
    """A state of the keyboard. It leaves by setting its entry's `mode`."""

    editor: Editor | None = None

    def press(self, key: str) -> bool:
        """False lets the key go on to the screen's own actions."""
        raise NotImplementedError

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def paste(self, text: str) -> bool:
        """False if there is nowhere to put text."""
        if self.editor:
            self.editor.insert(" ".join(text.splitlines()))
        return self.editor is not None

    def choose(self, who: int) -> bool:
        """Take a click on a roster row; False if it only moves the cursor."""
        return False


class Entry:
    """The keyboard of one screen."""

    def __init__(self) -> None:
        self.mode: Mode | None = None
        self.message: Told | None = None

    def say(self, text: str, tone: Tone = "plain") -> None:
        """Tell the GM something, after anything else that this key has brought up."""
        if text and self.message:
            self.message = Told(f"{self.message.text} {text}", self.message.tone if tone == "plain" else tone)
        elif text:
            self.message = Told(text, tone)

    def prompt(self) -> Prompt:
        prompt = self.mode.prompt() if self.mode else Prompt()
        if self.message and prompt.note and not prompt.label:
            # A question stays in view; only a preview gives way to a message.
            prompt.note = prompt.note._replace(text=f"{prompt.note.text} {self.message.text}")
        else:
            prompt.note = self.message or prompt.note
        return prompt
