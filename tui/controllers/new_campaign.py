"""The questions that start a campaign. Nothing is written until it has its first hero."""

import os
from functools import partial
from pathlib import Path

from encounters.campaign.new_campaign import check_free, start_campaign_with, suggested_root
from encounters.campaign.party_verbs import read_recruit
from encounters.commands.add_argument import made_up_example
from encounters.commands.line_reader import read_as
from encounters.files import values
from encounters.files.editing.data import Data
from encounters.files.editing.forms import hero_form
from encounters.game import Game
from encounters.model.errors import Refused
from encounters.model.text import unwrapped
from tui.controllers.navigation import Navigation
from tui.input.dialogs import Choice, Option, Question, ask_game
from tui.input.forms import ask_required
from tui.input.mode import Keyboard


class NewCampaign:
    """Each method takes one answer, and asks the next question."""

    def __init__(self, navigator: Navigation, keyboard: Keyboard) -> None:
        self._navigator, self._keyboard = navigator, keyboard
        self._fields: dict[str, Data] = {}

    def begin(self) -> None:
        note = "Then come its game, its folder and its heroes."
        self._keyboard.mode = Question(self._keyboard, "Name of the campaign:", note, self._take_name)

    def _take_name(self, name: str) -> None:
        self._fields["name"] = read_as("the name", values.label, name)
        ask_game(self._keyboard, self._take_game)

    def _take_game(self, game: Game) -> None:
        """The game's own questions, and then the folder."""

        def answer(field: str, value: str) -> None:
            self._fields[field] = value
            self._take_game(game)

        for field, question in game.fields.campaign_questions.items():
            if field not in self._fields:
                answers = {"enter": "no", "n": "no", "y": "yes"}
                options = [Option(key, word, partial(answer, field, word)) for key, word in answers.items()]
                self._keyboard.mode = Choice(self._keyboard, question, options, insists=True)
                return
        root = str(suggested_root(self._navigator.folder, self._fields["name"]))
        note = "Its files and the logs of its battles go here."
        self._keyboard.mode = Question(self._keyboard, "Folder:", note, partial(self._take_folder, game), root)

    def _take_folder(self, game: Game, typed: str) -> None:
        if not typed:
            raise Refused("give a folder; . is the current one")
        root = Path(os.path.expanduser(unwrapped(typed)))  # noqa: PTH111 - Path's own raises for an unknown user
        check_free(root)
        note = f"Or all at once: Tam {made_up_example(game.fields)}"
        self._keyboard.mode = Question(
            self._keyboard, "The first hero's name:", note, partial(self._take_hero, game, root)
        )

    def _take_hero(self, game: Game, root: Path, typed: str) -> None:
        """A name, and perhaps FIELD=VALUE after it, as for the later heroes."""
        form, create = hero_form(game.fields), partial(self._create, game, root)
        name, values_typed = read_recruit(typed, self._navigator.folder.bestiary(game))
        given = {"name": name, **{field.name: value for field, value in values_typed}}
        if form.required.keys() <= given.keys():
            create(given)
        else:
            ask_required(self._keyboard, form, given, create)

    def _create(self, game: Game, root: Path, hero: Data) -> None:
        start_campaign_with(self._navigator.folder, root, game, {**self._fields, "heroes": [hero]})
        self._navigator.open_campaign(root)
        self._navigator.open_party(recruiting=True)
