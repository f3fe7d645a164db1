"""What a game supplies so that other people's files can be imported. This base reads rows of its own fields only."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

# A combatant as a file would give it.
Fields = dict[str, Any]


class Found(NamedTuple):
    """A stat block that is yet to be read. `line` is 0 where lines mean nothing. `read` may raise ValueError."""

    name: str
    line: int
    read: Callable[[], Fields]


class Importer:
    # The fields that are bonuses, and so are written with their sign.
    signed: tuple[str, ...] = ()

    def in_data(self, data: object) -> Iterator[Found]:
        """The stat blocks in decoded JSON."""
        return iter(())

    def in_text(self, text: str) -> Iterator[Found]:
        """The stat blocks on a page or in a note."""
        return iter(())

    def column(self, heading: str) -> str | None:
        """What `from_row` calls a spreadsheet's column, if the game has a usual spelling of that heading."""
        return None

    def from_row(self, cells: Mapping[str, str]) -> Fields:
        """A spreadsheet's row, from its cells that are not empty."""
        return dict(cells)
