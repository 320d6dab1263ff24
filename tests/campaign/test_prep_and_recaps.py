import json
import time

import pytest
from markdown_it import MarkdownIt

KEY = """# Dungeon: Cellar

## Room 1: Stair

Damp.

- Entrance: yes
- Secret: A ledger behind a loose brick
- Exit: 2, east

## Room 2: Vault

- Exit: 3, south

## Room 3: Well

## Table: Cellar encounters

- 1-2: Rats
"""


@pytest.fixture
def key(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cellar.md").write_text(KEY)
    return tmp_path / "cellar.md"


def rooms(cli):
    return {room["key"]: room for room in json.loads(cli("export", "--format", "json"))["dungeons"][0]["rooms"]}


def test_importing_makes_a_campaign_if_there_is_none_and_is_one_undo_step(cli, key):
    assert "3 rooms, 2 exits, 1 secret" in cli("import", key, "--dry-run")
    assert "no campaign" in cli("list")
    cli("import", key)
    now = json.loads(cli("status", "--json"))
    assert (now["campaign"], now["dungeons"][0]["rooms"][1]["exits"], now["tables"][0]["entries"]) == (
        "Cellar",
        ["3", "1"],
        1,
    )
    assert "'Vault'" in cli("do", "enter Cellar", "move Valt", fails=True)
    cli("do", "undo")
    assert json.loads(cli("status", "--json"))["dungeons"] == []


def test_a_second_import_updates_the_prep_and_keeps_the_play(cli, key):
    cli("import", key)
    cli(
        "do",
        "enter Cellar",
        "calamity off",
        "move",
        "investigate",
        "mark looted",
        "secret Made up",
        "move Nook new=yes",
    )
    edited = (
        KEY.replace("Damp.", "Dry.")
        .replace("loose brick", "loose red brick")
        .replace("- Exit: 3, south", "- Trap: Pit")
    )
    key.write_text(edited.replace("## Room 3: Well", "## Room 4: Forge"))
    assert "removed: 3" in cli("import", key)
    stair, vault, forge, nook = rooms(cli).values()
    assert (stair["description"], stair["state"], stair["marks"]) == ("Dry.", "investigated", ["looted"])
    assert [(secret["text"], secret["number"] in stair["found"]) for secret in stair["secrets"]] == [
        ("A ledger behind a loose red brick", True),
        ("Made up", False),
    ]
    assert ([way["to"] for way in stair["exits"]], [way["to"] for way in vault["exits"]]) == (["2", "4"], ["1"])
    assert ((nook["key"], nook["name"], nook["state"]), (forge["key"], forge["state"])) == (
        ("4", "Nook", "observed"),
        ("5", "unvisited"),
    )


def test_a_found_secret_stays_found_when_its_text_grows(cli, key):
    cli("import", key)
    cli("do", "enter Cellar", "move", "reveal")
    key.write_text(KEY.replace("loose brick", "loose brick, listing every debt owed in the valley since the flood"))
    cli("import", key)
    assert "Nothing is left hidden" in cli("do", "reveal", fails=True)


def test_play_stays_with_its_room_when_a_files_numbers_shift(cli, key):
    def write(*names):
        key.write_text("# Cellar\n\n## Rooms\n\n" + "".join(f"### {name}\n\nStone.\n\n" for name in names))

    write("Stair", "Vault", "Well")
    cli("import", key)
    cli("do", "enter Cellar", "move Vault")
    write("Stair", "Porch", "Vault", "Well")
    cli("import", key)
    assert [room["name"] for room in rooms(cli).values() if room["state"] == "observed"] == ["Vault"]


def test_a_dungeon_made_in_play_goes_out_and_comes_back_the_same(cli, key):
    cli("new", "C")
    cli(
        "do",
        "enter Mine",
        "move Adit",
        "describe # Not a heading",
        "secret Gold dc=9",
        "reveal",
        "move Shaft direction=down",
    )
    before = cli("status", "--json"), cli("export", "--players")
    cli("export", "--dungeon", "mine", "-o", "mine.md")
    cli("import", "mine.md")
    assert (cli("status", "--json"), cli("export", "--players")) == before
    assert rooms(cli)["1"]["description"] == "# Not a heading"


def test_tables_of_one_name_from_two_files_are_both_kept(cli, key):
    for name in ("a", "b", "a"):
        (key.parent / f"{name}.md").write_text(f"## Loot\n\n| d2 | Loot |\n|-|-|\n| 1 | {name} |\n| 2 | Tin |\n")
        cli("import", f"{name}.md")
    assert [table["name"] for table in json.loads(cli("status", "--json"))["tables"]] == ["Loot", "Loot 2"]


def test_the_recap_goes_by_night_and_room(cli, monkeypatch):
    cli("new", "Worm")
    cli(
        "do",
        "--dice",
        "4",
        "enter Barrow",
        "move Hall",
        "secret Key",
        "calamity 1",
        "investigate",
        "continue",
        "note Typo",
        "strike 1",
    )
    later = time.time() + 7 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    cli("do", "move Crypt")
    whole, last = cli("export"), cli("export", "--last")
    for part in (
        "## Game night 1",
        "40 min of game time · 1 room · 1 find · 1 calamity",
        "#### 1 Hall · 40 min",
        "- 08:40 · **Found**: Key",
    ):
        assert part in whole and part not in last
    assert "## Game night 2" in last and "#### 2 Crypt · 10 min" in last and "Typo" not in whole


def test_time_after_leaving_is_not_the_last_rooms_and_a_corrected_find_is_not_the_players(cli):
    cli("new", "Worm")
    cli("do", "enter Barrow", "move Hall", "secret Lever", "reveal", "unreveal Lever", "leave", "wait 5h")
    recap = cli("export", "--players")
    assert "#### 1 Hall · 10 min" in recap and "Lever" not in recap


@pytest.mark.parametrize(
    "text", ["[Trap](x) [/] <b>hi</b>", "**a** _b_ `c` ~~d~~ \\e", "![[Note]] #tag $x$ a|b &amp; ==h== %%c%%"]
)
def test_users_text_stays_text_in_the_recap(cli, text):
    cli("new", "Worm")
    cli("do", f"enter {text}", f"move {text}", f"tell {text}")
    tokens = MarkdownIt().enable("strikethrough").parse(cli("export", "--players"))
    shown = "\n".join(
        "".join(child.content for child in token.children if child.type == "text") for token in tokens if token.children
    )
    assert shown.count(text) == (4 if "**" in text else 5)  # A shared note keeps its emphasis.


def test_an_export_replaces_only_what_it_wrote_and_nobody_has_edited(cli, key):
    cli("new", "Worm")
    assert "exists" in cli("export", "-o", key, fails=True)
    for _ in range(2):
        cli("do", "note More")
        cli("export", "-o", "out.json")
    out = key.with_name("out.json")
    assert (key.read_text(), len(json.loads(out.read_text("utf-8"))["log"])) == (KEY, 2)
    out.write_text("mine now")
    assert "exists" in cli("do", "export out.json", fails=True)
    assert "no folder" in cli("export", "-o", "nowhere/out.md", fails=True)


@pytest.mark.parametrize(
    ("names", "used", "said"),
    [
        (["Wandering Monsters (1-in-6)", "Rumours"], True, "This table gives the dungeon's encounters"),
        (["Level 1 encounters", "Level 2 encounters"], True, "Several tables could"),
        (["Encounter distance"], False, "Table Encounter distance"),
    ],
)
def test_a_keys_first_table_of_wanderers_gives_its_encounters(cli, key, names, used, said):
    tables = "".join(
        f"## {name}\n\n| d4 | Result |\n|---|---|\n| 1-2 | Eels |\n| 3-4 | More eels |\n\n" for name in names
    )
    key.write_text(f"# Cellar\n\n{tables}## 1. Stair\n\nDamp.\n\n## 2. Vault\n\nDry.\n")
    assert said in cli("import", key)
    assert ("eels" in cli("do", "enter Cellar", "move 1", "encounter").lower()) == used


def test_the_players_recap_quotes_a_rooms_text_once_and_only_while_it_is_shared(cli, key):
    cli("import", key)
    cli("do", "enter Cellar", "calamity off", "move 1", "move 2", "move 1")
    assert "Damp" not in cli("export", "--players")
    cli("do", "share room text")
    assert cli("export", "--players").count("> “Damp.”") == 1
    cli("do", "unshare room text")
    assert "Damp" not in cli("export", "--players")
