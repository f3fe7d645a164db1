"""The party between battles: the GM screen, with the ledger where the loot would be."""

from collections.abc import Sequence

from msgspec.structs import replace

from encounters.campaign.downtime import downtime
from encounters.display.progress import Tracker
from encounters.display.text import Narrated
from encounters.views.party import ledger_lines
from encounters.views.words import purse_text
from tui.controllers.controller import Navigation, Title
from tui.controllers.play import PlayController


class PartyController(PlayController):
    loot_title = "Ledger, latest first"

    def __init__(self, navigator: Navigation) -> None:
        journal, ledger = downtime(navigator.folder)
        journal.notices += ledger.warnings
        super().__init__(navigator, journal, disposable=True)
        self._name, self._ledger = ledger.start.name, ledger_lines(ledger)[::-1]

    def title(self) -> Title:
        return super().title()._replace(name=f"{self._name}: between battles")

    def tracker(self) -> Tracker:
        return replace(super().tracker(), title="The party holds")

    def lead(self) -> str:
        return purse_text(self.battle.party)

    def loot(self) -> Sequence[Narrated]:
        return self._ledger

    def do_party(self) -> None:
        self.keyboard.say("This is the party screen.")
