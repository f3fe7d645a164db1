"""What carries of a hero from one log to the next. Nothing else in a campaign looks inside a `Harm`."""

from msgspec.structs import replace

from encounters.model.combatant import Entrant, Harm, Stats
from encounters.model.house_rules import HouseRules
from encounters.rules.damage import status_with


def _within(harm: Harm, stats: Stats) -> Harm:
    """Harm as a screen shows it: no pool loses more than it has."""
    if harm.agility <= stats.agility and harm.endurance <= stats.endurance:
        return harm
    return replace(harm, agility=min(harm.agility, stats.agility), endurance=min(harm.endurance, stats.endurance))


def carried(so_far: Harm, began: Entrant, after: Harm, downtime: bool) -> Harm:
    """A hero's harm once a log has taken them from how they `began` to `after`. Other logs had left it at `so_far`.

    A battle leaves whoever it changed as the GM last saw them. Time between battles changes each part by an
    amount, so that healing on two machines adds up. Neither undoes a death that it never knew of.
    """
    before = _within(began.harm, began.block.stats)
    if after == before:
        return so_far
    dead = so_far.dead if after.dead == before.dead else after.dead
    if not downtime:
        return replace(after, dead=dead)
    so_far = _within(so_far, began.block.stats)
    summed = Harm(
        agility=max(0, so_far.agility + after.agility - before.agility),
        endurance=max(0, so_far.endurance + after.endurance - before.endurance),
        wounds=max(0, so_far.wounds + after.wounds - before.wounds),
        dead=dead,
    )
    return _within(summed, began.block.stats)


def is_dead(harm: Harm) -> bool:
    return harm.dead


def entering(hero: Entrant, rules: HouseRules) -> Entrant:
    """A hero with the status that their harm gives them under a battle's rules."""
    return replace(hero, status="dead" if hero.harm.dead else status_with(hero.harm.wounds, "hero", rules))
