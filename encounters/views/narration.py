"""Events as the GM's dice log tells them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec.structs import asdict

from encounters.dice.notation import face_text
from encounters.model import events as e
from encounters.model.battle import Battle
from encounters.model.errors import listed
from encounters.model.text import counted
from encounters.views import words as w
from encounters.views.words import Told

_WAYS = {"on": "", "round": "", "goto": "", "back": "Back to ", "again": "Again: "}
_ROUNDS = {"extended": "the fight goes on", "quiet": "a quiet round", "reopened": "the battle resumes"}
_STATUSES = {"left": "leaves the fight", "surrendered": "surrenders", "active": "rejoins the party"}


def maneuver_text(event: e.Maneuvered) -> str:
    gain = "gain ground" if event.result > 0 else "hold their ground" if event.result == 0 else "gain nothing"
    return f"The {w.SIDE_NAMES[event.side]} maneuver and {gain}"


def challenge_text(event: e.Challenged, name: str) -> Told:
    text = f"{name}'s {event.roll.rating}: "
    if event.result == 0:
        return Told(text + "a draw")
    return Told(text + "success", "good") if event.result > 0 else Told(text + "failure", "warn")


def _health(event: e.HealthChallenged, name: str) -> Iterator[Told]:
    working = w.versus(event.roll, event.against, event.result)
    if event.status == "dead":
        yield Told(f"{name} dies", "bad", working, True)
    elif event.result == 0:
        yield Told(f"{name}'s health holds", "warn", working)
    elif event.wounds:
        yield Told(f"{name} heals a wound; {event.wounds} left", "good", working)
    else:
        yield Told(f"{name} heals the last wound", "good", working, True)
    if event.extra_attack:
        yield Told(f"The {'delay' if event.roll.prepared else 'kill'} gives the foes an extra attack", "warn")


def _damage(event: e.Damaged, name: str, hero: bool, from_attack: bool) -> Told | None:
    lead = name if from_attack else f"{name} takes {event.amount} and"
    if event.felled:
        state = "down" if event.status == "down" else "wounded"
        return Told(f"{lead} is {state}: {w.wounds_text(event.wounds)}", "bad" if hero else "good", "", True)
    if event.wounds:
        return Told(f"{lead} has {w.wounds_text(event.wounds)}", "bad" if hero else "plain")
    return None if from_attack else Told(f"{name} takes {event.amount} → {_left(event)}")


def _left(event: e.Damaged | e.Healed | e.PoolsSet) -> str:
    wounds = f", {counted(event.wounds, 'wound')}" if event.wounds else ""
    return f"agi {event.agility}, end {event.endurance}{wounds}"


def _attack(event: e.Attacked, name: str, target: str) -> Told:
    armor = f", armor {event.armor}" if event.armor and event.result > 0 else ""
    effect = f"{event.damage} damage" if event.damage else "armor holds" if armor else "miss"
    text = f"{name} {w.ATTACK_VERBS.get(event.segment, 'attacks')} {target}: {effect}"
    return Told(text, "warn" if event.damage else "plain", w.versus(event.roll, event.against, event.result) + armor)


def tell(event: e.Event, battle: Battle, previous: e.Event | None = None) -> Iterator[Told]:
    """One event, under the names that `battle` gives. Some say nothing that the next does not."""
    everyone = battle.combatants
    name = everyone[who].name if (who := getattr(event, "who", None)) is not None else ""
    match event:
        case e.Damaged():
            if told := _damage(event, name, everyone[event.who].side == "hero", isinstance(previous, e.Attacked)):
                yield told
        case e.Attacked():
            yield _attack(event, name, everyone[event.target].name)
        case e.VisitUsed() | e.SwayDiscarded():
            pass
        case e.VisitBegan():
            if event.way != "round":
                yield Told((_WAYS[event.way] + w.SEGMENT_NAMES[event.segment]).capitalize(), "head")
        case e.RoundBegan():
            yield Told(f"Round {event.round}: {_ROUNDS[event.kind]}", "head")
        case e.Healed():
            if event.amount:
                yield Told(f"{name} heals {event.amount} → {_left(event)}", "good")
        case e.Recovered():
            yield Told(f"{name} recovers {event.amount} agility", "dim")
        case e.HealthChallenged():
            yield from _health(event, name)
        case e.Reacted():
            working = w.versus(event.roll, event.against, event.result)
            yield Told(f"Reaction: the foes {w.STANCE_DEEDS[event.stance]}", "plain", working, True)
        case e.Swayed():
            working = f"{w.roll_text(event.roll)} shifts {w.signed(event.shift)}, to {w.signed(event.result)}"
            yield Told(f"{name} sways them: the foes {w.STANCE_DEEDS[event.stance]}", "plain", working)
        case e.StanceTaken() | e.StanceSet():
            provoked = isinstance(event, e.StanceTaken) and event.cause == "provoked"
            yield Told("The foes turn and fight" if provoked else f"The foes now {w.STANCE_DEEDS[event.stance]}")
        case e.Maneuvered():
            rival = everyone[event.against.who or 0].name
            working = f"{name} and {rival}: {w.versus(event.roll, event.against, event.result)}"
            yield Told(maneuver_text(event), "plain", working)
        case e.Challenged():
            yield challenge_text(event, name)._replace(working=w.versus(event.roll, event.against, event.result))
        case e.Prepared():
            yield Told(f"{name} takes time: {event.rating:+} on the next roll")
        case e.Rolled():
            text = f"{event.label or 'Roll'}: {event.total}"
            yield Told(text[0].upper() + text[1:], "plain", f"{event.notation}: {event.working} = {event.total}")
        case e.FormTaken():
            title = f", {event.stats.title}" if event.stats.title else ""
            yield Told(f"{name} falls, and rises in Form {event.form}{title}", "bad", "", True)
        case e.StatusChanged():
            deed = _STATUSES.get(event.status, f"is {event.status}")
            yield Told(f"{name} {deed}", "warn", "", event.status in ("left", "surrendered"))
        case e.Revived():
            yield Told(f"{name} is revived", "good", "", True)
        case e.PoolsSet():
            yield Told(f"{name} is set to {_left(event)}, {event.status}")
        case e.Marked():
            if event.cause != "countdown":
                yield Told(f"{name} is {w.condition_text(event.condition)}", "warn")
        case e.Unmarked():
            yield Told(f"{name} is no longer {event.name}", "warn" if event.cause == "expired" else "dim")
        case e.Robbed():
            deed = f"steals {w.holdings_text(event.found)} from" if event.success else "finds nothing on"
            text = f"{name} {deed} {everyone[event.target].name}"
            yield Told(text, "good" if event.success else "plain", f"d4 {face_text(event.face, event.typed)}")
        case e.Dropped():
            text = f"{name} drops {w.holdings_text(event.found)}: d4 {face_text(event.face, event.typed)}"
            yield Told(text, "good" if event.found else "dim")
        case e.Earned():
            yield Told(f"{name} earns {event.xp} XP", "good")
        case e.XpChanged():
            yield Told(f"{name} {'spends' if event.xp < 0 else 'gains'} {abs(event.xp)} XP")
        case e.Gained():
            yield Told(f"The party gains {w.holdings_text(event.party + event.loot)}", "good")
        case e.Lost():
            verb = "parts with" if battle.opening.downtime else "loses"
            lead = "The price of defeat:" if event.loss.forfeit else f"The party {verb}"
            yield Told(f"{lead} {w.loss_text(event.loss)}", "warn")
        case e.Ended():
            yield Told(w.OUTCOME_NAMES[event.outcome].upper(), w.OUTCOME_TONES[event.outcome], "", True)
        case e.Reopened():
            yield Told("The ending is taken back, with its XP", "warn", "", True)
        case e.Adopted():
            yield Told("This branch counts in place of its original", "warn")
        case e.Joined():
            names = listed((n.name + " (hidden)" * n.hidden for n in event.entrants), "and", 6)
            yield Told(f"{names} {'join' if len(event.entrants) > 1 else 'joins'} the battle", "warn", "", True)
        case e.Removed():
            yield Told(f"{name} is struck from the roster", "dim")
        case e.Renamed():
            yield Told(f"{event.was} is now called {event.name}")
        case e.StatsSet():
            most = "maximum " if event.field in ("agility", "endurance") else ""
            yield Told(f"{name}'s {most}{event.field}: {w.field_text(asdict(event.stats).get(event.field))}")
        case e.Turned():
            yield Told(f"{name} now fights for the {w.SIDE_NAMES[event.side]}", "warn", "", True)
        case e.Hid():
            yield Told(f"{name} is hidden", "dim")
        case e.Revealed():
            yield Told(f"{name} comes into sight", "warn", "", True)
        case e.Noted():
            yield Told(f"Note: {event.text}")
        case e.NotesSet():
            yield Told(f"Note on {name}: {event.text or 'none'}")
        case _:
            assert_never(event)


def narrate(events: Sequence[e.Event], battle: Battle) -> list[Told]:
    """One step's events. `battle` may be any state from that step on."""
    pairs = zip((None, *events), events, strict=False)
    return [told for previous, event in pairs for told in tell(event, battle, previous)] or [
        Told("Nothing changes", "dim")
    ]


def gist(events: Sequence[e.Event], battle: Battle) -> str:
    """What several attacks in one step came to, since the dice log may not hold them all."""
    attacks = [event for event in events if isinstance(event, e.Attacked)]
    if len(attacks) < 2:
        return ""
    taken = Counter[int]()
    for attack in attacks:
        taken[attack.target] += attack.damage
    hurt = sorted((battle.combatants[who] for who in +taken), key=lambda c: (c.status == "active", c.ally, c.id))
    parts = (f"{c.name} takes {taken[c.id]}" + (f" ({c.status})" if c.status != "active" else "") for c in hurt)
    return f"{listed(parts, 'and', 7) or 'All miss'}."
