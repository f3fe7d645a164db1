"""Finding a spell by name, and making of it the ability that one caster uses."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace

from encounters.files.condition_text import read_condition
from encounters.files.document import Document, Node, read_document
from encounters.games.fifth_edition.files.fields import FIELDS
from encounters.games.fifth_edition.files.spell_fields import read_spell, with_dc
from encounters.games.fifth_edition.model.abilities import FifthAbility
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.conditions import TimedCondition
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.damage import read_damage
from encounters.games.fifth_edition.model.spells import ALL, KnownSpell, Spell, Spellcasting, Sustained, slot_name
from encounters.games.fifth_edition.model.terms import CONCENTRATING, USER, Save, Wish, condition_key
from encounters.model.abilities import Cost
from encounters.model.errors import Refused, closest
from encounters.model.terms import Frozen
from encounters.model.text import name_key

# Names that other books use, where dropping a wizard's name is not enough.
_OTHER_NAMES = {
    "bigbyshand": "Arcane Hand",
    "brandingsmite": "Shining Smite",
    "feeblemind": "Befuddlement",
    "mordenkainenssword": "Arcane Sword",
    "nystulsmagicaura": "Arcanist's Magic Aura",
}
_CANTRIPS_GROW_AT = 5, 11, 17
# As in 8d6, 2d4+4 or 5.
_PLAIN_AMOUNT = re.compile(r"(?:(?P<count>[0-9]+)(?P<die>d[0-9]+!?)(?:\+|$))?(?P<flat>[0-9]*)")


@cache
def _bundled() -> tuple[Document, dict[str, tuple[str, Node]]]:
    """The bundled file, with each entry's name by its key. An entry is not read until its spell is needed."""
    document = read_document(Path(__file__).with_name("spells.yaml"))
    entries = document.entries(document.pairs(document.root, "spells")["spells"][1], "spells")
    # Each entry starts with its name.
    names = [entry.children[1].text or "" for entry in entries]
    return document, {name_key(name): (name, entry) for name, entry in zip(names, entries, strict=True)}


@cache
def _bundled_spell(key: str) -> Spell:
    document, entries = _bundled()
    return read_spell(FIELDS, document, entries[key][1])


def spell_names(battle: FifthBattle) -> dict[str, str]:
    """The name of every spell that is described, by its key."""
    bundled = {key: name for key, (name, _) in _bundled()[1].items()}
    return bundled | {name_key(spell.name): spell.name for spell in battle.opening.spells}


def _keys_of(name: str) -> list[str]:
    """The keys under which a spell may be described, the likeliest first."""
    return [name_key(one) for one in (name, _OTHER_NAMES.get(name_key(name), name), re.sub(r"^\w+['’]s ", "", name))]


def bundled_level(name: str) -> int | None:
    return next((_bundled_spell(key).level for key in _keys_of(name) if key in _bundled()[1]), None)


def find_spell(battle: FifthBattle, name: str) -> Spell | None:
    """A file's own spell comes before a bundled one. Melf's Acid Arrow is Acid Arrow."""
    own = {name_key(spell.name): spell for spell in battle.opening.spells}
    for key in _keys_of(name):
        if key in own:
            return own[key]
        if key in _bundled()[1]:
            return _bundled_spell(key)
    return None


class Order(Frozen, frozen=True):
    """What the GM says of a casting. With `again`, a spell that is still going acts once more, for nothing."""

    known: KnownSpell
    level: int | None = None
    option: str = ""
    again: bool = False
    wish: Wish | None = None


class Casting(FifthAbility, frozen=True, kw_only=True):
    """A spell as an ability of its caster. `spell` has grown to its `level`, and has what no ability's field holds."""

    is_spell: ClassVar[bool] = True

    spell: Spell
    level: int
    option: str = ""
    again: bool = False
    then: "Casting | None" = None

    @property
    def takes_slot(self) -> bool:
        return bool(self.cost and self.cost.counter == slot_name(self.level))

    @property
    def shots(self) -> int:
        """How many rays or darts it has."""
        return self.spell.rays or self.spell.darts

    @property
    def needs_target(self) -> bool:
        return self.hostile or self.spell.targets == "other"

    @property
    def most_targets(self) -> int | None:
        if self.shots:
            return self.shots
        if isinstance(self.spell.targets, int) and self.spell.targets:
            return self.spell.targets
        return 1 if self.attacks and not self.then else None


