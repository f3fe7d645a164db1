"""Replay. It reads a history, and never rolls or writes to it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain

from encounters.model.battle import Battle
from encounters.model.errors import Refused, quoted
from encounters.session.log_reader import Log
from encounters.view_models.formatting import NarrationLine, local
from encounters.view_models.progress import Stride
from encounters.views.gm.narration import find_step
from encounters.views.landmarks import landmarks
from tui.controllers.battle import BattleController
from tui.controllers.controller import Title
from tui.controllers.navigation import Navigation
from tui.input.dialogs import Question
from tui.input.mode import Keyboard, Prompt
from tui.input.scrolling import Cursor

_STEPS_A_SECOND = (0.25, 0.5, 1, 2, 4, 8, 16, 32)


class ReplayController(BattleController):
    """If it was opened `from_play`, Esc goes back to playing, and a battle under way starts at its last step."""

    context = "replay"

    def __init__(self, navigator: Navigation, log: Log, from_play: bool = False) -> None:
        super().__init__(navigator, log.history, Cursor())
        self.keyboard, self.source, self.from_play = Keyboard(), log, from_play
        self.total = len(log.history.steps)
        self.position = self.total if from_play and not log.history.battle.outcome else 0
        self.playing, self.speed, self.words = False, 2, ""
        self.landmarks = landmarks(log.history)
        if log.torn:
            self.keyboard.say("The log's last line is cut short, and is left out here.", "warn")

    @property
    def count(self) -> int:
        return self.position

    def seek(self, position: int) -> None:
        self.position = max(0, min(self.total, position))
        self.log_scroll.follow()
        # The cursor goes to whoever the step is about, so that the change is in view.
        events = self.history.steps[self.position - 1].events if self.position else ()
        about = [getattr(event, "target", getattr(event, "who", None)) for event in events]
        about.append(self.display.in_turn(self.battle))
        self.cursor.id = next((who for who in about if who is not None), self.cursor.id)

    @property
    def steps_a_second(self) -> float:
        return _STEPS_A_SECOND[self.speed]

    def title(self) -> Title:
        playing = f"playing {self.steps_a_second:g}/s · " if self.playing else ""
        return Title(f"Replay: {self.source.header.opening.name}", f"{playing}step {self.position} of {self.total}")

    def compared_with(self) -> Battle:
        return self.history.state_at(max(0, self.position - 1))

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        if self.position:
            step = self.history.steps[self.position - 1]
            prompt.step = self.position
            prompt.note = prompt.note or NarrationLine(
                f"{local(step.time):%Y-%m-%d %H:%M:%S}  {step.command[:200]}", "dim"
            )
        return prompt

    def footer_actions(self) -> Sequence[str]:
        pace = ["faster", "slower"] if self.playing else []
        jumps = ["search", "next_segment", "next_round", "goto_step"]
        return [
            "forward",
            "backward",
            "autoplay",
            *pace,
            "next_mark",
            "branch",
            "live",
            *jumps,
            "recap",
            "home",
            "quit",
        ]

    def click_step(self, step: int) -> None:
        self.seek(step)

    def unbound(self, key: str) -> None:
        if key.isdigit():
            self.do_goto_step(key)
        else:
            super().unbound(key)

    def play_on(self) -> None:
        """One step of playing by itself."""
        if self.playing:
            self.seek(self.position + 1)
            self.playing = self.position < self.total
            self.navigator.wake()

    def _jump(self, direction: int, stride: Stride) -> None:
        """To the nearest landmark of that stride, or else to that end of the battle."""
        kinds = [landmark.steps for landmark in self.landmarks if stride in landmark.strides]
        if direction > 0:
            later = [steps[bisect_right(steps, self.position) :] for steps in kinds]
            self.seek(min((steps[0] for steps in later if steps), default=self.total))
        else:
            earlier = [steps[: bisect_left(steps, self.position)] for steps in kinds]
            self.seek(max((steps[-1] for steps in earlier if steps), default=0))

    def do_forward(self) -> None:
        self.playing = False
        self.seek(self.position + 1)

    def do_backward(self) -> None:
        self.playing = False
        self.seek(self.position - 1)

    def do_autoplay(self) -> None:
        self.playing = not self.playing
        if self.playing and self.position == self.total:
            self.seek(0)

    def _pace(self, change: int) -> None:
        self.speed = max(0, min(len(_STEPS_A_SECOND) - 1, self.speed + change))
        self.keyboard.say(f"Steps a second: {self.steps_a_second:g}", "dim")

    def do_faster(self) -> None:
        self._pace(1)

    def do_slower(self) -> None:
        self._pace(-1)

    def do_next_segment(self) -> None:
        self._jump(1, "phase")

    def do_last_segment(self) -> None:
        self._jump(-1, "phase")

    def do_next_round(self) -> None:
        self._jump(1, "round")

    def do_last_round(self) -> None:
        self._jump(-1, "round")

    def do_next_mark(self) -> None:
        self._jump(1, "mark")

    def do_last_mark(self) -> None:
        self._jump(-1, "mark")

    def do_first(self) -> None:
        self.seek(0)

    def do_last(self) -> None:
        self.seek(self.total)

    def do_goto_step(self, typed: str = "") -> None:
        def go(text: str) -> None:
            if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) <= self.total):
                raise Refused(f"the steps go from 0 to {self.total}")
            self.seek(int(text))

        self.keyboard.mode = Question(
            self.keyboard, "Go to step:", f"0 is the opening, and {self.total} the last.", go, typed
        )

    def _find(self, words: str, direction: int) -> None:
        if not words:
            raise Refused(f"type what to look for after {self.keymap.key('search')}")
        later, earlier = range(self.position + 1, self.total + 1), range(1, self.position)
        # The search goes round, and comes last to the step that is showing.
        here = range(max(1, self.position), self.position + 1)
        order = chain(later, earlier, here) if direction > 0 else chain(reversed(earlier), reversed(later), here)
        self.keyboard.pursue(self._search(words, order))

    def _search(self, words: str, order: Iterator[int]) -> Iterator[None]:
        if not (found := (yield from find_step(self.history.steps, order, self.history.battle, words))):
            raise Refused(f"{quoted(words)} is in no step; try fewer words")
        self.words = words
        self.seek(found)

    def do_search(self) -> None:
        note = "A name, or any words of the dice log."
        self.keyboard.mode = Question(self.keyboard, "Search:", note, lambda words: self._find(words or self.words, 1))

    def do_search_on(self) -> None:
        self._find(self.words, 1)

    def do_search_back(self) -> None:
        self._find(self.words, -1)

    def do_recap(self) -> None:
        self.write_recaps(self.source)

    def do_branch(self) -> None:
        self.navigator.branch(self.source, self.position)

    def do_live(self) -> None:
        self.navigator.play_live(self.source.path)

    def do_back(self) -> bool:
        if super().do_back():
            return True
        if self.from_play:
            self.do_live()
        else:
            self.do_home()
        return True
