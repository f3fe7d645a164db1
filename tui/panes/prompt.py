"""The prompt and the footer."""

from collections.abc import Sequence
from functools import lru_cache

from tui.entry.mode import Prompt
from tui.keymap import Hint, key_name
from tui.lines import BLANK, Line, cells, clipped, cut, joined, line_cells, wrap


def _typed_line(prompt: Prompt, width: int) -> Line:
    editor = prompt.editor
    label = cut(prompt.label, width - 2 if not editor else max(width // 3, width - 8 - cells(editor.text)))
    line: Line = ((f" {label} " if label != ":" else " :", "title"),)
    if editor:
        before, after = editor.text[: editor.cursor], editor.text[editor.cursor : editor.cursor + width]
        room = max(4, width - line_cells(line) - 3)
        if cells(before) > room:
            before = cut(before[: -room - 2 : -1], room)[::-1]
        line += ((before, ""), (after[:1] or " ", "caret"), (after[1:], ""))
    if prompt.offers:
        line += (("   ", ""), (prompt.offers[0], "accent"), ("  " + "  ".join(prompt.offers[1:24]), "dim"))
    return line


def prompt_lines(prompt: Prompt, width: int) -> list[Line]:
    """Two lines, or up to four for a long refusal or notice."""
    typed = [_typed_line(prompt, width)] if prompt.label else []
    note, lines = prompt.note, list[Line]()
    if note and note.text:
        text = f" {'✗ ' if note.tone == 'bad' else ''}{note.text[:2000]}"
        most = 4 if note.tone == "bad" or not typed else 2
        lines = clipped(wrap(((text, note.tone),), width - 2, 1), most - len(typed))
    return (typed + lines + [BLANK, BLANK])[: max(2, len(typed) + len(lines))]


@lru_cache(maxsize=64)
def footer(hints: Sequence[Hint], width: int) -> tuple[Line, tuple[tuple[int, str], ...]]:
    """As many hints as fit, and always the last; and where each ends, for clicks."""
    parts: list[tuple[str, Line]] = [
        (key, ((key if key[1:2] == "-" else key_name(key), "key"), (f" {label}" if key else label, "dim")))
        for key, label in hints
    ]
    while len(parts) > 1 and sum(line_cells(part) + 2 for _, part in parts) > width + 1:
        del parts[-2]
    ends, x = [], 0
    for key, part in parts:
        x += line_cells(part) + 2
        ends.append((x, key))
    return ((" ", ""), *joined((part for _, part in parts), ("  ", ""))), tuple(ends)
