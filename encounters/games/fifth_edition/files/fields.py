"""The fifth-edition game's fields, as files and commands write them."""

import re
from collections.abc import Callable, Container, Mapping
from functools import partial
from itertools import chain
from typing import Any, get_args

from msgspec.structs import replace

from encounters.dice.goods import goods_text
from encounters.dice.notation import plain_signs
from encounters.files import values
from encounters.files.combatant_lists import goods_listed
from encounters.files.condition_text import terms_text
from encounters.files.document import Document, MayBeBlank, Nested, Node, Schema
from encounters.files.game_fields import GameFields
from encounters.files.values import ReadValue
from encounters.games.fifth_edition.files.ability_fields import ability_schema, checked_ability
from encounters.games.fifth_edition.files.condition_fields import (
    CONDITION_TERMS,
    condition_from,
    read_always,
    read_words,
)
from encounters.games.fifth_edition.files.spell_fields import (
    spellcasting_field,
    spells_field,
    with_costs_checked,
    written_spell,
    written_spellcasting,
)
from encounters.games.fifth_edition.files.values import (
    bonuses,
    bonuses_line,
    carried_items,
    challenge_rating,
    counters_line,
    damage_types,
    defences,
    hit_points,
    modifier_dice,
    recharge,
    remarked,
    saving_throw,
)
from encounters.games.fifth_edition.model.abilities import FifthAbility
from encounters.games.fifth_edition.model.battle import FifthOpening
from encounters.games.fifth_edition.model.creature import Creature, FifthBlock
from encounters.games.fifth_edition.model.damage import read_damage
from encounters.games.fifth_edition.model.stats import Regeneration, Stats
from encounters.games.fifth_edition.model.terms import COINAGE, CONDITIONS, SCORE_NAMES, SCORES, condition_key
from encounters.games.fifth_edition.rules.overrides import (
    set_addition,
    set_failures,
    set_hp,
    set_level,
    set_max_hp,
    set_stat,
    set_status,
    set_successes,
    set_temp,
    set_xp_or_worth,
    unless_down,
    with_additions,
)
from encounters.model import limits
from encounters.model.abilities import Allowance
from encounters.model.errors import Refused
from encounters.model.terms import Status
from encounters.model.text import name_key
from encounters.rules.overrides import Setting

