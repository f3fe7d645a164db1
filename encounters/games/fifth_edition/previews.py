"""What the fifth-edition game's commands would do, with their exact chances."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from encounters.commands.verb import Trial
from encounters.dice.source import Dice
from encounters.games.fifth_edition.abilities import FifthAbility, in_full
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.damage_text import read_damage
from encounters.games.fifth_edition.display.progress import next_text
from encounters.games.fifth_edition.events import Damaged
from encounters.games.fifth_edition.odds.exact import attack_chances, chance_to_drop, chance_to_fail
from encounters.games.fifth_edition.rules.attacks import Spell, attackers, attacks_of, others_than_attacker, unread_in
from encounters.games.fifth_edition.rules.conditions import concentration_save
from encounters.games.fifth_edition.rules.d20 import any_hit_is_critical, attack_edge, fails_unrolled, save_edge
from encounters.games.fifth_edition.rules.hit_points import Blow, defences_text
from encounters.games.fifth_edition.terms import CONCENTRATING, Save, Wish
from encounters.games.fifth_edition.words import ability_terms, by_hand_text, names_text, save_text, vitals_text
from encounters.model.errors import listed
from encounters.model.events import Ended
from encounters.rules.abilities import Usable
from encounters.rules.play import Who, only
from encounters.view_models.formatting import MOST_PARTS, OUTCOME_NAMES, parts_text, percent

FifthTrial = Trial[FifthBattle]


def _remarks(*remarks: str) -> str:
    said = "; ".join(dict.fromkeys(filter(None, remarks)))
    return f" ({said})" if said else ""


def _defences(target: Creature, ability: FifthAbility) -> str:
    return defences_text(target, read_damage(ability.damage)) if ability.damage else ""


def _drop(
    battle: FifthBattle, target: Creature, uses: Sequence[tuple[Creature | None, FifthAbility]], wish: Wish | None
) -> str:
    if target.status != "active":
        return "any damage fails a death save"
    chance = chance_to_drop(battle, target, uses, wish)
    return "too many dice to count" if chance is None else f"{percent(chance)} to drop"


def _attacks_on(
    battle: FifthBattle, uses: Sequence[tuple[Creature, FifthAbility]], target: Creature, wish: Wish | None
) -> str:
    """Each chance to hit is as things stand. The chance to drop allows for what each attack does to the next."""
    singles = [(c, attack) for c, ability in uses for attack in attacks_of(battle, c, ability)]
    hits, remarks = [], []
    for c, attack in singles if target.status == "active" else singles[:1]:
        hits.append(percent(1 - attack_chances(c, target, attack, wish)["miss"]))
        critical = "any hit is critical" if any_hit_is_critical(target, attack) else ""
        remarks += [attack_edge(c, target, attack, wish).text, critical, _defences(target, attack)]
    chances = listed(dict.fromkeys(hits), "and", 4)
    return f"{chances} to hit, {_drop(battle, target, uses, wish)}{_remarks(*remarks)}"


def _by_hand(battle: FifthBattle, uses: Sequence[tuple[Creature, FifthAbility]]) -> str:
    return "".join(f" · {by_hand_text(left.text)}" for left in unread_in(battle, uses)[:MOST_PARTS])


def of_attack(trial: FifthTrial, who: Who, target: int, wish: Wish | None) -> str:
    battle, uses = trial.battle, attackers(trial.battle, who, target)
    made = Counter(attack.name for c, ability in uses for attack in attacks_of(battle, c, ability))
    names = [name if times == 1 else f"{name} ×{times}" for name, times in made.items()]
    odds = _attacks_on(battle, uses, battle.combatants[target], wish)
    return f"{odds} · {', '.join(names[:MOST_PARTS])}{_by_hand(battle, uses)}"


def _effect_on(
    battle: FifthBattle, user: Creature | None, ability: FifthAbility, target: Creature, wish: Wish | None
) -> tuple[list[str], list[str]]:
    """The chances to fail and to drop, and where they come from."""
    odds, remarks = [], [_defences(target, ability)]
    if save := ability.save:
        odds.append(percent(chance_to_fail(target, save, wish, spell=user is None)))
        remarks.insert(0, fails_unrolled(target, save) or save_edge(target, save, wish, spell=user is None).text)
    if ability.damage:
        chance = chance_to_drop(battle, target, [(user, ability)], wish) if target.status == "active" else None
        odds.append("?" if chance is None else percent(chance))
    return odds, list(filter(None, remarks))


def _effects(battle: FifthBattle, user: Creature | None, ability: FifthAbility, who: Who, wish: Wish | None) -> str:
    """Several targets go by their letters, and those whose chances are the same share an entry."""
    targets = [c for i in who.ids if (c := battle.combatants[i]).in_reach]
    words = [word for word, holds in (("fail", ability.save), ("drop", ability.damage)) if holds]
    chances: defaultdict[str, str] = defaultdict(str)
    sources: defaultdict[str, str] = defaultdict(str)
    for target in targets[:MOST_PARTS]:
        odds, remarks = _effect_on(battle, user, ability, target, wish)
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
    return f"{terms} · {_effects(trial.battle, None, spell.against(save), who, spell.wish)}"


def _use_text(battle: FifthBattle, who: int, ability: FifthAbility, named: Who | None, wish: Wish | None) -> str:
    user, named = battle.combatants[who], others_than_attacker(battle, who, ability, named) or only(who)
    targets = [c for i in named.ids if (c := battle.combatants[i]).in_reach]
    terms = ", ".join(ability_terms(ability)) or "only recorded"
    if ability.attacks:
        odds = [(c, _attacks_on(battle, [(user, ability)], c, wish)) for c in targets[:MOST_PARTS]]
        return parts_text(
            [f"{c.label} {text}" if targets[1:] else f"{text} · {terms}" for c, text in odds], len(targets)
        )
    if ability.hostile:
        return f"{_effects(battle, user, ability, named, wish)} · {terms}"
    return f"{ability.name} ({terms}) on {names_text(targets)}"


def of_use(trial: FifthTrial, who: int, usable: Usable, named: Who | None, wish: Wish | None) -> str:
    battle, ability = trial.battle, in_full(usable.ability)
    return _use_text(battle, who, ability, named, wish) + _by_hand(battle, [(battle.combatants[who], ability)])


def of_hit(trial: FifthTrial, who: Who, blow: Blow) -> str:
    """Each target as the amount alone leaves it, whatever dice come after."""
    battle = trial.battle
    if blow.damage.has_dice:
        return (
            f"{blow.damage.text} · {_effects(battle, None, FifthAbility(name='', damage=blow.damage.text), who, None)}"
        )
    parts = []
    for event in trial.play(Dice(Random(0))).events:
        if isinstance(event, Damaged):
            c = battle.combatants[event.who]
            shaken = event.amount and event.left.hp and c.condition(CONCENTRATING)
            check = f"{save_text(concentration_save(event.amount))} to concentrate" if shaken else ""
            parts.append(f"{c.name} takes {event.amount} → {vitals_text(event.left)}{_remarks(event.defences, check)}")
        elif isinstance(event, Ended):
            parts.insert(0, OUTCOME_NAMES[event.outcome])
    return parts_text(parts)


def of_next(trial: FifthTrial) -> str:
    return next_text(trial.battle, trial.battle.order)
