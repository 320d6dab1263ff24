"""This is Textual's driver for Windows, made to mark each press of Escape as `escapes.py` explains."""

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver

from crawltracker.ui.escapes import ConsoleParser


class TerminalDriver(WindowsDriver):
    def start_application_mode(self) -> None:
        # Textual's input thread makes its own parser by this name, and offers no other way to give it one.
        win32.XTermParser = ConsoleParser  # type: ignore[attr-defined, assignment, unused-ignore]
        super().start_application_mode()
