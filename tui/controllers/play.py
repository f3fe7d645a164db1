"""A battle in live play."""

from collections.abc import Sequence
from functools import partial

from encounters.campaign.start_battle import place_in_campaign
from encounters.commands.add_argument import kind_search, made_up_example, own_kinds
from encounters.commands.arguments import pick
from encounters.commands.line_reader import Scene
from encounters.dice.source import DICE_MODES
from encounters.game import Game
from encounters.model.battle import Battle
from encounters.model.errors import Refused
from encounters.model.events import Event, Joined
from encounters.model.text import unquoted
from encounters.rules.abilities import Usable, unless_able
from encounters.session.format import Amend, AnyLine, Change, DiceChosen, Redo, Step, Undo
from encounters.session.journal import Journal
from encounters.session.session import Session
from encounters.view_models.formatting import NarrationLine
from encounters.views.gm.preview import menu_of, question_after
from encounters.views.gm.second_thoughts import Offer, offers_at
from tui.config import THEMES
from tui.controllers.battle import BattleController
from tui.controllers.controller import Title
from tui.controllers.navigation import Navigation
from tui.input.command_runner import CommandRunner, Rolling
from tui.input.dialogs import Choice, Option, Page, Question
from tui.input.finding import Finding, StepPicking
from tui.input.keymap import Action
from tui.input.pages import NOTATION, most_often
from tui.input.picking import Picking, ask_question
from tui.input.second_thoughts import ThoughtList
from tui.input.typing import CommandLine, ScreenCommand, Typing
from tui.input.using import begin_command, menu_keys
from tui.text.lines import Line
from tui.text.paragraphs import table_lines

# The footer starts with these, so that they keep their places. What is timely follows.
_IN_A_FIGHT = "next", "attack", "hit", "use", "undo"
_AFTER_A_FIGHT = "next", "next_battle", "party", "home"
_DICE = {
    "app": "The program rolls all dice.",
    "table": "Every die is asked for.",
    "players": "The heroes' dice are asked for; the program rolls the others.",
}


