"""What carries of a hero from one log to the next."""

from msgspec.structs import replace

from encounters.games import game_named
from encounters.model.battle import Opening
from encounters.model.combatant import Carried, Entrant
from encounters.model.holdings import NOTHING
from encounters.model.terms import changes


def _health(harm: Carried) -> Carried:
    """Harm without the parts that always change by amounts."""
    return replace(harm, spent=(), conditions=(), belongings=NOTHING)


def _with_health(health: Carried, so_far: Carried, before: Carried, after: Carried) -> Carried:
    """Uses, conditions and belongings change one by one, so that none is lost or counted twice."""
    summed, belongings = so_far, so_far.belongings
    if after.spent != before.spent or after.conditions != before.conditions:
        summed = so_far.changed_as(before, after)
    if after.belongings != before.belongings:
        belongings = belongings + after.belongings - before.belongings
    # No log undoes a death that it never knew of.
    dead = so_far.dead if after.dead == before.dead else after.dead
    return replace(health, dead=dead, spent=summed.spent, conditions=summed.conditions, belongings=belongings)


def carried(so_far: Carried, began: Entrant, after: Carried, opening: Opening) -> Carried:
    """A hero's harm once a log has taken them from how they `began` to `after`. Other logs had left it at `so_far`."""
    if so_far == began.harm == began.bearable(so_far):
        return after
    before = began.bearable(began.harm)
    if _health(after) == _health(before):
        health = so_far
    elif opening.downtime:
        # By amounts, so that healing on two machines adds up.
        health = began.bearable(began.bearable(so_far).changed_as(before, after))
    else:
        # As the GM last saw them.
        health = after
    return _with_health(health, so_far, before, after)


def carried_in_format_1(so_far: Carried, before: Carried, after: Carried, opening: Opening) -> Carried:
    """As `carried`, but pool by pool and with no ceiling, so that old parties stay as their GMs knew them."""
    if so_far == before:
        return after
    health = so_far.changed_as(before, after) if opening.downtime else replace(so_far, **changes(after, before))
    return _with_health(health, so_far, before, after)


def entering(hero: Entrant, opening: Opening) -> Entrant:
    """A hero with the status that their harm gives them under a battle's rules."""
    rules = game_named(opening.game).rules
    return replace(hero, status="dead" if hero.harm.dead else rules.status_on_arrival(hero.harm, opening))


def rested(opening: Opening) -> Opening | None:
    """An opening whose living heroes are unhurt, with all their uses; None if they are so already."""
    entrants = []
    for entrant in opening.entrants:
        harm = entrant.harm
        fresh = replace(entrant, harm=type(harm)(belongings=harm.belongings), status="active")
        entrants.append(entrant if harm.dead else fresh)
    return None if tuple(entrants) == opening.entrants else replace(opening, entrants=tuple(entrants))
