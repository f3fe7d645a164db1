"""How a battle's progress is shown: the tracker, what comes next, the rule in force and the rewards."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from encounters.games.fifth_edition.display.combatants import FifthCombatantDisplay
from encounters.games.fifth_edition.display.words import names_text, save_text, turn_text
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.conditions import TimedCondition
from encounters.games.fifth_edition.model.creature import Creature, FifthBlock
from encounters.games.fifth_edition.model.events import Attacked, RoundBegan, TurnBegan
from encounters.games.fifth_edition.rules.attacks import usual_attack, yet_to_attack
from encounters.games.fifth_edition.rules.conditions import Timekeepers, timed_by, timekeepers
from encounters.games.fifth_edition.rules.hit_points import dying_heroes
from encounters.games.fifth_edition.rules.rewards import fled, sharers, xp_won
from encounters.games.fifth_edition.rules.turns import lacking_initiative, spent_reserves, up_next
from encounters.model.errors import listed
from encounters.model.events import Ended, Event
from encounters.model.text import counted, numbered_runs, runs_of
from encounters.rules.abilities import Usable, unless_able
from encounters.view_models.formatting import NarrationLine, Tag
from encounters.view_models.game_display import GameDisplay
from encounters.view_models.progress import (
    DEATH,
    ENDING,
    FALL,
    NEW_ROUND,
    Landmark,
    Phase,
    PublicTracker,
    RulePage,
    Tracker,
)

# More than the widest screen has room for.
_MOST_PHASES = 30


def _phases(battle: FifthBattle, order: Sequence[Creature]) -> tuple[Phase, ...]:
    if battle.over:
        return (Phase("Between battles" if battle.opening.downtime else "Aftermath", "now"),)
    had, acting = battle.had, set(battle.acting)
    behind = [c.name for c in order if c.id in had and c.takes_turns and c.id not in acting]
    ahead = [c.name for c in order if c.id not in had and c.takes_turns]
    done = [Phase(run, "done", count) for run, count in numbered_runs(behind[-_MOST_PHASES:])]
    later = [Phase(run, "later", count) for run, count in numbered_runs(ahead[:_MOST_PHASES])]
    if earlier := len(behind[:-_MOST_PHASES]):
        done.insert(0, Phase(f"{earlier} others", "done", earlier))
    if more := len(ahead[_MOST_PHASES:]):
        later.append(Phase(f"+{more} more", "later", more))
    if now := battle.named_in_turn:
        return (*done, Phase(names_text(now), "now", len(now)), *later)
    return (*done, *later) if battle.had else (Phase("Initiative", "now"), *later)


def _expiry_text(battle: FifthBattle, bearer: int, condition: TimedCondition, turn_of: int) -> str:
    on_another = "" if bearer == turn_of else f" on {battle.combatants[bearer].name}"
    return f"{condition.name} ends{on_another}"


def _acting_at(c: Creature, moment: str) -> list[str]:
    acting = [condition for condition in c.borne if condition.acts_at(moment)]
    hurting = [f"{condition.name} deals {condition.damage}" for condition in acting if condition.damage]
    return hurting + [f"{condition.name} heals {condition.heal}" for condition in acting if condition.heal]


def _at_end_of_turn(battle: FifthBattle, timers: Timekeepers, c: Creature) -> list[str]:
    effects = _acting_at(c, "end") if c.takes_turns else []
    for condition in c.conditions:
        if condition.save and c.takes_turns:
            effects.append(f"{save_text(condition.save)} against {condition.name}")
    for bearer, condition in timed_by(battle, c.id, timers[c.id]):
        if condition.due and condition.waits_for(bearer) == c.id:
            effects.append(_expiry_text(battle, bearer, condition, c.id))
    return effects


def _at_start_of_turn(battle: FifthBattle, timers: Timekeepers, c: Creature) -> list[str]:
    if c.seared and c.undying and not c.hp:
        return ["it cannot regenerate, and dies"]
    effects = [f"{reserve.name} refills" for reserve in spent_reserves(c, "round")]
    if c.stats.regeneration and not c.seared and c.hp < c.stats.hp and (c.hp or c.undying):
        effects.append(f"it regenerates {c.stats.regeneration.hp}")
    effects += _acting_at(c, "start")
    for bearer, condition in timed_by(battle, c.id, timers[c.id]):
        awaited = condition.ends == "start" and condition.waits_for(bearer) == c.id
        runs_out = condition.rounds == 1 and condition.counted_by(bearer) == c.id
        if awaited or runs_out:
            effects.append(_expiry_text(battle, bearer, condition, c.id))
    effects += [f"{reserve.name} may recharge" for reserve in spent_reserves(c, "recharge")]
    if c.dying:
        effects.append("death save")
    return effects


def _of_each(group: Sequence[Creature], timers: Timekeepers, effects_of: Callable[[Creature], list[str]]) -> list[str]:
    """What a turn brings to those who share it. In a group, each effect says whose it is."""
    if len(group) == 1:
        return effects_of(group[0])
    alike: dict[str, list[Creature]] = {}
    for c in group:
        # Most of a crowd have nothing that a turn acts on.
        if c.conditions or c.always or c.spent or c.stats.regeneration or c.id in timers:
            for effect in effects_of(c):
                alike.setdefault(effect, []).append(c)
    return [f"{effect} ({names_text(whose)})" for effect, whose in alike.items()]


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
    text = turn_text(coming) + (f", in round {battle.round + 1}" if new_round else "")
    timers = timekeepers(battle)
    if starting := _of_each(coming, timers, partial(_at_start_of_turn, battle, timers)):
        text += f": {listed(starting, 'and', 4)}"
    if ending := _of_each(battle.named_in_turn, timers, partial(_at_end_of_turn, battle, timers)):
        return f"{listed(ending, 'and', 3)}; then {text}"
    return f"on to {text}"


def _warnings(battle: FifthBattle) -> tuple[str, ...]:
    unable = [c for c in battle.able_in_turn if c.status == "active" and c.incapacity]
    if unable[1:]:
        return (f"{names_text(unable)} cannot act.",)
    if unable:
        return (f"{unable[0].name} is {unable[0].incapacity}, and cannot act.",)
    if battle.only_hidden_left:
        return (f"Still hidden: {names_text(battle.lurking)}.",)
    return ()


def _legendary(battle: FifthBattle, order: Sequence[Creature]) -> Tag | None:
    """Who could take a legendary action as this turn ends."""
    if battle.turn is None:
        return None
    for foe in [c for c in order if c.block.counters and c.side == "foe"]:
        if foe.status != "active" or foe.hidden or foe.id in battle.acting or foe.incapacity:
            continue
        for ability in foe.block.abilities:
            if ability.kind == "legendary" and ability.cost and not unless_able(battle, foe, Usable(ability)):
                left = foe.left(foe.reserve(ability.cost.counter))
                return f"{foe.label} {foe.name}: {counted(left, 'legendary use')} left", "warn"
    return None


def _xp(battle: FifthBattle) -> list[NarrationLine]:
    won, heroes = xp_won(battle), len(sharers(battle))
    if not battle.outcome:
        if not won:
            return [NarrationLine("So far: no XP", "dim")]
        return [NarrationLine(f"So far: {won // max(1, heroes):,} XP each")]
    if not battle.awards:
        return [NarrationLine("No XP", "dim")]
    names = listed((battle.combatants[award.who].name for award in battle.awards), "and", 8)
    each = " each" if len(battle.awards) > 1 else ""
    return [NarrationLine(f"{names}: {battle.awards[0].xp:,} XP{each}")]


def _fled(battle: FifthBattle) -> list[NarrationLine]:
    """Foes who fled pay nothing, unless the GM says so."""
    if not (foes := fled(battle)):
        return []
    xp = sum(foe.worth for foe in foes)
    share = xp // max(1, len(sharers(battle)))
    return [NarrationLine(f"Fled: {names_text(foes)}, worth {xp:,} XP ({share:,} each), not paid", "dim")]


_IN_A_FIGHT = (
    "As a turn starts: uses a round refill, conditions deal their damage, timed conditions count down, a spent"
    " recharge rolls its d6, and the dying make a death save. As it ends, saves against conditions are tried.",
    "An attack hits if d20 + bonus reaches the AC. A 1 misses, and a 20 doubles the damage dice. Any advantage and"
    " any disadvantage cancel.",
    "Attacks on the blinded, restrained, stunned, petrified, paralyzed and unconscious have advantage, and a melee hit"
    " on the last two is critical. Those on the invisible and the dodging have disadvantage. On the prone, melee has"
    " advantage and ranged has disadvantage.",
    "The blinded, frightened, poisoned, prone and restrained attack with disadvantage, and the invisible with"
    " advantage. The stunned, petrified, paralyzed and unconscious fail Strength and Dexterity saves, cannot act, and"
    " lose concentration.",
    "Yours to apply: the grappled and restrained cannot move; the charmed cannot harm the charmer; the frightened"
    " cannot come closer.",
    "Each level of exhaustion is -2 on every d20, and the sixth is death. The grappled attack anyone but the grappler"
    " with disadvantage. Dodging does nothing for the incapacitated, grappled or restrained.",
    "Damage to one who concentrates calls for a Constitution save against half of it, from 10 to 30.",
    "At 0 HP a hero is dying. A death save of 10 or more succeeds, a 1 fails twice and a 20 gives 1 HP. Three"
    " successes make them stable, and three failures kill. Damage is a failure, or two if it is critical.",
)


_AFTERWARDS = (
    "The XP of the foes who died or surrendered is shared among the living heroes. What those foes carried is loot,"
    " unless the heroes fled or were defeated.",
    "The dying go on making death saves, and nobody rests until they are stable, healed or dead.",
    "A short rest ends concentration and timed conditions, and fills what comes back by it. Hit dice are a heal.",
    "A long rest also fills every use, gives back all hit points and the usual maximum, ends temporary ones, and takes"
    " off a level of exhaustion.",
)


class FifthDisplay(FifthCombatantDisplay, GameDisplay[FifthBattle, Creature, FifthBlock]):
    landmark_kinds = (
        (Ended, ENDING),
        ("death", DEATH),
        ("fall", FALL),
        (RoundBegan, NEW_ROUND),
        (TurnBegan, Landmark("turn", "", "plain", ("phase",))),
    )

    def in_turn(self, battle: FifthBattle) -> int | None:
        return c.id if (c := battle.in_turn) else None

    def next_to_act(self, battle: FifthBattle, events: Sequence[Event]) -> int | None:
        """In a group's turn, the next who has yet to attack."""
        moves_on = any(isinstance(e, TurnBegan) or (isinstance(e, Attacked) and e.who in battle.acting) for e in events)
        waiting = yet_to_attack(battle) if moves_on and battle.acting[1:] else []
        return waiting[0].id if waiting else None

    def tracker(self, battle: FifthBattle, live: bool) -> Tracker:
        order = battle.order
        title, following = f"Turns · Round {battle.round}", next_text(battle, order)
        return Tracker(title, _phases(battle, order), _legendary(battle, order), following, _warnings(battle))

    def public_tracker(self, battle: FifthBattle) -> PublicTracker:
        """Turns are marked done by their place in the order, so that a hidden foe's turn gives nothing away."""
        order = [c for c in battle.order if not c.hidden]
        acting = set(battle.acting)
        sharing = [c for c in order if c.id in acting]
        at = order.index(sharing[0]) if sharing else 0
        now = [c for c in sharing if c.takes_turns] or sharing[:1]
        done = runs_of(c.name for c in order[:at] if c.takes_turns)
        later = runs_of(c.name for c in order[at:] if c.takes_turns and c.id not in acting)
        phases = [Phase(run, "done") for run in done]
        if now:
            phases.append(Phase(names_text(now), "now"))
        phases += [Phase(run, "later") for run in later]
        facts = ("turn", now[0].name if now else None), ("order", tuple([c.name for c in order]))
        shown = () if battle.over else tuple(phases)
        return PublicTracker(
            f"Round {battle.round}", shown, turn_text(now) if now else "", facts, tuple(c.name for c in now)
        )

    def rule_page(self, battle: FifthBattle) -> RulePage:
        house_rules: tuple[str, ...] = ()
        if battle.opening.milestones:
            house_rules += ("foes pay no XP; the party levels by milestones.",)
        if not battle.opening.group_turns:
            house_rules += ("each of a group has a turn of its own.",)
        if battle.over:
            return RulePage("The rules after a battle", _AFTERWARDS, house_rules)
        return RulePage("The rules of a turn", _IN_A_FIGHT, house_rules)

    def rewards(self, battle: FifthBattle) -> list[NarrationLine]:
        if battle.opening.milestones:
            return [NarrationLine("No XP: this party levels by milestones", "dim")]
        return [*_xp(battle), *_fled(battle)]

    def suggestions(self, battle: FifthBattle) -> list[str]:
        dying = ["stabilize"] if dying_heroes(battle) else []
        if battle.over:
            first = ["next", *dying, "heal"] if dying else ["rest", "heal"]
            if battle.opening.downtime:
                return [*first, "buy", "sell", "xp", "give", "undo", "next_battle", "home", "lose", "command", "quit"]
            return [*first, "next_battle", "party", "replay", "undo", "home", "quit", "give"]
        c = battle.in_turn
        if c is None:
            timely = ["initiative", "hit", "attack"]
        elif c.block.abilities:
            timely = ["attack", "use", "hit", "saving_throw"] if usual_attack(c) else ["hit", "use", "saving_throw"]
        else:
            timely = ["hit", "saving_throw"]
        if (c and c.hidden) or battle.only_hidden_left:
            timely.append("show")
        usual = "heal", "mark", "undo", "redo", *dying, "use", "command", "add", "temp", "concentrate", "rule", "odds"
        wanted = "next", "legendary_resistance", *timely, *usual, "pick_step", "find", "palette", "quit"
        return list(dict.fromkeys(wanted))

    def battle_json(self, battle: FifthBattle) -> dict[str, Any]:
        c = battle.in_turn
        acting = [each.name for each in battle.able_in_turn]
        return {"turn": c.name if c else None, "acting": acting, "order": [c.name for c in battle.order]}
