"""What the fifth-edition game's commands would do, with their exact chances."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from encounters.commands.verb import Trial
from encounters.dice.source import Dice, Lots
from encounters.games.fifth_edition.display.progress import next_text
from encounters.games.fifth_edition.display.words import (
    ability_terms,
    by_hand_text,
    names_text,
    promise_text,
    save_text,
    vitals_text,
)
from encounters.games.fifth_edition.model.abilities import FifthAbility, in_full
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.conditions import TimedCondition
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.damage import read_damage
from encounters.games.fifth_edition.model.events import Damaged, Saved
from encounters.games.fifth_edition.model.terms import CONCENTRATING, Save, Wish, skill_text
from encounters.games.fifth_edition.odds.course import chance_to_drop
from encounters.games.fifth_edition.odds.exact import attack_chances, chance_to_fail, chance_to_pass
from encounters.games.fifth_edition.rules.attacks import Spell, attacks_of, others_than_attacker, unread_in
from encounters.games.fifth_edition.rules.conditions import concentration_save
from encounters.games.fifth_edition.rules.crowds import Rotation, Targets, attackers
from encounters.games.fifth_edition.rules.d20 import (
    Task,
    any_hit_is_critical,
    attack_edge,
    check_edge,
    fails_unrolled,
    is_spell,
    save_edge,
)
from encounters.games.fifth_edition.rules.defences import defences_text, evades
from encounters.games.fifth_edition.rules.hit_points import Blow
from encounters.model.abilities import Condition
from encounters.model.errors import listed, shortened
from encounters.model.events import Ended, Marked, Unmarked
from encounters.model.text import name_key
from encounters.rules.abilities import Usable
from encounters.rules.play import Who, only
from encounters.view_models.formatting import MOST_PARTS, OUTCOME_NAMES, bearing_text, parts_text, percent

FifthTrial = Trial[FifthBattle]


def _remarks(*remarks: str) -> str:
    said = "; ".join(dict.fromkeys(filter(None, remarks)))
    return f" ({said})" if said else ""


def _reminders(owners: Iterable[Creature], moment: str) -> str:
    """The traits that the GM must apply to an `attack` by these, or to a `hit` on them."""
    traits = {(a.name, a.text): True for c in owners for a in c.block.abilities if a.remind == moment}
    texts = [f"{name}: {shortened(' '.join(text.split()), 160)}" if text else name for name, text in traits]
    return "".join(f" · {text}" for text in texts[:3])


def _defences(target: Creature, ability: FifthAbility) -> str:
    return defences_text(target, read_damage(ability.damage)) if ability.damage else ""


def _drop(
    battle: FifthBattle, target: Creature, uses: Sequence[tuple[Creature | None, FifthAbility]], wish: Wish | None
) -> str:
    if target.status != "active":
        return "down already" if target.undying else "any damage fails a death save"
    chance = chance_to_drop(battle, target, uses, wish)
    return "too many dice to count" if chance is None else f"{percent(chance)} to drop"


def _unlike(singles: Sequence[tuple[Creature, FifthAbility]]) -> Iterable[tuple[Creature, FifthAbility]]:
    """One of each kind of attack, since a crowd's are mostly the same."""
    return {(c.borne, attack): (c, attack) for c, attack in singles}.values()


def _chances_to_hit(singles: Sequence[tuple[Creature, FifthAbility]], target: Creature, wish: Wish | None) -> str:
    hits = (percent(1 - attack_chances(c, target, attack, wish)["miss"]) for c, attack in _unlike(singles))
    return listed(dict.fromkeys(hits), "and", 4)


def attacks_on(
    battle: FifthBattle, uses: Sequence[tuple[Creature, FifthAbility]], target: Creature, wish: Wish | None
) -> str:
    """Each chance to hit is as things stand. The chance to drop allows for what each attack does to the next."""
    singles = [(c, attack) for c, ability in uses for attack in attacks_of(battle, c, ability)]
    singles, remarks = singles if target.status == "active" else singles[:1], []
    for c, attack in _unlike(singles):
        critical = "any hit is critical" if any_hit_is_critical(target, attack) else ""
        remarks += [attack_edge(c, target, attack, wish).text, critical, _defences(target, attack)]
    chances = _chances_to_hit(singles, target, wish)
    return f"{chances} to hit, {_drop(battle, target, uses, wish)}{_remarks(*remarks)}"


def _by_hand(battle: FifthBattle, uses: Sequence[tuple[Creature, FifthAbility]]) -> str:
    return "".join(f" · {by_hand_text(left.text)}" for left in unread_in(battle, uses)[:MOST_PARTS])


