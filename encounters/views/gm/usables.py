"""What a combatant can use, as a menu."""

from typing import NamedTuple

from encounters.display.formatting import price_text
from encounters.games import game_of
from encounters.language.names import word
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.text import name_key
from encounters.rules.abilities import items_to_hand, unless_able, usables_of


class MenuEntry(NamedTuple):
    """`word` names it in a command. `objection` says why it cannot be paid for, if it cannot.

    Without `has_effect`, using it is only recorded, and `effect` is its text.
    """

    name: str
    word: str
    left: str
    effect: str
    objection: str | None
    has_effect: bool


def menu_of(battle: Battle, user: Combatant) -> list[MenuEntry]:
    display = game_of(battle).display
    held = {name_key(item): count for item, count in items_to_hand(battle, user).items()}
    entries = []
    for usable in usables_of(battle, user):
        ability = usable.ability
        left = price_text(user, ability)
        if usable.item and user.side == "hero":
            left = f"×{held.get(name_key(ability.name), 0)}"
        terms, objection = display.ability_terms(ability), unless_able(battle, user, usable)
        effect = ", ".join(terms) or " ".join(ability.text.split())
        entries.append(MenuEntry(ability.name, word(ability.name), left, effect, objection, bool(terms)))
    return entries
