"""A caster's `spellcasting` and a file's `spells`: reading them, and writing them back."""

import re
from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from encounters.files import values
from encounters.files.ability_lists import allowance_text, effect_schema, read_cost
from encounters.files.condition_text import read_condition
from encounters.files.document import Document, MayBeBlank, Nested, Node, Schema
from encounters.files.game_fields import AnyFields
from encounters.games.fifth_edition.files.values import score_named
from encounters.games.fifth_edition.model.creature import FifthBlock
from encounters.games.fifth_edition.model.spells import (
    ALL,
    HIGHEST_LEVEL,
    MOST_SHOTS,
    Growth,
    KnownSpell,
    Spell,
    Spellcasting,
)
from encounters.games.fifth_edition.model.terms import DAMAGE_TYPES, KINDS
from encounters.model.abilities import Allowance, Cost
from encounters.model.errors import quoted, unknown
from encounters.model.terms import changes
from encounters.model.text import name_key, split_outside_brackets

_AT_WILL = "at will"
_MOST_SPELLS = 1_000
# A field that depends on the others stays a node until they are read.
_READ_LATER = Nested(lambda _, node: node)
_shots = partial(values.whole, 1, MOST_SHOTS)
_CASTER_WORDING = {
    "dc": ("Save DC", "The DC of saves against its spells. Give this first."),
    "attack": ("Bonus to hit", "The DC less 8, unless given."),
    "modifier": ("Modifier", "What Cure Wounds and the like add; +3 unless given."),
    "level": ("Caster level", "Cantrips grow at 5, 11 and 17. A hero's own level, unless given."),
    "slots": ("Slots", "How many of each level, from level 1, as in 4, 3, 2"),
    "pact": ("Pact slots", "A short rest fills the slots too."),
    "spells": ("Spells", "As in Fire Bolt, Shield, Fireball. With none, it may cast any."),
}
_SPELL_WORDING = {
    "level": ("Level", "From 0, for a cantrip, to 9."),
    "rounds": ("Rounds", "How long concentration on it can last."),
    "repeats": ("Repeats", "One casting can be used again, for nothing."),
    "attack": ("Attack", "melee or ranged. The bonus is the caster's."),
    "save": ("Save", "The ability alone, such as dex. The DC is the caster's."),
    "condition": ("Condition", "As in mark, with DC for the caster's: paralyzed save=wis:DC"),
    "higher": ("Each level higher", "What it adds, as in 1d6, or rays: 1"),
    "targets": ("Targets", "The most that it takes, or self, or other."),
    "modifier": ("Adds the modifier", "To its damage, healing or temporary HP."),
    "drain": ("Drains", "The target's maximum falls by the damage."),
    "temp": ("Temporary HP", "An amount, such as 2d4+4."),
    "max_hp": ("More maximum HP", "An amount, which lasts until a long rest."),
    "rays": ("Rays", "How many attacks it makes."),
    "darts": ("Darts", "How many blows it deals with no roll to hit."),
    "least_ac": ("Least AC", "Its first condition raises AC to this."),
    "base_ac": ("Base AC", "Its first condition raises AC to this plus Dexterity."),
    "up_to_hp": ("Only up to HP", "It affects nobody who has more hit points."),
    "kills": ("Kills at HP", "One with so many hit points or fewer dies."),
    "types": ("Damage types", "Those that the caster chooses among, as in fire, cold"),
    "then": ("Then", "What follows, as in save: dex, damage: 2d6 cold"),
    "again": ("Each later time", "What it then does, as in damage: 1d6 fire"),
    "options": ("Options", "As in {blind: {condition: blinded}, deaf: {condition: deafened}}"),
}


def spell_level(text: str) -> int:
    """`3`, `3rd` or `cantrip`."""
    text = text.strip().lower()
    return 0 if text == "cantrip" else values.whole(0, HIGHEST_LEVEL, re.sub("(?<=[0-9])(st|nd|rd|th)$", "", text))


def _listed(document: Document, node: Node, field: str) -> list[Node]:
    """A list, or a line with commas that stands for one."""
    if node.text and not node.blank:
        line = document.scalar(node, field, values.prose)
        return [Node(node.line, part) for part in split_outside_brackets(line)]
    return document.entries(node, field)


