"""All that a map of a dungeon shows, whether it is the GM's or the players', and how a room is labelled on it."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from crawltracker.rules.dungeon.plans import Feature, Level, Plan
from crawltracker.rules.dungeon.rooms import Exit, Room
from crawltracker.session.records.dungeon import Visit
from crawltracker.session.records.room_index import RoomIndex
from crawltracker.views.maps.cells import CellStyle, Sign

UNVISITED = Visit()
FOES = Sign("†", CellStyle.DANGER)
SECRETS = Sign("*", CellStyle.SECRET)
LIGHT = Sign("☼", CellStyle.FLAME)

_LONGEST_KEY = 5
_LABELS = {
    "unvisited": ("{}?", CellStyle.MUTED),
    "rushed": ("({})", CellStyle.WARNING),
    "observed": ("[{}]", CellStyle.PLAIN),
    "investigated": ("[{}]✓", CellStyle.GOOD),
}


def title_with_their_number(room: Room, visit: Visit) -> str:
    """With the players' number for it, where that differs: "14 Crypt (players' 3)"."""
    if visit.number and str(visit.number) != room.key:
        return f"{room.heading} (players' {visit.number})"
    return room.heading


def initials(names: list[str]) -> str:
    """Enough to tell one group from another: "Ad" for Ada alone, and "Ad+" for Ada and others."""
    first = names[0][:2] if names else "?"
    return f"{first}+" if len(names) > 1 else first


class DungeonMap(Struct, frozen=True):
    """All that is needed to draw a dungeon, for the GM or for the players."""

    index: RoomIndex
    visits: Mapping[str, Visit]
    plan: Plan | None
    here: str | None  # The party's room, or that of the group whose turn it is.
    others: Mapping[str, str]  # The other groups' rooms, and who is there in brief.
    signs: Callable[[str], Sequence[Sign]]  # What is in a room: foes, secrets, dropped lights.
    for_players: bool = False  # It holds only what they know, so nothing on it is dim.

    def visit(self, key: str) -> Visit:
        return self.visits.get(key, UNVISITED)

    def level_of(self, key: str) -> Level | None:
        """Give the level of the plan that a room is on, or None if it is not on the plan."""
        return self.plan.level_of(key) if self.plan else None

    def label(self, key: str, is_chosen: bool = False) -> list[Sign]:
        short = key[:_LONGEST_KEY]
        if key == self.here:
            return [Sign("▐", CellStyle.FLAME), Sign(short, CellStyle.PARTY), Sign("▌", CellStyle.FLAME)]
        form, style = _LABELS[self.visit(key).state]
        return [Sign(form.format(short), CellStyle.CHOSEN if is_chosen else style)]

    def contents(self, key: str) -> list[Sign]:
        signs = list(self.signs(key))
        return [Sign(self.others[key], CellStyle.GROUP), *signs] if key in self.others else signs

    def barring_side(self, room: Room, way: Exit) -> tuple[Room, Exit]:
        """Give the side of a passage to draw. Where its two sides differ, that is the one which bars the way."""
        beyond = self.index.rooms.get(way.to)
        back = beyond.other_side(room.key, way) if beyond else None
        if beyond and back and way.kind in ("open", "door") and back.kind != "open":
            return beyond, back
        return room, way

    def stairs_from(self, room: Room) -> list[Feature]:
        """Give a sign for up, down or both, as the room's exits lead."""
        stairs = set()
        for way in room.exits:
            beyond = self.index.rooms.get(way.to)
            if beyond and beyond.level != room.level:
                stairs.add(Feature.UP if beyond.level < room.level else Feature.DOWN)
            elif beyond is None and way.direction in ("up", "down"):
                stairs.add(Feature.UP if way.direction == "up" else Feature.DOWN)
        return sorted(stairs)
