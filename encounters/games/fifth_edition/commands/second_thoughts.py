"""What may be said late in the fifth-edition game: which step each thing answers, and the `!` list."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from encounters.commands.line_reader import read_as
from encounters.commands.names import word
from encounters.commands.parser import Incomplete
from encounters.commands.second_thoughts import Interruption, Moment, Reroll, SecondThoughts, Thought, ThoughtKind
from encounters.games.fifth_edition.model.abilities import (
    ELEMENTS,
    REACTION_KINDS,
    REACTION_NUMBERS,
    REACTION_TITLES,
    Reaction,
    ReactionKind,
    reaction_named,
    read_reaction,
)
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.conditions import known_words
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.events import (
    Attacked,
    Cast,
    Checked,
    Countered,
    Damaged,
    DeathSaved,
    InitiativeSet,
    Saved,
)
from encounters.games.fifth_edition.model.terms import D20, condition_key
from encounters.games.fifth_edition.rules.d20 import legendary_resistance
from encounters.games.fifth_edition.rules.reactions import readies, stops
from encounters.games.fifth_edition.spells.spellbook import find_spell
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, closest, listed, unknown
from encounters.model.events import Event, Used
from encounters.model.text import name_key, unquoted

Events = Sequence[Event]
_ELEMENT = re.compile(rf"\b(?:{'|'.join(ELEMENTS)})\b")

# From a step's events, each of these finds those who could answer it, the latest first.


def _latest_first(ids: Iterable[int]) -> list[int]:
    return list(dict.fromkeys(reversed(list(ids))))


def _able(events: Events, ids: Iterable[int]) -> list[int]:
    """These, less any who were down before the step, and so could not react."""
    if not (ids := _latest_first(ids)):
        return ids
    first_blows = {event.who: event for event in reversed(events) if isinstance(event, Damaged)}
    return [who for who in ids if not (blow := first_blows.get(who)) or blow.left.hp or blow.felled]


def _hit(events: Events) -> list[int]:
    return _able(events, (e.target for e in events if isinstance(e, Attacked) and e.result != "miss"))


def _hit_or_darted(events: Events) -> list[int]:
    return _hurt(events) if any(isinstance(e, Cast) and e.darts for e in events) else _hit(events)


def _hurt(events: Events) -> list[int]:
    return _able(events, (e.who for e in events if isinstance(e, Damaged) and e.amount and e.working))


def _hurt_by_element(events: Events) -> list[int]:
    return _able(events, (e.who for e in events if isinstance(e, Damaged) and e.amount and _ELEMENT.search(e.working)))


def _users(events: Events) -> list[int]:
    users = _latest_first(e.who for e in events if isinstance(e, Used))
    return [] if users and any(isinstance(e, Countered) for e in events) else users


def _threatened(events: Events) -> list[int]:
    found = (e for e in events if isinstance(e, Attacked | Saved | Damaged))
    return _latest_first(e.target if isinstance(e, Attacked) else e.who for e in found)


def _helped_by_cover(events: Events) -> list[int]:
    failed = (e.who for e in events if isinstance(e, Saved) and e.save.score == "dex" and not e.made)
    return _latest_first([*failed, *(e.target for e in events if isinstance(e, Attacked) and e.result != "miss")])


def _last_d20s(events: Events) -> dict[int, D20]:
    rolls: dict[int, D20] = {}
    for event in reversed(events):
        if isinstance(event, Attacked | Saved | DeathSaved | Checked) and event.roll:
            rolls.setdefault(event.who, event.roll)
        elif isinstance(event, InitiativeSet) and event.roll:
            rolls.setdefault(event.initiatives[0][0], event.roll)
    return rolls


class _Occasion(NamedTuple):
    """When a reaction can be made. `words` has a place for the name."""

    finds: Callable[[Events], list[int]]
    words: str


_OCCASIONS: dict[ReactionKind, _Occasion] = {
    "shield": _Occasion(_hit_or_darted, "an attack or Magic Missile hit {}"),
    "parry": _Occasion(_hit, "an attack hit {}"),
    "halve": _Occasion(_hurt, "{} took damage"),
    "reduce": _Occasion(_hurt, "{} took damage"),
    "absorb": _Occasion(_hurt_by_element, f"{{}} took {listed(ELEMENTS)} damage"),
    "counter": _Occasion(_users, "{} used an ability"),
}


class _OwnReaction(NamedTuple):
    """A reaction that a stat block lists, and the command that makes it and pays for it."""

    name: str
    reaction: Reaction
    command: str


def _own_reactions(c: Creature) -> list[_OwnReaction]:
    abilities = (ability for ability in c.block.abilities if ability.interrupt)
    return [_OwnReaction(a.name, read_reaction(a.interrupt), f"use {c.label} {word(a.name)}") for a in abilities]


def _spell_reactions(battle: FifthBattle, c: Creature, unlisted: bool = False) -> list[_OwnReaction]:
    """The reactions on a caster's list. With `unlisted`, one who has slots and no list may cast Shield."""
    if not (casting := c.block.spellcasting):
        return []
    names = [known.name for known in casting.spells] or (["Shield"] if unlisted and casting.slots else [])
    return [
        _OwnReaction(name, read_reaction(spell.interrupt), f"cast {c.label} {word(name)}")
        for name in names
        if (spell := find_spell(battle, name)) and spell.interrupt
    ]


