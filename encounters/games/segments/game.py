"""The segment game, put together."""

from encounters.game import Game
from encounters.games.segments import display
from encounters.games.segments.battle import SegmentBattle
from encounters.games.segments.events import SegmentEvent
from encounters.games.segments.fields import FIELDS
from encounters.games.segments.fighter import Fighter, Harm, SegmentBlock
from encounters.games.segments.narration import SegmentNarrator
from encounters.games.segments.rules.hooks import RULES
from encounters.games.segments.verbs import SHORTCUTS, VERBS
from encounters.view_models.game_display import GameDisplay
from encounters.view_models.odds import Odds

_DISPLAY: GameDisplay[SegmentBattle, Fighter, SegmentBlock] = display


def _odds(background: bool) -> Odds:
    # Only a forecast pays for importing what runs other processes.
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
    display=_DISPLAY,
    odds=_odds,
)
