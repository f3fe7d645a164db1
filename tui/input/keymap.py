"""Every key, with what it does. The footer, help, palette and reference are all made from this."""

from collections.abc import Callable, Iterable, Mapping
from itertools import product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from encounters.commands.verb import Shortcut, Verb, unless_fighting
from encounters.games import game_named
from encounters.model.battle import Battle
from encounters.session.session import verbs_of

Context = Literal["play", "replay", "home", "prepare", "players"]
Hint = tuple[str, str]


class Action(Struct, frozen=True):
    """Something that a key can do.

    One with a `verb` starts typing its `command`, or plays that `at_once`. One that `looks_back` lists what could
    be said late. Any other is a controller's method.
    """

    id: str
    keys: tuple[str, ...]
    label: str
    summary: str
    group: str
    contexts: tuple[Context, ...]
    command: str = ""
    verb: Verb | None = None
    at_once: bool = False
    looks_back: bool = False

    @property
    def usage(self) -> str:
        return self.verb.usage if self.verb and self.verb.name == self.command else self.command or self.label


def _group(group: str, contexts: tuple[Context, ...], *rows: tuple[str, ...]) -> list[Action]:
    return [Action(id, tuple(keys.split()), label, summary, group, contexts) for id, keys, label, summary in rows]


_SCREEN_ACTIONS = (
    *_group(
        "Rolls", ("play",), ("dice", "t", "dice", "Who rolls: the app, the table, or the players for their heroes")
    ),
    *_group(
        "History",
        ("play",),
        ("pick_step", "E", "amend", "Pick a step in the dice log, to edit it, drop it or insert before it"),
        ("repeat", ".", "repeat", "Repeat the last command"),
    ),
    *_group(
        "Screen",
        ("play",),
        ("command", ":", "command", "The command line, with completion and history"),
        ("find", "/", "find", "Find a combatant, or search the dice log"),
        ("odds", "o", "odds", "Forecast the rest of the battle"),
        ("replay", "R", "replay", "Replay this battle"),
        ("save", "ctrl+s", "save", "Save this roster as an encounter"),
        ("next_battle", "B", "next battle", "After the ending, start the next encounter"),
        ("party", "Y", "party", "The campaign's party, between battles"),
    ),
    *_group(
        "Replay",
        ("replay",),
        ("forward", "right l", "step", "One step on"),
        ("backward", "left h", "back", "One step back"),
        ("autoplay", "space", "play", "Start or stop playing by itself"),
        ("faster", "+ =", "faster", "Play faster"),
        ("slower", "-", "slower", "Play more slowly"),
        ("next_segment", "]", "segment", "To the next segment or turn"),
        ("last_segment", "[", "segment back", "To the segment or turn before"),
        ("next_round", "}", "round", "To the next round"),
        ("last_round", "{", "round back", "To the round before"),
        ("next_mark", "m", "mark", "To the next turning point on the timeline"),
        ("last_mark", "M", "mark back", "To the turning point on the timeline before"),
        ("first", "home", "start", "To the opening"),
        ("last", "end", "end", "To the last step"),
        ("goto_step", "g", "go to", "To a step by its number"),
        ("search", "/", "search", "To the next step with some words"),
        ("search_on", "n", "next match", "To the next match"),
        ("search_back", "N", "match before", "To the match before"),
        ("branch", "b", "branch", "Play on from this step, in a new log"),
        ("live", "R", "live", "To live play of this battle"),
    ),
    *_group(
        "Screen",
        ("play", "replay"),
        ("down_row", "down j", "down", "Move the cursor down the roster"),
        ("up_row", "up k", "up", "Move the cursor up the roster"),
        ("older", "pageup K", "older", "Scroll the dice log back"),
        ("newer", "pagedown J", "newer", "Scroll the dice log on"),
        ("fold", "enter", "fallen", "On the line of fallen foes, list them or fold them again"),
        ("zoom", "z", "zoom", "Give each pane the whole screen in turn"),
        ("stat_block", "tab", "stat block", "The whole stat block of the row under the cursor"),
        ("rule", "i", "rule", "The rule in force, and the encounter's notes"),
        ("home", "H", "home", "The home screen; the battle stays saved"),
        ("back", "escape", "back", "Back out"),
    ),
    *_group(
        "Home",
        ("home",),
        ("open", "enter", "open", "Resume, start or replay what is selected"),
        ("practice", "ctrl+t", "practice", "Try the encounter in a battle that counts for nothing"),
        ("prepare_encounter", "tab", "prepare", "Change the selected encounter, and see how hard it becomes"),
        ("new_encounter", "ctrl+n", "new encounter", "Prepare a new encounter"),
        ("new_campaign", "", "new campaign", "Start a campaign"),
        ("discard", "delete", "bin", "Put the selected battle in the bin, from which Enter brings it back"),
        ("edit", "ctrl+o", "edit", "Open the file in $EDITOR"),
        ("switch", "ctrl+r", "replay", "Replay an unfinished battle, or open a finished one for play"),
        ("leave_home", "escape", "clear", "Clear the filter"),
    ),
    *_group(
        "Preparing",
        ("prepare",),
        ("add_foe", "n", "add foe", "Add a foe, from the bestiary or made up"),
        ("more", "+ =", "more", "One more of the selected foe"),
        ("fewer", "-", "fewer", "One fewer of the selected foe"),
        ("keep_foe", "b", "to bestiary", "Keep the selected foe in the bestiary"),
        ("undo_edit", "u", "undo", "Take back the last change"),
        ("redo_edit", "U", "redo", "Bring back what was undone"),
        ("save_draft", "s ctrl+s", "save", "Save over the file, keeping its comments"),
        ("save_draft_as", "S", "save as", "Save under a new name"),
        ("play_draft", "p", "play", "Save, and start the battle"),
        ("try_draft", "ctrl+t", "practice", "Save, and try it in a battle that counts for nothing"),
        ("leave_draft", "escape", "back", "Out of a foe or an ability, and then home"),
    ),
    *_group(
        "Screen",
        ("play", "replay"),
        ("recap", "W", "write recap", "Write this battle's recaps, for you and for the players"),
    ),
    *_group(
        "Screen",
        ("play", "replay", "home", "prepare"),
        ("last_time", "ctrl+l", "last time", "What happened last time, and the campaign's chronicle"),
    ),
    *_group(
        "Screen",
        ("play", "home", "prepare"),
        ("fetch_book", "ctrl+g", "get the SRD", "Download the SRD's 330 monsters, for fifth edition"),
    ),
    *_group("Screen", ("play", "replay", "prepare", "players"), ("quit", "q", "quit", "Quit; nothing is lost")),
    *_group(
        "Screen",
        ("play", "replay", "home", "prepare", "players"),
        ("help", "? f1", "help", "All keys"),
        ("palette", "ctrl+p", "palette", "Search everything that can be done"),
        ("theme", "", "theme", "Change the colours"),
        ("exit", "ctrl+q ctrl+c", "quit", "Quit, even while typing"),
    ),
)


