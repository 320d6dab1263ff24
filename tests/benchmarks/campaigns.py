"""The campaigns and files that are timed."""

import random
from itertools import chain, islice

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
