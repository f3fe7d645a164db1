"""A change to a file."""

from encounters.model.terms import Frozen


class Patch(Frozen, frozen=True):
    """Some whole lines, and those that take their place."""

    old: str
    new: str

    def reversed(self) -> "Patch":
        return Patch(self.new, self.old)
