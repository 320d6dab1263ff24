"""What is keyed in a hex, and discovering it. A dungeon is one of its hex's plain points of interest."""

from typing import Any

from crawltracker.rules import limits
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.session import finds
from crawltracker.session.events import Prepared
from crawltracker.session.play import Play
from crawltracker.session.records.wilderness import Point
from crawltracker.session.tables import tables
from crawltracker.session.wilderness.events import Discovered


def _announce(play: Play, hex: str, point: Point) -> None:
    number = finds.next_number(play)
    play.log(Discovered(text=point.text, hidden=point.hidden, suggested=point.suggested, hex=hex, number=number))


def discover(play: Play, hidden: bool, every: bool = False) -> None:
    """Find the next plain or hidden point of interest in this hex, or `every` one.

    If the GM has keyed nothing here, a suggestion is drawn and the hex keeps it.
    """
    name = play.state.wilds.hex
    hex = play.state.hex(name)
    points = list(hex.points)
    dungeons = [number for number in sorted(play.state.dungeons, key=int) if play.state.dungeons[number].hex == name]
    if not (hex.stocked or dungeons or any(point.hidden == hidden for point in points)):
        text = tables.suggest(play, "hidden" if hidden else "discoveries")
        points.append(Point(text=text, hidden=hidden, suggested=True))
    unfound = [index for index, point in enumerate(points) if point.hidden == hidden and not point.found]
    for index in unfound if every else unfound[:1]:
        points[index] = replace(points[index], found=True)
        _announce(play, name, points[index])
    if unfound:
        play.put(name, replace(hex, points=tuple(points)))
    if not hidden and (every or not unfound):
        _discover_dungeons(play, dungeons, every)


def _discover_dungeons(play: Play, dungeons: list[str], every: bool) -> None:
    unknown = [number for number in dungeons if not play.state.dungeons[number].discovered]
    for number in unknown if every else unknown[:1]:
        dungeon = play.state.dungeons[number]
        play.put(number, replace(dungeon, discovered=True))
        play.log(
            Discovered(text=dungeon.name, hex=play.state.wilds.hex, dungeon=number, number=finds.next_number(play))
        )


def key(play: Play, hex: str, **fields: Any) -> None:
    """Set a hex's terrain, name or note ahead of play."""
    if not fields:
        raise Refusal(f"Say what to set for {hex}: its terrain, name=, note= or empty.")
    play.put(hex, replace(play.state.hex(hex), mapped=True, **fields))
    play.log(Prepared(what=f"hex {hex}"))


def add(play: Play, hex: str, text: str, hidden: bool = False) -> None:
    old = play.state.hex(hex)
    limits.at_most(limits.LISTED, len(old.points) + 1, "points of interest in a hex")
    play.put(hex, replace(old, points=(*old.points, Point(text=text, hidden=hidden))))
    play.log(Prepared(what=f"a point of interest in hex {hex}"))


def _numbered(play: Play, hex: str, point: int) -> Point:
    points = play.state.hex(hex).points
    if not 1 <= point <= len(points):
        raise Refusal(f"Hex {hex} has no point of interest '{point}'; it has {len(points)}.")
    return points[point - 1]


def edit(play: Play, hex: str, point: int, **fields: Any) -> None:
    """Change a point of interest. Marking it as found logs the find, and unmarking it takes the find back."""
    old, keyed = _numbered(play, hex, point), play.state.hex(hex)
    new, logged_as = replace(old, **fields), old.found_as or old.text
    found_as = logged_as if old.found and new.found and new.text != logged_as else ""
    new = replace(new, suggested=old.suggested and new.text == old.text, found_as=found_as)
    play.put(hex, replace(keyed, points=(*keyed.points[: point - 1], new, *keyed.points[point:])))
    if new.found and not old.found:
        _announce(play, hex, new)
    elif old.found and not new.found:
        finds.take_back(play, finds.in_hex(hex, logged_as))


def remove(play: Play, hex: str, point: int) -> None:
    _numbered(play, hex, point)
    keyed = play.state.hex(hex)
    play.put(hex, replace(keyed, points=(*keyed.points[: point - 1], *keyed.points[point:])))
