"""Textual's key events under the names that the keymap uses."""

from textual.events import Key

from tui.input.keymap import NAMED_KEYS


def key_of(event: Key) -> str | None:
    """A character, a name such as `enter`, or a chord such as `ctrl+p`. None for a bare Shift, and the like."""
    *modifiers, name = event.key.split("+")
    if set(modifiers) - {"shift"}:
        return event.key
    if event.character and event.character.isprintable():
        return "space" if event.character == " " else event.character
    if len(name) == 1:
        return name.upper() if modifiers else name
    if name in ("space", "backspace"):
        # Shift is often still down from the letter before.
        return name
    return event.key if name in NAMED_KEYS else None
