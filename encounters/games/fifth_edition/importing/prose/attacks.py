"""Attack rolls, and what a hit does."""

import re

from encounters.files.importer import Fields
from encounters.games.fifth_edition.importing.monster import sentences
from encounters.games.fifth_edition.importing.prose.effects import (
    DOUBT,
    SAVE_MARK,
    UnreadDamage,
    conditions_in,
    damage_at,
    first_save,
    without_usual_if,
)

ATTACK = re.compile(
    r"(?:\b(?=melee|ranged|weapon|spell)(?:(?P<range>melee|ranged) (?:(?:weapon |spell )?or (?:melee|ranged) )?)?"
    r"(?:(?P<means>weapon|spell|magic) )?attack(?: roll)? ?[:.,]? ?|^(?=[-+]\d{1,2} to hit))"
    r"(?P<bonus>[-+] ?\d{1,2}|\d{1,2}(?= to hit))(?![\dd]| ?(?:[-+]|plus))"
)
_RANGE_ONLY = re.compile(r"(?: to hit)?,? range ")
_HIT = re.compile(r"(?<!to )\bhit(?: ?[:.] ?| (?=\d))|\bon a hit[,:] ")
_DISTANCE = r"(?:reach|range) [\d/ ]{1,12}(?:ft ?\.?|feet\.?)"
# Some sources leave out `Hit:`, and go straight on from the reach.
_REACH = re.compile(rf"{_DISTANCE}(?:,? (?:or|and) {_DISTANCE})?(?:,? one [\w ]{{1,40}}\.)?,? ")
_TAKES = re.compile(r"(?:the (?:target|creature) takes )?")
_CALLED_FOR = re.compile(
    rf"(?:\b(?:the|that) (?:target|creature)|\bit|\band) must (?:also |then )?(?:make or )?{SAVE_MARK}$"
    rf"|(?:^|(?:subjected to|suffers) the following effect\W{{1,2}}){SAVE_MARK}$"
)
_PHYSICAL = re.compile("bludgeoning|piercing|slashing")


def _on_hit(hit: str) -> Fields | None:
    """The save that any hit calls for."""
    if not (save := first_save(hit.partition("\n")[0])):
        return None
    *earlier, last = map(without_usual_if, save.sentences_up_to())
    if last == SAVE_MARK and earlier and earlier[-1].endswith("following effect"):
        last = f"{earlier.pop()}. {SAVE_MARK}"
    # An "if" in the first sentence may belong to its damage, and not to the save.
    since_damage = last.rpartition(", and ")[2] if not earlier else last
    certain = len(earlier) <= 2 and _CALLED_FOR.search(last[-100:]) and not DOUBT.search(since_damage)
    return save.fields if certain else None


def read_attack(text: str, magic_weapons: bool) -> Fields | None:
    """The fields of an attack, if the first paragraph is one."""
    if not (head := ATTACK.search(text.partition("\n")[0])):
        return None
    fields: Fields = {"attack": int(head["bonus"].replace(" ", ""))}
    if head["range"] == "ranged" or (not head["range"] and _RANGE_ONLY.match(text, head.end())):
        fields["range"] = "ranged"
    start = _HIT.search(text, head.end()) or _REACH.search(text, head.end())
    if not start and "damage" in text:
        raise UnreadDamage
    hit = text[start.end() :].strip() if start else ""
    save = first_save(hit)
    outcome = sentences(save.lead if save else hit)
    if outcome and (takes := _TAKES.match(outcome[0])) and (damage := damage_at(outcome[0], takes.end())):
        magic = (magic_weapons or head["means"] in ("spell", "magic")) and _PHYSICAL.search(damage)
        fields["damage"] = f"{damage} magic" if magic else damage
    if conditions := conditions_in(outcome):
        fields["condition"] = conditions if len(conditions) > 1 else conditions[0]
    if save and (on_hit := _on_hit(hit)):
        fields["on_hit"] = on_hit
    return fields
