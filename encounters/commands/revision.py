"""A change to the past. Amending, inserting and interrupting all come to one of these."""

from typing import NamedTuple

from msgspec import Struct


class Reroll(NamedTuple):
    """The last of someone's own rolls in a step that showed this face."""

    who: int
    face: int


class Revision(Struct, frozen=True):
    """At step `number`, a command goes in `before` it or `instead` of it, or one of its dice is rolled again.

    `title` says so to the GM. The steps in `dropping` are left out. `dice` are typed for any new dice.
    """

    title: str
    number: int
    before: str = ""
    instead: str = ""
    reroll: Reroll | None = None
    dropping: frozenset[int] = frozenset()
    dice: tuple[str, ...] = ()
