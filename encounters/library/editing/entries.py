"""The entries of a list of combatants, as data to be edited."""

from encounters.library.combatant_lists import written_out
from encounters.library.document import Document
from encounters.library.editing.data import Data, value_at
from encounters.library.game_fields import AnyFields


def entry_name(entry: Data) -> str:
    names = (value_at(entry, (field,)) for field in ("name", "use"))
    return next((name for name in names if isinstance(name, str)), "")


def spelled_out(document: Document, data: Data, field: str, game: AnyFields) -> list[Data]:
    """The entries under a field, with each short one, such as `3 Bandit`, as its `use` and `count`."""
    listing = document.pairs(document.root, "the file").get(field)
    entries = []
    for index, node in enumerate(document.entries(listing[1], field) if listing else ()):
        long = written_out(document, node, game)
        if long is node:
            entries.append(value_at(data, (field, index)) or {})
        else:
            _, use, _, count = (child.text for child in long.children)
            entries.append({"use": use} if count == "1" else {"use": use, "count": count})
    return entries
