"""What a GM prepares for a room. What happens there in play is kept apart, so that prep can be replaced."""

from typing import Literal

from crawltracker.rules.record import Record, replace

ExitKind = Literal["open", "door", "locked", "stuck", "secret", "stairs", "impassable"]
SHUT = ("locked", "stuck")
# From the least to the most in the party's way.
HINDRANCE: dict[ExitKind, int] = {
    "open": 0, "door": 1, "stairs": 2, "stuck": 3, "locked": 4, "secret": 5, "impassable": 6,
}  # fmt: skip
Spot = tuple[int, int]

# x grows east and y south.
COMPASS: dict[str, Spot] = {
    "n": (0, -1), "ne": (1, -1), "e": (1, 0), "se": (1, 1), "s": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (-1, -1),
}  # fmt: skip
DIRECTIONS = {
    "n": "north", "ne": "northeast", "e": "east", "se": "southeast", "up": "up",
    "s": "south", "sw": "southwest", "w": "west", "nw": "northwest", "down": "down",
}  # fmt: skip


def direction_named(word: str) -> str:
    """The short form of "North-East", "ne" and the like, or "" if it is no direction."""
    word = word.lower().replace("-", "").replace(" ", "")
    return next((short for short, long in DIRECTIONS.items() if word in (short, long)), "")


def opposite(direction: str) -> str:
    order = list(DIRECTIONS)
    return order[(order.index(direction) + 5) % 10] if direction else ""


def room_beyond(exit_name: str) -> str:
    """The key of the room that an exit of this name leads to: "2" for both "2" and "2 #3"."""
    return exit_name.partition(" #")[0]


def name_from_beyond(exit_name: str, key: str) -> str:
    """The name that an exit of room `key` has in the room beyond."""
    return key + exit_name.removeprefix(room_beyond(exit_name))


class Exit(Record):
    """One side of a passage. The room beyond holds the other side, unless the passage is one-way.

    `to` is empty if it leads to no room. Two rooms can have any number of passages between them.
    """

    to: str = ""
    direction: str = ""
    kind: ExitKind = "open"
    note: str = ""  # For the GM alone: what the door is like, how it opens.
    dc: int | None = None  # To notice a secret door, or to force a locked or stuck one.
    guessed: bool = False  # Read out of prose, so the GM's alone until the party uses it or the GM confirms it.
    imported: bool = False
    number: int = 1  # Which of the passages between its two rooms it is. Both sides have the same number.

    @property
    def name(self) -> str:
        """What tells this exit from the room's others: "2", "2 #2" for a second way, or "(n)" for a dead end."""
        beyond = self.to or f"({self.direction})"
        return beyond if self.number == 1 else f"{beyond} #{self.number}"

    def seen_from_beyond(self, key: str) -> Exit:
        """This exit of room `key`, turned round."""
        return replace(self, to=key, direction=opposite(self.direction))


class Secret(Record):
    """Something hidden. Players who find it learn `text` and nothing else."""

    text: str
    trap: bool = False
    hint: str = ""
    dc: int | None = None
    mechanism: str = ""
    mechanism_dc: int | None = None
    door: str = ""  # The name of the exit that this trap guards.
    loot: str = ""  # Treasure that is offered as loot once this is found, as `loot` would take it.
    number: int = 0  # Stays the same through edits, so that a find is remembered.
    imported: bool = False


class Room(Record):
    key: str
    name: str = ""
    description: str = ""  # Markdown.
    features: tuple[str, ...] = ()
    secrets: tuple[Secret, ...] = ()
    exits: tuple[Exit, ...] = ()
    foes: tuple[str, ...] = ()  # Monsters that stock it, each as `foe` would take it.
    level: int = 1
    spot: Spot | None = None  # On the map's grid, where neighbours are one apart.
    across: int | None = None  # Feet.
    entrance: bool = False
    page: int | None = None  # Where it begins, in the PDF that it was read from.
    order: int = 0
    imported: bool = False
    unnumbered: bool = False  # Its file gave it no key, so the key is ours and may shift when the file changes.
    filed: Room | None = None  # As it was last imported, once it has been edited in the app.

    @property
    def title(self) -> str:
        return f"{self.key} {self.name}".strip()

    @property
    def heading(self) -> str:
        return self.title if self.name else f"Room {self.key}"

    def exits_to(self, key: str) -> list[Exit]:
        """Every exit to that room, the plainest first."""
        ways = [way for way in self.exits if way.to == key]
        return sorted(ways, key=lambda way: (HINDRANCE[way.kind], way.guessed, way.number))

    def exit_to(self, key: str) -> Exit | None:
        """The plainest exit to that room."""
        return next(iter(self.exits_to(key)), None)

    def exit_named(self, name: str) -> Exit | None:
        return next((way for way in self.exits if way.name == name), None)

    def other_side(self, key: str, way: Exit) -> Exit | None:
        """This room's side of an exit of room `key`. A one-way exit has none."""
        return self.exit_named(name_from_beyond(way.name, key))

    def handle(self, way: Exit) -> str:
        """What a command calls exactly this exit. A bare key would mean the plainest exit to that room."""
        beyond = room_beyond(way.name)
        has_company = any(room_beyond(other.name) == beyond for other in self.exits if other.number != way.number)
        return f"{beyond} #{way.number}" if has_company else beyond
