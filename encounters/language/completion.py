"""What could come next in a command that is being typed."""

import re
from collections.abc import Mapping

from msgspec import Struct

from encounters.language.line_reader import LineReader, Scene
from encounters.language.names import by_words, fuzzy
from encounters.language.parser import verb_named
from encounters.language.verb import Verb
from encounters.model.errors import Refused
from encounters.model.text import WORD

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
                # A price or a count before an item's name stays as it is.
                found = _BEFORE_NAME.match(line, reader.position)
                start = found.end() if found else start
                return Completion(start, by_words(line[start:], argument.offers(reader)))
            return Completion(start, fuzzy(line[start:], argument.offers(reader), str))
    except Refused:
        pass
    return Completion(start, [])
