"""What a game adds to files and commands: the fields of its combatants and its encounters."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from encounters.files import values
from encounters.files.document import Schema
from encounters.files.values import ReadValue
from encounters.model.abilities import Ability, Allowance, Condition
from encounters.model.battle import Opening
from encounters.model.combatant import Combatant, StatBlock
from encounters.model.errors import listed
from encounters.rules.overrides import Setting

K = TypeVar("K", bound=StatBlock)
C = TypeVar("C", bound=Combatant)
Op = TypeVar("Op", bound=Opening)


class GameFields(ABC, Generic[K, C, Op]):
    """`K` is the game's stat block, `C` its combatant and `Op` its opening."""

    block_type: type[K]
    opening_type: type[Op]
    ability_type: type[Ability]
    # What may follow the / in `uses` and counters, and when each comes back. Empty is only when refreshed.
    renewals: Mapping[str, str] = {"round": "round", "battle": "battle"}
    # The conditions that are offered before any has been used.
    conditions: tuple[str, ...]
    # Its own fields of a combatant, an ability, an encounter and a campaign.
    combatant: Schema
    ability: Schema
    encounter: Schema
    campaign: Schema
    # Its own terms of a condition.
    condition: Mapping[str, ReadValue] = {}
    # The fields that `add` takes and no file has, and whether it also takes `by=`, for the summoned.
    additions: Mapping[str, ReadValue] = {}
    summons = False
    # Its own fields for `set`.
    settings: Mapping[str, Setting]
    # The fields that a combatant cannot do without, each with an example.
    required: Mapping[str, str]
    # What a form says of each of its own fields.
    about: Mapping[str, str] = {}
    # What a form calls a field, where its name will not do.
    labels: Mapping[str, str] = {}
    # The headings of a combatant's form, each with its fields. Any others come last.
    groups: Mapping[str, Sequence[str]] = {}
    # The values of fields that are left out, as a file would give them.
    defaults: Mapping[str, object] = {}
    # What it says instead of a hero's.
    about_heroes: Mapping[str, str] = {}
    # The fields that a new hero is asked for although they have a default.
    hero_questions: tuple[str, ...] = ()
    # Its own fields that a form leaves out for the other side.
    heroes_only: tuple[str, ...] = ()
    foes_only: tuple[str, ...] = ()
    # The yes-or-no fields of a campaign that are asked about when one is started, each with its question.
    campaign_questions: Mapping[str, str] = {}
    # The field that says how strong a foe is, as a search names it.
    grade: str

    # The other games' fields. The registry sets it, and only a mistake in a file calls it.
    others: Callable[[], Iterable["AnyFields"]]

    def foreign(self, field: str) -> str:
        """A message for a field that only another game has, or nothing."""
        if field in self.combatant or field in self.encounter:
            return ""
        for other in self.others():
            if field in other.combatant or field in other.encounter:
                theirs, ours = other.opening_type.game, self.opening_type.game
                cure = f'write "game: {theirs}" at the top, or delete the field'
                if field in other.combatant:
                    cure += f" (in {ours}, a combatant needs {listed(self.required, 'and')})"
                return f"{field} is a field of the game {theirs}, and this file's game is {ours}; {cure}"
        return ""

    def missing(self, fields: Container[str]) -> list[str]:
        """The required fields that a combatant with only these would lack."""
        return [field for field in self.required if field not in fields]

    def with_additions(self, block: K, fields: Mapping[str, Any]) -> K:
        """A stat block with those of the `additions` that are among the fields."""
        return block

    def new_opening(self, name: str) -> Op:
        """An opening with nobody in it, under the rules that hold unless a file says otherwise."""
        return self.opening_type(name=name)

    def written_block(self, combatant: C) -> StatBlock:
        """The block whose abilities and counters a file gives a combatant."""
        return combatant.entrant.block

    def bare_term(self, typed: str) -> tuple[str, Any] | None:
        """The term of a condition that a word with no = stands for, with its value, if it is one of this game's."""
        return None

    def condition_from(self, terms: Mapping[str, Any]) -> Condition:
        """A nameless condition, from its terms as they were read. ValueError says what is wrong."""
        return Condition("", **terms)

    def checked(self, ability: Any, among: Sequence[Any]) -> Any:
        """An ability, once the others of its list are read. `BadField` says what is wrong."""
        return ability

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

    def checked_block(self, block: K) -> K:
        """A stat block, once it has its abilities and counters. ValueError says what is wrong."""
        return block

    def search_terms(self, block: K) -> tuple[str, float | None]:
        """The words for what sort of foe it is, and its `grade` if it has one."""
        return "", None

    def opening(self, base: Op, fields: Mapping[str, Any]) -> Op:
        """`base` with the game's own fields of an encounter or a campaign."""
        return base

    @abstractmethod
    def written(self, combatant: C) -> dict[str, Any]:
        """The game's own fields of a combatant as it would arrive, for a file."""

    def written_opening(self, opening: Op, campaign: Op | None) -> dict[str, Any]:
        """The game's own fields of an encounter, for a file, less what the campaign says already."""
        return {}


AnyFields = GameFields[Any, Any, Any]
