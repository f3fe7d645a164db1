"""Combatants as they are shown: the roster, a stat block, its menu, and the shorter forms."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from encounters.model.abilities import Ability, Condition
from encounters.model.combatant import Combatant
from encounters.model.holdings import Coinage
from encounters.model.terms import Frozen, Side, Status
from encounters.view_models.formatting import Tag, Tone, condition_text, holdings_text, price_text, reserve_text

# A row's mark while it is that combatant's turn.
IN_TURN = "◀"
# At or under these shares of its maximum, a pool is low, and then very low.
_LOW, _VERY_LOW = 1 / 2, 1 / 4


class Gauge(Frozen, frozen=True):
    """What is left of something, drawn as a bar. One that is not `vital` only shields one that is."""

    name: str
    left: int
    most: int
    vital: bool = True
    # It only keeps the place of a gauge that this row does not have.
    blank: bool = False

    @property
    def text(self) -> str:
        return "" if self.blank else f"{self.left}/{self.most}"

    @property
    def tone(self) -> Tone:
        if self.left > self.most * _LOW:
            return "good"
        return "warn" if self.left > self.most * _VERY_LOW else "bad"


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
    # It is left out between battles, and where room is short.
    minor: bool = False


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
    """One combatant for the GM. `mark` is one character after the name.

    `tags` are its status, the most pressing first. The `extras` are what it has left to spend.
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


Danger = Literal["", "low", "down"]


def danger_of(c: Combatant, row: RosterRow) -> Danger:
    """How near to death someone on the heroes' side is."""
    if c.side != "hero" or not c.in_reach:
        return ""
    if c.status == "down":
        return "down"
    left, most = sum(gauge.left for gauge in row.gauges), sum(gauge.most for gauge in row.gauges)
    return "low" if left <= most * _VERY_LOW and left < most else ""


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
    name: str
    value: str


class Section(Frozen, frozen=True):
    """A paragraph of a stat block: its title, its values, then its text. Any may be empty."""

    title: str = ""
    stats: tuple[Stat, ...] = ()
    text: str = ""
    tone: Tone = "plain"
    # The name of the ability that it describes, if it does.
    ability: str = ""
    # Whether it only heads the sections after it.
    is_heading: bool = False
    # Where its text is a list of things in the menu, such as spells: each one's name, and its part of the text.
    listed: tuple[Stat, ...] = ()


class StatSheet(Frozen, frozen=True):
    """All that the GM may need of one combatant, the most used first."""

    heading: str
    sections: tuple[Section, ...]


class Brief(Frozen, frozen=True):
    """A combatant, or a kind in the bestiary, on one line of a list."""

    name: str
    numbers: str
    remarks: str


class MenuEntry(NamedTuple):
    """`word` names it in a command of that `verb`. `objection` says why it cannot be paid for, if it cannot.

    Without `has_effect`, using it is only recorded, and `effect` is its text.
    """

    name: str
    word: str
    left: str
    effect: str
    objection: str | None
    has_effect: bool
    verb: str = "use"


class Menu(NamedTuple):
    """What someone can use. The `unlisted` are too many to show, so each is found by name, and then makes its entry."""

    entries: Sequence[MenuEntry] = ()
    unlisted: Sequence[tuple[str, Callable[[], MenuEntry]]] = ()


def shared_tags(c: Combatant, text_of: Callable[[Condition], str] = condition_text) -> list[Tag]:
    """Its alias, any absence from the party, and its conditions."""
    tags: list[Tag] = [(f"as {c.alias}", "warn")] if c.alias else []
    if c.entrant.block.absence:
        tags.append((c.entrant.block.absence, "warn"))
    return tags + [(text_of(condition), "warn") for condition in c.conditions]


def status_tone(c: Combatant) -> Tone:
    """The tone of one who is not active. Only a hero who has fallen is bad news."""
    return "bad" if c.side == "hero" and c.status != "left" else "dim"


def reserve_tags(c: Combatant) -> list[Tag]:
    """What it has left to spend."""
    if not c.in_reach:
        return []
    return [(f"{r.name} {c.left(r)}/{r.allowance.most}", "dim") for r in (*c.block.uses, *c.block.counters)]


def state_sections(c: Combatant, text_of: Callable[[Condition], str] = condition_text) -> list[Section]:
    """Notes, conditions and counters."""
    sections = [Section(text=c.notes, tone="head")] if c.notes else []
    if tags := shared_tags(c, text_of):
        sections.append(Section(text=", ".join(text for text, _ in tags), tone="warn"))
    if counters := c.block.counters:
        sections.append(Section(stats=tuple(Stat(counter.name, reserve_text(c, counter)) for counter in counters)))
    return sections


def ability_section(c: Combatant, ability: Ability, terms_of: Callable[[Ability], list[str]]) -> Section:
    """`terms_of` puts an ability's numbers in words."""
    price, terms = price_text(c, ability), ", ".join(terms_of(ability))
    title = f"{ability.name} ({price})" if price else ability.name
    return Section(title, text=". ".join(filter(None, (terms, ability.text))), ability=ability.name)


def shared_sections(c: Combatant, coinage: Coinage, terms_of: Callable[[Ability], list[str]]) -> list[Section]:
    """Its state, abilities and belongings."""
    sections = [*state_sections(c), *(ability_section(c, ability, terms_of) for ability in c.block.abilities)]
    if c.belongings:
        sections.append(Section("Carries", text=holdings_text(c.belongings, coinage)))
    return sections
