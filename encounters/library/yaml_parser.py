"""From the bytes of a YAML file to a document. Only reading a file pays for importing this."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from yaml.reader import Reader

from encounters.library.document import Document, Node
from encounters.library.files import read_bytes
from encounters.model import limits
from encounters.model.errors import BadFile, quoted
from encounters.model.text import unwrapped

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


def read_document(path: Path) -> Document:
    return parse_document(path, decode(read_bytes(path, limits.YAML_BYTES), path))
