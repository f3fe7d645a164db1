"""A command with a menu: a letter picks the user, one key what is used, and then the targets are picked."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import itemgetter
from string import ascii_letters, ascii_lowercase

from msgspec.structs import replace

from encounters.commands.names import Names, fuzzy
from encounters.model.errors import Refused
from encounters.model.text import folded
from encounters.view_models.combatants import MenuEntry
from encounters.view_models.formatting import NarrationLine
from encounters.views.gm.preview import menu_of
from tui.input.command_runner import CommandRunner
from tui.input.dialogs import CANCEL, MOVES, ListSearch, moved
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


def _entry_line(key: str, entry: MenuEntry) -> Line:
    return (
        (f"{key or ' '} ", "dim" if entry.objection else "key"),
        (entry.name, "dim" if entry.objection else "title"),
        (f" {entry.left}" if entry.left else "", "bad" if entry.objection else "good"),
        (f"  {entry.effect}", "dim"),
    )


def _entry_note(entry: MenuEntry) -> NarrationLine:
    return NarrationLine(f"{entry.name}: {entry.effect}" if entry.effect else "", "dim")


class PickingUser(Mode):
    def __init__(self, runner: CommandRunner, action: Action, before: int | None = None) -> None:
        self.runner, self.action, self.before = runner, action, before

    def choose(self, who: int) -> bool:
        menu = UseMenu(self.runner, self.action, who, self.before)
        self.runner.mode = menu if menu.entries else MenuSearch(menu)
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
        battle = runner.battle_before(before)
        if who >= len(battle.combatants):
            raise Refused(f"{runner.session.battle.combatants[who].name} was not in the battle before step {before}")
        self.user = battle.combatants[who]
        self.entries, self.unlisted = menu_of(battle, self.user, runner.session.verbs.values())
        if not (self.entries or self.unlisted):
            raise Refused(f"{self.user.name} has no ability and no item; a file gives them")
        # Keys go by the order in the file, so that they stay the same as uses run out.
        keyed = zip(menu_keys(entry.name for entry in self.entries), self.entries, strict=True)
        usable_first = sorted(keyed, key=lambda pair: (not pair[1].has_effect, pair[1].objection is not None))
        self.keys, self.entries = [key for key, _ in usable_first], [entry for _, entry in usable_first]
        self.selected = 0
        self._scroll = Scroll()

    def _take(self, index: int) -> None:
        self.take(self.entries[index])

    def take(self, entry: MenuEntry) -> None:
        if entry.objection:
            raise Refused(entry.objection)
        action = replace(self.action, verb=self.runner.session.verbs[entry.verb])
        picking = Picking(self.runner, action, given=(self.user.label, entry.word), before=self.before)
        picking.title = f"{self.user.name}: {entry.name} →"
        self.runner.mode = picking

    def press(self, key: str) -> bool:
        if key == "/":
            self.runner.mode = MenuSearch(self)
        elif key in self.keys:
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
        return _entry_line(self.keys[index], self.entries[index])

    def prompt(self) -> Prompt:
        lines = LazyLines(len(self.entries), self._line)
        sheet = Sheet(f"{self.user.name} can use", lambda _: lines, self._scroll, self.selected, click=self._take)
        entry = self.entries[self.selected]
        search = ("/", "any spell" if self.unlisted else "find")
        hints = ("a-z", "take it"), search, ("down", "next"), ("enter", entry.name), CANCEL
        label, who = f"{self.action.label} {self.user.name}", self.user.id
        return Prompt(label, note=_entry_note(entry), hints=hints, picked=frozenset([who]), sheet=sheet, actor=who)


class MenuSearch(ListSearch[Callable[[], MenuEntry]]):
    """Typing finds an entry of the menu, or one of those that are too many for it to list. Each is made when shown."""

    def __init__(self, menu: UseMenu) -> None:
        super().__init__(menu.runner)
        self.menu = menu
        listed = [(entry.name, partial(menu.entries.__getitem__, index)) for index, entry in enumerate(menu.entries)]
        self._everything: list[tuple[str, Callable[[], MenuEntry]]] = [*listed, *menu.unlisted]

    def matches(self) -> list[Callable[[], MenuEntry]]:
        return [make_entry for _, make_entry in fuzzy(self.editor.text, self._everything, itemgetter(0))]

    def take(self, index: int) -> None:
        if not (matches := self.matches()):
            raise Refused(f"{self.menu.user.name} has nothing of that name")
        self.menu.take(matches[index]())

    def press(self, key: str) -> bool:
        if key == "backspace" and not self.editor.text and self.menu.entries:
            self.keyboard.mode = self.menu
        # The search opens by itself when nothing is listed, and its key may still come from habit.
        elif key != "/" or self.editor.text:
            super().press(key)
        return True

    def prompt(self) -> Prompt:
        user, matches = self.menu.user, self.matches()
        lines = LazyLines(len(matches), lambda index: _entry_line("", matches[index]()))
        title, empty = f"{user.name} can use", "Nothing has that name."
        sheet = Sheet(title, lambda _: lines, self.scroll, self.selected, empty, click=self.take)
        note = _entry_note(matches[self.selected]()) if matches else None
        hints = ("a-z", "its name"), ("down", "next"), ("enter", "take it"), CANCEL
        label = f"{self.menu.action.label} {user.name}:"
        return Prompt(label, self.editor, note, hints=hints, picked=frozenset([user.id]), sheet=sheet, actor=user.id)


def begin_command(runner: CommandRunner, action: Action, before: int | None = None) -> Mode:
    """What has the keyboard after a command's key."""
    assert action.verb
    if any(argument.menu for argument in action.verb.arguments):
        return PickingUser(runner, action, before)
    return Picking(runner, action, before=before)
