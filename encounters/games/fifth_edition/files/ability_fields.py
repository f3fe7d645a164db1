"""An ability's own fields, and the checks between them."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from encounters.files import values
from encounters.files.ability_lists import ability_from, effect_schema
from encounters.files.document import BadField, Document, MayBeBlank, Nested, Node, Schema
from encounters.files.game_fields import AnyFields
from encounters.games.fifth_edition.files.condition_fields import check_not_cut
from encounters.games.fifth_edition.files.values import drain, saving_throw
from encounters.games.fifth_edition.model.abilities import FifthAbility, read_reaction
from encounters.games.fifth_edition.model.damage import read_damage
from encounters.games.fifth_edition.model.terms import KINDS
from encounters.model.abilities import Ability
from encounters.model.errors import unknown
from encounters.model.text import name_key, split_outside_brackets

_MOST_ATTACKS = 100


def _multiattack(document: Document, node: Node) -> tuple[str, ...]:
    """Names, each perhaps with a count."""
    entries = document.one_or_several(node, "multiattack")
    names = [document.scalar(entry, "multiattack", values.label) for entry in entries]
    if node.text:
        names = [name for text in names for name in split_outside_brackets(text)]
    if not names:
        raise document.error(node.line, "multiattack names no attack; list some, as in [Bite, Claw, Claw]")
    return tuple(names)


def _on_hit(game: AnyFields, document: Document, node: Node) -> Ability:
    own = ("text", "damage", "heal", "condition", "save", "half", "drain")
    schema = effect_schema(game)
    fields = document.fields(node, "on_hit", {field: schema[field] for field in own})
    if "save" not in fields:
        raise document.error(node.line, "on_hit needs a save, as in save: str 13; what needs none goes on the attack")
    return ability_from(game, document, node, {"name": "", **fields})


def _interrupt(text: str) -> str:
    reaction = read_reaction(text)
    if reaction.kind == "counter":
        raise ValueError("cannot be counter, which is done to another; give it no interrupt")
    return str(reaction)


def ability_schema(game: AnyFields) -> Schema:
    return {
        "attack": lambda text: values.rating(text.lower().removesuffix("to hit")),
        "range": values.OneOf("melee", "ranged"),
        "save": saving_throw,
        "half": values.yes_no,
        "on_hit": Nested(partial(_on_hit, game)),
        "multiattack": Nested(_multiattack),
        "kind": values.OneOf(*KINDS),
        "interrupt": _interrupt,
        "drain": drain,
        "remind": values.OneOf("attack", "hit", "turn", "death"),
        "unread": MayBeBlank(values.paragraphs),
    }


def _check_drain(field: str, drained: str, damage: str) -> None:
    if drained and not damage:
        raise BadField(field, "drains and has no damage; a maximum falls by the damage taken")
    if drained not in ("", "yes") and all(part.type != drained for part in read_damage(damage).parts):
        raise BadField(field, f"drains by {drained} damage, and deals none")


def _check_fields(ability: FifthAbility) -> None:
    check_not_cut(ability.all_conditions)
    _check_drain("drain", ability.drain, ability.damage)
    if ability.on_hit:
        _check_drain("on_hit", ability.on_hit.drain, ability.damage)
    if ability.attack is not None and ability.save:
        raise BadField("save", "has both an attack and a save; for a save that follows a hit, put it under on_hit")
    if ability.on_hit and ability.attack is None:
        raise BadField("on_hit", "has on_hit and no attack; give its bonus, as in attack: +4")
    if ability.interrupt and ability.hostile:
        raise BadField("interrupt", "has an interrupt and harms another; make that a second ability")
    if ability.half and not ability.save:
        raise BadField("half", "has half and no save; give one, as in save: dex 13")
    effects = ability.save or ability.damage or ability.heal or ability.conditions or ability.cure
    if ability.multiattack and (effects or ability.attack is not None):
        raise BadField(
            "multiattack", "is a multiattack with effects of its own; move them to the attacks that it names"
        )


def _attacks_named(entry: str, attacks: Mapping[str, str]) -> list[str]:
    """One entry of a multiattack, such as `Claw x2`, as a name for each attack."""
    name, count = (entry, "") if name_key(entry) in attacks else values.name_and_count(entry)
    key = name_key(name)
    if count and key not in attacks:
        key = key.removesuffix("s")
    if key not in attacks:
        cure = "" if attacks else "; give an ability of that name an attack bonus"
        raise BadField("multiattack", f"has a multiattack with an {unknown('attack', name, attacks.values())}{cure}")
    return [attacks[key]] * values.whole(1, _MOST_ATTACKS, count or "1")


def checked_ability(ability: FifthAbility, among: Sequence[FifthAbility]) -> FifthAbility:
    """An ability whose multiattack names attacks of the same list, as they spell themselves."""
    _check_fields(ability)
    if not ability.multiattack:
        return ability
    attacks = {name_key(other.name): other.name for other in among if other.attack is not None}
    names = [name for entry in ability.multiattack for name in _attacks_named(entry, attacks)]
    if len(names) > _MOST_ATTACKS:
        raise BadField("multiattack", f"makes more than {_MOST_ATTACKS} attacks")
    return replace(ability, multiattack=tuple(names))
