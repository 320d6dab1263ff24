import pytest

from tests.importers.files import exits, imported, rooms


def key_with(text):
    return rooms(imported(f"# Mill\n## 1. Yard\n{text}\n## 2. Loft\nDust.\n## 3. Secret Library\nBooks."))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A secret door leads north to room 2. An arch leads east to room 3.", "2,n,secret 3,e,open"),
        ("A locked door leads north to room 2, and an arch east to room 3.", "2,n,locked 3,e,open"),
        ("A door to the north leads to room 2 and a secret door to the west leads to area 3.", "2,n,door 3,w,secret"),
        ("Secret doors lead north to room 2 and east to room 3.", "2,n,secret 3,e,secret"),
        ("Doors north and east lead to rooms 2 and 3.", "2,,door 3,,door"),
        ("Under the third rug, a trapdoor leads down to room 2.", "2,down,secret"),
        ("An illusory wall hides the way to room 2.", "2,,secret"),
        ("The west wall is an illusion, and leads to room 2.", "2,w,secret"),
        ("There is a secret door in the south wall. It leads to room 2.", "2,s,secret"),
        ("A door leads to room 2 (secret, DC 14).", "2,,secret"),
        ("A stuck door in the east wall\nopens into room 2.", "2,e,stuck"),
        ("To the north, a door opens onto [[#2. Loft]].", "2,n,door"),
        ("Stairs in the north corner lead down to **2**.", "2,down,stairs"),
        ("A passage runs west to the Loft.", "2,w,open"),
        ("A door leads to the secret library (room 3).", "3,,door"),
        ("A door leads to room 2, where a hidden altar faces west.", "2,,door"),
        ("A statue faces west, and a door leads to room 2.", "2,,door"),
        ("A boarded up door leads to room 2.", "2,,door"),
        ("Down the hall, a door leads to room 2.", "2,,door"),
        ("Room 2 lies to the north.", "2,n,open"),
        ("A passage leads north to room 2. It is hidden behind a statue.", "2,n,secret"),
        ("An arch leads east to room 2; it is concealed by ivy.", "2,e,secret"),
        ("There is a door to the west (2) and a secret door to the east (3).", "2,w,door 3,e,secret"),
        ("Secret door to #2 in the north wall.", "2,n,secret"),
        ("- **South:** [[Loft]]\n- **East:** door to 3", "2,s,open 3,e,door"),
        ("Reached by stairs from room 2.", "2,,stairs"),
        ("**Secret door:** it opens on a crawl to room 2 and to room 3.", "2,,secret 3,,secret"),
        ("A door in the south wall opens on a corridor that runs east to room 2.", "2,s,door"),
        ("The altar slides aside to reveal stairs down to area 2.", "2,down,secret"),
        ("%% A chute drops to room 2. %%", "2,down,open"),
    ],
)
def test_prose_gives_guesses(text, expected):
    yard = key_with(text)["1"]
    assert exits(yard) == {tuple(way.split(",")) for way in expected.split()}
    assert all(way.guessed for way in yard.exits)


@pytest.mark.parametrize(
    "text",
    ["**Secret door:**\n- Behind the loom\n- Opens on a crawl to Room 2", "Secret door: behind the loom, north to 2."],
)
def test_a_labelled_secret_door_to_one_room_is_no_guess(text):
    yard = key_with(f"{text}\n\nAn arch leads to 3.")["1"]
    assert {(way.to, way.kind, way.guessed) for way in yard.exits} == {("2", "secret", False), ("3", "open", True)}


