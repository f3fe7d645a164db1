"""Events as the GM's dice log tells them."""

from collections.abc import Generator, Iterable, Iterator, Sequence

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant, Entrant
from encounters.model.errors import listed
from encounters.model.events import (
    Adopted,
    AliasSet,
    CaughtUp,
    ConditionActed,
    Earned,
    Ended,
    Event,
    Gained,
    Handed,
    Hid,
    Joined,
    Lost,
    Marked,
    Noted,
    NotesSet,
    PurseCaughtUp,
    Removed,
    Renamed,
    Reopened,
    Revealed,
    Rolled,
    SettingsChanged,
    SheetChanged,
    Spent,
    StatusChanged,
    Turned,
    Unmarked,
    Used,
    UsedUp,
    XpChanged,
    is_shared,
)
from encounters.model.text import capitalised, folded
from encounters.session.format import Change, Step
from encounters.view_models.formatting import (
    OUTCOME_NAMES,
    OUTCOME_TONES,
    SIDE_NAMES,
    NarrationLine,
    bearing_text,
    holdings_text,
    loss_text,
    owner_text,
    whose_loss_text,
)

_STATUSES = {"left": "leaves the fight", "surrendered": "surrenders", "active": "rejoins the party"}
_SHEET_CHANGES = {
    "recruited": " joins the party",
    "changed": "'s sheet is changed",
    "benched": " sits out",
    "unbenched": " is back",
    "retired": " retires",
}


def sheet_text(event: SheetChanged[Entrant]) -> str:
    name = event.entrant.name
    if event.was and event.was != name:
        return f"{event.was} is now called {name}"
    return name + _SHEET_CHANGES[event.change]


def use_text(event: Used, everyone: Sequence[Combatant], named: bool, in_sight: bool = False) -> str:
    """`Wren uses Mend on Gorm`. With `in_sight`, hidden targets are left out."""
    others = [everyone[i].name for i in event.targets if not (in_sight and everyone[i].hidden)]
    on = f" on {listed(others, 'and', 6)}" if others and event.targets != (event.who,) else ""
    return f"{everyone[event.who].name} {event.deed(named)}{on}"


def arrival_line(names: Sequence[str], summoner: Combatant | None) -> NarrationLine:
    who = listed(names, "and", 6)
    text = f"{summoner.name} summons {who}" if summoner else f"{who} {'join' if names[1:] else 'joins'} the battle"
    return NarrationLine(text, "warn", turning=True)


def tell(event: Event, battle: Battle, previous: Event | None = None) -> Iterator[NarrationLine]:
    """One event, under the names that `battle` gives."""
    # Most events are a game's own, and need not be tried against every shared kind.
    if is_shared(type(event)):
        return _tell_shared(event, battle)
    return game_of(battle).narrator.tell(event, previous, battle)


