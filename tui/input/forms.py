"""A form: a list of fields to move through and change, with a form of its own for each entry of a list."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple, Protocol

from encounters.commands.line_reader import read_as
from encounters.files.editing.data import Data, Edit, Place, entry_name, value_at, with_edit
from encounters.files.editing.forms import Field, Form, as_typed, with_typed
from encounters.files.editing.splicing import takes_lines
from encounters.files.values import keyword, label
from encounters.model.errors import Problem, Refused
from encounters.model.text import with_article
from encounters.view_models.formatting import NarrationLine
from tui.input.dialogs import MOVES_WITH_LETTERS, Item, Menu, Question, moved
from tui.input.keymap import Hint
from tui.input.mode import Keyboard, LazyLines, Sheet
from tui.input.scrolling import Scroll
from tui.text.lines import Line, cells, padded

_NAME_WIDTH = 20
_NOT_IN_BRIEF = "name", "use", "count", "key"
FORM_PRIMER = (
    ("Enter", "Change a value, turn a yes or no, open an entry or add one"),
    ("7", "A digit starts a new value at once"),
    ("Delete", "Take out an entry, or leave a field to its default"),
    ("grey", "A value that is not written here: the default, or the bestiary's or the campaign's"),
)


class Subject(Protocol):
    """What a form edits."""

    @property
    def data(self) -> Data: ...

    def change(self, edit: Edit) -> None:
        """Make an edit, or refuse it."""

    def inherited(self, place: Place) -> Data:
        """The values that the entry at a place has without writing them."""


class FormRow(NamedTuple):
    """A field's value, an `entry` of its list, or the way to `add` one; or a named `list`, or a `new_list`."""

    kind: Literal["value", "entry", "add", "list", "new_list"]
    field: Field
    place: Place


@dataclass
class _Level:
    """One of the forms that are open, each inside the one before."""

    place: Place
    form: Form
    selected: int = 0
    scroll: Scroll = field(default_factory=Scroll)


def ask_required(keyboard: Keyboard, form: Form, given: Mapping[str, str], done: Callable[[Data], object]) -> None:
    """Ask in turn for what a new entry needs. If `done` refuses it, each answer is offered again."""
    answers = dict(given)
    about = {each.name: each.about for each in form.fields}
    questions = [*form.required, *form.optional]

    def ask(names: list[str]) -> None:
        name = names[0]
        owner = answers["name"] if name != "name" and "name" in answers else f"The {form.noun}"
        note = ""
        if name in form.optional:
            note = f"{about[name]} Enter alone takes that."
        elif example := form.required[name]:
            note = f"{about[name]} For example, {example}."
        label = f"{owner}'s {name}:"
        keyboard.mode = Question(keyboard, label, note.strip(), partial(answer, names), answers.get(name, ""))

    def answer(names: list[str], text: str) -> None:
        name, *later = names
        if text:
            answers[name] = text
        elif name in form.optional:
            answers.pop(name, None)
        else:
            raise Refused(f"{with_article(form.noun)} needs its {name}; Esc gives up")
        ask_or_finish(later)

    def ask_or_finish(names: list[str]) -> None:
        if names:
            ask(names)
            return
        keyboard.mode = None
        try:
            done(dict(answers))
        except Problem:
            if questions:
                ask(questions)
            raise

    ask_or_finish([name for name in questions if name not in given])


def _in_brief(entry: Data | None) -> str:
    """The fields that an entry has, each with its value if that is short."""
    parts = []
    for name, value in entry.items() if isinstance(entry, dict) else ():
        if keyword(name) not in _NOT_IN_BRIEF:
            parts.append(f"{name} {value}" if isinstance(value, str) and cells(value) < 24 else name)
    return ", ".join(parts)


