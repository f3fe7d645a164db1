"""The segment game, put together."""

from encounters.game import Game
from encounters.games.segments.display.progress import SegmentDisplay
from encounters.games.segments.events import SegmentEvent
from encounters.games.segments.fields import FIELDS
from encounters.games.segments.fighter import Harm
from encounters.games.segments.narration import SegmentNarrator
from encounters.games.segments.rules.hooks import RULES
from encounters.games.segments.second_thoughts import SegmentSecondThoughts
from encounters.games.segments.verbs import SHORTCUTS, VERBS
from encounters.view_models.odds import Odds


def _odds(background: bool) -> Odds:
    # Imported here because multiprocessing is slow to load, and only a forecast needs it.
    from encounters.games.segments.odds.report import SegmentOdds

    return SegmentOdds(background)


GAME = Game(
    summary="Five segments, from distant to brawl; agility and endurance",
    events=SegmentEvent,
    carried=Harm,
    rules=RULES,
    fields=FIELDS,
    verbs=VERBS,
    shortcuts=SHORTCUTS,
    narrator=SegmentNarrator(),
    display=SegmentDisplay(),
    odds=_odds,
    second_thoughts=SegmentSecondThoughts,
)
