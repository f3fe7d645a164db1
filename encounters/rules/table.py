"""What else happens at a table: arrivals, hiding, surrender, conditions and notes."""

from collections import Counter

from encounters.model import limits
from encounters.model.battle import Battle
from encounters.model.combatant import Block, Combatant, Condition, Entrant
from encounters.model.errors import Refused, quoted, unknown
from encounters.model.events import Hid, Joined, Marked, Noted, Removed, Revived, StatusChanged, Unmarked
from encounters.model.text import name_key, split_number
from encounters.rules.play import Play, Who, anyone, unless_active, unless_foe
from encounters.rules.rounds import reopen

COMMON_CONDITIONS = (
    "prone",
    "blinded",
    "stunned",
    "frightened",
    "grappled",
    "entangled",
    "asleep",
    "charmed",
    "invisible",
    "weakened",
    "hasted",
    "distracted",
    "poisoned",
    "burning",
    "blessed",
    "slowed",
)


def _names_for(battle: Battle, stem: str, count: int) -> list[str]:
    """Numbering goes on from the highest ever used; a first arrival alone gets no number."""
    used = [*(c.name for c in battle.combatants), *battle.former_names]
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


def add(play: Play, block: Block, name: str, count: int, hidden: bool) -> None:
    battle = play.battle
    if len(battle.combatants) + count > limits.COMBATANTS:
        raise Refused(f"a battle holds at most {limits.COMBATANTS:,} combatants")
    play.record(Joined(tuple(Entrant(n, name_key(n), block, hidden) for n in _names_for(battle, name, count))))
    if block.side == "foe" and battle.outcome:
        reopen(play)


def remove(play: Play, who: Who) -> None:
    for combatant in play.each(who, anyone):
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


def revive(play: Play, who: Who) -> None:
    def objection(c: Combatant) -> str | None:
        return f"{c.name} is active and has no wounds" if c.status == "active" and not c.wounds else None

    for c in play.each(who, objection):
        play.record(Revived(c.id, c.agility, c.endurance, 0, "active"))


def _borne(combatant: Combatant, name: str) -> str | None:
    """The bearer's own spelling of a condition."""
    return next((c.name for c in combatant.conditions if name_key(c.name) == name_key(name)), None)


def mark(play: Play, who: Who, name: str, rounds: int | None, modifier: int | None) -> None:
    name = name.lower() if name.lower() in COMMON_CONDITIONS else name
    for c in play.each(who, anyone):
        play.record(Marked(c.id, Condition(_borne(c, name) or name, rounds, modifier or 0), "gm"))


def unmark(play: Play, who: Who, name: str) -> None:
    def objection(c: Combatant) -> str | None:
        if _borne(c, name):
            return None
        if not c.conditions:
            return f"{c.name} has no condition, so not {quoted(name)} either"
        return f"{c.name}: {unknown('condition', name, (borne.name for borne in c.conditions))}"

    for c in play.each(who if who.single else Who(who.ids), objection):
        play.record(Unmarked(c.id, _borne(c, name) or name, "gm"))


def note(play: Play, text: str) -> None:
    play.record(Noted(text))