class FormView:
    """A form on the screen. To add to a list in a way of its own, put that in `adders` under the list's field."""

    def __init__(self, keyboard: Keyboard, subject: Subject, form: Form, title: Callable[[], str]) -> None:
        self.keyboard, self.subject, self._title = keyboard, subject, title
        self.adders: dict[str, Callable[[Place], None]] = {}
        self._levels = [_Level((), form)]

    @property
    def place(self) -> Place:
        return self._levels[-1].place

    def _inherited_list(self, place: Place) -> Edit | None:
        """The list that a place is in, if that is inherited, as a bestiary foe's abilities are."""
        for size in range(1, len(place) + 1):
            head = place[:size]
            if value_at(self.subject.data, head) is None:
                inherited = value_at(self.subject.inherited(head[:-1]), head[-1:])
                return Edit(head, inherited) if takes_lines(inherited) else None
        return None

    def _at(self, place: Place) -> Data | None:
        if inherited := self._inherited_list(place):
            return value_at(inherited.value, place[len(inherited.place) :])
        return value_at(self.subject.data, place)

    def _change(self, edit: Edit) -> None:
        """An inherited list is written out whole, since what is written takes its place."""
        if inherited := self._inherited_list(edit.place):
            within = Edit(edit.place[len(inherited.place) :], edit.value)
            edit = Edit(inherited.place, with_edit(inherited.value, within))
        self.subject.change(edit)

    def _entries(self, place: Place) -> list[Data]:
        found = self._at(place)
        return found if isinstance(found, list) else []

    def rows(self) -> list[FormRow]:
        # An undo may have taken away the entry that was open.
        while self.place and isinstance(self.place[-1], int) and self.place[-1] >= len(self._entries(self.place[:-1])):
            self._levels.pop()
        level, rows = self._levels[-1], []
        for each in (*level.form.fields, *self._unknown_fields(level)):
            place = (*level.place, each.name)
            if each.form and each.form.list_noun:
                lists = self._at(place)
                for name in lists if isinstance(lists, dict) else ():
                    rows += [FormRow("list", each, (*place, name)), *self._list_rows(each, (*place, name))]
                rows.append(FormRow("new_list", each, place))
            elif each.form and each.form.several:
                rows += self._list_rows(each, place)
            else:
                rows.append(FormRow("value", each, place))
        level.selected = min(level.selected, len(rows) - 1)
        return rows

    def _list_rows(self, of: Field, place: Place) -> list[FormRow]:
        entries = [FormRow("entry", of, (*place, n)) for n in range(len(self._entries(place)))]
        return [*entries, FormRow("add", of, place)]

    def _unknown_fields(self, level: _Level) -> list[Field]:
        """Whatever else the file has here, so that a mistaken field can be seen and taken out."""
        known = {"game", "key", "benched", *(each.name for each in level.form.fields)}
        written = self._at(level.place)
        names = [keyword(name) for name in written] if isinstance(written, dict) else []
        return [
            Field(name, compound=not isinstance(value_at(written, (name,)), str)) for name in names if name not in known
        ]

    @property
    def row(self) -> FormRow:
        return self.rows()[self._levels[-1].selected]

    def select(self, place: Place) -> None:
        """Go to the row for a place, backing out of any form that does not hold it."""
        while place[: len(self.place)] != self.place or place == self.place:
            self._levels.pop()
        self._levels[-1].selected = next((n for n, row in enumerate(self.rows()) if row.place == place), 0)

    def back(self) -> bool:
        """False if there was no inner form to leave."""
        inner = len(self._levels) > 1
        if inner:
            self._levels.pop()
        return inner

    def press(self, key: str) -> bool:
        """False if the key is not the form's."""
        level = self._levels[-1]
        if key in MOVES_WITH_LETTERS:
            level.selected = moved(level.selected, key, len(self.rows()))
        elif key in ("home", "end"):
            level.selected = 0 if key == "home" else len(self.rows()) - 1
        elif key == "enter":
            self.open()
        elif key == "delete":
            self._remove()
        elif key.isdigit() and self.row.kind == "value" and not (self.row.field.choices or self.row.field.form):
            self._ask(self.row, key)
        else:
            return False
        return True

    def click(self, index: int) -> None:
        """The first click selects, and the second opens."""
        if self.keyboard.mode:
            return
        if index == self._levels[-1].selected:
            self.open()
        else:
            self._levels[-1].selected = index

    def open(self) -> None:
        row = self.row
        form = row.field.form
        if form and row.kind == "new_list":
            self.keyboard.mode = Question(
                self.keyboard, f"The {form.list_noun}'s name:", "", partial(self._new_list, row)
            )
        elif row.kind in ("add", "list") and row.field.name in self.adders:
            self.adders[row.field.name](row.place)
        elif form and row.kind == "add":
            ask_required(self.keyboard, form, {}, partial(self.add, row.place, form))
        elif form:
            self._levels.append(_Level(row.place, form))
        elif row.field.choices == ("yes", "no"):
            now = str(self._at(row.place) or self._inherited_text(row)).lower()
            self._change(Edit(row.place, "no" if now in ("yes", "y", "true", "on") else "yes"))
        elif row.field.choices:
            choices = {**{choice: choice for choice in row.field.choices}, "(leave it out)": None}
            items = [
                Item(text, "", ((text, ""),), partial(self._change, Edit(row.place, value)))
                for text, value in choices.items()
            ]
            self.keyboard.mode = Menu(self.keyboard, row.field.label, items)
        else:
            self._ask(row, self._text(row))

    def _new_list(self, row: FormRow, name: str) -> None:
        """It is written with its first entry."""
        self.adders[row.field.name]((*row.place, read_as("a name", label, name)))

    def add(self, place: Place, form: Form | None, entry: Data) -> None:
        """Add an entry to the list at a place and select it or, given its form, open it."""
        new = (*place, len(self._entries(place)))
        self._change(Edit(new, entry))
        self.select(new)
        if form:
            # The fields that were just asked for come first, so start below them.
            self._levels.append(_Level(new, form, min(len(form.required), len(form.fields) - 1)))

    def _remove(self) -> None:
        row = self.row
        if row.kind in ("add", "new_list") or (row.kind == "value" and self._at(row.place) is None):
            raise Refused("there is nothing here to take out")
        name = entry_name(self._at(row.place)) if row.kind == "entry" else row.place[-1]
        self._change(Edit(row.place, None))
        self.keyboard.say(f"Took out {name or 'the entry'}; undo brings it back.")

    def _ask(self, row: FormRow, text: str) -> None:
        def answer(typed: str) -> None:
            if typed != self._text(row):
                with_typed(row.field, typed, lambda data: self._change(Edit(row.place, data)))

        self.keyboard.mode = Question(
            self.keyboard, f"{row.field.label or row.field.name}:", row.field.about, answer, text
        )

    def _text(self, row: FormRow) -> str:
        return as_typed(row.field, self._at(row.place)) or self._inherited_text(row)

    def _inherited_text(self, row: FormRow) -> str:
        return as_typed(row.field, value_at(self.subject.inherited(row.place[:-1]), row.place[-1:]))

    def _line(self, row: FormRow) -> Line:
        value, form = self._at(row.place), row.field.form
        if form and row.kind == "new_list":
            return ((f"+ Add {with_article(form.list_noun)}", "accent"),)
        if form and row.kind == "list":
            return ((f"{form.list_noun.capitalize()}: {row.place[-1]}", "title"),)
        if form and row.kind == "add":
            to_list = f" to {row.place[-1]}" if form.list_noun else ""
            return ((f"+ Add {with_article(form.noun)}{to_list}", "accent"),)
        if form and row.kind == "entry":
            count = value_at(value, ("count",))
            name = (entry_name(value) or form.noun) + (f" ×{count}" if count else "")
            return (padded(name, _NAME_WIDTH - 1) + " ", "title"), (_in_brief(value), "dim")
        name, shown = padded(row.field.label or row.field.name, _NAME_WIDTH - 1) + " ", as_typed(row.field, value)
        if shown:
            return (name, ""), (shown, "title")
        return (name, ""), (self._inherited_text(row) or row.field.default, "dim")

    def sheet(self, wide: bool = False) -> Sheet:
        rows, level = self.rows(), self._levels[-1]
        inner = [entry_name(self._at(each.place)) or each.form.noun for each in self._levels[1:]]

        # A heading, or the index of a row.
        entries: list[str | int] = []
        for index, row in enumerate(rows):
            if row.field.group and (not index or row.field.group != rows[index - 1].field.group):
                entries.append(row.field.group)
            entries.append(index)

        def line(position: int) -> Line:
            entry = entries[position]
            return ((entry, "head"),) if isinstance(entry, str) else ((" ", ""), *self._line(rows[entry]))

        def click(position: int) -> None:
            if isinstance(entry := entries[position], int):
                self.click(entry)

        title, lines = " › ".join([self._title(), *inner][-2:]), LazyLines(len(entries), line)
        return Sheet(title, lambda _: lines, level.scroll, entries.index(level.selected), wide=wide, click=click)

    def note(self) -> NarrationLine:
        return NarrationLine(self.row.field.about, "dim")

    def hints(self) -> list[Hint]:
        row = self.row
        if row.kind in ("add", "new_list"):
            return [("enter", "add"), ("down", "next")]
        removal = [("delete", "take out")] if self._at(row.place) is not None else []
        return [("enter", "open" if row.field.form else "change"), ("down", "next"), *removal]
