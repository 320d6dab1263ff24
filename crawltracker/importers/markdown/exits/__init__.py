"""The exits of a key's rooms: those that it states, and those that are guessed from its prose and headings."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from crawltracker.importers.markdown.exits import lists, prose
from crawltracker.importers.markdown.exits.directory import Directory
from crawltracker.importers.markdown.exits.mentions import Mention, passages_between
from crawltracker.importers.markdown.section import RoomSection
from crawltracker.importers.passages import Passages
from crawltracker.importers.report import ImportReport
from crawltracker.rules import limits, read_aloud
from crawltracker.rules.dungeon.rooms import Room
from crawltracker.rules.record import replace

_COMMENT_IN_A_LINE = re.compile(r"(?<=\S) {0,3}(?:%%([^\n]{0,400}?)%%|<!--([^\n]{0,400}?)-->)")
_MOST_EXITS = 10 * limits.ROOMS


def connected(sections: list[RoomSection], rooms: list[Room], charts: list[str], report: ImportReport) -> list[Room]:
    """Give each room its exits, from its lists, its prose, its heading and the key's flowcharts."""
    directory = Directory(sections, rooms)
    headings = [prose.exits_in_name(room.name, room.level, directory) for room in rooms]
    rooms = [replace(room, name=name) for room, (name, _) in zip(rooms, headings, strict=True)]
    directory = Directory(
        [replace(each, title=each.title._replace(name=room.name)) for each, room in zip(sections, rooms, strict=True)],
        rooms,
    )
    signs = chain(
        (
            (key, Mention(way, f"chart {place}"))
            for place, chart in enumerate(charts)
            for key, way in lists.charted_exits(chart, directory, report)
        ),
        (
            (room.key, mention)
            for section, room, (_, in_heading) in zip(sections, rooms, headings, strict=True)
            for mention in chain(map(Mention, in_heading), _in_text(section, room, directory, report))
        ),
    )
    found = list(islice(signs, _MOST_EXITS + 1))
    limits.at_most(_MOST_EXITS, len(found), "exits in a key")
    sides: dict[tuple[str, str], list[Mention]] = {}
    for key, mention in found:
        if mention and mention.way.to != key:
            sides.setdefault((key, mention.way.name), []).append(mention)
    passages = Passages()
    for key, name in list(sides):
        if (key, name) not in sides:
            continue  # It was settled from its other side.
        for start, way, back in passages_between(key, sides.pop((key, name)), sides.pop((name, key), [])):
            passages.add(start, way, back, one_way=back is None)
            if way.guessed or (back and back.guessed):
                report.add(
                    "Some exits are guessed from the text, and players see one only once it is used or confirmed"
                )
    return passages.fitted(rooms)


def _in_text(section: RoomSection, room: Room, directory: Directory, report: ImportReport) -> Iterator[Mention | None]:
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
                yield Mention(replace(way, kind="secret", guessed=True), "list")
                continue
            is_stated = item.strip() in in_view or item in section.leads_to or way.kind == "secret"
            yield Mention(way if is_stated else replace(way, guessed=True), "list")
        if not ways:
            yield None
    # A list names the ways in plain view, so other rooms in the text are cross-references or lie behind secrets.
    for way in prose.guessed_exits(unlisted, room.level, directory):
        if way.kind == "secret" or not has_a_list:
            yield Mention(way)