def _slots(document: Document, node: Node) -> tuple[int, ...]:
    """`[4, 3, 2]` from level 1, or `{3: 2}` by level."""
    count = partial(values.whole, 0, 99)
    if node.mapping:
        pairs = document.pairs(node, "slots").values()
        by_level = {
            document.scalar(key, "a slot's level", spell_level): document.scalar(value, "slots", count)
            for key, value in pairs
        }
        if 0 in by_level or len(by_level) < len(pairs):
            raise document.error(node.line, f"slots needs each level once, from 1 to {HIGHEST_LEVEL}")
        return tuple(by_level.get(level + 1, 0) for level in range(max(by_level, default=0)))
    slots = tuple(document.scalar(entry, "slots", count) for entry in _listed(document, node, "slots"))
    if len(slots) > HIGHEST_LEVEL:
        raise document.error(node.line, f"slots has one number for each level, and at most {HIGHEST_LEVEL}")
    return slots


def _uses(game: AnyFields, text: str) -> Allowance | None:
    return None if name_key(text) == name_key(_AT_WILL) else game.allowance(text.lower().removesuffix(" each"))


def _known_spell(game: AnyFields, document: Document, node: Node) -> KnownSpell:
    if not node.mapping:
        return KnownSpell(document.scalar(node, "a spell", values.label))
    schema: Schema = {
        "name": values.label,
        "level": spell_level,
        "uses": partial(_uses, game),
        "cost": read_cost,
        "dc": values.unsigned,
    }
    fields = document.fields(node, "a spell", schema)
    if "name" not in fields:
        raise document.error(node.line, "a spell has no name")
    return KnownSpell(**fields, at_will="uses" in fields and fields["uses"] is None)


def _check_names(document: Document, entries: list[Node], names: list[str]) -> None:
    if len(entries) > _MOST_SPELLS:
        raise document.error(entries[0].line, f"spells has at most {_MOST_SPELLS:,} entries")
    seen = set[str]()
    for entry, name in zip(entries, names, strict=True):
        if name_key(name) in seen:
            raise document.error(entry.line, f"two entries of spells are named {quoted(name)}")
        seen.add(name_key(name))


def _known_spells(game: AnyFields, document: Document, node: Node) -> tuple[KnownSpell, ...]:
    entries = _listed(document, node, "spells")
    spells = tuple(_known_spell(game, document, entry) for entry in entries)
    _check_names(document, entries, [spell.name for spell in spells])
    return spells


def _dc_alone(text: str) -> Spellcasting:
    return Spellcasting(values.unsigned(text.lower().removeprefix("dc")))


def spellcasting_field(game: AnyFields) -> Nested:
    schema: Schema = {
        "dc": values.unsigned,
        "attack": values.rating,
        "modifier": values.rating,
        "level": partial(values.whole, 1, 30),
        "slots": Nested(_slots),
        "pact": values.yes_no,
        "spells": Nested(partial(_known_spells, game)),
    }

    def read(document: Document, node: Node) -> Spellcasting | None:
        if node.text is not None:
            return None if values.is_none(node.text) else document.scalar(node, "spellcasting", _dc_alone)
        fields = document.fields(node, "spellcasting", schema)
        if "dc" not in fields:
            raise document.error(node.line, "spellcasting needs the DC of its saves, as in dc: 13")
        return Spellcasting(**fields)

    return Nested(read, _dc_alone, parts=schema, wording=_CASTER_WORDING)


def with_costs_checked(block: FifthBlock) -> FifthBlock:
    """A block whose spells name its counters as those spell themselves."""
    if not (casting := block.spellcasting):
        return block
    counters = {name_key(counter.name): counter.name for counter in block.counters}
    spells = []
    for spell in casting.spells:
        if spell.cost and name_key(spell.cost.counter) not in counters:
            raise ValueError(
                f"pays for {spell.name} with an {unknown('counter', spell.cost.counter, counters.values())}"
            )
        cost = spell.cost and Cost(spell.cost.amount, counters[name_key(spell.cost.counter)])
        spells.append(replace(spell, cost=cost))
    names = [name_key(reserve.name) for reserve in block.reserves]
    for reserve in (*casting.uses, *casting.slot_reserves):
        if names.count(name_key(reserve.name)) > 1:
            raise ValueError(f"counts {quoted(reserve.name)} in its spellcasting and outside it; keep one")
    return replace(block, spellcasting=replace(casting, spells=tuple(spells)))


