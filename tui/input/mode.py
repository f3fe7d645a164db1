"""What has the keyboard, and what it shows while it does."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from encounters.dice.source import NeedDie
from encounters.view_models.formatting import NarrationLine, Tone
from tui.input.editor import Editor
from tui.input.keymap import Hint
from tui.input.scrolling import Scroll
from tui.text.lines import Line


class LazyLines:
    """A long list, whose lines are made only as they come into view."""

    def __init__(self, count: int, line_at: Callable[[int], Line]) -> None:
        self._count, self._line_at = count, line_at

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> Line:
        return self._line_at(index)


class Sheet(Struct, eq=False):
    """A list or a page, as lines for a given width. A `wide` one covers every pane; others, the log and the loot."""

    title: str
    lines: Callable[[int], Sequence[Line] | LazyLines]
    scroll: Scroll
    selected: int | None = None
    empty: str = ""
    wide: bool = False
    click: Callable[[int], None] | None = None
    # The width and height that it needs as a popup.
    size: tuple[int, int] = 0, 0


class Coaching(Struct, frozen=True):
    """A lesson's instruction, in pieces that may be keys, and the `keys` to type, of which so many are `typed`."""

    title: str
    parts: tuple[tuple[str, bool], ...]
    keys: tuple[str, ...] = ()
    typed: int = 0


class Prompt(Struct):
    """What a mode shows. `note` is a preview, an explanation or a refusal. `picked` rows and the `step` light up."""

    label: str = ""
    editor: Editor | None = None
    note: NarrationLine | None = None
    offers: Sequence[str] = ()
    hints: Sequence[Hint] = ()
    picked: frozenset[int] = frozenset()
    step: int | None = None
    sheet: Sheet | None = None
    # A short list, in a box over the panes.
    popup: Sheet | None = None
    # Whose stat block to show, in place of that of the row under the cursor.
    actor: int | None = None
    # A step that is waiting for a die.
    unsaved: NeedDie | None = None
    coaching: Coaching | None = None


class Mode:
    """A state of the keyboard. It leaves by setting its keyboard's `mode`."""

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

    def finds_no_foe(self) -> bool:
        """Whether it searches the bestiary, and nothing there fits."""
        return False

    def notice_new_foes(self) -> None:
        """Search the bestiary anew, since it has grown."""


class Keyboard:
    """The keyboard of one screen: its mode, its message, and any long search that is going on between keys."""

    def __init__(self) -> None:
        self.mode: Mode | None = None
        self.message: NarrationLine | None = None
        self.search: Iterator[None] | None = None

    def leave(self, mode: Mode) -> None:
        """End a mode, unless what it has just done has begun another."""
        if self.mode is mode:
            self.mode = None

    def pursue(self, search: Iterator[None]) -> None:
        """Take a search as far as its next pause."""
        self.search = None
        for _ in search:
            self.search = search
            break

    def say(self, text: str, tone: Tone = "plain") -> None:
        """Tell the GM something, after anything else that this key has brought up."""
        if text and self.message:
            self.message = NarrationLine(f"{self.message.text} {text}", self.message.tone if tone == "plain" else tone)
        elif text:
            self.message = NarrationLine(text, tone)

    def prompt(self) -> Prompt:
        if self.search:
            return Prompt("Searching…", hints=[("escape", "stop")])
        prompt = self.mode.prompt() if self.mode else Prompt()
        if self.message and prompt.note and not prompt.label:
            # A question stays in view; only a preview gives way to a message.
            prompt.note = prompt.note._replace(text=f"{prompt.note.text} {self.message.text}")
        else:
            prompt.note = self.message or prompt.note
        return prompt
