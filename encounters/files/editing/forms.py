"""The fields of an encounter and of a hero, as forms list them, and what is typed into one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from encounters.files import values
from encounters.files.ability_lists import effect_schema
from encounters.files.document import MayBeBlank, Nested, Schema, parse_document
from encounters.files.editing.data import Data, as_data
from encounters.files.editing.splicing import data_of, inline
from encounters.files.game_fields import AnyFields
from encounters.model.errors import BadFile, Refused
from encounters.model.text import split_outside_brackets, unwrapped

T = TypeVar("T")
# A name and its value, as in `mana: 6`, `mana=6`, `mana 6` or `breath recharge 5`.
_PAIR = re.compile(r"(.+?)(?: ?[:=] ?| (?=[-+0-9]|recharge))(.+)")
_YES_NO = "yes", "no"
_PROSE = "notes", "text", "unread"


@dataclass(frozen=True)
class Field:
    """A row of a form.

    One that is `compound` may hold a list or a mapping, typed on one line. One with a `form` is opened instead.
    """

    name: str
    about: str = ""
    choices: tuple[str, ...] = ()
    compound: bool = False
    form: "Form | None" = None
    # What it is called on the screen, the heading that it comes under, and its value when it is left out.
    label: str = ""
    group: str = ""
    default: str = ""


@dataclass(frozen=True)
class Form:
    """The fields of a mapping or, if there are `several`, of each in a list.

    A new entry is asked for the `required`, which come with examples, and then for the `optional`.
    """

    noun: str
    fields: tuple[Field, ...]
    several: bool = False
    required: Mapping[str, str] = field(default_factory=dict)
    optional: tuple[str, ...] = ()
    # If there are several lists, each under a name, this is what one is called.
    list_noun: str = ""


_ABOUT = {
    "text": r"What the stat block says of it; \n starts a new line.",
    "damage": "An amount, such as 1d6+2.",
    "heal": "An amount, such as 1d6+2.",
    "condition": "As in mark: poisoned 3 damage=1d4",
    "cure": "The conditions that it takes off, as in poisoned, blinded",
}
_LABELS = {
    "on_defeat": "Price of defeat",
    "usables": "Usable items",
    "rules": "House rules",
    "hidden": "Hidden at first",
    "alias": "Name for players",
    "count": "How many",
    "heal": "Healing",
    "cure": "Cures",
}
_DEFAULTS = {"count": "1", "on_defeat": "ask me", "uses": "no limit", "money": "0", "supplies": "0"}
_NAME = Field("name")
_NOTES = Field("notes", "For the GM's eyes only.")


def _reworded(part: Field, wording: Mapping[str, tuple[str, str]]) -> Field:
    label, about = wording.get(part.name, (part.label, part.about))
    return replace(part, label=label, about=about)


def _fields(game: AnyFields, schema: Schema) -> list[Field]:
    fields = []
    for name, reader in schema.items():
        about = game.about.get(name) or _ABOUT.get(name, "")
        read = reader.read if isinstance(reader, MayBeBlank) else reader
        if isinstance(read, Nested) and read.parts:
            noun = name.replace("_", " ").removesuffix("s") if read.several else name
            parts = tuple(_reworded(part, read.wording) for part in _fields(game, read.parts))
            fields.append(Field(name, about, form=Form(noun, parts, read.several, read.required)))
        elif isinstance(read, values.OneOf):
            fields.append(Field(name, about, read.choices))
        else:
            fields.append(Field(name, about, _YES_NO if read is values.yes_no else (), isinstance(read, Nested)))
    return fields


def _default_text(game: AnyFields, of: Field) -> str:
    """What a form shows for a field that is left out."""
    usual = _DEFAULTS.get(of.name, "no" if of.choices == _YES_NO else "none")
    if of.form:
        return "as usual" if of.name in ("rules", "xp") else usual
    if of.name in game.defaults and of.name not in game.required:
        return as_typed(of, as_data(game.defaults[of.name])) or usual
    return usual


def _in_words(game: AnyFields, form: Form) -> Form:
    """A form whose fields, and theirs, have labels and defaults."""
    fields = []
    for each in form.fields:
        label = each.label or game.labels.get(each.name) or _LABELS.get(each.name)
        label = label or each.name.replace("_", " ").capitalize()
        inner = each.form and _in_words(game, each.form)
        fields.append(replace(each, label=label, default=_default_text(game, each), form=inner))
    return replace(form, fields=tuple(fields))


def _under(group: str, *fields: Field) -> list[Field]:
    return [replace(each, group=group) for each in fields]


def _effects(game: AnyFields, noun: str, *more: Field) -> Form:
    return Form(noun, (_NAME, *_fields(game, effect_schema(game)), *more), True, {"name": ""})


def _combatant(game: AnyFields, noun: str, *own: Field, without: tuple[str, ...] = ()) -> Form:
    uses = Field("uses", f"A number lasts until refresh; or {', '.join(f'1/{period}' for period in game.renewals)}")
    abilities = _effects(game, "ability", uses, Field("cost", "So many of one of its counters, as in 2 mana"))
    of_game = [each for each in _fields(game, game.combatant) if each.name not in without]
    by_name = {each.name: each for each in of_game}
    fields = [_NAME, *(by_name.pop(name) for name in game.required)]
    fields += _under(
        "Abilities",
        Field("abilities", "Spells, attacks and tricks, for use.", form=abilities),
        Field("counters", "What abilities are paid from, as in mana: 6", compound=True),
    )
    fields += _under("In this battle", *own)
    for group, names in game.groups.items():
        fields += _under(group, *(by_name.pop(name) for name in names if name in by_name))
    fields += _under("Other", *by_name.values(), _NOTES)
    return Form(noun, tuple(fields), True, {"name": "", **game.required})


def hero_form(game: AnyFields) -> Form:
    items = Field("items", "What they start with, as in Rope, Torch x3. The logs add the rest.", compound=True)
    form = _combatant(game, "hero", without=("items", "xp", *game.foes_only))
    fields = (replace(each, about=game.about_heroes.get(each.name, each.about)) for each in form.fields)
    return _in_words(game, replace(form, fields=(*fields, *_under("Other", items)), optional=game.hero_questions))


def foe_form(game: AnyFields) -> Form:
    form = _combatant(
        game,
        "foe",
        Field("count", "How many: a number, or dice."),
        Field("hidden", "Players do not see it until it acts.", _YES_NO),
        Field("alias", "The name that players see, until it is unmasked."),
        without=game.heroes_only,
    )
    return _in_words(game, form)


def _shared_settings(game: AnyFields) -> list[Field]:
    defeat = Field("on_defeat", "What a defeat costs: money, supplies, or any words. Without it, the screen asks.")
    usables = Field("usables", "Items that do something when they are used.", form=_effects(game, "usable item"))
    return [*_under("Rules", defeat), *_under("Usable items", usables)]


def campaign_form(game: AnyFields) -> Form:
    """The settings that hold for all of a campaign's encounters."""
    fields = (
        Field("name", "The campaign's title."),
        _NOTES,
        *_under("Rules", *_fields(game, game.campaign)),
        *_shared_settings(game),
    )
    return _in_words(game, Form("campaign", fields))


