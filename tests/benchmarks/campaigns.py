"""The campaigns and files that are timed."""

import json
import random
from itertools import chain, islice, product

PARTY = [
    *(f"party add {name}" for name in ("Ada", "Bo", "Cy", "Dee")),
    "order Ada + Dee, Cy, Bo",
    "supply rations 900000",
]
WORDS = ["bones", "bell", "rats", "key", "draught", "ash", "rope", "silver", "door", "echo"]


def _rooms(count, width):
    """Rows of rooms, walked to and fro, with a loop here and there."""
    yield from ("enter Deep", "move Gate")
    for number in range(1, count):
        yield f"move Hall {number} direction={'s' if number % width == 0 else 'ew'[number // width % 2]}"
        if number > width and number % 7 == 0 and number % width:
            yield f"exit {number + 1 - 2 * (number % width) - 1} kind=door"


def _play(rooms, chance):
    room = rooms
    while True:
        room = min(max(room + chance.choice((-1, 1)), 1), rooms)
        yield from (
            f"move {room}",
            "turn",
            "investigate",
            f"note {' '.join(chance.sample(WORDS, 5))}",
            "wait 5m",
            "fight 3",
        )
        yield chance.choice(("light Ada", "timer 2d4m Patrol", "roll 2d6", "tell A door slams", "trap", "light Bo"))


def delve(rooms, actions):
    """Exactly so many actions. Every one ends alike, in the middle of its dungeon, so that they compare."""
    middle = rooms // 2 + 2
    ending = [
        f"move {middle}",
        f"correct place {middle}",
        "light Cy magical",
        "calamity 20",
        "turn",
        f"move {middle + 1}",
        "note Ready",
    ]
    script = chain(PARTY, _rooms(rooms, max(4, int(rooms**0.5))), _play(rooms, random.Random(rooms)))
    return [*islice(script, actions - len(ending)), *ending]


def wilderness(hexes):
    known = (f"hex at {column:02}{row:02}" for column in range(1, 51) for row in range(1, 41))
    return [*PARTY, *islice(known, hexes - 1), "hex at 2520"]


def key(rooms):
    text = "Dust lies **thick** on the floor. " * 8
    return "# Imported\n\n" + "".join(
        f"## {number}. Chamber {number}\n\n{text}\n\nExits:\n- North: {number % rooms + 1}\n\n"
        for number in range(1, rooms + 1)
    )


def chain_of_rooms(rooms):
    return [*PARTY, "enter Deep", "calamity off", "light Ada magical", *(f"move Hall {n}" for n in range(rooms))]


def many_dungeons(dungeons):
    visits = (f"enter Pit {n}; move A; move B; move C; leave".split("; ") for n in range(dungeons))
    return [
        *PARTY,
        "calamity off",
        *chain.from_iterable(visits),
        "enter Pit 0",
        "light Ada magical",
        "move A",
        "move B",
    ]


def long_texts():
    text = " ".join(random.Random(1).choices(WORDS, k=3000))
    rooms = (f"move Hall {n}|describe {text}|note {text}|secret {text[:2000]}".split("|") for n in range(20))
    return [*PARTY, "enter Deep", "calamity off", "light Ada magical", *chain.from_iterable(rooms)]


def fight(foes):
    return [*chain_of_rooms(3), f"foe {foes} Ogre, AC 5, HD 4, hp 900, ML 12", "fight start"]


def large_5e_fight():
    party = (f"party add {name} hp=900 ac=15" for name in WORDS[:9])
    foes = "foe 5 Goblin, hp 900", "foe 2 wolves", "foe bugbear"
    return ["ruleset 5e", *party, "enter Caves", "light bones magical", "move Den", *foes, "fight start"]


def split_party():
    return [*chain_of_rooms(10), "calendar greyhawk", "split Bo", "move Hall 3", "group Ada", "split Cy", "move Hall 8"]


def floor_plan(side):
    """A Watabou file: a square of rooms, each with a door to its neighbours east and south."""
    rects, doors = [], [{"x": -1, "y": 2, "dir": {"x": 1, "y": 0}, "type": 3}]
    for x, y in product(range(0, 6 * side, 6), repeat=2):
        rects.append({"x": x, "y": y, "w": 5, "h": 5})
        if x < 6 * (side - 1):
            doors.append({"x": x + 5, "y": y + 2, "dir": {"x": 1, "y": 0}, "type": 1})
        if y < 6 * (side - 1):
            doors.append({"x": x + 2, "y": y + 5, "dir": {"x": 0, "y": 1}, "type": 1})
    rects += [{"x": door["x"], "y": door["y"], "w": 1, "h": 1} for door in doors]
    return json.dumps({"version": "1.2.5", "title": "Grid", "story": "", "rects": rects, "doors": doors, "notes": []})


def on_the_plan(file):
    return [*PARTY, f"import {file}", "enter Grid", "calamity off", "light Ada magical", "move 1", "move 2"]


def bestiary(monsters):
    line = "AC 6 [13], HD 2+1 (10hp), Att 1 × bite (1d6), SV D12 W13 P14 B15 S16, ML 8, XP 25"
    return "# Bestiary\n\n" + "".join(f"## Beast {n}\n\n{line}\n\nIt lurks.\n\n" for n in range(monsters))
