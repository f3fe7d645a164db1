"""The segment game's fields, as files and commands write them."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import pairwise
from typing import Any, get_args

from msgspec.structs import asdict, replace

from encounters.dice.notation import plain_signs
from encounters.files import values
from encounters.files.document import Document, MayBeBlank, Nested, Node, Schema
from encounters.files.game_fields import GameFields
from encounters.files.values import ReadValue
from encounters.games.segments.battle import SegmentOpening
from encounters.games.segments.fighter import Fighter, SegmentAbility, SegmentBlock, Stats
from encounters.games.segments.rules.abilities import SEGMENT_OF
from encounters.games.segments.rules.overrides import set_maximum, set_pool, set_stat, set_status, set_wounds
from encounters.games.segments.terms import (
    BATTLE_SEGMENTS,
    COINAGE,
    COMMON_CONDITIONS,
    RANKS,
    RATINGS,
    REACTION_RATINGS,
    STANCES,
    HouseRules,
    XpRules,
)
from encounters.model import limits
from encounters.model.terms import Frozen, Status, changes
from encounters.model.text import split_outside_brackets, tidy, unwrapped
from encounters.rules.overrides import Setting

_RATING = "3 is ordinary, and the default; over 5 is excellent."
FIELD_NOTES = {
    "agility": "The pool that damage takes first, and that rest brings back.",
    "endurance": "The pool that damage takes next. Past it come mortal wounds.",
    "health": f"For surviving mortal wounds. {_RATING}",
    "maneuver": f"For changing the distance. {_RATING}",
    "brawl": f"For attacks in the brawl segment. {_RATING}",
    "evasion": f"Against missiles. {_RATING}",
    "resistance": f"Against magic. {_RATING}",
    "danger": f"A hero's part in the foes' reaction. {_RATING}",
    "interact": f"With it, a hero pushes the foes toward attacking. {_RATING}",
    "leadership": f"With it, a hero pushes the foes toward fleeing. {_RATING}",
    "bravery": f"A foe's part in the reaction. {_RATING}",
    "magic": "A rating; without one, there is no attack in the magic segment.",
    "missile": "A rating; without one, there is no attack in the missiles segment.",
    "armor": "Taken off missile and brawl damage.",
    "tier": "For XP; 1 unless given.",
    "items": "The item table: three entries, as in Dagger, nothing, 2d6 ¤",
    "title": "The name of this Form.",
    "rank": "An elite or an antagonist is worth more XP, and only an antagonist has later Forms.",
    "thief": "A thief may steal.",
    "later_forms": "An antagonist's Forms. Each changes some fields of the one before it.",
    "extended": "With yes, the fight goes on to the finish; with no, one brawl settles it.",
    "stance": "What the foes do, with no reaction roll. With a segment, it makes an ambush.",
    "segment": "Where the battle opens.",
    "rules": "House rules, over those of the campaign.",
    "die": "The sides of the ability die; 6 unless given.",
    "attack": "The attack by which it must hit, if any.",
}
_LABELS = {
    "extended": "Fight to the finish",
    "stance": "The foes' stance",
    "segment": "Opening segment",
    "later_forms": "Later Forms",
    "title": "Title of the Form",
    "die": "Ability die",
    "targets": "Order of targets",
    "xp": "XP",
    "min": "Least for a foe",
    "max": "Most for a foe",
    "limit_per": "Limits count per",
}
_GROUPS = {
    "Attack": ("brawl", "missile", "magic"),
    "Defence": ("evasion", "resistance", "armor", "health", "maneuver"),
    "Reaction": ("danger", "interact", "leadership", "bravery"),
    "Standing": ("tier", "rank", "thief", "title", "later_forms"),
}


def item_table(entries: Iterable[str]) -> tuple[str, ...]:
    entries = list(entries)
    if any(entry.strip() in ("", "~") for entry in entries):
        raise ValueError('has an empty entry; an item table needs three, and one may be "nothing"')
    if len(entries) not in (0, 3):
        raise ValueError(f'needs exactly three entries, not {len(entries)}; one may be "nothing"')
    for entry in entries:
        values.goods(COINAGE, entry)
    return tuple(unwrapped(tidy(entry)) for entry in entries)


def item_line(text: str) -> tuple[str, ...]:
    """An item table on one line, with commas between its entries."""
    return () if values.is_none(text) else item_table(split_outside_brackets(text))


def _items(document: Document, node: Node) -> tuple[str, ...]:
    if node.text is not None:
        return document.scalar(node, "items", item_line)
    entries = [document.scalar(entry, "items", str) for entry in document.entries(node, "items")]
    return document.checked(node, "items", lambda: item_table(entries))


_TITLE = partial(values.prose, longest=limits.NAME_LENGTH)
_RATINGS: dict[str, ReadValue] = {
    **dict.fromkeys(RATINGS, values.rating),
    "magic": values.rating_or_none,
    "missile": values.rating_or_none,
}
# What one Form may differ in from the one before it.
_FORM: Schema = {
    "agility": values.amount,
    "endurance": values.amount,
    **_RATINGS,
    "armor": values.unsigned,
    "tier": values.unsigned,
    "items": Nested(_items, item_line),
    "title": MayBeBlank(_TITLE),
}
_XP: Schema = {
    **dict.fromkeys(("normal", "elite", "antagonist", "min", "max"), values.amount),
    "limit_per": values.OneOf("foe", "form"),
}
_RULES: Schema = {
    "die": partial(values.whole, 2, 100),
    "reaction": values.OneOf("bravery_first", "as_printed"),
    "targets": values.OneOf("random", "in_order"),
    "wounded_can_act": values.yes_no,
    "xp": Nested(lambda document, node: document.fields(node, "xp", _XP), parts=_XP),
}


def _later_forms(document: Document, node: Node) -> list[dict[str, Any]]:
    forms = document.entries(node, "later_forms")
    if len(forms) >= limits.FORMS:
        raise document.error(forms[limits.FORMS - 1].line, f"an antagonist has at most {limits.FORMS} Forms")
    return [document.fields(form, "a Form", _FORM) for form in forms]


def _attack(text: str) -> str:
    return values.OneOf(*SEGMENT_OF)("missile" if text.lower() == "missiles" else text)


def _without_plus(read: ReadValue) -> ReadValue:
    """A rating may be under 0, so a sign cannot mean a change to it."""

    def reader(text: str) -> object:
        if plain_signs(text).startswith("+"):
            raise ValueError(f"of {text} could be a change or the new value; give the new value, with no plus")
        return read(text)

    return reader


def _stat(field: str, read: ReadValue, choices: tuple[str, ...] = (), text: bool = False) -> Setting:
    return Setting(read, partial(set_stat, field), choices=choices, text=text)


_POOLS = "agility", "endurance"
_SETTINGS = {
    **{pool: Setting(values.pool, partial(set_pool, pool)) for pool in _POOLS},
    "wounds": Setting(values.change_or(values.amount), set_wounds),
    **{rating: _stat(rating, _without_plus(read)) for rating, read in _RATINGS.items()},
    **{field: _stat(field, values.change_or(values.unsigned)) for field in ("armor", "tier")},
    "items": _stat("items", item_line, text=True),
    "title": _stat("title", _TITLE, text=True),
    "rank": _stat("rank", values.OneOf(*RANKS), RANKS),
    "thief": _stat("thief", values.yes_no, ("yes", "no")),
    **{f"max_{pool}": Setting(values.change_or(values.amount), partial(set_maximum, pool)) for pool in _POOLS},
    "status": Setting(values.OneOf(*get_args(Status)), set_status, choices=get_args(Status)),
}


def _differences(new: Frozen, old: Frozen) -> dict[str, Any]:
    differences = changes(new, old)
    for field, value in differences.items():
        if isinstance(value, Frozen):
            differences[field] = _differences(value, getattr(old, field))
    return differences


class SegmentFields(GameFields[SegmentBlock, Fighter, SegmentOpening]):
    def __init__(self) -> None:
        self.block_type = SegmentBlock
        self.opening_type = SegmentOpening
        self.ability_type = SegmentAbility
        self.ability = {"attack": _attack}
        self.conditions = COMMON_CONDITIONS
        self.required = {"agility": "2", "endurance": "4"}
        self.grade = "tier"
        self.settings = _SETTINGS
        self.heroes_only = (*REACTION_RATINGS["hero"], "health", "thief")
        self.foes_only = (*REACTION_RATINGS["foe"], "rank", "title", "later_forms")
        self.about, self.labels, self.groups = FIELD_NOTES, _LABELS, _GROUPS
        self.defaults = {
            **asdict(Stats(0, 0)),
            **asdict(HouseRules()),
            **asdict(XpRules()),
            "extended": False,
            "segment": "distant",
            "stance": "as they roll",
        }
        self.campaign_questions = {"extended": "Do fights go on to the finish? If not, one brawl settles each."}
        self.combatant = {
            **_FORM,
            **dict.fromkeys(_POOLS, values.amount_or_dice),
            "rank": values.OneOf(*RANKS),
            "thief": values.yes_no,
            "later_forms": Nested(_later_forms, parts=_FORM, several=True),
        }
        self.campaign = {
            "rules": Nested(lambda document, node: document.fields(node, "rules", _RULES), parts=_RULES),
            "extended": MayBeBlank(values.yes_no),
        }
        self.encounter = {
            **self.campaign,
            "stance": MayBeBlank(values.OneOf(*STANCES)),
            "segment": MayBeBlank(values.OneOf(*BATTLE_SEGMENTS)),
        }

    def block(self, name: str, base: SegmentBlock | None, fields: Mapping[str, Any]) -> SegmentBlock:
        own = {field: value for field, value in fields.items() if field != "later_forms"}
        base = base or SegmentBlock(name=name, stats=Stats(**own))
        forms = [replace(base.stats, **own)]
        if "later_forms" in fields:
            for form in fields["later_forms"]:
                forms.append(replace(forms[-1], **form))
        else:
            forms += forms[0].forms_like((base.stats, *base.later_forms))
        if len(forms) > 1 and forms[0].rank != "antagonist":
            raise ValueError('has later_forms, which need "rank: antagonist"')
        return replace(base, stats=forms[0], later_forms=tuple(forms[1:]))

    def search_terms(self, block: SegmentBlock) -> tuple[str, float | None]:
        return "" if block.stats.rank == "normal" else block.stats.rank, block.stats.tier

    def opening(self, base: SegmentOpening, fields: Mapping[str, Any]) -> SegmentOpening:
        rules = dict(fields.get("rules", {}))
        rules["xp"] = xp = replace(base.rules.xp, **rules.get("xp", {}))
        if xp.min > xp.max:
            raise ValueError(f"has rules for xp with a min of {xp.min}, above their max of {xp.max}")
        given = {key: fields[key] for key in ("extended", "stance", "segment") if key in fields}
        return replace(base, rules=replace(base.rules, **rules), **given)

    def written(self, combatant: Fighter) -> dict[str, Any]:
        forms = (*combatant.fallen_forms, combatant.stats, *combatant.later_forms)
        # No real pool is -1, so both pools always differ from this, and are written.
        defaults = Stats(-1, -1)
        if len(forms) == 1:
            return changes(forms[0], defaults)
        later = [
            {field: value for field, value in changes(form, before).items() if field in _FORM}
            for before, form in pairwise(forms)
        ]
        return changes(replace(forms[0], rank="antagonist"), defaults) | {"later_forms": later}

    def written_opening(self, opening: SegmentOpening, campaign: SegmentOpening | None) -> dict[str, Any]:
        given = _differences(opening, campaign or SegmentOpening(name=""))
        return {field: value for field, value in given.items() if field in self.encounter}


FIELDS = SegmentFields()
