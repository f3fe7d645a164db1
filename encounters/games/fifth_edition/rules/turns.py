"""Turns: whose is next, and what happens as one starts and ends."""

from collections.abc import Iterable, Sequence

from encounters.dice.source import Request
from encounters.games.fifth_edition.model.battle import FifthBattle, FifthPlay, place_of
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.events import (
    InitiativeSet,
    Moved,
    RechargeRolled,
    RoundBegan,
    TurnBegan,
    TurnMissed,
)
from encounters.games.fifth_edition.model.terms import Wish
from encounters.games.fifth_edition.rules.conditions import (
    Timekeepers,
    end_unsustained,
    time_turn_end,
    time_turn_start,
    timekeepers,
    try_to_shake_off,
)
from encounters.games.fifth_edition.rules.d20 import edge_of, edge_sources, roll_d20
from encounters.games.fifth_edition.rules.hit_points import death_save, dying_heroes, regenerate, remind
from encounters.model.abilities import Reserve
from encounters.model.errors import Refused
from encounters.rules.abilities import change_left, renew
from encounters.rules.conditions import let_conditions_act
from encounters.rules.objections import anyone, unless_in_reach
from encounters.rules.play import Who


def lacking_initiative(battle: FifthBattle) -> list[Creature]:
    return [c for c in battle.roster if c.initiative is None and c.in_reach]


def _groups(battle: FifthBattle, rollers: Sequence[Creature]) -> Iterable[list[Creature]]:
    """Foes who arrived as one share a roll, and so do the summoned."""
    # For each id, the id of the first combatant in the group that it arrived with.
    first_of: list[int] = []
    for c in battle.combatants:
        first_of.append(first_of[-1] if c.entrant.with_last and first_of else c.id)
    groups: dict[tuple[str, int], list[Creature]] = {}
    for c in rollers:
        leader = first_of[c.id] if c.side == "foe" or c.summoned else c.id
        groups.setdefault((c.side, leader), []).append(c)
    return groups.values()


def _initiative_bonus(c: Creature) -> int:
    return c.stats.initiative_bonus + c.level_penalty


def roll_initiative(play: FifthPlay, rollers: Sequence[Creature], wish: Wish | None = None) -> None:
    for group in _groups(play.battle, rollers):
        first = group[0]
        request = Request(20, "initiative", first, first, _initiative_bonus(first.openly()), announced=first.of_party)
        # Initiative is a Dexterity check. No member's conditions bear on a roll that a group shares.
        edge = edge_of(wish) if len(group) > 1 else edge_of(wish, *edge_sources(first, "initiative", "checks"))
        roll = roll_d20(play.dice, request, _initiative_bonus(first), edge)
        play.record(InitiativeSet(tuple([(c.id, roll.face + _initiative_bonus(c)) for c in group]), roll))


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
    roll_initiative(play, [c for c in newcomers if not c.is_hazard])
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


def spent_reserves(c: Creature, renews: str) -> list[Reserve]:
    """Those that are not full, and that come back in that way, such as `recharge`."""
    if not c.spent:
        return []
    return [r for r in c.block.reserves if r.allowance.renews == renews and c.left(r) < r.allowance.most]


def _recharge(play: FifthPlay, c: Creature) -> None:
    for reserve in spent_reserves(c, "recharge"):
        face, needed = play.dice.roll(Request(6, f"{reserve.name}'s recharge", c, c)), reserve.allowance.on_face
        roll = RechargeRolled(c.id, reserve.name, face, needed, play.dice.typed)
        play.record(roll)
        if roll.recharged:
            change_left(play, c.id, reserve, reserve.allowance.most, "renewal")


def _conditions_act(play: FifthPlay, who: int, moment: str) -> None:
    if acting := [condition for condition in play.battle.combatants[who].borne if condition.acts_at(moment)]:
        let_conditions_act(play, who, acting)


def _start_turn(play: FifthPlay, who: int, timers: Timekeepers) -> None:
    began = play.battle.combatants[who]
    renew(play, began, ("round",))
    end_unsustained(play, (who,))
    regenerate(play, who)
    _conditions_act(play, who, "start")
    time_turn_start(play, who, timers[who])
    if (c := play.battle.combatants[who]).takes_turns:
        _recharge(play, c)
    if began.dying and c.dying:
        death_save(play, who)


def _start_turns(play: FifthPlay, group: Sequence[Creature], timers: Timekeepers) -> None:
    # The turn goes under the name of someone whom the players can see, if there is one.
    first = min(group, key=lambda c: c.hidden)
    opens_round = play.battle.told_round < play.battle.round and not first.hidden
    sharing = tuple(c.id for c in group) if len(group) > 1 else ()
    play.record(TurnBegan(first.id, opens_round, sharing))
    for c in group:
        _start_turn(play, c.id, timers)
    # A group is reminded of its traits once.
    if reminded := play.battle.able_in_turn:
        remind(play, reminded[0], "turn")


def _end_turns(play: FifthPlay) -> None:
    timers = timekeepers(play.battle)
    for who in play.battle.acting:
        if (c := play.battle.combatants[who]).removed:
            continue
        if c.takes_turns:
            _conditions_act(play, who, "end")
        if play.battle.combatants[who].takes_turns:
            try_to_shake_off(play, who)
        time_turn_end(play, who, timers[who])


def up_next(battle: FifthBattle, order: Sequence[Creature]) -> tuple[list[Creature], bool]:
    """Whose turn comes next, and whether that is in a new round."""
    for had, new_round in (battle.had, False), (frozenset[int](), True):
        if first := next((c for c in order if c.id not in had and c.takes_turns), None):
            return [c for c in battle.sharing_a_turn(first) if c.id not in had and c.takes_turns], new_round
    return [], True


def _time_missed_turn(play: FifthPlay, who: int, timers: Timekeepers) -> None:
    time_turn_start(play, who, timers[who])
    time_turn_end(play, who, timers[who])


def _start_next_turn(play: FifthPlay) -> bool:
    """False if this round has no turn left in it."""
    timers = timekeepers(play.battle)
    for who in play.battle.seats:
        if who in play.battle.had or (first := play.battle.combatants[who]).removed:
            continue
        group = [c for c in play.battle.sharing_a_turn(first) if c.id not in play.battle.had]
        for c in group:
            if not c.takes_turns:
                play.record(TurnMissed(c.id))
                _time_missed_turn(play, c.id, timers)
        # A missed turn may have ended a condition, so look at each member again.
        group = [play.battle.combatants[c.id] for c in group]
        if able := [c for c in group if c.takes_turns]:
            _start_turns(play, able, timers)
            return True
    # One who was out before initiative has no place in the order, and is passed over last.
    for c in play.battle.roster:
        if c.initiative is None:
            _time_missed_turn(play, c.id, timers)
    return False


def _saves_after_the_battle(play: FifthPlay) -> None:
    if not (dying := dying_heroes(play.battle)):
        raise Refused("nobody is dying, so nothing comes next; rest short or rest long mends the party")
    for hero in dying:
        death_save(play, hero.id)


def meaning_of_next(battle: FifthBattle) -> str:
    return "make death saves after the battle" if battle.over else "start the next turn"


def next_turn(play: FifthPlay) -> None:
    if play.battle.over:
        _saves_after_the_battle(play)
        return
    if not any(c.takes_turns for c in play.battle.roster):
        raise Refused("nobody can take a turn; add or revive someone")
    roll_initiative(play, lacking_initiative(play.battle))
    _end_turns(play)
    if not _start_next_turn(play):
        play.record(RoundBegan(play.battle.round + 1))
        _start_next_turn(play)
