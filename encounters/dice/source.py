"""Where faces come from: chance, the GM's typing, or an earlier playing of the step."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice, zip_longest
from math import floor
from random import Random
from typing import Literal, NamedTuple, get_args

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


class Blow(NamedTuple):
    """An attack, or a condition's damage. `part` tells it from others between the same two. `name` is for the GM.

    If it is `spread`, its target hangs on who has fallen. The attacker's dice then go with it to whomever it strikes.
    """

    by: Combatant
    on: Combatant
    part: str = ""
    name: str = ""
    spread: bool = False


class DieKey(NamedTuple):
    """What finds a die again when its step is played again. Combatants go by the names with which they arrived."""

    sides: int
    why: str
    owner: str
    # The other combatant in its blow, and which blow between the two it is.
    other: str = ""
    part: str = ""


class Face(Frozen, frozen=True, array_like=True, omit_defaults=True):
    """A die as rolled, with the fields of its `DieKey`."""

    value: int
    sides: int
    why: str
    owner: str
    typed: bool
    # What a player announced for the whole roll. The value is then what the bonus leaves of it.
    total: int | None = None
    other: str = ""
    part: str = ""

    @property
    def key(self) -> DieKey:
        return DieKey(self.sides, self.why, self.owner, self.other, self.part)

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
    # The cup fills this in for dice that are rolled `within` a blow.
    blow: Blow | None = None

    @property
    def by_players(self) -> bool:
        return self.roller.side == "hero" if self.roller else self.for_party

    @property
    def roller_name(self) -> str:
        return self.roller.name if self.roller else "The party" if self.by_players else "The GM"

    @property
    def key(self) -> DieKey:
        owner = self.owner.entrant.name if self.owner else ""
        if not (blow := self.blow):
            return DieKey(self.sides, self.why, owner)
        other = blow.by if owner == blow.on.entrant.name else blow.on
        return DieKey(self.sides, self.why, owner, other.entrant.name, blow.part)

    def face(self, value: int, typed: bool, total: int | None = None) -> Face:
        key = self.key
        return Face(value, key.sides, key.why, key.owner, typed, total, key.other, key.part)


class Announced(NamedTuple):
    """A player's total. With None, they have left the roll to the program."""

    total: int | None


class BadDie(Refused):
    """What was typed is no face of the die that is wanted."""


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
        self.blow: Blow | None = None
        self._chance = chance

    @contextmanager
    def within(self, blow: Blow) -> Iterator[None]:
        """The dice that are rolled meanwhile belong to this blow, and no other takes them."""
        outer, self.blow = self.blow, blow
        try:
            yield
        finally:
            self.blow = outer

    def start_over(self) -> None:
        """The step begins again, and each die rolled so far will show the same face."""

    def throw(self, sides: int) -> int:
        """A face by chance."""
        return floor(self._chance.random() * sides) + 1

    def roll(self, request: Request) -> int:
        return self.throw(request.sides)

    def total(self, what: str, why: str, roller: Combatant) -> Announced | None:
        """What a player says of a whole roll, such as `8d6` of `damage`. With None, nobody was asked."""
        return None

    def shuffled(self, ids: Iterable[int]) -> list[int]:
        """A draw of lots, which nobody is ever asked to roll."""
        random = self._chance.random
        return sorted(ids, key=lambda _: random())


class Lots(Dice):
    """Dice whose draw of lots is fixed by `draw`, so that a preview and every playing of a step agree on it."""

    def __init__(self, chance: Random, draw: int) -> None:
        super().__init__(chance)
        self.draw = draw

    def shuffled(self, ids: Iterable[int]) -> list[int]:
        return Dice(Random(self.draw)).shuffled(ids)


class _Recast:
    """The dice of a step whose command is amended to say who it really was. `named` are those whom it now names."""

    def __init__(self, faces: Sequence[Face], named: Collection[str]) -> None:
        self._named = named
        self._by_owner: defaultdict[str, list[DieKey]] = defaultdict(list)
        keys = dict.fromkeys(face.key for face in faces)
        for key in keys:
            self._by_owner[key.owner].append(key)
        self._for_anyone = [key for key in keys if len(self._by_owner) == 1 or key.owner not in named]

    def keys_for(self, key: DieKey) -> Iterator[DieKey]:
        """The old dice that may serve for this one: its owner's own first, and none that another still needs."""
        for old in chain(self._by_owner[key.owner], self._for_anyone):
            alike = (old.sides, old.why) == (key.sides, key.why) and (
                old.part == key.part or not (old.other and key.other)
            )
            if alike and (old.other in (key.other, key.owner) or old.other not in self._named):
                yield old


