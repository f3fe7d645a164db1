"""The errors that a user is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches

# With more choices than this, a typo is compared only with those of a like length and start.
_MANY_CHOICES = 400


class Problem(Exception):
    """Something the user can put right; the message says how."""


class Refused(Problem):
    """A command that cannot be played. Nothing has changed."""


class BadFile(Problem):
    """A file that cannot be read or written."""


def shortened(text: str, most: int = 64) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(text: str) -> str:
    """User text for a message, cut so that it cannot drown the rest."""
    return f'"{shortened(text)}"'


def listed(words: Iterable[str], last: str = "or", most: int = 12) -> str:
    """`a, b or c`, with a count in place of a long tail."""
    shown = list(words)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def closest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a slip for."""
    choices, start = list(choices), word[:2].lower()
    if len(choices) > _MANY_CHOICES:
        choices = [c for c in choices if abs(len(c) - len(word)) <= 2 and c[:2].lower() == start]
    by_lower = {choice.lower(): choice for choice in choices}
    near = get_close_matches(word.lower()[:64], by_lower, n=1, cutoff=cutoff)
    return by_lower[near[0]] if near else None


def unknown(what: str, word: str, choices: Iterable[str]) -> str:
    """A message for an unknown word, with the nearest choice or else the list."""
    choices = list(choices)
    if near := closest(word, choices):
        return f"unknown {what} {quoted(word)}; did you mean {quoted(near)}?"
    return f"unknown {what} {quoted(word)}" + (f"; try {listed(choices)}" if choices else "")
