"""The lines of a log. Each format only adds fields to the one before; `old_formats` makes up for what they lack."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Annotated, Any, Generic, Literal
from uuid import uuid4

import msgspec
from msgspec import UNSET, Meta
from msgspec.structs import replace
from typing_extensions import TypeVar

from encounters.dice.source import DiceMode, Face
from encounters.game import Game
from encounters.games import DEFAULT_GAME, game_named
from encounters.model.battle import Battle, Opening
from encounters.model.combatant import Carried, Combatant
from encounters.model.events import Event
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.terms import Count, Frozen, Id, Outcome, Whole

FORMAT = "gmscreen-log"
VERSION = 3
SUFFIX = ".jsonl"
Kind = Literal["battle", "downtime", "practice"]
Time = Annotated[datetime, Meta(tz=True)]
# The place of every log that first counted in format 1.
FORMAT_1_PLACE = 0
# A game's own opening, events, and record of what a hero carries.
Op = TypeVar("Op", bound=Opening, default=Opening, covariant=True)
E = TypeVar("E", bound=Event, default=Event, covariant=True)
H = TypeVar("H", bound=Carried, default=Carried, covariant=True)


class Root(Frozen, frozen=True):
    """The battle at the head of a family of branches."""

    battle: str
    kind: Kind
    started: Time
    order: Count = 0

    @property
    def tag(self) -> str:
        """Enough of its id to tell it from a campaign's other battles."""
        return self.battle[:8]


class Parent(Frozen, frozen=True):
    """Where a branch left off from."""

    battle: str
    step: Whole
    root: Root


class Header(Frozen, Generic[Op], frozen=True):
    """The first line: all that is needed to replay the rest on another machine."""

    format: str
    version: Whole
    battle: str
    branched_from: Parent | None
    campaign: str | None
    kind: Kind
    started: Time
    encounter: str
    opening: Op
    order: Count = 0
    game: str = DEFAULT_GAME

    @property
    def root(self) -> Root:
        if self.branched_from:
            return self.branched_from.root
        return Root(self.battle, self.kind, self.started, self.order)

    def kind_when(self, adopted: bool) -> Kind:
        """An adopted branch is what its root was."""
        return self.root.kind if adopted else self.kind

    def counts_after(self, line: "LineSummary") -> bool:
        """Whether a line leaves the log with something for a ledger."""
        return line.standing is not None and self.kind_when(line.adopted) != "practice"


def new_header(
    opening: Opening,
    kind: Kind,
    encounter: str = "",
    campaign: str | None = None,
    parent: Parent | None = None,
    order: int = 0,
) -> Header:
    return Header(
        FORMAT,
        VERSION,
        str(uuid4()),
        parent,
        campaign,
        kind,
        datetime.now(UTC),
        encounter,
        replace(opening, unrolled=UNSET),
        order,
        opening.game,
    )


class HeroStanding(Frozen, Generic[H], frozen=True, omit_defaults=True):
    """A hero as a log leaves them."""

    key: str
    name: str
    harm: H
    xp: Whole
    # The harm and XP that they came with, if they were recruited, edited or caught up since the opening.
    began: tuple[H, Whole] | None = None
    rested: bool = False


class Standing(Frozen, Generic[H], frozen=True, omit_defaults=True):
    """The party once the fighting is over, so that a ledger reads only first and last lines."""

    heroes: tuple[HeroStanding[H], ...]
    party: Holdings
    loot: Holdings
    taken_in: Holdings = NOTHING
    # The format that wrote this line, which may be older than the log's first line says.
    version: Whole = 2


class LineSummary(Frozen, Generic[H], frozen=True, omit_defaults=True, kw_only=True):
    """What every later line says of the battle after it. `step` counts the steps in force.

    `order` rises from line to line and from log to log. `place` is the order at which the log first counted, and
    `adoptions` has that of each `adopt` in force.
    """

    time: Time
    step: Id
    round: Whole
    outcome: Outcome | None
    standing: Standing[H] | None = None
    holds_changes: bool = False
    adopted: bool = False
    order: Count = 0
    place: Count | None = None
    adoptions: tuple[Count, ...] = ()
    # The logs that had ended at this log's last long rest: their `Root.tag`s, with spaces between.
    rested_after: str | None = None