_LABELS = {
    "hp": "Hit points",
    "ac": "Armor class",
    "cr": "Challenge rating",
    "xp": "XP",
    **{str(score): name for score, name in SCORE_NAMES.items()},
    "attack": "Bonus to hit",
    "half": "Half on a save",
    "on_hit": "Save after a hit",
    "interrupt": "Answers a blow with",
}
_GROUPS = {
    "Numbers": ("ac", "initiative", "level", "cr", "xp", "type"),
    "Scores": (*SCORES, "saves", "skills"),
    "Defences": ("resistances", "immunities", "vulnerabilities", "magic_resistance"),
    "Traits": ("spellcasting", "always", "regeneration", "fortitude", "hazard"),
}
_DEFAULTS = {"level": 1, "initiative": "by Dexterity", "xp": "by its rating", **dict.fromkeys(("ac", *SCORES), 10)}
_NOTES: dict[str, str] = {
    "hp": "Maximum hit points, or dice such as 2d8+2.",
    "ac": "Armor class; 10 unless given.",
    **dict.fromkeys(SCORES, "The score; 10 unless given."),
    "initiative": "A bonus; Dexterity's modifier unless given.",
    "magic_resistance": "Advantage on saves against spells.",
    "skills": "Whole bonuses, as in perception: +4, stealth: +6",
    "hazard": "For a lair or a trap: its initiative. It then has abilities and no hit points.",
    "groups": "Whether foes who share an initiative roll take one turn together.",
    "always": "Conditions that never end, as in evasion, tough resist=fire",
    "regeneration": "What it regains as its turn starts.",
    "unless": "The damage types that stop it for a turn, as in acid, fire",
    "undying": "At 0 HP it dies only if its turn starts and it cannot regenerate.",
    "fortitude": "A Constitution save may leave it at 1 HP, as for a zombie.",
    "conditions": "Words that bring their terms with them, as in barkskin: ac=+3",
    "drain": "The target's maximum falls by the damage: yes, or one type of it.",
    "remind": "When its text is shown to you.",
    "level": "For the XP budget; 1 unless given.",
    "cr": "The challenge rating, such as 1/4. It sets the XP.",
    "type": "Such as undead; the bestiary can be searched by it.",
    "resistances": "Damage types, as in fire, nonmagical slashing",
    "vulnerabilities": "Damage types, as in fire, cold",
    "immunities": "Damage types and conditions, as in poison, poisoned",
    "saves": "Whole bonuses, as in dex: +5, wis: +2",
    "items": "What it carries, as in 2d6 gp, Hatchet",
    "spellcasting": "The DC, slots and spells of a caster. A hero needs only the DC.",
    "spells": "Spells of your own, beside those that are built in.",
    "rules": "House rules, over those of the campaign.",
    "damage": "As in 1d6+2 slashing plus 1d4 fire",
    "attack": "The bonus to hit, such as +4.",
    "save": "An ability and a DC, such as dex 13.",
    "half": "Half damage on a successful save.",
    "on_hit": "A save for whoever is hit, as in save: str 13, condition: prone",
    "interrupt": "What this reaction does to a blow: parry 2, shield, halve, reduce 5 or absorb.",
    "unread": "What no field plays. You are shown it each time that the ability is used.",
    "multiattack": "The names of its attacks, as in Bite, Claw, Claw",
}
_HERO_NOTES = {"hp": "Maximum hit points.", "ac": "Foes attack against it; 10 unless given."}


_BONUSES: dict[str, ReadValue] = {field: partial(bonuses_line, field) for field in ("saves", "skills")}
_DEFENCES: dict[str, ReadValue] = {
    "resistances": partial(defences, ()),
    "vulnerabilities": partial(defences, ()),
    "immunities": partial(defences, CONDITIONS),
}
_LISTS: dict[str, ReadValue] = {**_DEFENCES, **_BONUSES, "items": carried_items}
_NUMBERS: dict[str, ReadValue] = {
    "ac": remarked(values.unsigned),
    **dict.fromkeys(SCORES, remarked(values.unsigned)),
    "initiative": remarked(values.rating),
    "magic_resistance": values.yes_no,
    "fortitude": values.yes_no,
    "level": partial(values.whole, 1, 20),
    "cr": remarked(challenge_rating),
}
_RULES: Schema = {"xp": values.OneOf("shared", "milestone"), "groups": values.OneOf("together", "apart")}
# As in w13 or wis:13. A lone d is left to dice.
_BARE_SAVE = r"(?i)(?!d[0-9])[a-z]+:?[0-9]+"


def _word_list(field: str, read: Callable[[str], Any], document: Document, node: Node) -> tuple[str, ...]:
    """Words such as damage types, from a line or a list of lines, without repeats."""
    lists = (document.scalar(entry, field, read) for entry in document.one_or_several(node, field))
    return tuple(dict.fromkeys(chain.from_iterable(lists)))


def _bonuses(field: str, document: Document, node: Node) -> object:
    """Saves or skills, as a mapping, a list or a line."""
    if node.mapping:
        pairs = [(key, document.scalar(bonus, key, str)) for key, (_, bonus) in document.pairs(node, field).items()]
        return document.checked(node, field, lambda: bonuses(field, pairs))
    line = ", ".join(document.scalar(entry, field, str) for entry in document.one_or_several(node, field))
    return document.checked(node, field, lambda: bonuses_line(field, line))


_UNLESS = Nested(partial(_word_list, "unless", damage_types))
_REGENERATION: Schema = {"hp": values.amount, "unless": _UNLESS, "undying": values.yes_no}


