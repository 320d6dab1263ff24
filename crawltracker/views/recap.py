"""The recap: the log as Markdown, by game night and room, without the bookkeeping."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise
from operator import attrgetter
from tempfile import TemporaryFile
from textwrap import indent
from typing import IO, Any

from crawltracker.rules.durations import day_of, roughly, time_of
from crawltracker.rules.text import capitalised, plural
from crawltracker.session.danger.events import CalamityStruck
from crawltracker.session.dungeon.events import Found, Left, Moved
from crawltracker.session.encounters.events import Fought, Met
from crawltracker.session.events import Entry, Event, Weight
from crawltracker.session.notes import Noted
from crawltracker.session.time.moments import name_day
from crawltracker.session.wilderness.events import Arrived, Discovered
from crawltracker.views import markup
from crawltracker.views.identity_cache import identity_cache
from crawltracker.views.log import LogLine, Places, dungeon_title, night_title, place_title
from crawltracker.views.safe_markdown import formatted, literal, quoted

_MOST_IN_MEMORY = 1000
_where = attrgetter("dungeon", "place", "group")


def markdown(
    title: str, places: Places, lines: Iterable[LogLine], nights: dict[int, int], with_texts: bool = False
) -> Iterator[str]:
    """Give the recap in pieces, so that a long one is never in memory as a whole.

    `nights` is when each game night began, with the game time that had elapsed by its end. `with_texts` quotes each
    room's text, the first time that the recap comes to it.
    """
    numbers = {night: number for number, night in enumerate(sorted(nights), 1)}
    starts = dict(zip(numbers, (0, *(nights[night] for night in numbers)), strict=False))
    texts = {
        (dungeon, key): room.description
        for dungeon, index in (places.rooms.items() if with_texts else ())
        for key, room in index.rooms.items()
    }
    worth_telling = (line for line in lines if line.entry.event.weight.in_recap and not line.struck)
    yield f"# {literal(title)}\n"
    began = None
    for began, told in groupby(worth_telling, key=attrgetter("night")):
        night = _Night(places, texts, nights[began])
        body = _worked_out(night.by_place(told))
        yield f"\n## Game night {numbers[began]} · {night_title(began)}\n"
        yield f"\n{night.tally(nights[began] - starts[began])}\n"
        yield from body
    if began is None:
        yield "\nNothing has happened yet.\n"


def _worked_out(pieces: Iterator[str]) -> Iterable[str]:
    """Run through the pieces now, for the heading that sums them up. Too many for memory wait in a temporary file."""
    first = list(islice(pieces, _MOST_IN_MEMORY))
    if len(first) < _MOST_IN_MEMORY:
        return ["".join(first)]
    file = TemporaryFile("w+", encoding="utf-8", newline="")  # noqa: SIM115 (`_read_back` closes it)
    file.writelines(chain(first, pieces))
    return _read_back(file)


def _read_back(file: IO[str]) -> Iterator[str]:
    with file:
        file.seek(0)
        while text := file.read(4096):
            yield text


class _Night:
    """Writes one game night's lines under the headings of their places, and counts what they tell of."""

    def __init__(self, places: Places, texts_to_quote: dict[tuple[str, str], str], ended: int) -> None:
        self._places, self._texts_to_quote, self._ended = places, texts_to_quote, ended
        self._kinds: Counter[type[Event]] = Counter()
        self._rooms: set[tuple[str | None, str | None]] = set()
        self._day: int | None = None
        self._dungeon: str | None = ""  # That of the last heading. None is outside, and "" is before the first.
        self._seconds_here = 0

    def tally(self, seconds: int) -> str:
        kinds = self._kinds
        counts = (
            (len(self._rooms), "room", ""),
            (kinds[Arrived], "hex", "hexes"),
            (kinds[Found] + kinds[Discovered], "find", ""),
            (kinds[CalamityStruck], "calamity", "calamities"),
            (kinds[Met], "encounter", ""),
            (kinds[Fought], "fight", ""),
        )
        return " · ".join([f"{roughly(seconds)} of game time", *(plural(*count) for count in counts if count[0])])

    def by_place(self, lines: Iterable[LogLine]) -> Iterator[str]:
        with_the_next = pairwise(chain((line.entry for line in lines), [None]))
        for where, stay in groupby(with_the_next, key=lambda pair: _where(pair[0])):
            body = _worked_out(self._stay(stay))
            yield "".join(f"\n{block}\n" for block in self._headings(*where)) + "\n"
            yield from body

    def _stay(self, entries: Iterable[tuple[Any, Entry | None]]) -> Iterator[str]:
        """Give the lines of one stay in a place. It lasts until the next begins, or the party leaves the dungeon."""
        arrived, left = None, None
        for entry, following in entries:
            kind = type(entry.event)
            self._kinds[kind] += 1
            if kind is Moved:
                self._rooms.add((entry.dungeon, entry.place))
            if arrived is None:
                arrived = entry.elapsed
            if left is None and kind is Left:
                left = entry.elapsed
            until = following.elapsed if following else self._ended
            self._seconds_here = (until if left is None else left) - arrived
            yield f"- {self._stamp(entry.at)} · {_item(entry.event)}\n"

    def _stamp(self, moment: int) -> str:
        if day_of(moment) == self._day:
            return time_of(moment)
        self._day = day_of(moment)
        return f"{literal(name_day(self._places.dating, moment, in_full=True))}, {time_of(moment)}"

    def _headings(self, dungeon: str | None, place: str | None, group: str) -> Iterator[str]:
        if self._dungeon == "" and not dungeon and place and place not in self._places.hexes:
            return  # The party is still being made up, and is nowhere yet.
        if dungeon != self._dungeon:
            self._dungeon = dungeon
            yield f"### {literal(capitalised(dungeon_title(self._places, dungeon))) if dungeon else 'Outside'}"
        if not (place or group):
            return
        heading = f"#### {literal(place_title(self._places, dungeon, place))}"
        if group:  # The clock's time is not a group's, so it is not given.
            heading += f" · {literal(group)}"
        elif self._seconds_here > 0:
            heading += f" · {roughly(self._seconds_here)}"
        yield heading
        if text := self._texts_to_quote.pop((dungeon or "", place or ""), ""):
            text = formatted(markup.parsed(text))
            yield quoted(text if "\n" in text else f"“{text}”")


@identity_cache(5000)  # Most of a log repeats itself, and equal events are read from the file as one object.
def _item(event: Event) -> str:
    blocks = markup.of_event(event)
    text = indent(formatted(blocks), "  ").lstrip() if blocks else literal(event.sentence())
    if event.weight in (Weight.DANGER, Weight.GOOD):
        head, colon, rest = text.partition(":")
        return f"**{head}**{colon}{rest}"
    return f"GM note: {text}" if isinstance(event, Noted) else text
