"""The fifth-edition game's terms and arithmetic, as words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from encounters.dice.notation import face_text
from encounters.games.fifth_edition.model.abilities import FifthAbility, in_full
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.conditions import WEAPONS, Effect, TimedCondition, standard_effect
from encounters.games.fifth_edition.model.creature import Creature, Vitals
from encounters.games.fifth_edition.model.events import Tallied
from encounters.games.fifth_edition.model.stats import Regeneration
from encounters.games.fifth_edition.model.terms import D20, SCORES, Save
from encounters.model.abilities import Ability, Condition
from encounters.model.errors import listed
from encounters.model.text import counted, runs_of
from encounters.view_models.formatting import condition_text, cure_terms


def d20_text(roll: D20) -> str:
    """`[14]~[3]~+6 = 20`: the faces, of which one may be dropped, and the bonus."""
    if roll.announced:
        total = f"total {face_text(roll.total - roll.added, True)}"
        return f"{total}{roll.working} = {roll.total}" if roll.working else total
    faces = roll.faces or (roll.face,)
    kept = faces.index(roll.face) if roll.face in faces else 0
    shown = [face_text(face, roll.typed) for face in faces]
    dice = "".join(text if i == kept else f"~{text}~" for i, text in enumerate(shown))
    bonus = (f"{roll.bonus:+}" if roll.bonus else "") + roll.working
    return f"{dice}{bonus} = {roll.total}" if bonus else dice


def names_text(creatures: Iterable[Creature], most: int = 4) -> str:
    return listed(runs_of(c.name for c in creatures), "and", most)


def repeats_text(names: Iterable[str]) -> list[str]:
    """Each name once, as in `Bite` and `Claw ×2`."""
    return [name if times == 1 else f"{name} ×{times}" for name, times in Counter(names).items()]


def save_text(save: Save) -> str:
    return f"{save.score.capitalize()} {save.dc}"


def turn_text(group: Iterable[Creature]) -> str:
    return f"{names_text(group)}'s turn"


def death_saves_text(left: Vitals) -> str:
    """`✓✓· ✗··`."""
    return f"{'✓' * min(3, left.successes):·<3} {'✗' * min(3, left.failures):·<3}"


def death_saves_in_words(left: Vitals) -> str:
    return f"{left.successes} made, {left.failures} failed"


def standing_text(left: Vitals, undying: bool = False) -> str:
    """The word for someone who is not active."""
    if left.status != "down" or undying:
        return left.status
    return "stable" if left.stable else "dying"


def vitals_text(left: Vitals, most: int | None = None, undying: bool = False) -> str:
    """`17/24 HP`, `17 HP, 5 temp` or `dying ✓·· ···`."""
    parts = [f"{left.hp}/{most} HP" if most else f"{left.hp} HP"] if left.hp else []
    if left.status != "active":
        saves = f" {death_saves_text(left)}" if left.status == "down" and (left.successes or left.failures) else ""
        parts.append(standing_text(left, undying) + saves)
    if left.temp and left.status != "dead":
        parts.append(f"{left.temp} temp")
    return ", ".join(parts)


def tally_text(event: Tallied, c: Creature) -> str:
    """`Mira: 3 of 8 hit, 17 damage → 7 HP`."""
    harm = f", {event.damage} damage → {vitals_text(event.left, undying=c.undying)}" if event.hits else ""
    return f"{c.name}: {event.hits} of {event.attacks} hit{harm}"


def regeneration_text(regeneration: Regeneration) -> str:
    unless = f" unless {listed(regeneration.unless)}" if regeneration.unless else ""
    return f"{regeneration.hp}{unless}" + (", even from 0 HP" if regeneration.undying else "")


def _name_of(battle: FifthBattle | None, who: int | str) -> str:
    if isinstance(who, str):
        return who
    return battle.combatants[who].name if battle and who < len(battle.combatants) else "someone"


_ROLL_NAMES: dict[str, str] = {
    "against": "attacks against them",
    **{score: f"{score.capitalize()} saves" for score in SCORES},
}


def _kinds_text(kinds: Sequence[str]) -> str:
    if set(WEAPONS) <= set(kinds):
        kinds = ["weapons", *(kind for kind in kinds if kind not in WEAPONS)]
    return listed(kinds, "and")


def _effect_terms(effect: Effect) -> list[str]:
    """What an effect does, in words."""
    terms = [f"{effect.ac:+} AC"] if effect.ac else []
    terms += [f"{bonus:+} on {score.capitalize()} saves" for score, bonus in effect.saves]
    defences = ("resists", effect.resist), ("immune to", effect.immune), ("vulnerable to", effect.vulnerable)
    terms += [f"{lead} {_kinds_text(kinds)}" for lead, kinds in defences if kinds]
    for lead, rolls in ("advantage", effect.adv), ("disadvantage", effect.dis):
        if rolls:
            terms.append(f"{lead} on {listed((_ROLL_NAMES.get(roll, roll) for roll in rolls), 'and')}")
    return [*terms, "evasion"] if effect.evasion else terms


def timed_text(condition: Condition, battle: FifthBattle | None = None) -> str:
    """A condition, with what it does and all that ends it."""
    if not isinstance(condition, TimedCondition):
        return condition_text(condition)
    terms = [f"{save_text(condition.half)} halves"] if condition.half else []
    if condition.at == "end":
        terms.append("as their turn ends")
    terms += [term for term in _effect_terms(condition.effect) if term != condition.name]
    if condition.ends:
        whose = "their" if condition.of == "" else f"{_name_of(battle, condition.of)}'s"
        terms.append(f"until {whose} turn {condition.ends}s")
    # Lasting until a rest needs saying only once.
    shown = replace(condition, lasting=False) if condition.until else condition
    return condition_text(shown, terms + _other_endings(condition, battle))


def _other_endings(condition: TimedCondition, battle: FifthBattle | None) -> list[str]:
    terms = [f"{save_text(condition.save)} ends"] if condition.save else []
    if condition.by != "":
        terms.append(f"held by {_name_of(battle, condition.by)}")
    if condition.source != "":
        terms.append(f"from {_name_of(battle, condition.source)}")
    if condition.escape:
        terms.append(f"escape DC {condition.escape}")
    if condition.until:
        terms.append("until a long rest")
    return terms


def promise_text(condition: TimedCondition, battle: FifthBattle, bearer: str) -> str:
    """What a condition will do: `+5 AC until Osric's next turn`. `bearer` is whose it is, as in `Osric's`."""
    if condition.level:
        penalty = condition.level * standard_effect(condition.name).per_level
        return f"{penalty:+} on every d20, at level {condition.level}"
    does = [f"{condition.modifier_text} on attacks and saves"] if condition.modifier_text else []
    does += _effect_terms(condition.effect)
    when = f"as {bearer} turn {condition.at or 'start'}s"
    if condition.damage:
        halves = f" ({save_text(condition.half)} halves)" if condition.half else ""
        does.append(f"{condition.damage} damage {when}{halves}")
    if condition.heal:
        does.append(f"heals {condition.heal} {when}")
    lasts = [f"for {counted(condition.rounds, 'round')}"] if condition.rounds else []
    if condition.ends:
        whose = bearer if condition.of == "" else f"{_name_of(battle, condition.of)}'s"
        lasts.append(f"until {whose} next turn" + (" ends" if condition.ends == "end" else ""))
    parts = [f"{', '.join(does)} {' or '.join(lasts)}".strip(), *_other_endings(condition, battle)]
    if condition.lasting and not condition.until:
        parts.append("lasting")
    if condition.secret:
        parts.append("secret")
    return ", ".join(filter(None, parts))


def by_hand_text(unread: str) -> str:
    return f"by hand: {' '.join(unread.splitlines())}"


def marked_text(ability: FifthAbility) -> str:
    """An ability's text, with a mark before each sentence that is unread."""
    text = ability.text
    for sentence in dict.fromkeys(ability.unread.splitlines()):
        marked = f"[by hand] {sentence}"
        text = text.replace(sentence, marked) if sentence in text else f"{text} {marked}".strip()
    return text


def ability_terms(ability: Ability) -> list[str]:
    """An ability's numbers."""
    ability, terms = in_full(ability), []
    if ability.multiattack:
        return repeats_text(ability.multiattack)
    if ability.attack is not None:
        terms.append(f"{ability.attack:+}" + (" ranged" if ability.range == "ranged" else ""))
    if ability.save:
        terms.append(f"{save_text(ability.save)} save")
    if ability.damage:
        terms.append(ability.damage + (" or half" if ability.half else ""))
    if ability.interrupt:
        terms.append(ability.interrupt)
    if ability.drain:
        terms.append("drains the maximum" + ("" if ability.drain == "yes" else f" by the {ability.drain}"))
    if ability.heal:
        terms.append(f"heals {ability.heal}")
    terms += cure_terms(ability)
    terms += map(timed_text, ability.conditions)
    if ability.on_hit:
        save, *effects = ability_terms(ability.on_hit)
        terms.append(f"then {save}" + (f" or {', '.join(effects)}" if effects else ""))
    return terms