def _regeneration_line(text: str) -> Regeneration | None:
    """`10`, or `10 unless acid, fire undying`."""
    if values.is_none(text) or text.strip() == "0":
        return None
    plain = text.lower().replace("undying", "").strip(" ,")
    hp, _, unless = plain.partition(" unless ")
    return Regeneration(values.whole(1, limits.NUMBER, hp), damage_types(unless), "undying" in text.lower())


def _regeneration(document: Document, node: Node) -> Regeneration | None:
    if not node.mapping:
        return document.scalar(node, "regeneration", _regeneration_line)
    fields = document.fields(node, "regeneration", _REGENERATION)
    if not fields.get("hp"):
        raise document.error(node.line, "regeneration needs the hp that it regains, as in {hp: 10, unless: [fire]}")
    return Regeneration(**fields)


def _items(document: Document, node: Node) -> tuple[str, ...]:
    return tuple(goods_text(goods, COINAGE) for goods in goods_listed(document, node, COINAGE))


def _stat(field: str, read: ReadValue, text: bool = False) -> Setting:
    return Setting(read, partial(set_stat, field), text=text)


_AMOUNT = values.change_or(values.amount)
_SETTINGS = {
    "hp": Setting(values.pool, set_hp),
    "max_hp": Setting(_AMOUNT, set_max_hp),
    "temp": Setting(_AMOUNT, set_temp),
    **{field: _stat(field, read) for field, read in _NUMBERS.items()},
    **{field: _stat(field, values.change_or(values.unsigned)) for field in ("ac", *SCORES)},
    "level": Setting(values.change_or(_NUMBERS["level"]), set_level),
    **{field: _stat(field, read, text=True) for field, read in _LISTS.items()},
    "regeneration": _stat("regeneration", _regeneration_line),
    "successes": Setting(_AMOUNT, set_successes, unless_down),
    "failures": Setting(_AMOUNT, set_failures, unless_down),
    "status": Setting(values.OneOf(*get_args(Status)), set_status, choices=get_args(Status)),
    "xp": Setting(_AMOUNT, set_xp_or_worth),
}


