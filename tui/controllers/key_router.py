"""The one path that keys, pastes and clicks take, in order, to the controller that has the keyboard."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

from encounters.model.errors import Problem, shortened
from encounters.view_models.formatting import NarrationLine, Tone
from tui.config import Config
from tui.controllers.controller import Controller

T = TypeVar("T")
_SMALLEST = 50, 18
_PAUSE_SECONDS = 0.5


class _Typeahead:
    """Drops what is typed straight after a key that failed, since it was meant for something that did not happen."""

    def __init__(self) -> None:
        # Why keys are being dropped, if they are.
        self.reason = ""
        self._dropped = ""
        self._last = 0.0

    def fail(self, reason: str, at: float) -> None:
        self.reason, self._dropped, self._last = reason, "", at

    def drop(self, key: str, at: float) -> str:
        """What to tell the GM if this key is dropped, and nothing if it is to act."""
        reason, paused = self.reason, at - self._last >= _PAUSE_SECONDS
        self.reason, self._last = "", at
        if not reason or paused:
            return ""
        if len(key) == 1 or key in ("space", "backspace", "tab"):
            self.reason = reason
            self._dropped += key if len(key) == 1 else " "
        elif key not in ("enter", "escape"):
            return ""
        dropped = shortened(self._dropped.strip(), 40) or "Space"
        return f"{reason} · Dropped what was typed next: {dropped}" if self._dropped else reason


class _Background:
    """Slow work, one job at a time, in a thread. `wake` is called from that thread as each ends."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        # It starts its thread only with the first job.
        self._thread = ThreadPoolExecutor(1)
        self._jobs: deque[tuple[Future[Any], Callable[[Callable[[], Any]], None]]] = deque()

    def start(self, work: Callable[[], T], then: Callable[[Callable[[], T]], None]) -> None:
        """`then` is given a function that returns the result, or raises what the work did."""
        job = self._thread.submit(work)
        self._jobs.append((job, then))
        job.add_done_callback(lambda _: self._wake())

    def hand_over(self, wait: bool = False) -> None:
        """Pass on the results that are ready, in the caller's thread."""
        while self._jobs and (wait or self._jobs[0][0].done()):
            job, then = self._jobs.popleft()
            then(job.result)


class Host(Protocol):
    """What the navigator needs of the terminal."""

    def wake(self) -> None:
        """Draw again soon. Any thread may ask."""

    def say_at_once(self, words: str) -> None:
        """Put words in the prompt now, in the middle of a key."""

    def edit(self, path: Path) -> None:
        """Hand the terminal to the user's editor until it exits."""


class KeyRouter:
    """Hands each key to the controller, shows its refusals, and runs the work that takes longer than a key."""

    controller: Controller
    host: Host

    def __init__(self, config: Config) -> None:
        self.config = config
        self.background = _Background(self.wake)
        self.finished = False
        self.size = _SMALLEST
        self._typeahead = _Typeahead()
        # What was typed, pasted or clicked during a search, which is meant for what that finds.
        self._waiting: deque[Callable[[], object]] = deque()

    @property
    def too_small(self) -> bool:
        width, height = self.size
        return width < _SMALLEST[0] or height < _SMALLEST[1]

    def attempt(self, act: Callable[[], object]) -> str:
        """Do something for the GM. If it is refused, the reason is shown and returned."""
        if self.too_small or self.finished:
            return ""
        if self.searching:
            self._waiting.append(partial(self.attempt, act))
            return ""
        self.controller.keyboard.message = None
        try:
            act()
        except Problem as problem:
            self.controller.keyboard.say(str(problem), "bad")
            return str(problem)
        return ""

    def press(self, key: str, at: float) -> None:
        """`at` is when the key was typed, in seconds."""
        if key in self.config.keymap.actions["exit"].keys:
            self.controller.do_quit()
        elif self.searching and key == "escape":
            self.controller.keyboard.search = None
            self._waiting.clear()
        elif self.searching:
            self._waiting.append(partial(self.press, key, at))
        elif dropped := self._typeahead.drop(key, at):
            if key == "escape" and self.controller.keyboard.mode:
                # What was refused is still open, and the next keys must not go into it.
                self.attempt(partial(self.controller.press, key))
            self.controller.keyboard.message = NarrationLine(dropped, "bad")
        elif (refusal := self.attempt(partial(self.controller.press, key))) and not self.controller.prompt().editor:
            # Where text is being typed, what follows a refusal is its fix.
            self._typeahead.fail(refusal, at)

    @property
    def searching(self) -> bool:
        return self.controller.keyboard.search is not None

    def search_on(self) -> None:
        """Give a long search one more turn. What waited for it acts if it finds, and is dropped if it does not."""
        keyboard = self.controller.keyboard
        if not keyboard.search:
            return
        try:
            keyboard.pursue(keyboard.search)
        except Problem as problem:
            keyboard.say(str(problem), "bad")
            keyboard.say("What was typed next is dropped." if self._waiting else "")
            self._waiting.clear()
        while self._waiting and not self.searching:
            self._waiting.popleft()()

    def meanwhile(self, doing: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Do slow work while the keys go on, saying what it is `doing`. A refusal is shown when it comes."""

        def ended(result: Callable[[], T]) -> None:
            keyboard = self.controller.keyboard
            if keyboard.message and keyboard.message.text == doing:
                keyboard.message = None
            try:
                then(result())
            except Problem as problem:
                if self.finished:
                    raise
                keyboard.say(str(problem), "bad")

        self.controller.keyboard.say(doing, "dim")
        self.background.start(work, ended)

    def paste(self, text: str) -> None:
        self.attempt(partial(self.controller.paste, text))

    def say(self, text: str, tone: Tone = "plain") -> None:
        """Tell the GM something, on whichever screen they are by now."""
        self.controller.keyboard.say(text, tone)

    def wake(self) -> None:
        self.host.wake()

    def quit(self) -> None:
        self.finished = True
