"""Rolling the contents of empty rooms, and newcomers for the rooms that the party has cleared."""

from itertools import islice

from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.durations import DAY
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.rules.stocking.rolling import Die
from crawltracker.rules.stocking.rooms import Contents, roll_contents
from crawltracker.rules.text import plural
from crawltracker.session.dungeon import secrets
from crawltracker.session.encounters import joining, meeting, sites
from crawltracker.session.events import Event, Weight
from crawltracker.session.play import Play
from crawltracker.session.records.encounters import Encounter, Site
from crawltracker.session.state import State

_ROOMS_TO_DIFFER_FROM = 100


class RoomStocked(Event, kind="room_stocked", weight=Weight.ASIDE):
    room: str
    contents: str

    def sentence(self) -> str:
        return f"Stocked {self.room}: {self.contents}"


class RestockOffered(Event, kind="restock_offered", weight=Weight.REMINDER):
    rooms: int

    def sentence(self) -> str:
        return f"The party cleared {plural(self.rooms, 'room')} on an earlier visit, which you may restock"


def _site(state: State, room: Room) -> Site:
    return sites.site_at(state, sites.room_key(state.delve.dungeon or "", room.key))


def is_empty(state: State, room: Room) -> bool:
    return not (room.description or room.features or room.secrets or room.foes or _site(state, room).numbers)


def can_be_rolled_again(state: State, room: Room) -> bool:
    """Until the party has fought there, found its secrets or taken its treasure."""
    site = _site(state, room)
    is_untouched = site.cleared is None and not site.taken and not state.visit(state.delve.dungeon, room.key).found
    return site.rolled is not None and is_untouched and not state.fighting


def cleared_rooms(state: State) -> list[Room]:
    """Those of this dungeon whose last foe fell a day or more ago."""
    prefix, long_ago = f"{state.delve.dungeon}/", state.clock.elapsed - DAY
    cleared = (key for key, site in state.sites.items() if site.cleared is not None and site.cleared <= long_ago)
    rooms = (state.index.rooms.get(key.removeprefix(prefix)) for key in cleared if key.startswith(prefix))
    return sorted((room for room in rooms if room and not _site(state, room).numbers), key=lambda room: room.order)


def offer_restocking(play: Play) -> None:
    """The party has just come into a dungeon."""
    if rooms := cleared_rooms(play.state):
        play.log(RestockOffered(rooms=len(rooms)))


def stock(play: Play, room: str = "", again: bool = False) -> None:
    """`room` may also be "all", for every empty room that the party has not seen, or "cleared"."""
    play.underground()
    if room.casefold() == "all":
        _stock_all(play)
    elif room.casefold() == "cleared":
        _restock(play)
    else:
        _stock_one(play, play.state.index.require(room) if room else play.here()[1], again)


def _stock_one(play: Play, room: Room, again: bool) -> None:
    if again and not can_be_rolled_again(play.state, room):
        raise Refusal(f"{room.heading} has no stocking that can still be rolled again.")
    if again:
        room = _without_its_stocking(play, room)
    elif not is_empty(play.state, room):
        advice = (
            "'stock again' rolls it anew" if can_be_rolled_again(play.state, room) else "only empty rooms are stocked"
        )
        raise Refusal(f"{room.heading} is not empty; {advice}.")
    labels = iter((f"What is in {room.heading}", f"Treasure in {room.heading}"))
    _fill(play, room, _roll(play, room, lambda sides: play.roll(sides, next(labels))))


def _stock_all(play: Play) -> None:
    state = play.state
    unseen = (
        room
        for room in state.index.ordered()
        if room is state.room or not state.visit(state.delve.dungeon, room.key).number
    )
    rooms = [room for room in unseen if is_empty(state, room)]
    if not rooms:
        raise Refusal("No room that the party has yet to see is empty.")
    for room in rooms:
        _fill(play, room, _roll(play, room, play.draw))


def _restock(play: Play) -> None:
    """Each room is rolled as an empty one is, but only monsters move in."""
    rooms = cleared_rooms(play.state)
    if not rooms:
        raise Refusal("No room here was cleared a day or more ago.")
    for room in rooms:
        contents, key = _roll(play, room, play.draw), sites.room_key(play.underground(), room.key)
        sites.put_site(play, replace(_site(play.state, room), cleared=None, spoils=()), key)
        if contents.foes:
            _fill(play, room, contents._replace(features=contents.features[1:]))  # It keeps its own dressing.
        else:
            play.log(RoomStocked(room=room.heading, contents="still empty"))


def _roll(play: Play, room: Room, d6: Die) -> Contents:
    others = islice(play.state.index.rooms.values(), _ROOMS_TO_DIFFER_FROM)
    used = {feature for each in others for feature in each.features}
    return roll_contents(play.state.rules, room.level, d6, play.draw, used)


def _fill(play: Play, room: Room, contents: Contents) -> None:
    dungeon = play.underground()
    first = secrets.next_number(play.state, dungeon, room)
    hidden = tuple(replace(secret, number=number) for number, secret in enumerate(contents.secrets, first))
    rolled = Room(key=room.key, features=contents.features, secrets=hidden, foes=contents.foes)
    play.edit_rooms(
        dungeon,
        replace(
            room, features=room.features + rolled.features, secrets=room.secrets + hidden, foes=room.foes + rolled.foes
        ),
    )
    sites.put_site(play, replace(_site(play.state, room), rolled=rolled), sites.room_key(dungeon, room.key))
    for line in contents.foes:
        joining.keep_numbers(play, dungeon, room.key, line)
    play.log(RoomStocked(room=room.heading, contents=contents.in_words()))
    if contents.foes and room.key == play.state.delve.room:
        meeting.on_arriving(play)


def _without_its_stocking(play: Play, room: Room) -> Room:
    """What the GM has added or edited since stays."""
    key, site = sites.room_key(play.underground(), room.key), _site(play.state, room)
    rolled = site.rolled
    assert rolled
    if met := [line for line in rolled.foes if line in site.met]:
        sites.remove_foes(play, sites.foes_at(play.state, key), key)
        site = replace(_site(play.state, room), met=tuple(line for line in site.met if line not in met), reaction="")
        sites.put_site(play, site, key)
        if room.key == play.state.delve.room:
            play.set(encounter=Encounter())
    return replace(
        room,
        features=tuple(each for each in room.features if each not in rolled.features),
        secrets=tuple(each for each in room.secrets if each not in rolled.secrets),
        foes=tuple(each for each in room.foes if each not in rolled.foes),
    )