def _reaction_meant(battle: FifthBattle, c: Creature, words: str) -> _OwnReaction | None:
    """The reaction that some words ask for. The creature's own is meant if they give its name, or its kind."""
    own, named = _own_reactions(c) + _spell_reactions(battle, c, unlisted=True), reaction_named(words)
    for each in own:
        if name_key(each.name) == name_key(unquoted(words)) or named == (each.reaction.kind, ""):
            return each
    if not named:
        return None
    if named[0] in REACTION_NUMBERS and not named[1]:
        raise Incomplete(f"{named[0]} needs {REACTION_NUMBERS[named[0]]}, as in {named[0]} 2")
    reaction = read_as("the reaction", read_reaction, words)
    anyones = _OwnReaction(REACTION_TITLES[reaction.kind], reaction, f"react {c.label} {reaction}")
    return next((each for each in own if each.reaction == reaction), anyones)


def _stops_a_hit(events: Events, who: int, bonus: int) -> bool:
    return any(isinstance(e, Attacked) and e.target == who and stops(e.roll, e.ac, bonus) for e in events)


def _reacting(c: Creature, meant: _OwnReaction) -> Interruption:
    reaction, occasion = meant.reaction, _OCCASIONS[meant.reaction.kind]

    def answer(events: Events) -> str | None:
        if c.id not in occasion.finds(events):
            return None
        if reaction.kind == "parry" and not _stops_a_hit(events, c.id, reaction.amount):
            raise Refused(f"{reaction.amount} more AC would stop no hit on {c.name} in that step")
        return meant.command

    return Interruption(meant.name, occasion.words.format(c.name), answer)


def _rolling_again(c: Creature) -> Interruption:
    def answer(events: Events) -> Reroll | None:
        roll = _last_d20s(events).get(c.id)
        return Reroll(c.id, roll.face) if roll else None

    return Interruption(f"{c.name} rolls again", f"{c.name} rolled a d20", answer)


def _marking(c: Creature, words: str) -> Interruption:
    def answer(events: Events) -> str | None:
        return f"mark {c.label} {words}" if c.id in _threatened(events) else None

    return Interruption(words.replace('"', "").capitalize(), f"{c.name} was attacked, saved or took damage", answer)


# The kinds of the `!` list.


def _present(moment: Moment[FifthBattle], ids: Iterable[int]) -> Iterator[Creature]:
    return (c for who in ids if not (c := moment.battle.combatants[who]).removed)


def _heroes_first(moment: Moment[FifthBattle], ids: Iterable[int]) -> list[Creature]:
    return sorted(_present(moment, ids), key=lambda c: c.side != "hero")


def _thought(moment: Moment[FifthBattle], c: Creature, label: str, words: str, asks: str = "") -> Thought:
    command = f"interrupt {c.label} {words}"
    return Thought(moment.step, f"{c.name}: {label}", command, asks, f"at {moment.step}", who=(c.id,))


def _own(moment: Moment[FifthBattle]) -> Iterator[Thought]:
    for c in _present(moment, _threatened(moment.events)):
        for name, reaction, _ in _own_reactions(c) + _spell_reactions(moment.battle, c):
            futile = reaction.kind == "parry" and not _stops_a_hit(moment.events, c.id, reaction.amount)
            if not futile and c.id in _OCCASIONS[reaction.kind].finds(moment.events):
                yield _thought(moment, c, name, word(name))