def _added(amount: str, more: str) -> str:
    """The sum of two amounts. `8d6` and `1d6` make `9d6`, and `2d4+4` and `5` make `2d4+9`."""
    first, second = _PLAIN_AMOUNT.fullmatch(amount), _PLAIN_AMOUNT.fullmatch(more)
    if not (first and second) or (first["die"] and second["die"] and first["die"] != second["die"]):
        return f"{amount}+{more}".replace("+-", "-")
    count, flat = (int(first[part] or 0) + int(second[part] or 0) for part in ("count", "flat"))
    if not count:
        return str(flat)
    dice = f"{count}{first['die'] or second['die']}"
    return f"{dice}+{flat}" if flat else dice


def _added_damage(damage: str, more: str) -> str:
    """Each part of `more` goes to the part of its own type or, if it has no type, to the first."""
    amounts: dict[str, str] = {}
    for part in read_damage(damage).parts:
        amounts[part.type] = _added(amounts.get(part.type, "0"), part.amount.text)
    for part in read_damage(more).parts:
        kind = part.type or next(iter(amounts))
        amounts[kind] = _added(amounts.get(kind, "0"), part.amount.text)
    return " plus ".join(f"{amount} {kind}".strip() for kind, amount in amounts.items())


def _plus(spell: Spell, damage: str, heal: str, temp: str) -> Spell:
    """A spell with more of each amount that it has."""
    return replace(
        spell,
        damage=_added_damage(spell.damage, damage) if spell.damage and damage else spell.damage,
        heal=_added(spell.heal, heal) if spell.heal not in ("", ALL) and heal else spell.heal,
        temp=_added(spell.temp, temp) if spell.temp and temp else spell.temp,
    )


@lru_cache(maxsize=512)
def _grown(spell: Spell, steps: int, modifier: int) -> Spell:
    """A spell with what it gains in so many `steps` above its level, and with its caster's modifier if it adds that."""
    higher = spell.higher
    for _ in range(steps):
        spell = replace(
            _plus(spell, higher.damage, higher.heal, higher.temp),
            max_hp=_added(spell.max_hp, higher.max_hp) if higher.max_hp else spell.max_hp,
            rays=spell.rays + higher.rays,
            darts=spell.darts + higher.darts,
            targets=spell.targets + higher.targets if isinstance(spell.targets, int) else spell.targets,
        )
    return _plus(spell, str(modifier), str(modifier), str(modifier)) if spell.modifier else spell


@lru_cache(maxsize=512)
def _conditions(spell: Spell, steps: int, dc: int) -> tuple[TimedCondition, ...]:
    conditions = []
    for text in spell.condition:
        condition = read_condition(FIELDS, with_dc(text, dc))
        assert isinstance(condition, TimedCondition)
        if condition.damage and spell.higher.ongoing:
            for _ in range(steps):
                condition = replace(condition, damage=_added_damage(condition.damage, spell.higher.ongoing))
        # One who is knocked down stays down when the spell ends.
        held = spell.concentration and condition_key(condition.name) != "prone"
        conditions.append(replace(condition, by=USER) if held else condition)
    return tuple(conditions)


def _as_ability(c: Creature, known: KnownSpell, form: Spell, level: int) -> Casting:
    casting = spellcasting_of(c)
    dc = casting.dc if known.dc is None else known.dc
    caster_level = casting.level or c.stats.level
    steps = level - form.level if form.level else sum(caster_level >= at for at in _CANTRIPS_GROW_AT)
    spell = _grown(form, steps, casting.modifier)
    attack_bonus = casting.attack_bonus if known.dc is None else known.dc - 8
    return Casting(
        name=known.name,
        text=spell.text,
        kind=spell.kind,
        attack=attack_bonus if spell.attack else None,
        range=spell.attack or "melee",
        save=Save(spell.save, dc) if spell.save else None,
        half=spell.half,
        damage=f"{spell.damage.removesuffix(' magic')} magic" if spell.damage else "",
        heal="" if spell.heal == ALL else spell.heal,
        conditions=_conditions(form, steps, dc),
        cure=spell.cure,
        interrupt=spell.interrupt,
        drain="yes" if spell.drain else "",
        unread=spell.unread,
        spell=spell,
        level=level,
        then=_as_ability(c, known, spell.then, level) if spell.then else None,
    )


