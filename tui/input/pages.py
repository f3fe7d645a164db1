"""Help and the rule of the moment, as pages."""

from collections.abc import Sequence
from itertools import groupby

from encounters.games import game_of
from encounters.model.battle import Battle
from tui.input.keymap import Action, Context, Keymap, key_name
from tui.text.lines import BLANK, Line, cells, padded, wrap, wrapped

_KEYS_WIDTH = 14
# What one does most in a battle: the action, what follows its key, and what that does.
_MOST_OFTEN = (
    ("next", "", "Do what comes next. The top pane says what that is."),
    ("attack", "b e Enter", "Attack: b attacks e. Everyone has a letter."),
    ("hit", "e 7 Enter", "Damage: e takes 7. Dice such as 2d6 work too."),
    ("heal", "a 5 Enter", "Heal: a gets 5 back."),
    ("use", "b", "Use one of b's abilities or items, from a list."),
    ("mark", "e Space prone Enter", "Give e a condition. Space ends the letters."),
    ("add", "wolf 2 Enter", "Bring in two wolves."),
    ("undo", "", "Undo the last step, as far back as you like."),
    ("pick_step", "", "Change an earlier step, and keep what came after it."),
    ("quit", "", "Quit. Every step is saved already."),
)
NOTATION = (
    ("d c e 2d6", "Several letters pick several. With none, it is the row under the cursor."),
    ("* @", "While picking: all the foes, and all the heroes."),
    ("e-m", "While picking: a run of letters."),
    ("/ #", "While picking: find someone by name, or by number."),
    ("= 5 t9", "After a command: dice from the table, as faces or as t and a total."),
    ("[5] {5}", "In the dice log: a face that the program rolled, and one that was typed."),
    ("▌ +", "In the roster: a hero, and an ally. Foes have no mark."),
    ("…+2", "In the roster: two more things, which are in the stat block."),
)


def most_often(keymap: Keymap) -> list[tuple[str, str]]:
    return [(f"{keymap.key(action)} {then}".strip(), does) for action, then, does in _MOST_OFTEN]


def keys_text(action: Action) -> str:
    return " ".join(map(key_name, action.keys))


def action_line(action: Action, name: str, name_width: int) -> Line:
    return (
        (padded(keys_text(action), _KEYS_WIDTH - 1) + " ", "key"),
        (padded(name, name_width) + "  ", ""),
        (action.summary, "dim"),
    )


def _examples(title: str, rows: Sequence[tuple[str, str]], width: int) -> list[Line]:
    if not rows:
        return []
    column = max(_KEYS_WIDTH, *(cells(keys) + 2 for keys, _ in rows))
    examples: list[Line] = [((padded(keys, column), "key"), (meaning, "")) for keys, meaning in rows]
    return [BLANK, ((title, "head"),), *wrapped(examples, width, column)]


def help_lines(
    keymap: Keymap, context: Context, primer: Sequence[tuple[str, str]], notation: Sequence[tuple[str, str]], width: int
) -> list[Line]:
    """What one does most, then every key, then the marks."""
    lines = _examples("What you will do most", primer, width)
    if primer:
        advice = f"Esc cancels. Every key is listed below, and {keymap.key('palette')} searches them."
        lines += [BLANK, *wrap(((advice, "dim"),), width)]
    usage_width = 13 if width < 110 else 40
    for group, actions in groupby(keymap.within(context), lambda action: action.group):
        lines += [BLANK, ((group, "head"),)]
        for action in actions:
            indent = _KEYS_WIDTH if cells(action.usage) > usage_width else _KEYS_WIDTH + usage_width + 2
            lines += wrap(action_line(action, action.usage, usage_width), width, indent)
    return [*lines, *_examples("Marks and short forms", notation, width)][1:]


def rule_lines(battle: Battle, width: int) -> list[Line]:
    page = game_of(battle).display.rule_page(battle)
    paragraphs: list[Line] = [((text, ""),) for text in page.paragraphs]
    paragraphs += [(("House rule: ", "title"), (text, "")) for text in page.house_rules]
    paragraphs += [(("Note: ", "title"), (text, "")) for text in (battle.opening.notes, *battle.notes) if text]
    return [line for paragraph in paragraphs for line in (BLANK, *wrap(paragraph, min(width, 100)))][1:]
