"""The kinds of argument that commands take."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from msgspec.structs import replace

from encounters.dice.notation import Notation, parse_dice, plain_signs
from encounters.language.line_reader import Argument, LineReader, read_as
from encounters.language.names import in_play, match, spell
from encounters.library import values
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, quoted
from encounters.model.text import name_key, tidy
from encounters.rules.play import Who

T = TypeVar("T")
Word = TypeVar("Word", bound=str)
# These are matched after `plain_signs`.
_GOES_ON = r"[-+*/)]+($|[0-9(]|d[0-9%])|(k[hl][0-9]*|!)$"
_ARITHMETIC = (
    r"^[^\w(#@]|^[0-9.]+(?![\w.])"  # It starts with a sign or a number,
    r"|(?<![a-z])d[0-9%]+(?![a-jl-z])|[-+*/^] ?\(?[0-9]"  # holds dice or a signed number,
    r"|^(adv|dis|advantage|disadvantage)$"  # or asks for a second die.
)


def optional(argument: Argument[T]) -> Argument[T | None]:
    return replace(argument, usage=f"[{argument.usage}]", optional=True)


def _names(reader: LineReader, fits: Callable[[Combatant], bool] = lambda _: True) -> list[str]:
    """Names as they are quickest to type on from: without spaces or quotes."""
    roster = sorted(filter(fits, reader.battle.roster), key=lambda c: not in_play(c))
    return [spell(c).strip('"').replace(" ", "") for c in roster]


def several(takes: Callable[[Combatant], bool] = in_play) -> Argument[Who]:
    def take(reader: LineReader) -> Who:
        return reader.spell(*reader.names.who(reader.word(), takes))

    return Argument("WHO", take, lambda reader: [*_names(reader), "heroes", "foes"], picks="many")


def one(usage: str, side: str = "") -> Argument[int]:
    def take(reader: LineReader) -> int:
        combatant = reader.names.one(reader.word())
        return reader.spell(combatant.id, spell(combatant))

    return Argument(usage, take, lambda reader: _names(reader, lambda c: side in ("", c.side)), picks="one")


def pick(what: str, choices: Iterable[Word], text: str) -> Word:
    """One of some fixed words, in any spelling or by its start."""
    return match(values.keyword(text), {name_key(choice): choice for choice in choices}, what, str)


def assignments(reader: LineReader, fields: Collection[str]) -> dict[str, str]:
    """The rest of the line, as the value that is typed for each FIELD=VALUE."""
    typed: dict[str, str] = {}
    while reader.peek():
        key, equals, value = reader.word().partition("=")
        if not equals:
            raise Refused(f"{quoted(key)} needs to be FIELD=VALUE, with quotes around a value of several words")
        if (field := pick("field", fields, key)) in typed:
            raise Refused(f"{field} is given twice; keep one")
        typed[field] = value
    return typed


def choice(what: str, *choices: Word, usage: str = "") -> Argument[Word]:
    def take(reader: LineReader) -> Word:
        chosen = pick(what, choices, reader.word())
        return reader.spell(chosen, chosen)

    return Argument(usage or "|".join(choices), take, lambda _: choices)


def number(usage: str, what: str, read: Callable[[str], int]) -> Argument[int]:
    def take(reader: LineReader) -> int:
        value = read_as(what, read, reader.word())
        return reader.spell(value, str(value))

    return Argument(usage, take, numeric=True)


def text(usage: str, what: str, read: Callable[[str], str] = values.prose) -> Argument[str]:
    """Closing text. It is spelled as typed, so that it reads back the same."""

    def take(reader: LineReader) -> str:
        reader.take_equals_as_text()
        typed = reader.ahead
        return reader.spell(read_as(what, read, reader.rest()), typed)

    return Argument(usage, take, greedy=True, prose=True)


def _amount(reader: LineReader) -> Notation:
    notation = parse_dice(reader.rest())
    return reader.spell(notation, notation.text)


def _dice(reader: LineReader) -> Notation:
    typed = reader.word()
    while reader.peek() and (
        plain_signs(typed).endswith(tuple("+-*/(")) or re.match(_GOES_ON, plain_signs(reader.peek()))
    ):
        typed += " " + reader.word()
    notation = parse_dice(typed)
    return reader.spell(notation, notation.text)


def _label(reader: LineReader) -> str:
    typed, label = reader.ahead, tidy(reader.rest())
    if typed == label and re.search(_ARITHMETIC, plain_signs(label)):
        raise Refused(
            f"{quoted(label)} could be part of the roll; put all the arithmetic first, or the label in quotes"
        )
    return reader.spell(read_as("a label", values.prose, label), typed)


WHO = several()
AMOUNT = Argument("AMOUNT", _amount, greedy=True, numeric=True)
DICE = Argument("DICE", _dice)
LABEL = Argument("[LABEL]", _label, optional=True, greedy=True, prose=True)
ONE = one("ONE")
