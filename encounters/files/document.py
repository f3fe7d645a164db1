"""A YAML file as a tree of untyped text with line numbers, so that the schema alone gives the types."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import yaml
from msgspec import Struct
from yaml.reader import Reader

from encounters.dice.goods import Goods
from encounters.files.disk import read_bytes
from encounters.files.values import OneOf, ReadValue, keyword
from encounters.model import limits
from encounters.model.abilities import Condition
from encounters.model.errors import BadFile, closest, quoted, unknown
from encounters.model.text import unwrapped

T = TypeVar("T")
BLANKS = ("", "~", "null")
_CUT_SHORT = re.compile(r"[ \t]+(#(?:[^\s#].*|\s*[0-9]+\s*))$")
_THOUSANDS = re.compile(r"(?<=[0-9]),[0-9]{3}(?![0-9])")
LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# PyYAML may have been built without libyaml, and is then slower.
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Node(Struct, gc=False):
    """Text, a list or a mapping. A mapping's children are its keys and values in turn."""

    line: int
    text: str | None = None
    children: "list[Node]" = []
    mapping: bool = False
    # A comment after unquoted text that may have been meant as part of it, as in `Room #3`.
    cut_off: str = ""
    # Unquoted text inside [ ] or { }, which a comma ends.
    bare_in_brackets: bool = False
    before_colon: bool = False
    # How many values and levels it has, with aliases written out.
    size: int = 1
    depth: int = 0

    @property
    def blank(self) -> bool:
        return self.text in BLANKS


def _is_text(value: object) -> bool:
    return isinstance(value, str | tuple | list | Condition) or (isinstance(value, Goods) and value.kind == "item")


class BadValue(ValueError):
    """A mistake that shows only once several fields are read, with the line of the one to mend."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


class BadField(ValueError):
    """A mistake among the fields of one mapping, with the name of the one to mend."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class Nested(NamedTuple):
    """How to read a field that may hold a list or a mapping. On one line, as in a command, it is read by `line`.

    With `parts`, a form lists the fields of the mapping or, if there are `several`, of each in the list.
    """

    read: Callable[["Document", Node], Any]
    line: ReadValue | None = None
    parts: "Schema | None" = None
    several: bool = False
    # The parts that a new entry is asked for, each with an example.
    required: Mapping[str, str] = {}
    # A label and a note for each part that is not what its name means elsewhere.
    wording: Mapping[str, tuple[str, str]] = {}


class MayBeBlank(NamedTuple):
    """A field that counts as left out when it is blank. For most, a blank is a mistake."""

    read: ReadValue


# How each field of a mapping is read. With None, its value stays a node.
Schema = Mapping[str, ReadValue | Nested | MayBeBlank | None]


