"""The kinds of argument that commands take."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from encounters.dice.notation import parse_dice, plain_signs
from encounters.language.names import in_play, match, spell, word
from encounters.language.reader import Argument, Reader, read_as
from encounters.library import values
from encounters.model import limits
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, quoted
from encounters.model.text import name_key, tidy
from encounters.rules.table import COMMON_CONDITIONS

Word = TypeVar("Word", bound=str)
# These are matched after `plain_signs`.
_GOES_ON = re.compile(r"[-+*/)]+($|[0-9(]|d[0-9%])|(k[hl][0-9]*|!)$")
_ARITHMETIC = re.compile(
    r"^[^\w(#@]|^[0-9.]+(?![\w.])"  # It starts with a sign or a number,
    r"|(?<![a-z])d[0-9%]+(?![a-jl-z])|[-+*/^] ?\(?[0-9]"  # holds dice or a signed number,
    r"|^(adv|dis|advantage|disadvantage)$"  # or asks for a second die.
)


def optional(argument: Argument) -> Argument:
    return replace(argument, usage=f"[{argument.usage}]", optional=True)


def _names(reader: Reader, fits: Callable[[Combatant], bool] = lambda _: True) -> list[str]:
    """Names as they are quickest to type on from: without spaces or quotes."""
    roster = sorted(filter(fits, reader.battle.roster), key=lambda c: not in_play(c))
    return [spell(c).strip('"').replace(" ", "") for c in roster]


def several(takes: Callable[[Combatant], bool] = in_play) -> Argument:
    def take(reader: Reader) -> None:
        reader.keep(*reader.names.who(reader.word(), takes))

    return Argument("WHO", take, lambda reader: [*_names(reader), "heroes", "foes"], picks="many")


def one(usage: str, side: str = "") -> Argument:
    def take(reader: Reader) -> None:
        combatant = reader.names.one(reader.word())
        reader.keep(combatant.id, spell(combatant))

    return Argument(usage, take, lambda reader: _names(reader, lambda c: side in ("", c.side)), picks="one")


def pick(what: str, choices: Iterable[Word], text: str) -> Word:
    """One of some fixed words, in any spelling or by its start."""
    return match(values.keyword(text), {name_key(choice): choice for choice in choices}, what, str)


def choice(what: str, *choices: str, usage: str = "") -> Argument:
    def take(reader: Reader) -> None:
        chosen = pick(what, choices, reader.word())
        reader.keep(chosen, chosen)

    return Argument(usage or "|".join(choices), take, lambda _: choices)


def number(usage: str, what: str, read: Callable[[str], int]) -> Argument:
    def take(reader: Reader) -> None:
        value = read_as(what, read, reader.word())
        reader.keep(value, str(value))

    return Argument(usage, take)


def text(usage: str, what: str, read: Callable[[str], object] = values.prose) -> Argument:
    """Closing text. It is spelled as typed, so that it reads back the same."""

    def take(reader: Reader) -> None:
        reader.take_equals_as_text()
        typed = reader.ahead
        reader.keep(read_as(what, read, reader.rest()), typed)

    return Argument(usage, take, greedy=True, prose=True)


def _amount(reader: Reader) -> None:
    notation = parse_dice(reader.rest())
    reader.keep(notation, notation.text)


def _dice(reader: Reader) -> None:
    typed = reader.word()
    while reader.peek() and (plain_signs(typed).endswith(tuple("+-*/(")) or _GOES_ON.match(plain_signs(reader.peek()))):
        typed += " " + reader.word()
    notation = parse_dice(typed)
    reader.keep(notation, notation.text)


def _label(reader: Reader) -> None:
    typed, label = reader.ahead, tidy(reader.rest())
    if typed == label and _ARITHMETIC.search(plain_signs(label)):
        raise Refused(
            f"{quoted(label)} could be part of the roll; put all the arithmetic first, or the label in quotes"
        )
    reader.keep(read_as("a label", values.prose, label), typed)


def _condition(reader: Reader) -> None:
    typed = reader.peek()
    name = read_as("a condition", values.label, reader.word())
    if typed == name and (found := re.search(r"(?<=\w)[-+−–][0-9]+$", name)):
        raise Refused(f"put a space before the modifier {found[0]}, or quotes around the name")
    if not any(character.isalpha() for character in name):
        raise Refused(f"{quoted(name)} is no name for a condition; try prone")
    reader.keep(name, name if name.replace("_", "").isalnum() else f'"{name}"')


def _conditions_borne(reader: Reader) -> Iterable[str]:
    bearers = (reader.battle.combatants[i] for i in reader.values[0].ids)
    return dict.fromkeys(word(condition.name) for c in bearers for condition in c.conditions)


def _conditions_known(reader: Reader) -> Iterable[str]:
    return dict.fromkeys((*COMMON_CONDITIONS, *map(word, reader.battle.conditions_used)))


def _terms(reader: Reader) -> None:
    """A bare number is rounds and a signed one the modifier, in either order."""
    terms: dict[bool, int] = {}
    while typed := reader.word():
        signed = plain_signs(typed)[0] in "+-"
        if signed in terms:
            raise Refused("give the rounds once, as in 2, and the modifier once, as in -1")
        if typed[0].isalpha():
            raise Refused(f"{quoted(typed)} is not a number; put quotes around a condition of several words")
        rounds = partial(values.whole, 1, limits.RATING)
        terms[signed] = read_as("a modifier", values.rating, typed) if signed else read_as("rounds", rounds, typed)
    reader.keep(terms.get(False), str(terms.get(False, "")))
    reader.keep(terms.get(True), f"{terms[True]:+}" if True in terms else "")


WHO = several()
AMOUNT = Argument("AMOUNT", _amount, greedy=True)
DICE = Argument("DICE", _dice)
CONDITION = Argument("CONDITION", _condition, _conditions_known, guessed=True)
CONDITION_BORNE = Argument("CONDITION", _condition, _conditions_borne, guessed=True)
TERMS = Argument("[ROUNDS] [+N|-N]", _terms, optional=True, greedy=True)
LABEL = Argument("[LABEL]", _label, optional=True, greedy=True, prose=True)
