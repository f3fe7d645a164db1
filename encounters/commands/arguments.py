"""The kinds of argument that commands take."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar, get_args

from msgspec.structs import replace

from encounters.commands.line_reader import Argument, LineReader, read_as
from encounters.commands.names import by_words, in_play, match, spell, word
from encounters.dice.notation import Notation, parse_dice, plain_signs
from encounters.files import values
from encounters.files.condition_text import condition_name, condition_terms, name_text, terms_text
from encounters.model import limits
from encounters.model.abilities import Condition, Reserve
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused, quoted
from encounters.model.terms import OTHER_SIDE, Side
from encounters.model.text import folded, name_key, tidy
from encounters.rules.abilities import Usable, items_to_hand, usables_of
from encounters.rules.objections import unless_earning, unless_foe, unless_in_reach
from encounters.rules.overrides import (
    Setting,
    all_at_once,
    rename,
    set_alias,
    set_ally,
    set_hidden,
    set_notes,
    set_side,
    set_xp,
)
from encounters.rules.play import Who

T = TypeVar("T")
Word = TypeVar("Word", bound=str)
# Both patterns are matched after `plain_signs`. This is a word that continues a roll, such as `+3` or `kh2`.
_GOES_ON = r"[-+*/)]+($|[0-9(]|d[0-9%])|(k[hl][0-9]*|!)$"
# A label that may have been meant as part of its roll.
_ARITHMETIC = (
    r"^[^\w(#@]|^[0-9.]+(?![\w.])"  # It starts with a sign or a number,
    r"|(?<![a-z])d[0-9%]+(?![a-jl-z])|[-+*/^] ?\(?[0-9]"  # holds dice or a signed number,
    r"|^(adv|dis|advantage|disadvantage)$"  # or asks for a second die.
)


def optional(argument: Argument[T]) -> Argument[T | None]:
    return replace(argument, usage=f"[{argument.usage}]", optional=True)


def _combatant_names(reader: LineReader, fits: Callable[[Combatant], bool] = lambda _: True) -> list[str]:
    """Names to offer, with those in play first. They have no spaces, so that they need no quotes."""
    roster = sorted(filter(fits, reader.battle.roster), key=lambda c: not in_play(c))
    return [spell(c).strip('"').replace(" ", "") for c in roster]


def several(takes: Callable[[Combatant], bool] = in_play) -> Argument[Who]:
    def take(reader: LineReader) -> Who:
        return reader.spell(*reader.names.who(reader.word(), takes))

    return Argument("WHO", take, lambda reader: [*_combatant_names(reader), "heroes", "foes"], picks="many")


def one(usage: str, side: str = "") -> Argument[int]:
    def take(reader: LineReader) -> int:
        combatant = reader.names.one(reader.word())
        return reader.spell(combatant.id, spell(combatant))

    return Argument(usage, take, lambda reader: _combatant_names(reader, lambda c: side in ("", c.side)), picks="one")


def pick(what: str, choices: Iterable[Word], text: str) -> Word:
    """One of some fixed words, in any spelling or by its start."""
    return match(values.keyword(text), {name_key(choice): choice for choice in choices}, what, str)


def assignments(reader: LineReader, fields: Collection[str]) -> dict[str, str]:
    """The rest of the line, as the value that is typed for each FIELD=VALUE."""
    typed: dict[str, str] = {}
    while reader.peek():
        key, equals, value = reader.word().partition("=")
        if not equals:
            raise Refused(f"{quoted(key)} needs to be FIELD=VALUE, with quotes around a value of several words")
        if (field := pick("field", fields, key)) in typed:
            raise Refused(f"{field} is given twice; keep one")
        typed[field] = value
    return typed


def assignment_text(field: str, value: str) -> str:
    return f"{field}={value}" if re.fullmatch(r"[-+\w]+", value) else f'{field}="{tidy(value)}"'


def choice(what: str, *choices: Word, usage: str = "") -> Argument[Word]:
    def take(reader: LineReader) -> Word:
        chosen = pick(what, choices, reader.word())
        return reader.spell(chosen, chosen)

    return Argument(usage or "|".join(choices), take, lambda _: choices)


def number(usage: str, what: str, read: Callable[[str], int]) -> Argument[int]:
    def take(reader: LineReader) -> int:
        value = read_as(what, read, reader.word())
        return reader.spell(value, str(value))

    return Argument(usage, take, numeric=True)


def text(usage: str, what: str, read: Callable[[str], str] = values.prose) -> Argument[str]:
    """Free text to the end of the line. It is spelled as typed, so that it reads back the same."""

    def take(reader: LineReader) -> str:
        reader.take_equals_as_text()
        typed = reader.ahead
        return reader.spell(read_as(what, read, reader.rest()), typed)

    return Argument(usage, take, greedy=True, prose=True)


def _amount(reader: LineReader) -> Notation:
    notation = parse_dice(reader.rest())
    return reader.spell(notation, notation.text)


def _goes_on(typed: str, following: str) -> bool:
    """Whether the next word is more of a roll, and not the start of its label."""
    return plain_signs(typed).endswith(tuple("+-*/(")) or bool(re.match(_GOES_ON, plain_signs(following)))


def _dice(reader: LineReader) -> Notation:
    typed = reader.word()
    while reader.peek() and _goes_on(typed, reader.peek()):
        typed += " " + reader.word()
    notation = parse_dice(typed)
    return reader.spell(notation, notation.text)


def _label(reader: LineReader) -> str:
    typed, label = reader.ahead, tidy(reader.rest())
    if typed == label and re.search(_ARITHMETIC, plain_signs(label)):
        raise Refused(
            f"{quoted(label)} could be part of the roll; put all the arithmetic first, or the label in quotes"
        )
    return reader.spell(read_as("a label", values.prose, label), typed)


WHO = several()
AMOUNT = Argument("AMOUNT", _amount, greedy=True, numeric=True)
DICE = Argument("DICE", _dice)
LABEL = Argument("[LABEL]", _label, optional=True, greedy=True, prose=True)
ONE = one("ONE")


def _user(reader: LineReader) -> Combatant:
    return reader.battle.combatants[int(reader.values[0])]


def words_of_name(reader: LineReader, names: Iterable[str]) -> str:
    """A name of several words needs no quotes. A single letter after it is a roster letter."""
    text, known = reader.word(), [folded(name) for name in names]
    while len(reader.peek()) > 1 and any(name.startswith(folded(f"{text} {reader.peek()}")) for name in known):
        text += f" {reader.word()}"
    return text


def name_among(reader: LineReader, what: str, groups: Sequence[Mapping[str, T]], name: Callable[[T], str]) -> T:
    """The one whose name the next words are or start. A whole name wins, and then the earliest of the `groups`."""
    everything = {key: value for group in reversed(groups) for key, value in group.items()}
    if not everything:
        raise Refused(f"there is no {what} to choose from; a file gives them")
    text = words_of_name(reader, map(name, everything.values()))
    key = name_key(text)
    fitting = [group for group in groups if any(other.startswith(key) for other in group)]
    if not fitting:
        fitting = [group for group in groups if by_words(text, map(name, group.values()))]
    candidates = fitting[0] if fitting and key not in everything else everything
    found = match(text, candidates, what, name, exact=reader.scene.earlier is not None, later=True)
    return reader.spell(found, word(name(found)))


def _usable(reader: LineReader) -> Usable:
    usables = usables_of(reader.battle, _user(reader))
    abilities = {name_key(usable.ability.name): usable for usable in usables if not usable.item}
    items = {name_key(usable.ability.name): usable for usable in usables if usable.item}
    held = set(map(name_key, items_to_hand(reader.battle, _user(reader))))
    to_hand = {key: usable for key, usable in items.items() if key in held}
    return name_among(reader, "ability or item", [abilities, to_hand, items], lambda usable: usable.ability.name)


def _usable_offers(reader: LineReader) -> list[str]:
    return [word(usable.ability.name) for usable in usables_of(reader.battle, _user(reader))]


def _reserves(reader: LineReader) -> dict[str, Reserve]:
    first = reader.values[0]
    ids = first.ids if isinstance(first, Who) else [first]
    owners = [reader.battle.combatants[i] for i in ids]
    return {name_key(reserve.name): reserve for c in owners for reserve in c.block.reserves}


def _reserve(reader: LineReader) -> Reserve:
    return name_among(reader, "counter or ability with uses", [_reserves(reader)], lambda reserve: reserve.name)


def _reserve_offers(reader: LineReader) -> list[str]:
    return [word(reserve.name) for reserve in _reserves(reader).values()]


USABLE = Argument("NAME", _usable, _usable_offers, menu=True)
RESERVE = Argument("NAME", _reserve, _reserve_offers, guessed=True, hint="then how many; -1 gives one back")
RESERVE_NAME = optional(Argument("NAME", lambda reader: _reserve(reader).name, _reserve_offers))


def _condition(reader: LineReader) -> str:
    name = read_as("a condition", condition_name, reader.peek())
    reader.word()
    return reader.spell(name, name_text(name))


def _conditions_borne(reader: LineReader) -> Iterable[str]:
    bearers = (reader.battle.combatants[i] for i in reader.values[0].ids)
    return dict.fromkeys(word(condition.name) for c in bearers for condition in c.conditions)


def _conditions_known(reader: LineReader) -> Iterable[str]:
    return dict.fromkeys((*reader.scene.game.conditions, *map(word, reader.battle.conditions_used)))


def read_terms(reader: LineReader) -> Condition:
    words = []
    while following := reader.word():
        words.append(following)
    return read_as("the condition", partial(condition_terms, reader.scene.game), words)


def _terms(reader: LineReader) -> Condition:
    terms = read_terms(reader)
    return reader.spell(terms, terms_text(terms))


CONDITION = Argument(
    "CONDITION", _condition, _conditions_known, guessed=True, hint="then rounds, a modifier or damage, as in 3 -1 1d4"
)
CONDITION_BORNE = Argument("CONDITION", _condition, _conditions_borne, guessed=True)
TERMS = Argument("[ROUNDS] [+N|-N] [TERM=VALUE...]", _terms, optional=True, greedy=True)


_YES_NO = "yes", "no"
_SHARED_SETTINGS = {
    "name": Setting(values.combatant_name, rename, text=True),
    "notes": Setting(values.prose, set_notes, text=True),
    "alias": Setting(partial(values.prose, longest=limits.NAME_LENGTH), set_alias, text=True),
    "side": Setting(values.side, set_side, unless_in_reach, get_args(Side), default=lambda c: OTHER_SIDE[c.side]),
    "ally": Setting(values.yes_no, set_ally, unless_in_reach, _YES_NO),
    "hidden": Setting(values.yes_no, set_hidden, unless_foe, _YES_NO),
    "xp": Setting(values.change_or(values.amount), set_xp, unless_earning),
}


def _settings(reader: LineReader) -> dict[str, Setting]:
    """The game's own, and then the shared ones that it does not override."""
    own = reader.scene.game.settings
    shared = {field: setting for field, setting in _SHARED_SETTINGS.items() if field not in own}
    return {**own, **shared}


def _field(reader: LineReader) -> Setting:
    settings = _settings(reader)
    if "=" in reader.peek():
        typed = assignments(reader, settings)
        changes = [(settings[field], read_as(field, settings[field].read, text)) for field, text in typed.items()]
        return reader.spell(all_at_once(changes), " ".join(map(assignment_text, typed, typed.values())))
    field = pick("field", settings, reader.word())
    return reader.spell(settings[field], field)


def _value(reader: LineReader) -> object:
    who, setting = reader.values
    field = reader.spelled[-1]
    if setting.text:
        reader.take_equals_as_text()
    typed, text = reader.ahead, reader.rest()
    if not typed and setting.default:
        typed = text = setting.default(reader.battle.combatants[who.ids[0]])
    return reader.spell(read_as(field, setting.read, text), typed)


FIELD = Argument("FIELD", _field, _settings)
VALUE = Argument("VALUE", _value, lambda reader: reader.values[1].choices, optional=True, greedy=True)
