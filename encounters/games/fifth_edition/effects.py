"""What a condition does while it lasts."""

from encounters.games.fifth_edition.terms import SCORES, Score
from encounters.model.terms import Frozen, Rating

# What `adv=` and `dis=` take. `against` is attacks on the bearer, and an ability is that save.
ROLLS = ("attacks", "against", "saves", *SCORES, "concentration", "checks", "initiative")
WEAPONS = ("bludgeoning", "piercing", "slashing")
FATAL_LEVEL = 6


class Effect(Frozen, frozen=True, omit_defaults=True):
    """`immune` holds damage types and conditions.

    Beside `ROLLS`, the bundled file's `adv` and `dis` may hold `melee` or `ranged`, for such attacks on the bearer,
    and `others`, for the bearer's attacks on anyone but whom the condition is from.
    """

    ac: Rating = 0
    saves: tuple[tuple[Score, Rating], ...] = ()
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    adv: tuple[str, ...] = ()
    dis: tuple[str, ...] = ()
    evasion: bool = False

    # Only the bundled file gives the rest.
    # A condition replaces any other of its family.
    family: str = ""
    incapacitates: bool = False
    # The saves that are failed with no die.
    fails: tuple[Score, ...] = ()
    # Any melee hit on the bearer is critical.
    helpless: bool = False
    # The conditions under which it does nothing.
    unless: tuple[str, ...] = ()
    # The conditions that are marked with it, and outlast it.
    brings: tuple[str, ...] = ()
    # If it has levels, what each adds to every d20.
    per_level: Rating = 0

    def as_terms(self) -> dict[str, str]:
        """As `mark` takes them. An empty value means that the term is not set."""
        lists = {term: ",".join(getattr(self, term)) for term in ("resist", "immune", "vulnerable", "adv", "dis")}
        saves: dict[str, str] = {score: f"{bonus:+}" for score, bonus in self.saves}
        return {"ac": f"{self.ac:+}" if self.ac else "", **saves, **lists, "evasion": "yes" if self.evasion else ""}


NO_EFFECT = Effect()
