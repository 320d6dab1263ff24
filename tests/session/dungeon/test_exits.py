"""Any number of exits between two rooms, and ways that the party cannot simply walk."""

import pytest

from crawltracker.session.dungeon import exits
from tests.game import Game
from tests.importers.files import imported, rooms
from tests.maps.playing import drawn, game_in, gms, theirs

MINT = "# The Mint\n## 1. Lobby\nExits: east to 2 (locked), north to 2 (secret)\n## 2. Vault\nIron.\n"
CHUTE = "# Dungeon: Chute\n## Room 1: Top\n- Exit: 2, down, open, one-way\n## Room 2: Bottom\n"
LOOP = """# Dungeon: Loop
## Room 1: Hall
- Exit: 2, north, secret
- Exit: 2, east, door
## Room 2: Cell
## Plan
```plan
  : : : : :
  S       :
. . .   . . .
. 1 . + . 2 .
```
"""


def barrow(script=""):
    return Game(f"party add Ada; enter Barrow; calamity off; move Hall; move Gallery; {script}")


def ways(room):
    return [(way.name, way.direction, way.kind) for way in room.exits]


def visit(game, key):
    return game.state.visit(game.state.delve.dungeon, key)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Exits: east to 2 (locked), north to 2 (secret)", "", [("e", "locked"), ("n", "secret")]),
        ("Exits: east to 2 (locked), east to 2 (secret)", "", [("e", "locked"), ("e", "secret")]),
        ("Exits: east to 2, down to 2", "", [("e", "open"), ("down", "open")]),
        ("Exits: east to 2 (locked)", "Exits: south to 1 (secret)", [("e", "locked"), ("n", "secret")]),
        ("Exits: east to 2 (locked)\n\nSecret door: north to 2", "", [("e", "locked"), ("n", "secret")]),
        ("Exits: east to 2\n\nA secret tunnel also leads to room 2.", "", [("e", "open"), ("", "secret")]),
        ("Exits: east to 2, north to 2", "Exits: south to 1 (stuck), west to 1", [("e", "open"), ("n", "stuck")]),
        ("Exits: east to 2, east to 2", "Exits: south to 1 (locked)", [("e", "locked")]),
        ("Exits: east to 2\n\nA secret door in the east wall leads to room 2.", "", [("e", "secret")]),
    ],
)
def test_a_key_gives_one_exit_for_each_passage(first, second, expected):
    found = rooms(imported(f"# Mint\n## 1. Lobby\n{first}\n## 2. Vault\nIron.\n\n{second}\n"))
    assert [(way.direction, way.kind) for way in found["1"].exits] == expected
    assert [found["2"].other_side("1", way).kind for way in found["1"].exits] == [kind for _, kind in expected]


def test_our_own_form_pairs_the_sides_by_direction():
    text = "# Dungeon: A\n## Room 1\n- Exit: 2, east\n- Exit: 2, north\n## Room 2\n- Exit: 1, south, stuck\n"
    assert ways(rooms(imported(text))["2"]) == [("1 #2", "s", "stuck"), ("1", "w", "open")]


def test_the_room_beyond_means_the_plainest_exit():
    game = game_in(MINT, "move 1")
    assert game["dungeons.0.rooms.0.exits"] == ["2"]
    assert "secret" not in game.do("unlock 2; move 2")
    assert visit(game, "2").walked == ("1",)
    assert [(way.direction, way.kind) for way in theirs(game).index.rooms["1"].exits] == [("e", "door")]


@pytest.mark.parametrize("typed", ["2 direction=n", "2 #2"])
def test_a_direction_or_a_number_picks_another_exit(typed):
    game = game_in(MINT, "move 1")
    assert "Found: a secret door (north)" in game.do(f"move {typed}")
    assert (visit(game, "2").walked, visit(game, "2").opened) == (("1 #2",), ())
    game.do(f"back; exits remove {typed}")
    assert ways(game.state.index.rooms["2"]) == [("1", "w", "locked")]


