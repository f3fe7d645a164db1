"""One line for several who surrender, leave or come into sight in the same step."""

from collections import defaultdict
from collections.abc import Sequence

from encounters.display.text import NarrationLine
from encounters.model.battle import Battle
from encounters.model.errors import listed
from encounters.model.events.base import Event
from encounters.model.events.roster import Revealed, StatusChanged

_DEEDS = {"left": "leave the fight", "surrendered": "surrender"}
Lines = Sequence[Sequence[NarrationLine]]


def joined(events: Sequence[Event], lines: Lines, names: Battle) -> Lines:
    """`lines` has an entry for each event. The first of several alike speaks for them all."""
    alike: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for place, event in enumerate(events):
        if type(event) is Revealed and lines[place]:
            alike["come into sight"][place] = event.who
        elif type(event) is StatusChanged and lines[place] and event.status in _DEEDS:
            alike[_DEEDS[event.status]][place] = event.who
    for deed, doers in alike.items():
        first, *others = doers
        if others:
            text = f"{listed((names.combatants[who].name for who in doers.values()), 'and', 6)} {deed}"
            lines = [() if place in doers and place != first else own for place, own in enumerate(lines)]
            lines[first] = [lines[first][0]._replace(text=text)]
    return lines
