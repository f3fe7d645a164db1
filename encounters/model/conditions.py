"""Conditions."""

from encounters.model.terms import Frozen, Rating


class Condition(Frozen, frozen=True, omit_defaults=True):
    """A named state, which may be timed, modify rolls, and deal an amount of `damage` or `heal` each round.

    Players never learn of a `secret` one. A `lasting` one goes with a hero into the next battle.
    """

    name: str
    rounds: Rating | None = None
    modifier: Rating = 0
    damage: str = ""
    heal: str = ""
    secret: bool = False
    lasting: bool = False

    @property
    def modifier_text(self) -> str:
        return f"{self.modifier:+}" if self.modifier else ""

    def own_terms(self) -> dict[str, str]:
        """The terms that its game adds, as `mark` takes them. One that is empty is not given."""
        return {}
