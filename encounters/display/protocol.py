"""What a game supplies so that it can be shown."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeVar

from encounters.display.combatants import Brief, Columns, PublicRow, RosterOrder, RosterRow, StatBlock
from encounters.display.progress import Forecast, Landmark, PublicTracker, RulePage, Tracker
from encounters.display.questions import BattleQuestion, Retake
from encounters.display.text import KeyNames, Narrated
from encounters.model.battle import Battle
from encounters.model.combatant import Block, Combatant
from encounters.model.events import Event

# What the game's forecast counts up.
Counts = TypeVar("Counts", contravariant=True)


class GameDisplay(Protocol[Counts]):
    """A game's battles as neutral records. A module with these functions is one.

    Most are called for every key, so each must be quick however long the roster is.
    """

    def columns(self, combatants: Sequence[Combatant]) -> Columns:
        """The gauges and figures of a roster that holds these."""

    def order(self, battle: Battle) -> RosterOrder:
        """The roster's order."""

    def in_turn(self, battle: Battle) -> int | None:
        """Whose turn it is, in a game of turns. The cursor, and so the stat block, goes there as it changes."""

    def roster_row(self, battle: Battle, c: Combatant) -> RosterRow:
        """One row of the roster."""

    def legend(self) -> tuple[str, str]:
        """The roster's marks, and what they mean."""

    def stat_block(self, c: Combatant) -> StatBlock:
        """One combatant in full."""

    def brief(self, battle: Battle, c: Combatant) -> Brief:
        """One combatant, for an encounter's preview."""

    def bestiary_line(self, block: Block) -> Brief:
        """One kind, for a list of them."""

    def sample_stats(self) -> str:
        """The least that `add` needs to make someone up, as it is typed."""

    def moment(self, battle: Battle) -> str:
        """Where the battle stands, in a few words."""

    def tracker(self, battle: Battle, live: bool) -> Tracker:
        """The round. In `live` play, it allows for the question that `next` may put first."""

    def rule_page(self, battle: Battle) -> RulePage:
        """The rule in force."""

    def spoils(self, battle: Battle) -> Sequence[Narrated]:
        """The tally so far, then the rewards."""

    def landmarks(self, steps: Iterable[Sequence[Event]]) -> Sequence[Landmark]:
        """The moments of a battle, from each step's events. The most telling kind comes first."""

    def suggestions(self, battle: Battle) -> Sequence[str]:
        """The ids of the actions worth a place in the footer, the most useful first."""

    def question_before_next(self, battle: Battle, key: KeyNames) -> BattleQuestion | None:
        """What to ask in place of playing `next`, where a run of that key would decide too much."""

    def question_after(self, battle: Battle, events: Sequence[Event]) -> BattleQuestion | None:
        """What the last step, with these events, leaves to be decided."""

    def retake(self, battle: Battle, events: Sequence[Event], before: Callable[[], Battle], key: KeyNames) -> Retake:
        """The second chance that the last step allows. With none, it raises `Refused`."""

    def forecast(self, battle: Battle, tally: Counts) -> Forecast:
        """A forecast in words."""

    def public_tracker(self, battle: Battle) -> PublicTracker:
        """The round, with nothing that players may not know."""

    def public_row(self, c: Combatant, their_own: bool) -> PublicRow:
        """A combatant in sight, with nothing that players may not know."""

    def battle_json(self, battle: Battle) -> dict[str, Any]:
        """The keys that this game adds to a battle."""

    def combatant_json(self, c: Combatant) -> dict[str, Any]:
        """The keys that this game adds to a combatant."""

    def forecast_json(self, battle: Battle, tally: Counts, seed: int) -> dict[str, Any]:
        """A forecast in full."""
