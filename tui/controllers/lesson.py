"""Learn to play: a practice battle on the real screen, one instruction at a time."""

from collections.abc import Sequence
from functools import partial

from encounters.campaign.lessons import lesson_of, lesson_opening
from encounters.game import Game
from encounters.session.format import new_header
from encounters.session.journal import Journal
from encounters.session.session import Session
from tui.controllers.controller import Title
from tui.controllers.navigation import Navigation
from tui.controllers.play import PlayController
from tui.input.dialogs import Choice, Option
from tui.input.keymap import Keymap, key_name
from tui.input.mode import Coaching, Prompt

_FINISHED = (
    ("That is a whole battle. ", False),
    ("?", True),
    (" lists the keys at any time. ", False),
    ("H", True),
    (" goes home, where Enter starts an example and ", False),
    ("New campaign", True),
    (" starts a party of your own.", False),
)


class LessonController(PlayController):
    """It lets through only the key that the lesson asks for. Its log is deleted, unless the GM plays on alone."""

    def __init__(self, navigator: Navigation, game: Game) -> None:
        folder, self._lesson = navigator.folder, lesson_of(game)
        opening = lesson_opening(folder, game, self._lesson)
        journal = Journal.create(folder.new_log("lesson"), new_header(opening, "practice"))
        super().__init__(navigator, journal, session=Session(journal, folder.bestiary, self._lesson.seed))
        # The script counts on the usual keys and dice, whatever the config file says.
        self.keymap, self.keyboard.dice = Keymap(game=game.name), game.dice_mode
        self._step = self._pressed = 0
        self._coached = True
        self._leaving: Choice | None = None

    def close(self) -> None:
        self.journal.close(discard=self._coached)

    def title(self) -> Title:
        title = super().title()
        return title._replace(status=f"lesson · step {self.count}") if self._coached else title

    @property
    def _waiting(self) -> bool:
        return self._coached and self._step < len(self._lesson.steps)

    def press(self, key: str) -> None:
        if not self._waiting:
            super().press(key)
        elif self._leaving:
            question, self._leaving = self._leaving, None
            for option in question.options:
                if option.key == key:
                    option.act()
        elif key == "escape":
            self._ask_about_leaving()
        else:
            self._follow(key)

    def _follow(self, key: str) -> None:
        presses = self._lesson.steps[self._step].presses
        wanted = presses[self._pressed][0]
        if key != wanted:
            case = " A capital and a small letter are different keys." if key.lower() == wanted.lower() else ""
            self.keyboard.say(f"The lesson is waiting for {key_name(wanted)}.{case} Esc leaves it.", "warn")
            return
        self._pressed += 1
        if self._pressed == len(presses):
            self._step, self._pressed = self._step + 1, 0
        super().press(key)

    def _ask_about_leaving(self) -> None:
        options = [
            Option("enter", "go home", self.navigator.go_home),
            Option("p", "play on alone", partial(setattr, self, "_coached", False)),
        ]
        self._leaving = Choice(self.keyboard, "Leave the lesson?", options)

    def paste(self, text: str) -> None:
        if not self._waiting:
            super().paste(text)

    def click_row(self, who: int) -> None:
        if not self._waiting:
            super().click_row(who)

    def click_step(self, step: int) -> None:
        if not self._waiting:
            super().click_step(step)

    def footer_actions(self) -> Sequence[str]:
        finished = self._coached and not self._waiting
        return ["home", "replay", "undo", "quit"] if finished else super().footer_actions()

    def prompt(self) -> Prompt:
        prompt = self._leaving.prompt() if self._leaving else super().prompt()
        steps = self._lesson.steps
        if self._waiting:
            step = steps[self._step]
            title = f"Lesson {self._step + 1} of {len(steps)}"
            prompt.coaching = Coaching(
                title, tuple(step.parts), tuple(step.keys.split()), step.presses[self._pressed][1]
            )
        elif self._coached:
            prompt.coaching = Coaching("The lesson is over", _FINISHED)
        return prompt
