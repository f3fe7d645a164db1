"""XP that the GM grants, or a hero spends."""

from encounters.model.combatant import Combatant
from encounters.model.errors import Refused
from encounters.model.events.spoils import XpChanged
from encounters.rules.objections import unless_earning
from encounters.rules.play import Play, Who


def change_xp(play: Play, who: Who, xp: int) -> None:
    """Grant XP or, under 0, spend it."""

    def objection(c: Combatant) -> str | None:
        if c.long_dead and c.id not in who.named:
            return f"{c.name} is dead; name them to change their XP"
        if c.entrant.block.absence and c.id not in who.named:
            return f"{c.name} is benched; name them to change their XP"
        return unless_earning(c)

    for hero in play.each(who, objection):
        if xp < 0 and hero.xp + xp < 0:
            raise Refused(f"{hero.name} has only {hero.xp} XP to spend")
        play.record(XpChanged(hero.id, xp))
