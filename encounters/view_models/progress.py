"""Where a battle stands, and where it has been."""

from typing import Literal

from encounters.model.terms import Frozen
from encounters.view_models.formatting import Tag, Tone


class Phase(Frozen, frozen=True):
    """A part of a round, or someone's turn in it."""

    name: str
    state: Literal["done", "skipped", "now", "later"]
    # How many it stands for, as `Goblin 1-3` does for three.
    count: int = 1


class Tracker(Frozen, frozen=True):
    """The round for the GM.

    `following` is what `next` will do, and is empty if it would be refused. `warnings` must not be forgotten.
    `waiting` says who has still to act, in several wordings from longest to shortest.
    """

    title: str
    phases: tuple[Phase, ...]
    situation: Tag | None
    following: str
    warnings: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()


class PublicTracker(Frozen, frozen=True):
    """The round for the players. `facts` are its keys in JSON. `acting` names all whose turn it is."""

    title: str
    phases: tuple[Phase, ...]
    situation: str
    facts: tuple[tuple[str, object], ...]
    acting: tuple[str, ...] = ()


Stride = Literal["phase", "round", "mark"]


class Landmark(Frozen, frozen=True):
    """A kind of moment, with the steps at which it came. Replay stops there when it moves by one of `strides`."""

    name: str
    glyph: str
    tone: Tone
    strides: tuple[Stride, ...]
    steps: tuple[int, ...] = ()


ENDING = Landmark("ending", "■", "good", ("mark", "phase"))
DEATH = Landmark("death", "†", "bad", ("mark",))
FALL = Landmark("down", "▼", "warn", ("mark",))
NEW_ROUND = Landmark("round", "┃", "plain", ("round",))


class RulePage(Frozen, frozen=True):
    """The rule in force, in paragraphs, and where this battle departs from it."""

    title: str
    paragraphs: tuple[str, ...]
    house_rules: tuple[str, ...]


class Answer(Frozen, frozen=True):
    """A key that plays a command line. One that is `unfinished` is a verb, whose arguments the GM goes on to type."""

    key: str
    label: str
    command: str
    unfinished: bool = False


class BattleQuestion(Frozen, frozen=True):
    """A question with one-key answers."""

    text: str
    answers: tuple[Answer, ...]
