"""The segment game's events as players may hear of them. An event that is not named here is not told."""

from collections.abc import Iterator

from msgspec.structs import replace

from encounters.display.formatting import holdings_text
from encounters.display.text import NarrationLine
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.events import OwnEvent
from encounters.games.segments.events.flow import (
    Busied,
    RoundBegan,
    StanceSet,
    StanceTaken,
    SwayDiscarded,
    VisitBegan,
    VisitUsed,
)
from encounters.games.segments.events.harm import Damaged, FormTaken, Healed, PoolsSet, Recovered, Revived, StatsSet
from encounters.games.segments.events.rolls import (
    Attacked,
    Challenged,
    HealthChallenged,
    Maneuvered,
    Prepared,
    Reacted,
    Roll,
    Swayed,
)
from encounters.games.segments.events.spoils import Dropped, Robbed
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.narration import challenge_text, maneuver_text, tell
from encounters.games.segments.terms import COINAGE
from encounters.games.segments.words import ATTACK_VERBS, STANCE_DEEDS, roll_text
from encounters.model.events.base import Event


def _own_roll(roll: Roll, roller: Fighter) -> str:
    """The roll as its player reckons it, who does not know of a secret condition."""
    if not roller.of_party:
        return ""
    secret = sum(condition.modifier for condition in roller.conditions if condition.secret)
    roll = replace(roll, modifier=roll.modifier - secret)
    return f"{roll_text(roll)} = {roll.total()}"


def _attack(event: Attacked, attacker: Fighter, target: Fighter) -> NarrationLine:
    """A roll and the damage together would give the other side's total away, so only one is shown."""
    effect = "miss" if not event.damage else f"{event.damage} damage" if target.of_party else "a hit"
    text = f"{attacker.name} {ATTACK_VERBS.get(event.segment, 'attacks')} {target.name}: {effect}"
    return NarrationLine(text, "warn" if event.damage else "plain", _own_roll(event.roll, attacker))


def tell_players(event: OwnEvent, previous: Event | None, battle: SegmentBattle) -> Iterator[NarrationLine]:
    everyone = battle.combatants
    match event:
        # The commonest come first, as each case that fails takes time.
        case Damaged(amount=0):
            pass
        case Damaged() | Recovered() | Healed() | Prepared() | PoolsSet() | StatsSet():
            # Their narration holds no secret, when they are of the party.
            c = everyone[event.who]
            yield from tell(event, previous, battle) if c.of_party else _without_numbers(event, previous, c)
        case Attacked():
            yield _attack(event, everyone[event.who], everyone[event.target])
        case VisitBegan() | RoundBegan() | Revived():
            yield from tell(event, previous, battle)
        case VisitUsed() | Busied() | SwayDiscarded():
            pass
        case Reacted() | StanceSet() | StanceTaken():
            if battle.any_fighting("foe"):
                yield NarrationLine(f"The foes {STANCE_DEEDS[event.stance]}")
        case Maneuvered():
            yield NarrationLine(maneuver_text(event), "plain", _own_roll(event.roll, everyone[event.who]))
        case Robbed():
            found = holdings_text(event.found, COINAGE)
            yield NarrationLine(f"{everyone[event.who].name} steals {found} from {everyone[event.target].name}")
        case HealthChallenged() if everyone[event.who].of_party:
            own = _own_roll(event.roll, everyone[event.who])
            for line in tell(event, previous, battle):
                yield line._replace(working=own, brief="") if line.working else line
        case _:
            yield from _without_numbers(event, previous, everyone[event.who])


def _without_numbers(event: OwnEvent, previous: Event | None, c: Fighter) -> Iterator[NarrationLine]:
    name = c.name
    match event:
        case Damaged(felled=True):
            yield NarrationLine(f"{name} is down", "good" if c.side == "foe" else "bad", turning=True)
        case Damaged() if not isinstance(previous, Attacked):
            yield NarrationLine(f"{name} is hit")
        case HealthChallenged(status="dead"):
            yield NarrationLine(f"{name} dies", "bad", turning=True)
        case Healed() if event.amount:
            yield NarrationLine(f"{name} is healed")
        case FormTaken():
            title = f": {event.stats.title}" if event.stats.title and not c.alias else ""
            yield NarrationLine(f"{name} falls, and rises again{title}", "bad", turning=True)
        case Swayed():
            text = f"{name} sways them: the foes {STANCE_DEEDS[event.stance]}"
            yield NarrationLine(text, "plain", _own_roll(event.roll, c))
        case Challenged() if c.of_party:
            yield challenge_text(event, name)._replace(working=_own_roll(event.roll, c))
        case Dropped() if event.found:
            yield NarrationLine(f"{name} drops {holdings_text(event.found, COINAGE)}", "good")
