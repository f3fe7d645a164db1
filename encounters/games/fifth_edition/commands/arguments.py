"""The arguments that only this game's commands take."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from encounters.commands.add_argument import kinds, own_kinds
from encounters.commands.arguments import CONDITION, WHO, optional, pick
from encounters.commands.line_reader import Argument, LineReader, read_as
from encounters.commands.names import match, spell, word
from encounters.commands.parser import Incomplete
from encounters.files import values
from encounters.files.condition_text import condition_terms, name_text, terms_text
from encounters.games.fifth_edition.files.values import saving_throw
from encounters.games.fifth_edition.model.abilities import REACTION_KINDS, Reaction, read_reaction
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.conditions import (
    FATAL_LEVEL,
    ROLLS,
    TimedCondition,
    known_words,
    standard_effect,
)
from encounters.games.fifth_edition.model.creature import FifthBlock, Shape
from encounters.games.fifth_edition.model.damage import DAMAGE_WORDS, lacks_plus, read_damage
from encounters.games.fifth_edition.model.terms import (
    DAMAGE_TYPES,
    SCORE_NAMES,
    SCORES,
    SKILLS,
    WISHES,
    Save,
    Wish,
    condition_key,
)
from encounters.games.fifth_edition.rules.attacks import SaveEffect, Targets
from encounters.games.fifth_edition.rules.d20 import CheckTerms
from encounters.games.fifth_edition.rules.hit_points import Hit
from encounters.model.abilities import Condition
from encounters.model.combatant import Combatant
from encounters.model.errors import BadFile, Refused, listed
from encounters.model.text import WORD, name_key, unquoted

_WISH_WORDS: dict[str, Wish] = {"+": "adv", "advantage": "adv", "-": "dis", "disadvantage": "dis"}


def wish_word(text: str) -> Wish | None:
    """The way to roll that a sign or a whole word asks for."""
    return _WISH_WORDS.get(text.lower())


def _wish_named(text: str) -> Wish:
    return wish_word(text) or pick("way to roll", WISHES, text)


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


def _hit(reader: LineReader) -> Hit:
    text, flags = _words_and_flags(reader, ("crit", "critical"))
    if not text:
        raise Refused("a critical hit needs its damage, as in 12 slashing crit")
    blow = Hit(read_damage(text, by_start=True), bool(flags))
    return reader.spell(blow, blow.damage.text + (" crit" if flags else ""))


def _has_ability_and_dc(words: Sequence[str]) -> bool:
    text = "".join(words).lower()
    return bool(re.search("[0-9]", text) and re.search("[a-z]", text.replace("dc", "")))


def _save(reader: LineReader) -> Save:
    """`dex 15`, `d15`, `15d` or `DC 15 dex`."""
    words = [reader.word()]
    if not (_has_ability_and_dc(words) or reader.peek()):
        raise Incomplete("save needs an ability and a DC, as in dex 15")
    while len(words) < 3 and reader.peek() and not _has_ability_and_dc(words):
        words.append(reader.word())
    save = read_as("the save", saving_throw, " ".join(words))
    return reader.spell(save, str(save))


def _save_effect(reader: LineReader) -> SaveEffect:
    text, flags = _words_and_flags(reader, ("none", "half", *WISHES, "advantage", "disadvantage"))
    wishes = [_wish_named(flag) for flag in flags if flag not in ("none", "half")]
    if wishes[1:] or {"none", "half"} <= set(flags):
        raise Refused(f"{listed(flags, 'and')} do not go together; keep one of each kind")
    damage = read_damage(text, by_start=True).text if text else ""
    spelled = [damage, "none" if "none" in flags else "", *wishes]
    effect = SaveEffect(damage, half="none" not in flags, wish=wishes[0] if wishes else None)
    return reader.spell(effect, " ".join(filter(None, spelled)))


def _known_words(reader: LineReader) -> dict[str, TimedCondition]:
    assert isinstance(reader.battle, FifthBattle)
    return known_words(reader.battle.opening.words)


def _reaction(reader: LineReader) -> Reaction:
    reaction = read_as("the reaction", read_reaction, reader.rest())
    return reader.spell(reaction, str(reaction))


def _condition(reader: LineReader) -> str:
    """A known word of several words needs no quotes."""
    typed = WORD.findall(reader.ahead)[:4]
    for count in range(len(typed), 1, -1):
        known = _known_words(reader).get(condition_key(" ".join(typed[:count])))
        if known and typed[count - 1].isalpha():
            for _ in range(count):
                reader.word()
            return reader.spell(known.name, name_text(known.name))
    return CONDITION.take(reader)


def _conditions_known(reader: LineReader) -> Iterable[str]:
    words = (word(known.name) for known in _known_words(reader).values())
    return dict.fromkeys((*reader.scene.game.conditions, *words, *CONDITION.offers(reader)))


def _check_level(name: str, terms: TimedCondition) -> None:
    if terms.modifier_text or (terms.rounds or 0) > FATAL_LEVEL:
        raise Refused(f"{name} has levels, from 0 to {FATAL_LEVEL}: {name} 2 sets the level, and {name} alone adds one")


def _terms_needed(known: TimedCondition | None, typed: Sequence[str]) -> list[str]:
    """The terms of a known word that the typed ones make no sense without, as `of=` needs `ends=`."""
    if not known:
        return []
    given = {term.lower().partition("=")[0] for term in typed}
    needed = [f"ends={known.ends}"] if known.ends and "of" in given and "ends" not in given else []
    has_amount = given & {"damage", "heal"} or any(re.match("[0-9]*d[0-9%]", term) for term in given)
    if given & {"half", "at"} and not has_amount:
        needed += [f"{term}={amount}" for term, amount in (("damage", known.damage), ("heal", known.heal)) if amount]
    return needed


def _terms(reader: LineReader) -> Condition:
    """A condition's terms, with each name resolved to a combatant."""
    name = reader.values[1]
    has_levels = standard_effect(name).per_level
    if has_levels and reader.ahead == "0":
        return reader.spell(TimedCondition("", cleared=("level",)), reader.rest())
    typed = list(iter(reader.word, ""))
    typed += _terms_needed(_known_words(reader).get(condition_key(name)), typed)
    terms = read_as("the condition", partial(condition_terms, reader.scene.game), typed)
    assert isinstance(terms, TimedCondition)
    if has_levels:
        _check_level(name, terms)
    named = {term: reader.names.one(str(who)) for term in ("of", "by", "source") if (who := getattr(terms, term))}
    spelled = terms_text(replace(terms, **{term: unquoted(spell(c)) for term, c in named.items()}))
    if "modifier" in terms.cleared:
        spelled = f"+0 {spelled}".strip()
    return reader.spell(replace(terms, **{term: c.id for term, c in named.items()}), spelled)