def _of_verb(verb: Verb) -> Action:
    id, keys, label = verb.action or verb.name, tuple(verb.key.split()), verb.label or verb.name
    return Action(id, keys, label, verb.summary, verb.group, ("play",), verb.name, verb, verb.at_once)


def _of_shortcut(shortcut: Shortcut, verbs: Mapping[str, Verb]) -> Action:
    keys, command = tuple(shortcut.key.split()), shortcut.command
    action = Action(shortcut.id, keys, shortcut.label, shortcut.summary, shortcut.group, ("play",), command)
    return replace(action, verb=verbs.get(command.partition(" ")[0]), at_once=shortcut.at_once, looks_back=not command)


def actions_of(game: str | None) -> list[Action]:
    """One for each of a game's verbs and shortcuts, then the screens' own."""
    if game is None:
        return list(_SCREEN_ACTIONS)
    verbs = verbs_of(game)
    shortcuts = [_of_shortcut(shortcut, verbs) for shortcut in game_named(game).shortcuts]
    return [*map(_of_verb, verbs.values()), *shortcuts, *_SCREEN_ACTIONS]


NAMED_KEYS = (
    *("space", "enter", "tab", "escape", "delete", "insert", "backspace"),
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
    *(f"f{number}" for number in range(1, 13)),
)
_NAMES = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}


