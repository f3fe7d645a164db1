"""Help and the rule of the moment, as pages."""

from itertools import groupby

from encounters.model.battle import Battle
from encounters.views.tracker import RULE_OF, house_rule_texts
from tui.keymap import Action, Context, Keymap, key_name
from tui.lines import BLANK, Line, cells, padded, wrap, wrapped

PRIMER = (
    ("d c 7 Enter", "After an action's key, letters pick rows and a digit starts the amount"),
    ("d c e 2d6", "Several letters pick several; none takes the row under the cursor"),
    ("* @ e-m / #", "While picking: all foes, all heroes, a run of letters, a name, a number"),
    ("c e Space p", "Space ends the letters where a word follows; its start is enough"),
    ("a b e Enter", "b attacks e; with one letter, the row under the cursor attacks it"),
    ("= 5 t9", "After a command, dice rolled at the table: faces, or t and a total"),
    ("[5] {5}", "In the dice log: a face cast by the program, and one typed in"),
    ("✓ †", "In the roster: has attacked in this visit; mortal wounds"),
)


def keys_text(action: Action) -> str:
    return " ".join(map(key_name, action.keys))


def action_line(action: Action, name: str, name_width: int) -> Line:
    return (
        (padded(keys_text(action), 13) + " ", "key"),
        (padded(name, name_width) + "  ", ""),
        (action.summary, "dim"),
    )


def help_lines(keymap: Keymap, context: Context, width: int) -> list[Line]:
    lines: list[Line] = []
    if context == "play":
        lines += [
            (("In short", "title"),),
            *wrapped((((padded(k, 14), "key"), (t, "")) for k, t in PRIMER), width, 14),
        ]
    for group, actions in groupby(keymap.within(context), lambda action: action.group):
        lines += [BLANK, ((group, "title"),)]
        for action in actions:
            size = 13 if width < 110 else 40
            long = cells(action.usage) > size
            lines += wrap(action_line(action, action.usage, size), width, 14 if long else 16 + size)
    return lines[not lines[0] :]


def rule_lines(battle: Battle, width: int) -> list[Line]:
    paragraphs: list[Line] = [((text, ""),) for text in RULE_OF[battle.segment]]
    paragraphs += [(("House rule: ", "title"), (text, "")) for text in house_rule_texts(battle.opening.rules)]
    paragraphs += [(("Note: ", "title"), (text, "")) for text in (battle.opening.notes, *battle.notes) if text]
    return [line for paragraph in paragraphs for line in (BLANK, *wrap(paragraph, min(width, 100)))][1:]