def test_a_door_command_means_the_exit_that_it_can_act_on():
    game = barrow("exit Hall direction=w; exit Hall direction=n kind=locked new=yes")
    assert ways(game.state.room) == [("1", "w", "open"), ("1 #2", "n", "locked")]
    assert "not locked" in game.refusal("unlock Hall direction=w")
    assert "leads south" in game.refusal("unlock Hall direction=s")
    game.do("pick Hall")
    assert visit(game, "1").opened == ("2 #2",)
    game.do("shut Hall; exit Hall kind=door; exit Hall direction=n kind=stuck")
    assert ways(game.state.room) == [("1", "w", "door"), ("1 #2", "n", "stuck")]


def test_each_passage_has_its_own_corridor_on_the_plan():
    game = game_in(LOOP, "move 1; move 2")
    assert len(drawn(theirs(game))) < len(drawn(gms(game)))
    floor = game.state.plans["1"].levels[0].floor
    assert [list(floor.doors_on("2", name).values()) for name in ("1", "1 #2")] == [["S"], ["+"]]
    game.do("move 1 direction=s")
    assert len(drawn(theirs(game))) == len(drawn(gms(game)))


def test_each_passage_has_its_own_line_on_the_overview():
    picture = "".join(drawn(gms(game_in(MINT, "move 1"))))
    assert "■" in picture
    assert "S" in picture


@pytest.mark.parametrize("kind", ["locked", "stuck", "impassable"])
@pytest.mark.parametrize("command", ["back", "go Hall", "out"])
def test_only_move_passes_what_bars_the_way(kind, command):
    game = barrow(f"exit Hall kind={kind}")
    game.refusal(command)
    assert kind in game.do("move Hall")


def test_a_route_goes_round_a_locked_door():
    game = barrow("move Crypt; move Hall; move Gallery; exit Hall kind=locked")
    assert "Crypt" in game.do("go Hall")
    assert not visit(game, "1").opened


def test_a_door_that_is_shut_meanwhile_stops_an_interrupted_route():
    game = barrow("move Crypt; timer 5m Bell; go Hall; exit Hall kind=locked")
    assert "locked" in game.refusal("continue")


def test_the_party_cannot_walk_out_by_a_locked_entrance():
    game = game_in("# Dungeon: A\n## Room 1\n- Entrance: yes\n- Exit: (no room), south, door\n", "move 1")
    game.do("exit (s) kind=locked")
    assert "locked" in game.refusal("out")
    assert "Left A" in game.do("unlock s; out")


def test_nobody_falls_upward():
    game = game_in(CHUTE, "move 1; exit 2 note=Greasy; move 2")
    assert "one-way" in game.refusal("back")
    assert "stays where it is" in game.do("foe Eel, hp 4; fight start; flee")
    assert (game["room.key"], game.state.clock.rounds) == ("2", None)
    assert "one-way" in game.do("move 1")
    assert [ways(room) for room in game.state.index.ordered()] == [[("2", "down", "open")], []]


def test_an_exit_in_the_room_below_gives_a_drop_its_way_back():
    game = game_in(CHUTE, "move 1; move 2; exit 1; back")
    assert [ways(room) for room in game.state.index.ordered()] == [[("2", "down", "open")], [("1", "up", "open")]]


def test_a_walked_exit_is_no_guess():
    game = game_in("# Mill\n## 1. Yard\nA door leads north to room 2.\n## 2. Loft\nSacks.\n", "move 1")
    assert exits.guesses(game.state, "1", game.state.room)
    game.do("move 2")
    assert not any(exits.guesses(game.state, "1", room) for room in game.state.index.ordered())


def test_a_listener_hears_the_monsters_that_the_text_beyond_names():
    game = Game("party add Ada; enter Barrow; move Hall; exit Crypt kind=door", "bx")
    assert "all is quiet" in game.do("listen Crypt", [1])
    game.do("describe A skeleton guards the shelves. room=Crypt")
    assert "hears: 1 skeleton" in game.do("listen Crypt", [1])


def test_a_route_says_which_foes_it_led_past():
    game = Game("party add Ada; enter Barrow; move One; move Two; move Three; foe 3 goblins room=Two", "5e")
    assert "The route led past 3 Goblin Warriors in 2 Two" in game.do("go One")


def test_a_sprung_trap_says_what_it_does():
    game = Game("party add Ada; enter Barrow; move Hall; secret A wire trap=yes mechanism=A dart, 1d4")
    assert game.do("trap").endswith(": A wire. A dart, 1d4")
