"""What a GM prepares for a room. What happens there in play is kept apart, so that prep can be replaced."""

from typing import Literal

from crawltracker.rules.record import Record

ExitKind = Literal["open", "door", "locked", "stuck", "secret", "stairs", "impassable"]
SHUT = ("locked", "stuck")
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


class Exit(Record):
    """One side of a passage; the room beyond holds the other. `to` is empty if it leads to no room."""

    to: str = ""
    direction: str = ""
    kind: ExitKind = "open"
    note: str = ""  # For the GM alone: what the door is like, how it opens.
    dc: int | None = None  # To notice a secret door, or to force a locked or stuck one.
    guessed: bool = False  # Read out of prose, so the GM's alone until the party uses it or the GM confirms it.
    imported: bool = False

    @property
    def name(self) -> str:
        """What tells this exit from the room's others."""
        return self.to or f"({self.direction})"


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

    def exit_to(self, key: str) -> Exit | None:
        for way in self.exits:
            if way.to == key:
                return way
        return None
