"""The recap: the log as Markdown, by game night and room, without the bookkeeping."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from crawltracker.rules.durations import day_of, roughly, time_of
from crawltracker.rules.text import capitalised, plural
from crawltracker.session.dungeon.events import Left
from crawltracker.session.events import Event, Weight
from crawltracker.session.notes.events import Noted
from crawltracker.session.time.moments import name_day
from crawltracker.views.log import LogLine, Places, dungeon_title, night_title, place_title

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)|==|%%")


def literal(text: str) -> str:
    """Text that Markdown, Obsidian's included, shows as it was typed."""
    return _MARKUP.sub(lambda found: "".join(f"\\{mark}" for mark in found[0]), " ".join(text.split()))


def _worth_telling(line: LogLine) -> bool:
    return line.entry.event.weight.in_recap and not line.struck


def markdown(title: str, places: Places, lines: Iterable[LogLine], nights: dict[int, int]) -> str:
    """`nights` is when each game night began, with the game time that had elapsed by its end."""
    order = {night: number for number, night in enumerate(sorted(nights), 1)}
    starts = dict(zip(order, (0, *(nights[night] for night in order)), strict=False))
    blocks = [f"# {literal(title)}"]
    for night, group in groupby(filter(_worth_telling, lines), key=lambda line: line.night):
        told = list(group)
        blocks += [f"## Game night {order[night]} · {night_title(night)}", _tally(told, nights[night] - starts[night])]
        blocks += _by_place(places, told, nights[night])
    return "\n\n".join(blocks if len(blocks) > 1 else [*blocks, "Nothing has happened yet."]) + "\n"


def _tally(lines: list[LogLine], seconds: int) -> str:
    kinds = Counter(line.entry.event.kind for line in lines)
    counts = (
        (len({line.where for line in lines if line.entry.event.kind == "moved"}), "room", ""),
        (kinds["arrived"], "hex", "hexes"),
        (kinds["found"] + kinds["discovered"], "find", ""),
        (kinds["calamity"], "calamity", "calamities"),
        (kinds["encounter"], "encounter", ""),
        (kinds["fought"], "fight", ""),
    )
    return " · ".join([f"{roughly(seconds)} of game time", *(plural(*count) for count in counts if count[0])])


def _by_place(places: Places, lines: list[LogLine], ended: int) -> Iterator[str]:
    stays = [list(stay) for _, stay in groupby(lines, key=lambda line: (line.where, line.entry.group))]
    dungeon: str | None = ""
    day = 0
    for stay, until in zip(stays, (*(stay[0].entry.elapsed for stay in stays[1:]), ended), strict=True):
        first = stay[0].entry
        mustering = dungeon == "" and not first.dungeon and first.place and first.place not in places.hexes
        if first.dungeon != dungeon and not mustering:
            dungeon = first.dungeon
            yield f"### {literal(capitalised(dungeon_title(places, dungeon))) if dungeon else 'Outside'}"
        if (first.place or first.group) and not mustering:
            left = next((line.entry.elapsed for line in stay if isinstance(line.entry.event, Left)), until)
            heading = [literal(place_title(places, *stay[0].where))]
            if first.group:  # The clock's time is not a group's, so it is not given.
                heading.append(literal(first.group))
            elif left > first.elapsed:
                heading.append(roughly(left - first.elapsed))
            yield f"#### {' · '.join(heading)}"
        items = []
        for line in stay:
            stamp = time_of(line.entry.at)
            if day != (day := day_of(line.entry.at)):
                stamp = f"{literal(name_day(places.dating, line.entry.at))}, {stamp}"
            items.append(f"- {stamp} · {_item(line.entry.event)}")
        yield "\n".join(items)


def _item(event: Event) -> str:
    text = literal(event.sentence())
    if event.weight in (Weight.DANGER, Weight.GOOD):
        head, colon, rest = text.partition(":")
        return f"**{head}**{colon}{rest}"
    return f"GM note: {text}" if isinstance(event, Noted) else text