class Cup(Lots):
    """The dice of one command, which may be played again after each `answer` with the faces so far.

    `faces` and `requests` are those of the step in hand. `new` has the command's dice that no step had before.
    """

    def __init__(self, chance: Random, mode: DiceMode = "app", draw: int = 0) -> None:
        super().__init__(chance, draw)
        self.mode = mode
        self._drawn: list[Face] = []
        self.rewind()
        self.load(())

    def rewind(self, for_new: Iterable[str] = ()) -> None:
        """Start the command again; every face drawn so far will come up again. `for_new` are typed for new dice."""
        self._position = 0
        self._for_new = deque(for_new)
        self.new: list[Request] = []

    def load(
        self,
        typed: Iterable[str],
        kept: Sequence[Face] = (),
        aims: Mapping[int, int | None] | None = None,
        recast: Collection[str] | None = None,
    ) -> None:
        """Start a step, with the dice typed after it and those that it had before.

        If its command is amended, `recast` has those whom it now names. They take the dice of those whom it does not.
        """
        self._had, self.blow = kept, None
        self._recast = None if recast is None else _Recast(kept, recast)
        self.aims = aims or {}
        self.faces: list[Face] = []
        self.requests: list[Request] = []
        self._pending = deque(typed)
        self._keep(kept)

    def _keep(self, faces: Iterable[Face]) -> None:
        self._kept: dict[DieKey, deque[Face]] = defaultdict(deque)
        for face in faces:
            self._kept[face.key].append(face)

    def start_over(self) -> None:
        self._keep([*self.faces, *self.spare])
        self.faces, self.requests = [], []

    @property
    def spare(self) -> tuple[Face, ...]:
        """The dice that the step had, and has not needed."""
        return tuple([face for faces in self._kept.values() for face in faces])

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

    def finish_command(self) -> None:
        """Refuse an amendment that was given more new dice than it needed."""
        if self._for_new:
            needed = counted(len(self.new), "new die", "new dice")
            raise Refused(f"too many dice typed: this needs {needed}; drop {shortened(' '.join(self._for_new))}")

    def roll(self, request: Request) -> int:
        if self.blow:
            request = replace(request, blow=self.blow)
        key = request.key
        kept = self._take_kept(key)
        if kept and self._pending and not self.faces and self._typed_as_before():
            self._pending.clear()
        text = self._pending.popleft() if self._pending else None
        if kept and text in (None, "_"):
            # An announced total stands, even if the bonus has changed.
            value = kept.value if kept.total is None else kept.total - (request.bonus or 0)
            face = kept if (kept.value, kept.key) == (value, key) else request.face(value, kept.typed, kept.total)
        else:
            face = self._draw_new(request, text)
        self.faces.append(face)
        self.requests.append(request)
        self.typed, self.announced = face.typed, face.total is not None
        return face.value

    def total(self, what: str, why: str, roller: Combatant) -> Announced | None:
        # It is kept as a die with one side, so that it is typed, stored and amended as any die is.
        request = Request(1, f"{what} {why}", roller, roller, bonus=0, announced=True, blow=self.blow)
        if not self._wants_total(request, why):
            return None
        value = self.roll(request)
        return Announced(value if self.announced else None)

    def _wants_total(self, request: Request, why: str) -> bool:
        """Dice that were typed, answered or kept decide it, whatever the mode now is."""
        key = request.key
        answered = self._drawn[self._position : self._position + 1]
        had_one = bool(self._kept.get(key)) or any(face.key == key for face in answered)
        if self._pending:
            return self._pending[0][0] in "tT" or (had_one and self._pending[0] == "_")
        if had_one or any(faces for old, faces in self._kept.items() if (old.why, old.owner) == (why, key.owner)):
            return had_one
        return self._for_new[0][0] in "tT" if self._for_new else self.mode == "players" and request.by_players

    def _typed_as_before(self) -> bool:
        """Whether the typed dice only repeat the step's own. Each then stays with its blow, whatever its place."""
        before = [face.as_typed for face in self._had[: len(self._pending)]]
        return list(self._pending) == before

    def _draw_new(self, request: Request, text: str | None) -> Face:
        if text is None:
            self.new.append(request)
            text = self._for_new.popleft() if self._for_new else None
        if self._position < len(self._drawn) and self._drawn[self._position].key != request.key:
            # The command has changed since these were drawn: a later step is now dropped.
            del self._drawn[self._position :]
        if self._position == len(self._drawn):
            if text is None and (self.mode == "table" or (self.mode == "players" and request.by_players)):
                raise NeedDie(request)
            self.answer(request, text or "_")
        self._position += 1
        return self._drawn[self._position - 1]

    def _take_kept(self, key: DieKey) -> Face | None:
        """The face that this die had when the step was first played."""
        earlier = self._kept.get(key) or self._kept.get(DieKey(*key[:3]))
        if not earlier and self.blow and self.blow.spread and key.owner == self.blow.by.entrant.name:
            aimed_elsewhere = (faces for old, faces in self._kept.items() if old._replace(other=key.other) == key)
            earlier = next(filter(None, aimed_elsewhere), None)
        if not earlier and self._recast:
            earlier = next(filter(None, map(self._kept.get, self._recast.keys_for(key))), None)
        return earlier.popleft() if earlier else None

    def _read(self, text: str, request: Request) -> Face:
        sides, bonus = request.sides, request.bonus
        if not TYPED_DIE.fullmatch(text):
            raise BadDie(f"{quoted(text)} is no die; type a face, a total such as t9, or _")
        if text == "_":
            value = self.throw(sides)
        elif text[0] in "tT":
            if bonus is None:
                raise BadDie(f"only an ability roll has a total; type the face of the d{sides}")
            value = int(text[1:]) - bonus
            if request.announced:
                return request.face(value, typed=True, total=int(text[1:]))
            if not 1 <= value <= sides:
                low, high = bonus + 1, bonus + sides
                raise BadDie(
                    f"{request.roller_name}'s {request.rating or request.why} totals {low} to {high}, not {text[1:]}"
                )
        else:
            value = int(text)
            if not 1 <= value <= sides:
                hint = f"; for a total, type t{value}" if bonus is not None else ""
                raise BadDie(f"a d{sides} shows 1 to {sides}, not {value}{hint}")
        return request.face(value, typed=text != "_")
