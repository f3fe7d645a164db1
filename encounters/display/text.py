"""Words with a tone."""

from collections.abc import Callable
from typing import Literal, Protocol

Tone = Literal["plain", "dim", "head", "good", "bad", "warn"]
Tag = tuple[str, Tone]
# Rows of cells, which the terminal lines up.
Table = list[list[str]]
# From the id of an action, such as `next`, to its key in words.
KeyNames = Callable[[str], str]


class Narrated(Protocol):
    """A line of narration, with the arithmetic behind it."""

    @property
    def text(self) -> str: ...
    @property
    def tone(self) -> Tone: ...
    @property
    def working(self) -> str: ...
