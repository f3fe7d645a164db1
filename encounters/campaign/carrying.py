"""What carries of a hero from one log to the next."""

from msgspec.structs import replace

from encounters.games import game_named
from encounters.model.battle import Opening
from encounters.model.combatant import Carried, Entrant


def carried(so_far: Carried, began: Entrant, after: Carried, downtime: bool) -> Carried:
    """A hero's harm once a log has taken them from how they `began` to `after`. Other logs had left it at `so_far`.

    A battle leaves whoever it changed as the GM last saw them. Time between battles changes each part by an
    amount, so that healing on two machines adds up. Neither undoes a death that it never knew of.
    """
    before = began.bearable(began.harm)
    if after == before:
        return so_far
    dead = so_far.dead if after.dead == before.dead else after.dead
    merged = began.bearable(began.bearable(so_far).changed_as(before, after)) if downtime else after
    # Things change hands by amounts too, as the party's do, so that none is lost or held twice.
    belongings = so_far.belongings + after.belongings - before.belongings
    return replace(merged, dead=dead, belongings=belongings)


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
