"""What a game supplies so that it can be shown. A game overrides a default only where it differs.

Most methods are called for every key, so each must be quick however long the roster is.
"""

from abc import ABC, abstractmethod
from collections.abc import Container, Sequence
from typing import Any, Generic, TypeVar

from encounters.model.battle import Battle
from encounters.model.combatant import Combatant, StatBlock
from encounters.model.events import Ended, Event, Fate
from encounters.model.terms import Status
from encounters.view_models.combatants import Brief, Columns, PublicRow, RosterOrder, RosterRow, StatSheet
from encounters.view_models.formatting import NarrationLine
from encounters.view_models.progress import DEATH, ENDING, FALL, Landmark, PublicTracker, RulePage, Tracker

B = TypeVar("B", bound=Battle)
C = TypeVar("C", bound=Combatant)
K = TypeVar("K", bound=StatBlock)
# An event is a landmark by its fate or, if it has none, by its type.
LandmarkCause = Fate | type[Event]


class CombatantDisplay(ABC, Generic[B, C, K]):
    """The half of a `GameDisplay` that shows combatants. `B` is the game's battle and `K` its stat block."""

    # A foe with one of these is out of the fight for good, and the roster may fold it away.
    fallen_statuses: Container[Status] = ("down", "dead", "left", "surrendered")

    @abstractmethod
    def columns(self, combatants: Sequence[C]) -> Columns:
        """The gauges and figures of a roster that holds these combatants."""

    @abstractmethod
    def roster_row(self, battle: B, c: C) -> RosterRow:
        """One row of the roster. Of other combatants it may use only the names, since rows are kept between steps."""

    @abstractmethod
    def legend(self) -> tuple[str, str]:
        """The roster's marks, and what they mean."""

    @abstractmethod
    def stat_block(self, battle: B, c: C) -> StatSheet:
        """One combatant in full."""

    @abstractmethod
    def public_row(self, c: C, their_own: bool) -> PublicRow:
        """A combatant in sight, with nothing that players may not know."""

    def order(self, battle: B) -> RosterOrder:
        """The roster's order: by default the heroes, a line, and the foes."""
        return RosterOrder(battle.heroes + battle.foes, divider=len(battle.heroes))

    def fallen(self, battle: B) -> list[int]:
        """The foes that fold into one line. One alone keeps its row."""
        everyone = battle.combatants
        fallen = [who for who in battle.foes if everyone[who].status in self.fallen_statuses]
        return fallen if len(fallen) > 1 else []

    def brief(self, battle: B, c: C) -> Brief:
        """One combatant, for an encounter's preview."""
        row = self.roster_row(battle, c)
        return Brief(c.name, " ".join(gauge.text for gauge in row.gauges), ", ".join(text for text, _ in row.tags))

    def bestiary_line(self, block: K) -> Brief:
        """One entry in a list of the bestiary."""
        return Brief(block.name, "", "")

    def ability_terms(self, ability: Any, /) -> list[str]:
        """An ability's numbers in words. It may be the bare `Ability` of an item that does nothing."""
        return []

    def combatant_json(self, c: C) -> dict[str, Any]:
        """The keys that this game adds to a combatant."""
        return {}


class GameDisplay(CombatantDisplay[B, C, K]):
    """A game's battles as records that any screen can draw."""

    # The most important comes first.
    landmark_kinds: Sequence[tuple[LandmarkCause, Landmark]] = (Ended, ENDING), ("death", DEATH), ("fall", FALL)

    @abstractmethod
    def tracker(self, battle: B, live: bool) -> Tracker:
        """The round. In `live` play, it allows for the question that `next` may ask first."""

    @abstractmethod
    def public_tracker(self, battle: B) -> PublicTracker:
        """The round, with nothing that players may not know."""

    @abstractmethod
    def rule_page(self, battle: B) -> RulePage:
        """The rule in force."""

    def in_turn(self, battle: B) -> int | None:
        """Whose turn it is, in a game of turns. The cursor follows it."""
        return None

    def next_to_act(self, battle: B, events: Sequence[Event]) -> int | None:
        """Where the cursor goes after a step with these events, if it moves within a turn."""
        return None

    def rewards(self, battle: B) -> Sequence[NarrationLine]:
        """What the heroes stand to earn and, after the ending, what they earned."""
        return ()

    def suggestions(self, battle: B) -> Sequence[str]:
        """The ids of the actions worth a place in the footer, the most useful first."""
        return "undo", "redo", "command", "palette", "quit"

    def battle_json(self, battle: B) -> dict[str, Any]:
        """The keys that this game adds to a battle."""
        return {}
