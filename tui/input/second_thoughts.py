"""The `!` list: what could be said late, each with a key and a preview."""

from encounters.commands.second_thoughts import Thought
from encounters.model.errors import Problem, Refused
from encounters.view_models.formatting import NarrationLine, parts_text
from encounters.views.gm.preview import foresight
from encounters.views.gm.second_thoughts import Offer, latest_offers, moment_of, next_step, offers_at
from tui.input.command_runner import CommandRunner
from tui.input.dialogs import CANCEL
from tui.input.keymap import Hint, Keymap
from tui.input.mode import Prompt, Sheet
from tui.input.scrolling import Scroll
from tui.input.typing import Typing
from tui.input.using import begin_command
from tui.text.lines import Line
from tui.text.paragraphs import narration_lines

# The lines that are not selected get previews too, until they have played so many events again between them.
_EVENTS_FOR_GLIMPSES = 90
# What playing a step costs beside its events, and what comparing the battles costs, counted in events.
_EVENTS_A_STEP, _COMBATANTS_AN_EVENT = 4, 4


class ThoughtList(Typing):
    """It opens on the latest steps, and ↑ narrows it to one. The editor holds a number, if the line asks for one."""

    def __init__(self, runner: CommandRunner, keymap: Keymap) -> None:
        super().__init__(runner)
        self.keymap, self.history = keymap, runner.session.history
        self.offers_shown = latest_offers(self.history)
        if not self.offers_shown:
            raise Refused(f"there is no roll or damage to answer; {keymap.key('pick_step')} amends any step")
        self.selected = 0
        # Whether the GM has chosen the line. The arrows then keep to its kind.
        self._chosen = False
        self._glimpses: dict[Thought, str] = {}
        self._scroll = Scroll()

    @property
    def offer(self) -> Offer:
        return self.offers_shown[self.selected]

    def line(self) -> str:
        return self.offer.thought.line(self.editor.text)

    def submit(self) -> None:
        thought = self.offer.thought
        if thought.begins:
            self.runner.mode = begin_command(self.runner, self.keymap.actions[thought.begins], thought.step)
        elif thought.asks and not self.editor.text:
            raise Refused(f"type {thought.asks} first")
        else:
            super().submit()

    def _select(self, index: int) -> None:
        self.selected, self._chosen = index, True
        self.editor.set("")

    def _take(self, index: int) -> None:
        """A line's key selects it. Pressed again, it goes on to the next whom it could be for."""
        kind, thought = self.offers_shown[index]
        if self._chosen and index == self.selected:
            others = list(kind.offers(moment_of(self.history, thought.step)))
            self.offers_shown[index] = Offer(kind, others[(others.index(thought) + 1) % len(others)])
        self._select(index)
        if thought.begins:
            self.submit()

    def _move(self, direction: int) -> None:
        kind, thought = self.offer
        if step := next_step(self.history, thought.step, direction, kind if self._chosen else None):
            self.offers_shown = offers_at(self.history, step)
            kinds = [offer.kind for offer in self.offers_shown]
            self.selected = kinds.index(kind) if self._chosen else 0

    def _type_digit(self, digit: str) -> None:
        if not self.offer.thought.asks:
            by_digit = [index for index, offer in enumerate(self.offers_shown) if offer.kind.by_digit]
            if not by_digit:
                raise Refused("nothing here takes a number")
            self._select(by_digit[0])
        self._chosen = True
        self.editor.insert(digit)

    def press(self, key: str) -> bool:
        keys = [offer.kind.key for offer in self.offers_shown]
        if key in keys:
            self._take(keys.index(key))
        elif key in ("up", "down"):
            self._move(-1 if key == "up" else 1)
        elif key in ("tab", "shift+tab"):
            self._select((self.selected + (1 if key == "tab" else -1)) % len(keys))
        elif key.isascii() and key.isdigit():
            self._type_digit(key)
        elif len(key) == 1:
            # An Enter typed ahead must not play whichever line happens to be selected.
            self.runner.mode = None
            raise Refused(f"{key} is not in the list of what could be said late")
        elif key in ("enter", "escape", "backspace"):
            super().press(key)
        return True

    def paste(self, text: str) -> bool:
        return True

    def _glimpse_all(self) -> None:
        """A preview in brief for the other lines, as far as a frame allows."""
        session, left = self.runner.session, _EVENTS_FOR_GLIMPSES
        for _, thought in self.offers_shown:
            if thought.begins or thought.asks or thought is self.offer.thought:
                continue
            steps = self.history.steps[thought.step - 1 :][:_EVENTS_FOR_GLIMPSES]
            left -= sum(len(step.events) + _EVENTS_A_STEP for step in steps)
            left -= len(session.battle.combatants) // _COMBATANTS_AN_EVENT
            if left < 0:
                return
            if thought not in self._glimpses:
                try:
                    told = foresight(session.parse(thought.line()), session)
                    self._glimpses[thought] = parts_text([line.text for line in told[1:]])
                except Problem as problem:
                    self._glimpses[thought] = str(problem)

    def _row(self, offer: Offer) -> Line:
        thought = offer.thought
        elsewhere = f"  step {thought.step}" if thought.step != self.offers_shown[0].thought.step else ""
        glimpse = "" if offer is self.offer else self._glimpses.get(thought, "")
        return (f"{offer.kind.key} ", "key"), (thought.label, "title"), (elsewhere, "warn"), (f"  {glimpse}", "dim")

    def _sheet(self) -> Sheet:
        """The selected line has its whole preview under it."""
        rows, changes, split = list(map(self._row, self.offers_shown)), self.changes[1:], self.selected + 1
        shown = 0

        def lines(width: int) -> list[Line]:
            nonlocal shown
            preview: list[Line] = [(("    ", ""), *line) for line in narration_lines(changes, width - 5)]
            shown = len(preview)
            return [*rows[:split], *preview, *rows[split:]]

        def click(line: int) -> None:
            if line < self.selected or line >= split + shown:
                self._take(line if line < split else line - shown)
            else:
                self.submit()

        return Sheet("Said late", lines, self._scroll, self.selected, click=click)

    def prompt(self) -> Prompt:
        kind, thought = self.offer
        self.changes = ()
        if thought.begins:
            note = NarrationLine(f"Goes in before step {thought.step}", "dim")
        elif thought.asks and not self.editor.text:
            note = NarrationLine(f"Type {thought.asks}.", "dim")
        else:
            note = self.previewed(still_typing=False)[0]
        self._glimpse_all()
        offers = kind.offers(moment_of(self.history, thought.step))
        several = next(offers, None) and next(offers, None)
        hints: list[Hint] = [("enter", "do it"), ("a-z", "choose"), ("up", "earlier step")]
        if several and self._chosen:
            hints.insert(1, (kind.key, "another"))
        label = f"step {thought.step}: {self.history.steps[thought.step - 1].command}"
        if thought.asks:
            label = f"{thought.label}, at step {thought.step}:"
        editor = self.editor if thought.asks else None
        return Prompt(label, editor, note, (), [*hints, CANCEL], frozenset(thought.who), thought.step, self._sheet())
