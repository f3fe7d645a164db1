"""The arguments that only this game's commands take."""

import re
from collections.abc import Callable, Container, Iterable

from msgspec.structs import replace

from encounters.commands.arguments import optional, pick, read_terms
from encounters.commands.line_reader import Argument, LineReader, read_as
from encounters.commands.names import spell
from encounters.commands.parser import Incomplete
from encounters.files import values
from encounters.files.condition_text import terms_text
from encounters.games.fifth_edition.abilities import TimedCondition
from encounters.games.fifth_edition.damage_text import lacks_plus, read_damage
from encounters.games.fifth_edition.field_values import saving_throw
from encounters.games.fifth_edition.rules.attacks import Spell
from encounters.games.fifth_edition.rules.hit_points import Blow
from encounters.games.fifth_edition.terms import DAMAGE_TYPES, SCORES, WISHES, Save, Wish
from encounters.model.abilities import Condition
from encounters.model.errors import Refused, listed
from encounters.model.text import unquoted

_WISH_WORDS: dict[str, Wish] = {"+": "adv", "advantage": "adv", "-": "dis", "disadvantage": "dis"}


def _wish_named(text: str) -> Wish:
    return _WISH_WORDS.get(text.lower()) or pick("way to roll", WISHES, text)


def _wish(reader: LineReader) -> Wish:
    wish = _wish_named(reader.word())
    return reader.spell(wish, wish)


def _count_or_wish(reader: LineReader) -> int | Wish:
    if not any(map(str.isdigit, reader.peek())):
        return _wish(reader)
    count = read_as("an initiative", values.rating, reader.word())
    return reader.spell(count, str(count))


def _words_and_flags(reader: LineReader, flags: Container[str]) -> tuple[str, list[str]]:
    """The rest of the line without the flags, and the flags that were in it."""
    words = reader.rest().lower().split()
    found = [word for word in words if word in flags]
    return " ".join(word for word in words if word not in flags), found


def _blow(reader: LineReader) -> Blow:
    text, flags = _words_and_flags(reader, ("crit", "critical"))
    if not text:
        raise Refused("a critical hit needs its damage, as in 12 slashing crit")
    blow = Blow(read_damage(text, by_start=True), bool(flags))
    return reader.spell(blow, blow.damage.text + (" crit" if flags else ""))


def _save(reader: LineReader) -> Save:
    """`dex 15`, `d15`, `15d` or `DC 15 dex`."""
    words = [reader.word()]
    while not (re.search("[0-9]", text := "".join(words)) and re.search("[a-z]", text.lower().replace("dc", ""))):
        if not reader.peek() and len(words) < 2:
            raise Incomplete("save needs an ability and a DC, as in dex 15")
        if len(words) > 2 or not reader.peek():
            break
        words.append(reader.word())
    save = read_as("the save", saving_throw, " ".join(words))
    return reader.spell(save, str(save))


def _spell(reader: LineReader) -> Spell:
    text, flags = _words_and_flags(reader, ("none", "half", *WISHES, "advantage", "disadvantage"))
    wishes = [_wish_named(flag) for flag in flags if flag not in ("none", "half")]
    if wishes[1:] or {"none", "half"} <= set(flags):
        raise Refused(f"{listed(flags, 'and')} do not go together; keep one of each kind")
    damage = read_damage(text, by_start=True).text if text else ""
    spelled = [damage, "none" if "none" in flags else "", *wishes]
    return reader.spell(Spell(damage, "none" not in flags, next(iter(wishes), None)), " ".join(filter(None, spelled)))


def _terms(reader: LineReader) -> Condition:
    """A condition's terms, with each name resolved to a combatant."""
    terms = read_terms(reader)
    assert isinstance(terms, TimedCondition)
    named = {term: reader.names.one(str(name)) for term in ("of", "by") if (name := getattr(terms, term))}
    spelled = replace(terms, **{term: unquoted(spell(c)) for term, c in named.items()})
    return reader.spell(replace(terms, **{term: c.id for term, c in named.items()}), terms_text(spelled))


def _after_an_amount(*words: str) -> Callable[[LineReader], Iterable[str]]:
    def offers(reader: LineReader) -> Iterable[str]:
        # While there are offers, the screen holds back a refusal.
        return (*DAMAGE_TYPES, "plus", "magic", *words) if reader.peek() and not lacks_plus(reader.ahead) else ()

    return offers


WISH = optional(Argument("adv|dis|flat", _wish, lambda _: WISHES, hint="+ advantage, - disadvantage"))
COUNT_OR_WISH = optional(Argument("N|adv|dis", _count_or_wish, lambda _: WISHES[:2], numeric=True))
BLOW = Argument("DAMAGE [crit]", _blow, _after_an_amount("crit"), greedy=True, numeric=True)
SAVE = Argument("ABILITY DC", _save, lambda _: SCORES, numeric=True, hint="DC and ability, then damage: 15d 8d6 fire")
SPELL = Argument(
    "[DAMAGE] [none] [adv|dis|flat]", _spell, _after_an_amount("none", *WISHES), optional=True, greedy=True
)
TIMED_TERMS = Argument(
    "[ROUNDS] [+N|-N] [TERM=VALUE...]",
    _terms,
    lambda _: ("ends=start", "ends=end", "of=", "save=", "by=", "damage=", "heal=", "secret=yes", "lasting=yes"),
    optional=True,
    greedy=True,
)
