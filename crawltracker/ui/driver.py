"""Textual's terminal driver for Linux and macOS, mended in two ways.

Textual reads Escape and whatever follows it closely as one unknown key, and drops the Escape. And once the terminal has
closed, its writer stops, which blocks the app for ever with the campaign still locked.
"""

import os
import re
import select
import sys
from contextlib import suppress
from copy import copy
from threading import Thread

from textual.drivers.linux_driver import LinuxDriver
from textual.messages import ExitApp

# How long the rest of a sequence is waited for. Only a network can deliver it much later than its start.
_PATIENCE = 0.05 if "SSH_CONNECTION" in os.environ else 0.002

# Keys as the Kitty protocol writes them, which Textual cannot mistake for the start of anything else.
_ESCAPE = b"\x1b[27u"
_WORD_KEYS = {b"\x1bb": b"\x1b[98;3u", b"\x1bf": b"\x1b[102;3u"}  # A Mac's option with left and right.

_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_SEQUENCE = re.compile(rb"\x1b(\[[0-?]*[ -/]*[@-~]|O[A-Za-z]|\x7f)")
_UNFINISHED = re.compile(rb"\x1b(\[[0-?]*[ -/]*|O)?\Z")


def spell_out_escapes(typed: bytes, final: bool) -> tuple[bytes, bytes]:
    """The input with each press of Escape made unmistakable, and an unfinished end that must wait for more.

    With `final`, nothing more has come in time, so only an unfinished paste goes on waiting.
    """
    if typed in _WORD_KEYS:
        return _WORD_KEYS[typed], b""
    ready, done = bytearray(), 0
    while (start := typed.find(b"\x1b", done)) >= 0:
        ready += typed[done:start]
        if typed.startswith(_PASTE_START, start):
            end = typed.find(_PASTE_END, start)
            if end < 0:
                return bytes(ready), typed[start:]
            done = end + len(_PASTE_END)
            ready += typed[start:done]
        elif sequence := _SEQUENCE.match(typed, start):
            ready += sequence[0]
            done = sequence.end()
        elif not final and _UNFINISHED.match(typed, start):
            return bytes(ready), typed[start:]
        else:
            ready += _ESCAPE
            done = start + 1
    return bytes(ready) + typed[done:], b""


def _write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


class TerminalDriver(LinuxDriver):
    def write(self, data: str) -> None:
        assert sys.__stderr__
        with suppress(OSError):  # The terminal has closed. The input thread sees that too, and ends the app.
            _write_all(sys.__stderr__.fileno(), data.encode("utf-8", "replace"))

    def run_input_thread(self) -> None:
        """Textual's own loop does the parsing, but it reads from a pipe that `_relay` fills."""
        read_end, write_end = os.pipe()
        relay = Thread(target=self._relay, args=(write_end,), name="crawltracker-input", daemon=True)
        relay.start()
        reader = copy(self)
        reader.fileno = read_end
        reader.process_message = self.process_message  # type: ignore[method-assign]
        try:
            LinuxDriver.run_input_thread(reader)
        finally:
            os.close(read_end)
            relay.join(1)

    def _relay(self, pipe: int) -> None:
        waiting = b""
        try:
            while not self.exit_event.is_set():
                patience = _PATIENCE if waiting and not waiting.startswith(_PASTE_START) else 0.1
                more = b""
                if select.select([self.fileno], [], [], patience)[0]:
                    more = os.read(self.fileno, 1 << 16)
                    if not more:
                        raise EOFError
                ready, waiting = spell_out_escapes(waiting + more, final=not more)
                _write_all(pipe, ready)
        except OSError, EOFError:
            if not self.exit_event.is_set():
                self.send_message(ExitApp())
                self.exit_event.wait()
        finally:
            os.close(pipe)