def encounter_form(game: AnyFields, in_campaign: bool) -> Form:
    """A campaign brings its own party, so there an encounter has only allies."""
    hero = hero_form(game)
    ally = Field("ally", "An ally fights for the heroes, and earns no XP.", _YES_NO)
    heroes = replace(hero, noun="ally" if in_campaign else "hero", fields=(*hero.fields, *_under("Other", ally)))
    purses = [Field("money"), *([Field("supplies")] if game.opening_type.coinage.supplies else [])]
    party = Form("party", (*purses, Field("items", "As in Rope, Torch x3", compound=True)))
    waves = Field(
        "waves", "Foes who come later: n, then wave, in the battle.", form=replace(foe_form(game), list_noun="wave")
    )
    friends = [Field("heroes", "Allies for this battle." if in_campaign else "The party, and any allies.", form=heroes)]
    if not in_campaign:
        friends.append(Field("party", "What the party starts with.", form=party))
    fields = (
        *_under("Foes", Field("foes", form=foe_form(game)), waves),
        *_under(
            "The scene",
            Field("name", "The title, which players see."),
            Field("notes", "For the GM's eyes only; shown as the battle starts."),
        ),
        *_under("Rules", *_fields(game, game.encounter)),
        *_shared_settings(game),
        *_under("Allies" if in_campaign else "Heroes", *friends),
    )
    return _in_words(game, Form("encounter", fields))


def as_typed(of: Field, data: Data | None) -> str:
    """A value as it would be typed."""
    if data is None or isinstance(data, str):
        return (data or "").strip().replace("\n", r"\n" if of.name in _PROSE else " ")
    parts = data.values() if isinstance(data, dict) else data
    simple = all(isinstance(part, str) and "," not in part for part in parts)
    if not simple:
        return inline(data)
    return ", ".join(f"{key}: {value}" for key, value in data.items()) if isinstance(data, dict) else ", ".join(data)


def _readings(of: Field, typed: str) -> list[Data | None]:
    """What some typing could mean, the likeliest first. Nothing at all takes the field out."""
    if not typed:
        return [None]
    if not (of.compound or of.form):
        return [typed.replace(r"\n", "\n") if of.name in _PROSE else typed]
    if typed[0] in "[{":
        try:
            parse_document(Path(of.name), typed)
        except BadFile as error:
            raise Refused(str(error)) from None
        return [data_of(typed)]
    parts = [unwrapped(part) for part in split_outside_brackets(typed)]
    pairs = {found[1]: found[2] for part in parts if (found := _PAIR.fullmatch(part))}
    # It is a mapping only if every part is a pair, each with a name of its own.
    as_mapping = [pairs] if len(pairs) == len(parts) else []
    as_list_or_text = [parts, typed] if len(parts) > 1 else [typed, parts]
    return [*as_mapping, *as_list_or_text] if ": " in typed else [*as_list_or_text, *as_mapping]


def with_typed(of: Field, typed: str, attempt: Callable[[Data | None], T]) -> T:
    """Try each thing that some typing could mean, until `attempt` accepts one."""
    refusals = []
    for reading in _readings(of, typed):
        try:
            return attempt(reading)
        except Refused as refusal:
            refusals.append(refusal)
    raise refusals[0]


def without_place(error: BadFile, path: Path) -> Refused:
    """An error without its file and line, for text that was never saved and so cannot be looked up."""
    return Refused(re.sub(rf"^{re.escape(str(path))}:[0-9]+: | \(see line [0-9]+\)", "", str(error)))
