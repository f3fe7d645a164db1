"""The fifth-edition game's terms and arithmetic, as words."""

from collections import Counter
from collections.abc import Iterable

from encounters.dice.notation import face_text
from encounters.games.fifth_edition.abilities import FifthAbility, TimedCondition, in_full
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Creature, Vitals
from encounters.games.fifth_edition.events import D20
from encounters.games.fifth_edition.terms import Save
from encounters.model.abilities import Ability, Condition
from encounters.model.errors import listed
from encounters.model.text import split_number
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


def runs_of(names: Iterable[str]) -> list[str]:
    """Names, with each run such as Goblin 1, Goblin 2 and Goblin 3 as `Goblin 1-3`."""
    runs: list[tuple[str, list[int]]] = []
    for stem, number in map(split_number, names):
        if number is None:
            runs.append((stem, []))
        elif runs and runs[-1][0] == stem and runs[-1][1][-1:] == [number - 1]:
            runs[-1][1].append(number)
        else:
            runs.append((stem, [number]))
    return [_run_text(stem, numbers) for stem, numbers in runs]


def _run_text(stem: str, numbers: list[int]) -> str:
    if len(numbers) > 1:
        return f"{stem} {numbers[0]}-{numbers[-1]}"
    return f"{stem} {numbers[0]}" if numbers else stem


def names_text(creatures: Iterable[Creature], most: int = 4) -> str:
    return listed(runs_of(c.name for c in creatures), "and", most)


def save_text(save: Save) -> str:
    return f"{save.score.capitalize()} {save.dc}"


def death_saves_text(left: Vitals) -> str:
    """`✓✓· ✗··`."""
    return f"{'✓' * min(3, left.successes):·<3} {'✗' * min(3, left.failures):·<3}"


def standing_text(left: Vitals) -> str:
    """The word for someone who is not active."""
    if left.status != "down":
        return left.status
    return "stable" if left.stable else "dying"


def vitals_text(left: Vitals, most: int | None = None) -> str:
    """`17/24 HP`, `17 HP, 5 temp` or `dying ✓·· ···`."""
    parts = [f"{left.hp}/{most} HP" if most else f"{left.hp} HP"] if left.hp else []
    if left.status != "active":
        saves = f" {death_saves_text(left)}" if left.status == "down" and (left.successes or left.failures) else ""
        parts.append(standing_text(left) + saves)
    if left.temp and left.status != "dead":
        parts.append(f"{left.temp} temp")
    return ", ".join(parts)


def _name_of(battle: FifthBattle | None, who: int | str) -> str:
    if isinstance(who, str):
        return who
    return battle.combatants[who].name if battle and who < len(battle.combatants) else "someone"


def timed_text(condition: Condition, battle: FifthBattle | None = None) -> str:
    """A condition, with all that ends it."""
    if not isinstance(condition, TimedCondition):
        return condition_text(condition)
    terms = []
    if condition.ends:
        whose = "its" if condition.of == "" else f"{_name_of(battle, condition.of)}'s"
        terms.append(f"until {whose} turn {condition.ends}s")
    if condition.save:
        terms.append(f"{save_text(condition.save)} ends")
    if condition.by != "":
        terms.append(f"held by {_name_of(battle, condition.by)}")
    return condition_text(condition, terms)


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
        return [name if times == 1 else f"{name} ×{times}" for name, times in Counter(ability.multiattack).items()]
    if ability.attack is not None:
        terms.append(f"{ability.attack:+}" + (" ranged" if ability.range == "ranged" else ""))
    if ability.save:
        terms.append(f"{save_text(ability.save)} save")
    if ability.damage:
        terms.append(ability.damage + (" or half" if ability.half else ""))
    if ability.heal:
        terms.append(f"heals {ability.heal}")
    terms += cure_terms(ability)
    terms += map(timed_text, ability.conditions)
    if ability.on_hit:
        save, *effects = ability_terms(ability.on_hit)
        terms.append(f"then {save}" + (f" or {', '.join(effects)}" if effects else ""))
    return terms