class FifthFields(GameFields[FifthBlock, Creature, FifthOpening]):
    with_additions = staticmethod(with_additions)
    condition_from = staticmethod(condition_from)
    checked = staticmethod(checked_ability)

    def __init__(self) -> None:
        self.block_type = FifthBlock
        self.opening_type = FifthOpening
        self.ability_type = FifthAbility
        self.renewals = {"round": "round", "battle": "battle", "short": "short", "day": "", "long": ""}
        self.conditions = CONDITIONS
        self.condition = CONDITION_TERMS
        self.ability = ability_schema(self)
        self.required = {"hp": "11"}
        self.grade = "cr"
        self.additions = {
            "attack": values.rating,
            "damage": self.damage,
            "counters": partial(counters_line, self.allowance),
        }
        self.summons = True
        given = {
            field: Setting(read, partial(set_addition, field), text=True) for field, read in self.additions.items()
        }
        self.settings = _SETTINGS | given
        self.about, self.about_heroes = _NOTES, _HERO_NOTES
        self.hero_questions = "ac", "level"
        self.heroes_only, self.foes_only = ("level",), ("cr", "type", "hazard")
        self.labels, self.groups, self.defaults = _LABELS, _GROUPS, _DEFAULTS
        self.combatant = {
            "hp": hit_points,
            **_NUMBERS,
            **{field: Nested(partial(_word_list, field, read), read) for field, read in _DEFENCES.items()},
            **{field: Nested(partial(_bonuses, field), read) for field, read in _BONUSES.items()},
            "hazard": values.rating,
            "xp": values.amount,
            "type": MayBeBlank(values.label),
            "items": Nested(_items, carried_items),
            "always": Nested(partial(read_always, self)),
            "regeneration": Nested(_regeneration, _regeneration_line, _REGENERATION),
            "spellcasting": spellcasting_field(self),
        }
        self.campaign = self.encounter = {
            "rules": Nested(lambda document, node: document.fields(node, "rules", _RULES), parts=_RULES),
            "spells": spells_field(self),
            "conditions": Nested(partial(read_words, self)),
        }

    def damage(self, text: str) -> str:
        try:
            return read_damage(text).text
        except Refused as refusal:
            raise ValueError(f"cannot be read: {refusal}") from None

    def allowance(self, text: str) -> Allowance:
        return recharge(text) or super().allowance(text.lower().removesuffix(" rest"))

    def missing(self, fields: Container[str]) -> list[str]:
        return [] if "hazard" in fields else super().missing(fields)

    def new_opening(self, name: str) -> FifthOpening:
        return FifthOpening(name=name, group_turns=True)

    def written_block(self, combatant: Creature) -> FifthBlock:
        return combatant.own_block

    def bare_term(self, typed: str) -> tuple[str, Any] | None:
        if re.match("[-+].*d[0-9%]", plain_signs(typed)):
            return "dice", modifier_dice(typed)
        return ("save", saving_throw(typed)) if re.fullmatch(_BARE_SAVE, typed) else None

    def block(self, name: str, base: FifthBlock | None, fields: Mapping[str, Any]) -> FifthBlock:
        base = base or FifthBlock(name=name, stats=Stats(1))
        if "hp" in fields and fields.get("hazard", base.stats.hazard) is not None:
            raise ValueError("is a hazard, which has no hit points; drop hp or hazard")
        stats = {field: value for field, value in fields.items() if field != "spellcasting"}
        spellcasting = fields.get("spellcasting", base.spellcasting)
        return replace(base, stats=base.stats.with_fields(stats), spellcasting=spellcasting)

    def checked_block(self, block: FifthBlock) -> FifthBlock:
        if block.stats.hazard is not None and block.of_party:
            raise ValueError("is a hazard, and so no hero; put it among the foes")
        return with_costs_checked(block)

    def search_terms(self, block: FifthBlock) -> tuple[str, float | None]:
        numerator, _, denominator = block.stats.cr.partition("/")
        grade = int(numerator) / int(denominator or 1) if numerator else None
        return block.stats.type, grade

    def opening(self, base: FifthOpening, fields: Mapping[str, Any]) -> FifthOpening:
        spells = {name_key(spell.name): spell for spell in (*base.spells, *fields.get("spells", ()))}
        words = {condition_key(word.name): word for word in (*base.words, *fields.get("conditions", ()))}
        opening = replace(base, spells=tuple(spells.values()), words=tuple(words.values()))
        rules = fields.get("rules", {})
        if groups := rules.get("groups"):
            opening = replace(opening, group_turns=groups == "together")
        if xp := rules.get("xp"):
            opening = replace(opening, milestones=xp == "milestone")
        return opening

    def written(self, combatant: Creature) -> dict[str, Any]:
        most = combatant.unchanged_maximum if combatant.entrant.of_party else combatant.stats.hp
        fields = replace(combatant.own_stats, hp=max(1, most)).as_fields()
        if casting := combatant.entrant.block.spellcasting:
            fields["spellcasting"] = written_spellcasting(casting)
        return fields

    def written_opening(self, opening: FifthOpening, campaign: FifthOpening | None) -> dict[str, Any]:
        base, rules = campaign or self.new_opening(""), {}
        if opening.group_turns != base.group_turns:
            rules["groups"] = "together" if opening.group_turns else "apart"
        if opening.milestones != base.milestones:
            rules["xp"] = "milestone" if opening.milestones else "shared"
        words = {word.name: terms_text(word) for word in opening.words if word not in base.words}
        spells = [written_spell(spell) for spell in opening.spells if spell not in base.spells]
        fields = {"rules": rules, "spells": spells, "conditions": words}
        return {field: value for field, value in fields.items() if value}


FIELDS = FifthFields()
