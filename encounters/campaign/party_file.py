"""campaign.yaml as text that is to be edited."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from encounters.campaign.folder import Folder
from encounters.library.editing.data import Data, Edit, Place, value_at
from encounters.library.editing.entries import entry_name, spelled_out
from encounters.library.editing.forms import without_place
from encounters.library.editing.patches import patched
from encounters.library.editing.rewriting import read_text, rewrite
from encounters.library.editing.splicing import data_of, edited
from encounters.library.encounter_file import read_campaign
from encounters.library.yaml_parser import parse_document
from encounters.model.battle import Opening
from encounters.model.combatant import Entrant
from encounters.model.errors import BadFile, Refused
from encounters.model.events.party import SheetChanged
from encounters.model.patch import Patch
from encounters.model.text import name_key
from encounters.session.format import Step
from encounters.session.log_reader import read_log


class PartyFile:
    """Some text for campaign.yaml, by default what it holds now, and the `start` that it gives."""

    def __init__(self, folder: Folder, text: str | None = None) -> None:
        assert folder.campaign_file
        self.folder, self.path = folder, folder.campaign_file
        self.text = read_text(self.path) if text is None else text
        self._document = parse_document(self.path, self.text)
        self.id, self.start = read_campaign(self._document, folder.bestiary(folder.game))

    @cached_property
    def data(self) -> Data:
        return data_of(self.text)

    @cached_property
    def heroes(self) -> list[Data]:
        return spelled_out(self._document, self.data, "heroes", self.folder.game.fields)

    def hero(self, key: str) -> Entrant | None:
        return next((entrant for entrant in self.start.entrants if entrant.key == key), None)

    def place_of(self, hero: Entrant) -> Place:
        for index, entry in enumerate(self.heroes):
            if name_key(value_at(entry, ("key",)) or entry_name(entry)) == hero.key:
                return "heroes", index
        if self.hero(hero.key):
            raise Refused(f"{hero.name} shares an entry of {self.path.name}; give them one of their own in an editor")
        raise Refused(f"{hero.name} is no longer in {self.path.name}; open the party again")

    def after(self, edits: Iterable[Edit]) -> "PartyFile":
        """The file with some edits, which are refused if they would leave a mistake in it."""
        try:
            return PartyFile(self.folder, edited(self.text, edits))
        except BadFile as error:
            raise without_place(error, self.path) from None


def patches_of(steps: Iterable[Step]) -> list[Patch]:
    return [event.patch for step in steps for event in step.events if isinstance(event, SheetChanged)]


def undoing(patches: Sequence[Patch]) -> list[Patch]:
    return [patch.reversed() for patch in reversed(patches)]


def save_patches(folder: Folder, patches: Sequence[Patch]) -> None:
    """Change the file as it is now, whatever else has been done to it."""
    assert folder.campaign_file
    path = folder.campaign_file
    old = read_text(path)
    if (new := patched(old, patches)) is None:
        raise Refused(f"those lines of {path.name} have been changed in an editor, and stay as they are")
    PartyFile(folder, new)
    rewrite(path, old, new)
    folder.refresh()


def start_before(folder: Folder, log: Path) -> Opening | None:
    """What the file said before a log's edits to it, if that can still be told."""
    assert folder.campaign and folder.campaign_file
    try:
        if not (patches := patches_of(read_log(log).history.steps)):
            return folder.campaign.start
        text = patched(read_text(folder.campaign_file), undoing(patches))
        return None if text is None else PartyFile(folder, text).start
    except BadFile:
        return None
