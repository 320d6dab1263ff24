"""A line of the log, and the name of the place where it happened."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple, Protocol

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.session.events import Entry
from crawltracker.session.notes import Written
from crawltracker.session.records.dungeon import Dungeon
from crawltracker.session.records.room_index import RoomIndex
from crawltracker.session.records.time import Dating
from crawltracker.session.records.wilderness import Hex


class LogLine(NamedTuple):
    """A line of the log, with its number and its game night."""

    number: int
    night: int  # When its game night began, in Unix time.
    entry: Entry
    pinned: bool = False
    struck: bool = False

    @property
    def text(self) -> str:
        return self.entry.event.sentence()

    @property
    def note(self) -> int | None:
        return (self.entry.event.note or None) if isinstance(self.entry.event, Written) else None

    @property
    def where(self) -> tuple[str | None, str | None]:
        return self.entry.dungeon, self.entry.place


class Places(Protocol):
    """Whatever can name places and dates: the GM's state, or the players' view of it."""

    @property
    def dating(self) -> Dating: ...
    @property
    def dungeons(self) -> Mapping[str, Dungeon]: ...
    @property
    def rooms(self) -> Mapping[str, RoomIndex]: ...
    @property
    def hexes(self) -> Mapping[str, Hex]: ...


def dungeon_title(places: Places, number: str) -> str:
    return places.dungeons[number].name if number in places.dungeons else "A dungeon"


def place_title(places: Places, dungeon: str | None, place: str | None) -> str:
    """Name the room, hex or road where a line happened."""
    if place is None:
        return dungeon_title(places, dungeon) if dungeon else "On the road"
    if dungeon is None and not place.isdigit():
        return place
    if dungeon is None:
        return f"Hex {place} {places.hexes[place].name if place in places.hexes else ''}".strip()
    room = places.rooms[dungeon].rooms.get(place) if dungeon in places.rooms else None
    return (room or Room(key=place)).heading


def night_title(night: int) -> str:
    """Write the real date on which a game night began."""
    began = datetime.fromtimestamp(night)
    return f"{began:%a} {began.day} {began:%b %Y}"
