"""Who is in the battle: arrivals, removals, hiding and surrender; and the GM's notes."""

from collections import Counter

from encounters.model import limits
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant, StatBlock
from encounters.model.errors import Refused
from encounters.model.events.roster import Hid, Joined, Noted, Removed, StatusChanged
from encounters.model.terms import Frozen
from encounters.model.text import name_key, split_number
from encounters.rules.endings import reopen
from encounters.rules.objections import anyone, unless_active, unless_foe
from encounters.rules.play import Play, Who


def _names_for(battle: Battle, stem: str, count: int) -> list[str]:
    """Numbering goes on from the highest ever used; a first arrival alone gets no number."""
    used = list(dict.fromkeys(naming.name for naming in battle.namings))
    taken, key = set(map(name_key, used)), name_key(stem)
    if count == 1 and key not in taken and all(name_key(split_number(name)[0]) != key for name in used):
        return [stem]
    if key in taken and all(name_key(c.entrant.block.name) != key for c in battle.combatants):
        stem = split_number(stem)[0]
        key = name_key(stem)
    numbers = [number or 0 for base, number in map(split_number, used) if name_key(base) == key]
    number, names = max([*numbers, int(key in taken)]), list[str]()
    while len(names) < count:
        number += 1
        if name_key(f"{stem} {number}") not in taken:
            names.append(f"{stem} {number}")
    return names


class Arrival(Frozen, frozen=True):
    """So many of a kind, to be numbered on from `name`."""

    block: StatBlock
    name: str
    count: int = 1
    hidden: bool = False


def add(play: Play, arrival: Arrival) -> None:
    battle, block = play.battle, arrival.block
    if len(battle.combatants) + arrival.count > limits.COMBATANTS:
        raise Refused(f"a battle holds at most {limits.COMBATANTS:,} combatants")
    names = _names_for(battle, arrival.name, arrival.count)
    play.record(Joined(tuple(block.entrant(name, name_key(name), arrival.hidden) for name in names)))
    if block.side == "foe" and battle.outcome:
        reopen(play)
    play.rules.arrived(play, play.battle.combatants[len(battle.combatants) :])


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
    stems = Counter(split_number(foe.name)[0] for foe in foes)
    for foe in foes:
        play.reveal(foe, company=stems[split_number(foe.name)[0]] > 1)


def surrender(play: Play, who: Who) -> None:
    for foe in play.each(who, lambda c: unless_foe(c) or unless_active(c)):
        play.reveal(foe)
        play.record(StatusChanged(foe.id, "surrendered"))


def note(play: Play, text: str) -> None:
    play.record(Noted(text))