_TERM_OFFERS = (
    *("ends=start", "ends=end", "of=", "save=", "by=", "from=", "escape=", "damage=", "heal=", "half=", "at=end"),
    *("secret=yes", "lasting=yes", "until=rest", "ac=", *(f"{score}=" for score in SCORES), "evasion=yes"),
    *(f"{term}={roll}" for term in ("adv", "dis") for roll in ROLLS),
    *(f"{term}={kind}" for term in ("resist", "immune", "vulnerable") for kind in ("weapons", *DAMAGE_TYPES, "all")),
)


def _is_target(c: Combatant) -> bool:
    return c.in_play and c.status == "active"


def _targets(takes: Callable[[Combatant], bool], reader: LineReader) -> Targets:
    """Names and ranges of letters keep the order in which they are typed."""
    text, names = reader.word(), reader.names
    who, spelled = names.who(text, takes)
    parts: list[tuple[int, ...]] = []
    for part in names.parts(text):
        # One group may have nobody in play, so long as the whole has.
        with suppress(Refused):
            ids = names.who(part, takes)[0].ids
            drawn = part.endswith("*") or part.lower() in ("heroes", "foes")
            parts += [ids] if drawn else [(each,) for each in ids]
    return reader.spell(Targets(who.ids, who.named, tuple(parts)), spelled)


_CHECKS: dict[str, str] = {
    **{name_key(skill): skill for skill in SKILLS},
    **{name_key(name): score for score, name in SCORE_NAMES.items()},
}


def _skill(reader: LineReader) -> str:
    """A skill or an ability, by its start."""
    text = reader.word()
    while reader.peek().isalpha() and any(skill.startswith(f"{text} {reader.peek()}".lower()) for skill in SKILLS):
        text += f" {reader.word()}"
    skill = text.lower() if text.lower() in SCORES else match(text, _CHECKS, "skill", str)
    return reader.spell(skill, word(skill))


