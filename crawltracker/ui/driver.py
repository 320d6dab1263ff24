"""This is Textual's terminal driver for Linux and macOS, mended in two ways.

It marks each press of Escape, as `escapes.py` explains. It also ends the app when the terminal closes, where Textual's
own writer would block for ever with the campaign still locked.
"""

import os
import select
import sys
from contextlib import suppress
from copy import copy
from threading import Thread

from textual.drivers.linux_driver import LinuxDriver
from textual.messages import ExitApp

from crawltracker.ui.escapes import PASTE_START, spell_out_escapes

# How long the rest of a sequence is waited for. Only a network can deliver it much later than its start.
_PATIENCE = 0.05 if "SSH_CONNECTION" in os.environ else 0.002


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
                patience = _PATIENCE if waiting and not waiting.startswith(PASTE_START) else 0.1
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
