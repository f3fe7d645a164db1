"""What every screen's controller does: take keys in order, and say what its title, prompt and footer hold."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from encounters.campaign.folder import Folder
from encounters.commands.arguments import pick
from encounters.files.importer import Book
from encounters.game import Game
from encounters.model.errors import Refused
from encounters.model.text import counted
from tui.config import THEMES
from tui.controllers.navigation import Navigation
from tui.input.dialogs import Item, Menu, Page
from tui.input.keymap import Action, Context, Hint, is_chord
from tui.input.mode import Keyboard, Prompt
from tui.input.pages import action_line, help_lines


class Title(NamedTuple):
    """The top line. Unlike a message, its `reminder` stays when a key is pressed."""

    name: str
    status: str
    reminder: str = ""


def book_to_offer(folder: Folder, game: Game) -> Book | None:
    """The game's first book, unless the bestiary has it already."""
    book = next(iter(game.books), None)
    return None if not book or (folder.root / "bestiary" / f"{book.name}.yaml").exists() else book


def _fetched(root: Path, game: Game, book: Book) -> str:
    """What the GM is told. It runs in another thread, and so has a folder of its own."""
    from encounters.importing.batch import Batch
    from encounters.importing.save import keep_foes

    batch = Batch(game)
    batch.add_book(book, lambda _name, _done, _total: None)
    kept = keep_foes(Folder(root), batch.read(), book.name)
    monsters = counted(sum(not one.is_companion for one in kept.written), "monster")
    return f"Your bestiary has {monsters} more. {book.notice}"


class Controller:
    """Its `context` chooses its keys and its Textual screen. An action with the id `x` is the method `do_x`."""

    context: Context
    keyboard: Keyboard
    # How often the screen is to call `poll`, if at all.
    poll_seconds: float | None = None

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

    def notation(self) -> Sequence[tuple[str, str]]:
        """Marks and short forms, to put last in the help."""
        return ()

    def game_in_use(self) -> Game:
        return self.navigator.folder.game

    def read_ahead(self) -> None:
        """Read, in another thread, what a key here may soon need."""

    def poll(self) -> None:
        """Look for changes that other programs have made."""

    def close(self) -> None:
        """Let go of whatever is held."""

    def may_quit(self) -> bool:
        """False if quitting would lose work, and the GM has been asked about it instead."""
        return True

    def press(self, key: str) -> None:
        action = self.keymap.lookup(self.context, key)
        mode = self.keyboard.mode
        if mode and is_chord(key) and not (action or mode.editor):
            # It is meant for the terminal or the desktop, so the question stays.
            return
        # A search that finds nothing offers the download, and stays open for it.
        is_offered = action and action.id == "fetch_book" and mode and mode.finds_no_foe()
        if mode and not is_offered and mode.press(key):
            return
        if action:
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
        prompt, mode = self.keyboard.prompt(), self.keyboard.mode
        if mode and mode.finds_no_foe() and book_to_offer(self.navigator.folder, self.game_in_use()):
            prompt.hints = [*self.keymap.hints(["fetch_book"]), *prompt.hints]
        return prompt

    def do_fetch_book(self) -> None:
        folder, game = self.navigator.folder, self.game_in_use()
        if not game.books:
            raise Refused("only fifth edition has monsters to download; gmscreen import reads your own files")
        if not (book := book_to_offer(folder, game)):
            raise Refused(f"your bestiary has {game.books[0].title} already")
        download = partial(_fetched, folder.root, game, book)
        self.navigator.meanwhile(f"Downloading {book.title}…", download, self.show_fetched)

    def show_fetched(self, message: str) -> None:
        if self.keyboard.mode:
            self.keyboard.mode.notice_new_foes()
        self.navigator.say(message, "good")

    def do_help(self) -> None:
        lines = partial(help_lines, self.keymap, self.context, self.primer(), self.notation())
        self.keyboard.mode = Page(self.keyboard, "Keys", lines)

    def do_palette(self) -> None:
        items = []
        for action in self.keymap.within(self.context):
            if action.id not in ("palette", "exit"):
                name, about = action.command or action.label, f"{action.label} {action.summary}"
                items.append(Item(name, about, action_line(action, name, 14), partial(self.act, action)))
        self.keyboard.mode = Menu(self.keyboard, "Palette", items)

    def do_last_time(self) -> None:
        from tui.controllers.reports import show_story

        show_story(self.navigator, self.keyboard, whole=False)

    def do_theme(self, name: str = "") -> None:
        if name:
            self.navigator.config.theme = pick("theme", THEMES, name)
        else:
            items = [Item(theme, "", ((theme, ""),), partial(self.do_theme, theme)) for theme in THEMES]
            self.keyboard.mode = Menu(self.keyboard, "Theme", items)

    def do_quit(self, _: str = "") -> None:
        if self.may_quit():
            self.navigator.quit()
