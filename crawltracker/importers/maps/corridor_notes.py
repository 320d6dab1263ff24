"""Where the GM reads of things that a map puts between its rooms."""

from collections.abc import Iterable, Mapping

from crawltracker.rules.dungeon.rooms import DIRECTIONS, Exit, Room, Secret
from crawltracker.rules.record import replace
from crawltracker.rules.text import all_of, one_line


def with_corridor_notes(room: Room, by_exit: Mapping[str, Iterable[str]]) -> Room:
    """They are out of sight of the room, so each is a note on the exits that lead toward it.

    Those under "" lie toward no exit, and go at the end of the room's text, labelled so that they are never shared.
    """
    listed = {name: one_line("; ".join(thing.rstrip(".") for thing in things)) for name, things in by_exit.items()}
    exits = tuple(
        replace(way, note=_sentences(way.note, f"In the corridor: {listed[way.name]}")) if way.name in listed else way
        for way in room.exits
    )
    aside = f"GM note: in the corridors nearby, {listed['']}." if "" in listed else ""
    return replace(room, exits=exits, description="\n\n".join(filter(None, (room.description, aside))))


def spare_secret_door(door: Exit, wall: str, beyond: list[str]) -> Secret:
    """Its finders learn its wall, but not where it leads."""
    leads = f"Another way to {all_of(beyond)}" if beyond else ""
    text = f"A secret door ({DIRECTIONS[wall]})" if wall else "A secret door"
    return Secret(text=text, dc=door.dc, mechanism=_sentences(leads, door.note))


def _sentences(*parts: str) -> str:
    return ". ".join(part.rstrip(".") for part in parts if part)
