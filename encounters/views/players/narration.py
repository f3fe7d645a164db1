"""Events as players may hear of them. An event that is not named here, or by its game, is not told."""

from collections.abc import Iterator, Sequence

from encounters.display.formatting import condition_text
from encounters.display.text import NarrationLine
from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.errors import listed
from encounters.model.events.abilities import Spent, Used, UsedUp
from encounters.model.events.base import Event
from encounters.model.events.conditions import ConditionActed, Marked, Unmarked
from encounters.model.events.dice import Rolled
from encounters.model.events.endings import Adopted, Ended, Reopened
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
_OPEN = (Ended, Gained, Lost, StatusChanged, Unmarked, Turned, Revealed, ConditionActed)
_SECRET = (Reopened, Adopted, Rolled, Removed, Renamed, Hid, Noted, NotesSet, AliasSet, Spent, UsedUp)


def _is_secret(event: Event) -> bool:
    if isinstance(event, Marked):
        return bool(event.condition.secret)
    if isinstance(event, Unmarked | ConditionActed):
        return event.secret
    return event.told == "nothing" if isinstance(event, Used) else isinstance(event, _SECRET)


def _tell(event: Event, previous: Event | None, battle: Battle) -> Iterator[NarrationLine]:
    who = getattr(event, "who", None)
    if _is_secret(event) or (who is not None and battle.combatants[who].hidden):
        return
    if isinstance(event, _OPEN):
        yield from tell(event, battle)
    elif isinstance(event, Used):
        what = event.name if event.told == "name" else "an ability"
        yield NarrationLine(use_text(event, battle.combatants, what, in_sight=True), "head")
    elif isinstance(event, Joined):
        arrived = battle.combatants[len(battle.combatants) - len(event.entrants) :]
        if names := [c.name for c in arrived if not c.hidden]:
            text = f"{listed(names, 'and', 6)} {'join' if names[1:] else 'joins'} the battle"
            yield NarrationLine(text, "warn", turning=True)
    elif isinstance(event, XpChanged | Marked):
        c = battle.combatants[event.who]
        if isinstance(event, XpChanged):
            yield from tell(event, battle) if c.of_party else ()
        elif event.cause != "countdown":
            # A game's own terms may name a hidden foe, or give a number of its ability.
            text = condition_text(event.condition) if c.of_party else event.condition.name
            yield NarrationLine(f"{c.name} is {text}", "warn")
    else:
        yield from game_of(battle).narrator.tell_players(event, previous, battle)


def narrate_openly(events: Sequence[Event], battle: Battle) -> list[NarrationLine]:
    """A step as players saw it. `battle` is the state after it, under their names."""
    pairs = zip((None, *events), events, strict=False)
    return [line for previous, event in pairs for line in _tell(event, previous, battle)]
