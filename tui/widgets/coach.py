"""A lesson's instruction, and the keys that it waits for."""

from tui.input.mode import Coaching
from tui.text.lines import BLANK, Line, apart, clipped, joined, wrap
from tui.widgets.lines_view import LinesView


class Coach(LinesView[Coaching]):
    def draw(self, coaching: Coaching, width: int, height: int) -> list[Line]:
        self.title = ((f" {coaching.title} ", "head"),)
        words = tuple((text, "key" if is_key else "") for text, is_key in coaching.parts)
        if not coaching.keys:
            return list(wrap(words, width))
        keys: list[Line] = []
        for index, key in enumerate(coaching.keys):
            role = "dim" if index < coaching.typed else "acting" if index == coaching.typed else "key"
            keys.append(((f" {key} ", role),))
        leave: Line = ("Esc", "key"), (" leaves the lesson", "dim")
        said = [*clipped(wrap(words, width), height - 1), BLANK][: height - 1]
        return [*said, apart((("Type ", "title"), *joined(keys, ("", ""))), leave, width)]
