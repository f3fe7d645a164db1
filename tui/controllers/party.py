"""The party between battles: the GM screen, with the ledger where the loot would be, and each hero's sheet."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from encounters.campaign.ledger import LedgerEntry, newcomers
from encounters.campaign.party_session import PartySession
from encounters.campaign.sheets import PartyFile
from encounters.commands.add_argument import made_up_example
from encounters.commands.names import spell, word
from encounters.commands.parser import Incomplete
from encounters.files.editing.data import Data, Edit, Place, as_data, value_at
from encounters.files.editing.forms import campaign_form, hero_form
from encounters.files.encounter_writer import combatant_fields
from encounters.files.values import keyword
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import Problem, Refused
from encounters.model.events import SheetChanged
from encounters.model.text import unquoted
from encounters.session.format import AnyLine, Step
from encounters.view_models.formatting import NarrationLine
from encounters.views.gm.party import correction_texts, ledger_lines
from tui.controllers.controller import Title
from tui.controllers.navigation import Navigation
from tui.controllers.play import PlayController
from tui.controllers.reports import begin_recaps_of_file
from tui.input.command_runner import CommandRunner
from tui.input.dialogs import Choice, Option, Question
from tui.input.finding import StepPicking
from tui.input.forms import FORM_PRIMER, FormView, ask_required
from tui.input.keymap import Action, Hint, party_actions
from tui.input.mode import Prompt
from tui.input.typing import Typing


class HeroSheet:
    """A hero's entry in campaign.yaml, for a form to edit. Each change is a step."""

    def __init__(self, session: PartySession, runner: CommandRunner, who: int) -> None:
        self._session, self._runner, self._who = session, runner, who
        self.data: Data = self._entry()

    @property
    def hero(self) -> Combatant:
        return self._session.battle.combatants[self._who]

    def _entry(self) -> Data:
        file = PartyFile(self._session.folder)
        return value_at({"heroes": file.heroes}, file.place_of(self.hero.entrant))

    def reload(self) -> bool:
        """False if the hero is no longer there to be edited."""
        if self._who not in self._session.battle.heroes:
            return False
        try:
            self.data = self._entry()
        except Problem:
            return False
        return True

    def change(self, edit: Edit) -> None:
        command = f"set {spell(self.hero)} {edit.place[0]}=…"
        line = self._session.sheet_step(command, lambda step: step.edit(self.hero, [edit]))
        if line.events:
            self._runner.carry_out(lambda _: line)

    def inherited(self, place: Place) -> Data:
        return {} if place else as_data(combatant_fields(self.hero, self._session.game.fields))


class CampaignSettings:
    """The rest of campaign.yaml, for a form to edit. Each change is a step."""

    def __init__(self, session: PartySession, runner: CommandRunner) -> None:
        self._session, self._runner = session, runner
        self.data: Data = {}
        self.reload()

    def reload(self) -> bool:
        """False if the file has a mistake."""
        try:
            data = PartyFile(self._session.folder).data
        except Problem:
            return False
        self.data = {field: value for field, value in data.items() if keyword(field) not in ("id", "heroes", "party")}
        return True

    def change(self, edit: Edit) -> None:
        line = self._session.sheet_step(f"settings {edit.place[0]}=…", lambda step: step.change_setting(edit))
        if line.events:
            self._runner.carry_out(lambda _: line)

    def inherited(self, place: Place) -> Data:
        return {}


_PRIMER = (
    ("Enter", "Open the sheet of the hero under the cursor, to level them up."),
    ("w", "Rest."),
    ("h a 5 Enter", "Heal: a gets 5 back. Every hero has a letter."),
    ("$ 5 Rope Enter", "Buy a rope for 5. Add by Mira for her own money."),
    ("% 9 Axe Enter", "Sell an axe for 9."),
    ("g rope to a Enter", "Hand an item or a sum to a hero."),
    ("s Enter", "Share the money out."),
    ("n", "Recruit a hero."),
    ("u", "Undo anything here, even a change to a sheet."),
    ("B", "Start the next battle."),
)


def _is_hurt(hero: Combatant) -> bool:
    unhurt = type(hero.harm)(belongings=hero.harm.belongings)
    return hero.harm != unhurt


def _hero_keys(battle: Battle) -> list[str]:
    return [c.entrant.key for c in battle.combatants]


