"""What works on its targets with no attack roll: a breath, a spell, a potion."""

from collections.abc import Sequence

from encounters.dice.notation import parse_dice
from encounters.games.fifth_edition.abilities import FifthAbility
from encounters.games.fifth_edition.battle import FifthPlay
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.damage_text import read_damage
from encounters.games.fifth_edition.rules.conditions import inflict
from encounters.games.fifth_edition.rules.hit_points import deal, mend, roll_damage
from encounters.games.fifth_edition.rules.saves import roll_save
from encounters.games.fifth_edition.terms import Save, Wish
from encounters.model.terms import Frozen
from encounters.rules.amounts import roll_amount
from encounters.rules.play import Who
from encounters.rules.taking_part import within_reach


def roll_healing(play: FifthPlay, user: Creature, ability: FifthAbility) -> int | None:
    return roll_amount(play, parse_dice(ability.heal), "healing", user, user) if ability.heal else None


def affect(
    play: FifthPlay, user: Creature | None, ability: FifthAbility, targets: Sequence[int], wish: Wish | None = None
) -> None:
    """With no user, it is a player's spell, of which the program knows only the save and the damage."""
    rolled = roll_damage(play, read_damage(ability.damage), user, user, len(targets)) if ability.damage else None
    healing = roll_healing(play, user, ability) if user else None
    for who in targets:
        saved = bool(ability.save and roll_save(play, who, ability.save, wish, spell=user is None))
        if rolled and (ability.half or not saved):
            play.reveal(play.battle.combatants[who])
            deal(play, who, rolled, halved=saved, by=user.id if user else None)
        if healing is not None and play.battle.combatants[who].in_reach:
            mend(play, who, healing)
        if user and not saved:
            inflict(play, user.id, ability, who)


class Spell(Frozen, frozen=True):
    """What follows the DC in `save`."""

    damage: str
    half: bool
    wish: Wish | None

    def against(self, save: Save) -> FifthAbility:
        return FifthAbility(name="", save=save, damage=self.damage, half=self.half)


def call_for_save(play: FifthPlay, who: Who, save: Save, spell: Spell) -> None:
    affect(play, None, spell.against(save), [c.id for c in within_reach(play, who)], spell.wish)
