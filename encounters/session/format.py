"""The lines of a log, format 1."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal
from uuid import uuid4

from msgspec import Meta

from encounters.dice.source import Face
from encounters.model.battle import Battle, Opening
from encounters.model.combatant import Harm, Id
from encounters.model.events import Event
from encounters.model.holdings import Holdings
from encounters.model.terms import Frozen, Outcome, Whole

FORMAT = "gmscreen-log"
VERSION = 1
SUFFIX = ".jsonl"
Kind = Literal["battle", "downtime", "practice"]
Time = Annotated[datetime, Meta(tz=True)]


class Root(Frozen, frozen=True):
    """The battle at the head of a family of branches."""

    battle: str
    kind: Kind
    started: Time


class Parent(Frozen, frozen=True):
    """Where a branch left off from."""

    battle: str
    step: Whole
    root: Root


class Header(Frozen, frozen=True):
    """The first line: all that is needed to replay the rest on another machine."""

    format: str
    version: Whole
    battle: str
    branched_from: Parent | None
    campaign: str | None
    kind: Kind
    started: Time
    encounter: str
    opening: Opening

    @property
    def root(self) -> Root:
        return self.branched_from.root if self.branched_from else Root(self.battle, self.kind, self.started)

    def kind_when(self, adopted: bool) -> Kind:
        """An adopted branch is what its root was."""
        return self.root.kind if adopted else self.kind


def new_header(
    opening: Opening,
    kind: Kind,
    encounter: str = "",
    campaign: str | None = None,
    parent: Parent | None = None,
) -> Header:
    return Header(FORMAT, VERSION, str(uuid4()), parent, campaign, kind, datetime.now(UTC), encounter, opening)


class HeroStanding(Frozen, frozen=True):
    key: str
    name: str
    harm: Harm
    xp: Whole


class Standing(Frozen, frozen=True):
    """The party once the fighting is over, so that a ledger reads only first and last lines."""

    heroes: tuple[HeroStanding, ...]
    party: Holdings
    loot: Holdings


class LineSummary(Frozen, frozen=True, omit_defaults=True, kw_only=True):
    """What every later line says of the battle after it. `step` counts the steps in force."""

    time: Time
    step: Id
    round: Whole
    outcome: Outcome | None
    standing: Standing | None = None
    adopted: bool = False


class Line(LineSummary, frozen=True, tag_field="type", kw_only=True):
    pass


class Step(Line, frozen=True, tag="step", kw_only=True):
    command: str
    faces: tuple[Face, ...]
    events: tuple[Event, ...]


class Undo(Line, frozen=True, tag="undo", kw_only=True):
    pass


class Redo(Line, frozen=True, tag="redo", kw_only=True):
    pass


class Amend(Line, frozen=True, tag="amend", kw_only=True):
    """`steps` take the place of all those after the first `keep`."""

    command: str
    keep: Id
    steps: tuple[Step, ...]


AnyLine = Step | Undo | Redo | Amend


def after(battle: Battle, step: int) -> dict[str, Any]:
    """The fields of a `Line` that leaves the battle so."""
    standing = None
    if battle.segment == "aftermath":
        party = (c for c in battle.combatants if c.entrant.of_party)
        heroes = tuple(HeroStanding(c.entrant.key, c.name, c.harm, c.xp) for c in party)
        standing = Standing(heroes, battle.party, battle.loot)
    return {
        "time": datetime.now(UTC),
        "step": step,
        "round": battle.round,
        "outcome": battle.outcome,
        "standing": standing,
        "adopted": battle.adopted,
    }
