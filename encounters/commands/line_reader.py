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
from encounters.rules.carry_over import PartyChanges
from encounters.view_models.combatants import Menu

T = TypeVar("T")
Typed = TypeVar("Typed")
Value = TypeVar("Value", covariant=True)
# Typed dice follow the last =, if it starts a word and is outside quotes.
_TYPED_DICE = r'(?<=\s)=(?=[^="“”]*+$)'
_QUOTES = '["“”]'


class Scene(Struct, frozen=True):
    """What a command's words can refer to."""

    battle: Battle
    bestiary: Bestiary
    # For a step that an amendment plays again: the battle that it was first played in, and whom it added then.
    earlier: Earlier | None = None
    added: tuple[Entrant, ...] = ()
    # The seed for a wave's dice, so that its preview and its step agree.
    draw: int = 0
    # What the campaign's other logs have changed since this battle began.
    party_changes: Callable[[Battle], PartyChanges] = lambda _: PartyChanges()

    @property
    def game(self) -> AnyFields:
        return self.bestiary.game


class LineReader:
    """A command's line, read from left to right.

    `text` is the line without the `typed` dice after its ` = `. Each argument adds its value to `values`, and its
    words to `spelled` in full, as the log keeps them: `band1` becomes `"Bandit 1"`.
    """

    def __init__(self, text: str, scene: Scene) -> None:
        self.text, self.scene, self.position = text, scene, 0
        self.values: list[Any] = []
        self.spelled: list[str] = []
        self.typed: tuple[str, ...] = ()
        self._line = text
        if found := re.search(_TYPED_DICE, self.text):
            self.typed = tuple(self.text[found.end() :].replace(",", " ").split())
            self.text = self.text[: found.start()]
        self.battle = self.scene.battle
        self.coinage = self.battle.opening.coinage
        self.names = Names(self.battle, self.scene.earlier)

    def take_equals_as_text(self) -> None:
        """Read a later ` = ` as part of the text, as in a note, and not as the start of typed dice."""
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
        """All that is left of the line, without any quotes around the whole of it."""
        text, self.position = self.text[self.position :].strip(), len(self.text)
        in_quotes = len(re.findall(_QUOTES, text)) == 2 and unquoted(text) == text[1:-1]
        return text[1:-1] if in_quotes else text

    def resolved(self, verb: str) -> str:
        """The command in full, without its typed dice."""
        text = " ".join((verb, *self.spelled))
        had_dice = self.text != self._line
        # Dice follow the last =. If the words hold an = of their own, one more at the end keeps it as text.
        return f"{text} =" if had_dice and re.search(_TYPED_DICE, text) else text

    def spell(self, value: T, spelled: str = "") -> T:
        """Add to the resolved command the words for a value, and pass the value on."""
        if spelled:
            self.spelled.append(spelled)
        return value


def read_as(what: str, read: Callable[[Typed], T], text: Typed) -> T:
    """Read a value as a file would, and refuse a bad one under the name `what`."""
    try:
        return read(text)
    except ValueError as error:
        raise Refused(f"{what} {error}") from None


def with_advice(error: Exception, advice: str) -> Refused:
    """A refusal that goes on from another's message, which may have ended in a question."""
    return Refused(f"{str(error).rstrip('?')}; {advice}")


class Argument(Struct, Generic[Value], frozen=True):
    """One slot of a command. `take` reads it, and `offers` lists its completions."""

    usage: str
    take: Callable[[LineReader], Value]
    offers: Callable[[LineReader], Iterable[str]] = lambda _: ()
    optional: bool = False
    # How many combatants it names.
    picks: Literal["", "one", "many"] = ""
    # It reads all that is left of the line.
    greedy: bool = False
    # It is free text, such as a note or an item's name.
    prose: bool = False

    # The fields below are for a command that is begun by its key.
    # It takes the first offer that the typed letters start.
    guessed: bool = False
    # It starts with a digit.
    numeric: bool = False
    # It is chosen from the bestiary.
    browses: bool = False
    # It is chosen from what its user can use.
    menu: bool = False
    # What it adds to that menu, given the battle and the user.
    entries: Callable[[Any, Any], Menu] | None = None
    # What to type next.
    hint: str = ""

    def read(self, reader: LineReader) -> None:
        reader.values.append(self.take(reader))
