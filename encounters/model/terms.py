"""The vocabulary that every game shares."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict

from encounters.model import limits

# Every number that a log holds is bounded, so that no damaged one can overflow what shows it.
Whole = Annotated[int, Meta(ge=-(2**62), le=2**62)]
Id = Annotated[int, Meta(ge=0)]
Count = Annotated[int, Meta(ge=0, le=2**62)]
Rating = Annotated[int, Meta(ge=-limits.RATING, le=limits.RATING)]

Side = Literal["hero", "foe"]
Status = Literal["active", "down", "dead", "left", "surrendered"]
Outcome = Literal["heroes_fled", "foes_fled", "defeat", "victory", "truce"]

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
OTHER_SIDE: dict[Side, Side] = {"hero": "foe", "foe": "hero"}


class Frozen(Struct, frozen=True, gc=False):
    """An immutable record. None holds a cycle, so the collector need not track them."""


def changes(new: Frozen, old: Frozen) -> dict[str, Any]:
    """The fields in which one record differs from another of its kind."""
    return {field: value for field, value in asdict(new).items() if value != getattr(old, field)}
