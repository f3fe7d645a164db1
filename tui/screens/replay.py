"""The replay screen. It reads a history, and never rolls or writes to it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from encounters.model.errors import Refused, quoted
from encounters.session.log_reader import Log
from encounters.views.timeline import Landmark, find_step, landmarks
from encounters.views.words import Told, local
from tui.entry.desk import Cursor
from tui.entry.dialogs import Question
from tui.entry.mode import Entry, Prompt
from tui.lines import Patch
from tui.panes.roster import Emphasis
from tui.panes.timeline import Timeline, step_at
from tui.screens.battle import BattleScreen

if TYPE_CHECKING:
    from tui.screens.play import PlayScreen
    from tui.screens.stage import Stage

_STEPS_A_SECOND = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
_MARKS: tuple[Landmark, ...] = "down", "death", "form", "ending"


class ReplayScreen(BattleScreen):
    """`live` is the GM screen that it was opened from, which keeps the log meanwhile."""

    context = "replay"

    def __init__(self, stage: "Stage", log: Log, live: "PlayScreen | None" = None) -> None:
        super().__init__(stage, log.history, Cursor())
        self.entry, self.source, self.live = Entry(), log, live
        self.total = len(log.history.steps)
        self.position = self.total if live else 0
        self.playing, self.speed, self.words = False, 2, ""
        self.marks = landmarks(log.history.steps)
        self.timeline = Timeline(self.marks, self.total)
        if log.torn:
            self.entry.say("The log's last line is cut short, and is left out here.", "warn")

    def close(self) -> None:
        if self.live:
            self.live.close()

    @property
    def count(self) -> int:
        return self.position

    def seek(self, position: int) -> None:
        self.position = max(0, min(self.total, position))
        self.log.follow()
        # The cursor goes to whoever the step is about, so that the change is in view.
        events = self.history.steps[self.position - 1].events if self.position else ()
        about = [getattr(event, "target", getattr(event, "who", None)) for event in events]
        self.cursor.id = next((who for who in about if who is not None), self.cursor.id)

    def title(self) -> tuple[str, str]:
        playing = f"playing {_STEPS_A_SECOND[self.speed]:g}/s · " if self.playing else ""
        return f"Replay: {self.source.header.opening.name}", f"{playing}step {self.position} of {self.total}"

    def emphasis(self, prompt: Prompt) -> Emphasis:
        return Emphasis(self.cursor.on(self.battle), before=self.history.state_at(max(0, self.position - 1)))

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        if self.position:
            step = self.history.steps[self.position - 1]
            prompt.step = self.position
            prompt.note = prompt.note or Told(f"{local(step.time):%Y-%m-%d %H:%M:%S}  {step.command[:200]}", "dim")
        return prompt

    def body(self, prompt: Prompt, width: int, height: int) -> list[Patch]:
        size = width - 2
        line = Patch(
            0,
            height - 1,
            width,
            [((" ", ""), *row) for row in self.timeline.draw(self.position, size)],
            lambda x, _: self.seek(step_at(x - 1, self.total, size)),
            lambda turn: self.seek(self.position + turn),
        )
        return [*super().body(prompt, width, height - 2), line]

    def moment(self) -> Sequence[str]:
        speed = ["faster", "slower"] * self.playing
        return [
            "forward",
            "backward",
            "autoplay",
            *speed,
            "next_mark",
            "branch",
            "live",
            "search",
            "next_segment",
            "next_round",
            "goto_step",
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

    def tick_seconds(self) -> float | None:
        return 1 / _STEPS_A_SECOND[self.speed] if self.playing else None

    def tick(self) -> bool:
        self.seek(self.position + 1)
        self.playing = self.position < self.total
        return True

    def _jump(self, direction: int, *kinds: Landmark) -> None:
        """To the nearest landmark of these kinds, or else to that end of the battle."""
        marks = [self.marks[kind] for kind in kinds]
        if direction > 0:
            self.seek(min([self.total, *(m[i] for m in marks if (i := bisect_right(m, self.position)) < len(m))]))
        else:
            self.seek(max([0, *(m[i - 1] for m in marks if (i := bisect_left(m, self.position)))]))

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
        self.entry.say(f"Steps a second: {_STEPS_A_SECOND[self.speed]:g}", "dim")

    def do_faster(self) -> None:
        self._pace(1)

    def do_slower(self) -> None:
        self._pace(-1)

    def do_next_segment(self) -> None:
        self._jump(1, "segment", "ending")

    def do_last_segment(self) -> None:
        self._jump(-1, "segment", "ending")

    def do_next_round(self) -> None:
        self._jump(1, "round")

    def do_last_round(self) -> None:
        self._jump(-1, "round")

    def do_next_mark(self) -> None:
        self._jump(1, *_MARKS)

    def do_last_mark(self) -> None:
        self._jump(-1, *_MARKS)

    def do_first(self) -> None:
        self.seek(0)

    def do_last(self) -> None:
        self.seek(self.total)

    def do_goto_step(self, typed: str = "") -> None:
        def go(text: str) -> None:
            if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) <= self.total):
                raise Refused(f"the steps go from 0 to {self.total}")
            self.seek(int(text))

        self.entry.mode = Question(
            self.entry, "Go to step:", f"0 is the opening, and {self.total} the last.", go, typed
        )

    def _find(self, words: str, direction: int) -> None:
        if not words:
            raise Refused(f"type what to look for after {self.keymap.key('search')}")
        later, earlier = range(self.position + 1, self.total + 1), range(1, self.position)
        here = range(max(1, self.position), self.position + 1)
        order = chain(later, earlier, here) if direction > 0 else chain(reversed(earlier), reversed(later), here)
        if not (found := find_step(self.history.steps, order, self.history.battle, words)):
            raise Refused(f"{quoted(words)} is in no step; try fewer words")
        self.words = words
        self.seek(found)

    def do_search(self) -> None:
        note = "A name, or any words of the dice log."
        self.entry.mode = Question(self.entry, "Search:", note, lambda words: self._find(words or self.words, 1))

    def do_search_on(self) -> None:
        self._find(self.words, 1)

    def do_search_back(self) -> None:
        self._find(self.words, -1)

    def do_branch(self) -> None:
        self.stage.branch(self.source, self.position)

    def do_live(self) -> None:
        if self.live:
            self.stage.screen = self.live
        else:
            self.stage.resume(self.source.path)

    def do_back(self) -> bool:
        if not super().do_back():
            (self.do_live if self.live else self.do_home)()
        return True
