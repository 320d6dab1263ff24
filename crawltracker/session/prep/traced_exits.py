"""Joining the exits that a map gives with those that a key's text gives, whichever came first."""

from crawltracker.rules.dungeon.rooms import COMPASS, HINDRANCE, Exit, Room
from crawltracker.rules.record import replace


def joined(text: Exit, drawn: Exit) -> Exit:
    """One passage that both tell of. What is certain beats a guess. Else the text knows the door, the map the way."""
    if text.guessed == drawn.guessed:
        kind = max(text.kind, drawn.kind, key=HINDRANCE.__getitem__)
    else:
        kind = drawn.kind if text.guessed else text.kind
    is_stated = bool(text.direction) and (not text.guessed or text.direction not in COMPASS)
    return replace(
        text,
        kind=kind,
        direction=text.direction if is_stated else drawn.direction or text.direction,
        note=drawn.note or text.note,
        dc=text.dc if drawn.dc is None else drawn.dc,
        guessed=text.guessed and drawn.guessed,
    )


def without_loose_ends(room: Room) -> Room:
    """The text may tell of a door to the north, and the map of the room that it leads to. Those are one exit."""
    exits = list(room.exits)
    for loose in (way for way in room.exits if not way.to and way.guessed and way.direction):
        same = [way for way in exits if way.to and way.direction == loose.direction and not way.imported]
        if len(same) == 1 and not any(secret.door == loose.name for secret in room.secrets):
            whole = joined(loose, same[0])
            exits[exits.index(same[0])] = replace(same[0], kind=whole.kind, note=whole.note, dc=whole.dc)
            exits.remove(loose)
    return replace(room, exits=tuple(exits))
