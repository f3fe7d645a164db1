"""The fifth-edition game, put together."""

from encounters.commands.second_thoughts import SecondThoughts
from encounters.files.importer import Importer
from encounters.game import Game
from encounters.games.fifth_edition.books import BOOKS
from encounters.games.fifth_edition.commands.verbs import SHORTCUTS, VERBS
from encounters.games.fifth_edition.display.narration import FifthNarrator
from encounters.games.fifth_edition.display.progress import FifthDisplay
from encounters.games.fifth_edition.files.fields import FIELDS
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.creature import Injuries
from encounters.games.fifth_edition.model.events import FifthEvent
from encounters.games.fifth_edition.rules.hooks import RULES
from encounters.view_models.odds import Odds

# The first frame needs none of these three, so each is imported when it is asked for.


def _odds(_in_background: bool) -> Odds:
    from encounters.games.fifth_edition.odds.difficulty import FifthOdds

    return FifthOdds()


def _importer() -> Importer:
    from encounters.games.fifth_edition.importing.importer import FifthEditionImporter

    return FifthEditionImporter()


def _second_thoughts() -> SecondThoughts[FifthBattle]:
    from encounters.games.fifth_edition.commands.second_thoughts import FifthSecondThoughts

    return FifthSecondThoughts()


GAME = Game(
    summary="Fifth edition: initiative, turns, hit points and armor class",
    events=FifthEvent,
    carried=Injuries,
    rules=RULES,
    fields=FIELDS,
    verbs=VERBS,
    shortcuts=SHORTCUTS,
    narrator=FifthNarrator(),
    display=FifthDisplay(),
    odds=_odds,
    importer=_importer,
    books=BOOKS,
    second_thoughts=_second_thoughts,
    dice_mode="players",
)
