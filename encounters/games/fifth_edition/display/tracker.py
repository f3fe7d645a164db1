"""What the tracker says: whose turn it is, who is next, and what will happen as that turn starts."""

from collections.abc import Sequence
from itertools import islice

from encounters.display.progress import Phase, Tracker
from encounters.display.text import Tag
from encounters.games.fifth_edition.abilities import TimedCondition
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.rules.conditions import timed_by
from encounters.games.fifth_edition.rules.dying import dying_heroes
from encounters.games.fifth_edition.rules.initiative import lacking_initiative
from encounters.games.fifth_edition.rules.turns import spent_recharges, up_next
from encounters.games.fifth_edition.words import names_text, runs_of, save_text
from encounters.model.errors import listed
from encounters.model.text import counted
from encounters.rules.abilities import Usable, unless_able

# More than the widest screen has room for.
_MOST_PHASES = 30


def _phases(battle: FifthBattle, order: Sequence[Creature]) -> tuple[Phase, ...]:
    if battle.over:
        return (Phase("Between battles" if battle.opening.downtime else "Aftermath", "now"),)
    had = battle.had
    behind = (c.name for c in reversed(order) if c.id in had and c.takes_turns and c.id != battle.turn)
    ahead = (c.name for c in order if c.id not in had and c.takes_turns)
    done = [Phase(run, "done") for run in runs_of([*islice(behind, _MOST_PHASES)][::-1])]
    later = [Phase(run, "later") for run in runs_of(islice(ahead, _MOST_PHASES))]
    if c := battle.in_turn:
        return (*done, Phase(c.name, "now"), *later)
    return (*done, *later) if battle.had else (Phase("Initiative", "now"), *later)


def _ending(battle: FifthBattle, bearer: int, condition: TimedCondition, turn_of: int) -> str:
    on_another = "" if bearer == turn_of else f" on {battle.combatants[bearer].name}"
    return f"{condition.name} ends{on_another}"


def _as_it_ends(battle: FifthBattle, c: Creature) -> list[str]:
    """What will happen as its turn ends."""
    things = []
    for condition in c.conditions:
        if condition.save and c.takes_turns:
            things.append(f"{save_text(condition.save)} against {condition.name}")
    for bearer, condition in timed_by(battle, c.id):
        if condition.due and condition.waits_for(bearer) == c.id:
            things.append(_ending(battle, bearer, condition, c.id))
    return things


def _as_it_starts(battle: FifthBattle, c: Creature) -> list[str]:
    """What will happen as its turn starts."""
    things = []
    if c.spent:
        for reserve in c.entrant.block.reserves:
            if reserve.allowance.renews == "round" and c.left(reserve) < reserve.allowance.most:
                things.append(f"{reserve.name} refills")
    things += [f"{condition.name} deals {condition.damage}" for condition in c.conditions if condition.damage]
    things += [f"{condition.name} heals {condition.heal}" for condition in c.conditions if condition.heal]
    for bearer, condition in timed_by(battle, c.id):
        awaited = condition.ends == "start" and condition.waits_for(bearer) == c.id
        runs_out = condition.rounds == 1 and condition.counted_by(bearer) == c.id
        if awaited or runs_out:
            things.append(_ending(battle, bearer, condition, c.id))
    things += [f"{reserve.name} may recharge" for reserve in spent_recharges(c)]
    if c.dying:
        things.append("death save")
    return things


def next_text(battle: FifthBattle, order: Sequence[Creature]) -> str:
    """What `next` will do; nothing if it would be refused."""
    if battle.over:
        names = listed((hero.name for hero in dying_heroes(battle)), "and", 4)
        return f"death saves for {names}" if names else ""
    if len(order) < len(battle.heroes) + len(battle.foes) and (lacking := lacking_initiative(battle)):
        whose = f" for {names_text(lacking)}" if order else ""
        return f"roll initiative{whose}, and start {'the next' if battle.had else 'the first'} turn"
    coming, new_round = up_next(battle, order)
    if not coming:
        return ""
    text = f"{coming.name}'s turn" + (f", in round {battle.round + 1}" if new_round else "")
    if starting := _as_it_starts(battle, coming):
        text += f": {listed(starting, 'and', 4)}"
    if (c := battle.in_turn) and (ending := _as_it_ends(battle, c)):
        text = f"{listed(ending, 'and', 3)}; then {text}"
    return text


def _warnings(battle: FifthBattle) -> tuple[str, ...]:
    c = battle.in_turn
    if c and c.status == "active" and c.incapacity:
        return (f"{c.name} is {c.incapacity}, and cannot act.",)
    if battle.only_hidden_left:
        return (f"Still hidden: {names_text(battle.lurking)}.",)
    return ()


def _legendary(battle: FifthBattle, order: Sequence[Creature]) -> Tag | None:
    """Who could take a legendary action as this turn ends."""
    if battle.turn is None:
        return None
    for foe in [c for c in order if c.entrant.block.counters and c.side == "foe"]:
        if foe.status != "active" or foe.hidden or foe.id == battle.turn or foe.incapacity:
            continue
        for ability in foe.entrant.block.abilities:
            if ability.kind == "legendary" and ability.cost and not unless_able(battle, foe, Usable(ability)):
                left = foe.left(foe.reserve(ability.cost.counter))
                return f"{foe.label} {foe.name}: {counted(left, 'legendary use')} left", "warn"
    return None


def tracker(battle: FifthBattle, live: bool) -> Tracker:
    order = battle.order
    title, following = f"Turns · Round {battle.round}", next_text(battle, order)
    return Tracker(title, _phases(battle, order), _legendary(battle, order), following, _warnings(battle))
