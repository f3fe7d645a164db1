"""The choices that a table may make differently."""

from typing import Annotated, Literal

from msgspec import Meta

from encounters.model.terms import Frozen


class XpRules(Frozen, frozen=True):
    """What a downed foe is worth."""

    normal: int = 1
    elite: int = 3
    antagonist: int = 5
    min: int = 1
    max: int = 10
    limit_per: Literal["foe", "form"] = "foe"


class HouseRules(Frozen, frozen=True):
    """The house rules of one battle."""

    die: Annotated[int, Meta(ge=2, le=100)] = 6
    reaction: Literal["bravery_first", "as_printed"] = "bravery_first"
    wounded_can_act: bool = False
    xp: XpRules = XpRules()
