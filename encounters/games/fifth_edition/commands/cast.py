"""The `cast` command: its words, its preview and its entries in the menu of what someone can use."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from encounters.commands.arguments import ONE, name_among, optional, pick, words_of_name
from encounters.commands.line_reader import Argument, LineReader, read_as
from encounters.commands.names import word
from encounters.commands.verb import takes, verb
from encounters.files import values
from encounters.games.fifth_edition.commands import previews
from encounters.games.fifth_edition.commands.arguments import SPELL_TARGETS, wish_word
from encounters.games.fifth_edition.display.words import ability_terms, by_hand_text, names_text
from encounters.games.fifth_edition.files.spell_fields import spell_level
from encounters.games.fifth_edition.model.battle import FifthBattle, FifthPlay
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.spells import ALL, KnownSpell
from encounters.games.fifth_edition.model.terms import CONCENTRATING, SHIELD, WISHES
from encounters.games.fifth_edition.rules.attacks import Targets
from encounters.games.fifth_edition.spells.casting import aim, cast, is_slain, shots_at, why_unaffected
from encounters.games.fifth_edition.spells.spellbook import (
    Casting,
    Order,
    find_spell,
    prepare,
    spell_names,
    spellcasting_of,
    sustained_by,
)
from encounters.model.errors import Refused, closest, listed
from encounters.model.text import counted, name_key
from encounters.rules.abilities import Usable, unless_able
from encounters.rules.play import Who
from encounters.view_models.combatants import Menu, MenuEntry
from encounters.view_models.formatting import MOST_PARTS, parts_text, percent, price_text

_AGAIN = "again"


def _repertoire(battle: FifthBattle, c: Creature) -> dict[str, KnownSpell]:
    """The spells that it may cast, by key."""
    if own := spellcasting_of(c).spells:
        return {name_key(known.name): known for known in own}
    return {key: KnownSpell(name) for key, name in spell_names(battle).items()}


def _battle_and_caster(reader: LineReader) -> tuple[FifthBattle, Creature]:
    assert isinstance(reader.battle, FifthBattle)
    return reader.battle, reader.battle.combatants[reader.values[0]]


def _known_spell(reader: LineReader) -> KnownSpell:
    """One on the caster's list or, if a level follows its name, one that no file has."""
    battle, caster = _battle_and_caster(reader)
    repertoire, start = _repertoire(battle, caster), reader.position
    try:
        return name_among(reader, "spell", [repertoire], lambda known: known.name)
    except Refused as refusal:
        reader.position = start
        name = words_of_name(reader, spell_names(battle).values())
        if spell := find_spell(battle, name):
            if not (known := repertoire.get(name_key(spell.name))):
                raise Refused(f"{spell.name} is not on {caster.name}'s list of spells") from None
            return reader.spell(known, word(known.name))
        typed = name_key(name)
        if any(key.startswith(typed) for key in repertoire) or closest(typed, repertoire, 0.85):
            # It is more likely a slip for one on the list than a spell of its own.
            raise
        if not reader.peek().isdigit():
            raise Refused(f"{refusal}; for a spell that no file has, type its level after its name") from None
    return reader.spell(KnownSpell(read_as("a spell", values.label, name)), word(name))


def _detail_words(battle: FifthBattle, known: KnownSpell) -> list[str]:
    spell = find_spell(battle, known.name)
    if not spell:
        return []
    return [*dict(spell.forms), *([_AGAIN] if spell.goes_on else [])]


def _detail(typed: str, choices: Sequence[str]) -> tuple[str, object]:
    """The field of an order that a word gives, and its value: a level, a way to roll, `again` or an option."""
    if typed[:1].isdigit():
        return "level", read_as("the level", spell_level, typed)
    chosen = _AGAIN if typed.lower() == _AGAIN else wish_word(typed) or pick("word", [*choices, *WISHES], typed)
    if chosen == _AGAIN:
        return "again", True
    return "wish" if chosen in WISHES else "option", chosen


def _with_detail(reader: LineReader, order: Order, choices: Sequence[str]) -> Order:
    field, value = _detail(reader.word(), choices)
    if field == "again":
        return reader.spell(replace(order, again=True), _AGAIN)
    if getattr(order, field) not in (None, "", value):
        raise Refused(f"{getattr(order, field)} and {value} do not go together; keep one")
    return reader.spell(replace(order, **{field: value}), str(value))


