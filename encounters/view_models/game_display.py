"""What a game supplies so that it can be shown."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeVar

from encounters.model.battle import Battle
from encounters.model.combatant import Combatant, StatBlock
from encounters.model.events import Event
from encounters.view_models.combatants import Brief, Columns, PublicRow, RosterOrder, RosterRow, StatSheet
from encounters.view_models.formatting import KeyNames, NarrationLine
from encounters.view_models.progress import Landmark, PublicTracker, Retake, RulePage, Tracker

B = TypeVar("B", bound=Battle, contravariant=True)
C = TypeVar("C", bound=Combatant, contravariant=True)
K = TypeVar("K", bound=StatBlock, contravariant=True)


class GameDisplay(Protocol[B, C, K]):
    """A game's battles as neutral records. A module with these functions is one.

    Most are called for every key, so each must be quick however long the roster is.
    """

    def columns(self, combatants: Sequence[C]) -> Columns:
        """The gauges and figures of a roster that holds these."""

    def order(self, battle: B) -> RosterOrder:
        """The roster's order."""

    def in_turn(self, battle: B) -> int | None:
        """Whose turn it is, in a game of turns. The cursor, and so the stat block, goes there as it changes."""

    def roster_row(self, battle: B, c: C) -> RosterRow:
        """One row of the roster. Of other combatants it may use only the names, since rows are kept between steps."""

    def legend(self) -> tuple[str, str]:
        """The roster's marks, and what they mean."""

    def stat_block(self, battle: B, c: C) -> StatSheet:
        """One combatant in full."""

    def ability_terms(self, ability: Any) -> list[str]:
        """An ability's numbers in words. It may be the bare `Ability` of an item that does nothing."""

    def brief(self, battle: B, c: C) -> Brief:
        """One combatant, for an encounter's preview."""

    def bestiary_line(self, block: K) -> Brief:
        """One kind, for a list of them."""

    def tracker(self, battle: B, live: bool) -> Tracker:
        """The round. In `live` play, it allows for the question that `next` may put first."""

    def rule_page(self, battle: B) -> RulePage:
        """The rule in force."""

    def rewards(self, battle: B) -> Sequence[NarrationLine]:
        """What the heroes stand to earn and, after the ending, what they earned."""

    def landmarks(self, steps: Iterable[Sequence[Event]]) -> Sequence[Landmark]:
        """The moments of a battle, from each step's events. The most telling kind comes first."""

    def suggestions(self, battle: B) -> Sequence[str]:
        """The ids of the actions worth a place in the footer, the most useful first."""

    def retake(self, battle: B, events: Sequence[Event], before: Callable[[], B], key: KeyNames) -> Retake:
        """The second chance that the last step allows. With none, it raises `Refused`."""

    def public_tracker(self, battle: B) -> PublicTracker:
        """The round, with nothing that players may not know."""

    def public_row(self, c: C, their_own: bool) -> PublicRow:
        """A combatant in sight, with nothing that players may not know."""

    def battle_json(self, battle: B) -> dict[str, Any]:
        """The keys that this game adds to a battle."""

    def combatant_json(self, c: C) -> dict[str, Any]:
        """The keys that this game adds to a combatant."""