def spellcasting_of(c: Creature) -> Spellcasting:
    if not (casting := c.block.spellcasting):
        raise Refused(f"{c.name} has no spellcasting; give the sheet a DC, as in spellcasting: 13, or use save")
    return casting


def sustained_by(c: Creature) -> Sustained | None:
    """The spell on which it concentrates."""
    condition = c.condition(CONCENTRATING)
    return condition.spell if isinstance(condition, TimedCondition) else None


def _described(battle: FifthBattle, c: Creature, order: Order) -> Spell:
    """One that no file describes is only paid for, and recorded."""
    known = order.known
    if spell := find_spell(battle, known.name):
        return spell
    level = order.level if known.level is None else known.level
    if level is None and spellcasting_of(c).slots and not known.needs_no_slot:
        raise Refused(f"no file gives the level of {known.name}; type it after the name")
    near = closest(known.name, spell_names(battle).values(), 0.85)
    slip = f" Is it a slip for {near}?" if near else ""
    return Spell(known.name, level or 0, unread=f"No file says what this spell does.{slip}")


def _slot_level(c: Creature, name: str, lowest: int, asked: int | None) -> int:
    fitting = [level for level, left in enumerate(c.slots_left, 1) if left and level >= lowest]
    if not fitting:
        raise Refused(f"{c.name} has no slot of level {lowest} or higher left for {name}; refresh fills them")
    if asked is not None and asked not in fitting:
        raise Refused(f"{c.name} has no slot of level {asked} left; the lowest that fits is {fitting[0]}")
    return fitting[0] if asked is None else asked


def _going_on(c: Creature, spell: Spell, order: Order) -> Order:
    """The order for a spell that acts again, at the level and in the form in which it was cast."""
    name = order.known.name
    if not spell.goes_on:
        raise Refused(f"{name} acts only once; cast it anew, without again")
    if not spell.concentration:
        return order
    held = sustained_by(c)
    if not held or name_key(held.name) != name_key(name):
        raise Refused(f"{c.name} is not concentrating on {name}; cast it anew, without again")
    return replace(order, level=held.level if order.level is None else order.level, option=order.option or held.option)


def _form(spell: Spell, option: str, targets: Sequence[Creature]) -> tuple[str, Spell]:
    """With no option named, it is the first that would cure a target, or else the first."""
    forms = dict(spell.forms)
    if not forms:
        return "", spell
    curing = (word for word, form in forms.items() if any(c.condition(name) for c in targets for name in form.cure))
    option = option if option in forms else next(curing, next(iter(forms)))
    return option, forms[option]


def prepare(battle: FifthBattle, c: Creature, order: Order, targets: Sequence[Creature] = ()) -> Casting:
    """The ability that an order comes to, with its price. It is refused if no slot fits."""
    known, spell = order.known, _described(battle, c, order)
    if order.again:
        order = _going_on(c, spell, order)
    if order.level is not None and order.level < spell.level:
        raise Refused(f"{known.name} is a spell of level {spell.level}; cast it at that level or higher")
    if order.level and not spell.level:
        raise Refused(f"{known.name} is a cantrip, which takes no slot; leave out the level")
    usual_level = max(spell.level, known.level or 0) if spell.level else 0
    level, cost = order.level or usual_level, known.cost
    option, form = _form(spell, order.option, targets)
    if order.again:
        return replace(_as_ability(c, known, spell.again or form, level), option=option, again=True)
    if spell.level and spellcasting_of(c).slots and not known.needs_no_slot:
        lowest = usual_level if order.level is None else spell.level
        level = _slot_level(c, known.name, lowest, order.level)
        cost = Cost(1, slot_name(level))
    return replace(_as_ability(c, known, form, level), option=option, uses=known.uses, cost=cost)


def castable(battle: FifthBattle, c: Creature) -> list[Casting]:
    """The spells on its list for which it has a slot, if they need one."""
    castings = []
    for known in c.block.spellcasting.spells if c.block.spellcasting else ():
        with suppress(Refused):
            castings.append(prepare(battle, c, Order(known)))
    return castings
