"""The party between battles: the GM screen, with the ledger where the loot would be."""

from collections.abc import Sequence

from msgspec.structs import replace

from encounters.campaign.downtime import downtime
from encounters.display.formatting import purse_text
from encounters.display.progress import Tracker
from encounters.display.text import NarrationLine
from encounters.views.gm.party import ledger_lines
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
        return purse_text(self.battle.party, self.battle.opening.coinage)

    def loot(self) -> Sequence[NarrationLine]:
        return self._ledger

    def do_party(self) -> None:
        self.keyboard.say("This is the party screen.")
