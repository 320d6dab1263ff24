import pytest

from crawltracker.importers.reading import read
from tests.importers.files import exits, imported, rooms


@pytest.mark.parametrize(
    "room",
    [
        "## {n}. {name}\n{text}\n",
        "### {n} - {name}\n{text}\n",
        "## 0{n} {name}\n{text}\n",
        "## Room {n}: {name}\n{text}\n",
        "## ROOM {n} — {name}\n{text}\n",
        "## {name} - Room {n}\n{text}\n",
        "## {name} ({n})\n{text}\n",
        "## **{n}) {name}**\n{text}\n",
        "##{n}. {name}\n{text}\n",
        "{n}\\. {name}\n---\n{text}\n",
        "### {name}\n{text}\n",
        "{n}. **{name}.** {text}",
        "1. {name}: {text}",
        "{n}. {name}\n\n{text}\n",
        "**{n}. {name}** {text}\n",
        "Room {n}: {name}\n{text}\n",
        "> [!note]- {n}. {name}\n> {text}\n",
        "> [!note]\n> ### {n}. {name}\n> {text}\n",
        "> [!room] {name}\n> {text}\n",
    ],
)
def test_each_way_of_writing_rooms(room):
    written = [room.format(n=n, name=name, text=f"Text {n}.") for n, name in enumerate(["Nook", "Well", "Den"], 1)]
    prep = imported("\n".join(["# Mill", "```\n## 9. Decoy\n1. Decoy\n```", "## Locations", "", *written]))
    assert prep.dungeon.name == "Mill"
    assert [(room.key, room.name, room.description) for room in rooms(prep).values()] == [
        ("1", "Nook", "Text 1."),
        ("2", "Well", "Text 2."),
        ("3", "Den", "Text 3."),
    ]
    assert prep.tables == ()


def test_two_rooms_under_one_heading_keep_both_numbers():
    found = rooms(imported("## 1. Nook\nx\n## 2 & 3. Cells\ny\n## 4. Den\nz"))
    assert [room.title for room in found.values()] == ["1 Nook", "2 Cells (and 3)", "4 Den"]


def test_lettered_keys_and_the_stem_as_name():
    prep = imported("# A1 – Nook\nx\n# D4 – Entry\ny\n# D5 – Den\nz", "Old mill.md")
    assert prep.dungeon.name == "Old mill"
    assert [(room.key, room.entrance) for room in rooms(prep).values()] == [("A1", False), ("D4", True), ("D5", False)]


@pytest.mark.parametrize("between", ["", "### Level 2\n", "## Second floor\n"])
def test_numbers_that_start_again_make_a_level(between):
    found = rooms(imported(f"### 0\na\n### 1\nA ladder down to level 2, room 1.\n{between}### 0\nc\n### 1\nd"))
    assert [(room.key, room.name, room.level) for room in found.values()] == [
        ("0", "", 1),
        ("1", "", 1),
        ("2-0", "", 2),
        ("2-1", "", 2),
    ]
    assert exits(found["2-1"]) == {("1", "up", "stairs")}


def test_chapters_monsters_and_tables_are_not_rooms():
    prep = imported(
        "# Mill\nDamp.\n## 1. Background\nOld.\n## 2. Rooms\n### 1. Nook\nA rat.\n### Rat\n2 HP\n### 2. Well\n"
        "### 2. Den\nx\n## d4 Omens\n1. Crow\n2. Fog\n3. Bell\n4. Ash\n"
    )
    assert list(rooms(prep)) == ["1", "2", "2~2"]
    assert rooms(prep)["1"].description == "A rat.\n### Rat\n2 HP"
    assert prep.dungeon.description.startswith("Damp.\n\n## 1. Background\nOld.")
    assert [(table.name, table.die) for table in prep.tables] == [("Omens", "d4")]
    assert "Rooms with no text: '2 Well'." in prep.warnings


def test_listed_exits_have_directions_and_kinds():
    prep = imported(
        "# Mill\n## Porch\n**Exits:**\n- North: Hidden Den (locked)\n- South: the road\n\nLoot:\n- Loft\n"
        "## Hidden Den\nExits: south to Porch, up to Loft (concealed, DC 14)\n## Loft\nExits: down to Hidden Den\n"
    )
    found = rooms(prep)
    assert exits(found["1"]) == {("2", "n", "locked"), ("", "s", "open")}
    assert [(way.to, way.direction, way.kind, way.dc) for way in found["3"].exits] == [("2", "down", "secret", 14)]


