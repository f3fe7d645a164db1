"""Events as players may hear of them. An event that is not named here is not told."""

from collections.abc import Iterator, Sequence

from encounters.model import events as e
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import listed
from encounters.model.events.rolls import Roll
from encounters.views import words as w
from encounters.views.narration import challenge_text, maneuver_text, tell
from encounters.views.words import Told

# Events whose narration holds no secret, when they are of the party or of nobody.
_OPEN = (e.VisitBegan, e.RoundBegan, e.Ended, e.Gained, e.Lost)
_OPEN_OF_PARTY = (e.Damaged, e.Healed, e.Recovered, e.HealthChallenged, e.Prepared, e.XpChanged, e.Marked)
# Events whose narration holds no number, and so no secret of anyone in sight.
_OPEN_IN_SIGHT = (e.StatusChanged, e.Revived, e.Unmarked, e.Turned, e.Revealed)


def of_party(c: Combatant) -> bool:
    return c.side == "hero" and c.entrant.of_party


def _own_roll(roll: Roll, roller: Combatant) -> str:
    return f"{w.roll_text(roll)} = {roll.total}" if of_party(roller) else ""


def _attack(event: e.Attacked, attacker: Combatant, target: Combatant, names: tuple[str, str]) -> Told:
    """A roll and the damage together would give the other side's total away, so only one is shown."""
    exact = of_party(target)
    effect = "miss" if not event.damage else f"{event.damage} damage" if exact else "a hit"
    text = f"{names[0]} {w.ATTACK_VERBS.get(event.segment, 'attacks')} {names[1]}: {effect}"
    return Told(text, "warn" if event.damage else "plain", _own_roll(event.roll, attacker))


def _tell(event: e.Event, previous: e.Event | None, then: Battle) -> Iterator[Told]:
    def in_sight(who: int) -> bool:
        return not then.combatants[who].hidden

    if isinstance(event, _OPEN):
        yield from tell(event, then)
    elif isinstance(event, e.Reacted | e.StanceSet | e.StanceTaken):
        if then.fighting("foe"):
            yield Told(f"The foes {w.STANCE_DEEDS[event.stance]}")
    elif isinstance(event, e.Maneuvered):
        yield Told(maneuver_text(event), "plain", _own_roll(event.roll, then.combatants[event.who]))
    elif isinstance(event, e.Joined):
        arrived = then.combatants[len(then.combatants) - len(event.entrants) :]
        if names := [then.combatants[c.id].name for c in arrived if in_sight(c.id)]:
            yield Told(f"{listed(names, 'and', 6)} {'join' if names[1:] else 'joins'} the battle", "warn", "", True)
    elif (who := getattr(event, "who", None)) is not None and in_sight(who):
        c, name = then.combatants[who], then.combatants[who].name
        if isinstance(event, _OPEN_IN_SIGHT) or (isinstance(event, _OPEN_OF_PARTY) and of_party(c)):
            yield from tell(event, then, previous)
        elif isinstance(event, e.Attacked | e.Robbed):
            target = then.combatants[event.target].name if in_sight(event.target) else "something unseen"
            if isinstance(event, e.Attacked):
                yield _attack(event, c, then.combatants[event.target], (name, target))
            else:
                yield Told(f"{name} steals {w.holdings_text(event.found)} from {target}")
        else:
            yield from _without_numbers(event, previous, c, name)


def _without_numbers(event: e.Event, previous: e.Event | None, c: Combatant, name: str) -> Iterator[Told]:
    match event:
        case e.Damaged(felled=True):
            yield Told(f"{name} is down", "good" if c.side == "foe" else "bad", "", True)
        case e.Damaged() if not isinstance(previous, e.Attacked):
            yield Told(f"{name} is hit")
        case e.HealthChallenged(status="dead"):
            yield Told(f"{name} dies", "bad", "", True)
        case e.Healed():
            yield Told(f"{name} is healed")
        case e.FormTaken():
            yield Told(
                f"{name} falls, and rises again" + (f": {event.stats.title}" if event.stats.title else ""),
                "bad",
                "",
                True,
            )
        case e.Marked() if event.cause != "countdown":
            yield Told(f"{name} is {event.condition.name}", "warn")
        case e.Swayed():
            yield Told(
                f"{name} sways them: the foes {w.STANCE_DEEDS[event.stance]}",
                "plain",
                _own_roll(event.roll, c),
            )
        case e.Challenged() if of_party(c):
            yield challenge_text(event, name)._replace(working=_own_roll(event.roll, c))
        case e.Dropped() if event.found:
            yield Told(f"{name} drops {w.holdings_text(event.found)}", "good")


def narrate_openly(events: Sequence[e.Event], then: Battle) -> list[Told]:
    """A step as players saw it. `then` is the state after it, under their names."""
    pairs = zip((None, *events), events, strict=False)
    return [told for previous, event in pairs for told in _tell(event, previous, then)]