class Document:
    """One file's nodes, and the ways to read typed values from them. A mistake names its line."""

    def __init__(self, path: Path, root: Node, anchor_holders: frozenset[int] = frozenset()) -> None:
        self.path, self.root = path, root
        # Which of the root's children hold an anchor that is used elsewhere, by index.
        self._anchor_holders = anchor_holders

    def error(self, line: int, message: str) -> BadFile:
        return BadFile(f"{self.path}:{line}: {message}")

    def _split_at_comma(self, before: Node, key: Node) -> BadFile | None:
        """The mistake in `{notes: tall, thin}`, where YAML takes `thin` for a field with no value."""
        has_colon = key.before_colon or ":" in (key.text or "")
        if key.bare_in_brackets and before.bare_in_brackets and not has_colon:
            whole = quoted(f"{before.text}, {key.text}")
            return self.error(key.line, f"{quoted(key.text or '')} has no value; if {whole} is meant, put it in quotes")
        return None

    def pairs(self, node: Node, what: str, spell: Callable[[str], str] = keyword) -> dict[str, tuple[Node, Node]]:
        """A mapping's keys and values by name. Repeats are checked before merges are applied."""
        if node.blank:
            return {}
        if not node.mapping:
            hint = "; is a space missing after the colon?" if node.text and ":" in node.text else ""
            raise self.error(node.line, f'{what} needs "field: value" lines{hint}')
        own: dict[str, tuple[Node, Node]] = {}
        merged: dict[str, tuple[Node, Node]] = {}
        before = node
        for key, value in zip(node.children[::2], node.children[1::2], strict=True):
            if key.text is None:
                raise self.error(key.line, "a field's name must be plain text")
            if value.text == "" and (mistake := self._split_at_comma(before, key)):
                raise mistake
            if key.bare_in_brackets and value.text == "" and ":" in key.text:
                raise self.error(key.line, f"{quoted(key.text)} needs a space after its colon")
            before = value
            if key.text == "<<":
                is_list = not value.mapping and value.text is None
                # Of several sources, the first wins.
                for source in reversed(value.children) if is_list else [value]:
                    merged |= self.pairs(source, "a merge (<<)", spell)
            elif (name := spell(key.text)) in own:
                raise self.error(key.line, f"{quoted(key.text)} is repeated; it is also on line {own[name][0].line}")
            else:
                own[name] = key, value
        return merged | own

    def _holds_used_anchor(self, value: Node) -> bool:
        return any(child is value and index in self._anchor_holders for index, child in enumerate(self.root.children))

    def fields(
        self, node: Node, what: str, schema: Schema, foreign: Callable[[str], str] = lambda _: ""
    ) -> dict[str, Any]:
        """A mapping's values, typed by the schema. `foreign` may know where an unknown field belongs."""
        values: dict[str, Any] = {}
        for name, (key, value) in self.pairs(node, what).items():
            if name not in schema:
                if node is self.root and self._holds_used_anchor(value) and not closest(name, schema, 0.75):
                    continue  # A block that exists to be merged elsewhere.
                raise self.error(key.line, foreign(name) or unknown("field", key.text or "", schema))
            reader = schema[name]
            if isinstance(reader, MayBeBlank):
                if value.blank:
                    continue
                reader = reader.read
            if isinstance(reader, Nested):
                values[name] = reader.read(self, value)
            else:
                values[name] = value if reader is None else self.scalar(value, name, reader)
        return values

    def scalar(self, node: Node, field: str, reader: Callable[[str], T]) -> T:
        if node.text is None:
            raise self.error(node.line, f"{field} needs one value; put quotes around text with [ ] or {{ }}")
        try:
            value = reader(node.text)
        except ValueError as error:
            raise self.error(node.line, f"{field} {error}") from None
        if node.cut_off and _is_text(value) and not isinstance(reader, OneOf):
            whole = quoted(f"{node.text} {node.cut_off}")
            raise self.error(node.line, f"{field} is cut short at #; write {whole} in quotes, or # and a space")
        return value

    def checked(self, node: Node, field: str, read: Callable[[], T]) -> T:
        """What `read` gives. A ValueError from it becomes a mistake on the line to mend."""
        try:
            return read()
        except BadField as error:
            raise self.error(self.pairs(node, field)[error.field][0].line, f"{field} {error}") from None
        except ValueError as error:
            line = error.line if isinstance(error, BadValue) and error.line else node.line
            raise self.error(line, f"{field} {error}") from None

    def entries(self, node: Node | None, field: str) -> list[Node]:
        if node is None or node.blank:
            return []
        if node.mapping or node.text is not None:
            raise self.error(node.line, f'{field} needs a list, each entry starting with "- "')
        return node.children

    def one_or_several(self, node: Node, field: str) -> list[Node]:
        """A list, or one line that stands for it."""
        return [node] if node.text and not node.blank else self.entries(node, field)


def line_reader(reader: ReadValue | Nested | MayBeBlank | None) -> ReadValue | None:
    """How a field of a file is read in a command, if it can be."""
    if isinstance(reader, Nested):
        return reader.line
    return reader.read if isinstance(reader, MayBeBlank) else reader


def encoding_of(start: bytes) -> str:
    return "utf-16" if start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8"


def decode(data: bytes, name: object) -> str:
    """UTF-8, or UTF-16 with its byte-order mark, as text."""

    def error_after(text: str, why: str) -> BadFile:
        return BadFile(f"{name}:{len(LINE_BREAK.findall(text)) + 1}: {why}")

    encoding = encoding_of(data)
    not_text = "these bytes are not Unicode text; save the file as UTF-8"
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise error_after(data[: error.start].decode(encoding), not_text) from None
    if found := Reader.NON_PRINTABLE.search(text):
        why = not_text if found[0] == "\0" else f"holds the control character U+{ord(found[0]):04X}"
        raise error_after(text[: found.start()], why)
    return text


def _top_level_index(open_nodes: list[tuple[Node, str | None]]) -> int:
    """Which of the root's children is being read."""
    if len(open_nodes) < 2:
        return 0
    root, _ = open_nodes[1]
    return len(root.children)


