"""Secrets, traps and secret doors, and finding them. Players who find one never learn its mechanism."""

import re
from typing import Any

from crawltracker.rules import limits, read_aloud
from crawltracker.rules.dungeon.rooms import DIRECTIONS, Exit, Room, Secret
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal, ambiguous, quoted, unknown
from crawltracker.rules.text import all_of
from crawltracker.session import finds
from crawltracker.session.dungeon import exits, rooms
from crawltracker.session.dungeon.events import FindCorrected, Found, Hid, Noticed, SearchRolled
from crawltracker.session.events import Unprepared
from crawltracker.session.party import checks
from crawltracker.session.play import Play
from crawltracker.session.records.party import Member
from crawltracker.session.state import State

Hidden = Secret | Exit
_A_SECRET_WAY = re.compile(r"A (?:secret|hidden|concealed) (?:door|passage|tunnel)")


def known(state: State, dungeon: str | None, room: Room, thing: Hidden) -> bool:
    if isinstance(thing, Secret):
        return thing.number in state.visit(dungeon, room.key).found
    return thing.kind != "secret" or thing.name in state.visit(dungeon, room.key).doors


def hidden_in(room: Room) -> list[Hidden]:
    return [*room.secrets, *(way for way in room.exits if way.kind == "secret")]


def unfound(state: State, dungeon: str | None, room: Room) -> list[Hidden]:
    """Give a room's secrets and secret exits that the party has not found."""
    things = (thing for thing in hidden_in(room) if not _is_also_an_exit(room, thing))
    return [thing for thing in things if not known(state, dungeon, room, thing)]


def _is_also_an_exit(room: Room, thing: Hidden) -> bool:
    """A key's "secret tunnel" and its map's secret door are one thing, which a search must open when it finds it."""
    names_a_way = isinstance(thing, Secret) and thing.imported and _A_SECRET_WAY.fullmatch(thing.text)
    return bool(names_a_way) and any(way.kind == "secret" and not way.guessed for way in room.exits)


def called(thing: Hidden) -> str:
    """Name it as the players may hear it. For a secret door that is its direction, and not where it leads."""
    if isinstance(thing, Secret):
        return thing.text
    return f"a secret door ({DIRECTIONS[thing.direction]})" if thing.direction else "a secret door"


def is_trap(thing: Hidden) -> bool:
    return isinstance(thing, Secret) and thing.trap


def _marks(room: Room, thing: Hidden) -> list[tuple[str, int | str]]:
    """Each room that a hidden thing is in, with its number or name there. A door is in both of its rooms."""
    return [(room.key, thing.number)] if isinstance(thing, Secret) else [*exits.sides(room, thing)]


def set_known(play: Play, dungeon: str, room: Room, thing: Hidden, found: bool) -> None:
    """Record whether the party knows of a secret or a secret exit, without logging it."""
    if isinstance(thing, Exit):
        exits.set_in_visits(play, dungeon, room, thing, doors=found)
    else:
        visit = play.state.visit(dungeon, room.key)
        play.put_visit(dungeon, room.key, replace(visit, found=rooms.with_or_without(visit.found, thing.number, found)))


def discover(play: Play, dungeon: str, room: Room, thing: Hidden, confirmed: bool = False) -> None:
    """The party finds something. Players are not told of a door that was only guessed, unless it is `confirmed`."""
    set_known(play, dungeon, room, thing, found=True)
    guessed = isinstance(thing, Exit) and play.state.visit(dungeon, room.key).is_a_guess(thing) and not confirmed
    which, number = (dungeon, *_marks(room, thing)[0]), finds.next_number(play)
    text = called(thing)
    if thing.imported:
        text = read_aloud.without_comments(text).strip() or "Something hidden"
    play.log(Found(text=text, trap=is_trap(thing), which=which, number=number, guessed=guessed))


def roll_for_finds(play: Play) -> int:
    """How many things a search can find. The dice are rolled in an empty room too, to give nothing away."""
    searchers = [member for member in play.state.party.in_order() if member.role != "mount"]
    if not searchers:  # The GM keeps no list of the party.
        searchers = [Member(id=0, name="the party", number=0)]
    faces = {member.name: play.roll(6, f"The search by {member.name}") for member in searchers}
    usual = play.state.rules.search.finds
    lucky = tuple(
        each.name for each in searchers if faces[each.name] <= (usual if each.search is None else each.search)
    )
    play.log(SearchRolled(faces=faces, lucky=lucky))
    return len(lucky)


