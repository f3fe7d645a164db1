"""Making an edit in YAML text, so that every other character stays as the GM wrote it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import yaml

from encounters.files.document import LINE_BREAK, LOADER
from encounters.files.editing.data import Data, Edit, Place, meaning, smallest_edits, spelling, value_at, with_edit
from encounters.files.values import keyword
from encounters.model.errors import Refused

# Text needs no quotes if it is plain, and has nothing unsafe in it.
_PLAIN = re.compile(r"(?:[\w+(¤]|-\w)[^\s]*(?: [^\s#][^\s]*)*")
_UNSAFE = re.compile(r":$|: |^null$")
_UNSAFE_IN_BRACKETS = re.compile(r"[][{},:?(“]")
_COLON = re.compile(r"\s*:")
_DASH = re.compile(r"[ \xa0]*-(?!\S)")
# What may follow an entry in brackets on its line: a comma, which is captured, and a comment.
_REST_OF_ENTRY = re.compile(r"[ \t]*(,?)[ \t]*(?:#.*)?")


def _scalar(text: str, in_brackets: bool) -> str:
    unsafe = _UNSAFE.search(text) or (in_brackets and _UNSAFE_IN_BRACKETS.search(text))
    if _PLAIN.fullmatch(text) and text.isprintable() and not unsafe:
        return text
    return yaml.dump(text, default_style='"', allow_unicode=True, width=2**30).strip()


def inline(data: Data, in_brackets: bool = False) -> str:
    """A value as one line of YAML, which reads back as the same text."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{_scalar(field, True)}: {inline(value, True)}" for field, value in data.items()) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(inline(value, True) for value in data) + "]"
    return _scalar(data, in_brackets)


def takes_lines(data: Data) -> bool:
    """Whether it is a list of mappings, which reads best with an entry to a line."""
    return isinstance(data, list) and any(isinstance(entry, dict) for entry in data)


def _field_lines(field: str, data: Data) -> list[str]:
    if not takes_lines(data):
        return [f"{inline(field)}: {inline(data)}"]
    return [f"{inline(field)}:", *_list_lines(data)]


def _list_lines(entries: list[Data]) -> list[str]:
    """A list, indented to stand under its field."""
    return [f"  {line}" for entry in entries for line in _entry_lines(entry, spread=True)]


def _entry_lines(data: Data, spread: bool) -> list[str]:
    """An entry of a list. One that is `spread` has a line for each field, which leaves room to grow."""
    if not (spread and isinstance(data, dict) and data):
        return [f"- {inline(data)}"]
    first, *others = [line for field, value in data.items() for line in _field_lines(field, value)]
    return [f"- {first}", *(f"  {line}" for line in others)]


@dataclass
class Span:
    """A value, from `start` to just after its last character. A mapping's children are its keys and values in turn.

    A `flow` one is in brackets. An alias has the `data` of its anchor, and no children.
    """

    start: int
    end: int
    data: Data
    children: "list[Span]" = field(default_factory=list)
    flow: bool = False
    alias: bool = False
    style: str = ""

    @property
    def is_block(self) -> bool:
        """Whether it is a list or a mapping that is laid out in lines."""
        return bool(self.children) and not self.flow

    def texts(self) -> "Iterator[Span]":
        for child in self.children:
            yield from child.texts()
        if isinstance(self.data, str):
            yield self


def _fields(children: list[Span]) -> dict[str, Data]:
    """A mapping's data, with whatever it merges (<<) from others."""
    own = {str(key.data): value.data for key, value in zip(children[::2], children[1::2], strict=True)}
    merged = own.pop("<<", [])
    for source in merged if isinstance(merged, list) else [merged]:
        if isinstance(source, dict):
            for name, value in source.items():
                own.setdefault(spelling(own, name), value)
    return own


def spans_of(text: str) -> Span:
    """The value of a whole text, which the reader has found to be within its limits."""
    line_starts = [0, *(found.end() for found in LINE_BREAK.finditer(text)), len(text)]
    top = Span(0, 0, [])
    # The lists and mappings that have begun and not ended, each with its anchor.
    opened: list[tuple[Span, str | None]] = [(top, None)]
    anchored: dict[str, Data] = {}
    events: Iterator[Any] = yaml.parse(text.replace("\xa0", " "), Loader=LOADER)
    for event in events:
        start, end = (line_starts[mark.line] + mark.column for mark in (event.start_mark, event.end_mark))
        anchor = getattr(event, "anchor", None)
        if isinstance(event, yaml.CollectionStartEvent):
            empty: Data = {} if isinstance(event, yaml.MappingStartEvent) else []
            opened.append((Span(start, end, empty, flow=bool(event.flow_style)), anchor))
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            span, anchor = opened.pop()
            span.end = end if span.flow else span.children[-1].end
            span.data = _fields(span.children) if span.data == {} else [child.data for child in span.children]
        elif isinstance(event, yaml.ScalarEvent):
            span = Span(start, start + len(text[start:end].rstrip()), event.value, style=event.style or "")
        elif isinstance(event, yaml.AliasEvent):
            if anchor not in anchored:
                raise yaml.YAMLError("an alias has lost its anchor")
            span, anchor = Span(start, end, anchored[anchor], alias=True), None
        else:
            continue
        if anchor:
            anchored[anchor] = span.data
        opened[-1][0].children.append(span)
    return next((span for span in top.children if span.data != ""), Span(len(text), len(text), ""))


