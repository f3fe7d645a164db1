"""The conditions that are known by name: those of the bundled file, and those that a campaign or an encounter adds."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import yaml
from msgspec.structs import replace

from encounters.files.document import LOADER
from encounters.games.fifth_edition.abilities import TimedCondition
from encounters.games.fifth_edition.effects import NO_EFFECT, Effect
from encounters.games.fifth_edition.terms import SCORES, condition_key
from encounters.model.terms import Frozen, changes


class _Bundled(Frozen, frozen=True):
    standard: dict[str, Effect]
    words: tuple[TimedCondition, ...]


@cache
def _bundled() -> _Bundled:
    return msgspec.convert(yaml.load(Path(__file__).with_name("conditions.yaml").read_bytes(), LOADER), _Bundled)


def standard_effect(name: str) -> Effect:
    """What the rules say that a condition of this name does."""
    return _bundled().standard.get(condition_key(name), NO_EFFECT)


@lru_cache(maxsize=16)
def known_words(own: tuple[TimedCondition, ...]) -> dict[str, TimedCondition]:
    """The bundled words and a file's `own`, by key. One that is written anew stays in its family."""
    words = {condition_key(word.name): word for word in _bundled().words}
    for word in own:
        key = condition_key(word.name)
        family = words[key].effect.family if key in words else ""
        words[key] = replace(word, effect=replace(word.effect, family=family))
    return words


def _effect_over(word: Effect, typed: Effect, cleared: Sequence[str]) -> Effect:
    bonuses = {score: bonus for score, bonus in word.saves if score not in cleared} | dict(typed.saves)
    kept = {term: value for term, value in changes(word, NO_EFFECT).items() if term not in cleared}
    saves = tuple([(score, bonuses[score]) for score in SCORES if score in bonuses])
    return replace(Effect(**(kept | changes(typed, NO_EFFECT))), saves=saves)


def with_its_word(typed: TimedCondition, own: tuple[TimedCondition, ...]) -> TimedCondition:
    """A condition with the terms that its name brings. What is typed wins, term by term."""
    word = known_words(own).get(condition_key(typed.name))
    if not word:
        return typed
    cleared = typed.cleared
    if word.effect.ac and typed.modifier and not typed.effect.ac:
        typed = replace(typed, modifier=0, effect=replace(typed.effect, ac=typed.modifier))
    brought = [
        term for term in ("damage", "heal", "half", "at", "escape", "until", "secret", "lasting") if term not in cleared
    ]
    if not (typed.modifier or typed.dice or "modifier" in cleared):
        brought += "modifier", "dice"
    if not typed.timed:
        brought += "rounds", "ends", "save"
    terms = {term: getattr(typed, term) or getattr(word, term) for term in brought}
    return replace(typed, effect=_effect_over(word.effect, typed.effect, cleared), **terms)


def everlasting(always: Iterable[TimedCondition], own: tuple[TimedCondition, ...]) -> tuple[TimedCondition, ...]:
    """A stat block's `always`, with the terms of their words and none of their endings."""
    return tuple([replace(with_its_word(c, own), rounds=None, ends="", save=None) for c in always])


class InForce(NamedTuple):
    """An effect, and the condition that gives it."""

    condition: TimedCondition
    effect: Effect

    @property
    def name(self) -> str:
        return self.condition.name


@lru_cache(maxsize=1024)
def in_force(conditions: tuple[TimedCondition, ...]) -> tuple[InForce, ...]:
    """The effects of one bearer's conditions, less any that another of them suspends."""
    given = [InForce(c, e) for c in conditions for e in (standard_effect(c.name), c.effect) if e != NO_EFFECT]
    states = {condition_key(c.name) for c in conditions}
    if any(effect.incapacitates for _, effect in given):
        states.add("incapacitated")
    immune = {name for _, effect in given for name in effect.immune}
    held = [each for each in given if condition_key(each.name) not in immune]
    return tuple([each for each in held if states.isdisjoint(each.effect.unless)])
