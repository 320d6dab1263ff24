"""What happened in a room stays with the thing that it happened to, when the room is edited or imported again.

Secrets and exits are remembered by numbers that an edit keeps. Foes and treasure are remembered by their words, so
those records are pointed at the new words here.
"""

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.record import replace
from crawltracker.session.encounters import sites, stock
from crawltracker.session.play import Play
from crawltracker.session.rewards import treasure


def follow(play: Play, dungeon: str, old: Room, new: Room) -> None:
    if _wording(old) == _wording(new):
        return
    place, visit = sites.room_key(dungeon, new.key), play.state.visit(dungeon, new.key)
    stock.follow_rewording(play, place, old, new, was_entered=visit.state != "unvisited")
    emptied = treasure.follow_rewording(play, place, old, new, visit.found)
    # Treasure that was taken in plain view may now be keyed as a secret, which then needs no finding.
    fresh = sorted(emptied.difference(secret.number for secret in old.secrets))
    play.put_visit(dungeon, new.key, replace(visit, found=(*visit.found, *fresh)))


def _wording(room: Room) -> tuple[object, ...]:
    return room.description, room.features, room.foes, room.secrets


def edit(play: Play, dungeon: str, room: Room) -> None:
    """Keep a room whose text, features or secrets the GM has changed."""
    old = play.state.index_of(dungeon).rooms[room.key]
    play.edit_rooms(dungeon, room)
    follow(play, dungeon, old, room)
