"""What the fifth-edition game's commands would do, with their exact chances, and why one may be a slip."""

from collections import defaultdict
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
    repeats_text,
    save_text,
    vitals_text,
)
from encounters.games.fifth_edition.model.abilities import FifthAbility, Reaction, in_full
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.conditions import TimedCondition
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.damage import read_damage
from encounters.games.fifth_edition.model.events import Damaged, Saved
from encounters.games.fifth_edition.model.terms import CONCENTRATING, Save, Wish, skill_text
from encounters.games.fifth_edition.odds.exact import Uncountable, attack_chances, chance_to_fail, chance_to_pass
from encounters.games.fifth_edition.rules.attacks import (
    Rotation,
    SaveEffect,
    Targets,
    Use,
    attackers,
    attacks_of,
    others_than_attacker,
    unread_in,
)
from encounters.games.fifth_edition.rules.conditions import concentration_save
from encounters.games.fifth_edition.rules.d20 import (
    CheckTerms,
    any_hit_is_critical,
    attack_edge,
    check_edge,
    fails_unrolled,
    is_spell,
    save_edge,
)
from encounters.games.fifth_edition.rules.defences import defences_text, evades
from encounters.games.fifth_edition.rules.hit_points import Hit
from encounters.games.fifth_edition.rules.reactions import has_reacted
from encounters.model.abilities import Condition
from encounters.model.errors import listed, shortened
from encounters.model.events import Ended, Marked, Unmarked
from encounters.model.text import name_key
from encounters.rules.abilities import Usable
from encounters.rules.play import Who, only
from encounters.view_models.formatting import MOST_PARTS, OUTCOME_NAMES, bearing_text, parts_text, percent

FifthTrial = Trial[FifthBattle]


def _in_reach(battle: FifthBattle, who: Who) -> list[Creature]:
    return [c for i in who.ids if (c := battle.combatants[i]).in_reach]


def _singles(battle: FifthBattle, uses: Iterable[Use]) -> list[Use]:
    """Each single attack that some uses make."""
    return [(c, attack) for c, ability in uses for attack in attacks_of(battle, c, ability)]


def _remarks(*remarks: str) -> str:
    said = "; ".join(dict.fromkeys(filter(None, remarks)))
    return f" ({said})" if said else ""


def _reminders(owners: Iterable[Creature], moment: str) -> str:
    """The traits that the GM must apply to an `attack` by these, or to a `hit` on them."""
    traits = dict.fromkeys((a.name, a.text) for c in owners for a in c.block.abilities if a.remind == moment)
    texts = [f"{name}: {shortened(' '.join(text.split()), 160)}" if text else name for name, text in traits]
    return "".join(f" · {text}" for text in texts[:3])


def _defences(target: Creature, ability: FifthAbility) -> str:
    return defences_text(target, read_damage(ability.damage)) if ability.damage else ""


def chance_to_drop(
    battle: FifthBattle,
    target: Creature,
    uses: Sequence[tuple[Creature | None, FifthAbility]],
    wish: Wish | None,
    critical: bool = False,
) -> float | None:
    """The chance that these take a target out of the fight. None if it is out already, or that cannot be counted.

    With `critical`, damage that has no attack roll is a critical hit's.
    """
    # The first frame has no preview, so the launch need not wait for this.
    from encounters.games.fifth_edition.odds.course import Course

    if target.status != "active":
        return None
    try:
        return Course(battle, target.id, critical=critical).follow(uses, wish).chance_to_drop
    except Uncountable:
        return None


def _drop(battle: FifthBattle, target: Creature, uses: Sequence[Use], wish: Wish | None) -> str:
    if target.status != "active":
        return "down already" if target.undying else "any damage fails a death save"
    chance = chance_to_drop(battle, target, uses, wish)
    return "too many dice to count" if chance is None else f"{percent(chance)} to drop"


def _unlike(singles: Sequence[Use]) -> Iterable[Use]:
    """One of each kind of attack, since a crowd's are mostly the same."""
    return {(c.borne, attack): (c, attack) for c, attack in singles}.values()


def _chances_to_hit(singles: Sequence[Use], target: Creature, wish: Wish | None) -> str:
    hits = (percent(1 - attack_chances(c, target, attack, wish)["miss"]) for c, attack in _unlike(singles))
    return listed(dict.fromkeys(hits), "and", 4)


def attacks_on(battle: FifthBattle, uses: Sequence[Use], target: Creature, wish: Wish | None) -> str:
    """Each chance to hit is as things stand. The chance to drop allows for what each attack does to the next."""
    singles, remarks = _singles(battle, uses), []
    if target.status != "active":
        # One who is down is attacked only once.
        singles = singles[:1]
    for c, attack in _unlike(singles):
        critical = "any hit is critical" if any_hit_is_critical(target, attack) else ""
        remarks += [attack_edge(c, target, attack, wish).text, critical, _defences(target, attack)]
    chances = _chances_to_hit(singles, target, wish)
    return f"{chances} to hit, {_drop(battle, target, uses, wish)}{_remarks(*remarks)}"


def _by_hand(battle: FifthBattle, uses: Sequence[Use]) -> str:
    return "".join(f" · {by_hand_text(left.text)}" for left in unread_in(battle, uses)[:MOST_PARTS])


