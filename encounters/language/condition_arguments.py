"""The arguments of `mark` and `unmark`."""

from collections.abc import Iterable
from functools import partial

from encounters.language.line_reader import Argument, LineReader, read_as
from encounters.language.names import word
from encounters.library.condition_text import condition_name, condition_terms, name_text, terms_text
from encounters.model.conditions import Condition


def _name(reader: LineReader) -> str:
    name = read_as("a condition", condition_name, reader.peek())
    reader.word()
    return reader.spell(name, name_text(name))


def _borne(reader: LineReader) -> Iterable[str]:
    bearers = (reader.battle.combatants[i] for i in reader.values[0].ids)
    return dict.fromkeys(word(condition.name) for c in bearers for condition in c.conditions)


def _known(reader: LineReader) -> Iterable[str]:
    return dict.fromkeys((*reader.scene.game.conditions, *map(word, reader.battle.conditions_used)))


def read_terms(reader: LineReader) -> Condition:
    return read_as("the condition", partial(condition_terms, reader.scene.game), list(iter(reader.word, "")))


def _terms(reader: LineReader) -> Condition:
    terms = read_terms(reader)
    return reader.spell(terms, terms_text(terms))


CONDITION = Argument("CONDITION", _name, _known, guessed=True, hint="then rounds, a modifier or damage, as in 3 -1 1d4")
CONDITION_BORNE = Argument("CONDITION", _name, _borne, guessed=True)
TERMS = Argument("[ROUNDS] [+N|-N] [TERM=VALUE...]", _terms, optional=True, greedy=True)
