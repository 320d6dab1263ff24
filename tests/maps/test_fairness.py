"""Whatever the party never saw changes no byte of what the players get."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from crawltracker.campaign.exports import map_page
from crawltracker.rules.dungeon.plans import STEPS
from crawltracker.views.log import LogLine
from crawltracker.views.players import shared, shared_log
from tests.game import Game
from tests.maps.playing import drawn, game_in, theirs

PITCH = 12
DOOR, ARCH, PORTCULLIS, SECRET, BARRED = 1, 2, 4, 6, 7
PLACES = [(x, y) for x in range(3) for y in range(3)]


def all_they_get(game):
    state, view = game.state, shared(game.state)
    lines = shared_log(state, [LogLine(0, 1, entry) for entry in game.log])
    return (
        repr(view),
        [line.entry.event.sentence() for line in lines],
        drawn(theirs(game), (100, 40)),
        map_page(state, state.delve.dungeon, players=True),
    )


def any_room(chance):
    doors = {step: chance.choice([None, DOOR, DOOR, ARCH, PORTCULLIS, SECRET, BARRED]) for step in STEPS.values()}
    return {"reach": chance.randint(1, 2), "round": chance.random() < 0.3, "wet": chance.random() < 0.3, "doors": doors}


def any_walk(chance, rooms):
    """Places, each next to the last, with doors put in where the walk needs them."""
    walk = [chance.choice(PLACES)]
    for _ in range(chance.randint(0, 6)):
        x, y = walk[-1]
        east, south = chance.choice([step for step in STEPS.values() if (x + step[0], y + step[1]) in rooms])
        walk.append((x + east, y + south))
        rooms[x, y]["doors"][east, south] = rooms[walk[-1]]["doors"][-east, -south] = DOOR
    return walk


def otherwise_the_same(chance, rooms, walk):
    """Other rooms, or none, where the party never went, and other locks and secret doors where it did."""
    twin = {(x, y): any_room(chance) for x in range(-1, 4) for y in range(-1, 4) if chance.random() < 0.7}
    taken = {(here, (there[0] - here[0], there[1] - here[1])) for here in walk for there in walk}
    alike = {None: [None, SECRET], SECRET: [None, SECRET], DOOR: [DOOR, BARRED], BARRED: [DOOR, BARRED]}
    for place in walk:
        doors = {
            step: door if (place, step) in taken else chance.choice(alike.get(door, [door]))
            for step, door in rooms[place]["doors"].items()
        }
        twin[place] = rooms[place] | {"doors": doors}
    return twin


def as_watabou(chance, rooms):
    """With keys and coordinates of its own. Corridors meet at a junction halfway between two rooms."""
    left, top = chance.randint(-40, 40), chance.randint(-40, 40)
    keys = dict(zip(rooms, map(str, chance.sample(range(1, 90), len(rooms))), strict=True))
    export = {"title": "Maze", "story": str(chance.random()), "rects": [], "doors": [], "notes": [], "water": []}
    for place, room in chance.sample(list(rooms.items()), len(rooms)):
        x, y, reach = left + PITCH * place[0], top + PITCH * place[1], room["reach"]
        side = 2 * reach + 1
        export["rects"].append({"x": x - reach, "y": y - reach, "w": side, "h": side, "rotunda": room["round"]})
        export["notes"].append({"text": str(chance.random()), "ref": keys[place], "pos": {"x": x, "y": y}})
        if room["wet"]:
            export["water"].append({"x": x + 1, "y": y})
        for (east, south), door in room["doors"].items():
            for far in range(reach + 1, PITCH // 2 + 1) if door else ():
                square = {"x": x + east * far, "y": y + south * far}
                export["rects"].append(square | {"w": 1, "h": 1})
                if far < PITCH // 2:
                    kind = door if far == reach + 1 else 0
                    export["doors"].append(square | {"dir": {"x": east, "y": south}, "type": kind})
    return export, keys


def played(chance, rooms, walk, verbs):
    export, keys = as_watabou(chance, rooms)
    return game_in(export, "; ".join(f"{verb} {keys[place]}" for verb, place in zip(verbs, walk, strict=True)))


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_a_drawn_dungeon_shows_only_what_they_saw(seed):
    chance = Random(seed)
    rooms = {place: any_room(chance) for place in PLACES}
    walk = any_walk(chance, rooms)
    verbs = [chance.choice(["move", "move", "rush"]) for _ in walk]
    one, other = (played(chance, each, walk, verbs) for each in (rooms, otherwise_the_same(chance, rooms, walk)))
    assert one.state.plans != other.state.plans
    assert len(theirs(one).plan.levels[0].rooms) == len(set(walk))
    assert all_they_get(one) == all_they_get(other)


@settings(max_examples=20)
@given(st.integers(0, 10**6))
def test_a_dungeon_without_squares_shows_only_what_they_saw(seed):
    chance = Random(seed)
    directions = ["", *(f"direction={side}" for side in STEPS)]
    moves = [f"move {chance.choice('ABCDE')}room {chance.choice(directions)}" for _ in range(7)]
    games = []
    for unseen in (0, 2):
        game = Game("party add Ada; rule calamity.on false; enter Barrow")
        for step, move in enumerate(moves):
            game.do(move)
            for number in range(unseen):
                game.do(f"exit Hidden{step}x{number} kind=secret {chance.choice(directions)}")
        games.append(game)
    assert len(games[1].state.index.rooms) == len(games[0].state.index.rooms) + 14
    assert all_they_get(games[0]) == all_they_get(games[1])
