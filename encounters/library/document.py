"""A YAML file as a tree of untyped text with line numbers, so that the schema alone gives the types."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from encounters.dice.goods import Goods
from encounters.library.values import OneOf, ReadValue, keyword
from encounters.model.conditions import Condition
from encounters.model.errors import BadFile, closest, quoted, unknown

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