def test_links_are_exits():
    found = rooms(
        imported(
            "## 1. Nook\nA door east opens on [[#2. Secret Well|the well]]. See [maps](https://example.org/3).\n"
            "## 2. Secret Well\nSteps climb to [the den](#3-den).\n## 3. Den\n```\n[[#1. Nook]]\n```"
        )
    )
    assert exits(found["2"]) == {("1", "w", "door"), ("3", "", "stairs")}
    assert exits(found["3"]) == {("2", "", "stairs")}


def test_rooms_can_be_insisted_on_or_left_out():
    assert [room.name for room in rooms(imported("## Red\na\n## Blue\nb", wanted="rooms")).values()] == ["Red", "Blue"]
    both = "## 1. Nook\na\n## 2. Den\nb\n## Omens\n|d2|Omen|\n|-|-|\n|1|Crow|\n|2|Fog|"
    assert imported(both, wanted="tables").dungeon is None
    assert imported(both, wanted="rooms").tables == ()


def test_a_folder_with_a_file_for_each_room(tmp_path):
    files = {
        "README.md": "# Mill\n```mermaid\nflowchart TD\na[Room 2] --> b[Room 10]\n```",
        "Room_10.md": "Dust.",
        "Room_02.md": "A door to [the nook](nook.md).",
        "nook.md": "---\ntitle: 'Nook'\nnumber: 1\nleads_to: [3]\n---\nSmall.",
        "03 Den.md": "---\nleads_to:\n  - Room_10\n---\n# Den\nWarm.",
        "ideas.md": "More rats?",
        "omens.csv": "1,Crow\n2,Fog",
        "map.png": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    prep = read(tmp_path)
    assert (prep.dungeon.name, prep.source, prep.tables[0].name) == ("Mill", tmp_path.name, "omens")
    assert [(room.key, room.name, sorted(way.to for way in room.exits)) for room in rooms(prep).values()] == [
        ("1", "Nook", ["2", "3"]),
        ("2", "Room_02", ["1", "10"]),
        ("3", "Den", ["1", "10"]),
        ("10", "Room_10", ["2", "3"]),
    ]
    assert "Skipped files that are not text: 'map.png'." in prep.warnings
    assert "Files without a room number were not taken as rooms: 'ideas'." in prep.warnings


def test_a_folder_with_a_file_for_each_level(tmp_path):
    for level in (1, 2):
        (tmp_path / f"level-{level}.md").write_text("## 1. Nook\na\n## 2. Den\nb")
    assert list(rooms(read(tmp_path))) == ["1", "2", "2-1", "2-2"]


def test_a_no_break_space_is_a_space():
    assert list(rooms(imported("## 1. Hall\n\nDust.\n\n##\u00a02.\u00a0Crypt\n\nBones."))) == ["1", "2"]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (
            "## East wing\n### Oil Room\na\n### Shelves\nb\n## West wing\n### Ice Vault\nc\n### Long Hall\nd\n"
            "### The Cook\n*Chaotic ogre.* Hungry.\n## Factions\n### Gate Guards\ne",
            ["1 Oil Room", "2 Shelves", "3 Ice Vault", "4 Long Hall"],
        ),
        ("1. Oil Room: a\n\n2. Ice Vault: b\n\n3.Long Hall: c", ["1 Oil Room", "2 Ice Vault", "3 Long Hall"]),
        (
            "### Mill Tower Level 1\n1. Nook. a\n2. Well. b\n### Mill Tower Level 2\n1. Den. c\n2. Loft. d",
            ["1 Nook", "2 Well", "2-1 Den", "2-2 Loft"],
        ),
    ],
)
def test_rooms_in_groups(text, titles):
    assert [room.title for room in rooms(imported(f"# Mill\n{text}")).values()] == titles


def test_page_breaks_are_not_text():
    found = rooms(imported("## Area 1\nReeds.\n\n{{pageNumber,auto}}\n\\page\n## Area 2\nMud.\n\\column"))
    assert [room.description for room in found.values()] == ["Reeds.", "Mud."]


