"""What a terminal would show after all that the painter wrote, to set against what Textual itself would draw."""

import pyte


def _cells(screen):
    return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]


class Painted:
    def __init__(self, gm):
        self.gm, self.screen = gm, pyte.Screen(*gm.size)

    def _write(self, screen, text):
        # Wrapping is off, as Textual's driver sets it.
        pyte.Stream(screen).feed(f"\x1b[?7l{text}")

    def check(self):
        gm = self.gm
        strips, (width, height) = gm.strips, gm.size
        self.screen.resize(height, width)
        while gm.written:
            self._write(self.screen, gm.written.pop(0).render_segments(gm.app.console))
        expected = pyte.Screen(width, height)
        self._write(expected, "".join(f"\x1b[{y};1H{s.render(gm.app.console)}" for y, s in enumerate(strips, 1)))
        assert self.screen.display == expected.display
        assert _cells(self.screen) == _cells(expected)