def _is_detail(reader: LineReader, choices: Sequence[str]) -> bool:
    """Whether the next word is about the spell. Any that could be a target is taken for one."""
    typed = reader.peek().lower()
    if typed.isdigit() or typed == _AGAIN:
        return True
    names_someone = any(key.startswith(typed) for key in reader.names.by_key)
    return len(typed) > 1 and not names_someone and any(choice.startswith(typed) for choice in choices)


def _spell(reader: LineReader) -> Order:
    order = Order(_known_spell(reader))
    choices = _detail_words(_battle_and_caster(reader)[0], order.known)
    while _is_detail(reader, choices):
        order = _with_detail(reader, order, choices)
    return order


def _details(reader: LineReader) -> Order:
    """The whole order, with whatever follows the targets. Keys pick the targets first, so a level may come here."""
    order: Order = reader.values[1]
    choices = _detail_words(_battle_and_caster(reader)[0], order.known)
    while reader.peek():
        order = _with_detail(reader, order, choices)
    return order


def _spell_offers(reader: LineReader) -> Iterable[str]:
    return [word(known.name) for known in _repertoire(*_battle_and_caster(reader)).values()]


def _detail_offers(reader: LineReader) -> Iterable[str]:
    return *_detail_words(_battle_and_caster(reader)[0], reader.values[1].known), *WISHES


def _casting_terms(casting: Casting) -> list[str]:
    """What a spell does, in words."""
    spell = casting.spell
    own = (
        (casting.shots > 1, counted(casting.shots, "ray" if spell.rays else "dart")),
        (spell.kills, f"kills at {spell.kills} HP or less, or else"),
        (spell.up_to_hp, f"at {spell.up_to_hp} HP or less"),
        (spell.revive, "revives"),
        (spell.stabilize, "stabilizes"),
        (spell.heal == ALL, "heals fully"),
        (spell.temp, f"{spell.temp} temporary HP"),
        (spell.max_hp, f"{spell.max_hp} more HP and maximum"),
        (spell.least_ac, f"AC at least {spell.least_ac}"),
        (spell.base_ac, f"AC {spell.base_ac} + Dex"),
    )
    terms = [term for applies, term in own if applies]
    interrupt = "+5 AC until their next turn" if spell.interrupt == SHIELD else spell.interrupt
    # That a spell is magic, and that concentration holds its conditions, goes without saying.
    conditions = tuple(replace(condition, by="") for condition in casting.conditions)
    terms += ability_terms(replace(casting, damage=spell.damage, conditions=conditions, interrupt=interrupt))
    if casting.then:
        terms.append(f"then {', '.join(_casting_terms(casting.then))}")
    return terms


def _price(c: Creature, casting: Casting) -> str:
    if casting.takes_slot:
        return f"level {casting.level} slot"
    level = f"level {casting.level}" if casting.level > casting.spell.level else ""
    return ", ".join(filter(None, (level, price_text(c, casting))))


def _odds_on(battle: FifthBattle, caster: Creature, casting: Casting, c: Creature, shots: int, order: Order) -> str:
    """The chances of one target, at whom so many rays or darts are aimed."""
    if reason := why_unaffected(casting, c):
        return f"unaffected: {reason}"
    if is_slain(casting, c):
        return "dies"
    uses = [(caster, casting)] * shots
    if casting.attacks:
        return previews.attacks_on(battle, uses + ([(caster, casting.then)] if casting.then else []), c, order.wish)
    chance = previews.chance_to_drop(battle, c, uses, None) if casting.damage else None
    return "affected" if chance is None else f"{percent(chance)} to drop"


def _odds(battle: FifthBattle, caster: Creature, casting: Casting, targets: Sequence[Creature], order: Order) -> str:
    spell = casting.spell
    if not targets:
        return "no target yet"
    if not (casting.attacks or spell.darts or spell.kills or spell.up_to_hp):
        if not casting.hostile:
            return f"on {names_text(targets)}"
        return previews.effects_on(battle, caster, casting, Who(tuple(c.id for c in targets)), order.wish)
    first = targets[:1] if casting.then else targets
    shots = Counter(c.id for c in (shots_at(casting, targets) if casting.shots else first))
    parts = []
    for who, count in list(shots.items())[:MOST_PARTS]:
        c = battle.combatants[who]
        lead = (f"{c.label} ×{count} " if casting.shots else f"{c.label} ") if targets[1:] else ""
        parts.append(lead + _odds_on(battle, caster, casting, c, count, order))
    if casting.then and targets[1:]:
        parts.append(_odds(battle, caster, casting.then, targets[1:], replace(order, wish=None)))
    return parts_text(parts, max(len(parts), len(shots)))


