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
    return f"{condition.name} ends" + ("" if bearer == turn_of else f" on {battle.combatants[bearer].name}")


def _as_it_ends(battle: FifthBattle, c: Creature) -> list[str]:
    saves = [f"{save_text(k.save)} against {k.name}" for k in c.conditions if k.save and c.takes_turns]
    due = [(bearer, k) for bearer, k in timed_by(battle, c.id) if k.due and k.waits_for(bearer) == c.id]
    return saves + [_ending(battle, bearer, condition, c.id) for bearer, condition in due]


def _as_it_starts(battle: FifthBattle, c: Creature) -> list[str]:
    reserves = c.entrant.block.reserves if c.spent else ()
    things = [f"{r.name} refills" for r in reserves if r.allowance.renews == "round" and c.left(r) < r.allowance.most]
    things += [f"{k.name} deals {k.damage}" for k in c.conditions if k.damage]
    things += [f"{k.name} heals {k.heal}" for k in c.conditions if k.heal]
    for bearer, k in timed_by(battle, c.id):
        if (k.ends == "start" and k.waits_for(bearer) == c.id) or (k.rounds == 1 and k.counted_by(bearer) == c.id):
            things.append(_ending(battle, bearer, k, c.id))
    things += [f"{r.name} may recharge" for r in spent_recharges(c)]
    return [*things, "death save"] if c.dying else things


def next_text(battle: FifthBattle, order: Sequence[Creature]) -> str:
    """What `next` will do; nothing if it would be refused."""
    if battle.over:
        names = listed((hero.name for hero in dying_heroes(battle)), "and", 4)
        return names and f"death saves for {names}"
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


def only_hidden_left(battle: FifthBattle) -> bool:
    foes = (battle.combatants[who] for who in battle.foes)
    in_sight = any(foe.status == "active" and not foe.hidden for foe in foes)
    return not (battle.over or in_sight) and battle.any_active("foe")


def _warnings(battle: FifthBattle) -> tuple[str, ...]:
    c = battle.in_turn
    if c and c.status == "active" and c.incapacity:
        return (f"{c.name} is {c.incapacity}, and cannot act.",)
    if only_hidden_left(battle):
        return (f"Still hidden: {names_text(battle.lurking)}.",)
    return ()


def _legendary(battle: FifthBattle, order: Sequence[Creature]) -> Tag | None:
    """Who could take a legendary action as this turn ends."""
    if battle.turn is None:
        return None
    for foe in [c for c in order if c.entrant.block.counters]:
        if foe.side == "foe" and foe.status == "active" and not (foe.hidden or foe.id == battle.turn or foe.incapacity):
            for ability in foe.entrant.block.abilities:
                if ability.kind == "legendary" and ability.cost and not unless_able(battle, foe, Usable(ability)):
                    left = foe.left(foe.reserve(ability.cost.counter))
                    return f"{foe.label} {foe.name}: {counted(left, 'legendary use')} left", "warn"
    return None


def tracker(battle: FifthBattle, live: bool) -> Tracker:
    order = battle.order
    title = f"Turns · Round {battle.round}"
    return Tracker(
        title, _phases(battle, order), _legendary(battle, order), next_text(battle, order), _warnings(battle)
    )
