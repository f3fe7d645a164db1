"""Parsing and completing a command's line."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from msgspec import Struct

from encounters.commands.line_reader import LineReader, Scene
from encounters.commands.names import by_words, fuzzy
from encounters.commands.verb import PlayVerb, Verb
from encounters.files.values import keyword
from encounters.model import limits
from encounters.model.errors import Refused, quoted, unknown
from encounters.model.text import CONTROLS, WORD, name_key, unquoted
from encounters.rules.endings import play_step
from encounters.rules.play import Play, Who


class Incomplete(Refused):
    """The command is right so far, but stops short."""


class Command(Struct, frozen=True):
    """`text` has the names resolved; `typed` are the dice after ` = `. An amendment may be `dropping` later steps."""

    verb: Verb
    values: tuple[Any, ...]
    text: str
    typed: tuple[str, ...]
    dropping: frozenset[int] = frozenset()

    @property
    def combatants(self) -> frozenset[int]:
        """Everyone whom it names."""
        named = set[int]()
        for argument, value in zip(self.verb.arguments, self.values, strict=True):
            if argument.picks and value is not None:
                named.update(value.ids if isinstance(value, Who) else [value])
        return frozenset(named)

    def play(self, play: Play) -> Play:
        assert isinstance(self.verb, PlayVerb)
        return play_step(play, self.verb.rule, *self.values)


def verb_named(text: str, verbs: Mapping[str, Verb]) -> Verb | None:
    name = keyword(text)
    return verbs.get(name) or next((verb for verb in verbs.values() if name in verb.other_names), None)


def _advice_on_names(reader: LineReader, verb: Verb) -> str | None:
    """For a name typed with its space, as in `hit bandit 2 7`, or names typed without a comma."""
    words, known = [unquoted(word) for word in WORD.findall(reader.text)[1:6]], reader.names.by_key
    for first, second in pairwise(words):
        first, second = first.rpartition(",")[2], second.partition(",")[0]
        if len(first) > 1 and (c := known.get(name_key(first + second))):
            return f"for {c.name}, write {(first + second).lower()}"
    named = [word for word in words[:2] if (len(word) == 1 and word.isalpha()) or name_key(word) in known]
    takes_one_list = [argument.picks for argument in verb.arguments[:2]] in (["many"], ["many", ""])
    if len(named) == 2 and takes_one_list:
        return f"for several, write {','.join(named)}"
    return None


def parse(line: str, scene: Scene, verbs: Mapping[str, Verb]) -> Command:
    if len(line) > limits.COMMAND_LENGTH:
        raise Refused(f"a command is at most {limits.COMMAND_LENGTH:,} characters")
    line = line.replace("\t", " ")
    if found := CONTROLS.search(line):
        if "\ud800" <= found[0] <= "\udfff":
            raise Refused("the command holds bytes that are not Unicode text; save or type it as UTF-8")
        raise Refused(f"the command holds the control character U+{ord(found[0]):04X}; remove it")
    reader = LineReader(line, scene)
    if not (first := reader.word()):
        raise Incomplete("type a command, such as hit a 3")
    if not (verb := verb_named(first, verbs)):
        raise Refused(unknown("command", first, verbs))
    if reason := verb.unavailable(scene.battle):
        raise Refused(reason)
    try:
        for argument in verb.arguments:
            # Text that is needed may start with an =, as in `note = means equal`.
            if argument.prose and not argument.optional and not reader.peek():
                reader.take_equals_as_text()
            if reader.peek() or (argument.optional and argument.greedy):
                argument.read(reader)
            elif argument.optional:
                reader.values.append(None)
            else:
                raise Incomplete(f"{verb.name} needs {argument.usage}: {verb.usage}")
        if extra := reader.rest():
            raise Refused(f"{quoted(extra)} is left over; the form is {verb.usage}")
    except Incomplete:
        raise
    except Refused as refusal:
        advice = _advice_on_names(reader, verb) if verb.arguments and verb.arguments[0].picks else None
        raise Refused(f"{advice} ({refusal})" if advice else str(refusal)) from None
    return Command(verb, tuple(reader.values), reader.resolved(verb.name), reader.typed)


# Words that start with a digit: a price or a count before an item's name.
_BEFORE_NAME = re.compile(r"\s*(?:[0-9][^\s]*\s+)*")


class Completion(Struct, frozen=True):
    """Candidates, best first, for the text from `start` to the end of the line."""

    start: int
    candidates: list[str]


def complete(line: str, scene: Scene, verbs: Mapping[str, Verb]) -> Completion:
    words = list(WORD.finditer(line))
    start = words[-1].start() if words and words[-1].end() == len(line) else len(line)
    reader = LineReader(line[:start], scene)
    if not reader.peek():
        return Completion(start, fuzzy(line[start:], verbs, str))
    try:
        verb = verb_named(reader.word(), verbs)
        for argument in verb.arguments if verb else ():
            if reader.peek() and not argument.greedy:
                argument.read(reader)
                continue
            if argument.picks == "many":
                start += line[start:].rfind(",") + 1
            elif argument.prose:
                found = _BEFORE_NAME.match(line, reader.position)
                start = found.end() if found else start
                return Completion(start, by_words(line[start:], argument.offers(reader)))
            return Completion(start, fuzzy(line[start:], argument.offers(reader), str))
    except Refused:
        pass
    return Completion(start, [])
