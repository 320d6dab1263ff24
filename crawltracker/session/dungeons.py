"""Named dungeons: entering, leaving and keeping them."""

from dataclasses import replace

from crawltracker.rules.refusal import Refusal, unknown
from crawltracker.session import lights
from crawltracker.session.play import Play
from crawltracker.session.records import Delve, Dungeon
from crawltracker.session.state import Change, State

_OUTDOORS = ("march", "hex_search", "forage")


def find_dungeon(state: State, name: str) -> str | None:
    return next((number for number, each in state.dungeons.items() if each.name.casefold() == name.casefold()), None)


def dungeon_named(state: State, name: str) -> str:
    number = find_dungeon(state, name)
    if number is None:
        raise unknown("dungeon", name, (dungeon.name for dungeon in state.dungeons.values()))
    return number


def found(play: Play, dungeon: Dungeon) -> str:
    if find_dungeon(play.state, dungeon.name):
        raise Refusal(f"There is a dungeon {dungeon.name} already.")
    # Numbers are never used twice, since the log goes by them.
    play.set(founded=play.state.founded + 1)
    play.put("dungeons", str(play.state.founded), dungeon)
    return str(play.state.founded)


def add(play: Play, name: str, hex: str | None = None) -> None:
    found(play, Dungeon(name=name, hex=hex))
    play.log("prepared", what=f"the dungeon {name}")


def enter(play: Play, name: str) -> None:
    play.outside()
    if any(step.kind in _OUTDOORS for step in play.state.clock.unfinished):
        play.drop_unfinished()
    number = find_dungeon(play.state, name) or found(play, Dungeon(name=name))
    state = play.state
    dungeon, now = state.dungeons[number], state.clock.elapsed
    if dungeon.hex is None:
        play.put("dungeons", number, replace(dungeon, hex=state.wilds.hex))
    elif dungeon.hex != state.wilds.hex:
        play.update("wilds", hex=dungeon.hex, trail=())
    play.update("delve", dungeon=number, entered=now, beat=now, rested=now)
    if state.rules.calamity.restart_on_enter:
        play.update("calamity", value=state.rules.calamity.start, last=())
    if state.party.default is not None:
        play.update("party", order=state.party.default)
    play.log("entered", name=dungeon.name)


def leave(play: Play) -> None:
    dungeon = play.state.dungeons[play.underground()]
    play.drop_unfinished()
    lights.douse_all(play)
    play.log("left", name=dungeon.name, seconds=play.state.clock.elapsed - play.state.delve.entered)
    play.set(delve=Delve())


def edit(play: Play, name: str, to: str = "", hex: str | None = None, text: str | None = None) -> None:
    number = dungeon_named(play.state, name)
    dungeon = play.state.dungeons[number]
    if to and find_dungeon(play.state, to) not in (None, number):
        raise Refusal(f"There is a dungeon {to} already.")
    description = dungeon.description if text is None else text
    play.put(
        "dungeons", number, replace(dungeon, name=to or dungeon.name, hex=hex or dungeon.hex, description=description)
    )
    if hex and number == play.state.delve.dungeon:
        play.update("wilds", hex=hex, trail=())


def remove(play: Play, name: str) -> None:
    state = play.state
    number = dungeon_named(state, name)
    if number == state.delve.dungeon:
        raise Refusal(f"The party is in {state.dungeons[number].name}; leave first.")
    shelves = {"rooms": state.plan_of(number).rooms, "visits": state.visits.get(number, {})}
    play.change([Change(shelf, f"{number}/{key}", None) for shelf, keys in shelves.items() for key in keys])
    play.put("dungeons", number, None)
    play.set(lights=tuple(light for light in state.lights if light.dungeon != number))
    play.log("unprepared", what=f"the dungeon {state.dungeons[number].name}")


def share_name(play: Play, on: bool) -> None:
    number = play.underground()
    play.put("dungeons", number, replace(play.state.dungeons[number], name_shared=on))
    play.log("shared", what="the dungeon's name", on=on)
