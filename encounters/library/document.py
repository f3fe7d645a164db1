"""A YAML file as a tree of untyped text with line numbers, so that the schema alone gives the types."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import yaml
from msgspec import Struct
from yaml.reader import Reader as UnicodeReader
from yaml.reader import ReaderError

from encounters.dice.goods import Goods
from encounters.library.files import read_bytes
from encounters.library.values import OneOf, Reader, keyword
from encounters.model import limits
from encounters.model.errors import BadFile, closest, quoted, unknown
from encounters.model.text import unwrapped

T = TypeVar("T")
_CUT_SHORT = re.compile(r"[ \t]+(#(?:[^\s#].*|\s*[0-9]+\s*))$")
# A blank number is a mistake; a blank one of these is just not given.
_MAY_BE_BLANK = ("on_defeat", "notes", "title", "stance", "segment", "extended", "theme", "dice")
_THOUSANDS = re.compile(r"(?<=[0-9]),[0-9]{3}(?![0-9])")
_BREAKS = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


class Node(Struct, gc=False):
    """Text, a list, or a mapping as keys and values by turns. `size` and `depth` count through aliases.

    Inside [ ] or { }, unquoted text is `loose`: a comma ends it. `column` is where it ends.
    """

    line: int
    text: str | None = None
    children: "list[Node]" = []
    mapping: bool = False
    cut_off: str = ""
    loose: bool = False
    column: int = 0
    size: int = 1
    depth: int = 0

    @property
    def blank(self) -> bool:
        return self.text in ("", "~", "null")


def decode(data: bytes, name: object) -> str:
    """UTF-8, or UTF-16 with its byte-order mark, as text."""
    try:
        return str(UnicodeReader(data).prefix(len(data))).removesuffix("\0").removeprefix("\ufeff")
    except ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        if error.encoding == "unicode" and error.character:
            raise BadFile(f"{name}:{line}: holds the control character U+{error.character:04X}") from None
        raise BadFile(f"{name}:{line}: these bytes are not Unicode text; save the file as UTF-8") from None


def _is_text(value: object) -> bool:
    return isinstance(value, str | tuple | list) or (isinstance(value, Goods) and value.kind == "item")


def _place(open_nodes: list[tuple[Node, str | None]]) -> int:
    return len(open_nodes[1][0].children) if open_nodes[1:] else 0


class Document:
    """One file, and the walker that types its nodes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Text copied from a web page has no-break spaces, which YAML does not take for spaces.
        text = decode(read_bytes(path, limits.YAML_BYTES), path).replace("\xa0", " ")
        self._lines = [*_BREAKS.split(text), ""]
        # The places, at the top level, of the values that hold an anchor used elsewhere.
        self._lenders: set[int] = set()
        try:
            self.root = self._compose(yaml.parse(text, Loader=yaml.CSafeLoader))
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
                    self._lenders.add(home)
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
        node.loose, node.column = loose, column
        if loose and line[column : column + 1] == ",":
            if _THOUSANDS.match(line, column):
                number = quoted(f"{text}{line[column : column + 4]}")
                raise self.error(node.line, f"{number} is split at its comma; drop the comma, or use quotes")
            if text.count("(") > text.count(")") or text.count("“") > text.count("”"):
                raise self.error(node.line, f'{quoted(text)} is cut at a comma; put straight quotes (") around it all')
        if not text.isascii():
            node.text = unwrapped(text)

    def _stray(self, before: Node, key: Node, value: Node) -> BadFile | None:
        """In { }, the text after a comma reads as a field with no colon."""
        rest = self._lines[key.line - 1][key.column :].lstrip()
        if key.loose and before.loose and value.text == "" and not rest.startswith(":") and ":" not in (key.text or ""):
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
            if value.text == "" and (stray := self._stray(before, key, value)):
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

    def fields(self, node: Node, what: str, schema: Mapping[str, Reader | None]) -> dict[str, Any]:
        """A mapping's values, typed by the schema. Where that says None, the value stays a node."""
        values: dict[str, Any] = {}
        lenders = {id(c) for i, c in enumerate(node.children) if i in self._lenders} if node is self.root else ()
        for name, (key, value) in self.pairs(node, what).items():
            if name not in schema:
                if id(value) in lenders and not closest(name, schema, 0.75):
                    continue  # A block that exists to be merged elsewhere.
                raise self.error(key.line, unknown("field", key.text or "", schema))
            if value.blank and name in _MAY_BE_BLANK:
                continue
            reader = schema[name]
            values[name] = value if reader is None else self.scalar(value, name, reader)
        return values

    def scalar(self, node: Node, field: str, reader: Callable[[str], T]) -> T:
        if node.text is None:
            raise self.error(node.line, f"{field} needs one value; put quotes around text with [ ] or {{ }}")
        value = self.checked(node, field, lambda: reader(node.text or ""))
        if node.cut_off and _is_text(value) and not isinstance(reader, OneOf):
            whole = quoted(f"{node.text} {node.cut_off}")
            raise self.error(node.line, f"{field} is cut short at #; write {whole} in quotes, or # and a space")
        return value

    def checked(self, node: Node, field: str, read: Callable[[], T]) -> T:
        try:
            return read()
        except ValueError as error:
            raise self.error(node.line, f"{field} {error}") from None

    def entries(self, node: Node | None, field: str) -> list[Node]:
        if node is None or node.blank:
            return []
        if node.mapping or node.text is not None:
            raise self.error(node.line, f'{field} needs a list, each entry starting with "- "')
        return node.children
