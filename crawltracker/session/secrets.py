"""What is hidden in rooms, and finding it. A find never includes the mechanism."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from crawltracker.rules.refusal import Refusal, either, quoted, unknown
from crawltracker.rules.rooms import DIRECTIONS, Exit, Room, Secret
from crawltracker.session import rooms
from crawltracker.session.play import Play
from crawltracker.session.state import State

Hidden = Secret | Exit


def known(state: State, dungeon: str | None, room: Room, thing: Hidden) -> bool:
    visit = state.visit(dungeon, room.key)
    if isinstance(thing, Secret):
        return thing.number in visit.found
    return thing.kind != "secret" or thing.name in visit.doors


def _hidden_in(room: Room) -> list[Hidden]:
    return [*room.secrets, *(way for way in room.exits if way.kind == "secret")]


def unfound(state: State, dungeon: str | None, room: Room) -> list[Hidden]:
    return [thing for thing in _hidden_in(room) if not known(state, dungeon, room, thing)]


def taken_back(state: State, dungeon: str, key: str, mark: int | str) -> bool:
    """Whether the find that the log holds under this mark has been corrected since."""
    visit = state.visit(dungeon, key)
    return key in state.plan_of(dungeon).rooms and mark not in (*visit.found, *visit.doors)


def called(thing: Hidden) -> str:
    """What players may be told of it: a secret door's direction, but not where it leads."""
    if isinstance(thing, Secret):
        return thing.text
    return f"a secret door ({DIRECTIONS[thing.direction]})" if thing.direction else "a secret door"


def is_trap(thing: Hidden) -> bool:
    return isinstance(thing, Secret) and thing.trap


def _set_known(play: Play, dungeon: str, room: Room, thing: Hidden, found: bool) -> int | str:
    """Gives the mark by which the room's visit knows it. A door is known from both sides."""

    def note(key: str, field: str, mark: int | str) -> int | str:
        others = (each for each in getattr(play.state.visit(dungeon, key), field) if each != mark)
        play.update_visit(dungeon, key, **{field: (*others, *[mark] * found)})
        return mark

    if isinstance(thing, Secret):
        return note(room.key, "found", thing.number)
    if thing.to:
        note(thing.to, "doors", room.key)
    return note(room.key, "doors", thing.name)


def discover(play: Play, dungeon: str, room: Room, thing: Hidden) -> None:
    mark = _set_known(play, dungeon, room, thing, found=True)
    play.log("found", text=called(thing), trap=is_trap(thing), which=[dungeon, room.key, mark])


def discover_all(play: Play, dungeon: str, room: Room, meets: Callable[[Hidden], bool] = lambda thing: True) -> None:
    for thing in filter(meets, unfound(play.state, dungeon, room)):
        discover(play, dungeon, room, thing)


def noticers(state: State, thing: Hidden) -> list[str]:
    """Those whose Passive Perception meets its DC."""
    dc = thing.dc
    return [
        member.name for member in state.party.adventurers if dc is not None and 10 + member.score("perception") >= dc
    ]


def tell_the_gm(play: Play, dungeon: str, room: Room) -> None:
    for thing in unfound(play.state, dungeon, room):
        who, hint = noticers(play.state, thing), thing.hint if isinstance(thing, Secret) else ""
        if who or hint:
            play.log("noticed", text=called(thing), who=who, hint=hint, dc=thing.dc)


def handle(room: Room, thing: Hidden) -> str:
    """A short way to name it that fits nothing else in the room."""
    return str(room.secrets.index(thing) + 1) if isinstance(thing, Secret) else f"door {thing.name}"


def _pick(things: list[Hidden], which: str, room: Room) -> Hidden:
    """By its number among the room's secrets, its text, a part of its text, or for a door where it leads."""
    wanted = which.casefold()
    picked = [thing for thing in things if wanted in (handle(room, thing).casefold(), called(thing).casefold())][:1]
    picked = picked or [thing for thing in things if wanted in called(thing).casefold()]
    if not picked:
        raise unknown(f"secret in {room.title} like", which, map(called, things))
    if len(picked) > 1:
        raise Refusal(
            f"{quoted(which)} fits {either((quoted(called(thing)) for thing in picked[:4]), 'and')}; say which."
        )
    return picked[0]


def reveal(play: Play, which: str = "", room: str | None = None, dungeon: str | None = None) -> None:
    number, place = rooms.target(play, room, dungeon)
    things = unfound(play.state, number, place)
    if not things:
        raise Refusal(f"Nothing is left hidden in {place.title}{f', so not {quoted(which)}' if which else ''}.")
    if not which and len(things) > 1:
        raise Refusal(
            f"{place.title} hides {either((quoted(called(thing)) for thing in things[:6]), 'and')}; say which."
        )
    discover(play, number, place, _pick(things, which, place) if which else things[0])


def correct_find(play: Play, which: str, room: str | None = None, dungeon: str | None = None) -> None:
    number, place = rooms.target(play, room, dungeon)
    thing = _pick(_hidden_in(place), which, place)
    if not known(play.state, number, place, thing):
        raise Refusal(f"{quoted(called(thing))} has not been found.")
    _set_known(play, number, place, thing, found=False)
    play.log("find_corrected", text=called(thing), room=place.title)


def next_number(state: State, dungeon: str, room: Room) -> int:
    """Above every number ever found here, so that a new secret is never taken for a found one."""
    return max((*(secret.number for secret in room.secrets), *state.visit(dungeon, room.key).found), default=0) + 1


def hide(play: Play, room: str | None = None, dungeon: str | None = None, **fields: Any) -> None:
    number, place = rooms.target(play, room, dungeon)
    secret = Secret(number=next_number(play.state, number, place), **fields)
    play.put_rooms(number, {place.key: replace(place, secrets=(*place.secrets, secret))})
    play.log("hid", text=secret.text, trap=secret.trap, room=place.title)


def edit(play: Play, which: str, room: str | None = None, dungeon: str | None = None, **fields: Any) -> None:
    number, place = rooms.target(play, room, dungeon)
    old = _pick(list(place.secrets), which, place)
    secrets = tuple(replace(secret, **fields) if secret is old else secret for secret in place.secrets)
    play.put_rooms(number, {place.key: replace(place, secrets=secrets)})


def remove(play: Play, which: str, room: str | None = None, dungeon: str | None = None) -> None:
    number, place = rooms.target(play, room, dungeon)
    old = _pick(list(place.secrets), which, place)
    play.put_rooms(
        number, {place.key: replace(place, secrets=tuple(secret for secret in place.secrets if secret is not old))}
    )
    play.log("unprepared", what=f"the secret {called(old)}")
