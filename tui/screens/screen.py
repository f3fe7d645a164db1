"""What every screen does: take keys in order, and frame its body with a title, a prompt and a footer."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from encounters.language.arguments import pick
from encounters.model.errors import Refused
from tui.config import THEMES
from tui.entry.dialogs import Item, Menu, Page
from tui.entry.mode import Entry, Prompt, Sheet
from tui.keymap import Action, Context, is_chord
from tui.lines import Line, Patch, apart, tinted
from tui.panes.frames import box
from tui.panes.prompt import footer, prompt_lines
from tui.panes.reference import action_line, help_lines

if TYPE_CHECKING:
    from tui.screens.stage import Stage


class Screen:
    """An action with the id `x` is the method `do_x`."""

    context: Context
    entry: Entry
    # Shown in the top line, where no key clears it.
    reminder = ""

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        self.keymap = stage.config.keymap

    def title(self) -> tuple[str, str]:
        """The top line's two ends."""
        raise NotImplementedError

    def body(self, prompt: Prompt, width: int, height: int) -> list[Patch]:
        """What lies between the top line and the prompt. It starts on line 1."""
        raise NotImplementedError

    def moment(self) -> Sequence[str]:
        """The actions worth a place in the footer now, the most useful first."""
        raise NotImplementedError

    def tick_seconds(self) -> float | None:
        """How soon `tick` is wanted, if at all."""
        return None

    def tick(self) -> bool:
        """True if the screen needs drawing again."""
        return False

    def close(self) -> None:
        """Let go of whatever is held."""

    def press(self, key: str) -> None:
        action = self.keymap.lookup(self.context, key)
        mode = self.entry.mode
        if mode and is_chord(key) and not (action or mode.editor):
            pass  # It is meant for the terminal or the desktop, so the question stays.
        elif mode and mode.press(key):
            pass
        elif action:
            self.act(action)
        else:
            self.unbound(key)

    def unbound(self, key: str) -> None:
        if len(key) == 1:
            raise Refused(f"{key} does nothing here; {self.keymap.key('help')} lists the keys")

    def paste(self, text: str) -> None:
        if self.entry.mode:
            self.entry.mode.paste(text)

    def act(self, action: Action) -> None:
        getattr(self, f"do_{action.id}")()

    def prompt(self) -> Prompt:
        return self.entry.prompt()

    def draw(self, width: int, height: int) -> list[Patch]:
        prompt = self.prompt()
        lines = prompt_lines(prompt, width)
        room = height - 2 - len(lines)
        left, right = self.title()
        top = tinted(
            apart(((f" {left}", "title"), (f"  {self.reminder}", "warn")), ((f"  {right} ", ""),), width), "bar"
        )
        hints, ends = footer(tuple(prompt.hints) or self.keymap.hints([*self.moment(), "help"]), width)

        def click_hint(x: int, _: int) -> None:
            key = next((key for end, key in ends if x < end), "")
            if key and key[1:2] != "-":
                self.press(key)

        wide = prompt.sheet if prompt.sheet and prompt.sheet.wide else None
        return [
            Patch(0, 0, width, [top]),
            *([self.sheet(wide, 0, 1, width, room)] if wide else self.body(prompt, width, room)),
            Patch(0, room + 1, width, lines),
            Patch(0, height - 1, width, [hints], click_hint),
        ]

    def sheet(self, sheet: Sheet, x: int, y: int, width: int, height: int) -> Patch:
        lines: list[Line] = box(sheet.title, sheet.lines(width - 4, height - 2), width, height)
        click = sheet.click
        return Patch(x, y, width, lines, click and (lambda _, row: click(row - 1)), self.wheel_as_keys)

    def wheel_as_keys(self, turn: int) -> None:
        self.press("down" if turn > 0 else "up")

    def do_help(self) -> None:
        self.entry.mode = Page(self.entry, "Keys", partial(help_lines, self.keymap, self.context))

    def do_palette(self) -> None:
        items = [
            Item(
                a.command or a.label,
                f"{a.label} {a.summary}",
                action_line(a, a.command or a.label, 14),
                partial(self.act, a),
            )
            for a in self.keymap.within(self.context)
            if a.id not in ("palette", "exit")
        ]
        self.entry.mode = Menu(self.entry, "Palette", items)

    def do_theme(self, name: str = "") -> None:
        if name:
            self.stage.config.theme = pick("theme", THEMES, name)
        else:
            items = [Item(theme, "", ((theme, ""),), partial(self.do_theme, theme)) for theme in THEMES]
            self.entry.mode = Menu(self.entry, "Theme", items)

    def do_quit(self, _: str = "") -> None:
        self.stage.finished = True
