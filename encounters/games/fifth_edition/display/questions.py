"""What the GM is offered and reminded of at a turn of the battle."""

from collections.abc import Callable, Sequence

from encounters.display.questions import Retake
from encounters.display.text import KeyNames
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.events.rolls import Saved
from encounters.games.fifth_edition.rules.attacks import usual_attack
from encounters.games.fifth_edition.rules.dying import dying_heroes
from encounters.games.fifth_edition.rules.saves import legendary_resistance
from encounters.model.errors import Refused
from encounters.model.events.base import Event


def retake(battle: FifthBattle, events: Sequence[Event], before: Callable[[], FifthBattle], key: KeyNames) -> Retake:
    """A foe may spend a legendary resistance on the first save that it failed in the last step."""
    for event in events:
        if isinstance(event, Saved) and not event.made:
            c = battle.combatants[event.who]
            if c.side == "foe" and (reserve := legendary_resistance(c)) and c.left(reserve):
                hint = f"{c.name} failed a save. {key('legendary_resistance')} makes it, by legendary resistance"
                return Retake(f"{hint} ({c.left(reserve)} left).", "resist", (c.id,))
    raise Refused("in the last step, no foe with a legendary resistance left failed a save")


def suggestions(battle: FifthBattle) -> list[str]:
    dying = ["stabilize"] if dying_heroes(battle) else []
    if battle.over:
        first = ["next", *dying, "heal"] if dying else ["rest", "heal"]
        if battle.opening.downtime:
            return [*first, "buy", "sell", "xp", "give", "undo", "next_battle", "home", "lose", "command", "quit"]
        return [*first, "next_battle", "party", "replay", "undo", "home", "quit", "give"]
    c = battle.in_turn
    if c is None:
        timely = ["initiative", "hit", "attack"]
    elif c.entrant.block.abilities:
        timely = ["attack", "use", "hit", "saving_throw"] if usual_attack(c) else ["hit", "use", "saving_throw"]
    else:
        timely = ["hit", "saving_throw"]
    if (c and c.hidden) or battle.only_hidden_left:
        timely.append("show")
    usual = "heal", "mark", "undo", "redo", *dying, "use", "command", "add", "temp", "concentrate", "rule", "odds"
    wanted = "next", "legendary_resistance", *timely, *usual, "pick_step", "find", "palette", "quit"
    return list(dict.fromkeys(wanted))
