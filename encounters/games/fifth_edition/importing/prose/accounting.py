"""Accounting for an ability's text: each DC, die and condition in it becomes a field, or its sentence is unread."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from encounters.files.importer import Fields
from encounters.games.fifth_edition.importing.monster import plain

CONDITION = (
    "blinded|charmed|deafened|frightened|grappled|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned"
    "|unconscious"
)
# After a number: it is not the start of a sum, such as `DC 10 + PB`.
NO_SUM = r"\b(?! ?(?:\+|plus))"
# The stop in `5 ft. of` ends nothing.
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bft )[.!?][)”\"]? |(?<=\bft)\. (?=[A-Z])|\n")
_FIGURES = (
    rf"(?<!n't )(?<!not )(?<!n't knocked )(?<!not knocked )(?P<condition>{CONDITION}|paralysed|exhaustion)\b",
    # Conditions that are never read, most of them other publishers' own. Any word is one if it is given an ending.
    r"(?:is|are|be|becomes?|becoming|falls?) (?:also |magically )?"
    r"(?:(?:slowed|confused|rattled|dazed|cursed|asleep|bleeding|burning|weakened|staggered|sickened|diseased)\b"
    rf"|(?!{CONDITION}|halved|reduced)\w+ed(?= until the (?:start|end)| for \d+ (?:round|minute)))",
    rf"(?:has|have|gains?) the (?!{CONDITION})\w+ condition|levels? of (?:fatigue|strife)|save ends\b",
    r"dc:? ?\d",
    r"(?:makes?|succeeds? on) (?:an?|another) (?:successful )?\w+ sav(?:ing throw|e)\b",
    r"\d*+ ?d\d+",
    r"\d++(?: ?\([^()]{1,30}\))? (?:\w+ ){0,2}damage",
    r"\d+ to hit(?! with spell)|recharges? \d|once per day",
    r"(?:this|the|that) attack (?:twice|\w+ times)",
    # These stand for a DC or for dice that are written elsewhere.
    r"half (?:as much|(?:\w+ ){0,5}damage)|halves\b|half that|(?<=damage, )halved",
    r"(?:double[sd]?|twice) (?:that|as much|against|(?:the )?damage)",
    r"repeats? (?:\w+ ){1,2}sav|re-save|new sav|sav(?:ing throw|e) at the (?:start|end)",
    r"fail(?:s|ure)(?: [\w ]{1,20})? by \d|(?:second|subsequent) failure",
    r"(?:hit points?|hp) max|maximum hit points",
)
_FIGURE = re.compile(rf"\b(?:{'|'.join(_FIGURES)})")

_ABOUT_DAMAGE = re.compile(r"\b(?:damage|critical hit)\b")
# That a success spares all the damage is what the fields say already.
_SPARED_BY_SUCCESS = re.compile(r"\bsucce[^.]{0,80} no (?:\w+ )?damage")


class Span(NamedTuple):
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Words(NamedTuple):
    """A stretch of an ability's plain text. `start` and `sentence_starts` count from the start of the whole."""

    text: str
    start: int
    sentence_starts: tuple[int, ...]

    def cut(self, start: int = 0, end: int | None = None) -> "Words":
        """A slice, by places in these words."""
        return Words(self.text[start:end], self.start + start, self.sentence_starts)

    def between(self, start: int, end: int | None = None) -> "Words":
        """A slice, by places in the whole text."""
        return self.cut(start - self.start, None if end is None else end - self.start)

    def before(self, end: int) -> "Words":
        return self.between(self.start, end)

    def lstrip(self, characters: str | None = None) -> "Words":
        return self.cut(len(self.text) - len(self.text.lstrip(characters)))

    def span(self, found: re.Match[str] | None = None) -> Span:
        """Where these words are in the whole text, or where a match in them is."""
        start, end = found.span() if found else (0, len(self.text))
        return Span(self.start + start, self.start + end)

    def spans(self, pattern: re.Pattern[str]) -> list[Span]:
        return [self.span(found) for found in pattern.finditer(self.text)]

    def sentences(self) -> list["Words"]:
        """Each sentence, without its stop. The first and the last may be parts of one, and may be empty."""
        first = bisect_right(self.sentence_starts, self.start)
        last = bisect_right(self.sentence_starts, self.start + len(self.text))
        edges = [0, *(start - self.start for start in self.sentence_starts[first:last]), len(self.text)]
        return [self.cut(start, start + len(self.text[start:end].rstrip(" .!?\n"))) for start, end in pairwise(edges)]


@dataclass
class Reading:
    """Fields, and the text that was `read` into them. `doubted` is text that says more than they do, figures or not.

    `conditions` are those in the fields, which the text may then mention anywhere.
    """

    fields: Fields = field(default_factory=dict)
    read: list[Span] = field(default_factory=list)
    doubted: list[Span] = field(default_factory=list)
    conditions: set[str] = field(default_factory=set)

    def add(self, other: "Reading", under: str = "") -> None:
        """Take in another's fields, or put them `under` one field."""
        self.fields |= {under: other.fields} if under else other.fields
        self.read += other.read
        self.doubted += other.doubted
        self.conditions |= other.conditions


class Prose:
    """An ability's text. Readers match its `words`, which are plain, and the GM is shown its sentences as written."""

    def __init__(self, text: str) -> None:
        edges = [0, *(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]
        self._written = [text[start:end] for start, end in pairwise(edges)]
        sentences = [plain(sentence) for sentence in self._written]
        starts = tuple(accumulate(map(len, sentences[:-1]), initial=0))
        self.words = Words("".join(sentences), 0, starts)

    def _remarks_on_damage(self, reading: Reading) -> list[int]:
        """Where later sentences speak of damage and gave no field, as in `Constructs take no poison damage`."""
        places = []
        for sentence in self.words.between(min(reading.read).start).sentences():
            is_read = any(span.overlaps(sentence.span()) for span in reading.read)
            if not is_read and _ABOUT_DAMAGE.search(sentence.text) and not _SPARED_BY_SUCCESS.search(sentence.text):
                places.append(sentence.start)
        return places

    def unread(self, reading: Reading) -> list[str]:
        """The sentences that say something which the reading's fields do not."""
        places = [span.start for span in reading.doubted]
        for figure in _FIGURE.finditer(self.words.text):
            is_read = any(span.overlaps(self.words.span(figure)) for span in reading.read)
            if not is_read and figure["condition"] not in reading.conditions:
                places.append(figure.end() - 1)
        if reading.read and "damage" in reading.fields | reading.fields.get("on_hit", {}):
            places += self._remarks_on_damage(reading)
        indexes = {bisect_right(self.words.sentence_starts, place) - 1 for place in places}
        return [sentence for index in sorted(indexes) if (sentence := self._written[index].strip())]
