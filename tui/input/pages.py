"""Help and the rule of the moment, as pages."""

from collections.abc import Sequence
from itertools import groupby

from encounters.games import game_of
from encounters.model.battle import Battle
from tui.input.keymap import Action, Context, Keymap, key_name
from tui.text.lines import BLANK, Line, cells, padded, wrap, wrapped

_KEYS_WIDTH = 14
PRIMER = (
    ("d c 7 Enter", "After an action's key, letters pick rows and a digit starts the amount"),
    ("d c e 2d6", "Several letters pick several; none takes the row under the cursor"),
    ("* @ e-m / #", "While picking: all foes, all heroes, a run of letters, a name, a number"),
    ("c e Space p", "Space ends the letters where a word follows; its start is enough"),
    ("a b e Enter", "b attacks e; with one letter, the row under the cursor attacks it"),
    ("= 5 t9", "After a command, dice rolled at the table: faces, or t and a total"),
    ("[5] {5}", "In the dice log: a face rolled by the program, and one typed in"),
)


def keys_text(action: Action) -> str:
    return " ".join(map(key_name, action.keys))


def action_line(action: Action, name: str, name_width: int) -> Line:
    return (
        (padded(keys_text(action), _KEYS_WIDTH - 1) + " ", "key"),
        (padded(name, name_width) + "  ", ""),
        (action.summary, "dim"),
    )


def help_lines(keymap: Keymap, context: Context, primer: Sequence[tuple[str, str]], width: int) -> list[Line]:
    lines: list[Line] = []
    if primer:
        column = max(_KEYS_WIDTH, *(cells(keys) + 1 for keys, _ in primer))
        examples: list[Line] = [((padded(keys, column), "key"), (meaning, "")) for keys, meaning in primer]
        lines += [BLANK, (("In short", "title"),), *wrapped(examples, width, column)]
    usage_width = 13 if width < 110 else 40
    for group, actions in groupby(keymap.within(context), lambda action: action.group):
        lines += [BLANK, ((group, "title"),)]
        for action in actions:
            indent = _KEYS_WIDTH if cells(action.usage) > usage_width else _KEYS_WIDTH + usage_width + 2
            lines += wrap(action_line(action, action.usage, usage_width), width, indent)
    return lines[1:]


def rule_lines(battle: Battle, width: int) -> list[Line]:
    page = game_of(battle).display.rule_page(battle)
    paragraphs: list[Line] = [((text, ""),) for text in page.paragraphs]
    paragraphs += [(("House rule: ", "title"), (text, "")) for text in page.house_rules]
    paragraphs += [(("Note: ", "title"), (text, "")) for text in (battle.opening.notes, *battle.notes) if text]
    return [line for paragraph in paragraphs for line in (BLANK, *wrap(paragraph, min(width, 100)))][1:]