def _preview(trial: previews.FifthTrial, who: int, _: Order, named: Targets | None, order: Order) -> str:
    battle, caster = trial.battle, trial.battle.combatants[who]
    casting, targets = aim(battle, who, order, named)
    terms = _casting_terms(casting)
    parts = [_odds(battle, caster, casting, targets, order) if terms else "", _price(caster, casting)]
    parts.append(", ".join(terms) or casting.text or "only recorded")
    if casting.spell.concentration and not casting.again and caster.condition(CONCENTRATING):
        held = sustained_by(caster)
        parts.append(f"ends {held.name if held else 'the earlier concentration'}")
    if casting.option and not order.option:
        others = [choice for choice in _detail_words(battle, order.known) if choice not in (casting.option, _AGAIN)]
        parts.append(f"{casting.option}; or type {listed(others, most=len(others))}" if others else "")
    parts.append(by_hand_text(casting.unread) if casting.unread else "")
    return " · ".join(filter(None, parts))


def _caution(battle: FifthBattle, who: int, _: Order, named: Targets | None, order: Order) -> str:
    casting, targets = aim(battle, who, order, named)
    caster, most = battle.combatants[who], casting.most_targets
    if caster.shape and not casting.again:
        return f"{caster.name} is in another shape."
    if casting.is_reaction and (again := previews.second_reaction(battle, caster)):
        return again
    if most and len(targets) > most:
        return f"{casting.name} takes {counted(most, 'target')}, not {len(targets)}."
    return previews.caution(battle, [caster], [c.id for c in targets] if casting.hostile else ())


def _entry(battle: FifthBattle, c: Creature, order: Order) -> MenuEntry:
    name, words = order.known.name, word(order.known.name)
    if order.again:
        name, words = f"{name} {_AGAIN}", f"{words} {_AGAIN}"
    spell = find_spell(battle, order.known.name)
    try:
        casting = prepare(battle, c, order)
    except Refused as refusal:
        if not (spell or order.known.level):
            # It can still be cast, once the GM types its level.
            return MenuEntry(name, words, "", "", None, False, "cast")
        return MenuEntry(name, words, "no slot", spell.text if spell else "", str(refusal), False, "cast")
    terms = ", ".join(_casting_terms(casting))
    effect = ". ".join(filter(None, (terms, " ".join(casting.text.split()))))
    objection = unless_able(battle, c, Usable(casting))
    return MenuEntry(name, words, _price(c, casting), effect, objection, bool(terms), "cast")


def _does_nothing(battle: FifthBattle, c: Creature, known: KnownSpell) -> bool:
    """Whether a spell is only recorded. Slots have no part in this, so the menu's keys never move."""
    return not _casting_terms(prepare(battle, c, Order(KnownSpell(known.name, at_will=True))))


def _menu(battle: FifthBattle, c: Creature) -> Menu:
    """A caster with no list has every spell to search among."""
    if not (casting := c.block.spellcasting):
        return Menu()
    orders = [Order(known) for known in sorted(casting.spells, key=partial(_does_nothing, battle, c))]
    held = sustained_by(c)
    if held and (spell := find_spell(battle, held.name)) and spell.goes_on:
        orders.append(Order(KnownSpell(held.name), again=True))
    others = () if casting.spells else spell_names(battle).values()
    unlisted = [(name, partial(_entry, battle, c, Order(KnownSpell(name)))) for name in others]
    return Menu([_entry(battle, c, order) for order in orders], unlisted)


def _cast(play: FifthPlay, who: int, _: Order, named: Targets | None, order: Order) -> None:
    """The first order is only what was typed before the targets. The last has all of it."""
    cast(play, who, order, named)


_SPELL = Argument("SPELL [LEVEL]", _spell, _spell_offers, entries=_menu)
_DETAILS = Argument(
    "[OPTION] [again] [adv|dis]", _details, _detail_offers, optional=True, greedy=True, hint="1-9 a higher level"
)
CAST = verb(
    "Rolls",
    "cast",
    "",
    "Cast a spell, with the lowest slot that fits",
    _cast,
    takes(ONE, _SPELL, optional(SPELL_TARGETS), _DETAILS),
    preview=_preview,
    caution=_caution,
    in_aftermath=True,
)
