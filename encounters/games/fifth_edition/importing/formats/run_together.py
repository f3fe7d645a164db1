"""Stat blocks that have lost their line breaks, as in a chat or a spreadsheet's cell."""

import re
from collections.abc import Iterator, Sequence

from encounters.games.fifth_edition.importing.entry import SIZE
from encounters.games.fifth_edition.importing.formats.page_lines import PageLine
from encounters.games.fifth_edition.importing.formats.pages import is_title_case
from encounters.games.fifth_edition.importing.monster import HEADINGS

_START = re.compile(
    rf"(?P<name>[^\W\d_][^.:=]{{1,80}}?)[.:,]? (?:(?P<description>(?i:{SIZE}) [^.:=]{{2,120}}?)[.,]? )?"
    r"(?=(?:Armou?r Class|AC):? \d.{0,200}\b(?:Hit Points|HP):? \d)"
)
_LABELS = (
    "Hit Points|HP|Speed|Initiative|Saving Throws|Saves|Skills|Gear|Senses|Languages|Challenge|CR"
    "|(?:Damage |Condition )?(?:Resistances?|Immunities|Vulnerabilities)"
)
_BEFORE_LABEL = re.compile(rf"(?<!Damage)(?<!Condition)[,;.]? (?=(?:{_LABELS})\b)")
_BEFORE_SCORES = re.compile(r"[,;.]? (?=(?:MOD SAVE|STR|Str)\b(?!:? [-+−]))")
_CHALLENGE = re.compile(r"\b(?:Challenge(?: Rating)?|CR):? \S+(?: \([^()]*\))?(?: Proficiency Bonus:? \+\d+)?")
_HEADINGS = "|".join(spelling for heading in HEADINGS for spelling in (heading.title(), heading.upper()))
_HEADING = re.compile(rf"(?:^| )({_HEADINGS}):? (?=[A-Z])")
# Words that end in a stop, after a stop. Those in title case are an ability's name.
_SHORT_SENTENCE = re.compile(r"(?:(?<=[.!?] )|(?<=[.!?][)”\"] ))[A-Z][^.:!?()]{0,60}(?:\([^()]{1,100}\) ?){0,2}\. ")


def _passages(text: str) -> Iterator[str]:
    start = 0
    for sentence in _SHORT_SENTENCE.finditer(text):
        if is_title_case(sentence[0]):
            yield text[start : sentence.start()]
            start = sentence.start()
    yield text[start:]


def _end_of_facts(text: str) -> int:
    heading = _HEADING.search(text)
    end = heading.start() if heading else len(text)
    challenge = _CHALLENGE.search(text, 0, end)
    return challenge.end() if challenge else end


def _broken(text: str) -> Iterator[str]:
    """The lines that a stat block had, or else the text as it is."""
    start = _START.match(text)
    if not (start and is_title_case(start["name"])):
        yield text
        return
    yield start["name"]
    yield start["description"] or ""
    text = text[start.end() :]
    end = _end_of_facts(text)
    for facts in _BEFORE_SCORES.split(text[:end], maxsplit=1):
        yield from _BEFORE_LABEL.split(facts)
    for section in _HEADING.split(text[end:]):
        yield from _passages(section)


def with_breaks_restored(lines: Sequence[PageLine]) -> list[PageLine]:
    return [PageLine(line.number, part.strip()) for line in lines for part in _broken(line.text) if part.strip()]
