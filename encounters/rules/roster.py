"""Who is in the battle: arrivals, removals, hiding and surrender; and the GM's notes."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from encounters.dice.notation import Notation, parse_dice
from encounters.dice.source import Dice
from encounters.model import limits
from encounters.model.battle import Battle, Opening, WrittenFoes
from encounters.model.combatant import Combatant, Entrant, StatBlock
from encounters.model.errors import Refused
from encounters.model.events import AliasSet, Hid, Joined, Noted, Removed, StatusChanged
from encounters.model.terms import Frozen
from encounters.model.text import name_key, split_number
from encounters.rules.amounts import roll_amount
from encounters.rules.carry_over import unhurt
from encounters.rules.endings import reopen
from encounters.rules.objections import anyone, unless_active, unless_foe
from encounters.rules.play import Play, Who


def _names_for(battle: Battle, stem: str, count: int) -> list[str]:
    """Numbering goes on from the highest ever used; a first arrival alone gets no number."""
    used = {naming.name for naming in battle.namings if not naming.is_alias}
    taken, key = set(map(name_key, used)), name_key(stem)
    is_first = key not in taken and all(name_key(split_number(name)[0]) != key for name in used)
    if count == 1 and is_first:
        return [stem]
    # If `Bandit 2` is a combatant's name and not a kind's, the next is `Bandit 3`, not `Bandit 2 2`.
    if key in taken and all(name_key(c.entrant.block.name) != key for c in battle.combatants):
        stem = split_number(stem)[0]
        key = name_key(stem)
    numbers = [number or 0 for base, number in map(split_number, used) if name_key(base) == key]
    # One who has the bare name counts as the first.
    number = max([*numbers, 1 if key in taken else 0])
    names: list[str] = []
    while len(names) < count:
        number += 1
        if name_key(f"{stem} {number}") not in taken:
            names.append(f"{stem} {number}")
    return names


Op = TypeVar("Op", bound=Opening)


class Arrival(Frozen, frozen=True):
    """So many of a kind, to be numbered on from `name`. Those of a wave come `ready`, with their dice rolled."""

    block: StatBlock
    name: str
    count: Notation
    hidden: bool = False
    ready: tuple[Entrant, ...] = ()
    summoner: int | None = None


def rolled_for(block: StatBlock, roll: Callable[[Notation, str], int]) -> StatBlock:
    """The block of one arrival: its kind's, with any dice in it rolled."""
    totals = {field: roll(parse_dice(dice), field) for field, dice in block.rolled}
    return block.with_rolls(totals) if totals else block


def rolled_afresh(opening: Op, dice: Dice) -> Op:
    """For a forecast, an opening whose foes have their counts and blocks rolled again. They are not numbered."""
    if not opening.unrolled:
        return opening
    entrants = [entrant for entrant in opening.entrants if entrant.block.side == "hero"]
    for foes in opening.unrolled:
        count = parse_dice(foes.count).total(dice)
        room = limits.COMBATANTS - len(entrants)
        for _ in range(min(count, room)):
            block = rolled_for(foes.block, lambda notation, _: notation.total(dice))
            entrants.append(block.entrant(foes.block.name, "", foes.hidden))
    return replace(opening, entrants=tuple(entrants))


def with_waves(opening: Op) -> Op | None:
    """For judging its difficulty, an opening with every wave there from the start. None if it has no waves."""
    waves = [foe for wave in opening.waves for foe in wave.entrants]
    if not waves:
        return None
    unrolled = opening.unrolled and (*opening.unrolled, *(WrittenFoes(foe.block, "1", foe.hidden) for foe in waves))
    entrants = (*opening.entrants, *waves)[: limits.COMBATANTS]
    return replace(opening, entrants=entrants, waves=(), unrolled=unrolled)


def variants(opening: Opening) -> dict[str, Battle]:
    """The battles to forecast for an encounter, by name: as it would start now, and any that are worth comparing."""
    openings = {"As it is": opening, "Rested": unhurt(opening), "Waves": with_waves(opening)}
    return {name: each.begin() for name, each in openings.items() if each}


def _one_of(arrival: Arrival, roll: Callable[[Notation, str], int]) -> Entrant:
    return replace(rolled_for(arrival.block, roll).entrant("", "", arrival.hidden), summoner=arrival.summoner)


def add(play: Play, arrivals: Sequence[Arrival]) -> None:
    before = play.battle
    # All arrive in one event. Until then, this copy holds the earlier ones, so that the later are numbered on.
    battle = before
    roll = partial(roll_amount, play)
    entrants: list[Entrant] = []
    for arrival in arrivals:
        count = roll(arrival.count, "how many")
        if len(battle.combatants) + count > limits.COMBATANTS:
            raise Refused(f"a battle holds at most {limits.COMBATANTS:,} combatants")
        names = _names_for(battle, arrival.name, count)
        unnamed = arrival.ready or [_one_of(arrival, roll).placed(place) for place in range(count)]
        group = [replace(entrant, name=name, key=name_key(name)) for entrant, name in zip(unnamed, names, strict=True)]
        battle = battle.joined_by(tuple(group))
        entrants += group
    if not entrants:
        return
    play.record(Joined(tuple(entrants)))
    if before.outcome and any(entrant.block.side == "foe" for entrant in entrants):
        reopen(play)
    play.rules.arrived(play, play.battle.combatants[len(before.combatants) :])


def remove(play: Play, who: Who) -> None:
    for combatant in play.each(who, anyone):
        play.rules.removing(play, combatant)
        play.record(Removed(combatant.id))


def hide(play: Play, who: Who) -> None:
    def objection(c: Combatant) -> str | None:
        return unless_foe(c) or unless_active(c) or (f"{c.name} is hidden already" if c.hidden else None)

    for foe in play.each(who, objection):
        play.record(Hid(foe.id))


def show(play: Play, who: Who) -> None:
    foes = play.each(who, lambda c: None if c.hidden else f"{c.name} is not hidden; pick one who is")
    stems = Counter(foe.shown_stem for foe in foes)
    for foe in foes:
        play.reveal(foe, company=stems[foe.shown_stem] > 1)


def unmask(play: Play, who: Who) -> None:
    for c in play.each(who, lambda c: None if c.alias else f"{c.name} has no alias; players know its name"):
        play.record(AliasSet(c.id))


def surrender(play: Play, who: Who) -> None:
    for foe in play.each(who, lambda c: unless_foe(c) or unless_active(c)):
        play.reveal(foe)
        play.record(StatusChanged(foe.id, "surrendered"))


def note(play: Play, text: str) -> None:
    play.record(Noted(text))
