"""Words with a tone."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Tone = Literal["plain", "dim", "head", "good", "bad", "warn"]
Tag = tuple[str, Tone]
# Rows of cells, which the terminal lines up.
Table = list[list[str]]
# From the id of an action, such as `next`, to its key in words.
KeyNames = Callable[[str], str]


class NarrationLine(NamedTuple):
    """A line of narration, with the arithmetic behind it. A `turning` one changed the course of the battle.

    Where the `working` does not fit, `brief` is the same with fewer words.
    """

    text: str
    tone: Tone = "plain"
    working: str = ""
    turning: bool = False
    brief: str = ""
