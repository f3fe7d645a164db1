"""Initiative, and the order that it gives."""

from collections.abc import Iterable, Sequence

from encounters.dice.source import Request
from encounters.games.fifth_edition.battle import FifthBattle, FifthPlay, place_of
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.events.turns import InitiativeSet, Moved, TurnMissed
from encounters.games.fifth_edition.rules.advantage import edge_of, roll_d20
from encounters.games.fifth_edition.terms import Wish
from encounters.model.errors import Refused
from encounters.rules.objections import anyone, unless_in_reach
from encounters.rules.play import Who


def lacking_initiative(battle: FifthBattle) -> list[Creature]:
    return [c for c in battle.roster if c.initiative is None and c.in_reach]


def _groups(battle: FifthBattle, rollers: Sequence[Creature]) -> Iterable[list[Creature]]:
    """Foes who arrived as one share a roll."""
    # By id, the first of those with whom each arrived.
    first_of: list[int] = []
    for c in battle.combatants:
        first_of.append(first_of[-1] if c.entrant.with_last and first_of else c.id)
    groups: dict[tuple[str, int], list[Creature]] = {}
    for c in rollers:
        groups.setdefault((c.side, first_of[c.id] if c.side == "foe" else c.id), []).append(c)
    return groups.values()


def roll_initiative(play: FifthPlay, rollers: Sequence[Creature], wish: Wish | None = None) -> None:
    for group in _groups(play.battle, rollers):
        first = group[0]
        bonus = first.stats.initiative_bonus
        request = Request(20, "initiative", first, first, bonus, announced=first.of_party)
        roll = roll_d20(play.dice, request, bonus, edge_of(wish))
        play.record(InitiativeSet(tuple([(c.id, roll.face + c.stats.initiative_bonus) for c in group]), roll))


def initiative(play: FifthPlay, who: Who | None, how: int | Wish | None) -> None:
    if who is None:
        if not (lacking := lacking_initiative(play.battle)):
            raise Refused("everyone has an initiative; initiative WHO rolls it again, and initiative WHO N sets it")
        roll_initiative(play, lacking)
    elif isinstance(how, int):
        play.record(InitiativeSet(tuple([(c.id, how) for c in play.each(who, anyone)])))
    else:
        roll_initiative(play, play.each(who, unless_in_reach), how)


def seat_newcomers(play: FifthPlay, newcomers: Sequence[Creature]) -> None:
    if (turn := play.battle.turn) is None:
        return
    roll_initiative(play, newcomers)
    everyone = play.battle.combatants
    for newcomer in newcomers:
        if place_of(everyone[newcomer.id]) < place_of(everyone[turn]):
            play.record(TurnMissed(newcomer.id, late=True))


def move(earlier: bool, play: FifthPlay, who: int) -> None:
    order, c = play.battle.order, play.battle.combatants[who]
    if c.initiative is None:
        raise Refused(f"{c.name} has no initiative yet, and so no place to move from")
    here = order.index(c)
    there = here - 1 if earlier else here + 1
    if not 0 <= there < len(order):
        raise Refused(f"{c.name} is {'first' if earlier else 'last'} already")
    past = order[there]
    order[here], order[there] = past, c
    tied = tuple(other.id for other in order if other is c or other.initiative == past.initiative)
    play.record(Moved(who, past.id, earlier, tied))
