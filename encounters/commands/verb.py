"""A verb: all that is known of one command. The parser, completion, keys, previews, help and reference read it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Literal, TypeVar, TypeVarTuple, get_args, overload

from msgspec import Struct

from encounters.commands.line_reader import Argument
from encounters.dice.source import Dice
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.rules.play import Play
from encounters.view_models.formatting import KeyNames
from encounters.view_models.progress import BattleQuestion


def is_group(pick: str) -> bool:
    """Whether a pick is a side, or a range of letters such as `c-f`."""
    return pick in ("heroes", "foes") or "-" in pick


def picked_or_cursor(battle: Battle, picks: Sequence[str], cursor: Combatant) -> list[str]:
    return [",".join(picks or [cursor.label])]


def picked_or_hidden(battle: Battle, picks: Sequence[str], cursor: Combatant) -> list[str]:
    lurking = battle.lurking
    return picked_or_cursor(battle, picks, lurking[0] if lurking and not cursor.hidden else cursor)


def actors_and_target(battle: Battle, picks: Sequence[str], cursor: Combatant) -> list[str]:
    """The last of several letters is the target. One letter alone is the target of the row under the cursor."""
    if len(picks) > 1:
        return [",".join(picks[:-1]), picks[-1]]
    if picks and is_group(picks[0]):
        return list(picks)
    return [cursor.label, *picks]


def attackers_and_target(battle: Battle, picks: Sequence[str], cursor: Combatant) -> list[str]:
    """As `actors_and_target`, but one letter of the cursor's own side is the attacker."""
    if len(picks) == 1 and any(c.label == picks[0] for c in battle.side(cursor.side)):
        return list(picks)
    return actors_and_target(battle, picks, cursor)


B = TypeVar("B", bound=Battle, covariant=True)
A1 = TypeVar("A1")
A2 = TypeVar("A2")
A3 = TypeVar("A3")
A4 = TypeVar("A4")
Values = TypeVarTuple("Values")
Group = Literal["Flow", "Reaction", "Rolls", "Damage", "Bookkeeping", "History"]
# From the roster letters picked and the row under the cursor, the words for a command's combatants.
Targets = Callable[[Any, Sequence[str], Any], list[str]]


class Signature(Struct, Generic[*Values], frozen=True):
    """A verb's arguments, typed so that its rule and its preview must agree with them."""

    arguments: tuple[Argument[Any], ...]


@overload
def takes() -> Signature[()]: ...
@overload
def takes(a: Argument[A1], /) -> Signature[A1]: ...
@overload
def takes(a: Argument[A1], b: Argument[A2], /) -> Signature[A1, A2]: ...
@overload
def takes(a: Argument[A1], b: Argument[A2], c: Argument[A3], /) -> Signature[A1, A2, A3]: ...
@overload
def takes(a: Argument[A1], b: Argument[A2], c: Argument[A3], d: Argument[A4], /) -> Signature[A1, A2, A3, A4]: ...
def takes(*arguments: Argument[Any]) -> Signature[*tuple[Any, ...]]:
    return Signature(arguments)


class Trial(Struct, Generic[B], frozen=True):
    """A command about to be played. `play` tries it with any dice, and changes nothing."""

    battle: B
    draw: int
    play: Callable[[Dice], Play[B]]


class Verb(Struct, frozen=True, kw_only=True):
    """A command. Its `label` is the footer's word for it, and `other_names` are read as it."""

    name: str
    group: Group
    key: str
    summary: str
    arguments: tuple[Argument[Any], ...] = ()
    label: str = ""
    other_names: tuple[str, ...] = ()
    # Its summary on the party screen, where that differs.
    between_battles: str = ""
    # What the config file calls its key, if an action of the screen has the verb's name already.
    action: str = ""
    # Why it cannot be given now, whatever its arguments.
    unavailable: Callable[[Any], str | None] = lambda _: None
    targets: Targets = picked_or_cursor
    # What the letters mean while picking, and what Enter does once a group is picked.
    pick_hint: str = "pick"
    group_hint: str = ""
    # Its key plays it without waiting for Enter.
    at_once: bool = False
    # What its key asks first, if pressing it again and again could decide something by accident.
    question: Callable[[Any, KeyNames], BattleQuestion | None] | None = None

    @property
    def usage(self) -> str:
        return " ".join((self.name, *(argument.usage for argument in self.arguments))).rstrip()


class PlayVerb(Verb, frozen=True, kw_only=True):
    """A command that is a step of the battle.

    Each function gets the arguments' values, after a `Play` for the rule, a `Trial` for the preview, or the battle.
    """

    rule: Callable[..., None]
    # What it would do, before any die is rolled. Without this, the events before the first die are shown.
    preview: Callable[..., str] | None = None
    # What it does in this battle, if its words can do several things. An amendment may not change that.
    meaning: Callable[..., str] | None = None
    # Why it may be a slip, so that the screen asks for a second Enter.
    caution: Callable[..., str] | None = None


def unless_fighting(battle: Battle) -> str | None:
    if not battle.over:
        return None
    cure = "start an encounter" if battle.opening.downtime else "reopen it, or undo"
    return f"that needs a battle under way; {cure}"


def verb(
    group: Group,
    name: str,
    key: str,
    summary: str,
    rule: Callable[[Play[B], *Values], None],
    signature: Signature[*Values],
    *,
    preview: Callable[[Trial[B], *Values], str] | None = None,
    meaning: Callable[[B, *Values], str] | None = None,
    caution: Callable[[B, *Values], str] | None = None,
    unavailable: Callable[[B], str | None] = lambda _: None,
    in_aftermath: bool = False,
    **presentation: Any,
) -> PlayVerb:
    """A verb whose parts are checked against each other. Bookkeeping always works in the aftermath."""

    def objection(battle: Any) -> str | None:
        if in_aftermath or group == "Bookkeeping":
            return unavailable(battle)
        return unless_fighting(battle) or unavailable(battle)

    return PlayVerb(
        name=name,
        group=group,
        key=key,
        summary=summary,
        arguments=signature.arguments,
        rule=rule,
        preview=preview,
        meaning=meaning,
        caution=caution,
        unavailable=objection,
        **presentation,
    )


class Shortcut(Struct, frozen=True):
    """A key for a command with some of its words given. Unless it is played `at_once`, it waits for Enter.

    One with no `command` opens the list of what could be said late.
    """

    id: str
    group: Group
    key: str
    label: str
    summary: str
    command: str = ""
    at_once: bool = False


def by_name(verbs: Iterable[Verb]) -> dict[str, Verb]:
    """A table of verbs, group by group. Of two with one name, the first stands."""
    table: dict[str, Verb] = {}
    for each in verbs:
        table.setdefault(each.name, each)
    return dict(sorted(table.items(), key=lambda item: get_args(Group).index(item[1].group)))
