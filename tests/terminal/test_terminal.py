"""What only a real terminal shows: bursts of keys, signals, resizes, and trouble with the disk."""

import resource
import signal
import subprocess
import sys

import pytest

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from tests.game import new_campaign
from tests.terminal.terminal import CRAWLTRACKER, Terminal


@pytest.fixture
def path():
    with new_campaign("party add Ada; enter Barrow; calamity off; light Ada magical") as campaign:
        return campaign.path


def saved():
    with Campaign(library.last_used(), writer=False) as campaign:
        return campaign.state


def test_a_first_evening_in_one_write():
    with Terminal(CRAWLTRACKER, (80, 24)) as app:
        app.wait_for("Welcome")
        app.send("Ada, Zoë\rBarrow\r-\r\r:calamity off\rmCrypt\r in[Trap] [/]\rq")
        assert (app.wait_for_the_end(), app.left_tidy()) == (0, True)
    state = saved()
    assert (state.room.name, state.clock.elapsed, state.party.marching()) == ("Crypt", 3000, (("Ada",), ("Zoë",)))
    with Terminal(CRAWLTRACKER) as app:
        assert "08:50" in app.wait_for("[Trap] [/]")


def test_editing_pasting_and_escape_keep_their_order(path):
    with Terminal(CRAWLTRACKER) as app:
        app.wait_for("Room log")
        app.send("mCrpt\x1b[D\x1b[Dy\rn\x1b[200~pasted q\x1b[201~!!\x7f\r?\x1bi")
        assert "pasted q!" in app.wait_for("08:40")
    assert saved().room.name == "Crypt"


@pytest.mark.parametrize(
    ("after", "minutes", "notes"),
    [
        ("\r ", 10, 0),
        (" ", 10, 0),
        ("\x1b\x1b  ", 20, 0),
        ("b ", 10, 0),
        (f"n{'word ' * 12}\r ", 10, 1),
        ("[\r ", 10, 0),
    ],
)
def test_escape_is_a_key_whatever_follows_it_in_the_same_write(path, after, minutes, notes):
    with Terminal(CRAWLTRACKER) as app:
        app.wait_for("Room log")
        app.send(f"nDropped\x1b{after}nLast\rq")
        assert app.wait_for_the_end() == 0
    assert (saved().clock.elapsed, saved().notes) == (60 * minutes, notes + 1)


def test_a_long_burst_through_every_kind_of_dialog(path):
    with Terminal(CRAWLTRACKER) as app:
        app.wait_for("Room log")
        app.send(
            "".join(f"mHall {number}\r;x\x1b?\x1bve\x1b[B\rText {number}\x1b\x1b\x1b" for number in range(25)) + "q"
        )
        assert app.wait_for_the_end() == 0
    rooms = [(room.name, room.description) for room in saved().index.ordered()]
    assert rooms == [(f"Hall {number}", f"Text {number}") for number in range(25)]


def test_keys_typed_before_the_first_frame_are_kept(path):
    with Terminal(CRAWLTRACKER) as app:
        app.wait_for_bytes(b"\x1b[?25l")
        app.send("nEarly\r ?")
        assert "08:10" in app.wait_for("─ Help ─")
    assert saved().notes == 1


def test_a_held_key(path):
    with Terminal(CRAWLTRACKER) as app:
        app.wait_for("Room log")
        app.send(" " * 288 + "u" * 144)
        app.send("nDone\r")
        assert "Day 2 · 08:00" in app.wait_for("✎ Done")


def test_a_click(path):
    with Terminal(CRAWLTRACKER) as app:
        app.wait_for("space turn")
        app.send("\x1b[<0;3;36M\x1b[<0;3;36m")
        assert "08:10" in app.wait_for("10 min passed")


def test_a_resize_to_nothing_and_back(path):
    with Terminal(CRAWLTRACKER) as app:
        app.wait_for("Room log")
        app.send("mCr")
        app.resize(20, 5)
        app.wait_for("Too small")
        app.send("ypt\r")
        app.wait_for("08:10")
        app.resize(120, 36)
        assert "Marching order" in app.wait_for("1 Crypt")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_leaves_the_terminal_as_it_was(path, number):
    with Terminal(CRAWLTRACKER) as app:
        app.wait_for("Room log")
        app.process.send_signal(number)
        assert (app.wait_for_the_end(), app.left_tidy()) == (0, True)


