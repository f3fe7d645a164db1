"""A command being read: the words left, and the values taken from the others."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from encounters.commands.names import Earlier, Names
from encounters.files.bestiary import Bestiary
from encounters.files.game_fields import AnyFields
from encounters.model.battle import Battle
from encounters.model.combatant import Entrant
from encounters.model.errors import Refused
from encounters.model.text import WORD, tidy, unquoted

T = TypeVar("T")
Typed = TypeVar("Typed")
Value = TypeVar("Value", covariant=True)
# Typed dice follow the last =, if it starts a word and is outside quotes.
_TYPED_DICE = r'(?<=\s)=(?=[^="“”]*+$)'
_QUOTES = '["“”]'


class Scene(Struct, frozen=True):
    """What a command's words can refer to. A step played again has its `earlier` scene, and those it `added`."""

    battle: Battle
    bestiary: Bestiary
    earlier: Earlier | None = None
    added: tuple[Entrant, ...] = ()
    draw: int = 0

    @property
    def game(self) -> AnyFields:
        return self.bestiary.game


class LineReader:
    """A command's line. `text` leaves out the `typed` dice; `spelled` is what has been read, with names resolved."""

    def __init__(self, text: str, scene: Scene) -> None:
        self.text, self.scene, self.position = text, scene, 0
        self.values: list[Any] = []
        self.spelled: list[str] = []
        self._line, self.typed = self.text, tuple[str, ...]()
        if found := re.search(_TYPED_DICE, self.text):
            self.typed = tuple(self.text[found.end() :].replace(",", " ").split())
            self.text = self.text[: found.start()]
        self.battle = self.scene.battle
        self.coinage = self.battle.opening.coinage
        self.names = Names(self.battle, self.scene.earlier)

    def take_equals_as_text(self) -> None:
        """For closing text in which ` = ` brings no dice."""
        self.text, self.typed = self._line, ()

    @property
    def ahead(self) -> str:
        """What is still to be read, as typed."""
        return tidy(self.text[self.position :])

    def peek(self) -> str:
        """The next word as typed, or nothing."""
        found = WORD.search(self.text, self.position)
        return found[0] if found else ""

    def word(self) -> str:
        found = WORD.search(self.text, self.position)
        if not found:
            return ""
        if len(re.findall(_QUOTES, found[0])) % 2:
            raise Refused('a quote is not closed; add the other "')
        self.position = found.end()
        return unquoted(found[0])

    def rest(self) -> str:
        """Closing text, which needs no quotes but may have them."""
        text, self.position = self.text[self.position :].strip(), len(self.text)
        return text[1:-1] if len(re.findall(_QUOTES, text)) == 2 and unquoted(text) == text[1:-1] else text

    def resolved(self, verb: str) -> str:
        """The command as it reads back. An = left in its words must not then be taken for dice."""
        text = " ".join((verb, *self.spelled))
        return f"{text} =" if self.text != self._line and re.search(_TYPED_DICE, text) else text

    def spell(self, value: T, spelled: str = "") -> T:
        """Add to the resolved command the words for a value, and pass the value on."""
        if spelled:
            self.spelled.append(spelled)
        return value


def read_as(what: str, read: Callable[[Typed], T], text: Typed) -> T:
    try:
        return read(text)
    except ValueError as error:
        raise Refused(f"{what} {error}") from None


class Argument(Struct, Generic[Value], frozen=True):
    """One slot of a command, which `take` reads.

    `picks` says how many combatants it names. A `greedy` one reads all that is left, even if that is nothing.
    After a single key, a `guessed` one takes the first offer that the typed letters start, and `hint` says what to
    type. One that `browses` is chosen from the bestiary, and one with a `menu` from what its user can use.
    """

    usage: str
    take: Callable[[LineReader], Value]
    offers: Callable[[LineReader], Iterable[str]] = lambda _: ()
    optional: bool = False
    picks: Literal["", "one", "many"] = ""
    greedy: bool = False
    prose: bool = False
    guessed: bool = False
    numeric: bool = False
    browses: bool = False
    menu: bool = False
    hint: str = ""

    def read(self, reader: LineReader) -> None:
        reader.values.append(self.take(reader))
