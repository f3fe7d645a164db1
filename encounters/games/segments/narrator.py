"""The segment game's narrator."""

from collections.abc import Iterator

from encounters.display.narrator import Deed, Levels, Narrator
from encounters.games.segments import narration, players_narration, words
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.events import OwnEvent
from encounters.games.segments.events.harm import Damaged, FormTaken
from encounters.games.segments.events.rolls import Attacked
from encounters.games.segments.fighter import Fighter
from encounters.model.events.base import Event


def _whole_blow(event: Damaged | FormTaken, previous: Event | None) -> int:
    if isinstance(event, Damaged):
        return event.amount
    # Format 1 has no excess, but an attack holds its own damage.
    return previous.damage if isinstance(previous, Attacked) else event.amount + event.excess


class SegmentNarrator(Narrator[SegmentBattle, Fighter]):
    level_names = "agility", "endurance", "mortal wounds"
    state_legend = "Pools are agility, then endurance."

    tell = staticmethod(narration.tell)
    tell_players = staticmethod(players_narration.tell_players)
    gist = staticmethod(narration.gist)
    state_text = staticmethod(words.pools_text)

    def clock_text(self, battle: SegmentBattle) -> str:
        return f"Round {battle.round}, {battle.segment}"

    def deeds(self, event: OwnEvent, previous: Event | None) -> Iterator[Deed]:
        if type(event) is Damaged or type(event) is FormTaken:
            blow = _whole_blow(event, previous)
            yield Deed(event.who, taken=blow)
            if event.by is not None:
                yield Deed(event.by, dealt=blow)
            return
        if type(event) is Attacked:
            yield Deed(event.who, dealt=event.damage, attacks=1, hits=event.damage > 0)
        for roll in getattr(event, "roll", None), getattr(event, "against", None):
            if roll and roll.who is not None:
                yield Deed(roll.who, face=roll.face)

    def levels(self, combatant: Fighter) -> Levels:
        return Levels(combatant.agility, combatant.endurance, combatant.wounds)
