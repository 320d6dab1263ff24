"""The recap: the log as Markdown, by game night and room, without the bookkeeping."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from crawltracker.rules.durations import day_of, roughly, time_of
from crawltracker.rules.text import plural
from crawltracker.views.log import LogLine, Places, burned_down, dungeon_title, night_title, place_title

_BOOKKEEPING = {
    "waits", "real_time", "weary", "timer_cancelled", "calamity_set", "stocked", "untracked", "member_set", "acted",
    "order_saved", "noticed", "dice_mode", "planned", "switched", "shared", "prepared", "unprepared", "assigned", "hid",
    "ruleset", "imported", "light_corrected", "room_corrected", "check_corrected", "clock_set", "dropped", "rule",
}  # fmt: skip
_STRESSED = {"calamity", "encounter", "found", "discovered", "presence", "lost"}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)|==|%%")


def literal(text: str) -> str:
    """Text that Markdown, Obsidian's included, shows as it was typed."""
    return _MARKUP.sub(lambda found: "".join(f"\\{mark}" for mark in found[0]), " ".join(text.split()))


def _worth_telling(line: LogLine) -> bool:
    entry = line.entry
    if entry.kind == "check":
        return burned_down(entry)
    return not line.struck and entry.kind not in _BOOKKEEPING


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
    kinds = Counter(line.entry.kind for line in lines)
    counts = (
        (len({line.where for line in lines if line.entry.kind == "moved"}), "room", ""),
        (kinds["arrived"], "hex", "hexes"),
        (kinds["found"] + kinds["discovered"], "find", ""),
        (kinds["calamity"], "calamity", "calamities"),
        (kinds["encounter"], "encounter", ""),
    )
    return " · ".join([f"{roughly(seconds)} of game time", *(plural(*count) for count in counts if count[0])])


def _by_place(places: Places, lines: list[LogLine], ended: int) -> Iterator[str]:
    stays = [list(stay) for _, stay in groupby(lines, key=lambda line: line.where)]
    dungeon: str | None = ""
    day = 0
    for stay, until in zip(stays, (*(stay[0].entry.elapsed for stay in stays[1:]), ended), strict=True):
        first = stay[0].entry
        mustering = dungeon == "" and not first.dungeon and first.place and first.place not in places.hexes
        if first.dungeon != dungeon and not mustering:
            dungeon = first.dungeon
            title = dungeon_title(places, dungeon) if dungeon else "Outside"
            yield f"### {literal(title[0].upper() + title[1:])}"
        if first.place and not mustering:
            left = next((line.entry.elapsed for line in stay if line.entry.kind == "left"), until)
            spent = f" · {roughly(left - first.elapsed)}" if left > first.elapsed else ""
            yield f"#### {literal(place_title(places, *stay[0].where))}{spent}"
        items = []
        for line in stay:
            stamp = time_of(line.entry.at)
            if day != (day := day_of(line.entry.at)):
                stamp = f"Day {day}, {stamp}"
            head, colon, rest = literal(line.text).partition(":")
            text = f"**{head}**{colon}{rest}" if line.entry.kind in _STRESSED else head + colon + rest
            items.append(f"- {stamp} · {'GM note: ' * (line.entry.kind == 'note')}{text}")
        yield "\n".join(items)