class _Text:
    """YAML text. Each public method makes one change, and gives the new text."""

    def __init__(self, text: str) -> None:
        self.text = text
        found = re.search("\r\n|[\r\n]", text)
        self._break = found[0] if found else "\n"

    def _line_start(self, position: int) -> int:
        return max(self.text.rfind(mark, 0, position) for mark in "\r\n") + 1

    def _line_end(self, position: int) -> int:
        found = LINE_BREAK.search(self.text, position)
        return found.start() if found else len(self.text)

    def _next_line(self, position: int) -> int:
        found = LINE_BREAK.search(self.text, position)
        return found.end() if found else len(self.text)

    def _column(self, position: int) -> int:
        return position - self._line_start(position)

    def _starts_line(self, position: int) -> bool:
        return not self.text[self._line_start(position) : position].strip()

    def _dash_of(self, entry: Span) -> int:
        """Where the dash of a list's entry is, which may be on an earlier line."""
        start = self._line_start(entry.start)
        while not (found := _DASH.match(self.text, start)) and start:
            start = self._line_start(start - 1)
        return found.end() - 1 if found else entry.start

    def _splice(self, start: int, end: int, new: str) -> str:
        return self.text[:start] + new + self.text[end:]

    def _with_lines_after(self, position: int, column: int, lines: Iterable[str]) -> str:
        end = self._line_end(position)
        return self._splice(end, end, "".join(self._break + " " * column + line for line in lines))

    def _without_lines(self, start: int, value: Span) -> str:
        """Lines that are blank or hold only a comment stay, even among those that go."""
        position = first = self._line_start(start)
        last, comments = self._next_line(value.end), ""
        while position < last:
            line = self.text[position : self._next_line(position)]
            blank_or_comment = line.lstrip()[:1] in ("", "#")
            if blank_or_comment and not any(text.start < position < text.end for text in value.texts()):
                comments += line
            position += len(line)
        return self._splice(first, last, comments)

    def replaced(self, parent: Span, key: Span | None, old: Span, data: Data) -> str:
        """With no `key`, the old value is an entry of a list."""
        new = inline(data, parent.flow)
        if old.style in ("|", ">"):
            header = self.text[old.start : self._line_end(old.start)]
            comment = re.search(r"\s+#.*", header)
            return self._splice(old.start, old.end, new + (comment[0] if comment else ""))
        left_blank = old.data == "" and not old.style
        if key and (old.is_block or left_blank):
            return self._put_after_key(parent, key, old, data)
        if old.is_block:
            dash = self._dash_of(old)
            start = self._line_start(dash)
            line = f"{self.text[start:dash]}- {new}{self._break}"
            return _Text(self._without_lines(dash, old))._splice(start, start, line)
        return self._splice(old.start, old.end, new if old.start < old.end else f" {new}")

    def _put_after_key(self, parent: Span, key: Span, old: Span, data: Data) -> str:
        """Give a new value to a field that has none on its own line."""
        new = inline(data, parent.flow)
        colon = _COLON.match(self.text, key.end)
        if not colon:
            return self._splice(key.end, key.end, f": {new}")
        emptied = _Text(self._without_lines(old.children[0].start, old)) if old.is_block else self
        if takes_lines(data) and not parent.flow:
            return emptied._with_lines_after(colon.end(), self._column(key.start), _list_lines(data))
        return emptied._splice(colon.end(), colon.end(), f" {new}")

    def added(self, parent: Span, step: str | int, data: Data) -> str:
        """Add an entry to the end of a list, or a field to the end of a mapping."""
        if parent.flow and isinstance(step, int):
            return self._added_in_brackets(parent, parent.children[-1:], inline(data, in_brackets=True))
        if parent.flow:
            field_without_braces = inline({step: data})[1:-1]
            return self._added_in_brackets(parent, parent.children[-2:], field_without_braces)
        last = parent.children[-1]
        if isinstance(step, int):
            column, lines = self._column(self._dash_of(last)), _entry_lines(data, spread=not last.flow)
        else:
            last_key = parent.children[-2]
            column, lines = self._column(last_key.start), _field_lines(step, data)
        return self._with_lines_after(last.end, column, lines)

    def _added_in_brackets(self, parent: Span, last: Sequence[Span], new: str) -> str:
        """`last` is the last entry, or the last key and value. If it has a line to itself, so does the new one."""
        if not last:
            return self._splice(parent.end - 1, parent.end - 1, new)
        start, end = last[0].start, last[-1].end
        rest = _REST_OF_ENTRY.fullmatch(self.text, end, self._line_end(end))
        if not (rest and self._starts_line(start)):
            return self._splice(end, end, f", {new}")
        comma = rest[1]
        longer = self._with_lines_after(end, self._column(start), [new + comma])
        return longer if comma else f"{longer[:end]},{longer[end:]}"

    def removed(self, parent: Span, key: Span | None, old: Span) -> str:
        if parent.flow:
            return self._removed_from_brackets((key or old).start, old)
        start = key.start if key else self._dash_of(old)
        if self._starts_line(start):
            return self._without_lines(start, old)
        # It shares a line with its entry's dash, which the next field takes over if that comes straight after.
        line_start, rest = self._line_start(start), self._without_lines(start, old)
        dash = self.text[line_start:start]
        next_field = re.compile(rf"[^\S\r\n]{{{len(dash)}}}[^#\s]")
        if next_field.match(rest, line_start):
            return rest[:line_start] + dash + rest[start:]
        return rest[:line_start] + dash.rstrip() + self._break + rest[line_start:]

    def _removed_from_brackets(self, start: int, old: Span) -> str:
        if self._starts_line(start) and _REST_OF_ENTRY.fullmatch(self.text, old.end, self._line_end(old.end)):
            return self._without_lines(start, old)
        if comma := re.compile(r"[ \t]*,(?:[ \t]*(?=[^\s#]))?").match(self.text, old.end):
            return self._splice(start, comma.end(), "")
        before = self.text[:start].rstrip(" \t")
        return self._splice(len(before) - 1 if before.endswith(",") else start, old.end, "")

    def with_first_values(self, data: Data) -> str:
        """For a file that holds at most comments."""
        if isinstance(data, dict):
            lines = [line for field, value in data.items() for line in _field_lines(field, value)]
        else:
            lines = [line for entry in data for line in _entry_lines(entry, spread=True)]
        lead = "" if self._starts_line(len(self.text)) else self._break
        return self.text + lead + "".join(line + self._break for line in lines)


