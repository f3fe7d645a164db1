"""The fifth-edition game's narrator."""

from collections.abc import Iterator

from encounters.display.narrator import Deed, Levels, Narrator
from encounters.games.fifth_edition import narration, players_narration
from encounters.games.fifth_edition.battle import FifthBattle
from encounters.games.fifth_edition.creature import Creature
from encounters.games.fifth_edition.events import OwnEvent
from encounters.games.fifth_edition.events.harm import Damaged, DeathSaved
from encounters.games.fifth_edition.events.rolls import Attacked, Saved
from encounters.games.fifth_edition.words import timed_text, vitals_text
from encounters.model.conditions import Condition
from encounters.model.events.base import Event


class FifthNarrator(Narrator[FifthBattle, Creature]):
    level_names = "temporary HP", "hit points", "failed death saves"
    state_legend = "Death saves are ✓ if made and ✗ if failed."

    tell = staticmethod(narration.tell)
    tell_players = staticmethod(players_narration.tell_players)
    gist = staticmethod(narration.gist)

    def clock_text(self, battle: FifthBattle) -> str:
        c = battle.in_turn
        return f"Round {battle.round}" + (f", {c.name}'s turn" if c and not c.hidden else "")

    def state_text(self, combatant: Creature) -> str:
        return vitals_text(combatant.vitals, combatant.stats.hp)

    def condition_text(self, condition: Condition, battle: FifthBattle) -> str:
        return timed_text(condition, battle)

    def deeds(self, event: OwnEvent, previous: Event | None) -> Iterator[Deed]:
        if isinstance(event, Damaged):
            yield Deed(event.who, taken=event.amount)
            if event.by is not None:
                yield Deed(event.by, dealt=event.amount)
        elif isinstance(event, Attacked):
            yield Deed(event.who, attacks=1, hits=event.result != "miss")
        if isinstance(event, Attacked | Saved | DeathSaved) and event.roll and not event.roll.announced:
            yield Deed(event.who, face=event.roll.face)

    def levels(self, combatant: Creature) -> Levels:
        return Levels(combatant.temp, combatant.hp, combatant.failures)