def _written_known_spell(spell: KnownSpell) -> dict[str, Any] | str:
    fields = changes(spell, KnownSpell(spell.name))
    if fields.pop("at_will", False):
        fields["uses"] = _AT_WILL
    if spell.uses:
        fields["uses"] = allowance_text(spell.uses)
    if spell.cost:
        fields["cost"] = f"{spell.cost.amount} {spell.cost.counter}"
    return {"name": spell.name, **fields} if fields else spell.name


def written_spellcasting(casting: Spellcasting) -> dict[str, Any]:
    """Spellcasting as a file would give it."""
    fields = {"dc": casting.dc, **changes(casting, Spellcasting(casting.dc))}
    if casting.spells:
        fields["spells"] = [_written_known_spell(spell) for spell in casting.spells]
    return fields


def with_dc(condition: str, dc: int) -> str:
    """A spell's condition, with its caster's DC in place of the word."""
    return re.sub(r"(?i)(?<=[=:])dc\b", str(dc), condition)


def _conditions(game: AnyFields, document: Document, node: Node) -> tuple[str, ...]:
    def checked(text: str) -> str:
        read_condition(game, with_dc(text, 10))
        return text

    return tuple(document.scalar(one, "condition", checked) for one in document.one_or_several(node, "condition"))


def _save(text: str) -> str:
    if re.search("[0-9]", text):
        raise ValueError("takes its DC from the caster; give only the ability, as in dex")
    return score_named(text)


def _attack(text: str) -> str:
    if re.search("[0-9]", text):
        raise ValueError("takes its bonus from the caster; write melee or ranged")
    return "ranged" if text.lower() in ("yes", "true") else values.OneOf("melee", "ranged")(text)


def _types(document: Document, node: Node) -> tuple[str, ...]:
    entries = _listed(document, node, "types")
    return tuple(dict.fromkeys(document.scalar(entry, "types", values.OneOf(*DAMAGE_TYPES)) for entry in entries))


def _targets(text: str) -> int | str:
    return _shots(text) if re.search("[0-9]", text) else values.OneOf("self", "other")(text)


@cache
def _growth_schema(game: AnyFields) -> Schema:
    return {
        **dict.fromkeys(("damage", "ongoing"), game.damage),
        **dict.fromkeys(("heal", "temp", "max_hp"), values.dice),
        **dict.fromkeys(("rays", "darts", "targets"), _shots),
    }


@cache
def _effect_schema(game: AnyFields) -> Schema:
    """The fields that say what a spell does."""
    return {
        "text": MayBeBlank(values.paragraphs),
        "attack": _attack,
        "save": _save,
        "damage": game.damage,
        "heal": lambda text: ALL if text.lower() == ALL else values.dice(text),
        "condition": Nested(partial(_conditions, game)),
        "cure": effect_schema(game)["cure"],
        "interrupt": game.ability["interrupt"],
        "higher": _READ_LATER,
        "targets": _targets,
        **dict.fromkeys(("half", "modifier", "drain", "stabilize", "revive"), values.yes_no),
        **dict.fromkeys(("temp", "max_hp"), values.dice),
        **dict.fromkeys(("rays", "darts"), _shots),
        **dict.fromkeys(("least_ac", "base_ac"), values.unsigned),
        **dict.fromkeys(("up_to_hp", "kills"), values.amount),
        "unread": MayBeBlank(values.prose),
    }


@cache
def _spell_schema(game: AnyFields) -> Schema:
    return {
        "name": values.label,
        "level": spell_level,
        "kind": values.OneOf(*KINDS),
        "concentration": values.yes_no,
        "rounds": partial(values.whole, 1, 100),
        "repeats": values.yes_no,
        **_effect_schema(game),
        "types": Nested(_types),
        **dict.fromkeys(("then", "again", "options"), _READ_LATER),
    }


