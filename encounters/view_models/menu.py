"""The menu of what someone can use."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class MenuEntry(NamedTuple):
    """`word` names it in a command of that `verb`. `objection` says why it cannot be paid for, if it cannot.

    Without `has_effect`, using it is only recorded, and `effect` is its text.
    """

    name: str
    word: str
    left: str
    effect: str
    objection: str | None
    has_effect: bool
    verb: str = "use"


class Menu(NamedTuple):
    """The `unlisted` are too many to show. They are found by name, and each has a way to make its entry."""

    entries: Sequence[MenuEntry] = ()
    unlisted: Sequence[tuple[str, Callable[[], MenuEntry]]] = ()
