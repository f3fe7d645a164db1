"""The questions that start a campaign. Nothing is written until it has its first hero."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from encounters.campaign.bundled import check_free
from encounters.campaign.founding import found_campaign, suggested_root
from encounters.game import Game
from encounters.language.line_reader import read_as
from encounters.library import values
from encounters.library.editing.data import Data
from encounters.library.editing.forms import hero_form
from encounters.model.errors import Refused
from encounters.model.text import unwrapped
from tui.controllers.navigation import Navigation
from tui.input.dialogs import Choice, Option, Question
from tui.input.forms import ask_required
from tui.input.game_choice import ask_game
from tui.input.mode import Keyboard


class NewCampaign:
    def __init__(self, navigator: Navigation, keyboard: Keyboard) -> None:
        self._navigator, self._keyboard = navigator, keyboard
        self._fields: dict[str, Data] = {}

    def begin(self) -> None:
        note = "Then come its game, its folder and its heroes."
        self._keyboard.mode = Question(self._keyboard, "Name of the campaign:", note, self._named)

    def _named(self, name: str) -> None:
        self._fields["name"] = read_as("the name", values.label, name)
        ask_game(self._keyboard, self._ask_of)

    def _ask_of(self, game: Game) -> None:
        """The game's own questions, and then the folder."""

        def answer(field: str, value: str) -> None:
            self._fields[field] = value
            self._ask_of(game)

        for field, question in game.fields.campaign_questions.items():
            if field not in self._fields:
                options = [Option(word[0], word, partial(answer, field, word)) for word in ("yes", "no")]
                self._keyboard.mode = Choice(self._keyboard, question, options, insists=True)
                return
        root = str(suggested_root(self._navigator.folder, self._fields["name"]))
        note = "Its files and the logs of its battles go here."
        self._keyboard.mode = Question(self._keyboard, "Folder:", note, partial(self._placed, game), root)

    def _placed(self, game: Game, typed: str) -> None:
        if not typed:
            raise Refused("give a folder; . is the current one")
        root = Path(os.path.expanduser(unwrapped(typed)))  # noqa: PTH111 - Path's own raises for an unknown user
        check_free(root)
        form = replace(hero_form(game.fields), noun="first hero")
        ask_required(self._keyboard, form, {}, partial(self._found, game, root))

    def _found(self, game: Game, root: Path, hero: Data) -> None:
        found_campaign(self._navigator.folder, root, game, {**self._fields, "heroes": [hero]})
        self._navigator.open_campaign(root)
        self._navigator.open_party(recruiting=True)
