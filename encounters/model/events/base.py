"""What all events share."""

from encounters.model.battle import Battle
from encounters.model.terms import Frozen


class Fact(Frozen, frozen=True, tag_field="event", omit_defaults=True):
    """Something that happened. It holds its results, so applying it neither rolls nor decides."""

    def apply(self, battle: Battle) -> Battle:
        """The battle after this fact. Facts that are only for the record change nothing."""
        return battle
