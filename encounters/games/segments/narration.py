"""The segment game's events, as the GM's dice log tells them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec.structs import asdict

from encounters.dice.notation import face_text
from encounters.display.formatting import SIDE_NAMES, field_text, holdings_text, signed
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
    Swayed,
)
from encounters.games.segments.events.spoils import Dropped, Robbed
from encounters.games.segments.terms import COINAGE
from encounters.games.segments.words import ATTACK_VERBS, STANCE_DEEDS, roll_text, with_challenge, wounds_text
from encounters.model.errors import listed
from encounters.model.events.base import Event
from encounters.model.text import counted

_WAYS = {"on": "", "round": "", "goto": "", "back": "Back to ", "again": "Again: "}
_ROUNDS = {"extended": "the fight goes on", "quiet": "a quiet round", "reopened": "the battle resumes"}


def maneuver_text(event: Maneuvered) -> str:
    gain = "gain ground" if event.result > 0 else "hold their ground" if event.result == 0 else "gain nothing"
    return f"The {SIDE_NAMES[event.side]} maneuver and {gain}"


def challenge_text(event: Challenged, name: str) -> NarrationLine:
    text = f"{name}'s {event.roll.rating}: "
    if event.result == 0:
        return NarrationLine(text + "a draw")
    return NarrationLine(text + "success", "good") if event.result > 0 else NarrationLine(text + "failure", "warn")


def _health_line(event: HealthChallenged, name: str) -> NarrationLine:
    if event.status == "dead":
        return NarrationLine(f"{name} dies", "bad", turning=True)
    if event.result == 0:
        return NarrationLine(f"{name}'s health holds", "warn")
    if event.wounds:
        return NarrationLine(f"{name} heals a wound; {event.wounds} left", "good")
    return NarrationLine(f"{name} heals the last wound", "good", turning=True)


def _health(event: HealthChallenged, name: str) -> Iterator[NarrationLine]:
    yield with_challenge(_health_line(event, name), event.roll, event.against, event.result)
    if event.extra_attack:
        yield NarrationLine(f"The {'delay' if event.roll.prepared else 'kill'} gives the foes an extra attack", "warn")


def _damage(event: Damaged, name: str, hero: bool, from_attack: bool) -> NarrationLine | None:
    lead = name if from_attack else f"{name} takes {event.amount} and"
    if event.felled:
        state = "down" if event.status == "down" else "wounded"
        return NarrationLine(f"{lead} is {state}: {wounds_text(event.wounds)}", "bad" if hero else "good", "", True)
    if event.wounds:
        return NarrationLine(f"{lead} has {wounds_text(event.wounds)}", "bad" if hero else "plain")
    return None if from_attack else NarrationLine(f"{name} takes {event.amount} → {_left(event)}")


def _left(event: Damaged | Healed | PoolsSet) -> str:
    wounds = f", {counted(event.wounds, 'wound')}" if event.wounds else ""
    return f"agi {event.agility}, end {event.endurance}{wounds}"


def _attack(event: Attacked, name: str, target: str) -> NarrationLine:
    armor = f", armor {event.armor}" if event.armor and event.result > 0 else ""
    extra = f", {event.extra:+} damage" if event.extra and event.result > 0 else ""
    effect = f"{event.damage} damage" if event.damage else "armor holds" if armor else "miss"
    text = f"{name} {ATTACK_VERBS.get(event.segment, 'attacks')} {target}: {effect}"
    line = NarrationLine(text, "warn" if event.damage else "plain")
    return with_challenge(line, event.roll, event.against, event.result, tail=extra + armor)


def tell(event: OwnEvent, previous: Event | None, battle: SegmentBattle) -> Iterator[NarrationLine]:
    """Some events say nothing that the next does not."""
    everyone = battle.combatants
    name = everyone[who].name if (who := getattr(event, "who", None)) is not None else ""
    match event:
        case Damaged():
            if told := _damage(event, name, everyone[event.who].side == "hero", isinstance(previous, Attacked)):
                yield told
        case Attacked():
            yield _attack(event, name, everyone[event.target].name)
        case VisitUsed() | Busied() | SwayDiscarded():
            pass
        case VisitBegan():
            if event.way != "round":
                yield NarrationLine((_WAYS[event.way] + event.segment).capitalize(), "head")
        case RoundBegan():
            text = "The party rests" if battle.opening.downtime else f"Round {event.round}: {_ROUNDS[event.kind]}"
            yield NarrationLine(text, "head")
        case Healed():
            if event.amount:
                yield NarrationLine(f"{name} heals {event.amount} → {_left(event)}", "good")
        case Recovered():
            yield NarrationLine(f"{name} recovers {event.amount} agility", "dim")
        case HealthChallenged():
            yield from _health(event, name)
        case Reacted():
            line = NarrationLine(f"Reaction: the foes {STANCE_DEEDS[event.stance]}", turning=True)
            yield with_challenge(line, event.roll, event.against, event.result)
        case Swayed():
            working = f"{roll_text(event.roll)} shifts {signed(event.shift)}, to {signed(event.result)}"
            yield NarrationLine(f"{name} sways them: the foes {STANCE_DEEDS[event.stance]}", "plain", working)
        case StanceTaken() | StanceSet():
            provoked = isinstance(event, StanceTaken) and event.cause == "provoked"
            yield NarrationLine("The foes turn and fight" if provoked else f"The foes now {STANCE_DEEDS[event.stance]}")
        case Maneuvered():
            rivals = f"{name} and {everyone[event.against.who or 0].name}: "
            yield with_challenge(NarrationLine(maneuver_text(event)), event.roll, event.against, event.result, rivals)
        case Challenged():
            yield with_challenge(challenge_text(event, name), event.roll, event.against, event.result)
        case Prepared():
            yield NarrationLine(f"{name} takes time: {event.rating:+} on the next roll")
        case FormTaken():
            title = f", {event.stats.title}" if event.stats.title else ""
            lead = name if isinstance(previous, Attacked) else f"{name} takes {event.amount + event.excess},"
            yield NarrationLine(f"{lead} falls, and rises in Form {event.form}{title}", "bad", "", True)
        case Revived():
            yield NarrationLine(f"{name} is revived", "good", "", True)
        case PoolsSet():
            yield NarrationLine(f"{name} is set to {_left(event)}, {event.status}")
        case Robbed():
            deed = f"steals {holdings_text(event.found, COINAGE)} from" if event.success else "finds nothing on"
            text = f"{name} {deed} {everyone[event.target].name}"
            yield NarrationLine(text, "good" if event.success else "plain", f"d4 {face_text(event.face, event.typed)}")
        case Dropped():
            text = f"{name} drops {holdings_text(event.found, COINAGE)}: d4 {face_text(event.face, event.typed)}"
            yield NarrationLine(text, "good" if event.found else "dim")
        case StatsSet():
            most = "maximum " if event.field in ("agility", "endurance") else ""
            yield NarrationLine(f"{name}'s {most}{event.field}: {field_text(asdict(event.stats).get(event.field))}")
        case _:
            assert_never(event)


def gist(events: Sequence[Event], battle: SegmentBattle) -> str:
    """What several attacks in one step came to, since the dice log may not hold them all."""
    attacks = [event for event in events if isinstance(event, Attacked)]
    if len(attacks) < 2:
        return ""
    taken = Counter[int]()
    for attack in attacks:
        taken[attack.target] += attack.damage
    hurt = sorted((battle.combatants[who] for who in +taken), key=lambda c: (c.status == "active", c.ally, c.id))
    parts = (f"{c.name} takes {taken[c.id]}" + (f" ({c.status})" if c.status != "active" else "") for c in hurt)
    return f"{listed(parts, 'and', 7) or 'All miss'}."