class PlayController(BattleController):
    """A `disposable` log is deleted on leaving if nothing was played in it, or only a roster built and saved."""

    context = "play"
    live = True
    keyboard: CommandRunner

    def __init__(
        self, navigator: Navigation, journal: Journal, disposable: bool = False, session: Session | None = None
    ) -> None:
        self.journal, self.disposable = journal, disposable
        self.session = session or Session(journal, navigator.folder.bestiary)
        config = navigator.config
        dice = config.dice_asked or self.session.dice_mode or config.dice or self.session.game.dice_mode
        self.keyboard = CommandRunner(self.session, dice, self._played)
        super().__init__(navigator, self.session.history, self.keyboard.cursor)
        self._looking_back = [action.id for action in self.keymap.actions.values() if action.looks_back]
        self.forecasting = False
        self._undone = ""
        self._lines_saved_as_encounter = 0
        self._pass_on_notices()
        self._offer_party_changes()
        if (who := self.display.next_to_act(self.battle, self._last_events())) is not None:
            self.cursor.id = who

    def _offer_party_changes(self) -> None:
        if self.count and self.session.scene.party_changes(self.battle):
            question = "The party has changed since this battle was paused. Enter takes that in; so does :update later."
            take_in = Option("enter", "take it in", partial(self.keyboard.submit, "update"))
            self.keyboard.mode = Choice(self.keyboard, question, [take_in])

    def close(self) -> None:
        nothing_to_keep = self._lines_played() == self._lines_saved_as_encounter
        self.journal.close(discard=self.disposable and nothing_to_keep)

    def game_in_use(self) -> Game:
        return self.session.game

    def read_ahead(self) -> None:
        # Only the keyboard's thread may use the history, so this starts from the opening.
        battle = self.journal.log.header.opening.begin()
        self.navigator.forecaster.odds_for(battle)
        kind_search(Scene(battle, self.session.bestiary))

    def _lines_played(self) -> int:
        return sum(type(line) is not DiceChosen for line in self.journal.log.lines)

    def _pass_on_notices(self) -> None:
        while self.journal.notices:
            self.keyboard.say(self.journal.notices.pop(0), "warn")

    def title(self) -> Title:
        header, parts = self.journal.log.header, list[str]()
        if header.branched_from:
            parts.append("adopted branch" if self.battle.adopted else "branch")
        elif header.kind not in ("battle", "downtime"):
            parts.append(header.kind)
        if self.keyboard.dice != "app":
            parts.append(f"dice: {self.keyboard.dice}")
        saved = "waiting for a die" if isinstance(self.keyboard.mode, Rolling) else "saved"
        status = " · ".join([*parts, f"step {self.count}", saved])
        return Title(self.battle.opening.name, status, self._undone)

    def next_key(self) -> str:
        return self.keymap.key("next")

    def idle(self) -> str:
        if not self.battle.outcome:
            return ""
        key = self.keymap.key
        return f"{key('next_battle')}: next battle. {key('replay')}: replay. {key('home')}: home."

    def ability_keys(self, battle: Battle, who: int) -> dict[str, str]:
        user = battle.combatants[who]
        abilities = user.block.abilities
        keys = zip(abilities, menu_keys(ability.name for ability in abilities), strict=True)
        playable = ((ability, key) for ability, key in keys if not ability.passive)
        own = {a.name: "" if unless_able(battle, user, Usable(a)) else key for a, key in playable}
        entries = menu_of(battle, user, self.session.verbs.values()).entries
        keyed = zip(entries, menu_keys(entry.name for entry in entries), strict=True)
        return {entry.name: "" if entry.objection else key for entry, key in keyed if entry.verb != "use"} | own

    def empty_roster(self) -> str:
        hero = f"Tam {made_up_example(self.session.game.fields)} side=hero"
        return f"Nobody is here yet. Press {self.keymap.key('add')} and pick from the bestiary, or type {hero}"

    def loot(self) -> Sequence[NarrationLine]:
        forecast = self.navigator.forecaster.forecast_of(self.battle) if self.forecasting else None
        return [*super().loot(), NarrationLine(forecast.headline, "head")] if forecast else super().loot()

    def primer(self) -> Sequence[tuple[str, str]]:
        return most_often(self.keymap)

    def notation(self) -> Sequence[tuple[str, str]]:
        return *NOTATION, self.display.legend()

    def footer_actions(self) -> Sequence[str]:
        battle = self.battle
        if not (battle.over or (battle.heroes and battle.foes)):
            return ["add", "save", "undo", "command", "home", "quit"]
        possible = {
            **dict.fromkeys(self._looking_back, bool(offers_at(self.history, self.count))),
            "redo": bool(self.history.undone),
            "party": self.navigator.folder.campaign_file is not None,
        }
        suggested = list(self.display.suggestions(battle))
        if battle.outcome:
            suggested.insert(4, "recap")
        steady = _AFTER_A_FIGHT if battle.outcome else _IN_A_FIGHT
        if self._on_the_dead():
            suggested.insert(0, "revive")
        if battle.outcome and not self.display.tracker(battle, live=True).following:
            possible["next"] = False
        return list(dict.fromkeys(action for action in (*steady, *suggested) if possible.get(action, True)))

    def _on_the_dead(self) -> bool:
        """Whether the cursor is on a dead hero."""
        who = self.cursor.on(self.battle)
        return who is not None and who in self.battle.heroes and self.battle.combatants[who].status == "dead"

    def _last_events(self) -> Sequence[Event]:
        return self.history.steps[-1].events if self.count else ()

    def changes_after(self, step: int) -> Sequence[Change]:
        return self.history.changes_after(step)

    def _timely_offer(self) -> Offer | None:
        """The second thought on the last step that the GM is told of. One that is played at once must be fresh."""
        fresh = bool(self.history.done) and isinstance(self.history.done[-1], Step)
        for offer in offers_at(self.history, self.count):
            if offer.thought.hint and (fresh or not offer.kind.at_once):
                return offer
        return None

    def _look_back(self) -> None:
        if (offer := self._timely_offer()) and offer.kind.at_once:
            self.keyboard.submit(offer.thought.command)
        else:
            self.keyboard.mode = ThoughtList(self.keyboard, self.keymap)

    def press(self, key: str) -> None:
        super().press(key)
        if self.keyboard.pasted and not self.keyboard.mode:
            self.do_command(self.keyboard.pasted.popleft())

    def _add_pasted(self, name: str, count: str) -> None:
        self.session.bestiary.notice_edits()
        self.keyboard.submit(f'add "{unquoted(name)}" {count}')

    def paste(self, text: str) -> None:
        from tui.input.foe_picking import preview_pasted, refuse_lines

        mode, session = self.keyboard.mode, self.session
        if not mode or (isinstance(mode, Typing) and (mode.lead() or mode.editor.text).strip() in ("", "add")):
            folder, in_use = self.navigator.folder, own_kinds(session.scene)
            if preview_pasted(self.keyboard, folder, session.game, text, in_use, self._add_pasted):
                return
            if isinstance(mode, Picking):
                refuse_lines(text)
        if not (self.keyboard.mode and self.keyboard.mode.paste(text)):
            self.do_command()
            super().paste(text)

    def act(self, action: Action) -> None:
        if action.looks_back:
            self._look_back()
        elif not action.verb:
            super().act(action)
        elif action.at_once and action.verb.arguments and action.verb.arguments[0].picks:
            Picking(self.keyboard, action).submit()
        elif action.at_once:
            self._play_or_ask(action.command)
        elif reason := action.verb.unavailable(self.battle):
            raise Refused(reason)
        else:
            if any(argument.browses for argument in action.verb.arguments):
                self.session.bestiary.notice_edits()
            self.keyboard.mode = begin_command(self.keyboard, action)

    def _play_or_ask(self, text: str) -> None:
        """Play a command, unless it is a verb alone that has a question to ask first."""
        verb = self.session.verbs.get(text)
        if verb and verb.question and (question := verb.question(self.battle, self.keymap.key)):
            self.keyboard.mode = ask_question(self.keyboard, self.keymap, question)
        else:
            self.keyboard.submit(text)

    def _played(self, line: AnyLine, before: Battle) -> None:
        battle = self.battle
        self.log_scroll.follow()
        self.cursor.follow_turn(before, battle)
        if isinstance(line, Step) and (who := self.display.next_to_act(battle, line.events)) is not None:
            self.cursor.id = who
        self._pass_on_notices()
        self._acknowledge(line)
        if (before.outcome and not battle.outcome) or (battle.adopted and not before.adopted):
            self.keyboard.say(place_in_campaign(self.navigator.folder, self.journal.log), "warn")
        if isinstance(line, Step | Amend) and self._looking_back and (offer := self._timely_offer()):
            self.keyboard.say(offer.thought.hint.replace("{key}", self.keymap.key(self._looking_back[0])), "warn")
        if isinstance(line, Step | Amend) and (question := question_after(battle, self._last_events())):
            self.keyboard.mode = ask_question(self.keyboard, self.keymap, question)
        if self.forecasting and not battle.over:
            self.navigator.forecaster.start(battle)

    def _acknowledge(self, line: AnyLine) -> None:
        say = self.keyboard.say
        self._undone = ""
        if isinstance(line, Undo):
            self._undone = f"Undone: {self.history.undone[-1].command}"
            say(self._undone)
        elif isinstance(line, Redo):
            say(f"Redone: {self.history.done[-1].command}")
        elif isinstance(line, Amend):
            say(f"Amended; {self.keymap.key('undo')} takes that back.")
        elif isinstance(line, Step):
            arrival = any(isinstance(event, Joined) for event in line.events)
            # The cursor stands in for whoever acts, so it stays with a turn.
            if arrival and self.display.in_turn(self.battle) is None:
                self.cursor.id = len(self.battle.combatants) - 1
            else:
                say(self.session.game.narrator.gist(line.events, self.battle))

    def do_command(self, text: str = "") -> None:
        self.session.bestiary.notice_edits()
        commands = {
            "dice": ScreenCommand(self.do_dice, DICE_MODES),
            "theme": ScreenCommand(self.do_theme, tuple(THEMES)),
            "save": ScreenCommand(self.do_save),
            "write": ScreenCommand(self.do_save),
            "home": ScreenCommand(self.do_home),
            "quit": ScreenCommand(self.do_quit),
            "q": ScreenCommand(self.do_quit),
        }
        not_verbs = {name: command for name, command in commands.items() if name not in self.session.verbs}
        self.keyboard.mode = CommandLine(self.keyboard, not_verbs, text)

    def do_repeat(self) -> None:
        if not self.keyboard.last:
            raise Refused("there is no command to repeat yet")
        self._play_or_ask(self.keyboard.last)

    def do_dice(self, name: str = "") -> None:
        following = DICE_MODES[(DICE_MODES.index(self.keyboard.dice) + 1) % len(DICE_MODES)]
        wanted = pick("dice mode", DICE_MODES, name or following)
        self.session.remember_dice(wanted, chosen=True)
        self.keyboard.dice = self.navigator.config.dice = wanted
        self.navigator.config.dice_asked = None
        self.keyboard.say(f"Dice: {wanted}. {_DICE[wanted]}")

    def do_pick_step(self) -> None:
        if self.zoomed != "log":
            self.zoomed = None
        self.keyboard.mode = StepPicking(self.keyboard)

    def click_step(self, step: int) -> None:
        if self.keyboard.mode is None or isinstance(self.keyboard.mode, StepPicking):
            self.keyboard.mode = StepPicking(self.keyboard, step)

    def do_find(self) -> None:
        def in_log(words: str) -> None:
            self.keyboard.pursue(StepPicking(self.keyboard).search(words, self.count, -1))

        self.keyboard.mode = Finding(self.keyboard, partial(setattr, self.cursor, "id"), in_log=in_log)

    def do_odds(self) -> None:
        battle, forecaster = self.battle, self.navigator.forecaster
        odds = forecaster.odds_for(battle)
        odds.check(battle)
        self.forecasting = True
        forecaster.start(battle)

        def lines(width: int) -> list[Line]:
            forecast = forecaster.forecast_of(battle)
            return table_lines(forecast.in_full if forecast else [[["Playing it out…"]]], width)

        def stop() -> None:
            self.forecasting = False
            forecaster.stop()

        options = [Option(key, "stop forecasting", stop) for key in self.keymap.actions["odds"].keys[:1]]
        self.keyboard.mode = Page(self.keyboard, "The odds" if odds.exact else "Forecast from here", lines, options)

    def do_save(self, name: str = "") -> None:
        # These are imported here, since a launch has no use for them.
        from encounters.campaign.saving import save_encounter
        from encounters.views.players.story import fight_start

        if name:
            self.keyboard.say(f"Saved as {save_encounter(self.navigator.folder, self.battle, name)}", "good")
            log = self.journal.log
            if fight_start(log, self.count) is None:
                self._lines_saved_as_encounter = self._lines_played()
        else:
            note = "The roster is saved unhurt, as a new file."
            self.keyboard.mode = Question(self.keyboard, "Name of the encounter:", note, self.do_save)

    def do_recap(self) -> None:
        self.write_recaps(self.journal.log)

    def do_replay(self) -> None:
        self.navigator.replay_live()

    def _only_once_over(self) -> None:
        if not self.battle.over:
            raise Refused(f"this battle is not over; {self.keymap.key('home')} leaves it saved and goes home")

    def do_party(self) -> None:
        self._only_once_over()
        self.navigator.open_party()

    def do_next_battle(self) -> None:
        self._only_once_over()
        header = self.journal.log.header
        self.navigator.next_battle(header, header.kind_when(self.battle.adopted) == "practice")