@pytest.mark.parametrize(
    "text",
    [
        "Furnished like [[#2. Loft]].",
        "The door is identical to the one in room 2.",
        "The key to room 2 hangs by the door.",
        "A brass key opens the door to room 2.",
        "The guards from room 2 come through the door.",
        "No door leads to room 2.",
        "Noise carries to room 2.",
        "The door takes 1 to 3 rounds to open.",
        "The passage narrows to 2 feet.",
        "See also: [[Loft]]",
        "- **Doors:** Oak, and hard to break down",
    ],
)
def test_a_mention_is_no_exit(text):
    assert key_with(text)["1"].exits == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Exits: north to 2, east to 3", [("2", "n", "open", False), ("3", "e", "open", False)]),
        ("Exits: N (2), 3 (hidden)", [("2", "n", "open", False), ("3", "", "secret", False)]),
        ("Exits: north --> 2 %% east to 3 %%", [("2", "n", "open", False), ("3", "e", "open", True)]),
        ("Exits: north to 2 (Loft), ~~east to 3~~", [("2", "n", "open", False), ("3", "e", "open", True)]),
        ("Exits: north to 2 (through the wardrobe)", [("2", "n", "open", True)]),
        ("Exits: north to 2 (through a mossy arch)", [("2", "n", "open", False)]),
        ("Exits:\n- North: 2\n  - The door is made to look like the wall", [("2", "n", "door", True)]),
        ("Exits: north to 2\n\nThe way north is a secret door.", [("2", "n", "secret", True)]),
        ("Exits: north to 2, secret, east to 3", [("2", "n", "secret", False), ("3", "e", "open", False)]),
        ("Exits: N to Room 2. Secret door E to Room 3.", [("2", "n", "open", True), ("3", "e", "secret", True)]),
        ("Exits:\n- North: Secret Library\n  - locked", [("3", "n", "locked", False)]),
        ("Exits: west to the Secret", [("3", "w", "open", False)]),
        ("### Exits\n| Way | To |\n|-|-|\n| West | Room 2 |", [("2", "w", "open", False)]),
        ("Exits:\n- Down to 2, once the lever is pulled", [("2", "down", "open", True)]),
        ("<!--\nExits: north to 2\n-->", [("2", "n", "open", True)]),
        ("Exits: 2\n\nA secret door leads west to room 3.", [("2", "", "open", False), ("3", "w", "secret", True)]),
    ],
)
def test_listed_exits_are_stated_unless_they_may_be_out_of_sight(text, expected):
    assert [(way.to, way.direction, way.kind, way.guessed) for way in key_with(text)["1"].exits] == expected


def test_a_heading_may_say_how_a_room_is_reached():
    found = rooms(imported("## 1. Yard\nx\n## 2. Loft (North door from Room 1)\ny\n## 3. Den (west of room 2)\nz"))
    assert [room.name for room in found.values()] == ["Yard", "Loft", "Den"]
    assert exits(found["2"]) == {("1", "s", "door"), ("3", "w", "open")}
    assert all(way.guessed for way in found["2"].exits)


def test_each_end_of_a_bent_passage_keeps_its_direction():
    found = rooms(imported("## 1. Yard\nExits: north to 2\n## 2. Loft\nA secret door leads west to room 1."))
    assert (exits(found["1"]), exits(found["2"])) == ({("2", "n", "secret")}, {("1", "w", "secret")})


def test_a_flowchart_says_which_arrows_are_hidden():
    chart = "```mermaid\ngraph TD\na[Yard] -->|secret door| b[Loft]\nb -.-> c[Den]\na -- north --> c\n```"
    found = rooms(imported(f"# Mill\n{chart}\n## 1. Yard\nx\n## 2. Loft\ny\n## 3. Den\nz"))
    assert exits(found["1"]) == {("2", "", "secret"), ("3", "n", "open")}
    assert [(way.to, way.guessed) for way in found["3"].exits] == [("2", True), ("1", False)]


def test_where_somebody_runs_to_is_no_exit():
    assert key_with("If the guards lose heart, they run to room 2.")["1"].exits == ()


def test_a_way_that_is_plain_from_one_room_may_be_out_of_sight_from_the_other():
    found = rooms(imported("## 1. Hall\nExits: east to 2 (behind the throne)\n## 2. Cell\nExits: west to 1"))
    assert [room.exits[0].guessed for room in found.values()] == [True, False]


def test_the_bearing_that_leads_a_listed_exit_is_its_direction():
    key = "## Area 1: Floor\n**Exits:**\n- East → Area 2 — a passage with steps ascending\n## Area 2: Bins\nChaff."
    assert exits(rooms(imported(key))["1"]) == {("2", "e", "stairs")}


@pytest.mark.parametrize(
    ("yard", "loft", "expected"),
    [
        ("Exits: down to 2 (one-way)", "Dust.", [["2"], []]),
        ("Exits: east to 2 (door, one way)", "Exits: one-way door from 1", [["2"], []]),
        ("Mud.", "A one-way chute drops to room 1.", [[], ["1"]]),
        ("There is a fork, one way leading to room 2.", "Dust.", [["2"], ["1"]]),
    ],
)
def test_a_one_way_exit_has_no_other_side(yard, loft, expected):
    found = rooms(imported(f"# Mill\n## 1. Yard\n{yard}\n## 2. Loft\n{loft}"))
    assert [[way.to for way in room.exits] for room in found.values()] == expected