def _of_heroes(kind: ReactionKind, moment: Moment[FifthBattle]) -> Iterator[Thought]:
    """A hero's sheet is its player's, so any hero may have any of these."""
    for c in _present(moment, _OCCASIONS[kind].finds(moment.events)):
        if c.side == "hero":
            yield _thought(moment, c, REACTION_TITLES[kind], kind, REACTION_NUMBERS.get(kind, ""))


def _shields(moment: Moment[FifthBattle]) -> Iterator[Thought]:
    """Of several who were hit, the likeliest caster is one whom it would save."""
    thoughts, bonus = _of_heroes("shield", moment), known_words(moment.battle.opening.words)["shield"].effect.ac
    yield from sorted(thoughts, key=lambda thought: not _stops_a_hit(moment.events, thought.who[0], bonus))


def _countering(moment: Moment[FifthBattle]) -> Iterator[Thought]:
    for c in _present(moment, _users(moment.events)):
        name = next(event.name for event in moment.events if isinstance(event, Used) and event.who == c.id)
        yield _thought(moment, c, f"{name} is countered", "counter")


def _cover(moment: Moment[FifthBattle]) -> Iterator[Thought]:
    for c in _heroes_first(moment, _helped_by_cover(moment.events)):
        for cover in "half cover", "three-quarters cover":
            yield _thought(moment, c, cover, word(cover))


def _rerolls(moment: Moment[FifthBattle]) -> Iterator[Thought]:
    for c in _heroes_first(moment, _last_d20s(moment.events)):
        yield _thought(moment, c, "the d20 again", "reroll")


def _condition(moment: Moment[FifthBattle]) -> Iterator[Thought]:
    if _threatened(moment.events):
        yield Thought(moment.step, "A forgotten condition", begins="mark")


def _resisting(moment: Moment[FifthBattle]) -> Iterator[Thought]:
    failed = dict.fromkeys(event.who for event in moment.events if isinstance(event, Saved) and not event.made)
    for c in _present(moment, failed):
        if c.side == "foe" and (reserve := legendary_resistance(c)) and c.left(reserve):
            hint = f"{c.name} failed a save. {{key}} makes it, by legendary resistance ({c.left(reserve)} left)."
            command = f"insert {moment.step} resist {c.label}"
            yield Thought(moment.step, f"{c.name}: legendary resistance", command, who=(c.id,), hint=hint)


class FifthSecondThoughts(SecondThoughts[FifthBattle]):
    kinds = (
        ThoughtKind("o", _own),
        ThoughtKind("l", _resisting, at_once=True),
        ThoughtKind("s", _shields, far=True),
        ThoughtKind("a", partial(_of_heroes, "absorb")),
        ThoughtKind("u", partial(_of_heroes, "halve")),
        ThoughtKind("x", _countering),
        ThoughtKind("v", _cover),
        ThoughtKind("r", _rerolls),
        ThoughtKind("p", partial(_of_heroes, "parry")),
        ThoughtKind("d", partial(_of_heroes, "reduce")),
        ThoughtKind("c", _condition),
    )

    def words(self, c: Combatant) -> Sequence[str]:
        assert isinstance(c, Creature)
        return *(word(own.name) for own in _own_reactions(c)), *REACTION_KINDS, "reroll"

    def interruption(self, battle: FifthBattle, who: int, words: str) -> Interruption:
        c = battle.combatants[who]
        if words.lower() == "reroll":
            return _rolling_again(c)
        if name_key(unquoted(words)) == "counterspell":
            raise Refused("name the one who is countered, and not the one who counters: interrupt ONE counter")
        is_known_word = condition_key(unquoted(words)) in known_words(battle.opening.words)
        # No reaction has terms, and a known word such as `shield of faith` may start like one.
        is_condition = "=" in words or (" " in words and is_known_word)
        if not is_condition and (meant := _reaction_meant(battle, c, words)):
            return _reacting(c, meant)
        # A bare word that no rule knows would change nothing, so one that is nearly a reaction is a slip.
        near = closest(words, (*REACTION_KINDS, "reroll"), cutoff=0.8)
        if near and " " not in words and not is_known_word:
            raise Refused(unknown("reaction", words, [near]))
        return _marking(c, words)

    def waits_for_next(self, events: Events) -> bool:
        return readies(events)