def _spread(
    trial: FifthTrial, uses: Sequence[tuple[Creature, FifthAbility]], targets: Targets, wish: Wish | None
) -> str:
    """How many attacks each target draws if nobody falls, and their chances to hit as things stand."""
    battle, rotation = trial.battle, Rotation(trial.battle, targets, Lots(Random(0), trial.draw))
    drawn: defaultdict[int, list[tuple[Creature, FifthAbility]]] = defaultdict(list)
    for c, ability in uses:
        if (target := rotation.target_of(c.id)) is not None:
            drawn[target].append((c, ability))
    if len(drawn) == 1:
        c = battle.combatants[next(iter(drawn))]
        return f"{c.name}: {attacks_on(battle, drawn[c.id], c, wish)}"
    parts = []
    for who in sorted(drawn)[:MOST_PARTS]:
        singles = [(c, attack) for c, ability in drawn[who] for attack in attacks_of(battle, c, ability)]
        c = battle.combatants[who]
        parts.append(f"{c.name} ×{len(singles)} {_chances_to_hit(singles, c, wish)}")
    return f"to hit: {parts_text(parts, len(drawn))}"


def of_attack(trial: FifthTrial, who: Who, targets: Targets, wish: Wish | None) -> str:
    battle, uses = trial.battle, attackers(trial.battle, who, targets)
    made = Counter(attack.name for c, ability in uses for attack in attacks_of(battle, c, ability))
    names = [name if times == 1 else f"{name} ×{times}" for name, times in made.items()]
    aimed_at = [battle.combatants[target] for target in targets.ids]
    odds = attacks_on(battle, uses, aimed_at[0], wish) if targets.single else _spread(trial, uses, targets, wish)
    traits = _reminders((c for c, _ in uses), "attack") + _reminders(aimed_at, "hit")
    return f"{odds} · {', '.join(names[:MOST_PARTS])}{traits}{_by_hand(battle, uses)}"


def of_check(trial: FifthTrial, who: Who, skill: str, task: Task) -> str:
    parts, rollers = [], [c for i in who.ids if (c := trial.battle.combatants[i]).in_reach]
    for c in rollers[:MOST_PARTS]:
        bonus, edge = c.check_bonus(skill), check_edge(c, task.wish)
        chance = "" if task.dc is None else f", {percent(chance_to_pass(bonus, edge.lean, task.dc))}"
        parts.append(f"{c.name} {bonus:+}{chance}{_remarks(edge.text)}")
    return f"{skill_text(skill)}{'' if task.dc is None else f' {task.dc}'} · {parts_text(parts, len(rollers))}"


def _effect_on(
    battle: FifthBattle,
    user: Creature | None,
    ability: FifthAbility,
    target: Creature,
    wish: Wish | None,
    critical: bool,
) -> tuple[list[str], list[str]]:
    """The chances to fail and to drop, and where they come from."""
    odds, remarks = [], [_defences(target, ability)]
    if save := ability.save:
        odds.append(percent(chance_to_fail(target, save, wish, spell=is_spell(user, ability))))
        remarks.insert(
            0, fails_unrolled(target, save) or save_edge(target, save, wish, spell=is_spell(user, ability)).text
        )
    if ability.damage:
        remarks.append("evasion" if evades(target, save, ability.half) else "")
        chance = (
            chance_to_drop(battle, target, [(user, ability)], wish, critical) if target.status == "active" else None
        )
        odds.append("?" if chance is None else percent(chance))
    return odds, list(filter(None, remarks))


def effects_on(
    battle: FifthBattle,
    user: Creature | None,
    ability: FifthAbility,
    who: Who,
    wish: Wish | None,
    critical: bool = False,
) -> str:
    """Several targets go by their letters, and those whose chances are the same share an entry."""
    targets = [c for i in who.ids if (c := battle.combatants[i]).in_reach]
    words = [word for word, holds in (("fail", ability.save), ("drop", ability.damage)) if holds]
    chances: defaultdict[str, str] = defaultdict(str)
    sources: defaultdict[str, str] = defaultdict(str)
    for target in targets[:MOST_PARTS]:
        odds, remarks = _effect_on(battle, user, ability, target, wish, critical)
        if len(targets) == 1:
            return ", ".join(f"{p} to {word}" for p, word in zip(odds, words, strict=True)) + _remarks(*remarks)
        chances["/".join(odds)] += f"{target.label} "
        for remark in remarks:
            sources[remark] += f"{target.label} "
    more = f" · and {len(targets) - MOST_PARTS} more" if targets[MOST_PARTS:] else ""
    parts = " · ".join(letters + odds for odds, letters in chances.items())
    return f"{'/'.join(words)}: {parts}{more}{_remarks(*(letters + remark for remark, letters in sources.items()))}"


