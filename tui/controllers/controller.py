"""What every screen's controller does: take keys in order, and say what its title, prompt and footer hold."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from encounters.campaign.folder import Folder
from encounters.display.text import Tone
from encounters.game import Game
from encounters.language.arguments import pick
from encounters.model.errors import Refused
from encounters.session.format import Header
from encounters.session.log_reader import Log
from tui.config import THEMES, Config
from tui.controllers.forecaster import Forecaster
from tui.input.dialogs import Item, Menu, Page
from tui.input.keymap import Action, Context, Hint, is_chord
from tui.input.mode import Keyboard, Prompt
from tui.input.pages import action_line, help_lines

T = TypeVar("T")


class Title(NamedTuple):
    """The top line. No key clears a `reminder`."""

    name: str
    status: str
    reminder: str = ""


class Navigation(Protocol):
    """What a controller may ask for. Only the navigator, which does these, knows the other controllers."""

    folder: Folder
    config: Config
    forecaster: Forecaster

    def attempt(self, act: Callable[[], object]) -> str: ...
    def meanwhile(self, doing: str, work: Callable[[], T], then: Callable[[T], object]) -> None: ...
    def say(self, text: str, tone: Tone = ...) -> None: ...
    def wake(self) -> None: ...
    def edit(self, path: Path) -> None: ...
    def quit(self) -> None: ...
    def go_home(self, selected: Path | None = None) -> None: ...
    def open_campaign(self, root: Path) -> None: ...
    def prepare(self, encounter: Path | None, game: Game | None = None) -> None: ...
    def begin_or_offer(self, encounter: Path, practice: bool) -> None: ...
    def begin(self, encounter: Path | None, practice: bool = False) -> None: ...
    def resume(self, path: Path) -> None: ...
    def replay(self, path: Path) -> None: ...
    def replay_live(self) -> None: ...
    def play_live(self, path: Path) -> None: ...
    def branch(self, log: Log, count: int) -> None: ...
    def open_party(self, recruiting: bool = False) -> None: ...
    def next_battle(self, after: Header, practice: bool) -> None: ...


class Controller:
    """Its `context` chooses its keys and its Textual screen. An action with the id `x` is the method `do_x`."""

    context: Context
    keyboard: Keyboard

    def __init__(self, navigator: Navigation) -> None:
        self.navigator = navigator
        self.keymap = navigator.config.keymap

    def title(self) -> Title:
        raise NotImplementedError

    def footer_actions(self) -> Sequence[str]:
        """The actions worth a place in the footer now, the most useful first."""
        raise NotImplementedError

    def hints(self) -> tuple[Hint, ...]:
        """The footer, while no mode has its own."""
        return self.keymap.hints([*self.footer_actions(), "help"])

    def primer(self) -> Sequence[tuple[str, str]]:
        """Examples to put first in the help."""
        return ()

    def read_ahead(self) -> None:
        """Read, in another thread, what a key here may soon need."""

    def close(self) -> None:
        """Let go of whatever is held."""

    def press(self, key: str) -> None:
        action = self.keymap.lookup(self.context, key)
        mode = self.keyboard.mode
        if mode and is_chord(key) and not (action or mode.editor):
            pass  # It is meant for the terminal or the desktop, so the question stays.
        elif mode and mode.press(key):
            pass
        elif action:
            self.act(action)
        else:
            self.unbound(key)

    def unbound(self, key: str) -> None:
        if len(key) == 1:
            raise Refused(f"{key} does nothing here; {self.keymap.key('help')} lists the keys")

    def paste(self, text: str) -> None:
        if self.keyboard.mode:
            self.keyboard.mode.paste(text)

    def act(self, action: Action) -> None:
        getattr(self, f"do_{action.id}")()

    def prompt(self) -> Prompt:
        return self.keyboard.prompt()

    def do_help(self) -> None:
        self.keyboard.mode = Page(self.keyboard, "Keys", partial(help_lines, self.keymap, self.context, self.primer()))

    def do_palette(self) -> None:
        items = []
        for action in self.keymap.within(self.context):
            if action.id not in ("palette", "exit"):
                name, about = action.command or action.label, f"{action.label} {action.summary}"
                items.append(Item(name, about, action_line(action, name, 14), partial(self.act, action)))
        self.keyboard.mode = Menu(self.keyboard, "Palette", items)

    def do_last_time(self) -> None:
        self.show_story(whole=False)

    def show_story(self, whole: bool, for_players: bool = False) -> None:
        """The campaign's chronicle, or only its last time. The page opens at once, and fills as it is read."""
        from tui.input.chronicle_page import StoryPage, read_story

        folder = self.navigator.folder
        if not folder.campaign_file:
            raise Refused("only a campaign has a story; the home screen starts one")
        page = StoryPage(self.keyboard, whole, for_players, self.show_story, self._write_chronicles)
        self.keyboard.mode = page
        self.navigator.meanwhile("Reading the logs…", partial(read_story, folder, whole, for_players), page.fill)

    def _write_chronicles(self) -> None:
        def write() -> tuple[Path, Path]:
            from encounters.views.reports.chronicle_files import write_chronicles

            return write_chronicles(folder)

        folder = self.navigator.folder
        self.write_reports(write)

    def write_reports(self, write: Callable[[], tuple[Path, Path]]) -> None:
        """`write` gives the paths of the GM's report and of the players'."""

        def tell(paths: tuple[Path, Path]) -> None:
            gm, players = paths
            self.navigator.say(f"Wrote {gm.name} for you and {players.name} for the players, in {gm.parent}", "good")

        self.navigator.meanwhile("Writing…", write, tell)

    def do_theme(self, name: str = "") -> None:
        if name:
            self.navigator.config.theme = pick("theme", THEMES, name)
        else:
            items = [Item(theme, "", ((theme, ""),), partial(self.do_theme, theme)) for theme in THEMES]
            self.keyboard.mode = Menu(self.keyboard, "Theme", items)

    def do_quit(self, _: str = "") -> None:
        self.navigator.quit()
