"""The fifth-edition game's events as players may hear of them. An event that is not named here is not told.

No roll is shown beside its result, since the two would give an AC, a DC or a secret modifier away.
"""

from collections.abc import Iterator

from encounters.display.text import NarrationLine
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.events import OwnEvent
from encounters.games.fifth_edition.events.harm import Damaged, DeathSaved, Healed, Looted, StatsSet, VitalsSet
from encounters.games.fifth_edition.events.rolls import Attacked, Saved
from encounters.games.fifth_edition.events.turns import Rested, TurnBegan
from encounters.games.fifth_edition.narration import attack_line, damage_line, death_save_line, save_line, tell
from encounters.model.events.base import Event


def _of_stranger(event: Damaged | Healed | DeathSaved | VitalsSet, c: Creature) -> Iterator[NarrationLine]:
    """What shows of a foe or an ally."""
    fell = isinstance(event, Damaged) and event.felled
    if fell or (event.left.status == "dead" and not isinstance(event, VitalsSet)):
        text = f"{c.name} {'dies' if event.left.status == 'dead' else 'is down'}"
        yield NarrationLine(text, "good" if c.side == "foe" else "bad", turning=True)
    elif isinstance(event, Damaged | Healed) and event.amount:
        yield NarrationLine(f"{c.name} {'takes damage' if isinstance(event, Damaged) else 'is healed'}")


def tell_players(event: OwnEvent, previous: Event | None, battle: FifthBattle) -> Iterator[NarrationLine]:
    everyone = battle.combatants
    match event:
        case TurnBegan():
            if event.opens:
                yield NarrationLine(f"Round {battle.round}", "head")
            yield from tell(event, previous, battle)
        case Rested() | Looted() | VitalsSet(cause="revive" | "stabilize"):
            yield from tell(event, previous, battle)
        case Attacked():
            yield attack_line(event, everyone[event.who].name, everyone[event.target].name)
        case Saved() if not event.secret:
            yield save_line(event, everyone[event.who].name)
        case Damaged() | Healed() | DeathSaved() | VitalsSet() if not everyone[event.who].of_party:
            yield from _of_stranger(event, everyone[event.who])
        case Damaged(amount=0):
            yield NarrationLine(f"{everyone[event.who].name} takes no damage")
        case Damaged():
            yield damage_line(event, everyone[event.who])
        case DeathSaved():
            yield death_save_line(event, everyone[event.who].name)
        case Healed() | VitalsSet() | StatsSet(field="hp" | "ac") if everyone[event.who].of_party:
            yield from tell(event, previous, battle)
        case _:
            pass
