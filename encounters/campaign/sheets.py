"""A step between battles that changes heroes' entries in campaign.yaml."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path

from msgspec.structs import replace

from encounters.campaign.folder import Folder
from encounters.campaign.ledger import as_they_fought, newcomers, tally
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
from encounters.model.events import Event, Patch, SettingsChanged, SheetChange, SheetChanged
from encounters.model.text import name_key
from encounters.rules.carry_over import entering
from encounters.session.format import Step
from encounters.session.log_reader import read_log

# Fields of a sheet, each with the text that was typed for it.
Typed = Sequence[tuple[Field, str]]
_LONGEST_DETAIL = 24


class PartyFile:
    """A text of campaign.yaml, by default the one on disk. `start` is the party that it describes, before any log."""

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
        return spelled_out(self._document, self.data, ["heroes"], self.folder.game.fields)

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

    def with_value(self, place: Place, value: Data | None) -> "PartyFile":
        return self.after([Edit(place, value)])


def patches_of(steps: Iterable[Step]) -> list[Patch]:
    return [event.patch for step in steps for event in step.events if isinstance(event, SheetChanged | SettingsChanged)]


def text_after(folder: Folder, text: str, patches: Sequence[Patch]) -> str:
    """The text of campaign.yaml with some patches. They are refused if they no longer fit, or leave a mistake."""
    if (new := patched(text, patches)) is None:
        raise Refused(f"those lines of {folder.party_file().name} have been changed in an editor, and stay as they are")
    return PartyFile(folder, new).text


def start_before(folder: Folder, log: Path) -> Opening | None:
    """The campaign's start as it was before a log's edits to campaign.yaml. None if they cannot be taken back."""
    assert folder.campaign and folder.campaign_file
    try:
        if not (patches := patches_of(read_log(log).history.steps)):
            return folder.campaign.start
        text = patched(read_text(folder.campaign_file), undoing(patches))
        return None if text is None else PartyFile(folder, text).start
    except BadFile:
        return None


class SheetStep:
    """Works out the events of a change to sheets, and writes nothing.

    A `trial` is for a preview. It skips the ledger, which is slow to add up.
    """

    def __init__(self, folder: Folder, battle: Battle, trial: bool = False) -> None:
        self.folder, self.battle, self._trial = folder, battle, trial
        self.game = folder.game.fields
        self.file = PartyFile(folder)
        self.events: list[Event] = []

    def record(self, event: Event) -> None:
        self.battle = event.apply(self.battle)
        self.events.append(event)

    def _record_sheet(self, file: PartyFile, key: str, change: SheetChange, details: str = "") -> None:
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
            # A recruit may have a past in the logs.
            ledger = tally(file.id, file.start, self.folder.summaries())
            entrant = entering(ledger.heroes[key], self.battle.opening, self.folder.game.rules)
        who, was = (known.id, known.name) if known else (len(self.battle.combatants), "")
        self.record(SheetChanged(who, entrant, change, patch_between(self.file.text, file.text), was, details))
        self.file = file

    def _with_full_entry(self, hero: Entrant) -> tuple[PartyFile, Place]:
        """The file with a hero's entry written as fields, if it was a short one, and the place of that entry."""
        place = self.file.place_of(hero)
        entry = value_at(self.file.heroes, place[1:])
        if entry == value_at(self.file.data, place):
            return self.file, place
        return self.file.with_value(place, entry), place

    @staticmethod
    def _typed_in(file: PartyFile, place: Place, typed: Typed) -> PartyFile:
        # Counters go in first, as an ability's cost names one.
        for field, text in sorted(typed, key=lambda pair: pair[0].name != "counters"):
            file = with_typed(field, text, partial(file.with_value, (*place, field.name)))
        return file

    def edit(self, hero: Combatant, edits: Iterable[Edit] = (), typed: Typed = ()) -> None:
        """Change a hero's entry, within which `edits` have their places. A new name adds a key, to keep the history."""
        file, place = self._with_full_entry(hero.entrant)
        edits = list(edits)
        file = file.after(Edit((*place, *edit.place), edit.value) for edit in edits)
        file = self._typed_in(file, place, typed)
        if hero.entrant.of_party and not file.hero(hero.entrant.key):
            file = file.with_value((*place, "key"), hero.entrant.name)
        changed = dict.fromkeys([*(str(edit.place[0]) for edit in edits), *(field.name for field, _ in typed)])
        details = [_detail(field, value_at(file.data, (*place, field))) for field in changed if field != "name"]
        self._record_sheet(file, hero.entrant.key, "changed", ", ".join(details))

    def change_setting(self, edit: Edit) -> None:
        """Change one of the campaign's own settings."""
        file = self.file.after([edit])
        if file.text == self.file.text:
            return
        field = str(edit.place[0])
        patch, details = patch_between(self.file.text, file.text), _detail(field, value_at(file.data, (field,)))
        self.record(SettingsChanged(replace(file.start, entrants=(), on_defeat=""), patch, details))
        self.file = file

    def write_down(self, before: Combatant, field: str, typed: str) -> None:
        """Write to a hero's entry what a battle's `set FIELD VALUE` has changed of their sheet since `before`."""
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
        """Set or clear `benched` or `retired`."""
        file, place = self._with_full_entry(hero)
        edits = [Edit((*place, field), "yes" if holds else None)]
        if change == "retired":
            edits.append(Edit((*place, "benched"), None))
        self._record_sheet(file.after(edits), hero.key, change)

    def recruit(self, name: str, typed: Typed) -> None:
        """A name alone brings back one who retired, or gives a place to one who joined in mid-battle."""
        key = name_key(name)
        if known := next((e for e in self.file.start.entrants if key in (e.key, name_key(e.name))), None):
            self._recall(known, name, typed)
            return
        given = {field.name: text for field, text in typed}
        entry: Mapping[str, Data] = {field: given[field] for field in ("use", *self.game.required) if field in given}
        missing = [field for field in self.game.required if field not in given and "use" not in given]
        from_battle = self._as_they_fought(name, missing) if missing else {}
        entry = {"name": name, **from_battle, **entry}
        place = "heroes", len(self.file.heroes)
        file = self._typed_in(self.file.with_value(place, entry), place, typed)
        self._record_sheet(file, name_key(entry.get("key", entry["name"])), "recruited")

    def _recall(self, hero: Entrant, name: str, typed: Typed) -> None:
        if name_key(hero.name) != name_key(name):
            raise Refused(f"the ledger knows {hero.name} as {name}; give the newcomer another name")
        if hero.block.absence != "retired":
            raise Refused(f"{hero.name} is in the party already; set changes a sheet")
        if typed:
            raise Refused(f"{hero.name} has retired; the name alone brings them back, and a newcomer needs another")
        self.mark(hero, "retired", False, "recruited")

    def _as_they_fought(self, name: str, missing: list[str]) -> Data:
        """The entry for one who joined in mid-battle. For anyone else, the `missing` fields are asked for."""
        ledger = self.folder.ledger()
        for key, entry in newcomers(ledger).items():
            if name_key(name) in (key, name_key(ledger.absent[key].name)):
                hero = as_they_fought(key, entry)
                fields = as_data(combatant_fields(hero, self.game))
                fields |= as_data(self.game.written(hero))
                fields["name"] = hero.name
                if name_key(hero.name) != key:
                    fields["key"] = hero.entrant.name
                return fields
        example = f"add {name} {made_up_example(self.game)}"
        raise Incomplete(f"{name} needs {listed(missing, 'and')} for a place in campaign.yaml, as in {example}")


def _detail(field: str, value: Data | None) -> str:
    """A changed field for the log, with its new value if that is short."""
    text = as_typed(Field(field), value) or "none"
    return field if len(text) > _LONGEST_DETAIL else f"{field} {text}"
