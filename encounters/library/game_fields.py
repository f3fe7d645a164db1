"""What a game adds to files and commands: the fields of its combatants and its encounters."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from encounters.library import values
from encounters.library.document import Schema
from encounters.model.abilities import Ability, Allowance
from encounters.model.battle import Opening
from encounters.model.combatant import Combatant, StatBlock
from encounters.model.conditions import Condition
from encounters.rules.overrides import Setting

K = TypeVar("K", bound=StatBlock)
C = TypeVar("C", bound=Combatant)
Op = TypeVar("Op", bound=Opening)


class GameFields(ABC, Generic[K, C, Op]):
    """`K` is the game's stat block, `C` its combatant and `Op` its opening."""

    opening_type: type[Op]
    ability_type: type[Ability]
    condition_type: type[Condition] = Condition
    # What may follow the / in `uses` and counters, and when each comes back. Empty is only when refreshed.
    renewals: Mapping[str, str] = {"round": "round", "battle": "battle"}
    # The conditions that are offered before any has been used.
    conditions: tuple[str, ...]
    # Its own fields of a combatant, an ability, an encounter and a campaign.
    combatant: Schema
    ability: Schema
    encounter: Schema
    campaign: Schema
    # Its own fields for `set`.
    settings: Mapping[str, Setting]
    # The fields that a combatant cannot do without, each with an example.
    required: Mapping[str, str]

    def damage(self, text: str) -> str:
        """The damage of an ability or a condition, in its one spelling."""
        return values.dice(text)

    def allowance(self, text: str) -> Allowance:
        """`3` or `1/round`."""
        most, slash, period = text.lower().replace(" per ", "/").partition("/")
        renews = self.renewals[values.OneOf(*self.renewals)(period)] if slash else ""
        return Allowance(values.amount(most), renews)

    @abstractmethod
    def block(self, name: str, base: K | None, fields: Mapping[str, Any]) -> K:
        """A stat block from the game's own `fields`, alone or over `base`. ValueError says what is wrong."""

    @abstractmethod
    def opening(self, base: Op, fields: Mapping[str, Any]) -> Op:
        """`base` with the game's own fields of an encounter or a campaign."""

    @abstractmethod
    def written(self, combatant: C) -> dict[str, Any]:
        """The game's own fields of a combatant as it would arrive, for a file."""

    @abstractmethod
    def written_opening(self, opening: Op, campaign: Op | None) -> dict[str, Any]:
        """The game's own fields of an encounter, for a file, less what the campaign says already."""


AnyFields = GameFields[Any, Any, Any]
