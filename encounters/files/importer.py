"""What a game supplies so that other people's files can be imported. This base reads rows of its own fields only."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from encounters.model.combatant import StatBlock
from encounters.model.terms import Side

# A combatant as a file would give it.
Fields = dict[str, Any]
# Looks a name up in the GM's bestiary.
FindFoe = Callable[[str], StatBlock | None]


class Entry(NamedTuple):
    """A stat block that was read. `doubts` are sentences that tell the GM what was missing or unknown in it.

    `companions` are further entries that came out of the same block, such as its lair.
    """

    fields: Fields
    doubts: tuple[str, ...] = ()
    companions: tuple[Fields, ...] = ()


class Found(NamedTuple):
    """A stat block that is yet to be read. `line` is 0 where lines mean nothing. `read` may raise ValueError."""

    name: str
    line: int
    read: Callable[[], Entry]
    side: Side = "foe"


class Download(NamedTuple):
    """A file on the web, and any SHA-256 that it must have."""

    address: str
    digest: str = ""


class Book(NamedTuple):
    """Public monsters, which `import NAME` fetches. `label` goes in the bracket of one whose name is taken."""

    name: str
    title: str
    label: str
    files: tuple[Download, ...]
    notice: str


class Importer:
    """One serves one import. `in_data` and `in_text` raise ValueError to refuse a whole file."""

    # The fields that are bonuses, and so are written with their sign.
    signed: tuple[str, ...] = ()

    def in_data(self, data: object) -> Iterator[Found]:
        """The stat blocks in decoded JSON."""
        return iter(())

    def in_text(self, text: str, find_foe: FindFoe) -> Iterator[Found]:
        """The stat blocks on a page or in a note."""
        return iter(())

    def column(self, heading: str) -> str | None:
        """What `from_row` calls a spreadsheet's column, if the game has a usual spelling of that heading."""
        return None

    def from_row(self, cells: Mapping[str, str], side: Side) -> Entry:
        """A spreadsheet's row, from its cells that are not empty."""
        return Entry(dict(cells))
