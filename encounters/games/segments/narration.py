"""The segment game's events, in words: for the GM's dice log, and for the players."""

from collections import Counter
from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import assert_never

from msgspec.structs import asdict, replace

from encounters.dice.notation import face_text
from encounters.games.segments import words
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.events import (
    Attacked,
    Busied,
    Challenged,
    Damaged,
    Dropped,
    FormTaken,
    Healed,
    HealthChallenged,
    Maneuvered,
    NightPassed,
    OwnEvent,
    PoolsSet,
    Prepared,
    Reacted,
    Recovered,
    Revived,
    Robbed,
    Roll,
    RoundBegan,
    Slept,
    StanceSet,
    StanceTaken,
    StatsSet,
    SwayDiscarded,
    Swayed,
    VisitBegan,
    VisitUsed,
)
from encounters.games.segments.fighter import Fighter
from encounters.games.segments.terms import COINAGE
from encounters.games.segments.words import ATTACK_VERBS, STANCE_DEEDS, roll_text, with_challenge, wounds_text
from encounters.model.errors import listed
from encounters.model.events import Event
from encounters.model.text import counted
from encounters.view_models.formatting import SIDE_NAMES, NarrationLine, field_text, holdings_text, signed
from encounters.view_models.narrator import Deed, Levels, Narrator, Verdict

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
    if event.fate == "death":
        return NarrationLine(f"{name} dies", "bad", turning=True)
    if event.fate == "return":
        return NarrationLine(f"{name} heals the last wound", "good", turning=True)
    if event.result == 0:
        return NarrationLine(f"{name}'s health holds", "warn")
    return NarrationLine(f"{name} heals a wound; {event.wounds} left", "good")


def _health(event: HealthChallenged, name: str) -> Iterator[NarrationLine]:
    yield with_challenge(_health_line(event, name), event.roll, event.against, event.result)
    if event.extra_attack:
        yield NarrationLine(f"The {'delay' if event.roll.prepared else 'kill'} gives the foes an extra attack", "warn")


def _damage(event: Damaged, name: str, hero: bool, from_attack: bool) -> NarrationLine | None:
    lead = name if from_attack or event.outright else f"{name} takes {event.amount} and"
    if event.outright and not hero:
        return NarrationLine(f"{name} is down", "good", "", True)
    if event.fate == "fall":
        state = "down" if event.status == "down" else "wounded"
        return NarrationLine(f"{lead} is {state}: {wounds_text(event.wounds)}", "bad" if hero else "good", turning=True)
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
    """An event for the GM. Some give no line, because the next event says it all."""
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
            text = "A round passes" if battle.opening.downtime else f"Round {event.round}: {_ROUNDS[event.kind]}"
            yield NarrationLine(text, "head")
        case Healed():
            if event.amount:
                yield NarrationLine(f"{name} heals {event.amount} → {_left(event)}", "good")
        case NightPassed():
            yield NarrationLine("The party rests for the night", "head")
        case Slept():
            yield NarrationLine(f"{name} wakes with full agility and endurance", "good")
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
            yield NarrationLine(f"{lead} falls, and rises in Form {event.form}{title}", "bad", turning=True)
        case Revived():
            yield NarrationLine(f"{name} is revived", "good", turning=True)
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


def _own_roll(roll: Roll, roller: Fighter) -> str:
    """The roll as its player would add it up, without the modifiers of secret conditions."""
    if not roller.of_party:
        return ""
    secret = sum(condition.modifier for condition in roller.conditions if condition.secret)
    roll = replace(roll, modifier=roll.modifier - secret)
    return f"{roll_text(roll)} = {roll.total()}"


def _attack_as_seen(event: Attacked, attacker: Fighter, target: Fighter) -> NarrationLine:
    """A roll and the damage together would give the other side's total away, so only one is shown."""
    effect = "miss" if not event.damage else f"{event.damage} damage" if target.of_party else "a hit"
    text = f"{attacker.name} {ATTACK_VERBS.get(event.segment, 'attacks')} {target.name}: {effect}"
    return NarrationLine(text, "warn" if event.damage else "plain", _own_roll(event.roll, attacker))


