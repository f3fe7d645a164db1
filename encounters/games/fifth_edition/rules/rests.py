"""Short and long rests."""

from typing import Literal

from encounters.games.fifth_edition.model.battle import FifthBattle, FifthPlay
from encounters.games.fifth_edition.model.creature import Vitals
from encounters.games.fifth_edition.model.events import MaximumChanged, Rested, VitalsSet
from encounters.games.fifth_edition.model.terms import CONCENTRATING
from encounters.games.fifth_edition.rules.conditions import end_shape, lower_exhaustion
from encounters.games.fifth_edition.rules.hit_points import dying_heroes
from encounters.model.text import name_key
from encounters.rules.abilities import refill, renew
from encounters.rules.conditions import end_condition

_AFTER_A_SHORT_REST = ("short", "round", "recharge")


def unless_restful(battle: FifthBattle) -> str | None:
    if not battle.over:
        return "nobody rests in a fight; end it first"
    if dying := dying_heroes(battle):
        cure = "stabilize or heal them, or let next roll their death saves"
        return f"nobody rests while {dying[0].name} is dying; {cure}"
    return None


def rest(play: FifthPlay, length: Literal["short", "long"]) -> None:
    play.record(Rested(length))
    for c in play.battle.roster:
        end_shape(play, c.id)
        for condition in c.conditions:
            slept_off = condition.until and length == "long"
            if slept_off or condition.timed or name_key(condition.name) in (CONCENTRATING, "prone"):
                end_condition(play, c.id, condition.name, "rest" if c.side == "hero" else "moot")
    for hero in play.battle.side("hero"):
        if hero.status == "dead" or hero.summoned:
            continue
        if length == "short":
            renew(play, hero, _AFTER_A_SHORT_REST)
            continue
        refill(play, hero)
        lower_exhaustion(play, hero.id, "rest")
        whole = Vitals(hero.unchanged_maximum)
        if hero.max_change:
            play.record(MaximumChanged(hero.id, whole, whole.hp, "rest"))
        elif hero.vitals != whole:
            play.record(VitalsSet(hero.id, whole, "rest"))
