import io
import json
import os
import re
import sys

import pytest

from crawltracker import __version__
from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from crawltracker.cli import main
from crawltracker.settings.toml_files import built_in_rulesets


@pytest.fixture
def status(cli):
    cli("new", "Worm", "--seed", 1)
    return lambda *arguments: json.loads(cli("status", "--json", *arguments))


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"crawltracker {__version__}\n"


def test_do_prints_what_happened(cli, status):
    out = cli("do", "--dice", "2,5", "party add Ada", "enter Barrow", "light Ada", "wait 30m")
    assert out.splitlines()[-2:] == [
        "08:30  Check: calamity −5, now 15; Ada's torch burns down to d4 (2)",
        "Day 1 · 08:30 · Barrow",
    ]
    assert "Ada: torch d4" in cli("status")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["wait 10m", "light Adda"], "Adda"), (["--dice", "9", "wait 30m"], "9"), (["--dice", "8", "wait 30m"], "few"),
        (["--dice", "3,3", "wait 30m"], "many"), (["--dice", "x", "wait"], "'x'"),
        (["undo", "undo", "undo"], "nothing to undo"), (["export out.md", "wait banana"], "banana"),
        (["export z.md players=yes", "note Hi", "export z.md"], "both"), (["dungeon export k.json"], "not JSON"),
    ],
)  # fmt: skip
def test_a_call_is_all_or_nothing(cli, status, arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("do", "party add Ada", "enter Barrow")
    before = library.last_used().read_bytes()
    assert cause in cli("do", *arguments, fails=True)
    assert (library.last_used().read_bytes(), list(tmp_path.iterdir())) == (before, [])


def test_each_command_is_one_undo_step_and_a_new_one_ends_redo(cli, status):
    cli("do", "wait 1", "wait 2", "wait 4", "undo", "undo")
    cli("do", "redo")
    assert status()["elapsed_seconds"] == 180
    cli("do", "note Fork")
    assert "nothing to redo" in cli("do", "redo", fails=True)
    assert "Waiting 4" not in cli("export", "--format", "json")


def test_a_seed_gives_the_same_rolls_however_calls_are_split(cli, status):
    commands = ["party add Ada", "enter A", "light Ada d20", "wait 1h", "trap", "roll 5d20", "wait 1h"]
    together = cli("do", *commands).splitlines()[:-1]
    cli("new", "Twin", "--seed", 1)
    cli("do", "roll d6", "undo")
    assert [line for command in commands for line in cli("do", command).splitlines()[:-1]] == together


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_commands_from_standard_input(cli, status, monkeypatch, encoding):
    def feed(text):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding))))

    feed("party add Zoë\r\n\r\nwait 5\r\n")
    cli("do", "-")
    feed("wait 5\n\nwiat\n")
    assert cli("do", "-", fails=True).startswith("Line 3: ")
    assert (status()["order"], status()["time"]) == ([["Zoë"]], "08:05")


@pytest.mark.parametrize(
    "name", ["../up", "CON", "a:b?", "dot.", ".hidden", "50%2F", "Grüße 竜", "x'; DROP TABLE actions;--"]
)
def test_any_name_is_a_legal_file_in_the_campaigns_folder(cli, home, name):
    cli("new", name)
    (path,) = (home / "campaigns").iterdir()
    assert not set(path.name) & set('<>:"/\\|?*') and path.name[0] != "." and path.stem.upper() != "CON"
    assert json.loads(cli("-c", name.upper(), "status", "--json"))["campaign"] == name
    assert "already" in cli("new", name.lower(), fails=True)


def test_choosing_a_campaign(cli, status):
    first = library.last_used()
    cli("new", "Other")
    cli("do", "-c", first, "wait 5")
    assert (status()["time"], status("-c", "worm")["time"]) == ("08:00", "08:05")
    assert all(part in cli("list") for part in ("* Other", "Worm: Day 1 · 08:05", str(first)))
    assert "'Worm'" in cli("status", "-c", "Wurm", fails=True)


def test_a_second_writer_is_refused_and_readers_are_not(cli, status):
    with Campaign(library.last_used()):
        for arguments in (["do", "wait"], ["rename", "X"], ["remove", "Worm"]):
            assert "open in another" in cli(*arguments, fails=True)
        assert status()["time"] == "08:00" and cli("export")


def test_with_no_campaign_or_no_terminal(cli):
    assert "no campaign" in cli("status", fails=True)
    assert "terminal" in cli(fails=True)
    assert not library.campaigns()


def test_an_unexpected_error_leaves_a_log_and_the_campaign_whole(cli, status, home, monkeypatch):
    monkeypatch.setattr("crawltracker.session.clock.spend", lambda play: 1 / 0)
    assert str(home / "errors.log") in cli("do", "note Hm", "wait", fails=True)
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    assert "Hm" not in cli("export")
    (home / "errors.log").unlink()


def test_new_names_every_built_in_ruleset(capsys):
    with pytest.raises(SystemExit):
        main(["new", "--help"])
    said = re.sub(r"-\n +", "-", capsys.readouterr().out).replace(",", " ").split()
    assert set(built_in_rulesets()) <= set(said)


def test_double_zero_is_a_hundred(cli, status):
    assert ": 100" in cli("do", "--dice", "00", "roll d100")


@pytest.mark.skipif(os.sep != "/", reason="A backslash separates folders here")
@pytest.mark.parametrize(
    "dropped", [r"{}/Ada\'s\ keep\ \(2\).md ", r"'{}/Ada'\''s keep (2).md'", "file://{}/Ada's%20keep%20(2).md"]
)
def test_a_path_dropped_onto_the_terminal_is_found(cli, status, tmp_path, dropped):
    (tmp_path / "Ada's keep (2).md").write_text("# Keep\n## 1. Gate\nRust.\n## 2. Yard\nMud.\n")
    assert "Keep: 2 rooms" in cli("do", f"import {dropped.format(tmp_path)}")


@pytest.mark.parametrize("name", ["r.md", "r.json", "r.svg"])
@pytest.mark.parametrize(("first", "second"), [(["--players"], []), ([], ["--players"])])
def test_an_export_replaces_only_one_for_the_same_readers(cli, status, tmp_path, name, first, second):
    file = tmp_path / name
    cli("do", "party add Ada", "enter Barrow", "move Hall", "note Bo is a spy", " ".join([f"export {file}", *first]))
    cli("export", "-o", file, *first)
    written = file.read_bytes()
    assert "players'" in cli("export", "-o", file, *second, fails=True)
    assert "players'" in cli("do", " ".join([f"export {file}", *second]), fails=True)
    assert file.read_bytes() == written


def test_a_map_is_exported_as_svg_and_a_key_never_for_players(cli, status):
    assert "no dungeon" in cli("export", "--format", "svg", fails=True)
    cli("do", "enter Barrow", "move Hall", "room add Hoard", "leave", "enter Mine")
    assert "Hoard" in cli("export", "--format", "svg", "--dungeon", "Barrow")
    theirs = cli("export", "--format", "svg", "--dungeon", "Barrow", "--players")
    assert "<svg" in theirs and "Hoard" not in theirs
    assert "GM's alone" in cli("export", "--dungeon", "Barrow", "--players", fails=True)