def test_a_numbered_overview_describes_the_dungeon(tmp_path):
    files = {"00 Overview.md": "# Mill: Overview\nDamp.", "01 Nook.md": "a", "02 Den.md": "b", "99 Credits.md": "Me."}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    prep = read(tmp_path)
    assert (prep.dungeon.name, list(rooms(prep))) == ("Mill", ["1", "2"])
    assert "Damp." in prep.dungeon.description
    assert "Skipped files that are chapters and not rooms: '99 Credits.md'." in prep.warnings


@pytest.mark.parametrize(
    "text",
    [
        "|#|Room|Description|Exits|\n|-|-|-|-|\n|1|Gate|Bars.|north to 2|\n|2|Long Hall|Dust.||",
        "My key;;\nROOM;Description;Exits\n1. Gate;Bars.;north to 2\n2. Long Hall;Dust.;",
        "Exits,Room,Name,Description\nnorth to 2,1.0,Gate,Bars.\n,2E+00,Long Hall,Dust.\n```",
        "1: Gate\nBars. The way leads north to 2.\n2: Long Hall\nDust.",
        "Room #1: Gate\nBars. The way leads north to 2.\n\nRoom #2: Long Hall\nDust.",
    ],
)
def test_rooms_in_rows_and_in_plain_text(text):
    prep = imported(text)
    gate, hall = rooms(prep).values()
    assert (gate.title, hall.title, hall.description, prep.tables) == ("1 Gate", "2 Long Hall", "Dust.", ())
    assert exits(gate) == {("2", "n", "open")}


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("## I. Hall\nDust.\n## II. Crypt\nBones.\n## III. Cell\nStraw.", "I II III"),
        ("## Room One: Hall\nDust.\n## Room Two: Crypt\nBones.\n## Room Ten: Cell\nStraw.", "1 2 10"),
        ("## ① Hall\nDust.\n## ② Crypt\nBones.\n## 3️⃣ Cell\nStraw.", "1 2 3"),
        ("## Raum 1: Hall\nDust.\n## Raum 2: Crypt\nBones.\n## Raum 4: Cell\nStraw.", "1 2 4"),
        ("- 1: Hall. Dust.\n- 2: Crypt. Bones.\n- 3: Cell. Straw.", "1 2 3"),
        ("(1) Hall. Dust.\n\n(2) Crypt. Bones.\n\n(3) Cell. Straw.", "1 2 3"),
        ("**Hall**\nDust.\n\n**Crypt**\nBones.\n\n**Cell**\nStraw.", "1 2 3"),
        ("## Rooms\n- **Hall**: Dust.\n- **Crypt**: Bones.\n- **Cell**: Straw.", "1 2 3"),
    ],
)
def test_rarer_ways_to_number_and_name_rooms(text, keys):
    found = [(room.key, room.name, room.description) for room in rooms(imported(f"# Mine\n{text}")).values()]
    assert found == list(zip(keys.split(), ("Hall", "Crypt", "Cell"), ("Dust.", "Bones.", "Straw."), strict=True))


def test_a_heading_that_is_left_in_a_room_is_reported():
    prep = imported("## 1. Hall\nDust.\n## Landing\nLong.\n## 2, 3. Cells\nStraw.")
    assert list(rooms(prep)) == ["1", "2"]
    assert "Headings without a room number are in the text of the room above: 'Landing'." in prep.warnings


@pytest.mark.parametrize("units", [",,,ft", "(no.),(text),(text),(ft)"])
def test_units_and_totals_in_a_sheet_are_no_rooms(units):
    prep = imported(f"Room,Name,Description,Size\n{units}\n1,Hall,Dust,20\n2,Crypt,Bones,30\nTotal,,,50", "key.csv")
    assert [(room.title, room.level) for room in rooms(prep).values()] == [("1 Hall", 1), ("2 Crypt", 1)]


@pytest.mark.parametrize("log", ["# Changes\n## 1.1\nTea.", "# What is new\n## 2.1\nTea.\n## 2.0\nRope."])
def test_a_files_own_versions_are_not_rooms(log):
    assert list(rooms(imported(f"# Ferry\n## 1. Landing\nRope.\n## 2. Parlour\nTea.\n{log}"))) == ["1", "2"]


def test_bold_names_above_numbered_rows_are_tables():
    prep = imported("# Vermin\n**Cellars**\n\n1:Rats\n2:Slugs\n3:Toads\n\n**Attics**\n\n1:Bats\n2:Moths\n3:Owls\n")
    assert not prep.dungeon and [table.name for table in prep.tables] == ["Cellars", "Attics"]
