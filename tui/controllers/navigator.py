"""Which controller has the keyboard, and the ways from one to another."""

from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from threading import Thread

from encounters.campaign.folder import Folder
from encounters.campaign.recent import remember_campaign
from encounters.campaign.start_battle import header_for, next_encounter, resume, start
from encounters.game import Game
from encounters.model.errors import Problem, Refused
from encounters.session.format import Header
from encounters.session.journal import branch
from encounters.session.log_reader import Log, read_log
from tui.config import Config
from tui.controllers.controller import Controller
from tui.controllers.forecaster import Forecaster
from tui.controllers.key_router import KeyRouter
from tui.controllers.play import PlayController
from tui.input.dialogs import Choice, Option

# The launch does not import these, and a single key can need one.
_MODULES = (
    "tui.controllers.home",
    "tui.controllers.replay",
    "tui.controllers.reports",
    "tui.controllers.party",
    "tui.controllers.prepare",
)


def _fill_caches(controller: Controller) -> None:
    from tui.controllers.home_list import HomeList

    for name in _MODULES:
        import_module(name)
    # A bad file is reported by the key that needs it.
    with suppress(Problem, OSError):
        # The home screen has just read all this for itself.
        if controller.context != "home":
            HomeList(controller.navigator.folder)
        controller.read_ahead()


def read_ahead(controller: Controller) -> None:
    """Load what the next keys may need, in a thread. It only fills caches, so quitting does not wait for it."""
    Thread(target=_fill_caches, args=(controller,), daemon=True).start()


class Navigator(KeyRouter):
    """It changes controller at once, so that the next key is the new one's; the Textual screen follows."""

    def __init__(self, folder: Folder, config: Config) -> None:
        super().__init__(config)
        self.folder = folder
        if folder.campaign_file:
            remember_campaign(folder.root)
        self.forecaster = Forecaster(self.wake)
        # The battle that is being replayed, which keeps its log meanwhile.
        self._paused: PlayController | None = None

    @property
    def log_in_play(self) -> Path | None:
        playing = self._paused or self.controller
        return playing.journal.log.path if isinstance(playing, PlayController) else None

    def _opening(self) -> None:
        """Say that the next screen is on its way, since it may have long logs to read. Keys wait for it."""
        if hasattr(self, "host"):
            self.host.say_at_once("Opening…")

    def edit(self, path: Path) -> None:
        self.host.edit(path)

    def _let_go(self) -> None:
        self.forecaster.stop()
        if hasattr(self, "controller"):
            self.controller.close()
        if self._paused:
            self._paused.close()

    def show(self, controller: Controller) -> None:
        self._let_go()
        self.controller, self._paused = controller, None

    def close(self) -> None:
        self.forecaster.close()
        self._let_go()

    def go_home(self, selected: Path | None = None) -> None:
        from tui.controllers.home import HomeController

        self._opening()
        # The list must not hold a log that leaving is about to discard.
        self._let_go()
        self.folder.refresh()
        self.show(HomeController(self, selected))

    def begin(self, encounter: Path | None, practice: bool = False, log: Path | None = None) -> None:
        self._opening()
        journal = start(self.folder, *header_for(self.folder, encounter, practice), log)
        self.show(PlayController(self, journal, disposable=log is None))
        self.controller.keyboard.say(journal.log.header.opening.notes)

    def begin_or_offer(self, encounter: Path, practice: bool) -> None:
        """Start an encounter, unless a battle of it is unfinished: then ask which is wanted."""
        self._opening()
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
        self.controller.keyboard.mode = Choice(self.controller.keyboard, question, options, insists=True)

    def learn(self, game: Game) -> None:
        from tui.controllers.lesson import LessonController

        self.show(LessonController(self, game))

    def resume(self, path: Path) -> None:
        self._opening()
        journal = resume(self.folder, path)
        self.show(PlayController(self, journal))
        self.controller.keyboard.say(f"Resumed at step {len(journal.log.history.steps)}.")

    def replay(self, path: Path) -> None:
        from tui.controllers.replay import ReplayController

        self._opening()
        self.show(ReplayController(self, read_log(path)))

    def replay_live(self) -> None:
        """Replay the battle in play, and keep it open."""
        from tui.controllers.replay import ReplayController

        assert isinstance(self.controller, PlayController)
        self._opening()
        self._paused = self.controller
        self.controller = ReplayController(self, self._paused.journal.log, from_play=True)

    def play_live(self, path: Path) -> None:
        """From the replay of a battle to playing it."""
        if self._paused:
            self.controller, self._paused = self._paused, None
        else:
            self.resume(path)

    def branch(self, log: Log, count: int) -> None:
        self._opening()
        journal = branch(log, count, self.folder.new_log(f"{log.header.opening.name} branch"))
        self.show(PlayController(self, journal))
        self.controller.keyboard.say(f"Playing on from step {count} in {journal.log.path.name}.")
        if log.header.campaign and log.header.root.kind == "battle":
            self.controller.keyboard.say("It counts for nothing unless you :adopt it.")

    def open_party(self, recruiting: bool = False, settings: bool = False) -> None:
        from tui.controllers.party import PartyController

        self._opening()
        self.folder.refresh()
        self.show(party := PartyController(self, recruiting))
        if settings:
            party.do_settings()

    def open_campaign(self, root: Path) -> None:
        self.folder = Folder(root)
        remember_campaign(self.folder.root)
        self.go_home()

    def prepare(self, encounter: Path | None, game: Game | None = None) -> None:
        from encounters.campaign.drafts import Draft
        from tui.controllers.prepare import PrepareController

        self._opening()
        self.show(PrepareController(self, Draft(self.folder, encounter, game)))

    def next_battle(self, after: Header, practice: bool) -> None:
        self._opening()
        self.folder.refresh()
        if not (encounter := next_encounter(self.folder, after)):
            home, new = map(self.controller.keymap.key, ("home", "new_encounter"))
            raise Refused(f"no encounter is left to play; {home} goes home, where {new} prepares another")
        self.begin_or_offer(encounter, practice)