def _spread(trial: FifthTrial, uses: Sequence[Use], targets: Targets, wish: Wish | None) -> str:
    """How many attacks each target draws if nobody falls, and their chances to hit as things stand."""
    battle, rotation = trial.battle, Rotation(trial.battle, targets, Lots(Random(0), trial.draw))
    drawn: defaultdict[int, list[Use]] = defaultdict(list)
    for c, ability in uses:
        if (target := rotation.target_of(c.id)) is not None:
            drawn[target].append((c, ability))
    if len(drawn) == 1:
        c = battle.combatants[next(iter(drawn))]
        return f"{c.name}: {attacks_on(battle, drawn[c.id], c, wish)}"
    parts = []
    for who in sorted(drawn)[:MOST_PARTS]:
        c, singles = battle.combatants[who], _singles(battle, drawn[who])
        parts.append(f"{c.name} ×{len(singles)} {_chances_to_hit(singles, c, wish)}")
    return f"to hit: {parts_text(parts, len(drawn))}"


def of_attack(trial: FifthTrial, who: Who, targets: Targets, wish: Wish | None) -> str:
    battle, uses = trial.battle, attackers(trial.battle, who, targets)
    names = repeats_text(attack.name for _, attack in _singles(battle, uses))
    aimed_at = [battle.combatants[target] for target in targets.ids]
    odds = attacks_on(battle, uses, aimed_at[0], wish) if targets.single else _spread(trial, uses, targets, wish)
    traits = _reminders((c for c, _ in uses), "attack") + _reminders(aimed_at, "hit")
    return f"{odds} · {', '.join(names[:MOST_PARTS])}{traits}{_by_hand(battle, uses)}"


def of_check(trial: FifthTrial, who: Who, skill: str, terms: CheckTerms) -> str:
    parts, rollers = [], _in_reach(trial.battle, who)
    for c in rollers[:MOST_PARTS]:
        bonus, edge = c.check_bonus(skill), check_edge(c, terms.wish)
        chance = "" if terms.dc is None else f", {percent(chance_to_pass(bonus, edge.lean, terms.dc))}"
        parts.append(f"{c.name} {bonus:+}{chance}{_remarks(edge.text)}")
    dc = "" if terms.dc is None else f" {terms.dc}"
    return f"{skill_text(skill)}{dc} · {parts_text(parts, len(rollers))}"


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
        spell = is_spell(user, ability)
        odds.append(percent(chance_to_fail(target, save, wish, spell)))
        remarks.insert(0, fails_unrolled(target, save) or save_edge(target, save, wish, spell).text)
    if ability.damage:
        remarks.append("evasion" if evades(target, save, ability.half) else "")
        chance = chance_to_drop(battle, target, [(user, ability)], wish, critical)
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
    targets = _in_reach(battle, who)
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


def of_save(trial: FifthTrial, who: Who, save: Save, effect: SaveEffect) -> str:
    terms = f"{save_text(save)}, {effect.damage}" if effect.damage else save_text(save)
    return f"{terms} · {effects_on(trial.battle, None, effect.against(save), who, effect.wish)}"


def _use_text(battle: FifthBattle, who: int, ability: FifthAbility, named: Who | None, wish: Wish | None) -> str:
    user, named = battle.combatants[who], others_than_attacker(battle, who, ability, named) or only(who)
    targets = _in_reach(battle, named)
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


def of_hit(trial: FifthTrial, who: Who, blow: Hit) -> str:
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
    """What the condition will do. It is empty where the step's own lines say as much, or tell of a death."""
    play = trial.play(Dice(Random(0)))
    marks = [e for e in play.events if isinstance(e, Marked) and name_key(e.condition.name) == name_key(name)]
    if len(marks) != len(who.ids) or any(event.fate for event in play.events):
        return ""
    alike: defaultdict[TimedCondition, list[Creature]] = defaultdict(list)
    for mark in marks:
        alike[mark.condition].append(play.battle.combatants[mark.who])
    parts = []
    for condition, bearers in alike.items():
        whose = "each one's" if bearers[1:] else f"{bearers[0].name}'s"
        if not (promise := promise_text(condition, play.battle, whose)):
            return ""
        lead = f"{names_text(bearers)}, {name}" if bearers[1:] else f"{bearers[0].name} {bearing_text(name)}"
        parts.append(f"{lead}: {promise}")
    ended = [event.name for event in play.events if isinstance(event, Unmarked)]
    return parts_text(parts) + (f" · ends {listed(dict.fromkeys(ended), 'and', 4)}" if ended else "")


def of_next(trial: FifthTrial) -> str:
    return next_text(trial.battle, trial.battle.order)


def caution(battle: FifthBattle, actors: Sequence[Creature], targets: Sequence[int]) -> str:
    """Why a command may be a slip."""
    for c in actors:
        if c.incapacity:
            return f"{c.name} is {c.incapacity}, and cannot act."
    sides = {c.side for c in actors}
    if targets and all(battle.combatants[who].side in sides for who in targets):
        return f"{battle.combatants[targets[0]].name} is on the same side."
    return ""


def second_reaction(battle: FifthBattle, c: Creature) -> str:
    return f"{c.name} has reacted already." if has_reacted(c, battle.over) else ""


def attack_caution(battle: FifthBattle, who: Who, targets: Targets, _: Wish | None) -> str:
    return caution(battle, [c for c, _ in attackers(battle, who, targets)], targets.ids)


def react_caution(battle: FifthBattle, who: int, reaction: Reaction) -> str:
    if reaction.kind == "counter":
        return ""
    c = battle.combatants[who]
    return caution(battle, [c], ()) or second_reaction(battle, c)


def use_caution(battle: FifthBattle, who: int, usable: Usable, targets: Who | None, _: Wish | None) -> str:
    user, ability = battle.combatants[who], in_full(usable.ability)
    if ability.is_reaction and (again := second_reaction(battle, user)):
        return again
    return caution(battle, [user], targets.ids if targets and ability.hostile else ())
