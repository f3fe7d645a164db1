"""Where faces come from: chance, the GM's typing, or an earlier playing of the step."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, zip_longest
from math import floor
from random import Random
from typing import Literal, get_args

from msgspec.structs import replace

from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, quoted, shortened
from encounters.model.events import Event
from encounters.model.terms import Frozen
from encounters.model.text import counted

DiceMode = Literal["app", "table", "players"]
DICE_MODES: tuple[DiceMode, ...] = get_args(DiceMode)
TYPED_DIE = re.compile(r"_|[0-9]{1,6}|[tT]-?[0-9]{1,6}")


class Face(Frozen, frozen=True, array_like=True, omit_defaults=True):
    """A die as rolled. Its part in the step (`why`) and the first name of its `owner` find it again in a replay."""

    value: int
    sides: int
    why: str
    owner: str
    typed: bool
    # What a player announced for the whole roll. The value is then what the bonus leaves of it.
    total: int | None = None

    @property
    def as_typed(self) -> str:
        if self.total is not None:
            return f"t{self.total}"
        return str(self.value) if self.typed else "_"


class Request(Frozen, frozen=True):
    """A die that a rule wants. `bonus` is what an ability roll adds to it, and `rating` what that is called.

    One with no `roller` is the GM's, unless it is `for_party`. If it is `announced`, its player keeps the
    true bonus and says only the total, which may be any. `note` is what its roller must be told.
    """

    sides: int
    why: str
    owner: Combatant | None = None
    roller: Combatant | None = None
    bonus: int | None = None
    rating: str = ""
    for_party: bool = False
    announced: bool = False
    note: str = ""

    @property
    def by_players(self) -> bool:
        return self.roller.side == "hero" if self.roller else self.for_party

    @property
    def roller_name(self) -> str:
        return self.roller.name if self.roller else "The party" if self.by_players else "The GM"

    @property
    def key(self) -> tuple[int, str, str]:
        return self.sides, self.why, self.owner.entrant.name if self.owner else ""


class NeedDie(Exception):
    """The step cannot go on until someone rolls. `events` and `battle` are how far it has come."""

    events: Sequence[Event] = ()
    battle: Battle | None = None

    def __init__(self, request: Request) -> None:
        self.request = request


class Dice:
    """Dice rolled by the program. `typed` and `announced` say how the last face came from a person, if it did.

    In a step played again, `aims` has each attacker's target of the first time, or None if that one is gone.
    """

    def __init__(self, chance: Random) -> None:
        self.typed = self.announced = False
        self.aims: Mapping[int, int | None] = {}
        # Plain dice heed only a request's sides, so a rule that rolls very often may spare itself making one.
        self.plain = type(self) is Dice
        self._random = chance.random

    def throw(self, sides: int) -> int:
        """A face by chance."""
        return floor(self._random() * sides) + 1

    def roll(self, request: Request) -> int:
        return self.throw(request.sides)

    def shuffled(self, ids: Iterable[int]) -> list[int]:
        """A draw of lots, which nobody is ever asked to roll."""
        random = self._random
        return sorted(ids, key=lambda _: random())


class Lots(Dice):
    """Dice whose draw of lots is fixed by `draw`, so that a preview and every playing of a step agree on it."""

    def __init__(self, chance: Random, draw: int) -> None:
        super().__init__(chance)
        self._draw = draw

    def shuffled(self, ids: Iterable[int]) -> list[int]:
        return Dice(Random(self._draw)).shuffled(ids)


class Cup(Lots):
    """The dice of one command, which may be played again after each `answer` with the faces so far."""

    def __init__(self, chance: Random, mode: DiceMode = "app", draw: int = 0) -> None:
        super().__init__(chance, draw)
        self.mode = mode
        self.faces: list[Face] = []
        self._drawn: list[Face] = []
        self._position = 0
        self._pending: deque[str] = deque()
        self._kept: dict[tuple[int, str, str], deque[Face]] = {}
        self._for_anyone = False
        self._had: Sequence[Face] = ()

    def rewind(self) -> None:
        """Start the command again; every face drawn so far will come up again."""
        self._position = 0

    def load(
        self,
        typed: Iterable[str],
        kept: Sequence[Face] = (),
        for_anyone: bool = False,
        aims: Mapping[int, int | None] | None = None,
    ) -> None:
        """Start a step, with the dice typed after it and those that it had before, or that anyone in it had."""
        self._had, self._for_anyone = kept, for_anyone
        self.aims = aims or {}
        self.faces = []
        self._pending = deque(typed)
        self._kept = defaultdict(deque)
        for face in kept:
            self._kept[face.sides, face.why, face.owner].append(face)

    def answer(self, request: Request, text: str) -> None:
        """Take a face, a total (`t9`) or `_` for the die that was asked for."""
        self._drawn.append(self._read(text, request))

    def finish(self) -> None:
        """Refuse a step that was given more dice than it rolled, unless it had those before it was amended."""
        had_spare = islice(self._had, len(self.faces), len(self.faces) + len(self._pending))
        for text, had in zip_longest(self._pending, had_spare):
            if had and text in ("_", str(had.value), had.as_typed):
                continue
            rolled = counted(len(self.faces), "die", "dice")
            raise Refused(f"too many dice typed: this step rolls {rolled}; drop {shortened(' '.join(self._pending))}")

    def roll(self, request: Request) -> int:
        kept = self._take_kept(request)
        text = self._pending.popleft() if self._pending else None
        if self._position == len(self._drawn):
            if kept and text in (None, "_"):
                # An announced total stands, even if the bonus has changed.
                value = kept.value if kept.total is None else kept.total - (request.bonus or 0)
                self._drawn.append(replace(kept, value=value))
            elif text is None and (self.mode == "table" or (self.mode == "players" and request.by_players)):
                raise NeedDie(request)
            else:
                self.answer(request, text or "_")
        face = self._drawn[self._position]
        self._position += 1
        self.faces.append(face)
        self.typed, self.announced = face.typed, face.total is not None
        return face.value

    def _take_kept(self, request: Request) -> Face | None:
        """The face that this die had when the step was first played."""
        earlier = self._kept.get(request.key)
        if not earlier and self._for_anyone:
            earlier = next((faces for key, faces in self._kept.items() if faces and key[:2] == request.key[:2]), None)
        return earlier.popleft() if earlier else None

    def _read(self, text: str, request: Request) -> Face:
        sides, bonus = request.sides, request.bonus
        if not TYPED_DIE.fullmatch(text):
            raise Refused(f"{quoted(text)} is no die; type a face, a total such as t9, or _")
        if text == "_":
            value = self.throw(sides)
        elif text[0] in "tT":
            if bonus is None:
                raise Refused(f"only an ability roll has a total; type the face of the d{sides}")
            value = int(text[1:]) - bonus
            if request.announced:
                return Face(value, *request.key, typed=True, total=int(text[1:]))
            if not 1 <= value <= sides:
                low, high = bonus + 1, bonus + sides
                raise Refused(
                    f"{request.roller_name}'s {request.rating or request.why} totals {low} to {high}, not {text[1:]}"
                )
        else:
            value = int(text)
            if not 1 <= value <= sides:
                hint = f"; for a total, type t{value}" if bonus is not None else ""
                raise Refused(f"a d{sides} shows 1 to {sides}, not {value}{hint}")
        return Face(value, *request.key, typed=text != "_")
