"""What a terminal would show after all that Textual wrote, to set against what the widgets hold."""

import pyte

# Wrapping is off, as Textual's driver sets it.
_NO_WRAP = "\x1b[?7l"


def _cells(screen):
    return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]


class Painted:
    def __init__(self, gm):
        self.gm, self.screen = gm, pyte.Screen(*gm.size)

    def frames(self):
        """The terminal's rows after each frame that was written since the last call."""
        width, height = self.gm.size
        self.screen.resize(height, width)
        frames = []
        while self.gm.written:
            # A terminal's driver adds the carriage return.
            pyte.Stream(self.screen).feed(_NO_WRAP + self.gm.written.pop(0).replace("\n", "\r\n"))
            frames.append(tuple(self.screen.display))
        return frames

    def check(self):
        strips, console = self.gm.strips, self.gm.app.console
        self.gm.written[:] = ["".join(self.gm.written)]
        self.frames()
        expected = pyte.Screen(*self.gm.size)
        lines = [f"\x1b[{y};1H{strip.render(console)}" for y, strip in enumerate(strips, 1)]
        pyte.Stream(expected).feed(_NO_WRAP + "".join(lines))
        assert self.screen.display == expected.display
        assert _cells(self.screen) == _cells(expected)
