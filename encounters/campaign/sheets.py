"""A step between battles that changes heroes' entries in campaign.yaml."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from encounters.campaign.folder import Folder
from encounters.campaign.ledger.carry_over import entering
from encounters.campaign.ledger.tally import as_they_fought, newcomers, tally
from encounters.commands.add_argument import made_up_example
from encounters.commands.parser import Incomplete
from encounters.files.document import parse_document
from encounters.files.editing.data import Data, Edit, Place, as_data, entry_name, spelled_out, value_at
from encounters.files.editing.forms import Field, as_typed, with_typed, without_place
from encounters.files.editing.rewriting import patch_between, patched, read_text, undoing
from encounters.files.editing.splicing import data_of, edited
from encounters.files.encounter_file import read_campaign
from encounters.files.encounter_writer import combatant_fields
from encounters.model.battle import Battle, Opening
from encounters.model.combatant import Combatant, Entrant
from encounters.model.errors import BadFile, Refused, listed
from encounters.model.events import Event, Patch, SheetChange, SheetChanged
from encounters.model.text import name_key
from encounters.session.format import Step
from encounters.session.log_reader import read_log


class PartyFile:
    """Some text for campaign.yaml, by default what it holds now, and the `start` that it gives."""

    def __init__(self, folder: Folder, text: str | None = None) -> None:
        self.folder, self.path = folder, folder.party_file()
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
        raise Refused(f"{hero.name} is no longer in {self.path.name}")

    def after(self, edits: Iterable[Edit]) -> "PartyFile":
        """The file with some edits, which are refused if they would leave a mistake in it."""
        try:
            return PartyFile(self.folder, edited(self.text, edits))
        except BadFile as error:
            raise without_place(error, self.path) from None


def patches_of(steps: Iterable[Step]) -> list[Patch]:
    return [event.patch for step in steps for event in step.events if isinstance(event, SheetChanged)]


def text_after(folder: Folder, text: str, patches: Sequence[Patch]) -> str:
    """The text of campaign.yaml with some patches. They are refused if they no longer fit, or leave a mistake."""
    if (new := patched(text, patches)) is None:
        raise Refused(f"those lines of {folder.party_file().name} have been changed in an editor, and stay as they are")
    return PartyFile(folder, new).text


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


Typed = Sequence[tuple[Field, str]]


class SheetStep:
    """It gathers events, and writes nothing. One that is only a `trial` skips the ledger, which is slow to add up."""

    def __init__(self, folder: Folder, battle: Battle, trial: bool = False) -> None:
        self.folder, self.battle, self._trial = folder, battle, trial
        self.game = folder.game.fields
        self.file = PartyFile(folder)
        self.events: list[Event] = []

    def record(self, event: Event) -> None:
        self.battle = event.apply(self.battle)
        self.events.append(event)

    def _settle(self, file: PartyFile, key: str, change: SheetChange, details: str = "") -> None:
        """Record that `file` has a new sheet for a hero."""
        sheet = file.hero(key)
        if not (sheet and sheet.block.side == "hero"):
            raise Refused("that would make another hero of them; change it in an editor")
        if file.text == self.file.text:
            return
        known = next((c for c in self.battle.combatants if c.entrant.key == key), None)
        if known:
            entrant = replace(known.entrant, name=sheet.name, block=sheet.block)
        elif self._trial:
            entrant = sheet
        else:
            entrant = entering(tally(file.id, file.start, self.folder.summaries()).heroes[key], self.battle.opening)
        who, was = (known.id, known.name) if known else (len(self.battle.combatants), "")
        self.record(SheetChanged(who, entrant, change, patch_between(self.file.text, file.text), was, details))
        self.file = file

    def _opened(self, hero: Entrant) -> tuple[PartyFile, Place]:
        """The file with a hero's entry as a mapping, and the place of that."""
        place = self.file.place_of(hero)
        entry = value_at({"heroes": self.file.heroes}, place)
        return self.file if entry == value_at(self.file.data, place) else self.file.after([Edit(place, entry)]), place

    @staticmethod
    def _typed_in(file: PartyFile, place: Place, typed: Typed) -> PartyFile:
        # Counters go in first, as an ability's cost names one.
        for field, text in sorted(typed, key=lambda pair: pair[0].name != "counters"):
            own, before = (*place, field.name), file
            file = with_typed(field, text, lambda data: before.after([Edit(own, data)]))  # noqa: B023 - called at once
        return file

    def edit(self, hero: Combatant, edits: Iterable[Edit] = (), typed: Typed = ()) -> None:
        """The places of `edits` are within the hero's entry. One who is renamed keeps their history by a key."""
        file, place = self._opened(hero.entrant)
        edits = list(edits)
        file = self._typed_in(file.after(Edit((*place, *edit.place), edit.value) for edit in edits), place, typed)
        if hero.entrant.of_party and not file.hero(hero.entrant.key):
            file = file.after([Edit((*place, "key"), hero.entrant.name)])
        changed = dict.fromkeys([*(str(edit.place[0]) for edit in edits), *(field.name for field, _ in typed)])
        details = [_detail(field, value_at(file.data, (*place, field))) for field in changed if field != "name"]
        self._settle(file, hero.entrant.key, "changed", ", ".join(details))

    def write_down(self, before: Combatant, field: str, typed: str) -> None:
        """Put in the file whatever the events so far have changed of a hero's sheet, by a `set` of one field."""
        hero = self.battle.combatants[before.id]
        if (hero.side, hero.ally) != (before.side, before.ally):
            raise Refused(f"{hero.name} stays on the party's side between battles; retire takes a hero out")
        old, new = (as_data({"name": c.name, **combatant_fields(c, self.game)}) for c in (before, hero))
        edits = [Edit((name,), new.get(name)) for name in old | new if old.get(name) != new.get(name)]
        # A value that is the default is still written, so that its line and any comment on it stay.
        if edits == [Edit((field,), None)] and typed.isalnum():
            edits = [Edit((field,), typed)]
        if edits:
            self.battle = self.battle.having(replace(hero, name=before.name))
            self.edit(before, edits)

    def mark(self, hero: Entrant, field: str, holds: bool, change: SheetChange) -> None:
        file, place = self._opened(hero)
        edits = [Edit((*place, field), "yes" if holds else None)]
        if change == "retired":
            edits.append(Edit((*place, "benched"), None))
        self._settle(file.after(edits), hero.key, change)

    def recruit(self, name: str, typed: Typed) -> None:
        """A name alone brings back one who retired, or gives a place to one who joined in mid-battle."""
        key = name_key(name)
        if known := next((e for e in self.file.start.entrants if key in (e.key, name_key(e.name))), None):
            self._recall(known, name, typed)
            return
        given = {field.name: text for field, text in typed}
        entry: Mapping[str, Data] = {field: given[field] for field in ("use", *self.game.required) if field in given}
        missing = [field for field in self.game.required if field not in given and "use" not in given]
        entry = {"name": name, **(self._as_they_fought(name, missing) if missing else {}), **entry}
        place = "heroes", len(self.file.heroes)
        file = self._typed_in(self.file.after([Edit(place, entry)]), place, typed)
        self._settle(file, name_key(entry.get("key", entry["name"])), "recruited")

    def _recall(self, hero: Entrant, name: str, typed: Typed) -> None:
        if name_key(hero.name) != name_key(name):
            raise Refused(f"the ledger knows {hero.name} as {name}; give the newcomer another name")
        if hero.block.absence != "retired":
            raise Refused(f"{hero.name} is in the party already; set changes a sheet")
        if typed:
            raise Refused(f"{hero.name} has retired; the name alone brings them back, and a newcomer needs another")
        self.mark(hero, "retired", False, "recruited")

    def _as_they_fought(self, name: str, missing: list[str]) -> Data:
        ledger = self.folder.ledger()
        for key, entry in newcomers(ledger).items():
            if name_key(name) in (key, name_key(ledger.absent[key].name)):
                hero = as_they_fought(key, entry)
                fields = as_data(combatant_fields(hero, self.game))
                fields |= as_data(self.game.written(hero))
                return fields | {"name": hero.name} | ({} if name_key(hero.name) == key else {"key": hero.entrant.name})
        example = f"add {name} {made_up_example(self.game)}"
        raise Incomplete(f"{name} needs {listed(missing, 'and')} for a place in campaign.yaml, as in {example}")


def _detail(field: str, value: Data | None) -> str:
    text = as_typed(Field(field), value) or "none"
    return field if len(text) > 24 else f"{field} {text}"
