"""A command with a menu: a letter picks the user, one key what is used, and then the targets are picked."""

from collections.abc import Iterable
from string import ascii_letters, ascii_lowercase

from encounters.commands.names import Names
from encounters.model.errors import Refused
from encounters.model.text import folded
from encounters.view_models.formatting import NarrationLine
from encounters.views.gm.preview import menu_of
from tui.input.command_runner import CommandRunner
from tui.input.dialogs import CANCEL, MOVES, moved
from tui.input.finding import Finding
from tui.input.keymap import Action
from tui.input.mode import LazyLines, Mode, Prompt, Sheet
from tui.input.picking import Picking
from tui.input.scrolling import Scroll
from tui.text.lines import Line


def menu_keys(names: Iterable[str]) -> list[str]:
    """A key for each name: an initial if one is free, else another of its letters, else any. Late ones get none."""
    keys: list[str] = []
    for name in names:
        plain = folded(name)
        wanted = "".join(part[0] for part in plain.split()) + plain + ascii_lowercase
        keys.append(next((key for key in wanted if key in ascii_lowercase and key not in keys), ""))
    return keys


class PickingUser(Mode):
    def __init__(self, runner: CommandRunner, action: Action, before: int | None = None) -> None:
        self.runner, self.action, self.before = runner, action, before

    def choose(self, who: int) -> bool:
        self.runner.mode = UseMenu(self.runner, self.action, who, self.before)
        return True

    def press(self, key: str) -> bool:
        runner, battle = self.runner, self.runner.session.battle
        cursor = runner.cursor.on(battle)
        if len(key) == 1 and key in ascii_letters:
            self.choose(Names(battle).who(key)[0].ids[0])
        elif key in ("space", "enter", "tab") and cursor is not None:
            self.choose(cursor)
        elif key in MOVES:
            runner.cursor.move(battle, MOVES[key])
        elif key in ("/", "#"):
            runner.mode = Finding(runner, self.choose)
            runner.mode.paste(key.strip("/"))
        elif key == "escape":
            runner.mode = None
        return True

    def prompt(self) -> Prompt:
        battle = self.runner.session.battle
        cursor = self.runner.cursor.on(battle)
        here = [] if cursor is None else [("space", battle.combatants[cursor].name)]
        note = NarrationLine(f"{self.action.summary}. Whose?", "dim")
        return Prompt(self.action.label, note=note, hints=[("a-z", "the user"), *here, ("/", "find"), CANCEL])


class UseMenu(Mode):
    def __init__(self, runner: CommandRunner, action: Action, who: int, before: int | None = None) -> None:
        self.runner, self.action, self.before = runner, action, before
        history = runner.session.history
        battle = history.battle if before is None else history.state_at(before - 1)
        if who >= len(battle.combatants):
            raise Refused(f"{history.battle.combatants[who].name} was not in the battle before step {before}")
        self.user = battle.combatants[who]
        self.entries = menu_of(battle, self.user)
        if not self.entries:
            raise Refused(f"{self.user.name} has no ability and no item; a file gives them")
        # Keys go by the order in the file, so that they stay the same as uses run out.
        keyed = zip(menu_keys(entry.name for entry in self.entries), self.entries, strict=True)
        usable_first = sorted(keyed, key=lambda pair: (not pair[1].has_effect, pair[1].objection is not None))
        self.keys, self.entries = [key for key, _ in usable_first], [entry for _, entry in usable_first]
        self.selected = 0
        self._scroll = Scroll()

    def _take(self, index: int) -> None:
        entry = self.entries[index]
        if entry.objection:
            raise Refused(entry.objection)
        picking = Picking(self.runner, self.action, given=(self.user.label, entry.word), before=self.before)
        picking.title = f"{self.user.name}: {entry.name} →"
        self.runner.mode = picking

    def press(self, key: str) -> bool:
        if key in self.keys:
            self._take(self.keys.index(key))
        elif key == "enter":
            self._take(self.selected)
        elif key in MOVES:
            self.selected = moved(self.selected, key, len(self.entries))
        elif key == "backspace":
            self.runner.mode = PickingUser(self.runner, self.action, self.before)
        elif key == "escape":
            self.runner.mode = None
        elif len(key) == 1:
            raise Refused(f"{key} is not in {self.user.name}'s list")
        return True

    def _line(self, index: int) -> Line:
        entry = self.entries[index]
        left = f" {entry.left}" if entry.left else ""
        return (
            (f"{self.keys[index] or ' '} ", "dim" if entry.objection else "key"),
            (entry.name, "dim" if entry.objection else "title"),
            (left, "bad" if entry.objection else "good"),
            (f"  {entry.effect}", "dim"),
        )

    def prompt(self) -> Prompt:
        lines = LazyLines(len(self.entries), self._line)
        sheet = Sheet(f"{self.user.name} can use", lambda _: lines, self._scroll, self.selected, click=self._take)
        entry = self.entries[self.selected]
        note = NarrationLine(f"{entry.name}: {entry.effect}" if entry.effect else "", "dim")
        hints = ("a-z", "take it"), ("down", "next"), ("enter", entry.name), CANCEL
        label, who = f"{self.action.label} {self.user.name}", self.user.id
        return Prompt(label, note=note, hints=hints, picked=frozenset([who]), sheet=sheet, actor=who)


def begin_command(runner: CommandRunner, action: Action, before: int | None = None) -> Mode:
    """What has the keyboard after a command's key."""
    assert action.verb
    if any(argument.menu for argument in action.verb.arguments):
        return PickingUser(runner, action, before)
    return Picking(runner, action, before=before)
