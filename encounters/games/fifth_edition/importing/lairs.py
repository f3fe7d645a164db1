"""A monster's lair actions, as a hazard of their own."""

import re
from collections.abc import Sequence

from encounters.files.importer import Fields
from encounters.games.fifth_edition.importing.abilities import OPTION, ability_fields
from encounters.games.fifth_edition.importing.monster import Monster, Passage, plain
from encounters.model import limits

_COUNT = re.compile(r"initiative count (?:of )?(\d{1,2})")
# The lines that say how lair actions are taken, and are not one.
_ABOUT_THEM = re.compile(r"\blair actions?\b|\bthe following effects\b|\bsame effect two rounds")
_USUAL_COUNT = 20


def lair_of(name: str, passages: Sequence[Passage]) -> Fields | None:
    """Most books give lair actions no names, and list them a line each. None if no action is listed."""
    actions, notes = [], []
    for _, title, text in passages:
        if title and not _ABOUT_THEM.search(plain(title)):
            actions.append(Passage("action", title, text))
            continue
        for line in filter(None, (line.strip("-•* ") for line in text.splitlines())):
            if named := OPTION.fullmatch(line):
                actions.append(Passage("action", named[1], named[2]))
            elif _ABOUT_THEM.search(plain(line)) and not re.search(r"\bDC \d", line):
                notes.append(line)
            else:
                actions.append(Passage("action", f"Lair Action {len(actions) + 1}", line))
    if not actions:
        return None
    count = _COUNT.search(plain(" ".join(notes)))
    lair = {"name": f"{name[: limits.NAME_LENGTH - 10]}'s Lair", "hazard": int(count[1]) if count else _USUAL_COUNT}
    fields = ability_fields(Monster(name, passages=actions), {})
    return lair | fields | ({"notes": "\n".join(notes)[: limits.TEXT_LENGTH]} if notes else {})
