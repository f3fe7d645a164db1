"""What a game supplies. Everything above this knows a game only through it."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from encounters.commands.second_thoughts import SecondThoughts
from encounters.commands.verb import Shortcut, Verb
from encounters.dice.source import DiceMode
from encounters.files.game_fields import AnyFields
from encounters.files.importer import Book, Importer
from encounters.model.combatant import Carried
from encounters.rules.game_rules import GameRules
from encounters.view_models.game_display import GameDisplay
from encounters.view_models.narrator import Narrator
from encounters.view_models.odds import Odds


class Game(Struct, frozen=True):
    # One line that describes it, for choosing between games.
    summary: str
    # The union of every event that its logs hold, and its record of what a hero carries between battles.
    events: Any
    carried: type[Carried]
    rules: GameRules[Any, Any]
    fields: AnyFields
    # Its own commands. They join the shared ones, and take the place of any of the same name.
    verbs: tuple[Verb, ...]
    shortcuts: tuple[Shortcut, ...]
    narrator: Narrator[Any, Any]
    display: GameDisplay[Any, Any, Any]
    # Its argument says whether the forecast is to run in the background.
    odds: Callable[[bool], Odds]
    # These two are called only when they are needed, so that a game need not load them at launch.
    importer: Callable[[], Importer] = Importer
    second_thoughts: Callable[[], SecondThoughts[Any]] = SecondThoughts
    # Public foes that the GM can fetch. The first is the one that the screen offers.
    books: tuple[Book, ...] = ()
    # Who rolls, until the GM says otherwise.
    dice_mode: DiceMode = "app"

    @property
    def name(self) -> str:
        return str(self.fields.opening_type.game)
