"""Reactions. One is made just before the step that it answers, and is `readied` until that step is over."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from encounters.games.fifth_edition.model.abilities import ELEMENTS, FifthAbility, Reaction, read_reaction
from encounters.games.fifth_edition.model.battle import FifthPlay
from encounters.games.fifth_edition.model.conditions import Effect, TimedCondition
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.events import Countered, Damaged, Reacted, Readied
from encounters.games.fifth_edition.model.terms import D20
from encounters.games.fifth_edition.rules.defences import Taken
from encounters.model.events import Event
from encounters.rules.conditions import give_condition
from encounters.rules.objections import able_to_act
from encounters.rules.play import Play


def has_reacted(c: Creature, over: bool) -> bool:
    """Once the battle is `over`, no turn would bring a reaction back, so none counts as spent."""
    return c.reacted and not over


def react(play: FifthPlay, who: int, reaction: Reaction) -> None:
    c = able_to_act(play, who)
    if reaction.kind != "counter":
        play.reveal(c)
        play.record(Reacted(who, reaction, has_reacted(c, play.battle.over), c.incapacity))
    if reaction.kind == "shield":
        give_condition(play, who, TimedCondition("shield"), "reaction")
    else:
        play.record(Readied(who, (*c.readied, reaction), new=True))


def react_with(play: FifthPlay, who: int, ability: FifthAbility) -> None:
    """Spend the reaction, if this ability is one."""
    if ability.interrupt:
        react(play, who, read_reaction(ability.interrupt))
    elif ability.kind == "reaction" and not play.battle.over:
        play.record(Reacted(who, None, play.battle.combatants[who].reacted))


def _use_up(play: FifthPlay, who: int, reaction: Reaction) -> None:
    left = list(play.battle.combatants[who].readied)
    left.remove(reaction)
    play.record(Readied(who, tuple(left)))


def stops(roll: D20, ac: int, bonus: int) -> bool:
    """Whether so much more AC turns this hit into a miss."""
    return roll.face not in (1, 20) and ac <= roll.total < ac + bonus


def parried_ac(play: FifthPlay, target: Creature, roll: D20) -> int:
    """The AC that an attack must reach. A parry is kept for the first hit that it can stop."""
    for reaction in target.readied:
        if reaction.kind == "parry" and stops(roll, target.ac, reaction.amount):
            _use_up(play, target.id, reaction)
            return target.ac + reaction.amount
    return target.ac


def is_countered(play: FifthPlay, who: int, name: str) -> bool:
    """Whether what someone has just begun to use comes to nothing. If so, that is recorded."""
    for reaction in play.battle.combatants[who].readied:
        if reaction.kind == "counter":
            _use_up(play, who, reaction)
            play.record(Countered(who, name))
            return True
    return False


def absorb(play: FifthPlay, who: int, totals: Iterable[tuple[str, int]]) -> None:
    """Before a blow lands, a readied `absorb` gives resistance to the element that it deals most of."""
    for reaction in play.battle.combatants[who].readied:
        if reaction.kind != "absorb":
            continue
        if elements := [(amount, kind) for kind, amount in totals if kind in ELEMENTS and amount > 0]:
            _use_up(play, who, reaction)
            _, element = max(elements)
            condition = TimedCondition(f"absorbing {element}", effect=Effect(resist=(element,)), ends="start")
            give_condition(play, who, condition, "reaction")
            return


def blows_on(events: Iterable[Event], who: int) -> list[Damaged]:
    """The damage that someone took. The `down` command's has no working, and is left out."""
    return [event for event in events if isinstance(event, Damaged) and event.who == who and event.working]


def lessened(play: FifthPlay, who: int, taken: Taken) -> tuple[Taken, str]:
    """What is left of a blow after any reaction to it, and the words for that."""
    readied, left = play.battle.combatants[who].readied, sum(taken.values())
    if not (readied and left):
        return taken, ""
    place, words = len(blows_on(play.events, who)), []
    for reaction in readied:
        if reaction.lessens and reaction.blow == place:
            _use_up(play, who, reaction)
            left = left // 2 if reaction.kind == "halve" else max(0, left - reaction.amount)
            words.append("halved" if reaction.kind == "halve" else f"less {reaction.amount}")
    return _scaled(taken, left), ", ".join(words)


def _scaled(taken: Taken, total: int) -> Taken:
    """Each type keeps its share of a smaller total, since a drain or a regeneration may hang on one of them."""
    whole = sum(taken.values())
    shares = {kind: amount * total // whole for kind, amount in taken.items()}
    most_rounded = sorted(taken, key=lambda kind: taken[kind] * total % whole, reverse=True)
    for kind in most_rounded[: total - sum(shares.values())]:
        shares[kind] += 1
    return shares


def _aim_at_heaviest(play: FifthPlay, waiting: Iterable[Creature], rule: Callable[[FifthPlay], None]) -> None:
    """Try the step with no blow lessened, to see which is the heaviest. Its dice then come up again."""
    battle = play.battle
    for c in waiting:
        battle = battle.having(replace(c, readied=tuple([r for r in c.readied if not r.lessens])))
    trial = Play(battle, play.dice, play.rules)
    rule(trial)
    play.dice.start_over()
    for c in waiting:
        amounts = [blow.amount for blow in blows_on(trial.events, c.id)]
        heaviest = amounts.index(max(amounts)) if amounts else 0
        aimed = tuple([replace(r, blow=heaviest) if r.lessens else r for r in c.readied])
        if aimed != c.readied:
            play.record(Readied(c.id, aimed))


def play_against_reactions(play: FifthPlay, rule: Callable[[FifthPlay], None]) -> None:
    """Play a step. The readied reactions lapse with it, unless it is only bookkeeping or another reaction."""
    waiting = [c for c in play.battle.combatants if c.readied]
    if lessening := [c for c in waiting if any(reaction.lessens for reaction in c.readied)]:
        _aim_at_heaviest(play, lessening, rule)
    rule(play)
    if waiting and any(event.fights for event in play.events) and not readies(play.events):
        for c in waiting:
            if play.battle.combatants[c.id].readied:
                play.record(Readied(c.id, ()))


def readies(events: Iterable[Event]) -> bool:
    """Whether a step is a reaction to the step after it."""
    return any((isinstance(e, Readied) and e.new) or (isinstance(e, Reacted) and e.reaction) for e in events)