def _child(parent: Span, step: str | int) -> tuple[Span | None, Span | None]:
    """The key and the value at a step. A list has no keys, and what is not written there has neither."""
    if isinstance(step, int):
        return None, parent.children[step] if step < len(parent.children) else None
    pairs = zip(parent.children[::2], parent.children[1::2], strict=True)
    return next((pair for pair in pairs if keyword(str(pair[0].data)) == keyword(step)), (None, None))


def _can_hold(span: Span, step: str | int) -> bool:
    return isinstance(span.data, list if isinstance(step, int) else dict) and not span.alias


def _spliced(text: _Text, parent: Span, place: Place, new: Data) -> str:
    """`new` is what the parent is to hold. Whatever comes by an alias or a merge is written out where it changes."""
    step, below = place[0], place[1:]
    key, old = _child(parent, step)
    if old and below and _can_hold(old, below[0]):
        return _spliced(text, old, below, _part(new, step))
    is_removal = len(new) < len(parent.data)
    if is_removal:
        return text.removed(parent, key, old) if old else text.text
    if old:
        return text.replaced(parent, key, old, _part(new, step))
    return text.added(parent, step, _part(new, step))


def _part(data: Data, step: str | int) -> Data:
    part = value_at(data, (step,))
    return "" if part is None else part


def data_of(text: str) -> Data:
    return spans_of(text).data


def _edited_once(text: str, edit: Edit) -> str:
    root = spans_of(text)
    wanted = with_edit(root.data, edit)
    if edit.place and _can_hold(root, edit.place[0]):
        new = _spliced(_Text(text), root, edit.place, wanted)
    else:
        new = _Text(text).with_first_values(wanted)
    with suppress(yaml.YAMLError):
        if meaning(data_of(new)) == meaning(wanted):
            return new
    field = next((step for step in reversed(edit.place) if isinstance(step, str)), "that")
    cause = "it is tied to another part of the file by & and *" if re.search(r"\*\w", text) else "of how it is laid out"
    raise Refused(f"{field} cannot be changed from here, because {cause}; change it in an editor")


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text after some edits. Each is read back, and refused if anything else has changed."""
    for place, value in edits:
        for edit in smallest_edits(place, value_at(data_of(text), place), value):
            text = _edited_once(text, edit)
    return text
