"""The segment game's fixed vocabulary."""

from typing import Literal, get_args

from encounters.model.holdings import Coinage
from encounters.model.terms import Side

Rank = Literal["normal", "elite", "antagonist"]
Segment = Literal["distant", "magic", "missiles", "close", "brawl", "aftermath"]
Stance = Literal["flee", "wait", "steal", "attack"]

RANKS: tuple[Rank, ...] = get_args(Rank)
SEGMENTS: tuple[Segment, ...] = get_args(Segment)
BATTLE_SEGMENTS = SEGMENTS[:-1]
STANCES: tuple[Stance, ...] = get_args(Stance)

COMBAT_RATINGS = ("brawl", "missile", "magic", "evasion", "resistance", "maneuver", "health")
REACTION_RATINGS: dict[Side, tuple[str, ...]] = {
    "hero": ("danger", "interact", "leadership"),
    "foe": ("bravery",),
}
RATINGS = (*COMBAT_RATINGS, *REACTION_RATINGS["hero"], *REACTION_RATINGS["foe"])
COINAGE = Coinage("¤", supplies=True)
COMMON_CONDITIONS = (
    "prone",
    "blinded",
    "stunned",
    "frightened",
    "grappled",
    "entangled",
    "asleep",
    "charmed",
    "invisible",
    "weakened",
    "hasted",
    "distracted",
    "poisoned",
    "burning",
    "blessed",
    "slowed",
)
