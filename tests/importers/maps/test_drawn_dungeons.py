import pytest

from crawltracker.importers.maps.overview_grid import spots
from crawltracker.importers.maps.survey import with_corridor_notes
from crawltracker.rules.dungeon.rooms import Room, Secret
from crawltracker.rules.read_aloud.sharing import sentences_of
from tests.importers.files import donjon, exits, imported, rooms, watabou


def test_watabou_rooms_are_keyed_by_their_notes_and_joined_through_junctions():
    prep = imported(watabou())
    found = rooms(prep)
    assert (prep.dungeon.name, prep.dungeon.description, prep.warnings) == ("Eel Shrine", "It drips.", ())
    assert [(room.key, room.description, room.across, room.entrance, room.spot) for room in found.values()] == [
        ("1", "A dry font.", 20, False, (2, 0)),
        ("2", "", 15, True, (0, 0)),
        ("3", "", 15, False, (1, 1)),
    ]
    assert exits(found["2"]) == {("", "w", "stairs"), ("1", "e", "door"), ("3", "e", "secret")}
    assert exits(found["3"]) == {("2", "nw", "door"), ("1", "ne", "door")}
    assert found["3"].features == ("Water",)


def test_a_corridor_with_a_note_is_a_room_and_a_stray_note_is_kept():
    export = watabou()
    export["notes"] += [
        {"text": "A bell.", "ref": "2", "pos": {"x": 4.5, "y": 0.5}},
        {"text": "Adrift.", "ref": "7", "pos": {"x": 90, "y": 90}},
    ]
    prep = imported(export)
    assert exits(rooms(prep)["2"]) == {("3", "w", "door"), ("1", "e", "door"), ("4", "s", "secret")}
    assert prep.dungeon.description.endswith("Note 7: Adrift.")


@pytest.mark.parametrize("margin", [0, 4])
def test_donjon_gives_rooms_a_way_in_and_an_encounter_table(margin):
    prep = imported(donjon(margin=margin))
    found = rooms(prep)
    assert exits(found["3"]) == {("1", "w", "door"), ("2", "w", "door"), ("", "e", "door")}
    assert [(room.entrance, room.spot, room.across) for room in found.values()] == [
        (False, (0, 0), 30),
        (False, (1, 0), 30),
        (True, (2, 0), 30),
    ]
    assert found["1"].features == ()
    assert "draught" not in found["1"].description
    assert all(way.note.endswith("In the corridor: (a) A cold draught") for way in found["1"].exits)
    assert (prep.dungeon.description, prep.warnings) == ("**Floor:** Sand", ())
    assert prep.dungeon.uses == {"encounters": "Long Gaol encounters"}
    assert [(table.name, table.die, table.result(4).text) for table in prep.tables] == [
        ("Long Gaol encounters", "d6", "4 x Rat")
    ]


@pytest.mark.parametrize("doors", [True, False])
def test_a_long_corridor_joins_only_neighbours(doors):
    found = rooms(imported(donjon(40, doors=doors)))
    assert all({way.to for way in found[str(n)].exits} == {str(n - 1), str(n + 1)} for n in range(2, 40))


def test_no_route_along_a_corridor_needs_a_secret_room():
    export = donjon(6)
    export["rooms"][3]["doors"]["south"][0] |= {"type": "secret", "desc": "Secret (DC 20 to find) Slab"}
    found = rooms(imported(export))
    assert found["2"].exit_to("4").kind == "door"
    assert [(way.kind, way.dc) for way in found["3"].exits] == [("secret", 20)]


def test_a_secret_door_beside_a_plain_one_is_an_exit_of_its_own():
    export = donjon(2)
    hatch = {"row": 1, "col": 3, "type": "secret", "desc": "Secret (DC 20 to find) Hatch", "out_id": "2"}
    export["rooms"][1]["doors"]["east"] = [hatch]
    found = rooms(imported(export))
    assert [(way.name, way.kind, way.dc) for way in found["1"].exits_to("2")] == [
        ("2", "door", None),
        ("2 #2", "secret", 20),
    ]
    assert found["1"].exit_named("2 #2").direction == "e"
    assert found["2"].exit_named("1 #2").kind == "secret"
    assert not found["1"].secrets


def test_a_secret_door_that_is_an_exit_is_not_a_secret_too():
    assert not any(room.secrets for room in rooms(imported(watabou())).values())


@pytest.mark.parametrize("text", ["", "A bare room."])
def test_what_lies_toward_no_exit_is_in_the_text_but_never_shared(text):
    room = with_corridor_notes(Room(key="1", description=text), {"": ["(a) A cold draught"]})
    assert "draught" in room.description
    assert [each.text for each in sentences_of(room) if each.ticked] == ([text] if text else [])