class _Parser:
    """Builds the `root` node of a text, and explains the usual slips in typing YAML."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        # Text copied from a web page has no-break spaces, which YAML does not take for spaces.
        text = text.replace("\xa0", " ")
        self._lines = [*LINE_BREAK.split(text), ""]
        self.anchor_holders: set[int] = set()
        try:
            self.root = self._compose(yaml.parse(text, Loader=LOADER))
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None

    def error(self, line: int, message: str) -> BadFile:
        return BadFile(f"{self.path}:{line}: {message}")

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> BadFile:
        index = min(error.problem_mark.line if error.problem_mark else 0, len(self._lines) - 2)
        if "\t" in self._lines[index]:
            return self.error(index + 1, "a tab is not allowed here; indent with spaces")
        if self._lines[index].startswith("```"):
            return self.error(index + 1, "``` is Markdown, not YAML; delete this line")
        start = error.context_mark.line if error.context_mark else index
        context = f" ({error.context} from line {start + 1})" if start != index else ""
        advice = "check the indentation, and put quotes around text that holds : [ ] { } or starts with a sign"
        return self.error(index + 1, f"not YAML: {error.problem}{context}; {advice}")

    def _compose(self, events: Iterator[Any]) -> Node:
        # PyYAML's own composer knows neither comments nor the cost of aliases.
        top = Node(1)
        open_nodes: list[tuple[Node, str | None]] = [(top, None)]
        open_brackets = 0
        anchored: dict[str, tuple[Node, int]] = {}
        for event in events:
            kind, line, anchor = type(event), event.start_mark.line + 1, getattr(event, "anchor", None)
            if kind is yaml.ScalarEvent:
                node = Node(line, event.value)
                if event.tag and not event.tag.startswith("tag:yaml.org"):
                    raise self.error(line, "text that starts with ! needs quotes")
                if not event.style:
                    self._check_unquoted(node, event.end_mark.line, event.end_mark.column, open_brackets > 0)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                open_brackets += bool(event.flow_style)
                open_nodes.append((Node(line, mapping=kind is yaml.MappingStartEvent), anchor))
                if len(open_nodes) > limits.NESTING:
                    raise self.error(line, f"is nested more than {limits.NESTING} deep")
                continue
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                node, anchor = open_nodes.pop()
                open_brackets = max(0, open_brackets - 1)
            elif kind is yaml.AliasEvent:
                if anchor not in anchored:
                    raise self.error(line, f"*{anchor} names no anchor above it; put quotes around such text")
                node, holder = anchored[anchor]
                anchor = None
                if holder != _top_level_index(open_nodes):
                    self.anchor_holders.add(holder)
            else:
                continue
            if anchor:
                anchored[anchor] = node, _top_level_index(open_nodes)
            parent = open_nodes[-1][0]
            parent.children.append(node)
            parent.size += node.size
            if node.depth >= parent.depth:
                parent.depth = node.depth + 1
            if parent.size > limits.YAML_VALUES or parent.depth > limits.NESTING:
                most = f"{limits.YAML_VALUES:,} values or {limits.NESTING} levels"
                raise self.error(line, f"with its aliases written out, it has more than {most}")
        documents = [node for node in top.children if not node.blank]
        if len(documents) > 1:
            raise self.error(documents[1].line, "a second document starts here; keep one to a file")
        return documents[0] if documents else Node(1, "")

    def _check_unquoted(self, node: Node, end_line: int, column: int, in_brackets: bool) -> None:
        """Look around unquoted text for what YAML has cut from it."""
        text, line = node.text or "", self._lines[end_line]
        if "#" in line and (cut := _CUT_SHORT.match(line, column)):
            node.cut_off = cut[1].strip()
        node.bare_in_brackets = in_brackets
        node.before_colon = in_brackets and line[column:].lstrip().startswith(":")
        if in_brackets and line[column : column + 1] == ",":
            if _THOUSANDS.match(line, column):
                number = quoted(f"{text}{line[column : column + 4]}")
                raise self.error(node.line, f"{number} is split at its comma; drop the comma, or use quotes")
            if text.count("(") > text.count(")") or text.count("“") > text.count("”"):
                raise self.error(node.line, f'{quoted(text)} is cut at a comma; put straight quotes (") around it all')
        if not text.isascii():
            node.text = unwrapped(text)


def parse_document(path: Path, text: str) -> Document:
    """Text, as if it were what that file holds."""
    parser = _Parser(path, text)
    return Document(path, parser.root, frozenset(parser.anchor_holders))


def document_from(path: Path, data: bytes) -> Document:
    return parse_document(path, decode(data, path))


def read_document(path: Path) -> Document:
    return document_from(path, read_bytes(path, limits.YAML_BYTES))
