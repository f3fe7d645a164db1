"""Fetching a game's public foes, such as the SRD, while the keys go on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from encounters.campaign.folder import Folder
from encounters.files.importer import Book
from encounters.game import Game
from encounters.model.errors import Refused
from encounters.model.text import counted
from tui.controllers.navigation import Navigation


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


def fetch_book(navigator: Navigation, game: Game, then: Callable[[str], object]) -> None:
    folder = navigator.folder
    if not game.books:
        raise Refused("only fifth edition has monsters to download; gmscreen import reads your own files")
    if not (book := book_to_offer(folder, game)):
        raise Refused(f"your bestiary has {game.books[0].title} already")
    navigator.meanwhile(f"Downloading {book.title}…", partial(_fetched, folder.root, game, book), then)
