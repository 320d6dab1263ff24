"""The exits of a key's rooms: those that it states, and those that are guessed from its prose and headings.

A key may mention one passage several times, in both rooms and in a flowchart, so the mentions are then paired up.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from crawltracker.importers.markdown.exits import lists, prose
from crawltracker.importers.markdown.exits.references import Directory
from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.passages import Passages, facing, hardest, joined_notes
from crawltracker.importers.report import ImportReport
from crawltracker.rules import limits, read_aloud
from crawltracker.rules.dungeon.rooms import COMPASS, SHUT, Exit, Room, opposite
from crawltracker.rules.record import replace

_COMMENT_IN_A_LINE = re.compile(r"(?<=\S) {0,3}(?:%%([^\n]{0,400}?)%%|<!--([^\n]{0,400}?)-->)")
_MOST_EXITS = 10 * limits.ROOMS
_ANOTHER = re.compile(r"\b(?:also|another|second)\b", re.I)
_ONE_WAY = re.compile(r"\bone-way\b|[(,] ?one way\b(?! \w)", re.I)
# A mention is compared with only the latest few, so that a key with thousands of them is still read quickly.
_COMPARED = 12


class _Mention(NamedTuple):
    """What one room's text says of one exit."""

    way: Exit
    listed_in: str = ""  # The list or flowchart that it is an item of. Prose is in none.


def connected(sections: list[RoomSection], rooms: list[Room], charts: list[str], report: ImportReport) -> list[Room]:
    """Give each room its exits, from its lists, its prose, its heading and the key's flowcharts."""
    directory = Directory(sections, rooms)
    headings = [prose.exits_in_name(room.name, room.level, directory) for room in rooms]
    rooms = [replace(room, name=name) for room, (name, _) in zip(rooms, headings, strict=True)]
    directory = Directory(sections, rooms)  # Again, since the names have lost their asides.
    in_charts = (
        (key, _Mention(way, f"chart {place}"))
        for place, chart in enumerate(charts)
        for key, way in lists.charted_exits(chart, directory, report)
    )
    in_rooms = (
        (room.key, mention)
        for section, room, (_, in_heading) in zip(sections, rooms, headings, strict=True)
        for mention in chain(map(_Mention, in_heading), _in_text(section, room, directory, report))
    )
    found = list(islice(chain(in_charts, in_rooms), _MOST_EXITS + 1))
    limits.at_most(_MOST_EXITS, len(found), "exits in a key")
    sides: dict[tuple[str, str], list[_Mention]] = {}
    for key, mention in found:
        if mention and mention.way.to != key:
            sides.setdefault((key, mention.way.name), []).append(mention)
    passages = Passages()
    for key, name in list(sides):
        if (key, name) in sides:  # Otherwise it was settled from its other side.
            near, far = sides.pop((key, name)), sides.pop((name, key), [])
            for ways, backs in _paired(_grouped(near), _grouped(far)):
                _add(passages, key, near[0].way.to, ways, backs)
    rooms = passages.fitted(rooms)
    if any(way.guessed for room in rooms for way in room.exits):
        report.add("Some exits are guessed from the text, and players see one only once it is used or confirmed")
    return rooms


def _in_text(section: RoomSection, room: Room, directory: Directory, report: ImportReport) -> Iterator[_Mention | None]:
    """Find the exits in a room's text. A listed item that is no exit gives None, and counts towards the limit."""
    # A comment in a list is an item of its own, so that it changes nothing about the items in plain view.
    listed, unlisted = lists.parted(_COMMENT_IN_A_LINE.sub(r"; \1\2;", room.description))
    in_view = set(map(str.strip, lists.parted(read_aloud.unmarked(room.description))[0])) if listed else set()
    secret_sides = prose.sides_with_secret_ways(unlisted) if listed else set()
    has_a_list = False
    for item in (*section.leads_to, *listed):
        ways = lists.listed_exits(item, room.level, directory, report)
        has_a_list = has_a_list or any(way.to for way in ways)
        for way in ways:
            if way.direction in secret_sides and way.kind != "secret":
                yield _Mention(replace(way, kind="secret", guessed=True), "list")
                continue
            is_stated = item.strip() in in_view or item in section.leads_to or way.kind == "secret"
            yield _Mention(way if is_stated else replace(way, guessed=True), "list")
        if not ways:
            yield None
    # A list names the ways in plain view, so other rooms in the text are cross-references or lie behind secrets.
    for way in prose.guessed_exits(unlisted, room.level, directory):
        if way.kind == "secret" or not has_a_list:
            yield _Mention(way)