def _growth(game: AnyFields, document: Document, node: Node, spell: Spell) -> Growth:
    """An amount alone goes to the spell's damage or, if it deals none, to what it gives."""
    schema = _growth_schema(game)
    if not node.mapping:
        field = next((field for field in ("damage", "heal", "temp", "max_hp") if getattr(spell, field)), "damage")
        node = Node(node.line, children=[Node(node.line, field), node], mapping=True)
    fields = document.fields(node, "higher", schema)
    for field in fields:
        if not getattr(spell, "condition" if field == "ongoing" else field):
            raise document.error(node.line, f"higher adds to the {field} of {spell.name}, which has none")
    return Growth(**fields)


def _check(spell: Spell) -> None:
    if spell.attack and spell.save:
        raise ValueError("has both an attack and a save; put a save that follows the attack under then")
    if spell.half and not (spell.attack or spell.save):
        raise ValueError("has half and no save; give one, as in save: dex")
    if spell.rays and not spell.attack:
        raise ValueError("has rays and no attack; write attack: ranged")
    if spell.darts and (spell.attack or spell.save or not spell.damage):
        raise ValueError("has darts, which need damage, and no attack or save")
    # A type, if the damage has one, comes after a space.
    if spell.types and (not spell.damage or " " in spell.damage):
        raise ValueError("has types, which need damage with no type of its own, as in damage: 3d8")
    if (spell.least_ac or spell.base_ac) and not spell.condition:
        raise ValueError("sets an AC, and needs a condition to carry it")


def _with_effects(game: AnyFields, document: Document, node: Node, base: Spell, fields: Mapping[str, Any]) -> Spell:
    spell = replace(base, **{field: value for field, value in fields.items() if field != "higher"})
    if "higher" in fields:
        spell = replace(spell, higher=_growth(game, document, fields["higher"], spell))
    try:
        _check(spell)
    except ValueError as error:
        raise document.error(node.line, f"{spell.name} {error}") from None
    return spell


def read_spell(game: AnyFields, document: Document, node: Node) -> Spell:
    fields = document.fields(node, "a spell", _spell_schema(game))
    for field, example in ("name", "Frost Lance"), ("level", "2, or 0 for a cantrip"):
        if field not in fields:
            raise document.error(node.line, f"{fields.get('name', 'a spell')} needs a {field}, such as {example}")

    def part(base: Spell, child: Node, what: str) -> Spell:
        return _with_effects(game, document, child, base, document.fields(child, what, _effect_schema(game)))

    later = {field: fields.pop(field) for field in ("then", "again") if field in fields}
    options = fields.pop("options", None)
    if options and "types" in fields:
        raise document.error(options.line, f"{fields['name']} has both options and types; keep one")
    bare = Spell(fields["name"], fields["level"], concentration=fields.get("concentration", False))
    spell = _with_effects(game, document, node, bare, fields)
    spell = replace(spell, **{field: part(bare, child, field) for field, child in later.items()})
    forms = []
    for word, (key, child) in document.pairs(options, "options").items() if options else ():
        if not word.isalpha() or word == "again":
            raise document.error(key.line, f"an option is named by one word, such as fire, not {quoted(word)}")
        forms.append((word, part(spell, child, word)))
    return replace(spell, options=tuple(forms))


def spells_field(game: AnyFields) -> Nested:
    def read(document: Document, node: Node) -> tuple[Spell, ...]:
        entries = document.entries(node, "spells")
        spells = tuple(read_spell(game, document, entry) for entry in entries)
        _check_names(document, entries, [spell.name for spell in spells])
        return spells

    return Nested(
        read, parts=_spell_schema(game), several=True, required={"name": "", "level": "2"}, wording=_SPELL_WORDING
    )


def _changed_fields(spell: Spell, base: Spell) -> dict[str, Any]:
    fields = changes(spell, base)
    if "higher" in fields:
        fields["higher"] = changes(spell.higher, Growth())
    return fields


def written_spell(spell: Spell) -> dict[str, Any]:
    """A spell as a file would give it."""
    bare = Spell(spell.name, spell.level)
    fields = {"name": spell.name, "level": spell.level, **_changed_fields(spell, bare)}
    for field, later in ("then", spell.then), ("again", spell.again):
        if later:
            fields[field] = _changed_fields(later, replace(bare, concentration=spell.concentration))
    if spell.options:
        common = replace(spell, options=())
        fields["options"] = {word: _changed_fields(form, common) for word, form in spell.options}
    return fields