def _check_terms(reader: LineReader) -> CheckTerms:
    text, wishes = _words_and_flags(reader, (*_WISH_WORDS, *WISHES))
    if wishes[1:]:
        raise Refused(f"{listed(wishes, 'and')} do not go together; keep one")
    dc = read_as("the DC", values.unsigned, text.removeprefix("dc").strip()) if text else None
    terms = CheckTerms(dc, _wish_named(wishes[0]) if wishes else None)
    return reader.spell(terms, " ".join(str(part) for part in (terms.dc, terms.wish) if part is not None))


def _shape(reader: LineReader) -> Shape | None:
    """`own`, or a kind with `keep` and `by=ONE` after it."""
    words, by = [], None
    while typed := reader.word():
        if typed.lower().startswith("by="):
            by = reader.names.one(typed[len("by=") :])
        else:
            words.append(typed)
    keep = len(words) > 1 and "keep".startswith(words[-1].lower())
    name = " ".join(words[:-1] if keep else words)
    if name.lower() == "own":
        if keep or by:
            raise Refused("own ends the shape, and takes nothing after it")
        return reader.spell(None, "own")
    if not name or "=" in name:
        raise Refused("a shape is a kind from the bestiary, and then keep or by=ONE, as in Bear keep")
    kind = _kind(reader, name)
    spelled = [word(kind.name), "keep" if keep else "", f"by={spell(by)}" if by else ""]
    return reader.spell(Shape(kind, keep, by.id if by else None), " ".join(filter(None, spelled)))


def _kind(reader: LineReader, name: str) -> FifthBlock:
    kind = own_kinds(reader.scene).get(name_key(name))
    try:
        kind = kind or match(name, kinds(reader.scene), "kind", lambda block: block.name, later=True)
    except BadFile as error:
        raise Refused(str(error)) from None
    assert isinstance(kind, FifthBlock)
    if kind.stats.hazard is not None:
        raise Refused(f"{kind.name} is a hazard, and no shape")
    return replace(kind, notes="")


def _shape_offers(reader: LineReader) -> Iterable[str]:
    if reader.peek():
        return "keep", "by="
    try:
        return ["own", *(word(block.name) for block in kinds(reader.scene).values())]
    except BadFile:
        return ["own"]


def _after_an_amount(*words: str) -> Callable[[LineReader], Iterable[str]]:
    def offers(reader: LineReader) -> Iterable[str]:
        # While there are offers, the screen holds back a refusal.
        return (*DAMAGE_TYPES, "plus", *DAMAGE_WORDS, *words) if reader.peek() and not lacks_plus(reader.ahead) else ()

    return offers


WISH = optional(Argument("adv|dis|flat", _wish, lambda _: WISHES, hint="+ advantage, - disadvantage"))
COUNT_OR_WISH = optional(Argument("N|adv|dis", _count_or_wish, lambda _: WISHES[:2], numeric=True))
HIT = Argument("DAMAGE [crit]", _hit, _after_an_amount("crit"), greedy=True, numeric=True)
SAVE = Argument("ABILITY DC", _save, lambda _: SCORES, numeric=True, hint="DC and ability, then damage: 15d 8d6 fire")
SAVE_EFFECT = Argument(
    "[DAMAGE] [none] [adv|dis|flat]", _save_effect, _after_an_amount("none", *WISHES), optional=True, greedy=True
)
REACTION = Argument("WHAT [N]", _reaction, lambda reader: () if reader.peek() else REACTION_KINDS, greedy=True)
TARGETS = Argument("WHO", partial(_targets, _is_target), WHO.offers, picks="many")
SPELL_TARGETS = replace(TARGETS, take=partial(_targets, lambda c: c.in_play))
SKILL = Argument("SKILL", _skill, lambda _: [*map(word, SKILLS), *SCORES], hint="a skill or an ability, then a DC")
CHECK_TERMS = Argument("[DC] [adv|dis]", _check_terms, lambda _: WISHES, optional=True, greedy=True)
SHAPE = Argument(
    "KIND|own [keep] [by=ONE]", _shape, _shape_offers, greedy=True, hint="a kind, then keep for Wild Shape; or own"
)
KNOWN_CONDITION = replace(
    CONDITION, take=_condition, offers=_conditions_known, hint="rounds, save, bonus, damage: 10 w13 +1d4 1d6"
)
TIMED_TERMS = Argument(
    "[ROUNDS] [+N|-N] [TERM=VALUE...]",
    _terms,
    lambda _: _TERM_OFFERS,
    optional=True,
    greedy=True,
)
