"""Conditions: what each does, when it ends, and the words that are known by name."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import yaml
from msgspec.structs import replace

from encounters.files.document import LOADER
from encounters.games.fifth_edition.model.spells import Sustained
from encounters.games.fifth_edition.model.terms import SCORES, Save, Score, condition_key
from encounters.model.abilities import Condition
from encounters.model.terms import Count, Frozen, Id, Rating, changes

# What `adv=` and `dis=` take. `against` is attacks on the bearer, and an ability is that save.
ROLLS = ("attacks", "against", "saves", *SCORES, "concentration", "checks", "initiative")
WEAPONS = ("bludgeoning", "piercing", "slashing")
FATAL_LEVEL = 6


class Effect(Frozen, frozen=True, omit_defaults=True):
    """`immune` holds damage types and conditions.

    Beside `ROLLS`, the bundled file's `adv` and `dis` may hold `melee` or `ranged`, for such attacks on the bearer,
    and `others`, for the bearer's attacks on anyone but whom the condition is from.
    """

    ac: Rating = 0
    saves: tuple[tuple[Score, Rating], ...] = ()
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    adv: tuple[str, ...] = ()
    dis: tuple[str, ...] = ()
    evasion: bool = False

    # Only the bundled file gives the rest.
    # A condition replaces any other of its family.
    family: str = ""
    incapacitates: bool = False
    # The saves that are failed with no die.
    fails: tuple[Score, ...] = ()
    # Any melee hit on the bearer is critical.
    helpless: bool = False
    # The conditions under which it does nothing.
    unless: tuple[str, ...] = ()
    # The conditions that are marked with it, and outlast it.
    brings: tuple[str, ...] = ()
    # If it has levels, what each adds to every d20.
    per_level: Rating = 0

    def as_terms(self) -> dict[str, str]:
        """As `mark` takes them. An empty value means that the term is not set."""
        lists = {term: ",".join(getattr(self, term)) for term in ("resist", "immune", "vulnerable", "adv", "dis")}
        saves: dict[str, str] = {score: f"{bonus:+}" for score, bonus in self.saves}
        return {"ac": f"{self.ac:+}" if self.ac else "", **saves, **lists, "evasion": "yes" if self.evasion else ""}


NO_EFFECT = Effect()

# How each term is typed to take away what a word would bring.
_CLEARING_VALUES = {
    **dict.fromkeys(("ac", *SCORES), "0"),
    **dict.fromkeys(("resist", "immune", "vulnerable", "adv", "dis"), "none"),
    **dict.fromkeys(("evasion", "secret", "lasting"), "no"),
}


class TimedCondition(Condition, frozen=True):
    """A condition of this game. `of`, `by` and `source` hold names in a file, and ids once someone has it.

    `clock` is whose turns count its rounds. An empty `of` or `clock` means the bearer.
    `due` means that it ends with the turn that is under way.
    Its `dice`, such as `+1d4`, are a modifier that is rolled each time.
    `half` is a save against its damage, and `at` the end of the bearer's turn at which it acts.
    """

    ends: Literal["", "start", "end"] = ""
    of: Id | str = ""
    save: Save | None = None
    by: Id | str = ""
    clock: Id | None = None
    due: bool = False
    dice: str = ""
    effect: Effect = NO_EFFECT
    half: Save | None = None
    at: Literal["", "start", "end"] = ""
    source: Id | str = ""
    escape: Rating = 0
    # With `rest`, it is `lasting` until a long rest.
    until: Literal["", "rest"] = ""
    level: Count = 0
    # The terms that were typed as nothing, such as `ac=0`, so that its word does not bring them.
    cleared: tuple[str, ...] = ()
    # What one who is `concentrating` has cast.
    spell: Sustained | None = None

    def __post_init__(self) -> None:
        if self.of != "" and not self.ends:
            raise ValueError("has of=, which says whose turn ends it; add ends=start or ends=end")
        if self.dice and self.modifier:
            raise ValueError(f"has two modifiers; join them, as in {self.dice}{self.modifier:+}")

    @property
    def modifier_text(self) -> str:
        if self.level:
            return str(self.level)
        return self.dice or super().modifier_text

    @property
    def short_text(self) -> str:
        if self.level:
            return f"{self.name} {self.level}"
        return f"{self.name} DC {self.escape}" if self.escape else super().short_text

    @property
    def timed(self) -> bool:
        return bool(self.rounds or self.ends or self.save or self.by != "" or self.source != "")

    def acts_at(self, moment: str) -> bool:
        """Whether it deals damage or heals at the `start` or the `end` of its bearer's turn."""
        return bool(self.damage or self.heal) and (self.at or "start") == moment

    def waits_for(self, bearer: int) -> int | None:
        """Whose turn ends it."""
        if not self.ends:
            return None
        return self.of if isinstance(self.of, int) else bearer

    def counted_by(self, bearer: int) -> int | None:
        """Whose turns count its rounds."""
        if not self.rounds:
            return None
        return bearer if self.clock is None else self.clock

    def own_terms(self) -> dict[str, str]:
        save, half = (f"{each.score}:{each.dc}" if each else "" for each in (self.save, self.half))
        return {
            **self.effect.as_terms(),
            **{term: _CLEARING_VALUES[term] for term in self.cleared if term in _CLEARING_VALUES},
            "half": half,
            "at": self.at,
            "ends": self.ends,
            "of": str(self.of),
            "save": save,
            "by": str(self.by),
            "from": str(self.source),
            "escape": str(self.escape or ""),
            "until": self.until,
        }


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
    """A word's effect, less the terms that were `cleared`, with the typed ones over it."""
    terms = {term: value for term, value in changes(word, NO_EFFECT).items() if term not in cleared}
    terms |= changes(typed, NO_EFFECT)
    bonuses = {score: bonus for score, bonus in word.saves if score not in cleared} | dict(typed.saves)
    terms["saves"] = tuple([(score, bonuses[score]) for score in SCORES if score in bonuses])
    return Effect(**terms)


def with_its_word(typed: TimedCondition, own: tuple[TimedCondition, ...]) -> TimedCondition:
    """A condition with the terms that its name brings. What is typed wins, term by term."""
    word = known_words(own).get(condition_key(typed.name))
    if not word:
        return typed
    cleared = typed.cleared
    # After a word that adds to AC, a bare number is that bonus, as in `shield +3`.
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
