"""XP and loot, and what else follows the ending at once."""

from encounters.games.fifth_edition.model.battle import FifthBattle, FifthPlay
from encounters.games.fifth_edition.model.creature import Creature
from encounters.games.fifth_edition.model.events import Damaged, Looted, MaximumChanged, Regenerated, Resumable
from encounters.games.fifth_edition.rules.hit_points import with_hp
from encounters.model.events import Earned, StatusChanged
from encounters.model.holdings import NOTHING
from encounters.model.terms import Outcome
from encounters.rules.holdings import roll_entry


def beaten(battle: FifthBattle) -> list[Creature]:
    return [foe for foe in battle.side("foe") if foe.status in ("dead", "surrendered") and foe.counts]


def fled(battle: FifthBattle) -> list[Creature]:
    return [foe for foe in battle.side("foe") if foe.status == "left" and foe.worth]


def sharers(battle: FifthBattle) -> list[Creature]:
    return [hero for hero in battle.side("hero") if not hero.ally and hero.status != "dead"]


def xp_won(battle: FifthBattle) -> int:
    return 0 if battle.opening.milestones else sum([foe.worth for foe in beaten(battle)])


def settle(play: FifthPlay, outcome: Outcome) -> None:
    """Bring back the heroes who had left, pay the XP and gather the loot."""
    away = [hero for hero in play.battle.side("hero") if hero.status == "left" and not hero.summoned]
    by_a_blow = any(isinstance(e, Damaged | Regenerated | MaximumChanged) for e in play.events)
    if outcome == "victory" and by_a_blow:
        play.record(Resumable(tuple([hero.id for hero in away])))
    for hero in away:
        play.record(StatusChanged(hero.id, with_hp(hero, hero.hp).status))
    heroes = sharers(play.battle)
    if share := xp_won(play.battle) // max(1, len(heroes)):
        for hero in heroes:
            play.record(Earned(hero.id, share))
    if outcome in ("heroes_fled", "defeat"):
        return
    for foe in beaten(play.battle):
        if foe.stats.items and not foe.looted:
            play.record(Looted(foe.id, sum((roll_entry(play, entry, foe) for entry in foe.stats.items), NOTHING)))
