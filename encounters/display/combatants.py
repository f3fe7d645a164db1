"""Combatants as they are shown: the roster, a stat block, and the shorter forms."""

from encounters.display.text import Tag, Tone
from encounters.model.terms import Frozen, Side, Status


class Gauge(Frozen, frozen=True):
    """What is left of something, drawn as a bar. One that is not `vital` only shields one that is."""

    name: str
    left: int
    most: int
    vital: bool = True

    @property
    def text(self) -> str:
        return f"{self.left}/{self.most}"


class Figure(Frozen, frozen=True):
    """A short value beside the gauges, left out when empty. A row writes `mark` after it; a page uses `words`.

    One with a `width` has a column of its own.
    """

    name: str
    value: str = ""
    mark: str = ""
    tone: Tone = "plain"
    words: str = ""
    width: int = 0


class Columns(Frozen, frozen=True):
    """What every row of a roster has. Each gauge is the largest of its kind."""

    gauges: tuple[Gauge, ...]
    figures: tuple[Figure, ...]

    @property
    def names(self) -> list[str]:
        return [gauge.name for gauge in self.gauges] + [figure.name for figure in self.figures]


class RosterOrder(Frozen, frozen=True):
    """Ids from the top row down. A line is drawn above the row at `divider`, unless that is 0."""

    ids: tuple[int, ...]
    divider: int = 0


class RosterRow(Frozen, frozen=True):
    """One combatant for the GM. `mark` is one character after the name; one who is `out` is greyed.

    `tags` are always shown, and as many of the `extras` as there is room for on the same line.
    """

    label: str
    name: str
    side: Side
    out: bool
    mark: str
    gauges: tuple[Gauge, ...]
    figures: tuple[Figure, ...]
    tags: tuple[Tag, ...]
    extras: tuple[Tag, ...] = ()


class PublicRow(Frozen, frozen=True):
    """One combatant for the players: a `word`, and numbers only for their own. `facts` are its keys in JSON.

    `remarks` follow the word. One of their own has a `key`, which stays the same from battle to battle.
    """

    name: str
    side: Side
    status: Status
    word: str
    tone: Tone
    conditions: tuple[str, ...]
    gauges: tuple[Gauge, ...] = ()
    figures: tuple[Figure, ...] = ()
    facts: tuple[tuple[str, object], ...] = ()
    remarks: tuple[str, ...] = ()
    key: str = ""


class Stat(Frozen, frozen=True):
    """A named value. `short` stands in for the name where room is scarce."""

    name: str
    value: str
    short: str = ""


class Section(Frozen, frozen=True):
    """A paragraph of a stat block: its title, its values, then its text. Any may be empty."""

    title: str = ""
    stats: tuple[Stat, ...] = ()
    text: str = ""
    tone: Tone = "plain"


class StatSheet(Frozen, frozen=True):
    """All that the GM may need of one combatant, the most used first."""

    heading: str
    sections: tuple[Section, ...]


class Brief(Frozen, frozen=True):
    """A combatant, or a kind in the bestiary, on one line of a list."""

    name: str
    numbers: str
    remarks: str
