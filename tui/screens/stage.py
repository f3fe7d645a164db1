"""Which screen is up, and the ways from one to another. Input passes through here in order."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from encounters.campaign.folder import Folder
from encounters.campaign.starting import header_for, next_encounter, resume, start
from encounters.model.errors import Problem
from encounters.session.format import Header
from encounters.session.log_reader import Log, read_log
from encounters.session.session import branch
from encounters.views.words import Told
from tui.config import Config
from tui.entry.dialogs import Choice, Option
from tui.entry.typeahead import Typeahead
from tui.lines import BLANK, Patch
from tui.screens.forecaster import Forecaster
from tui.screens.play import PlayScreen
from tui.screens.replay import ReplayScreen
from tui.screens.screen import Screen

_SMALLEST = 50, 18


class Host(Protocol):
    """What the stage needs of the terminal."""

    def wake(self) -> None:
        """Draw again soon. Any thread may ask."""

    def edit(self, path: Path) -> None:
        """Hand the terminal to the user's editor until it exits."""


class Stage:
    screen: Screen
    host: Host

    def __init__(self, folder: Folder, config: Config) -> None:
        self.folder, self.config = folder, config
        self.forecaster = Forecaster(lambda: self.host.wake())
        self.finished = False
        self._size = _SMALLEST
        self._typeahead = Typeahead()

    @property
    def log_in_play(self) -> Path | None:
        screen = self.screen.live if isinstance(self.screen, ReplayScreen) else self.screen
        return screen.journal.log.path if isinstance(screen, PlayScreen) else None

    @property
    def too_small(self) -> bool:
        width, height = self._size
        return width < _SMALLEST[0] or height < _SMALLEST[1]

    def _handle(self, act: Callable[[], object]) -> str:
        """The reason, if it was refused."""
        if self.too_small:
            return ""
        self.screen.entry.message = None
        try:
            act()
        except Problem as problem:
            self.screen.entry.say(str(problem), "bad")
            return str(problem)
        return ""

    def press(self, key: str, at: float) -> None:
        """`at` is when the key was typed, in seconds."""
        if key in self.config.keymap.actions["exit"].keys:
            self.finished = True
        elif dropped := self._typeahead.drop(key, at):
            self.screen.entry.message = Told(dropped, "bad")
        elif (refusal := self._handle(partial(self.screen.press, key))) and not self.screen.prompt().editor:
            # Where text is being typed, what follows a refusal is its fix.
            self._typeahead.fail(refusal, at)

    def paste(self, text: str) -> None:
        self._handle(partial(self.screen.paste, text))

    def _patch_at(self, x: int, y: int) -> Patch | None:
        # Keys just before the mouse may have changed what was last drawn.
        patches = self.draw(*self._size)
        return next((p for p in patches if 0 <= x - p.x < p.width and 0 <= y - p.y < len(p.lines)), None)

    def click(self, x: int, y: int) -> None:
        if (patch := self._patch_at(x, y)) and patch.click:
            self._handle(partial(patch.click, x - patch.x, y - patch.y))

    def wheel(self, x: int, y: int, turn: int) -> None:
        if (patch := self._patch_at(x, y)) and patch.wheel:
            self._handle(partial(patch.wheel, turn))

    def draw(self, width: int, height: int) -> list[Patch]:
        self._size = width, height
        if self.too_small:
            plea = (("Too small: gmscreen needs 80×24.", "warn"),)
            return [Patch(0, 0, width, [plea, *[BLANK] * (height - 1)])]
        return self.screen.draw(width, height)

    def show(self, screen: Screen) -> None:
        old, self.screen = getattr(self, "screen", None), screen
        if old:
            old.close()

    def close(self) -> None:
        self.forecaster.close()
        self.screen.close()

    def go_home(self, selected: Path | None = None) -> None:
        from tui.screens.home import HomeScreen

        # The list must not hold a log that leaving is about to discard.
        if hasattr(self, "screen"):
            self.screen.close()
        self.folder.refresh()
        self.show(HomeScreen(self, selected))

    def begin(self, encounter: Path | None, practice: bool = False, log: Path | None = None) -> None:
        journal = start(self.folder, *header_for(self.folder, encounter, practice), log)
        self.show(PlayScreen(self, journal, disposable=log is None))
        self.screen.entry.say(journal.log.header.opening.notes)

    def begin_or_offer(self, encounter: Path, practice: bool) -> None:
        """Start an encounter, unless a battle of it is unfinished: then ask which is wanted."""
        earlier = self.folder.unfinished(encounter, practice)
        if not earlier:
            self.begin(encounter, practice)
            return
        self.go_home(earlier.path)
        options = [
            Option("enter", "resume it", partial(self.resume, earlier.path)),
            Option("n", "start a new battle, and keep that one", partial(self.begin, encounter, practice)),
        ]
        where = f"round {earlier.last.round}, step {earlier.last.step}"
        question = f"A battle of {earlier.header.opening.name} is unfinished, at {where}. Resume it?"
        self.screen.entry.mode = Choice(self.screen.entry, question, options, insists=True)

    def resume(self, path: Path) -> None:
        journal = resume(self.folder, path)
        self.show(PlayScreen(self, journal))
        self.screen.entry.say(f"Resumed at step {len(journal.log.history.steps)}.")

    def replay(self, path: Path) -> None:
        self.show(ReplayScreen(self, read_log(path)))

    def replay_live(self, live: PlayScreen) -> None:
        self.screen = ReplayScreen(self, live.journal.log, live)

    def branch(self, log: Log, count: int) -> None:
        journal = branch(log, count, self.folder.new_log(f"{log.header.opening.name} branch"))
        self.show(PlayScreen(self, journal))
        adoption = (
            " It counts for nothing unless you :adopt it."
            if log.header.campaign and log.header.root.kind == "battle"
            else ""
        )
        self.screen.entry.say(f"Playing on from step {count} in {journal.log.path.name}.{adoption}")

    def open_party(self) -> None:
        from tui.screens.party import PartyScreen

        self.folder.refresh()
        self.show(PartyScreen(self))

    def next_battle(self, after: Header, practice: bool) -> None:
        self.folder.refresh()
        if encounter := next_encounter(self.folder, after):
            self.begin_or_offer(encounter, practice)
        else:
            self.go_home()
            self.screen.entry.say("Every encounter has been played; choose one, or prepare another.")
