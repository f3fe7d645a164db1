"""The program as a user meets it, in this process: the command line, and the screen as text."""

import asyncio
import gc
import io
import json
import re
from contextlib import AsyncExitStack, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import ClassVar
from unittest.mock import patch

from textual import events
from textual.drivers.headless_driver import HeadlessDriver
from textual.strip import Strip

from encounters.campaign.folder import Folder
from tests.support import ROOT
from tui import cli
from tui.app import GmScreen
from tui.config import Config
from tui.controllers.navigator import Navigator
from tui.input.keymap import actions_of
from tui.screens.base import messages_handled
from tui.text.lines import cells

ACTIONS = actions_of("segments")


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def gmscreen(*arguments, stdin=""):
    out, err = io.StringIO(), io.StringIO()
    given = io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode())))
    argv = ["gmscreen", *map(str, arguments)]
    with patch("sys.argv", argv), patch("sys.stdin", given), redirect_stdout(out), redirect_stderr(err):
        try:
            cli.main()
        except SystemExit as stop:
            status = stop.code or 0
    gc.enable()
    return Ran(status, out.getvalue(), err.getvalue())


def keys_in(typed):
    """`d c 7 Enter` is written "dc7<enter>"."""
    return [named or ("space" if key == " " else key) for named, key in re.findall(r"<([a-z+0-9]{2,})>|(.)", typed)]


def mouse(kind, x, y):
    return kind(None, x, y, 0, 0, 1, False, False, False)


class _RecordedApp(GmScreen):
    """The app, with each frame that it writes put in a list. It leaves the process and the real terminal alone."""

    CSS_PATH = ROOT / "tui" / "app.tcss"

    def __init__(self, navigator, written):
        class Recorder(HeadlessDriver):
            is_headless = False
            frame = ""

            def write(self, data):
                # Setting the shape of the pointer is no frame.
                if not data.startswith("\x1b]22;"):
                    self.frame += data

            def flush(self):
                # On Windows, Textual writes a large frame in several pieces.
                if self.frame:
                    written.append(self.frame)
                self.frame = ""

        super().__init__(navigator)
        self.driver_class = Recorder

    def on_ready(self, event):
        event.prevent_default()

    def say_at_once(self, words):
        pass

    async def settle(self):
        """Wait until all that has happened is on the screen."""
        await messages_handled(self)
        await messages_handled(self)
        await self.shown.frame_drawn()

    async def strips(self):
        """The screen's lines, made from its widgets' own: each is laid over its parent."""
        lines = [Strip.blank(self.size.width)] * self.size.height
        for widget in self.screen.walk_children(with_self=True):
            place = self.screen.find_widget(widget) if widget.is_on_screen else None
            if place and (seen := place.visible_region):
                for y, strip in enumerate(widget.render_lines(seen.translate(-place.region.offset)), seen.y):
                    lines[y] = Strip.join([lines[y].crop(0, seen.x), strip, lines[y].crop(seen.right)])
        return lines


class Gm:
    """Someone at the keyboard. The real app runs under Textual's pilot, from the first time that they look at it."""

    running: ClassVar[list["Gm"]] = []

    def __init__(self, size=(120, 36), config=None, forecasts=False):
        self.size, self.editor, self.clock = size, None, 0
        self.navigator = Navigator(Folder(), config or Config())
        self.navigator.host, self.navigator.edit = self, lambda path: self.editor(path)
        self.app = None
        # Whether each key waits for the work that it starts in the background.
        self.patient = True
        self.written = []
        if not forecasts:
            # Files are still read for the home screen's preview, but no process is started.
            self.navigator.forecaster.start = self._read_only

    def _read_only(self, job):
        if callable(job):
            job()
            self.navigator.wake()

    def wake(self):
        pass

    def say_at_once(self, words):
        pass

    def _start(self):
        self._runner, self._stack = asyncio.Runner(), AsyncExitStack()
        self.app = _RecordedApp(self.navigator, self.written)
        running = self.app.run_test(headless=False, size=self.size)
        self.pilot = self._runner.run(self._stack.enter_async_context(running))
        Gm.running.append(self)

    def stop(self):
        Gm.running.remove(self)
        with self._runner:
            self._runner.run(self._stack.aclose())

    def run(self, awaitable):
        async def wait():
            return await asyncio.wait_for(awaitable, 20)

        result = self._runner.run(wait())
        if self.app.return_code:
            # This raises the bug that stopped the app.
            self.stop()
        return result

    def look(self):
        """Let the screen catch up."""
        if not self.app:
            self._start()
        if not self.navigator.finished:
            self.send()
        return self

    def type(self, typed):
        """Each call is one quick run of keys, after a pause."""
        self.clock += 1
        for key in keys_in(typed):
            self.navigator.press(key, self.clock)
            self.navigator.background.hand_over(wait=self.patient)
        return self

    def send(self, *sent):
        """Hand events to the app, as its driver would."""

        async def post():
            self.app.wake()
            for event in sent:
                self.app.post_message(event)
            await self.app.settle()

        self.run(post())
        return self

    def resize(self, size):
        self.look().run(self.pilot.resize_terminal(*size))
        self.size = size
        return self

    def place_of(self, words):
        y, row = next((y, row) for y, row in enumerate(self.rows) if words in row)
        return cells(row[: row.index(words)]), y

    def click(self, words):
        return self.click_at(*self.place_of(words))

    def click_at(self, x, y):
        return self.send(mouse(events.MouseDown, x, y), mouse(events.MouseUp, x, y))

    def wheel(self, x, y, turn):
        return self.send(mouse(events.MouseScrollDown if turn > 0 else events.MouseScrollUp, x, y))

    @property
    def strips(self):
        return self.look().run(self.app.strips())

    @property
    def rows(self):
        rows = [strip.text for strip in self.strips]
        assert {cells(row) for row in rows} == {self.size[0]}
        return rows

    @property
    def text(self):
        return "\n".join(self.rows).replace("\xa0", " ")

    @property
    def session(self):
        return self.navigator.controller.session

    @property
    def commands(self):
        return [step.command for step in self.session.history.steps]


def playing(encounter, *lines, **options):
    gm = Gm(**options)
    gm.navigator.begin(gm.navigator.folder.find(str(encounter)))
    for line in lines:
        gm.session.do(line)
    return gm
