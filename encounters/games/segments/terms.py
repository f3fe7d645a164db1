"""The segment game's fixed vocabulary."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from encounters.model.holdings import Coinage
from encounters.model.terms import Frozen, Side, Whole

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


class XpRules(Frozen, frozen=True):
    """What a downed foe is worth."""

    normal: Whole = 1
    elite: Whole = 3
    antagonist: Whole = 5
    min: Whole = 1
    max: Whole = 10
    limit_per: Literal["foe", "form"] = "foe"


class HouseRules(Frozen, frozen=True):
    """The house rules of one battle."""

    die: Annotated[int, Meta(ge=2, le=100)] = 6
    reaction: Literal["bravery_first", "as_printed"] = "bravery_first"
    targets: Literal["random", "in_order"] = "random"
    wounded_can_act: bool = False
    xp: XpRules = XpRules()