def _paired(here: list[list[Exit]], there: list[list[Exit]]) -> Iterator[tuple[list[Exit], list[Exit]]]:
    """For each passage between two rooms, what the one says of it and what the other says."""
    unpaired = dict(enumerate(there))
    pairs = facing([_summed_up(ways) for ways in here], [_summed_up(ways) for ways in there])
    for place, ways in enumerate(here):
        is_paired = place in pairs and not _cannot_meet(_summed_up(ways), _summed_up(there[pairs[place]]))
        yield ways, unpaired.pop(pairs[place]) if is_paired else []
    for ways in unpaired.values():
        yield [], ways


def _grouped(mentions: Sequence[_Mention]) -> list[list[Exit]]:
    """One room's mentions of a neighbour, with a list for each passage."""
    groups: list[list[_Mention]] = []
    for mention in mentions:
        fitting = [
            group for group in groups[-_COMPARED:] if not any(_differ(each, mention) for each in group[:_COMPARED])
        ]
        if fitting:
            max(fitting, key=lambda group: _agreement(group[0].way, mention.way)).append(mention)
        else:
            groups.append([mention])
    return [[mention.way for mention in group] for group in groups]


def _agreement(one: Exit, other: Exit) -> tuple[bool, bool]:
    return bool(one.direction) and one.direction == other.direction, one.kind == other.kind


def _differ(earlier: _Mention, later: _Mention) -> bool:
    """Whether two mentions in one room are of two passages."""
    one, other = earlier.way, later.way
    kinds, directions = {one.kind, other.kind}, {one.direction, other.direction}
    if earlier.listed_in and earlier.listed_in == later.listed_in:
        is_bare = any(way.kind == "open" and not way.direction for way in (one, other))
        return len(directions - {""}) > 1 or (len(kinds) > 1 and not (is_bare and "secret" not in kinds))
    if _point_apart(one.direction, other.direction):
        return True
    if len(kinds) == 1 or "secret" not in kinds:
        return False
    # A secret passage beside a plain one, or a plain mention of the secret one? In doubt it is one, and stays hidden.
    is_on_one_wall = len(directions) == 1 and bool(one.direction)
    is_elsewhere = len(directions - {""}) > 1 or (not kinds.isdisjoint(SHUT) and not is_on_one_wall)
    return is_elsewhere or bool(_ANOTHER.search(other.note))


def _point_apart(one: str, other: str) -> bool:
    """North and northeast may describe one exit, and so may north and down. North and east cannot."""
    if one in COMPASS and other in COMPASS:
        return set(one).isdisjoint(other)
    return {one, other} == {"up", "down"}


def _cannot_meet(way: Exit, back: Exit) -> bool:
    """A corridor may bend, but a door in plain view and a secret one on another wall are two passages."""
    kinds = {way.kind, back.kind}
    is_mixed = "secret" in kinds and not kinds <= {"secret", "open"}
    return is_mixed and _point_apart(way.direction, opposite(back.direction))


def _summed_up(ways: Sequence[Exit]) -> Exit:
    return replace(hardest(ways), direction=next((way.direction for way in ways if way.direction), ""))


def _add(passages: Passages, key: str, beyond: str, near: list[Exit], far: list[Exit]) -> None:
    """Add one passage. Both rooms may describe it, and only one call it secret or say where it is."""
    said = [*near, *far]
    # What one room lists openly may be out of sight from the other: "behind the throne".
    guessed, guessed_back = (all(way.guessed for way in ways or said) for ways in (near, far))
    there, back = _summed_up(near).direction, _summed_up(far).direction
    way = replace(
        hardest(said), to=beyond, direction=there or opposite(back), note=joined_notes(said[:4]), guessed=guessed
    )
    other_side = replace(way, to=key, direction=back or opposite(there), guessed=guessed_back)
    if _leads_one_way(near) and not _leads_one_way(far):
        passages.add(key, way, one_way=True)
    elif _leads_one_way(far) and not _leads_one_way(near):
        passages.add(beyond, other_side, one_way=True)
    else:
        passages.add(key, way, other_side)


def _leads_one_way(ways: list[Exit]) -> bool:
    """In "a one-way door from room 2" it leads here, and not there."""
    return any(_ONE_WAY.search(way.note) and " from " not in f" {way.note.lower()}" for way in ways)
