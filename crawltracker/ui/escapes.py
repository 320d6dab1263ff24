"""Tells a press of Escape from the start of a terminal's escape sequence.

Textual reads Escape and whatever follows it closely as one unknown key, and drops the Escape. So both drivers rewrite
each press in a form that cannot be mistaken, before Textual parses it.
"""

import re
from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.message import Message

# Keys as the Kitty protocol writes them, which Textual cannot mistake for the start of anything else.
_ESCAPE = b"\x1b[27u"
_WORD_KEYS = {b"\x1bb": b"\x1b[98;3u", b"\x1bf": b"\x1b[102;3u"}  # A Mac's option with left and right.

PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_SEQUENCE = re.compile(rb"\x1b(\[[0-?]*[ -/]*[@-~]|O[A-Za-z]|\x7f)")
_UNFINISHED = re.compile(rb"\x1b(\[[0-?]*[ -/]*|O)?\Z")


def spell_out_escapes(typed: bytes, final: bool) -> tuple[bytes, bytes]:
    """Return the input with each press of Escape made unmistakable, and any unfinished sequence at its end.

    With `final`, nothing more has come in time, so only an unfinished paste goes on waiting.
    """
    if typed in _WORD_KEYS:
        return _WORD_KEYS[typed], b""
    ready, done = bytearray(), 0
    while (start := typed.find(b"\x1b", done)) >= 0:
        ready += typed[done:start]
        if typed.startswith(PASTE_START, start):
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


class ConsoleParser(XTermParser):
    """Textual's parser for the Windows console. A key's sequence arrives whole, so a last Escape is a press."""

    _waiting = b""

    def feed(self, data: str) -> Iterable[Message]:
        typed = self._waiting + data.encode()
        ready, self._waiting = spell_out_escapes(typed, final=typed.endswith(b"\x1b"))
        return super().feed(ready.decode()) if ready else ()