class PartyController(PlayController):
    """While `recruiting`, it asks for one hero after another."""

    roster_title, log_title, loot_title = "Heroes", "Since the last battle", "Ledger, latest first"
    poll_seconds = 1

    def __init__(self, navigator: Navigation, recruiting: bool = False) -> None:
        self._party = party = PartySession(navigator.folder)
        party.journal.notices += party.ledger.warnings
        super().__init__(navigator, party.journal, session=party)
        self.keymap = self.keymap.for_game(party.game.name, partial(party_actions, party.verbs, self.battle))
        self._list_ledger()
        self.form: FormView | None = None
        self._sheet: HeroSheet | CampaignSettings | None = None
        self._closed = False
        if recruiting:
            self._recruit(again=True)
        else:
            self._offer_a_place()

    def close(self) -> None:
        self._party.close()
        self._closed = True

    def _list_ledger(self) -> None:
        here = {c.name for c in self.battle.roster}
        ledger = self._party.ledger
        corrections = [NarrationLine(text, "warn") for text in correction_texts(ledger)]
        self._ledger_lines = corrections + ledger_lines(ledger, here)[::-1]

    def _catch_up(self) -> bool:
        """Show what an editor or another gmscreen has changed. True if there was anything."""
        before, warned = self.battle, self._party.ledger.warnings
        # A file with a mistake must not stop the keys. A step is refused, and names the mistake.
        with suppress(Problem):
            if self._party.catch_up():
                self._show_changes(before)
                for warning in self._party.ledger.warnings:
                    if warning not in warned:
                        self.keyboard.say(warning, "warn")
                return True
        return False

    def _show_changes(self, before: Battle) -> None:
        party, keyboard = self._party, self.keyboard
        self.journal, self.history, self.display = party.journal, party.history, party.game.display
        self._list_ledger()
        self.log_scroll.follow()
        if isinstance(keyboard.mode, StepPicking):
            keyboard.mode = None
        keys_before, keys = _hero_keys(before), _hero_keys(self.battle)
        if keys != keys_before:
            # All but typed text knows a hero by their row, which may now be another's.
            if self.form or not isinstance(keyboard.mode, Typing | Question):
                self.form = keyboard.mode = None
            cursor = self.cursor.on(before)
            key = None if cursor is None else keys_before[cursor]
            self.cursor.id = keys.index(key) if key in keys else 0
        self._reload_sheet()

    def _reload_sheet(self) -> None:
        if self._sheet and self.form and not self._sheet.reload():
            self.form = None

    def poll(self) -> None:
        # The screen's timer outlives this controller.
        if not self._closed and self._catch_up():
            self.navigator.wake()

    def _last_battle(self) -> LedgerEntry | None:
        battles = [entry for entry in self._party.ledger.entries if entry.source.header.kind != "downtime"]
        return battles[-1] if battles else None

    def _offer_a_place(self) -> None:
        """Offer a place to one who joined in the last battle. After later ones, the ledger says how to give it."""
        here = {c.entrant.key for c in self.battle.combatants}
        for key, entry in newcomers(self._party.ledger).items():
            if entry is self._last_battle() and key not in here:
                name = self._party.ledger.absent[key].name
                question = f"{name} joined in {entry.source.header.opening.name}. Enter gives them a place."
                option = Option("enter", f"add {name}", partial(self._give_a_place, name))
                self.keyboard.mode = Choice(self.keyboard, question, [option])
                return

    def _give_a_place(self, name: str) -> None:
        self.keyboard.submit(f"add {word(name)}")
        self._offer_a_place()

    def title(self) -> Title:
        return super().title()._replace(name=f"{self._party.ledger.start.name}: between battles")

    def loot(self) -> Sequence[NarrationLine]:
        return self._ledger_lines

    def primer(self) -> Sequence[tuple[str, str]]:
        return FORM_PRIMER if self.form else _PRIMER

    def notation(self) -> Sequence[tuple[str, str]]:
        return ()

    def empty_roster(self) -> str:
        return f"Everyone has retired. {self.keymap.key('add')} recruits."

    def footer_actions(self) -> Sequence[str]:
        battle, cursor = self.battle, self.cursor.on(self.battle)
        hero = None if cursor is None else battle.combatants[cursor]
        suggested = self.display.suggestions(battle)
        hurt = any(c.status != "dead" and _is_hurt(c) for c in battle.roster)
        timely = {
            "unbench": hero and hero.entrant.block.absence,
            "revive": self._on_the_dead(),
            "retire": self._on_the_dead(),
            "rest_night": "rest_night" in suggested,
            suggested[0]: hurt,
            "split": battle.party.money >= len(battle.heroes) > 0,
            "hand": battle.party.items,
        }
        steady = "sheet", "next_battle", "home", "buy"
        usual = "add", "undo", "sell", "settings", "bench", "last_time", *suggested[1:], "retire"
        return list(dict.fromkeys([*steady, *(action for action, holds in timely.items() if holds), *usual]))

    def hints(self) -> tuple[Hint, ...]:
        if not self.form:
            return super().hints()
        return *self.form.hints(), *self.keymap.hints(["undo"]), ("escape", "back")

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        if self.form:
            prompt.sheet = prompt.sheet or self.form.sheet(wide=True)
            prompt.note = prompt.note or (None if self.keyboard.mode else self.form.note())
        return prompt

    def press(self, key: str) -> None:
        was_open = self.keyboard.mode or self.form
        if self._catch_up() and was_open and not (self.keyboard.mode or self.form):
            raise Refused("the party was changed by another program; begin that again")
        action = self.keymap.lookup(self.context, key)
        if self.keyboard.mode or not self.form or (action and action.id in ("undo", "redo", "help", "quit")):
            super().press(key)
        elif key == "escape":
            self.form = self.form if self.form.back() else None
        elif not self.form.press(key) and len(key) == 1:
            raise Refused("Enter changes the selected field, and Esc goes back to the party")

    def paste(self, text: str) -> None:
        if self.keyboard.mode or not self.form:
            super().paste(text)

    def act(self, action: Action) -> None:
        if action.id == "add":
            self._recruit(again=False)
        elif action.id == "split":
            self.do_command("split money")
        else:
            super().act(action)

    def _played(self, line: AnyLine, before: Battle) -> None:
        super()._played(line, before)
        self._reload_sheet()
        changes = [e for e in line.events if isinstance(e, SheetChanged)] if isinstance(line, Step) else []
        if changes and changes[-1].change == "recruited":
            self.cursor.id = changes[-1].who
        self._list_ledger()

    def _recruit(self, again: bool) -> None:
        """Ask for a hero and, if `again`, for one after another until the name is left empty."""

        def named(text: str) -> None:
            if not text:
                return
            try:
                self.keyboard.submit(f"add {text}")
            except Incomplete:
                name, typed = self._party.parse(f"add {text}").values[0]
                given = {"name": name, **{field.name: value for field, value in typed}}
                ask_required(self.keyboard, hero_form(self._party.game.fields), given, recruit)
            else:
                done()

        def recruit(entry: Data) -> None:
            name = entry.pop("name")
            fields = (f'{field}="{unquoted(value)}"' for field, value in entry.items())
            self.keyboard.submit(" ".join([f'add "{unquoted(name)}"', *fields]))
            done()

        def done() -> None:
            if again:
                self._recruit(again)
            else:
                self.keyboard.say(f"Recruited. {self.keymap.key('sheet')} opens the sheet, for ratings and abilities.")

        example = f"Tam {made_up_example(self._party.game.fields)}"
        note = "Enter alone ends the list; ratings and abilities come after." if again else f"Or all at once: {example}"
        label = "The next hero's name:" if again else "The hero's name:"
        self.keyboard.mode = Question(self.keyboard, label, note, named)

    def do_sheet(self) -> None:
        if (cursor := self.cursor.on(self.battle)) is None:
            raise Refused(self.empty_roster())
        self._sheet = sheet = HeroSheet(self._party, self.keyboard, cursor)
        self.form = FormView(self.keyboard, sheet, hero_form(self._party.game.fields), lambda: sheet.hero.name)

    def do_settings(self) -> None:
        self._sheet = settings = CampaignSettings(self._party, self.keyboard)
        self.form = FormView(self.keyboard, settings, campaign_form(self._party.game.fields), lambda: "The campaign")

    def do_recap(self) -> None:
        if not (last := self._last_battle()):
            raise Refused("a recap is of the last battle, and the party has finished none")
        begin_recaps_of_file(self.navigator, last.source.path)
