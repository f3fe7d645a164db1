"""Where each value of a YAML text lies."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from encounters.library.editing.data import Data, spelling
from encounters.library.yaml_parser import LINE_BREAK, LOADER


@dataclass
class Span:
    """A value, from `start` to just after its last character. A mapping's children are keys and values by turns.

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
    own = {str(key.data): value.data for key, value in zip(children[::2], children[1::2], strict=True)}
    merged = own.pop("<<", [])
    for source in merged if isinstance(merged, list) else [merged]:
        for name, value in source.items() if isinstance(source, dict) else ():
            own.setdefault(spelling(own, name), value)
    return own


def spans_of(text: str) -> Span:
    """The value of a whole text, which the reader has found to be within its limits."""
    line_starts = [0, *(found.end() for found in LINE_BREAK.finditer(text)), len(text)]
    top = Span(0, 0, [])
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
