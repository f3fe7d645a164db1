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


class Node(Struct, gc=False):
    """Text, a list, or a mapping as keys and values by turns. `size` and `depth` count through aliases.

    Inside [ ] or { }, unquoted text is `loose`: a comma ends it. `colon` says that one follows it.
    """

    line: int
    text: str | None = None
    children: "list[Node]" = []
    mapping: bool = False
    cut_off: str = ""
    loose: bool = False
    colon: bool = False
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


class MayBeBlank(NamedTuple):
    """A blank number is a mistake; a blank one of these is just not given."""

    read: ReadValue


# How each field of a mapping is read. With None, its value stays a node.
Schema = Mapping[str, ReadValue | Nested | MayBeBlank | None]


class Document:
    """One file, and the walker that types its nodes."""

    def __init__(self, path: Path, root: Node, lenders: frozenset[int] = frozenset()) -> None:
        self.path, self.root = path, root
        # The places, at the top level, of the values that hold an anchor used elsewhere.
        self.lenders = lenders

    def error(self, line: int, message: str) -> BadFile:
        return BadFile(f"{self.path}:{line}: {message}")

    def _stray(self, before: Node, key: Node) -> BadFile | None:
        """In { }, the text after a comma reads as a field with no colon."""
        if key.loose and before.loose and not key.colon and ":" not in (key.text or ""):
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
            if value.text == "" and (stray := self._stray(before, key)):
                raise stray
            if key.loose and value.text == "" and ":" in key.text:
                raise self.error(key.line, f"{quoted(key.text)} needs a space after its colon")
            before = value
            if key.text == "<<":
                for source in [value] if value.mapping or value.text is not None else value.children[::-1]:
                    merged |= self.pairs(source, "a merge (<<)", spell)
            elif (name := spell(key.text)) in own:
                raise self.error(key.line, f"{quoted(key.text)} is repeated; it is also on line {own[name][0].line}")
            else:
                own[name] = key, value
        return merged | own

    def fields(
        self, node: Node, what: str, schema: Schema, foreign: Callable[[str], str] = lambda _: ""
    ) -> dict[str, Any]:
        """A mapping's values, typed by the schema. `foreign` may know where an unknown field belongs."""
        values: dict[str, Any] = {}
        lenders = {id(c) for i, c in enumerate(node.children) if i in self.lenders} if node is self.root else ()
        for name, (key, value) in self.pairs(node, what).items():
            if name not in schema:
                if id(value) in lenders and not closest(name, schema, 0.75):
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


_CUT_SHORT = re.compile(r"[ \t]+(#(?:[^\s#].*|\s*[0-9]+\s*))$")
_THOUSANDS = re.compile(r"(?<=[0-9]),[0-9]{3}(?![0-9])")
LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# PyYAML may have been built without libyaml, and is then slower.
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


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
        control = ord(found[0])
        raise error_after(
            text[: found.start()], f"holds the control character U+{control:04X}" if control else not_text
        )
    return text


def _place(open_nodes: list[tuple[Node, str | None]]) -> int:
    return len(open_nodes[1][0].children) if open_nodes[1:] else 0


class _Parser:
    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        # Text copied from a web page has no-break spaces, which YAML does not take for spaces.
        text = text.replace("\xa0", " ")
        self._lines = [*LINE_BREAK.split(text), ""]
        self.lenders: set[int] = set()
        try:
            self.root = self._compose(yaml.parse(text, Loader=LOADER))
        except yaml.MarkedYAMLError as error:
            raise self._syntax(error) from None

    def error(self, line: int, message: str) -> BadFile:
        return BadFile(f"{self.path}:{line}: {message}")

    def _syntax(self, error: yaml.MarkedYAMLError) -> BadFile:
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
        flowing = 0
        anchored: dict[str, tuple[Node, int]] = {}
        for event in events:
            kind, line, anchor = type(event), event.start_mark.line + 1, getattr(event, "anchor", None)
            if kind is yaml.ScalarEvent:
                node = Node(line, event.value)
                if event.tag and not event.tag.startswith("tag:yaml.org"):
                    raise self.error(line, "text that starts with ! needs quotes")
                if not event.style:
                    self._plain(node, event.end_mark.line, event.end_mark.column, flowing > 0)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                flowing += bool(event.flow_style)
                open_nodes.append((Node(line, mapping=kind is yaml.MappingStartEvent), anchor))
                if len(open_nodes) > limits.NESTING:
                    raise self.error(line, f"is nested more than {limits.NESTING} deep")
                continue
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                node, anchor = open_nodes.pop()
                flowing = max(0, flowing - 1)
            elif kind is yaml.AliasEvent:
                if anchor not in anchored:
                    raise self.error(line, f"*{anchor} names no anchor above it; put quotes around such text")
                (node, home), anchor = anchored[anchor], None
                if home != _place(open_nodes):
                    self.lenders.add(home)
            else:
                continue
            if anchor:
                anchored[anchor] = node, _place(open_nodes)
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

    def _plain(self, node: Node, end_line: int, column: int, loose: bool) -> None:
        """Look around unquoted text for what YAML has cut from it."""
        text, line = node.text or "", self._lines[end_line]
        if "#" in line and (cut := _CUT_SHORT.match(line, column)):
            node.cut_off = cut[1].strip()
        node.loose = loose
        node.colon = loose and line[column:].lstrip().startswith(":")
        if loose and line[column : column + 1] == ",":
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
    return Document(path, parser.root, frozenset(parser.lenders))


def document_from(path: Path, data: bytes) -> Document:
    return parse_document(path, decode(data, path))


def read_document(path: Path) -> Document:
    return document_from(path, read_bytes(path, limits.YAML_BYTES))
