"""The `set` command, with which the GM changes any field of a combatant."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from encounters.model import limits
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, quoted
from encounters.model.events import AliasSet, NotesSet, Renamed, Turned
from encounters.model.terms import Frozen, Side
from encounters.model.text import name_key
from encounters.rules.holdings import change_xp
from encounters.rules.objections import anyone
from encounters.rules.play import Play, Who, only
from encounters.rules.roster import hide


class Change(Frozen, frozen=True):
    """A signed value: so much more, or less."""

    by: int


def changed(now: int, value: int | Change, most: int = limits.NUMBER) -> int:
    """The number that a value or a change leaves, which is never under 0."""
    number = max(0, now + value.by) if isinstance(value, Change) else value
    if number > most:
        raise Refused(f"that would be {number:,}, and the most is {most:,}")
    return number


class Setting(Struct, frozen=True):
    """A field that `set` can change: how its value is read, and then given to one combatant."""

    read: Callable[[str], Any]
    assign: Callable[[Any, Any, Any], None]
    objection: Callable[[Any], str | None] = anyone
    choices: tuple[str, ...] = ()
    # The value is free text, so an = in it does not start typed dice.
    text: bool = False
    # The value if none is typed, worked out from the first combatant named.
    default: Callable[[Combatant], str] | None = None


def all_at_once(changes: Sequence[tuple[Setting, object]]) -> Setting:
    """Several fields with their values, as one setting that needs no value."""

    def assign(play: Play, c: Combatant, _: object) -> None:
        for setting, value in changes:
            set_field(play, only(c.id), setting, value)

    return Setting(str, assign)


def set_field(play: Play, who: Who, setting: Setting, value: object) -> None:
    """No roll follows a change made here."""
    for c in play.each(who, setting.objection):
        # A change to one may have changed the next.
        setting.assign(play, play.battle.combatants[c.id], value)


def rename(play: Play, c: Combatant, name: str) -> None:
    if any(other.id != c.id and name_key(other.name) == name_key(name) for other in play.battle.roster):
        raise Refused(f"names must differ, and {quoted(name)} would be two combatants'; pick another")
    play.record(Renamed(c.id, name, c.name))


def set_notes(play: Play, c: Combatant, text: str) -> None:
    play.record(NotesSet(c.id, text))


def _turn(play: Play, c: Combatant, side: Side, ally: bool) -> None:
    if side == "hero":
        play.reveal(c)
    play.record(Turned(c.id, side, ally))
    play.rules.turned(play, play.battle.combatants[c.id])


def set_side(play: Play, c: Combatant, side: Side) -> None:
    # Whoever joins the heroes is an ally, unless they are one of the party coming back.
    ally = side == "hero" and (c.ally or not c.entrant.of_party)
    _turn(play, c, side, ally)


def set_ally(play: Play, c: Combatant, ally: bool) -> None:
    _turn(play, c, "hero" if ally else c.side, ally)


def set_hidden(play: Play, c: Combatant, hidden: bool) -> None:
    if hidden:
        hide(play, only(c.id))
    else:
        play.reveal(c)


def set_xp(play: Play, c: Combatant, value: int | Change) -> None:
    change_xp(play, only(c.id), value.by if isinstance(value, Change) else value - c.xp)


def set_alias(play: Play, c: Combatant, alias: str) -> None:
    if c.of_party:
        raise Refused(f"{c.name} is the players' own, so an alias would hide nothing")
    play.record(AliasSet(c.id, alias))
