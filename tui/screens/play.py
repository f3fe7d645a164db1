"""The GM screen: a battle in live play."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from encounters.campaign.starting import place_in_campaign, save_encounter
from encounters.dice.source import DICE_MODES
from encounters.language.arguments import pick
from encounters.model.battle import Battle
from encounters.model.errors import Refused, listed
from encounters.model.events import Ended, Joined
from encounters.odds.forecast import check_playable
from encounters.rules.attacks import ATTACKS, yet_to_attack
from encounters.rules.items import forfeit_undecided
from encounters.rules.segments import next_move
from encounters.session.format import Amend, AnyLine, Redo, Step, Undo
from encounters.session.journal import Journal
from encounters.session.session import Session
from encounters.views.forecast import forecast_blocks, headline
from encounters.views.narration import gist
from encounters.views.tracker import only_hidden_left
from encounters.views.words import Told
from tui.config import THEMES
from tui.entry import offers
from tui.entry.desk import Desk
from tui.entry.dialogs import Option, Page, Question
from tui.entry.finding import Finding, StepPicking
from tui.entry.picking import Picking
from tui.entry.typing import CommandLine
from tui.keymap import Action
from tui.lines import Line
from tui.panes.frames import block_lines
from tui.panes.segments import tracker
from tui.screens.battle import BattleScreen

if TYPE_CHECKING:
    from tui.screens.stage import Stage

_PREPARING = ("add ", "remove ", "hide ", "show ", "note ")
_DICE = {
    "app": "The program casts all dice.",
    "table": "Every die is asked for.",
    "players": "The heroes' dice are asked for; the program casts the others.",
}


class PlayScreen(BattleScreen):
    """A `disposable` log is deleted on leaving if nothing was played in it, or only a roster built and saved."""

    context = "play"
    entry: Desk

    def __init__(self, stage: "Stage", journal: Journal, disposable: bool = False) -> None:
        self.journal, self.disposable = journal, disposable
        self.session = Session(journal, stage.folder.bestiary)
        self.entry = Desk(self.session, stage.config.dice, self._played)
        super().__init__(stage, self.session.history, self.entry.cursor)
        self.forecasting = False
        self._kept_elsewhere = 0
        self._pass_on_notices()

    def close(self) -> None:
        self.stage.forecaster.stop()
        self.journal.close(discard=self.disposable and len(self.journal.log.lines) == self._kept_elsewhere)

    def _pass_on_notices(self) -> None:
        while self.journal.notices:
            self.entry.say(self.journal.notices.pop(0), "warn")

    def title(self) -> tuple[str, str]:
        header, battle = self.journal.log.header, self.battle
        kind = ("adopted branch" if battle.adopted else "branch") if header.branched_from else header.kind
        parts = [kind] * (kind not in ("battle", "downtime")) + [f"dice: {self.entry.dice}"] * (
            self.entry.dice != "app"
        )
        return battle.opening.name, " · ".join([*parts, f"step {self.count}", "saved"])

    def tracker_lines(self, width: int, height: int) -> list[Line]:
        key = self.keymap.key
        idle = f"All have rested. {key('next_battle')}: next battle. {key('replay')}: replay. {key('home')}: home."
        return tracker(self.battle, key("next"), idle if self.battle.outcome else "", width, height)

    def empty_roster(self) -> str:
        hero = "Tam agility=3 endurance=6 side=hero"
        return f"Nobody is here yet. Press {self.keymap.key('add')} and pick from the bestiary, or type {hero}"

    def loot(self) -> Sequence[Told]:
        tally = self.stage.forecaster.tally_of(self.battle) if self.forecasting else None
        return [*super().loot(), *([Told(headline(tally), "head")] if tally else [])]

    def moment(self) -> Sequence[str]:
        battle, move = self.battle, next_move(self.battle)
        if battle.segment == "aftermath":
            party = ["party"] * bool(self.stage.folder.campaign_file)
            return [
                *["next"] * (move == "rest"),
                "next_battle",
                *party,
                "heal",
                "replay",
                "undo",
                "home",
                "quit",
                "give",
            ]
        if not (battle.heroes and battle.foes):
            return ["add", "save", "undo", "command", "home", "quit"]
        late = battle.segment in ("close", "brawl")
        now = {
            "next": True,
            "take_time": bool(offers.just_wounded(self.history)),
            "stay": move in ("back", "escape"),
            "sway": battle.segment == "distant" and battle.reaction is not None and battle.sway is None,
            "attack": battle.segment in ATTACKS,
            "attack_foes": bool(yet_to_attack(battle, "foe")),
            "hit": True,
            "show": only_hidden_left(battle) or (late and bool(battle.lurking)),
            "undo": True,
            "redo": bool(self.history.undone),
        }
        usual = (
            "heal",
            "maneuver",
            "command",
            "mark",
            "add",
            "rule",
            "odds",
            "pick_step",
            "find",
            "palette",
            "quit",
        )
        return [*(id for id, holds in now.items() if holds), *usual]

    def press(self, key: str) -> None:
        super().press(key)
        if self.entry.pasted and not self.entry.mode:
            self.do_command(self.entry.pasted.popleft())

    def paste(self, text: str) -> None:
        if not (self.entry.mode and self.entry.mode.paste(text)):
            self.do_command()
            super().paste(text)

    def act(self, action: Action) -> None:
        if hasattr(self, f"do_{action.id}"):
            super().act(action)
        elif action.id in ("undo", "redo", "stay"):
            self.entry.submit(action.command)
        else:
            self.entry.mode = Picking(self.entry, action)

    def _played(self, line: AnyLine, before: Battle) -> None:
        battle, say = self.battle, self.entry.say
        self.log.follow()
        self._pass_on_notices()
        self.reminder = f"Undone: {self.history.undone[-1].command}" if isinstance(line, Undo) else ""
        if isinstance(line, Undo | Redo):
            change = self.history.undone[-1] if isinstance(line, Undo) else self.history.done[-1]
            say(f"{'Undone' if isinstance(line, Undo) else 'Redone'}: {change.command}")
        elif isinstance(line, Amend):
            say(f"Amended; {self.keymap.key('undo')} takes that back.")
        elif any(isinstance(event, Joined) for event in line.events):
            self.cursor.id = len(battle.combatants) - 1
        else:
            say(gist(line.events, battle))
        if (before.outcome and not battle.outcome) or (battle.adopted and not before.adopted):
            say(place_in_campaign(self.stage.folder, self.journal.log), "warn")
        if isinstance(line, Step) and (wounded := offers.just_wounded(self.history)):
            names = listed((battle.combatants[who].name for who in wounded), "and", 4)
            say(
                f"{self.keymap.key('take_time')} lets {names} take time over that roll; the foes then strike again.",
                "warn",
            )
        last = self.history.steps[-1].events if isinstance(line, Step | Amend) and self.count else ()
        if forfeit_undecided(battle) and any(isinstance(event, Ended) for event in last):
            self.entry.mode = offers.price_of_defeat(self.entry, partial(self.act, self.keymap.actions["lose"]))
        if self.forecasting and battle.segment != "aftermath":
            self.stage.forecaster.start(battle)

    def do_next(self) -> None:
        if next_move(self.battle) in ("finish", "extend"):
            self.entry.mode = offers.end_of_close_combat(self.entry, self.keymap)
        else:
            self.entry.submit("next")

    def do_take_time(self) -> None:
        self.entry.mode = offers.time_over_the_wound(self.entry, self.keymap)

    def do_command(self, text: str = "") -> None:
        words = {
            "dice": (self.do_dice, DICE_MODES),
            "theme": (self.do_theme, tuple(THEMES)),
            "save": (self.do_save, ()),
            "home": (self.do_home, ()),
            "quit": (self.do_quit, ()),
            "q": (self.do_quit, ()),
        }
        self.entry.mode = CommandLine(self.entry, words, text)

    def do_repeat(self) -> None:
        if not self.entry.last:
            raise Refused("there is no command to repeat yet")
        if self.entry.last == "next":
            self.do_next()
        else:
            self.entry.submit(self.entry.last)

    def do_dice(self, name: str = "") -> None:
        following = DICE_MODES[(DICE_MODES.index(self.entry.dice) + 1) % len(DICE_MODES)]
        self.entry.dice = self.stage.config.dice = wanted = pick("dice mode", DICE_MODES, name or following)
        self.entry.say(f"Dice: {wanted}. {_DICE[wanted]}")

    def do_amend(self) -> None:
        self.do_pick_step()

    def do_pick_step(self) -> None:
        self.zoomed = self.zoomed if self.zoomed == "log" else None
        self.entry.mode = StepPicking(self.entry, self.do_command)

    def click_step(self, step: int) -> None:
        if self.entry.mode is None or isinstance(self.entry.mode, StepPicking):
            self.entry.mode = StepPicking(self.entry, self.do_command, step)

    def do_find(self) -> None:
        def in_log(words: str) -> None:
            picking = StepPicking(self.entry, self.do_command)
            picking.search(words, self.count, -1)
            self.entry.mode = picking

        self.entry.mode = Finding(self.entry, partial(setattr, self.cursor, "id"), in_log=in_log)

    def do_odds(self) -> None:
        battle, forecaster = self.battle, self.stage.forecaster
        check_playable(battle)
        self.forecasting = True
        forecaster.start(battle)

        def lines(width: int) -> list[Line]:
            tally = forecaster.tally_of(battle)
            return block_lines(forecast_blocks(battle, tally) if tally else [[["Playing it out…"]]], width)

        def stop() -> None:
            self.forecasting = False
            forecaster.stop()

        options = [Option(key, "stop forecasting", stop) for key in self.keymap.actions["odds"].keys[:1]]
        self.entry.mode = Page(self.entry, "Forecast from here", lines, options)

    def do_save(self, name: str = "") -> None:
        if name:
            self.entry.say(f"Saved as {save_encounter(self.stage.folder, self.battle, name)}", "good")
            log = self.journal.log
            if not log.header.encounter and all(step.command.startswith(_PREPARING) for step in self.history.steps):
                self._kept_elsewhere = len(log.lines)
        else:
            note = "The roster is saved unhurt, as a new file."
            self.entry.mode = Question(self.entry, "Name of the encounter:", note, self.do_save)

    def do_replay(self) -> None:
        self.stage.replay_live(self)

    def _only_once_over(self) -> None:
        if self.battle.segment != "aftermath":
            raise Refused(f"this battle is not over; {self.keymap.key('home')} leaves it saved and goes home")

    def do_party(self) -> None:
        self._only_once_over()
        self.stage.open_party()

    def do_next_battle(self) -> None:
        self._only_once_over()
        header = self.journal.log.header
        self.stage.next_battle(header, header.kind_when(self.battle.adopted) == "practice")
