"""Where the GM reads of things that a map puts between its rooms."""

from collections.abc import Iterable, Mapping

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.record import replace
from crawltracker.rules.text import one_line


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


def _sentences(*parts: str) -> str:
    return ". ".join(part.rstrip(".") for part in parts if part)
