"""A hero's entry in campaign.yaml, as the subject of a form. Each change is a step, which can be undone."""

from encounters.campaign.party_file import PartyFile
from encounters.campaign.party_session import PartySession
from encounters.language.names import spell
from encounters.library.editing.data import Data, Edit, Place, as_data, value_at
from encounters.library.encounter_writer import combatant_fields
from encounters.model.combatant import Combatant
from encounters.model.errors import Problem
from tui.input.command_runner import CommandRunner


class HeroSheet:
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
