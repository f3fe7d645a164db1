"""Events as players may hear of them. An event that is not named here, or by its game, is not told."""

from collections.abc import Callable, Iterator

from encounters.display.formatting import bearing_text, condition_text
from encounters.display.text import NarrationLine
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.errors import listed
from encounters.model.events import is_shared
from encounters.model.events.abilities import Spent, Used, UsedUp
from encounters.model.events.base import Event
from encounters.model.events.conditions import ConditionActed, Marked, Unmarked
from encounters.model.events.dice import Rolled
from encounters.model.events.endings import Adopted, Ended, Reopened
from encounters.model.events.party import Handed, SheetChanged
from encounters.model.events.roster import (
    AliasSet,
    Hid,
    Joined,
    Noted,
    NotesSet,
    Removed,
    Renamed,
    Revealed,
    StatusChanged,
    Turned,
)
from encounters.model.events.spoils import Gained, Lost, XpChanged
from encounters.views.gm.narration import tell, use_text

# Events whose narration holds no secret: those of nobody, and those with no number of anyone in sight.
_OPEN = (Ended, Gained, Lost, StatusChanged, Unmarked, Turned, Revealed, ConditionActed, Handed)
_SECRET = (Adopted, Rolled, Hid, Noted, NotesSet, Spent, UsedUp, SheetChanged)


def is_secret(event: Event) -> bool:
    if isinstance(event, Marked):
        return bool(event.condition.secret)
    if isinstance(event, Unmarked | ConditionActed):
        return event.secret
    return event.told == "nothing" if isinstance(event, Used) else isinstance(event, _SECRET)


def _taken_back(ended: Battle) -> NarrationLine:
    parts = ["its XP"] if any(award.xp for award in ended.awards) else []
    if any(loss.forfeit for loss in ended.losses):
        parts.append("its price")
    with_what = f", with {' and '.join(parts)}" if parts else ""
    return NarrationLine(f"The ending is taken back{with_what}", "warn", turning=True)


def _renaming(event: Renamed | AliasSet, was: str, now: str) -> Iterator[NarrationLine]:
    if was == now:
        return
    if isinstance(event, AliasSet) and not event.alias:
        yield NarrationLine(f"{was} is revealed as {now}", "warn", turning=True)
    else:
        yield NarrationLine(f"{was} is now called {now}")


def _new_look(who: int, before: Battle, battle: Battle) -> Iterator[NarrationLine]:
    """What shows of a change that the GM made by hand."""
    was, now = before.combatants[who], battle.combatants[who]
    row = game_of(battle).display.public_row(now, False)
    if row.word != game_of(battle).display.public_row(was, False).word:
        verb = "has" if now.status in ("left", "surrendered") else "is now"
        yield NarrationLine(f"{now.name} {verb} {row.word}", turning=was.status != now.status)


def tell_openly(
    event: Event, previous: Event | None, battle: Battle, before: Callable[[], Battle]
) -> list[NarrationLine]:
    """An event as players saw it. `battle` and `before` are the states after and before its step, under their names."""
    who = getattr(event, "who", None)
    if who is not None and battle.combatants[who].hidden:
        return []
    if is_shared(type(event)):
        return [] if is_secret(event) else list(_tell_shared(event, battle, before))
    told = list(game_of(battle).narrator.tell_players(event, previous, battle))
    if not told and who is not None and event.by_hand:
        return list(_new_look(who, before(), battle))
    return told


def _tell_shared(event: Event, battle: Battle, before: Callable[[], Battle]) -> Iterator[NarrationLine]:
    if isinstance(event, _OPEN):
        yield from tell(event, battle)
    elif isinstance(event, Reopened):
        yield _taken_back(before())
    elif isinstance(event, Removed):
        yield NarrationLine(f"{battle.combatants[event.who].name} is no longer in the battle", "warn")
    elif isinstance(event, Renamed | AliasSet):
        yield from _renaming(event, before().combatants[event.who].name, battle.combatants[event.who].name)
    elif isinstance(event, Used):
        what = event.name if event.told == "name" else "an ability"
        yield NarrationLine(use_text(event, battle.combatants, what, in_sight=True), "head")
    elif isinstance(event, Joined):
        arrived = battle.combatants[len(battle.combatants) - len(event.entrants) :]
        if names := [c.name for c in arrived if not c.hidden]:
            text = f"{listed(names, 'and', 6)} {'join' if names[1:] else 'joins'} the battle"
            yield NarrationLine(text, "warn", turning=True)
    elif isinstance(event, XpChanged) and battle.combatants[event.who].of_party:
        yield from tell(event, battle)
    elif isinstance(event, Marked) and event.cause != "countdown":
        c = battle.combatants[event.who]
        # A game's own terms may name a hidden foe, or give a number of its ability.
        text = condition_text(event.condition) if c.of_party else event.condition.name
        yield NarrationLine(f"{c.name} {bearing_text(event.condition.name, text)}", "warn")
