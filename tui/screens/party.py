"""The party between battles: the GM screen, with the ledger where the loot would be."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from encounters.campaign.downtime import downtime
from encounters.rules.rounds import needs_rest
from encounters.views.party import ledger_lines
from encounters.views.words import Told, purse_text
from tui.lines import Line, clipped, wrap
from tui.panes.frames import box
from tui.screens.play import PlayScreen

if TYPE_CHECKING:
    from tui.screens.stage import Stage


class PartyScreen(PlayScreen):
    loot_title = "Ledger, latest first"

    def __init__(self, stage: "Stage") -> None:
        journal, ledger = downtime(stage.folder)
        journal.notices += ledger.warnings
        super().__init__(stage, journal, disposable=True)
        self._name, self._ledger = ledger.start.name, ledger_lines(ledger)[::-1]

    def title(self) -> tuple[str, str]:
        return f"{self._name}: between battles", super().title()[1]

    def tracker_lines(self, width: int, height: int) -> list[Line]:
        held: Line = ((purse_text(self.battle.party), "good"),)
        rest: list[Line] = [((f"{self.keymap.key('next')}:", "key"), (" rest a round.", ""))] * needs_rest(self.battle)
        return box("The party holds", [*clipped(wrap(held, width - 4), height - 2 - len(rest)), *rest], width, height)

    def loot(self) -> Sequence[Told]:
        return self._ledger

    def moment(self) -> Sequence[str]:
        rest = ["next"] * needs_rest(self.battle)
        return [*rest, "heal", "buy", "sell", "xp", "give", "undo", "next_battle", "home", "lose", "command", "quit"]

    def do_party(self) -> None:
        self.entry.say("This is the party screen.")