class Line(LineSummary[H], frozen=True, tag_field="type", kw_only=True):
    pass


class Step(Line[H], Generic[E, H], frozen=True, tag="step", kw_only=True):
    command: str
    faces: tuple[Face, ...]
    events: tuple[E, ...]
    # Dice that an amendment left unused. A later one may need them again.
    spare: tuple[Face, ...] = ()


class Undo(Line[H], frozen=True, tag="undo", kw_only=True):
    pass


class Redo(Line[H], frozen=True, tag="redo", kw_only=True):
    pass


class Change(Frozen, frozen=True, omit_defaults=True):
    """A line for the GM on what an amendment changes. A `grave` one is a fall, a death or another ending."""

    text: str
    grave: bool = False


class Amend(Line[H], Generic[E, H], frozen=True, tag="amend", kw_only=True):
    """`steps` take the place of all those after the first `keep`."""

    command: str
    keep: Id
    steps: tuple[Step[E, H], ...]
    changes: tuple[Change, ...] = ()


class DiceChosen(Line[H], frozen=True, tag="dice", kw_only=True):
    """Who rolls from here on. It is no step, so no undo takes it back."""

    mode: DiceMode


AnyLine = Step | Undo | Redo | Amend | DiceChosen


Recency = tuple[int, float]


def recency(header: Header, line: LineSummary | None) -> Recency:
    """A key that sorts lines of any logs from old to new. A `line` of None is the header. Format 1 goes by time."""
    if order := max(header.order, line.order if line else 0):
        return order, 0
    return 0, (line.time if line else header.started).timestamp()


def holds_changes(battle: Battle) -> bool:
    """Whether the party is other than it began."""
    if battle.loot or battle.party != battle.opening.party + battle.taken_in:
        return True
    party = (c for c in battle.side("hero") if c.entrant.of_party)
    return any(c.harm != c.entrant.harm or c.xp != c.entrant.xp for c in party)


def _standing_of(opening: Opening, c: Combatant) -> HeroStanding:
    entrant = c.entrant
    is_newcomer = c.id >= len(opening.entrants)
    # A newcomer to a battle comes unhurt, so only one recruited between battles needs `began`.
    differs = opening.downtime if is_newcomer else opening.entrants[c.id] != entrant
    began = (entrant.harm, entrant.xp) if differs else None
    return HeroStanding(entrant.key, c.name, c.harm, c.xp, began, c.rested)


def after(battle: Battle, step: int) -> dict[str, Any]:
    """The fields of a `Line` that describe the battle after it."""
    standing = None
    if battle.over:
        party = (c for c in battle.combatants if c.entrant.of_party)
        heroes = tuple(_standing_of(battle.opening, c) for c in party)
        standing = Standing(heroes, battle.party, battle.loot, battle.taken_in, VERSION)
    return {
        "time": datetime.now(UTC),
        "step": step,
        "round": battle.round,
        "outcome": battle.outcome,
        "standing": standing,
        "holds_changes": not battle.over and holds_changes(battle),
        "adopted": battle.adopted,
    }


_Lines = Step[E, H] | Undo[H] | Redo[H] | Amend[E, H] | DiceChosen[H]


class Decoders:
    """Each is built when it is first needed, as a list of logs has no use for their events."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @staticmethod
    def _of(record: Any, *parameters: Any) -> Callable[[bytes], Any]:
        return msgspec.json.Decoder(record[parameters]).decode

    @cached_property
    def header(self) -> Callable[[bytes], Header]:
        return self._of(Header, self._game.fields.opening_type)

    @cached_property
    def summary(self) -> Callable[[bytes], LineSummary]:
        return self._of(LineSummary, self._game.carried)

    @cached_property
    def line(self) -> Callable[[bytes], AnyLine]:
        return self._of(_Lines, self._game.events, self._game.carried)


@cache
def decoders(game: str) -> Decoders:
    return Decoders(game_named(game))
