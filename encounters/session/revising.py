"""The commands that change the past: `amend`, `insert` and `interrupt`. Each only says which revision it means."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from encounters.commands.arguments import CONDITION, ONE, number, text
from encounters.commands.line_reader import Argument, LineReader, read_as
from encounters.commands.parser import Incomplete
from encounters.commands.second_thoughts import Reroll, Revision
from encounters.commands.verb import Verb
from encounters.files import values
from encounters.games import game_of
from encounters.model import limits
from encounters.model.errors import Refused, shortened
from encounters.model.text import counted
from encounters.session.format import Step
from encounters.session.history import History

_AT_STEP = re.compile(r"(?:^| )at(?: step)?(?: (\S+))?$", re.IGNORECASE)
_step_number = partial(values.whole, 1, limits.NUMBER)


class AmendingVerb(Verb, frozen=True, kw_only=True):
    """A command that changes the past. `revision` says how, from the history and its values."""

    revision: Callable[..., Revision]


def _step(history: History, number: int) -> Step:
    if number > len(history.steps):
        raise Refused(f"there is no step {number}; the battle has {counted(len(history.steps), 'step')}")
    return history.steps[number - 1]


def _amend(history: History, number: int, text: str) -> Revision:
    old = shortened(_step(history, number).command)
    if text.lower() == "drop":
        return Revision(f"Takes out step {number}, {old}", number, dropping=frozenset([number]))
    return Revision(f"In place of step {number}, {old}", number, instead=text)


def _insert(history: History, number: int, text: str) -> Revision:
    _step(history, number)
    waits = game_of(history.battle).second_thoughts().waits_for_next
    while number > 1 and waits(history.steps[number - 2].events):
        number -= 1
    return Revision("", number, before=text)


def _interrupt(history: History, who: int, what: tuple[str, int | None]) -> Revision:
    words, at = what
    interruption = game_of(history.battle).second_thoughts().interruption(history.battle, who, words)
    for place in [at] if at else range(len(history.steps), 0, -1):
        answer = interruption.answer(_step(history, place).events)
        if isinstance(answer, Reroll):
            return Revision(f"{interruption.title}, in step {place}", place, reroll=answer)
        if answer:
            return Revision(f"{interruption.title}, before step {place}", place, before=answer)
    where = f"step {at} is not one" if at else "there is no step"
    raise Refused(f"{where} in which {interruption.occasion}")


def _what(reader: LineReader) -> tuple[str, int | None]:
    """The game's own words, and the step if one is given."""
    typed = reader.ahead
    reader.rest()
    at = _AT_STEP.search(typed)
    words = typed[: at.start()] if at else typed
    if not words or (at and not at[1]):
        raise Incomplete("interrupt needs what was said, and may have a step: interrupt ONE WHAT [at STEP]")
    return reader.spell((words, read_as("the step", _step_number, at[1]) if at else None), typed)


def _what_offers(reader: LineReader) -> Iterable[str]:
    if reader.peek():
        return ()
    own = game_of(reader.battle).second_thoughts().words(reader.battle.combatants[reader.values[0]])
    return dict.fromkeys((*own, *CONDITION.offers(reader)))


_amending_verb = partial(AmendingVerb, group="History", key="")
_STEP = number("STEP", "the step", _step_number)
AMENDING_VERBS = (
    _amending_verb(
        name="amend",
        summary="Replace or drop an earlier step",
        arguments=(_STEP, text("COMMAND|drop", "a command", str)),
        revision=_amend,
    ),
    _amending_verb(
        name="insert",
        summary="Play a forgotten command just before an earlier step",
        arguments=(_STEP, text("COMMAND", "a command", str)),
        revision=_insert,
    ),
    _amending_verb(
        name="interrupt",
        summary="Say something late: a reaction, a condition, or a die to roll again",
        arguments=(ONE, Argument("WHAT [N] [at STEP]", _what, _what_offers, greedy=True)),
        revision=_interrupt,
    ),
)
