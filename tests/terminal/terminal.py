"""A real program on a real pseudo-terminal, with its screen kept by pyte."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress

import pyte

CRAWLTRACKER = [sys.executable, "-m", "crawltracker"]
RESTORED = b"\x1b[?1049l"


class Terminal:
    def __init__(self, command, size=(120, 36), env=None, before=lambda: None, cwd=None):
        self.master, self._slave = os.openpty()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self.output, self._fed = bytearray(), 0
        self.resize(*size)
        self._modes = termios.tcgetattr(self._slave)

        def take_the_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            before()

        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES", "NO_COLOR")}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | (env or {}),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=take_the_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        for descriptor in filter(None, (self.master, self._slave)):
            os.close(descriptor)
        self.master = self._slave = None

    def resize(self, width, height):
        self._screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def send(self, keys):
        os.write(self.master, keys.encode())

    def read(self, timeout):
        """Whether anything came."""
        with suppress(OSError):
            if select.select([self.master], [], [], timeout)[0]:
                self.output += os.read(self.master, 1 << 16)
                return True
        return False

    @property
    def cells(self):
        """Each row's characters, with their colours."""
        assert self.text  # Reading it brings the screen up to date.
        return [[self._screen.buffer[y][x] for x in range(self._screen.columns)] for y in range(self._screen.lines)]

    def settle(self, quiet=0.05):
        """Read until nothing more comes, and give the time at which the last of it did."""
        last = time.perf_counter()
        while self.read(quiet):
            last = time.perf_counter()
        return last

    @property
    def text(self):
        self._stream.feed(bytes(self.output[self._fed :]))
        self._fed = len(self.output)
        return "\n".join(self._screen.display)

    def _until(self, done, what):
        deadline = time.monotonic() + 30
        while not done():
            ended = self.process.poll() is not None
            came = self.read(0.05)
            assert came or not ended or done(), f"The program ended before {what}:\n{self.text}"
            assert time.monotonic() < deadline, f"Gave up waiting for {what}:\n{self.text}"
        return time.perf_counter()

    def wait_for(self, words):
        """The screen once it holds these words, and the frame that they are in is whole."""
        self._until(lambda: words in self.text, repr(words))
        self.settle()
        return self.text

    def wait_for_bytes(self, marker, since=0):
        """With no emulator in the way, for timing. Gives the time at which they came."""
        return self._until(lambda: self.output.find(marker, since) >= 0, repr(marker))

    def wait_for_the_end(self):
        self._until(lambda: self.process.poll() is not None, "the program to end")
        self.settle()
        return self.process.returncode

    def left_tidy(self):
        """Out of the alternate screen, with its modes as they were, and with no traceback."""
        modes = termios.tcgetattr(self._slave) == self._modes
        return (
            modes
            and self.output.count(RESTORED) == self.output.count(b"\x1b[?1049h")
            and b"Traceback" not in self.output
        )