def test_a_closed_terminal_ends_the_app_and_frees_the_campaign(path):
    with Terminal(CRAWLTRACKER) as app:
        app.wait_for("Room log")
        app.send(" ")
        app.wait_for("08:10")
        app.hang_up()
        app.process.wait(30)
    with Campaign(path) as campaign:
        assert campaign.state.clock.elapsed == 600


def test_a_terminal_closed_during_a_burst_leaves_no_process(path):
    with Terminal(CRAWLTRACKER) as app:
        app.wait_for("Room log")
        for _ in range(20):
            app.send(" ?\x1b" * 20)
            app.read(0.02)
        app.hang_up()
        app.process.wait(30)
    with Campaign(path) as campaign:
        assert campaign.state.clock.elapsed >= 600


def test_a_disk_that_takes_no_more(path):
    size = path.stat().st_size
    with Terminal(CRAWLTRACKER, before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))) as app:
        app.wait_for("Room log")
        app.send("n\x1b[200~" + "wordy " * 500 + "\x1b[201~\r")
        assert "✎" not in app.wait_for("Not saved")
        app.send("\x11")
        assert (app.wait_for_the_end(), app.left_tidy()) == (0, True)
    assert saved().notes == 0


def test_a_crash_while_drawing_ends_in_one_sentence(path, home):
    broken = "from crawltracker.ui.party.order_pane import *; OrderPane.draw = None; import crawltracker.__main__"
    with Terminal([sys.executable, "-c", broken]) as app:
        assert (app.wait_for_the_end(), app.left_tidy()) == (1, True)
        assert b"errors.log" in app.output
    assert "TypeError" in (home / "errors.log").read_text()
    (home / "errors.log").unlink()


def test_the_players_screen_follows_and_the_command_line_waits_its_turn(path):
    with Terminal(CRAWLTRACKER) as app, Terminal([*CRAWLTRACKER, "players"]) as players:
        app.wait_for("Room log")
        players.wait_for("Marching order")
        app.send("nBo lies\rNA cold draught\r ")
        app.wait_for("08:10")  # A terminal that nobody reads would hold up its program.
        text = players.wait_for("08:10")
        assert "A cold draught" in text and b"lies" not in players.output
        app.send("uu")
        app.settle()
        players._until(lambda: "draught" not in players.text, "the undo")
        refused = subprocess.run([*CRAWLTRACKER, "do", "wait"], capture_output=True, text=True)
        assert refused.returncode == 1 and "open in another" in refused.stderr


def test_from_a_download_to_playing_is_one_command(tmp_path):
    (tmp_path / "key.md").write_text("# Cellar\n\n## 1. Stair\n\nDamp.\n\n## 2. Vault\n\nDry.\n")
    with Terminal([*CRAWLTRACKER, "import", "--play", str(tmp_path / "key.md")]) as app:
        app.wait_for("Which game do you play in Cellar?")
        app.send("\r")
        app.wait_for("Who goes down into Cellar?")
        app.send("Ada\r\r\rm\r")
        assert all(part in app.wait_for("Damp.") for part in ("1 Stair", "Ada (torch)"))


def test_the_demo_leaves_nothing_behind(home):
    with Terminal([*CRAWLTRACKER, "demo"], env={"NO_COLOR": "1", "TMPDIR": str(home)}) as app:
        app.wait_for("6 Ossuary")
        app.send(" q")
        assert (app.wait_for_the_end(), app.left_tidy()) == (0, True)
    assert list(home.iterdir()) == []


def test_launch_loads_no_heavy_library(path):
    probe = "import sys, crawltracker.cli; crawltracker.cli.main([]); print('LOADED', *sys.modules)"
    with Terminal([sys.executable, "-c", probe]) as app:
        app.wait_for("Room log")
        app.send("q")
        app.wait_for_the_end()
        loaded = app.output.decode().partition("LOADED")[2].split()
    heavy = {"aiohttp", "cv2", "numpy", "PIL", "pypdfium2", "osrlib", "pydantic", "textual.widgets._text_area"}
    heavy |= {"markdown_it", "crawltracker.importers", "crawltracker.tracing"}
    assert "crawltracker.ui.app" in loaded and not heavy & set(loaded)


def test_do_and_status_do_not_load_textual(path):
    probe = "import sys; from crawltracker.cli import main; main(['do', 'turn']); main(['status']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout.split()
    assert "crawltracker.cli" in loaded and not {"textual", "markdown_it", "pydantic", "asyncio"} & set(loaded)