def test_what_players_learn_of_a_secret_holds_no_figures():
    export = donjon()
    export["rooms"][1]["contents"]["detail"] = {
        "trap": ["Jaw Trap: DC 10 to find, DC 15 to disable;\n  1d6 damage"],
        "hidden_treasure": ["Hidden (Search DC 20) Locked Tin Box (5 hp)", "Barb: Disable Device DC 22", "--", "9 gp"],
        "monster": ["Ogre", "--", "Treasure: 2 sp"],
    }
    export["rooms"][1]["doors"]["south"][0]["trap"] = "Dart: DC 12 to find"
    export["rooms"][1]["contents"]["summary"] = "Ogre and 2 x Rat, Jaw Trap, Hidden Treasure"
    export["corridor_features"]["a"]["detail"] = "Rune of Fear: Search DC 26"
    room = rooms(imported(export))["1"]
    assert (room.name, room.description, room.features, room.foes) == ("Ogre and Rat ×2", "", (), ("Ogre",))
    assert [(secret.text, secret.trap, secret.dc, secret.mechanism_dc) for secret in room.secrets] == [
        ("Jaw Trap", True, 10, 15),
        ("Hidden treasure: Tin Box", False, 20, None),
        ("Barb", True, None, 22),
        ("The monsters' treasure", False, None, None),
        ("Dart", True, 12, None),
        ("Rune of Fear", True, 26, None),
    ]
    assert [secret.loot for secret in room.secrets if secret.loot] == ["9 gp", "2 sp"]
    dart = Secret(text="Dart", trap=True, dc=12, mechanism="On the south door: DC 12 to find", door="2")
    assert room.secrets[4] == dart


def test_rooms_on_top_of_each_other_get_spots_of_their_own():
    assert len(set(spots({str(number): (0, 0) for number in range(60)}, []).values())) == 60


def noted(text, room=(7.5, -0.5)):
    export = watabou()
    export["notes"] = [{"text": text, "ref": "1", "pos": {"x": room[0], "y": room[1]}}]
    return rooms(imported(export))["1"]


@pytest.mark.parametrize(
    ("note", "kind"),
    [
        ("An iron gate to the west.", "door"),
        ("An iron door with two keyholes on the western wall.", "locked"),
        ("A ring locked in a safe.", "door"),
    ],
)
def test_the_special_door_is_locked_only_where_a_note_says_so(note, kind):
    assert noted(note).exit_to("2").kind == kind


@pytest.mark.parametrize(("door", "kind"), [(4, "locked"), (6, "secret"), (7, "locked")])
def test_some_doors_bar_the_way_from_one_side_only(door, kind):
    export = watabou()
    export["doors"][2]["type"] = door
    found = rooms(imported(export))
    assert (found["2"].exit_to("1").kind, found["1"].exit_to("2").kind) == (kind, "door")


@pytest.mark.parametrize(
    ("note", "seen", "secret", "loot"),
    [
        ("A ring hidden under a tile.", "", "A ring hidden under a tile", "A ring"),
        ("A font. A mossy statue hides a key.", "A font. A mossy statue.", "A key", "a key"),
        ("A horn hidden in a niche, wakes the dead.", "", "A horn hidden in a niche", "A horn"),
        ("A rug conceals an axe, which is cursed.", "A rug.", "An axe", "an axe"),
    ],
)
def test_what_a_note_says_is_hidden_is_a_secret(note, seen, secret, loot):
    room = noted(note)
    assert (room.description, [(each.text, each.loot) for each in room.secrets]) == (seen, [(secret, loot)])


@pytest.mark.parametrize("note", ["A map of the Hidden Palace.", "A heap of hides and furs.", "A suit of hide armour."])
def test_not_every_hide_is_a_secret(note):
    assert (noted(note).description, noted(note).secrets) == (note, ())


def test_the_main_entrance_comes_before_the_rear_one():
    export = watabou()
    export["rects"].append({"x": 10, "y": 0, "w": 1, "h": 1})
    export["doors"].append({"x": 10, "y": 0, "dir": {"x": -1, "y": 0}, "type": 3})
    assert [room.key for room in imported(export).dungeon.rooms if room.entrance] == ["2", "1"]


@pytest.mark.parametrize(
    ("detail", "traps"),
    [
        ("Scythe: swings at the first to pass, 1d8", ["Scythe"]),
        ("A needle trap, 1d4 and sleep", ["A needle trap"]),
        ("A trapdoor in the ceiling stands open", []),
        ('Someone has scrawled "It is a trap" here', []),
    ],
)
def test_a_corridor_trap_needs_no_dc(detail, traps):
    export = donjon()
    export["corridor_features"]["a"] |= {"detail": detail, "summary": detail.split(":")[0]}
    assert [secret.text for secret in rooms(imported(export))["1"].secrets if secret.trap] == traps


@pytest.mark.parametrize(
    ("kind", "description", "expected"),
    [
        ("door", "Stuck Oak Door (DC 15 to break; 20 hp)", ("stuck", 15)),
        ("trapped", "Trapped and Stuck Iron Door (break DC 28; hard 10)", ("stuck", 28)),
        ("locked", "Locked Oak Door (DC 10 to open, DC 20 to break)", ("locked", 20)),
        ("portcullis", "Iron Portcullis (lift DC 18, DC 25 to break)", ("locked", 18)),
    ],
)
def test_a_donjon_door_that_will_not_open_has_the_dc_to_force_it(kind, description, expected):
    export = donjon(2)
    export["rooms"][1]["doors"]["south"][0] |= {"type": kind, "desc": description}
    way = rooms(imported(export))["1"].exit_to("2")
    assert (way.kind, way.dc) == expected


def test_each_kind_of_monster_keeps_its_own_stat_block():
    export = donjon()
    lines = ["2 x Dire Rat and 1 x Rat", "--", "Rat: HD 1/4 d8; hp 1", "Dire rat: HD 1d8+1", "Skills: Swim +3"]
    export["rooms"][1]["contents"]["detail"] = {"monster": [*lines, "Treasure: 6 gp;\nhoard total 6 gp"]}
    room = rooms(imported(export))["1"]
    assert room.foes == ("2 x Dire Rat: HD 1d8+1; Skills: Swim +3", "1 x Rat: HD 1/4 d8; hp 1")
    assert room.secrets[0].loot == "6 gp"
