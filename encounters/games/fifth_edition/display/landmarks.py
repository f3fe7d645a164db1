"""The moments of a battle that replay marks, and jumps between."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from encounters.display.progress import Landmark
from encounters.games.fifth_edition.events.harm import Damaged, DeathSaved
from encounters.games.fifth_edition.events.turns import RoundBegan, TurnBegan
from encounters.model.events.base import Event
from encounters.model.events.endings import Ended

_BY_TYPE: dict[type, str] = {TurnBegan: "turn", RoundBegan: "round", Ended: "ending"}


def landmarks(steps: Iterable[Sequence[Event]]) -> list[Landmark]:
    found: defaultdict[str, list[int]] = defaultdict(list)
    for number, events in enumerate(steps, 1):
        for event in events:
            if type(event) is Damaged or type(event) is DeathSaved:
                if event.left.status == "dead":
                    found["death"].append(number)
                elif type(event) is Damaged and event.felled:
                    found["down"].append(number)
            elif type(event) in _BY_TYPE:
                found[_BY_TYPE[type(event)]].append(number)
    return [
        Landmark("ending", "■", "good", ("mark", "phase"), tuple(found["ending"])),
        Landmark("death", "†", "bad", ("mark",), tuple(found["death"])),
        Landmark("down", "▼", "warn", ("mark",), tuple(found["down"])),
        Landmark("round", "┃", "plain", ("round",), tuple(found["round"])),
        Landmark("turn", "", "plain", ("phase",), tuple(found["turn"])),
    ]