def _tell_shared(event: Event, battle: Battle) -> Iterator[NarrationLine]:
    everyone = battle.combatants
    who = getattr(event, "who", None)
    name = "" if who is None else everyone[who].name
    coinage = battle.opening.coinage
    match event:
        case Rolled():
            text = f"{event.label or 'Roll'}: {event.total}"
            working = f"{event.notation}: {event.working} = {event.total}"
            yield NarrationLine(capitalised(text), working=working)
        case StatusChanged():
            deed = _STATUSES.get(event.status, f"is {event.status}")
            yield NarrationLine(f"{name} {deed}", "warn", turning=event.status in ("left", "surrendered"))
        case Marked():
            if event.cause != "countdown":
                text = game_of(battle).narrator.condition_text(event.condition, battle)
                yield NarrationLine(f"{name} {bearing_text(event.condition.name, text)}", "warn")
        case Unmarked():
            if event.cause != "moot":
                text = bearing_text(event.name, when="no longer")
                yield NarrationLine(f"{name} {text}", "warn" if event.cause == "expired" else "dim")
        case Earned():
            if event.xp:
                yield NarrationLine(f"{name} earns {event.xp} XP", "good")
        case XpChanged():
            yield NarrationLine(f"{name} {'spends' if event.xp < 0 else 'gains'} {abs(event.xp)} XP")
        case Gained():
            yield NarrationLine(f"{owner_text(battle, event.hero)} gains {holdings_text(event.goods, coinage)}", "good")
        case Lost() if event.loss.forfeit:
            yield NarrationLine(f"The price of defeat: {whose_loss_text(event.loss, battle)}", "warn")
        case Lost():
            owner = owner_text(battle, event.loss.hero)
            verb = "parts with" if battle.opening.downtime else "loses"
            yield NarrationLine(f"{owner} {verb} {loss_text(event.loss, coinage)}", "warn")
        case SettingsChanged():
            yield NarrationLine("The campaign's settings are changed", "head", event.details)
        case Handed():
            giver, taker = ("the party" if i is None else everyone[i].name for i in (event.giver, event.taker))
            yield NarrationLine(f"From {giver} to {taker}: {holdings_text(event.goods, coinage)}")
        case CaughtUp():
            hero = everyone[event.who].caught_up(event.entrant, event.now.harm, event.now.status)
            yield NarrationLine(f"{name} is brought up to date: {game_of(battle).narrator.state_text(hero)}", "warn")
        case PurseCaughtUp():
            change = holdings_text(event.change, coinage, "+")
            yield NarrationLine(f"The party's goods are brought up to date: {change}")
        case SheetChanged():
            yield NarrationLine(sheet_text(event), "head", event.details)
        case Ended():
            yield NarrationLine(OUTCOME_NAMES[event.outcome].upper(), OUTCOME_TONES[event.outcome], turning=True)
        case Reopened():
            yield NarrationLine("The ending is taken back, with its XP", "warn", turning=True)
        case Adopted():
            yield NarrationLine("This branch counts in place of its original", "warn")
        case Joined():
            names = [f"{new.name} (hidden)" if new.hidden else new.name for new in event.entrants]
            summoner = event.entrants[0].summoner if event.entrants else None
            yield arrival_line(names, None if summoner is None else everyone[summoner])
        case Removed():
            yield NarrationLine(f"{name} is struck from the roster", "dim")
        case Renamed():
            yield NarrationLine(f"{event.was} is now called {event.name}")
        case Turned():
            yield NarrationLine(f"{name} now fights for the {SIDE_NAMES[event.side]}", "warn", turning=True)
        case Hid():
            yield NarrationLine(f"{name} is hidden", "dim")
        case Revealed():
            yield NarrationLine(f"{name} comes into sight", "warn", turning=True)
        case Noted():
            yield NarrationLine(f"Note: {event.text}")
        case NotesSet():
            yield NarrationLine(f"Note on {name}: {event.text or 'none'}")
        case Used():
            yield NarrationLine(use_text(event, everyone, named=True), "head")
        case Spent():
            left = f"{event.name}: {event.left}/{event.most} left"
            if event.cause == "use":
                yield NarrationLine(left, "dim")
            elif event.cause != "renewal":
                yield NarrationLine(f"{name}'s {left}")
        case UsedUp():
            owner = {"own": f"{name}'s own", "party": "the party's", "loot": "the loot"}[event.source]
            yield NarrationLine(f"{event.item} is used up, from {owner}", "dim")
        case ConditionActed():
            yield NarrationLine(f"{name} {bearing_text(event.name, when='still')}", "warn")
        case AliasSet():
            if event.alias:
                yield NarrationLine(f"{name} goes by {event.alias}", "warn")
            else:
                yield NarrationLine(f"{name} is unmasked", "warn", turning=True)


def with_previous(events: Sequence[Event]) -> Iterator[tuple[Event | None, Event]]:
    """Each event of a step, after the one before it."""
    return zip((None, *events), events, strict=False)


def narrate(events: Sequence[Event], battle: Battle) -> list[NarrationLine]:
    """One step's events. `battle` may be any state from that step on."""
    lines = [told for previous, event in with_previous(events) for told in tell(event, battle, previous)]
    return lines or [NarrationLine("Nothing changes", "dim")]


def tell_changes(changes: Sequence[Change]) -> list[NarrationLine]:
    """What an amendment changes, under its heading."""
    heading = [NarrationLine(change.text, "head") for change in changes[:1]]
    return heading + [NarrationLine(change.text, "bad" if change.grave else "plain") for change in changes[1:]]


def moment_text(battle: Battle) -> str:
    if battle.opening.downtime:
        return "Between battles"
    return OUTCOME_NAMES[battle.outcome] if battle.outcome else game_of(battle).narrator.clock_text(battle)


_EVENTS_BETWEEN_PAUSES = 800


def find_step(
    steps: Sequence[Step], numbers: Iterable[int], battle: Battle, text: str
) -> Generator[None, None, int | None]:
    """The first of `numbers` whose command or narration holds `text`, in any case and with any accents.

    It pauses every few milliseconds of work, so that a long log need not hold the keyboard.
    """
    wanted, since_pause = folded(text), 0
    for number in numbers:
        step = steps[number - 1]
        told = [f"{line.text}\n{line.working}" for line in narrate(step.events, battle)]
        if wanted in folded("\n".join([step.command, *told])):
            return number
        since_pause += len(step.events) + 1
        if since_pause > _EVENTS_BETWEEN_PAUSES:
            since_pause = 0
            yield
    return None