def is_chord(key: str) -> bool:
    """Whether a modifier is part of it, as in `ctrl+p`."""
    return "+" in key[1:]


def key_name(key: str) -> str:
    return key if len(key) == 1 else _NAMES.get(key) or "+".join(part.capitalize() for part in key.split("+"))


# From a game's actions to those of a screen that has its own.
Adaptation = Callable[[list[Action]], list[Action]]


class Keymap:
    """The actions of a game or, with none, of the screens alone. A key that the config file gives wins a clash."""

    def __init__(
        self, changed: Mapping[str, tuple[str, ...]] | None = None, game: str | None = None, adapt: Adaptation = list
    ) -> None:
        self._changed = changed = changed or {}
        self.actions = {a.id: replace(a, keys=changed.get(a.id, a.keys)) for a in adapt(actions_of(game))}
        # Each is a key, the action that has it, and the action that lost it.
        self.clashes: list[tuple[str, Action, Action]] = []
        self._by_key: dict[tuple[Context, str], Action] = {}
        for action in sorted(self.actions.values(), key=lambda action: action.id not in changed):
            for context, key in product(action.contexts, action.keys):
                owner = self._by_key.setdefault((context, key), action)
                if owner is not action:
                    self.clashes.append((key, owner, action))
                    kept = tuple(k for k in self.actions[action.id].keys if k != key)
                    self.actions[action.id] = replace(action, keys=kept)

    def for_game(self, game: str, adapt: Adaptation = list) -> "Keymap":
        return Keymap(self._changed, game, adapt)

    def lookup(self, context: Context, key: str) -> Action | None:
        return self._by_key.get((context, key))

    def within(self, context: Context) -> list[Action]:
        """A screen's actions, group by group."""
        actions = [action for action in self.actions.values() if context in action.contexts]
        groups = list(dict.fromkeys(action.group for action in actions))
        return sorted(actions, key=lambda action: groups.index(action.group))

    def key(self, id: str) -> str:
        """An action's key in words or, if it has none, how else to reach it."""
        action = self.actions[id]
        return key_name(action.keys[0]) if action.keys else f":{action.command or id}"

    def hints(self, ids: Iterable[str]) -> tuple[Hint, ...]:
        """A command that has no key is shown as it is typed."""
        hints: list[Hint] = []
        for action in (self.actions[id] for id in ids if id in self.actions):
            if action.keys:
                hints.append((action.keys[0], action.label))
            elif action.command:
                hints.append(("", self.key(action.id)))
        return tuple(hints)


# The party screen's own keys. In a battle, some of them belong to commands that need a fight.
_PARTY_KEYS = {"add": "n", "set": "e", "bench": "b", "unbench": "v", "retire": "delete", "hand": "g", "split": "s"}
_NOT_BETWEEN_BATTLES = (
    *("remove", "hide", "show", "unmask", "surrender", "reopen", "adopt"),
    *("attack", "attack_foes", "stay", "interrupt", "react"),
    *("odds", "save", "party", "fold"),
)


def party_actions(verbs: Mapping[str, Verb], battle: Battle, actions: list[Action]) -> list[Action]:
    """A game's actions, fitted to the party screen. A useless one has no context, but messages can still name it."""
    own = _group(
        "Party",
        ("play",),
        ("sheet", "enter", "edit sheet", "The hero's whole sheet, as a form"),
        ("settings", "o", "settings", "The campaign's usable items, house rules and other settings"),
        ("recap", "W", "write recap", "Write the last battle's recaps, for you and for the players"),
    )
    for name, key in _PARTY_KEYS.items():
        own.append(Action(name, (key,), name, verbs[name].summary, "Party", ("play",), name, verbs[name]))
    taken = {action.id for action in own}

    def useless(action: Action) -> bool:
        needs_fight = action.verb and action.verb.unavailable(battle) == unless_fighting(battle)
        return bool(needs_fight or action.looks_back or action.id in _NOT_BETWEEN_BATTLES)

    def fitted(action: Action) -> Action:
        if useless(action):
            return replace(action, contexts=())
        summary = action.verb and action.verb.between_battles
        return replace(action, summary=summary) if summary else action

    return [*own, *(fitted(action) for action in actions if action.id not in taken)]
