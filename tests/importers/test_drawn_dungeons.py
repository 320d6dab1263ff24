import pytest

from crawltracker.importers.maps.grid import spots
from crawltracker.rules.rooms import Secret
from tests.importers.files import donjon, exits, imported, rooms, watabou


def test_watabou_rooms_are_keyed_by_their_notes_and_joined_through_junctions():
    prep = imported(watabou())
    found = rooms(prep)
    assert (prep.dungeon.name, prep.dungeon.description, prep.remarks) == ("Eel Shrine", "It drips.", ())
    assert [(room.key, room.description, room.across, room.entrance, room.spot) for room in found.values()] == [
        ("1", "A dry font.", 20, False, (2, 0)),
        ("2", "", 15, True, (0, 0)),
        ("3", "", 15, False, (1, 1)),
    ]
    assert exits(found["2"]) == {("", "w", "stairs"), ("1", "e", "locked"), ("3", "se", "secret")}
    assert exits(found["3"]) == {("2", "nw", "secret"), ("1", "ne", "secret")}
    assert found["3"].features == ("Water",)


def test_a_corridor_with_a_note_is_a_room_and_a_stray_note_is_kept():
    export = watabou()
    export["notes"] += [
        {"text": "A bell.", "ref": "2", "pos": {"x": 4.5, "y": 0.5}},
        {"text": "Adrift.", "ref": "7", "pos": {"x": 90, "y": 90}},
    ]
    prep = imported(export)
    assert exits(rooms(prep)["2"]) == {("3", "w", "door"), ("1", "e", "locked"), ("4", "s", "secret")}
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
    assert found["1"].features == ("Corridor nearby (a): A cold draught",)
    assert (prep.dungeon.description, prep.remarks) == ("**Floor:** Sand", ())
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


def test_of_two_doors_the_less_hidden_is_the_exit():
    export = donjon(2)
    hatch = {"row": 1, "col": 3, "type": "secret", "desc": "Secret Hatch", "out_id": "2"}
    export["rooms"][1]["doors"]["east"] = [hatch]
    way = rooms(imported(export))["2"].exit_to("1")
    assert way.kind == "door"
    assert way.note.endswith("(another way: east wall of 1: Secret Hatch)")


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
    assert (room.name, room.description, room.features) == ("Ogre and Rat ×2", "", ("Monster: Ogre · Treasure: 2 sp",))
    assert [(secret.text, secret.trap, secret.dc, secret.mechanism_dc) for secret in room.secrets] == [
        ("Jaw Trap", True, 10, 15),
        ("Hidden treasure: Tin Box", False, 20, None),
        ("Barb", True, None, 22),
        ("Dart", True, 12, None),
        ("Rune of Fear", True, 26, None),
    ]
    assert room.secrets[1].mechanism.endswith("Holds 9 gp")
    assert room.secrets[3] == Secret(text="Dart", trap=True, dc=12, mechanism="On the south door: DC 12 to find")


def test_rooms_on_top_of_each_other_get_spots_of_their_own():
    assert len(set(spots({str(number): (0, 0) for number in range(60)}, []).values())) == 60
