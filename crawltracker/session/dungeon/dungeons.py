"""Named dungeons: entering, leaving and keeping them."""

from crawltracker.rules.dungeon.plans import Plan
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.dungeon.tracings import Tracing
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session import hirelings, regrouping
from crawltracker.session.dungeon import stocking
from crawltracker.session.dungeon.events import Entered, Left
from crawltracker.session.encounters import meeting
from crawltracker.session.events import Prepared, SharingChanged, Unprepared
from crawltracker.session.lights import lights
from crawltracker.session.play import Play
from crawltracker.session.records.danger import Calamity, Danger
from crawltracker.session.records.dungeon import Delve, Dungeon, Visit
from crawltracker.session.records.party import Party
from crawltracker.session.records.wilderness import Wilds
from crawltracker.session.steps import drop_unfinished


def create(play: Play, dungeon: Dungeon) -> str:
    """Add a dungeon, and give its number."""
    if play.state.find_dungeon(dungeon.name):
        raise Refusal(f"There is a dungeon {dungeon.name} already.")
    # Numbers are never used twice, since the log goes by them.
    play.set(founded=play.state.founded + 1)
    play.put(str(play.state.founded), dungeon)
    return str(play.state.founded)


def add(play: Play, name: str, hex: str | None = None) -> None:
    create(play, Dungeon(name=name, hex=hex))
    play.log(Prepared(what=f"the dungeon {name}"))


def enter(play: Play, name: str) -> None:
    """Take the party into a dungeon, making it if the name is new. It is in no room until it moves."""
    play.outside()
    meeting.on_leaving(play)
    number = play.state.find_dungeon(name) or create(play, Dungeon(name=name))
    state = play.state
    dungeon, now = state.dungeons[number], state.clock.elapsed
    entered = dungeon.entered or max(each.entered for each in state.dungeons.values()) + 1
    hex = dungeon.hex or (None if state.wilds.beyond else state.wilds.hex)
    play.put(number, replace(dungeon, hex=hex, discovered=True, entered=entered))
    if dungeon.hex and (dungeon.hex != state.wilds.hex or state.wilds.beyond):
        play.update(Wilds, hex=dungeon.hex, trail=(), beyond="")
    if state.wilds.in_town:
        play.update(Wilds, in_town=False)
    play.update(Delve, dungeon=number, entered=now, beat=now, rested=now)
    if any(step.outdoors for step in state.clock.unfinished):
        drop_unfinished(play)
    _restart_danger(play)
    if state.party.default is not None:
        play.update(Party, order=state.party.default)
    play.log(Entered(name=dungeon.name))
    stocking.offer_restocking(play)


def _restart_danger(play: Play) -> None:
    """The pool is emptied, and the level of danger stays as the GM last set it."""
    rules = play.state.rules.calamity
    if rules.restart_on_enter:
        play.update(Calamity, value=rules.start, last=())
    play.set(danger=Danger(level=play.state.danger.level, counted_from=play.state.clock.elapsed))


def leave(play: Play) -> None:
    """Take the whole party out at once, wherever its groups are, and douse its lights."""
    dungeon = play.state.dungeons[play.underground()]
    regrouping.gather(play)
    meeting.on_leaving(play)
    drop_unfinished(play)
    lights.douse_all(play)
    play.log(Left(name=dungeon.name, seconds=play.state.clock.elapsed - play.state.delve.entered))
    play.set(delve=Delve())
    hirelings.offer_checks(play)


def edit(play: Play, name: str, to: str = "", hex: str | None = None, text: str | None = None) -> None:
    number = play.state.dungeon_named(name)
    dungeon = play.state.dungeons[number]
    if to and play.state.find_dungeon(to) not in (None, number):
        raise Refusal(f"There is a dungeon {to} already.")
    description = dungeon.description if text is None else text
    play.put(number, replace(dungeon, name=to or dungeon.name, hex=hex or dungeon.hex, description=description))
    if hex and number == play.state.delve.dungeon:
        play.update(Wilds, hex=hex, trail=(), beyond="")


def remove(play: Play, name: str) -> None:
    state = play.state
    number = state.dungeon_named(name)
    if number == state.delve.dungeon:
        raise Refusal(f"The party is in {state.dungeons[number].name}; leave first.")
    keys = state.index_of(number).rooms.keys()
    meeting.forget_rooms(play, number, set(keys))
    play.remove(Room, *(f"{number}/{key}" for key in keys))
    play.remove(Visit, *(f"{number}/{key}" for key in state.visits.get(number, ())))
    play.remove(Plan, number)
    play.remove(Tracing, *(key for key in state.tracings if key.partition("/")[0] == number))
    play.remove(Dungeon, number)
    play.set(lights=tuple(light for light in state.lights if light.dungeon != number))
    play.log(Unprepared(what=f"the dungeon {state.dungeons[number].name}"))


def share_name(play: Play, on: bool) -> None:
    number = play.underground()
    play.put(number, replace(play.state.dungeons[number], name_shared=on))
    play.log(SharingChanged(what="the dungeon's name", on=on))
