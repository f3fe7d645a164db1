"""Death saves, and becoming stable."""

from msgspec.structs import replace

from encounters.dice.source import Request
from encounters.games.fifth_edition.battle import FifthBattle, FifthPlay
from encounters.games.fifth_edition.creature import Creature, Vitals
from encounters.games.fifth_edition.events.harm import DeathSaved, VitalsSet
from encounters.games.fifth_edition.rules.advantage import Edge, roll_d20, with_condition_dice
from encounters.games.fifth_edition.rules.hit_points import DEATH_SAVES, failing, with_hp
from encounters.rules.play import Who


def made_stable(c: Creature) -> Vitals:
    return Vitals(0, "down", c.temp, stable=True)


def after_death_save(c: Creature, face: int, added: int) -> Vitals:
    if face == 20:
        return with_hp(c, 1)
    if face == 1 or face + added + c.modifier < 10:
        return failing(c.vitals, 2 if face == 1 else 1)
    return made_stable(c) if c.successes + 1 >= DEATH_SAVES else replace(c.vitals, successes=c.successes + 1)


def death_save(play: FifthPlay, who: int) -> None:
    c = play.battle.combatants[who]
    roll = roll_d20(play.dice, Request(20, "death save", c, c, c.modifier), c.modifier, Edge())
    roll = with_condition_dice(play.dice, c, roll)
    play.record(DeathSaved(who, after_death_save(c, roll.face, roll.added), roll))


def dying_heroes(battle: FifthBattle) -> list[Creature]:
    return [hero for hero in battle.side("hero") if hero.dying]


def stabilize(play: FifthPlay, who: Who) -> None:
    for c in play.each(who, lambda c: None if c.dying else f"{c.name} is not dying; pick someone who is"):
        play.record(VitalsSet(c.id, made_stable(c), "stabilize"))
