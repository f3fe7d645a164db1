"""Things that a player says late, such as a reaction: how each revises the past, and which ones a game offers."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.events import Event

B = TypeVar("B", bound=Battle)


class Reroll(NamedTuple):
    """The last of someone's own rolls in a step that showed this face."""

    who: int
    face: int


class Revision(Struct, frozen=True):
    """At step `number`, a command goes in `before` it or `instead` of it, or one of its dice is rolled again.

    `title` says so to the GM; with none, the command that goes in speaks for itself.
    The steps in `dropping` are left out. `dice` are typed for any new dice.
    """

    title: str
    number: int
    before: str = ""
    instead: str = ""
    reroll: Reroll | None = None
    dropping: frozenset[int] = frozenset()
    dice: tuple[str, ...] = ()


class Interruption(Struct, frozen=True):
    """What `interrupt` is to do. `occasion` says in words which steps it can answer: "an attack hit Mira".

    From a step's events, `answer` gives a command to go in before it, or a die of it, or None for any other step.
    """

    title: str
    occasion: str
    answer: Callable[[Sequence[Event]], str | Reroll | None]


class Moment(Struct, Generic[B], frozen=True):
    """A past step. `battle` is as it stands now, and `before` gives it as that step found it."""

    step: int
    events: Sequence[Event]
    battle: B
    before: Callable[[], B]


class Thought(Struct, frozen=True):
    """A line of the `!` list.

    The line that it plays is its `command`, any number that it `asks` the GM for, and its `ending`.
    With `begins`, it instead starts that verb as its key would, and what the GM enters is inserted before the step.
    """

    step: int
    label: str
    command: str = ""
    asks: str = ""
    ending: str = ""
    begins: str = ""
    who: tuple[int, ...] = ()
    # Straight after the step, the GM is told this. `{key}` in it stands for the list's own key.
    hint: str = ""

    def line(self, number: str = "") -> str:
        return " ".join(filter(None, (self.command, number, self.ending)))


class ThoughtKind(Struct, frozen=True):
    """A key of the `!` list. `offers` gives its thoughts on one step, the likeliest first."""

    key: str
    offers: Callable[[Moment[Any]], Iterator[Thought]]
    # It is looked for however long ago.
    far: bool = False
    # Straight after the step, `!` alone plays it.
    at_once: bool = False
    # A digit after `!` chooses it.
    by_digit: bool = False


class SecondThoughts(Generic[B]):
    """What may be said late in a game. The `kinds` are listed with the likeliest first."""

    kinds: Sequence[ThoughtKind] = ()

    def words(self, c: Combatant) -> Sequence[str]:
        """What `interrupt` offers for someone, beside the conditions."""
        return ()

    def interruption(self, battle: B, who: int, words: str) -> Interruption:
        """By default, the words are a condition that someone had before the last step that touched them."""
        c = battle.combatants[who]

        def answer(events: Sequence[Event]) -> str | None:
            touched = (e for e in events if e.fights and who in (getattr(e, "who", None), getattr(e, "target", None)))
            return f"mark {c.label} {words}" if any(touched) else None

        return Interruption(words.replace('"', "").capitalize(), f"{c.name} acted or was struck", answer)

    def waits_for_next(self, events: Sequence[Event]) -> bool:
        """Whether a step readies something for the one after it, so that nothing may be inserted between them."""
        return False
