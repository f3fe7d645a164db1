"""The bars above and below a screen's body: the title, the prompt, the footer, and a lesson's coach."""

from functools import lru_cache

from tui.controllers.controller import Title
from tui.input.editor import Editor
from tui.input.keymap import Hint, key_name
from tui.input.mode import Coaching, Prompt
from tui.text.lines import BLANK, Line, Span, apart, cells, clipped, cut, joined, line_cells, tinted, wrap
from tui.widgets.lines_view import FittedView, LinesView

_MOST_OFFERS = 24
_LONGEST_NOTE = 2000
# A screen of so many lines.
_ROOMY = 36
# The prompt's most lines while something is typed, by the tone of its note; for other tones it is 2.
# A hint is cut so that the panes stay still. A refusal or a preview gets more room, since its end may matter most.
_LINES_BY_TONE = {"bad": 4, "good": 3}


def _edited(editor: Editor, room: int) -> Line:
    """The text with its caret. If it is too long, its start is cut, so that the caret stays in view."""
    before, after = editor.text[: editor.cursor], editor.text[editor.cursor :][: room + 3]
    if cells(before) > room:
        # `cut` drops the end of a text, so it is given this one reversed.
        backwards = before[::-1][: room + 1]
        before = cut(backwards, room)[::-1]
    return (before, ""), (after[:1] or " ", "caret"), (after[1:], "")


def _typed_line(prompt: Prompt, width: int) -> Line:
    editor = prompt.editor
    label_room = max(width // 3, width - 8 - cells(editor.text)) if editor else width - 2
    label = cut(prompt.label, label_room)
    line: Line = ((" :" if label == ":" else f" {label} ", "title"),)
    if editor:
        line += _edited(editor, max(4, width - line_cells(line) - 3))
    if prompt.offers:
        line += (("   ", ""), (prompt.offers[0], "accent"), ("  " + "  ".join(prompt.offers[1:_MOST_OFFERS]), "dim"))
    return line


class PromptLine(FittedView[Prompt]):
    """Two or three lines, or up to four for a long preview, refusal or notice."""

    def show(self, prompt: Prompt) -> None:
        # Its editor changes in place, so an equal prompt may not look the same.
        self.data = None
        super().show(prompt)

    def draw(self, prompt: Prompt, width: int, height: int) -> list[Line]:
        lines = [_typed_line(prompt, width)] if prompt.label else []
        if (note := prompt.note) and note.text:
            refused = note.tone == "bad"
            text = f" {'✗ ' if refused else ''}{note.text[:_LONGEST_NOTE]}"
            most = _LINES_BY_TONE.get(note.tone, 2) if lines else 4
            lines += clipped(wrap(((text, note.tone),), width - 2, 1), most - len(lines))
        return lines

    def height_for(self, prompt: Prompt, width: int, room: int) -> int:
        # Where a line can be spared, a preview that wraps does not move the panes.
        least = 3 if room >= _ROOMY else 2
        return max(least, len(self.draw(prompt, width, room)))


class TitleBar(LinesView[Title]):
    def draw(self, title: Title, width: int, height: int) -> list[Line]:
        left: Line = ((f" {title.name}", "title"),)
        if title.reminder:
            left += ((f"  {title.reminder}", "warn"),)
        right: Line = ((f"  {title.status} ", ""),) if title.status else ()
        return [tinted(apart(left, right, width), "bar")]


_GAP = "  "


def _is_range(key: str) -> bool:
    """Whether it stands for many keys, as `a-z` does."""
    return key[1:2] == "-"


@lru_cache(maxsize=64)
def _fitting(hints: tuple[Hint, ...], width: int) -> list[tuple[str, Line]]:
    """As many hints as fit, and always the last, each with its key."""
    parts: list[tuple[str, Line]] = []
    for key, label in hints:
        name = key if _is_range(key) else key_name(key)
        parts.append((key, ((name, "key"), (f" {label}" if key else label, "dim"))))
    while len(parts) > 1 and sum(line_cells(part) + len(_GAP) for _, part in parts) > width + 1:
        del parts[-2]
    return parts


class Footer(LinesView[tuple[Hint, ...]]):
    """A click's target is the hint's key."""

    def draw(self, hints: tuple[Hint, ...], width: int, height: int) -> list[Line]:
        return [((" ", ""), *joined((part for _, part in _fitting(hints, width)), (_GAP, "")))]

    def target_at(self, x: int, y: int) -> str | None:
        for key, part in _fitting(self.data or (), self.outer_size.width):
            x -= line_cells(part) + len(_GAP)
            if x < 0:
                return key if key and not _is_range(key) else None
        return None


class Coach(LinesView[Coaching]):
    """A lesson's instruction, and the keys that it waits for."""

    def draw(self, coaching: Coaching, width: int, height: int) -> list[Line]:
        self.title = ((f" {coaching.title} ", "head"),)
        words = tuple((text, "key" if is_key else "") for text, is_key in coaching.parts)
        if not coaching.keys:
            return list(wrap(words, width))
        keys: list[Span] = [(f" {key} ", _key_role(index, coaching.typed)) for index, key in enumerate(coaching.keys)]
        leave: Line = ("Esc", "key"), (" leaves the lesson", "dim")
        instruction = [*clipped(wrap(words, width), height - 1), BLANK][: height - 1]
        return [*instruction, apart((("Type ", "title"), *keys), leave, width)]


def _key_role(index: int, typed: int) -> str:
    if index == typed:
        return "acting"
    return "dim" if index < typed else "key"