def tell_players(event: OwnEvent, previous: Event | None, battle: SegmentBattle) -> Iterator[NarrationLine]:
    everyone = battle.combatants
    match event:
        case Damaged(amount=0):
            pass
        case Damaged() | Recovered() | Healed() | Prepared() | PoolsSet() | StatsSet():
            # Their narration holds no secret, when they are of the party.
            c = everyone[event.who]
            yield from tell(event, previous, battle) if c.of_party else _without_numbers(event, previous, c)
        case Attacked():
            yield _attack_as_seen(event, everyone[event.who], everyone[event.target])
        case RoundBegan(kind="extended"):
            # With every foe in sight down, "the fight goes on" would tell of a hidden one.
            yield NarrationLine(f"Round {event.round}", "head")
        case VisitBegan() | RoundBegan() | Revived() | NightPassed() | Slept():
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
        case Damaged(fate="fall"):
            yield NarrationLine(f"{name} is down", "good" if c.side == "foe" else "bad", turning=True)
        case Damaged() if not isinstance(previous, Attacked):
            yield NarrationLine(f"{name} is hit")
        case HealthChallenged(fate="death"):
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


def _whole_blow(event: Damaged | FormTaken, previous: Event | None) -> int:
    if isinstance(event, Damaged):
        return event.amount
    # Format 1 has no excess, but an attack holds its own damage.
    return previous.damage if isinstance(previous, Attacked) else event.amount + event.excess


def verdicts(events: Sequence[Event], battle: SegmentBattle) -> Iterator[Verdict]:
    everyone = battle.combatants
    for event in events:
        if isinstance(event, Attacked):
            target = everyone[event.target].name
            result = f"deals {event.damage} to {target}" if event.damage else f"does not hurt {target}"
            yield Verdict(event.who, event.target, "attack", everyone[event.who].name, result)
        elif isinstance(event, Challenged | HealthChallenged | Maneuvered):
            result = "succeeds" if event.result > 0 else "fails" if event.result else "is a draw"
            subject = f"{everyone[event.who].name}'s {event.roll.rating} challenge"
            yield Verdict(event.who, event.who, event.roll.rating, subject, result)


def change_text(was: Fighter, now: Fighter) -> str:
    """`endurance 0 → 2, wounds 1 → 0, no longer down`."""
    pools = (
        ("agility", was.agility, now.agility),
        ("endurance", was.endurance, now.endurance),
        ("wounds", was.wounds, now.wounds),
    )
    parts = [f"{name} {old} → {new}" for name, old, new in pools if old != new]
    if was.status != now.status:
        if was.status == "dead" or now.status == "active":
            parts.append(f"no longer {was.status}")
        if now.status != "active":
            parts.append(f"now {now.status}")
    return ", ".join(parts) or f"{words.pools_text(was)} → {words.pools_text(now)}"


class SegmentNarrator(Narrator[SegmentBattle, Fighter]):
    level_names = "agility", "endurance", "mortal wounds"
    state_legend = "Pools are agility, then endurance."
    ordeals = MappingProxyType({"health": "challenge health"})

    tell = staticmethod(tell)
    tell_players = staticmethod(tell_players)
    gist = staticmethod(gist)
    verdicts = staticmethod(verdicts)
    change_text = staticmethod(change_text)
    state_text = staticmethod(words.pools_text)

    def clock_text(self, battle: SegmentBattle) -> str:
        return f"Round {battle.round}, {battle.segment}"

    def deeds(self, event: OwnEvent, previous: Event | None) -> Iterator[Deed]:
        if type(event) is Damaged or type(event) is FormTaken:
            blow = _whole_blow(event, previous)
            yield Deed(event.who, taken=blow)
            if event.by is not None:
                yield Deed(event.by, dealt=blow)
            return
        if type(event) is Attacked:
            yield Deed(event.who, dealt=event.damage, attacks=1, hits=event.damage > 0)
        for roll in getattr(event, "roll", None), getattr(event, "against", None):
            if roll and roll.who is not None:
                yield Deed(roll.who, face=roll.face)

    def levels(self, combatant: Fighter) -> Levels:
        return Levels(combatant.agility, combatant.endurance, combatant.wounds)
