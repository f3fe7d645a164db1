"""A command begun with a key, an answer or a second chance: letters pick the targets, and the rest is typed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import takewhile
from string import ascii_letters

from encounters.commands.add_argument import kind_search, kinds, made_up_example
from encounters.commands.kind_search import KindSearch, Matches
from encounters.commands.names import Names
from encounters.commands.parser import Completion
from encounters.commands.verb import is_group
from encounters.games import game_of
from encounters.model.combatant import StatBlock
from encounters.model.errors import BadFile, Refused, listed
from encounters.model.text import folded, name_key, unquoted
from encounters.view_models.combatants import Brief
from encounters.view_models.formatting import NarrationLine
from encounters.view_models.progress import Answer, BattleQuestion
from tui.input.command_runner import CommandRunner
from tui.input.dialogs import CANCEL, MOVES, Choice, Option, moved
from tui.input.finding import Finding
from tui.input.keymap import Action, Hint, Keymap
from tui.input.mode import LazyLines, Prompt, Sheet
from tui.input.scrolling import Scroll
from tui.input.typing import Typing
from tui.text.lines import Line
from tui.text.paragraphs import brief_line

_GROUPS = {"*": "foes", "@": "heroes"}
# A name, and the terms after it.
_NAME_AND_TERMS = re.compile(r"(.*?)( (?:[-+0-9]|[a-z]++:?[0-9]|[^ =]*+=).*| *+)")


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key in ascii_letters


def _starts_a_word(typed: str, name: str) -> bool:
    return f" {typed}" in f" {folded(unquoted(name))}" or name_key(name).startswith(typed)


class Picking(Typing):
    """`given` has the command's first arguments, if they are known already."""

    def __init__(
        self, runner: CommandRunner, action: Action, given: Sequence[str] = (), before: int | None = None
    ) -> None:
        super().__init__(runner, before=before)
        assert action.verb
        self.verb, self.title, self.given = action.verb, action.label, given
        self.arguments = self.verb.arguments[len(given) :]
        # Letters fill the first `slots` arguments, and the `rest` are typed.
        self.slots = len(list(takewhile(lambda argument: argument.picks, self.arguments)))
        self.rest = self.arguments[self.slots :]
        words = action.command.split()[1:]
        if words:
            # A shortcut's label has these words already.
            self.title = self.verb.label or self.verb.name
        self.picks = words if self.slots else []
        if not self.slots:
            self.editor.set(" ".join(words))
        # Whether a letter picks a row now, rather than being typed.
        self.choosing = self.slots > 0
        self.selected = 0
        self._scroll = Scroll()

    def _targets(self) -> list[str]:
        """The words for the command's combatants. The row under the cursor stands in for a missing one."""
        battle = self.runner.session.battle
        cursor = self.runner.cursor.on(battle)
        if not self.slots or cursor is None or (self.given and not self.picks):
            return []
        return self.verb.targets(battle, self.picks, battle.combatants[cursor])

    @property
    def _browsing(self) -> bool:
        """Whether what is typed searches the bestiary."""
        return bool(self.rest) and self.rest[0].browses

    @cached_property
    def _kinds(self) -> KindSearch:
        return kind_search(self.runner.session.scene)

    @cached_property
    def _known(self) -> tuple[dict[str, StatBlock], int]:
        """Every kind, and the length of the longest name."""
        known = kinds(self.runner.session.scene)
        return known, max((len(block.name) for block in known.values()), default=0)

    def finds_no_foe(self) -> bool:
        return self._browsing and bool((guessed := self._guesses()) and not guessed.offers)

    def notice_new_foes(self) -> None:
        self.runner.session.bestiary.notice_edits()
        for name in "_kinds", "_known":
            vars(self).pop(name, None)

    def lead(self) -> str:
        return " ".join((self.verb.name, *self.given, *self._targets(), ""))

    def _guesses(self) -> Matches | None:
        """Where a name is being typed: the names that it could be, that name so far, and what follows it."""
        text = self.editor.text.lstrip()
        if not (self.rest and self.rest[0].guessed) or ("=" in text and self._browsing) or len(text) > 200:
            return None
        if self._browsing:
            return self._kinds.matches(text)
        found = _NAME_AND_TERMS.fullmatch(text)
        assert found
        name, terms = found.groups()
        typed = folded(unquoted(name))
        offers = self.runner.session.complete(self.lead() + name.replace(" ", "")).candidates
        fitting = [offer for offer in offers if _starts_a_word(typed, offer)]
        # A closing quote insists on the name as typed.
        if name.endswith('"'):
            fitting = []
        return Matches(fitting, unquoted(name), terms)

    def line(self) -> str:
        if not (guessed := self._guesses()):
            return super().line()
        guesses, typed, numbers = guessed
        if guesses and (typed or self.selected or len(guesses) == 1 or self._browsing):
            return self.lead() + guesses[min(self.selected, len(guesses) - 1)] + numbers
        return self.lead() + (f'"{typed}"' if typed else "") + numbers

    def submit(self) -> None:
        if self.choosing and self.rest and not self.rest[0].optional and not self._ready():
            self.choosing = False
        elif stray := self._stray_letter():
            raise Refused(stray)
        else:
            super().submit()

    def _stray_letter(self) -> str:
        """A warning of a picked letter that is nobody's, and so was probably meant as the start of a word."""
        everyone = len(self.runner.session.battle.combatants)
        for pick in self.picks if self.rest else ():
            if _is_letter(pick) and ascii_letters.index(pick) >= everyone:
                return f"nobody has the letter {pick}; before a word, Space ends the letters"
        return ""

    def _ready(self) -> bool:
        """Whether there is nothing to type, because only one thing could be meant."""
        guessed = self._guesses()
        return bool(guessed and len(guessed.offers) == 1)

    def choose(self, who: int) -> bool:
        if self.slots:
            self._pick(self.runner.session.battle.combatants[who].label)
        return self.slots > 0

    def _pick(self, word: str) -> None:
        if self.slots == 1 and self.arguments[0].picks == "one":
            self.picks = [word]
        elif self.slots > 1 or word not in self.picks:
            self.picks.append(word)

    def press(self, key: str) -> bool:
        if self.choosing:
            self._press_while_choosing(key)
        else:
            self._press_while_typing(key)
        return True

    def _press_while_choosing(self, key: str) -> None:
        runner, battle = self.runner, self.runner.session.battle
        if _is_letter(key) or key in _GROUPS:
            self._pick(_GROUPS.get(key, key))
        elif key in MOVES:
            runner.cursor.move(battle, MOVES[key])
        elif key == "tab":
            if (cursor := runner.cursor.on(battle)) is not None:
                self.choose(cursor)
        elif key in ("/", "#"):
            runner.mode = Finding(runner, self.choose, back_to=self)
            runner.mode.paste(key.strip("/"))
        elif key == "backspace":
            del self.picks[-1:]
        elif key == "space":
            self.choosing = not self.rest
        elif key in ("enter", "escape"):
            super().press(key)
        elif len(key) == 1 and key != ",":
            self.choosing = False
            # With nothing else to type, a digit can only be a die.
            self.editor.insert(f"= {key}" if key.isdigit() and not self.rest else key)

    def _press_while_typing(self, key: str) -> None:
        text = self.editor.text
        if key in MOVES and (guessed := self._guesses()):
            self.selected = moved(self.selected, key, len(guessed.offers))
        elif text == "-" and self.picks and _is_letter(key):
            # It was not a minus sign but a run of letters, as in e-m.
            self.picks[-1] += f"-{key}"
            self.editor.set("")
            self.choosing = True
        elif key == "backspace" and not text and self.slots:
            self.choosing = True
        elif text or key != "space":
            if key == "backspace" or (len(key) == 1 and key.isalpha()):
                self.selected = 0
            super().press(key)

    def paste(self, text: str) -> bool:
        self.choosing = False
        return super().paste(text)

    def _named(self) -> tuple[str, frozenset[int]]:
        """The targets so far, in words and as ids."""
        names, words, picked = Names(self.runner.session.battle), [], set[int]()
        for target in self._targets():
            parts = []
            for part in target.split(","):
                with suppress(Refused):
                    ids = names.who(part)[0].ids
                    picked.update(ids)
                    part = part if is_group(part) else names.battle.combatants[ids[0]].name
                parts.append(part)
            words.append(listed(parts, "and", 5))
        return " → ".join(words), frozenset(picked)

    def _hints(self, found: Completion, guessing: bool) -> list[Hint]:
        if guessing and self._browsing:
            fields = self.runner.session.game.fields
            ways = f"NAME COUNT, {fields.grade} 2, or NAME {made_up_example(fields)}"
            return [("enter", "add"), ("down", "next"), ("", ways), CANCEL]
        terms = [("", self.rest[0].hint)] if self.rest and self.rest[0].hint else []
        if guessing:
            return [("enter", "do it"), ("down", "next"), *terms, CANCEL]
        if not self.choosing:
            return [("enter", "do it"), *([("tab", "complete")] if found.candidates else []), *terms, CANCEL]
        if set(self.picks) & set(_GROUPS.values()) and self.verb.group_hint:
            return [("enter", self.verb.group_hint), ("a-z", "one target for all"), CANCEL]
        letters = ("a-z", self.verb.pick_hint)
        if not self.rest:
            onward = "enter", "do it"
        elif self.rest[0].numeric:
            onward = "0-9", self.rest[0].hint or "amount"
        elif self.rest[0].optional and self.rest[0].hint:
            return [letters, ("enter", "do it"), *terms, CANCEL]
        else:
            onward = "space", f"then {self.rest[0].usage.lower().replace('|', ' or ')}"
        out_of_letters = len(self.runner.session.battle.combatants) > len(ascii_letters)
        numbered = [("#", "number, then Space")] if out_of_letters else []
        several = [("*", "foes"), ("@", "heroes")] if self.arguments[0].picks == "many" else []
        return [letters, onward, *numbered, *several, ("/", "find"), CANCEL]

    def _bestiary(self, guesses: list[str]) -> Sheet | None:
        try:
            known, longest = self._known
        except BadFile:
            return None
        display = game_of(self.runner.session.battle).display

        def line(width: int, index: int) -> Line:
            block = known.get(name_key(guesses[index]))
            brief = display.bestiary_line(block) if block else Brief(unquoted(guesses[index]), "", "all its foes")
            # A long name is worth more than the remarks.
            name_width = max(15, min(24, width - 32), min(longest, width - 23))
            if name_width + len(brief.numbers) >= width:
                # Its first figure, whole, says more than the start of them all.
                brief = Brief(brief.name, " ".join(brief.numbers.split()[:2]), "")
            return brief_line(brief, name_width)

        def lines(width: int) -> LazyLines:
            return LazyLines(len(guesses), partial(line, width))

        return Sheet("Bestiary", lines, self._scroll, self.selected, "Not in the bestiary.")

    def prompt(self) -> Prompt:
        guessed = None if self.choosing else self._guesses()
        found = Completion(0, []) if self.choosing or guessed else self.completion()
        stray = self._stray_letter()
        note = NarrationLine(stray, "warn") if stray else self.previewed(bool(found.candidates))[0]
        names, picked = self._named()
        label = f"{self.title if self.rest or self.given else self.verb.name} {names}".strip()
        if self.before:
            label = f"before step {self.before}, {label}"
        prompt = Prompt(label, None, note, self.offers(found), self._hints(found, bool(guessed)), picked, self.before)
        prompt.sheet = self.changes_sheet()
        if not self.choosing and (self.rest or self.editor.text):
            prompt.label, prompt.editor = f"{prompt.label}:", self.editor
        if guessed and self._browsing:
            prompt.sheet = self._bestiary(guessed.offers)
        elif guessed:
            prompt.offers = guessed.offers[self.selected :]
        return prompt


def ask_question(runner: CommandRunner, keymap: Keymap, question: BattleQuestion) -> Choice:
    def give(answer: Answer) -> None:
        if answer.unfinished:
            runner.mode = Picking(runner, keymap.actions[answer.command])
        else:
            runner.submit(answer.command)

    options = [Option(answer.key, answer.label, partial(give, answer)) for answer in question.answers]
    return Choice(runner, question.text, options)
