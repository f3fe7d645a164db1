"""Drive a full-screen program through a real pseudo-terminal, as a typist would.

Needs `pyte`. Times are taken when the bytes arrive and the screen is emulated
afterwards, so the emulator's own cost is not part of any figure.

    with Terminal(["gmscreen", "play", "ambush"]) as term:
        print("first frame", term.wait_for("Roster"))
        print("key to paint", term.press("n", until="Magic"))
        print(term.text)
"""

from __future__ import annotations

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
import time
from collections.abc import Callable, Mapping, Sequence

import pyte

Expected = str | Callable[[str], bool]
QUIET_S = 0.03


class Terminal:
    """One program, running in a terminal of its own."""

    def __init__(
        self,
        command: Sequence[str],
        size: tuple[int, int] = (120, 40),
        env: Mapping[str, str] | None = None,
        cwd: str | None = None,
    ) -> None:
        columns, rows = size
        self.raw = bytearray()
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self._fd, child_fd = pty.openpty()
        fcntl.ioctl(child_fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
        terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        self._since = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=child_fd,
            stdout=child_fd,
            stderr=child_fd,
            cwd=cwd,
            env=inherited | terminal | dict(env or {}),
            start_new_session=True,
        )
        os.close(child_fd)

    def __enter__(self) -> Terminal:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        os.close(self._fd)

    @property
    def text(self) -> str:
        """The screen, as last read."""
        return "\n".join(line.rstrip() for line in self._screen.display)

    @property
    def screen(self) -> pyte.Screen:
        """The emulated screen, with its colours."""
        return self._screen

    @property
    def modes(self) -> int:
        """The terminal's local modes, such as `termios.ECHO`."""
        return termios.tcgetattr(self._fd)[3]

    def resize(self, columns: int, rows: int) -> None:
        """Change the terminal's size and restart the clock."""
        self._screen.resize(rows, columns)
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self._since = time.perf_counter()
        self.process.send_signal(signal.SIGWINCH)

    def hang_up(self) -> None:
        """Close the terminal under the program."""
        os.close(self._fd)
        self._fd = os.open(os.devnull, os.O_RDWR)

    def send(self, keys: str) -> None:
        """Type `keys` in one burst and restart the clock."""
        self._since = time.perf_counter()
        os.write(self._fd, keys.encode())

    def wait_for(self, expected: Expected, timeout: float = 10) -> float:
        """Seconds from launch, or from the last `send`, until the screen showed `expected`."""
        holds = expected if callable(expected) else lambda text: expected in text
        deadline = time.perf_counter() + timeout
        while time.perf_counter() < deadline:
            seen_at = None
            for arrived, chunk in self._read_until_quiet(deadline):
                self._feed(chunk)
                if seen_at is None and holds(self.text):
                    seen_at = arrived
            if seen_at is not None:
                return seen_at - self._since
        raise TimeoutError(f"never showed {expected!r}; the screen is:\n{self.text}")

    def press(self, keys: str, until: Expected, timeout: float = 10) -> float:
        """Type `keys`; seconds until the screen showed `until`."""
        self.send(keys)
        return self.wait_for(until, timeout)

    def last_change(self, timeout: float = 60) -> float:
        """Seconds from the last `send` until the program had answered it and fallen quiet."""
        deadline, chunks = time.perf_counter() + timeout, []
        while not chunks and time.perf_counter() < deadline:
            chunks = self._read_until_quiet(deadline)
        for _, chunk in chunks:
            self._feed(chunk)
        return chunks[-1][0] - self._since

    def changes_within(self, seconds: float) -> list[tuple[float, str]]:
        """Each piece of output in that time: the seconds from the last `send`, and the screen that it left."""
        deadline, chunks, changes = time.perf_counter() + seconds, [], []
        while time.perf_counter() < deadline:
            chunks += self._read_until_quiet(deadline)
        for arrived, chunk in chunks:
            self._feed(chunk)
            changes.append((arrived - self._since, self.text))
        return changes

    def settle(self, seconds: float = 0.3) -> str:
        """Read for `seconds`, then return the screen."""
        deadline = time.perf_counter() + seconds
        while time.perf_counter() < deadline:
            for _, chunk in self._read_until_quiet(deadline):
                self._feed(chunk)
        return self.text

    def kill(self) -> None:
        """End the program as a crash would, with no chance to tidy up."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def _feed(self, chunk: bytes) -> None:
        self.raw += chunk
        self._stream.feed(chunk)

    def _read_until_quiet(self, deadline: float) -> list[tuple[float, bytes]]:
        chunks = []
        while time.perf_counter() < deadline and select.select([self._fd], [], [], QUIET_S)[0]:
            try:
                chunk = os.read(self._fd, 1 << 16)
            except OSError:  # the program closed its terminal
                time.sleep(QUIET_S)
                break
            chunks.append((time.perf_counter(), chunk))
        return chunks
