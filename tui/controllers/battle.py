"""What live play and replay share: a battle at some step, a cursor, and panes that scroll and zoom."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from encounters.games import game_of
from encounters.model.battle import Battle
from encounters.model.errors import Refused
from encounters.session.format import Change
from encounters.session.history import History
from encounters.session.log_reader import Log
from encounters.view_models.formatting import NarrationLine, purse_text
from encounters.view_models.progress import Tracker
from encounters.views.gm.state import spoils
from tui.controllers.controller import Controller
from tui.controllers.navigation import Navigation
from tui.input.dialogs import Option, Page
from tui.input.pages import rule_lines
from tui.input.scrolling import Cursor, LogScroll, Scroll
from tui.text.paragraphs import stat_lines

ZOOMS = ("roster", "log", "loot", "tracker")


class BattleController(Controller):
    roster_title, log_title, loot_title = "Roster", "Dice log", "Loot"
    # Whether the battle is being played, and not replayed.
    live = False

    def __init__(self, navigator: Navigation, history: History, cursor: Cursor) -> None:
        super().__init__(navigator)
        self.history, self.cursor = history, cursor
        self.display = game_of(history.battle).display
        self.keymap = self.keymap.for_game(history.battle.opening.game)
        self.roster_scroll, self.loot_scroll, self.rule_scroll = Scroll(), Scroll(), Scroll()
        self.log_scroll = LogScroll()
        self.zoomed: str | None = None

    @property
    def count(self) -> int:
        """How many steps are on show."""
        return len(self.history.steps)

    @property
    def battle(self) -> Battle:
        return self.history.state_at(self.count)

    def changes_after(self, step: int) -> Sequence[Change]:
        """What the dice log says of an amendment. A replay tells the fight only as it finally stood."""
        return ()

    def compared_with(self) -> Battle | None:
        """An earlier state, if the roster is to pick out what differs from it."""
        return None

    def tracker(self) -> Tracker:
        tracker = self.display.tracker(self.battle, self.live)
        return replace(tracker, title="The party holds") if self.battle.opening.downtime else tracker

    def next_key(self) -> str:
        """What the tracker writes before what comes next."""
        return "Next"

    def idle(self) -> str:
        """What the tracker says when nothing comes next."""
        return "The battle is over." if self.battle.outcome else ""

    def lead(self) -> str:
        """What the tracker shows in place of the round, if anything."""
        opening = self.battle.opening
        return purse_text(self.battle.party, opening.coinage) if opening.downtime else ""

    def loot(self) -> Sequence[NarrationLine]:
        return spoils(self.battle)

    def empty_roster(self) -> str:
        return "Nobody is here yet."

    def click_row(self, who: int) -> None:
        mode = self.keyboard.mode
        if not (mode and mode.choose(who)):
            self.cursor.id = who

    def click_fold(self) -> None:
        self.cursor.unfolded = not self.cursor.unfolded

    def on_fallen(self) -> bool:
        """Whether the cursor is among the fallen foes that fold."""
        return self.cursor.on(self.battle) in self.display.fallen(self.battle)

    def do_fold(self) -> None:
        if self.on_fallen():
            self.click_fold()

    def ability_keys(self, battle: Battle, who: int) -> dict[str, str]:
        """The key of each ability in someone's list. One that cannot be used now has none."""
        return {}

    def click_step(self, step: int) -> None:
        raise NotImplementedError

    def _scrolled(self) -> Scroll | LogScroll:
        """The pane that the keys scroll."""
        if self.zoomed == "loot":
            return self.loot_scroll
        return self.rule_scroll if self.zoomed == "tracker" else self.log_scroll

    def _move(self, rows: int) -> None:
        if self.zoomed in (None, "roster"):
            self.cursor.move(self.battle, rows)
        else:
            self._scrolled().by(rows)

    def do_down_row(self) -> None:
        self._move(1)

    def do_up_row(self) -> None:
        self._move(-1)

    def do_older(self) -> None:
        self._scrolled().by(-self._scrolled().page)

    def do_newer(self) -> None:
        self._scrolled().by(self._scrolled().page)

    def do_zoom(self) -> None:
        cycle = (None, *ZOOMS, None)
        self.zoomed = cycle[cycle.index(self.zoomed) + 1]

    def do_rule(self) -> None:
        title = self.display.rule_page(self.battle).title
        self.keyboard.mode = Page(self.keyboard, title, partial(rule_lines, self.battle))

    def do_stat_block(self) -> None:
        battle = self.battle
        if (cursor := self.cursor.on(battle)) is None:
            raise Refused("nobody is here yet")
        block = self.display.stat_block(battle, battle.combatants[cursor])
        close = [Option(key, "close", lambda: None) for key in self.keymap.actions["stat_block"].keys[:1]]
        self.keyboard.mode = Page(
            self.keyboard, block.heading, partial(stat_lines, block, keys=self.ability_keys(battle, cursor)), close
        )

    def write_recaps(self, log: Log) -> None:
        from tui.controllers.reports import begin_recaps

        begin_recaps(self.navigator, log)

    def do_home(self, _: str = "") -> None:
        self.navigator.go_home()

    def do_back(self) -> bool:
        """False if there was nothing to back out of."""
        zoomed, self.zoomed = self.zoomed, None
        return self.log_scroll.follow() or zoomed is not None