def noticers(state: State, thing: Hidden) -> list[str]:
    """Give the members whose Passive Perception meets its DC."""
    dc = thing.dc
    return [
        member.name
        for member in state.party.adventurers
        if dc is not None and 10 + checks.modifier(state, member, "perception") >= dc
    ]


def tell_the_gm(play: Play, dungeon: str, room: Room) -> None:
    """Log who would notice each hidden thing in a room, and any hint to plant."""
    for thing in unfound(play.state, dungeon, room):
        who, hint = noticers(play.state, thing), thing.hint if isinstance(thing, Secret) else ""
        if who or hint:
            play.log(Noticed(text=called(thing), who=tuple(who), hint=hint, dc=thing.dc))


def handle(room: Room, thing: Hidden) -> str:
    """A short way to name it that fits nothing else in the room."""
    return str(room.secrets.index(thing) + 1) if isinstance(thing, Secret) else f"door {thing.name}"


def _pick(things: list[Hidden], which: str, room: Room) -> Hidden:
    """By its number among the room's secrets, its text, a part of its text, or for a door where it leads."""
    wanted = which.casefold()
    picked = (
        [thing for thing in things if wanted == handle(room, thing).casefold()]
        or [thing for thing in things if isinstance(thing, Exit) and wanted == f"door {thing.to}".casefold()]
        or [thing for thing in things if wanted == called(thing).casefold()]
        or [thing for thing in things if wanted in called(thing).casefold()]
    )
    if not picked:
        raise unknown(f"secret in {room.title} like", which, map(called, things))
    if len(picked) > 1:
        raise ambiguous(which, [f"{quoted(called(thing))} ({handle(room, thing)})" for thing in picked])
    return picked[0]


def reveal(play: Play, which: str = "", room: str | None = None, dungeon: str | None = None) -> None:
    """Have the party find something without a search."""
    number, place = rooms.target(play, room, dungeon)
    things = unfound(play.state, number, place)
    if not things:
        raise Refusal(f"Nothing is left hidden in {place.title}{f', so not {quoted(which)}' if which else ''}.")
    if not which and len(things) > 1:
        raise Refusal(f"{place.title} hides {all_of(quoted(called(thing)) for thing in things[:6])}; say which.")
    thing = _pick(things, which, place) if which else things[0]
    if isinstance(thing, Exit) and thing.guessed and thing.to:
        exits.change(play, number, place, thing)
    discover(play, number, place, thing, confirmed=True)


def correct_find(play: Play, which: str, room: str | None = None, dungeon: str | None = None) -> None:
    """Hide a found thing again, and take its find out of the players' log."""
    number, place = rooms.target(play, room, dungeon)
    thing = _pick(hidden_in(place), which, place)
    if not known(play.state, number, place, thing):
        raise Refusal(f"{quoted(called(thing))} has not been found.")
    set_known(play, number, place, thing, found=False)
    for key, mark in _marks(place, thing):
        finds.take_back(play, finds.in_room(number, key, mark))
    play.log(FindCorrected(text=called(thing), room=place.title))


def next_number(state: State, dungeon: str, room: Room) -> int:
    """Give a number for a new secret, above any ever found or imported here, so that it is not taken for those."""
    secrets = (*room.secrets, *(room.filed.secrets if room.filed else ()))
    return max((*(secret.number for secret in secrets), *state.visit(dungeon, room.key).found), default=0) + 1


def hide(play: Play, room: str | None = None, dungeon: str | None = None, **fields: Any) -> None:
    number, place = rooms.target(play, room, dungeon)
    limits.at_most(limits.LISTED, len(place.secrets) + 1, "secrets in a room")
    secret = Secret(number=next_number(play.state, number, place), **fields)
    play.edit_rooms(number, replace(place, secrets=(*place.secrets, secret)))
    play.log(Hid(text=secret.text, trap=secret.trap, room=place.title))


def edit(play: Play, which: str, room: str | None = None, dungeon: str | None = None, **fields: Any) -> None:
    number, place = rooms.target(play, room, dungeon)
    old = _pick(list(place.secrets), which, place)
    secrets = tuple(replace(secret, **fields) if secret is old else secret for secret in place.secrets)
    rooms.reword(play, number, replace(place, secrets=secrets))


def remove(play: Play, which: str, room: str | None = None, dungeon: str | None = None) -> None:
    number, place = rooms.target(play, room, dungeon)
    old = _pick(list(place.secrets), which, place)
    rooms.reword(play, number, replace(place, secrets=tuple(secret for secret in place.secrets if secret is not old)))
    play.log(Unprepared(what=f"the secret {called(old)}"))
