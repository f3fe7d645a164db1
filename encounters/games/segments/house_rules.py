"""The choices that a table may make differently."""

from typing import Annotated, Literal

from msgspec import Meta

from encounters.model.terms import Frozen, Whole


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
