"""Preparing an encounter: a form over its file, and its difficulty as it changes. No log is written."""

from collections.abc import Callable, Sequence
from functools import partial

from encounters.campaign.drafts import Draft
from encounters.campaign.saving import keep_foe
from encounters.commands.kind_search import KindSearch
from encounters.commands.line_reader import read_as
from encounters.files import values
from encounters.files.editing.data import Data, Edit, Place, as_data, entry_name, entry_of, value_at
from encounters.files.editing.forms import encounter_form, foe_form
from encounters.files.encounter_writer import combatant_fields
from encounters.game import Game
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant, StatBlock
from encounters.model.errors import BadFile, Refused
from encounters.model.text import WORD, name_key, unquoted
from encounters.rules.roster import variants
from tui.controllers.controller import Controller, Title
from tui.controllers.navigation import Navigation
from tui.input.dialogs import Choice, Option, Question
from tui.input.foe_picking import FoePicking, preview_pasted, refuse_lines
from tui.input.forms import FORM_PRIMER, FormView, ask_required
from tui.input.keymap import Hint
from tui.input.mode import Keyboard, Prompt

_FOES = ("foes",)


class PrepareController(Controller):
    """`battles` has the encounter's variants, of which `battle` is the one that would start now."""

    context = "prepare"

    def __init__(self, navigator: Navigation, draft: Draft) -> None:
        super().__init__(navigator)
        self.keyboard, self.draft = Keyboard(), draft
        form = encounter_form(draft.game.fields, navigator.folder.campaign_file is not None)
        self.form = FormView(self.keyboard, self, form, lambda: "Encounter")
        self.form.adders = dict.fromkeys(("foes", "waves"), self._pick_foe)
        self.battles: dict[str, Battle] = {}
        self._quit_question: Choice | None = None
        self._follow_draft()
        if draft.recovered:
            self.keyboard.say(f"Your unsaved changes are back; {self.keymap.key('undo_edit')} drops them.", "warn")
        for warning in draft.warnings:
            self.keyboard.say(warning, "warn")

    def close(self) -> None:
        self.draft.close()

    def may_quit(self) -> bool:
        """Edits that cannot be backed up are worth a question. Quitting again answers it."""
        already_asked = self._quit_question is not None and self.keyboard.mode is self._quit_question
        if already_asked or self._backed_up():
            return True
        options = [
            Option("enter", "save", partial(self.do_save_draft, self.navigator.quit)),
            Option("x", "quit, and lose them", self.navigator.quit),
        ]
        self.keyboard.mode = self._quit_question = Choice(self.keyboard, self._backup_warning(), options, insists=True)
        return False

    def _backed_up(self) -> bool:
        if self.draft.backup_failure:
            # The GM may have made room since.
            self.draft.back_up()
        return not self.draft.backup_failure

    def _backup_warning(self) -> str:
        return f"Your unsaved changes cannot be kept for later: {self.draft.backup_failure}."

    def read_ahead(self) -> None:
        KindSearch(self.draft.game.fields, self.navigator.folder.bestiary(self.draft.game).blocks.values())

    def _follow_draft(self) -> None:
        opening = self.draft.opening
        self.battles = variants(opening) if opening else {}
        if self.draft.backup_failure:
            self.keyboard.say(self._backup_warning(), "warn")

    @property
    def battle(self) -> Battle | None:
        return next(iter(self.battles.values()), None)

    def forecast(self) -> None:
        battles = list(self.battles.values())
        self.navigator.forecaster.start(lambda: battles)

    @property
    def data(self) -> Data:
        return self.draft.data

    def change(self, edit: Edit) -> None:
        self.draft.change(edit)
        self._follow_draft()

    def combatant_at(self, place: Place) -> Combatant | None:
        """The combatant made by the entry that a place is in or, if it makes several, the first."""
        entry = entry_of(place)
        if not (self.battle and entry and entry[0] in ("foes", "heroes", "waves")):
            return None
        entries, index = value_at(self.data, entry[:-1]) or [], int(entry[-1])
        roster = self.battle.roster
        if entry[0] == "waves":
            waves = {name_key(wave.name): wave for wave in self.battle.opening.waves}
            roster = [foe.arrive(0) for foe in waves[name_key(str(entry[1]))].entrants]
        name = name_key(entry_name(entries[index]))
        # Earlier entries of the same kind make combatants of the same name, which are skipped.
        counts = [value_at(e, ("count",)) or "1" for e in entries[:index] if name_key(entry_name(e)) == name]
        before = sum(int(count) if str(count).isdecimal() else 1 for count in counts)
        alike = [c for c in roster if name_key(c.entrant.block.name) == name]
        return alike[min(before, len(alike) - 1)] if alike else None

    def inherited(self, place: Place) -> Data:
        game, opening = self.draft.game.fields, self.draft.opening
        if not place and opening:
            return as_data({"on_defeat": opening.on_defeat, **game.written_opening(opening, None)})
        c = self.combatant_at(place) if entry_of(place) == place else None
        return as_data({"name": c.entrant.block.name, **combatant_fields(c, game)}) if c else {}

    def title(self) -> Title:
        draft = self.draft
        name = value_at(self.data, ("name",)) or (draft.path.stem if draft.path else "a new encounter")
        state = "saved" if draft.path and not draft.unsaved else "not saved"
        status = f"{draft.path.name} · {state}" if draft.path else state
        return Title(f"Preparing {name}", status, "No backup" if draft.backup_failure else "")

    def game_in_use(self) -> Game:
        return self.draft.game

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        prompt.note = prompt.note or (None if self.keyboard.mode else self.form.note())
        return prompt

    def primer(self) -> Sequence[tuple[str, str]]:
        return FORM_PRIMER

    def hints(self) -> tuple[Hint, ...]:
        enter, *other_form_keys = self.form.hints()
        hints, on_foe = self.keymap.hints, self._foe_selected()
        back = [(key, "back" if self.form.place else "home") for key, _ in self.keymap.hints(["leave_draft"])]
        return (
            enter,
            *hints(["add_foe"]),
            *hints(["more", "fewer"] if on_foe else []),
            *hints(["save_draft"]),
            *back,
            *hints(["play_draft", "undo_edit"]),
            *reversed(other_form_keys),
            *hints(["keep_foe"] if on_foe else []),
            *hints(["save_draft_as", "help"]),
        )

    def unbound(self, key: str) -> None:
        if not self.form.press(key):
            super().unbound(key)

    def _foe_selected(self) -> Place | None:
        entry = entry_of(self.form.row.place)
        return entry if entry and entry[0] in ("foes", "waves") else None

    def _foe(self) -> Place:
        if not (place := self._foe_selected()):
            raise Refused("select a foe first")
        return place

    def _selected_list(self) -> Place:
        """The wave that the selection is in, or else the foes."""
        place = self.form.row.place
        return place[:2] if place[0] == "waves" and place[1:] else _FOES

    def add_foe(self, entry: Data, place: Place = _FOES) -> None:
        """Add an entry to the foes or a wave, and select it."""
        self.form.add(place, None, entry)

    def do_add_foe(self) -> None:
        self._pick_foe(self._selected_list())

    def _pick_foe(self, place: Place) -> None:
        bestiary = self.navigator.folder.bestiary(self.draft.game)
        self.keyboard.mode = FoePicking(self.keyboard, self.draft.game, bestiary, partial(self._picked, place))

    def paste(self, text: str) -> None:
        mode = self.keyboard.mode
        if not mode or isinstance(mode, FoePicking):
            if preview_pasted(self.keyboard, self.navigator.folder, self.draft.game, text, {}, self._add_pasted):
                return
            refuse_lines(text)
        super().paste(text)

    def _add_pasted(self, name: str, count: str) -> None:
        self._picked(self._selected_list(), self.navigator.folder.bestiary(self.draft.game).find(name), name, count)

    def _picked(self, place: Place, kind: StatBlock | None, name: str, count: str) -> None:
        several = {"count": count} if count not in ("", "1") else {}
        if kind:
            self.add_foe({"use": kind.name, **several}, place)
            return
        form = foe_form(self.draft.game.fields)
        words = [unquoted(word).partition("=") for word in WORD.findall(name)]
        given = {field.lower(): value for field, equals, value in words if equals}
        if name := " ".join(word for word, equals, _ in words if not equals) if given else name:
            given = {"name": name, **given}
        if name and not self.draft.game.fields.missing(given):
            self.form.add(place, form, given | several)
            return
        ask_required(self.keyboard, form, given, lambda entry: self.form.add(place, form, entry | several))

    def _count(self, by: int) -> None:
        place = (*self._foe(), "count")
        count = str(value_at(self.data, place) or 1)
        if not count.isdecimal():
            raise Refused(f"the count is {count}; open the foe to change it")
        if int(count) + by < 1:
            raise Refused("there is only one; Delete takes it out")
        self.change(Edit(place, str(int(count) + by)))

    def do_more(self) -> None:
        self._count(1)

    def do_fewer(self) -> None:
        self._count(-1)

    def do_undo_edit(self) -> None:
        self.draft.undo()
        self._follow_draft()

    def do_redo_edit(self) -> None:
        self.draft.redo()
        self._follow_draft()

    def do_keep_foe(self) -> None:
        if not (foe := self.combatant_at(self._foe())):
            raise Refused(self.draft.problem or "none of that foe is in the battle")

        def keep(name: str) -> None:
            name = read_as("a name", values.combatant_name, name)
            path = keep_foe(self.navigator.folder, self.draft.game, foe, name)
            self.keyboard.say(f"{name} is kept in {path.name}.", "good")

        note = "Any encounter can then use it."
        self.keyboard.mode = Question(self.keyboard, "Keep in the bestiary as:", note, keep, foe.entrant.block.name)

    def do_save_draft(self, then: Callable[[], object] = lambda: None) -> None:
        if not self.draft.path:
            self.do_save_draft_as(then)
            return
        try:
            merged = self.draft.save()
        except BadFile as error:
            raise Refused(f"{error}. {self.keymap.key('save_draft_as')} saves yours under a new name") from None
        self._follow_draft()
        self.keyboard.say("Saved, with the changes that another program had made." if merged else "Saved.", "good")
        then()

    def do_save_draft_as(self, then: Callable[[], object] = lambda: None) -> None:
        if not self.data["foes"]:
            raise Refused(f"an encounter needs a foe; {self.keymap.key('add_foe')} adds one")

        def save(name: str) -> None:
            self.draft.save_as(read_as("a name", values.label, name))
            self._follow_draft()
            self.keyboard.say(f"Saved as {self.draft.path}", "good")
            then()

        name = "" if self.draft.path else str(value_at(self.data, ("name",)) or "")
        self.keyboard.mode = Question(self.keyboard, "Name of the encounter:", "It is saved as a new file.", save, name)

    def do_play_draft(self, practice: bool = False) -> None:
        def play() -> None:
            assert self.draft.path
            self.navigator.begin_or_offer(self.draft.path, practice)

        self.do_save_draft(play)

    def do_try_draft(self) -> None:
        self.do_play_draft(practice=True)

    def do_leave_draft(self) -> None:
        if self.form.back():
            return

        def leave() -> None:
            self.navigator.go_home(self.draft.path)

        def leave_for_later() -> None:
            if not self._backed_up():
                raise Refused(f"{self._backup_warning()} Save them, or make room and try again.")
            leave()

        def drop() -> None:
            self.draft.forget()
            leave()

        if not self.draft.unsaved:
            leave()
            return
        options = [
            Option("enter", "save", partial(self.do_save_draft, leave)),
            Option("l", "leave them for later", leave_for_later),
            Option("x", "drop them", drop),
        ]
        self.keyboard.mode = Choice(self.keyboard, "Some changes are not saved.", options, insists=True)