def of_save(trial: FifthTrial, who: Who, save: Save, spell: Spell) -> str:
    terms = f"{save_text(save)}, {spell.damage}" if spell.damage else save_text(save)
    return f"{terms} · {effects_on(trial.battle, None, spell.against(save), who, spell.wish)}"


def _use_text(battle: FifthBattle, who: int, ability: FifthAbility, named: Who | None, wish: Wish | None) -> str:
    user, named = battle.combatants[who], others_than_attacker(battle, who, ability, named) or only(who)
    targets = [c for i in named.ids if (c := battle.combatants[i]).in_reach]
    terms = ", ".join(ability_terms(ability)) or "only recorded"
    if ability.attacks:
        odds = [(c, attacks_on(battle, [(user, ability)], c, wish)) for c in targets[:MOST_PARTS]]
        parts = [f"{c.label} {text}" if targets[1:] else f"{text} · {terms}" for c, text in odds]
        return parts_text(parts, len(targets)) + _reminders([user], "attack") + _reminders(targets, "hit")
    if ability.hostile:
        return f"{effects_on(battle, user, ability, named, wish)} · {terms}"
    return f"{ability.name} ({terms}) on {names_text(targets)}"


def of_use(trial: FifthTrial, who: int, usable: Usable, named: Who | None, wish: Wish | None) -> str:
    battle, ability = trial.battle, in_full(usable.ability)
    return _use_text(battle, who, ability, named, wish) + _by_hand(battle, [(battle.combatants[who], ability)])


def _blow_text(c: Creature, event: Damaged, fortitude: Save | None) -> str:
    left = vitals_text(event.left, undying=c.undying)
    if fortitude:
        left = f"{percent(chance_to_fail(c, fortitude))} to drop, or 1 HP on a {save_text(fortitude)} save"
    shaken = event.amount and event.left.hp and c.condition(CONCENTRATING) and not fortitude
    check = f"{save_text(concentration_save(event.amount))} to concentrate" if shaken else ""
    seared = "stops its regeneration" if event.sears else ""
    return f"{c.name} takes {event.amount} → {left}{_remarks(event.defences, check, seared)}"


def of_hit(trial: FifthTrial, who: Who, blow: Blow) -> str:
    """Each target as the amount alone leaves it, whatever dice come after."""
    battle = trial.battle
    traits = _reminders((battle.combatants[i] for i in who.ids), "hit")
    if blow.damage.has_dice:
        ability = FifthAbility(name="", damage=blow.damage.text)
        return f"{blow.damage.text} · {effects_on(battle, None, ability, who, None, blow.critical)}{traits}"
    parts, fortitudes = [], dict[int, Save]()
    for event in trial.play(Dice(Random(0))).events:
        if isinstance(event, Saved) and event.fortitude:
            fortitudes[event.who] = event.save
        elif isinstance(event, Damaged):
            parts.append(_blow_text(battle.combatants[event.who], event, fortitudes.get(event.who)))
        elif isinstance(event, Ended) and not fortitudes:
            parts.insert(0, OUTCOME_NAMES[event.outcome])
    return parts_text(parts) + traits


def of_mark(trial: FifthTrial, who: Who, name: str, terms: Condition) -> str:
    """What the condition will do. With nothing to add to them, or a death, the step's own lines are shown."""
    play = trial.play(Dice(Random(0)))
    marks = [e for e in play.events if isinstance(e, Marked) and name_key(e.condition.name) == name_key(name)]
    if len(marks) != len(who.ids) or any(event.fate for event in play.events):
        return ""
    alike: defaultdict[TimedCondition, list[Creature]] = defaultdict(list)
    for mark in marks:
        alike[mark.condition].append(play.battle.combatants[mark.who])
    parts = []
    for condition, bearers in alike.items():
        if not (
            promise := promise_text(condition, play.battle, "each one's" if bearers[1:] else f"{bearers[0].name}'s")
        ):
            return ""
        lead = f"{names_text(bearers)}, {name}" if bearers[1:] else f"{bearers[0].name} {bearing_text(name)}"
        parts.append(f"{lead}: {promise}")
    ended = [event.name for event in play.events if isinstance(event, Unmarked)]
    return parts_text(parts) + (f" · ends {listed(dict.fromkeys(ended), 'and', 4)}" if ended else "")


def caution(battle: FifthBattle, actors: Sequence[Creature], targets: Sequence[int]) -> str:
    """Why a command may be a slip."""
    for c in actors:
        if c.incapacity:
            return f"{c.name} is {c.incapacity}, and cannot act."
    sides = {c.side for c in actors}
    if targets and all(battle.combatants[who].side in sides for who in targets):
        return f"{battle.combatants[targets[0]].name} is on the same side."
    return ""


def of_next(trial: FifthTrial) -> str:
    return next_text(trial.battle, trial.battle.order)
