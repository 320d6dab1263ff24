"""Only what has changed is sent to the terminal, and that must add up to the whole screen."""

import pytest

from tests.terminal.terminal import CRAWLTRACKER, Terminal

ESCAPE = "\x1b"
EVENING = (
    " ", "i", "m", "\x1b[B", "\r", "nRats", "\r", "b", "u", "t", ESCAPE, ":foe 3 giant rats\r", "f", "2 3", "\r",
    "M", ESCAPE, ":calamity 1\r", "uuu", ";", "ti", ESCAPE, "v", "\x1b[C", ESCAPE, "\x1b[A",
)  # fmt: skip


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
def test_the_screen_after_each_key_is_what_a_full_repaint_gives(size, home):
    width, height = size
    with Terminal([*CRAWLTRACKER, "demo"], size, env={"TMPDIR": str(home)}) as app:
        app.wait_for("6 Ossuary")
        for keys in EVENING:
            app.send(keys)
            assert app.read(30)
            app.settle(0.2)
            painted = app.text
            for each in (width + 1, width):
                app.resize(each, height)
                assert app.read(30)
                app.settle()
            app.wait_for(painted)
