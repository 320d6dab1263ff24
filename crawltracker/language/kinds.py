"""The kinds of value that commands take: how each is read, and what is offered for it."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Any, NamedTuple, get_args

from crawltracker.language import features
from crawltracker.rules import limits
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.dungeon.movement import HEARING, LOST_TRAIL
from crawltracker.rules.dungeon.rooms import DIRECTIONS, ExitKind, direction_named
from crawltracker.rules.durations import HOUR, MINUTE, UNITS, Duration, parse_duration
from crawltracker.rules.numbers import numbers_in
from crawltracker.rules.refusal import Definite, Refusal, quoted, unknown
from crawltracker.rules.ruleset import Fuel, Going, Pace, house_rules, parse_fuel
from crawltracker.rules.suggestions import SUGGESTIONS
from crawltracker.rules.tables import Use
from crawltracker.rules.text import all_of, clean, match, one_line
from crawltracker.rules.wilderness import hexgrid
from crawltracker.rules.wilderness.travel import STAGINGS, Size
from crawltracker.session import timers
from crawltracker.session.dice import DiceMode
from crawltracker.session.dungeon import doors, secrets
from crawltracker.session.dungeon.sharing import SharedPart
from crawltracker.session.party import checks
from crawltracker.session.party.checks import EDGES
from crawltracker.session.records.dungeon import RoomState
from crawltracker.session.records.party import ABILITIES, NamedRanks, Role
from crawltracker.session.state import State
from crawltracker.session.supplies import RULED, Amount
from crawltracker.session.wilderness.stages import CHALLENGES

Offer = Callable[[State], Iterable[str]]
UNSET = object()


class Kind(NamedTuple):
    """A kind of value: how its text is read, the hint shown for it, and what completion offers."""

    read: Callable[[str, State], Any]
    hint: str = ""
    offer: Offer = lambda state: ()
    words: tuple[str, ...] = ()  # If these are all that it can be, one may stand anywhere at a command's end.
    blank: Any = UNSET  # What an emptied value means.
    numeric: bool = False
    look_up: Callable[[str, State], Iterable[str]] | None = None  # By its start, where there is too much to offer.

    def starting(self, begun: str, state: State) -> Iterable[str]:
        if self.look_up and begun:
            return self.look_up(begun, state)
        return (name for name in self.offer(state) if name.casefold().startswith(begun.casefold()))


def plain(read: Callable[[str], Any], hint: str) -> Kind:
    """Make a kind that is read without looking at the state."""
    return Kind(lambda text, state: read(text), hint, numeric=True)


def one_of(what: str, words: Iterable[str]) -> Kind:
    """Make a kind that is one of a few fixed words."""
    words = tuple(words)
    return Kind(lambda text, state: match(what, text, words), "", lambda state: words, words)


def known(what: str, offer: Offer) -> Kind:
    """Make a kind that is one of the names which the state offers."""
    return Kind(lambda text, state: match(what, one_line(text), offer(state)), "", offer)


def named(hint: str, offer: Offer = lambda state: ()) -> Kind:
    """Make a kind for a name that the command looks up itself, or that may be new."""
    return Kind(lambda text, state: one_line(text), hint, offer)


def number(what: str, low: float, high: float = limits.NUMBER, whole: bool = True, unit: str = "") -> Kind:
    """Make a kind for a number in a range. `unit` is a pattern for a unit that may follow it."""
    fraction = "" if whole else r"(?:\.[0-9]{1,6})?"
    pattern = rf"([+-]?[0-9]{{1,15}}{fraction})(?: ?(?:{unit}))?"

    def read(text: str, state: State) -> float:
        found = re.fullmatch(pattern, re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text.lower().replace("−", "-")))
        if not found or float(found[1]) < low:
            raise Refusal(
                f"{quoted(text)} is not {what}; give a {'whole number' if whole else 'number'} from {low:g} up."
            )
        limits.at_most(int(high), float(found[1]), f"for {what}, and {quoted(text)} is more")
        return int(found[1]) if whole else float(found[1])

    return Kind(read, what.partition(" ")[2], numeric=True)


def _members(state: State) -> list[str]:
    return [member.name for member in state.party.members]


_MEMBER = known("member", _members)


def _list(text: str, state: State) -> list[str]:
    return list(dict.fromkeys(name for rank in _ranks(text, state) for name in rank))


def _ranks(text: str, state: State) -> NamedRanks:
    ranks = (tuple(_MEMBER.read(name, state) for name in rank.split("+") if name.strip()) for rank in text.split(","))
    if found := tuple(rank for rank in ranks if rank):
        return found
    raise Refusal(f"{quoted(text)} names nobody.")


def _totals(text: str, state: State) -> list[tuple[str, int]]:
    parts = (part.strip().rpartition(" ") for part in text.split(","))
    return [(name and _MEMBER.read(name, state), KINDS["TOTAL"].read(total, state)) for name, _, total in parts]


_NUMBER = number("a number", -100, 100)
_LOWEST_LIKELY_SCORE = 8


def _score(text: str, state: State) -> str:
    """An ability may be given by its first three letters."""
    scores = checks.scores_of(state)
    spelt_out = (name for name in ABILITIES if name in scores and name[:3] == text.lower())
    return next(spelt_out, None) or match("score in this game", text, scores)


def _stat(text: str, state: State) -> int:
    if state.rules.members.modifiers:
        raise Refusal(f"This game has no stats to roll under; its abilities are {all_of(ABILITIES)}.")
    return int(_NUMBER.read(text, state))


def _ability(text: str, state: State) -> int:
    value = int(_NUMBER.read(text, state))
    if state.rules.members.modifiers and text[0].isdigit() and value >= _LOWEST_LIKELY_SCORE:
        raise Refusal(f"{quoted(text)} looks like an ability's score; give its modifier, {(value - 10) // 2:+}.")
    return value


def _perception(text: str, state: State) -> int:
    """Character sheets give both the modifier and the passive score, which is 10 more and has no sign."""
    value = int(_NUMBER.read(text, state))
    is_passive = state.rules.members.modifiers and text[0].isdigit() and value >= 10
    return value - 10 if is_passive else value


def _switch(text: str, state: State) -> bool:
    word = text.lower()
    if word not in ("on", "off", "yes", "no", "true", "false"):
        raise Refusal(f"{quoted(text)} is neither on nor off.")
    return word in ("on", "yes", "true")


def _shift(text: str, state: State) -> tuple[int, bool]:
    if not re.fullmatch(r"[+\-−]? ?[0-9]{1,15}", text):
        raise Refusal(f"{quoted(text)} is not a number or a change; write it like 12, -3 or +2.")
    return int(text.replace("−", "-").replace(" ", "")), not text[0].isdigit()


def _amount(text: str, state: State) -> Amount:
    if die := re.fullmatch(r"1?[dD]([0-9]{1,5})", text):
        return Amount("die", int(die[1]))
    if not re.fullmatch(r"[+\-−]?[0-9]{1,15}(\.[0-9]{1,2})?", text):
        raise Refusal(f"{quoted(text)} is not an amount; give a count (6), a change (+3) or a die (d8).")
    return Amount("count" if text[0].isdigit() else "shift", float(text.replace("−", "-")))


def _fuel(text: str) -> Fuel:
    try:
        return parse_fuel(text)
    except Definite:
        raise
    except Refusal:
        raise Refusal(f"{quoted(text)} is not what a light burns; give a time (45m), a die (d8) or none.") from None


def _time(text: str, state: State) -> Duration:
    return parse_duration(text, state.rules.times.round)


def _plus(text: str, state: State) -> int:
    if not re.fullmatch(r"[+\-−][0-9]{1,2}", text):
        raise Refusal(f"{quoted(text)} is not a bonus; write it like +1 or -2.")
    return int(text.replace("−", "-"))


def _staging(text: str, state: State) -> str:
    """By its one word, or in full: "attack from above"."""
    fitting = [word for word, phrase in STAGINGS.items() if len(text) > 3 and text.lower() in phrase]
    return fitting[0] if len(fitting) == 1 else match("staging", text, STAGINGS)


def _time_of_day(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(am|pm)?", text.lower())
    if not found or int(found[1]) > (12 if found[3] else 23):
        raise Refusal(f"{quoted(text)} is not a time of day; write it like 18:00.")
    hour = int(found[1]) % 12 if found[3] else int(found[1])
    if found[3] == "pm":
        hour += 12
    return hour * HOUR + int(found[2] or 0) * MINUTE


def _time_before_words(text: str, state: State) -> Duration:
    """In `1h 3 goblins` the 3 belongs to the goblins, and `1 huor Bless` is no minute of "huor Bless"."""
    if re.search(r"[a-zA-Z],? (?:and )?(?:[0-9]|[0-9]*d[0-9+-]+)$", text):
        raise Refusal(f"{quoted(text)} is not a length of time.")
    if (unit := re.search(r"[0-9] ?([a-z]{3,12})$", text)) and unit[1] not in UNITS:
        for near in get_close_matches(unit[1], [word for word in UNITS if word[0] == unit[1][0]], n=1, cutoff=0.75):
            raise Definite(f"{quoted(unit[1])} is no unit of time; did you mean {quoted(near)}?")
    return _time(text, state)


def _direction(what: str, allowed: Iterable[str]) -> Kind:
    allowed = tuple(allowed)

    def read(text: str, state: State) -> str:
        if direction_named(text) not in allowed:
            raise Refusal(f"{quoted(text)} is not {what}; choose {', '.join(allowed)}.")
        return direction_named(text)

    return Kind(read, "", lambda state: allowed, blank="")


def _faces(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,5})(?: ?[-–] ?([0-9]{1,5}))?", text)
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise Refusal(f"{quoted(text)} is not a range of faces; write it like 3 or 4-6.")
    return int(found[1]), int(found[2] or found[1])


def _key(text: str) -> str:
    if not re.fullmatch(r"[\w.-]{1,12}", text):
        raise Refusal(f"{quoted(text)} is not a room's key, which is short and has no spaces, like 12 or B3.")
    return text


def _rule(text: str, state: State) -> str:
    if len(text.split()) > 1:
        raise Refusal(f"{quoted(text)} is not a rule's key, which has no spaces, like times.turn.")
    return text.lower()


def _use(text: str, state: State) -> str:
    """Any use is taken, and a mistake is told only of those that this game has."""
    try:
        return match("use for a table", text, get_args(Use))
    except Refusal:
        raise unknown("use for a table", text, features.choices(state, "USE", get_args(Use))) from None


def _rooms(state: State) -> Iterable[str]:
    return map(state.index.label, state.index.ordered())


def _rooms_starting(begun: str, state: State) -> Iterable[str]:
    for room in state.index.starting(begun):
        label = state.index.label(room)
        yield label if label.casefold().startswith(begun.casefold()) else room.title


def _exits(state: State) -> Iterable[str]:
    rooms, ways = state.index.rooms, state.room.exits if state.room else ()
    return dict.fromkeys(state.index.label(rooms[way.to]) if way.to in rooms else way.name for way in ways)


def _hidden(state: State) -> Iterable[str]:
    return map(secrets.called, secrets.unfound(state, state.delve.dungeon, state.room)) if state.room else ()


def _tables(state: State) -> list[str]:
    return [table.name for table in state.tables.values()]


_TIME = "10m, 1h30, 3 turns, 2d4m"

KINDS: dict[str, Kind] = {
    "NAME": named(""),
    "TEXT": Kind(lambda text, state: one_line(text), blank=""),
    "PROSE": Kind(lambda text, state: clean(text), "Markdown", blank=""),
    "PATH": Kind(lambda text, state: text),
    "SWITCH": Kind(_switch, "", lambda state: ("on", "off")),
    "YES": Kind(_switch, "", lambda state: ("yes", "no")),
    "TIME": Kind(_time, _TIME, numeric=True),
    "LENGTH": Kind(_time_before_words, _TIME, numeric=True),
    "HH:MM": plain(_time_of_day, "18:00"),
    "DICE": plain(parse_roll, "2d6+1"),
    "LEVELS": plain(parse_roll, "1, -1, 1d4"),
    "WHO": _MEMBER,
    "NEWCOMER": named(""),
    "NAMES": named("Ada, Bo, Dee (hireling)"),
    "MEMBERS": Kind(_list, "Ada, Bo; everyone if empty", _members),
    "RANKS": Kind(_ranks, "Ada + Dee, Cy, Bo", _members),
    "TOTALS": Kind(_totals, "Ada 14, Bo 9"),
    "TOTAL": number("a total", -100, 1000)._replace(hint=""),
    "ROLE": one_of("role", get_args(Role)),
    "SIZE": one_of("size", get_args(Size)),
    "SCORE": Kind(_score, "", checks.scores_of),
    "STAT": Kind(_stat, "rolled under; 10 if empty", numeric=True),
    "MODIFIER": _NUMBER._replace(hint="the modifier, such as +3"),
    "ABILITY": Kind(_ability, "the modifier, such as +3", numeric=True),
    "PERCEPTION": Kind(_perception, "the modifier, such as +4, or the passive score, such as 14", numeric=True),
    "DEED": one_of("action", ("search", "study", "utilize", "help")),
    "EDGE": one_of("edge", EDGES),
    "N": _NUMBER,
    "AC": number("an armour class", -20, 50)._replace(blank=None),
    "RATING": number("a number", 0, 100)._replace(blank=None),
    "PLUS": Kind(_plus, "+1", numeric=True),
    "HP": number("a number of hit points", 0)._replace(blank=None, hint=""),
    "XP": number("an amount of experience", 0, 100_000_000)._replace(blank=None, hint=""),
    "COUNT": number("a count", 0.25, whole=False),
    "NUMBER": number("a number", 1),
    "ROUNDS": number("a number of rounds", 1, unit="rounds?"),
    "DAYS": number("a number of days", 1, unit="days?"),
    "FEET": number("a distance in feet", 1, unit="ft|feet|foot|'")._replace(blank=None),
    "SPEED": number("a speed in feet", 1, 10_000, unit="ft|feet")._replace(hint="in feet"),
    "SPECIAL": number("a special speed in feet", 1, 10_000, unit="ft|feet")._replace(blank=None),
    "MILES": number("a distance in miles", 0.01, whole=False, unit="mi|miles?"),
    "MPH": number("a speed in miles an hour", 0.1, 10_000, whole=False, unit="mph")._replace(blank=None),
    "HOURS": number("a day's hours of travel", 1, 24, unit="h|hours?"),
    "DC": number("a DC", 0, 100)._replace(blank=None),
    "VALUE": Kind(_shift, "12, -3, +2", numeric=True),
    "KIND": known("kind of light", lambda state: state.rules.lights),
    "FUEL": plain(_fuel, "45m, d8 or none"),
    "SUPPLY": named("", lambda state: dict.fromkeys((*(supply.name for supply in state.supplies), *RULED))),
    "AMOUNT": Kind(_amount, "6, +3 or d8", numeric=True),
    "MODE": one_of("way to roll", get_args(DiceMode)),
    "NOISE": one_of("level of noise", HEARING),
    "TIMER": named("", timers.by_handle),
    "DUNGEON": named("", lambda state: (dungeon.name for dungeon in state.dungeons.values())),
    "ROOM": named("a key or a name", _rooms)._replace(look_up=_rooms_starting),
    "EXIT": Kind(
        lambda text, state: doors.exits_named(state, one_line(text)), "the room beyond, or a direction", _exits
    ),
    "KEY": plain(_key, "the next number if empty"),
    "STATE": one_of("room state", get_args(RoomState)),
    "MARK": named("", lambda state: ("cleared", "looted")),
    "PART": one_of("part of a room", get_args(SharedPart)),
    "SENTENCES": plain(lambda text: numbers_in(text, "sentences"), "such as 1 3-4"),
    "SECRET": named("its number or words", _hidden),
    "FIND": named("its number or words"),
    "DIRECTION": _direction("a direction", DIRECTIONS),
    "WAY": one_of("kind of exit", get_args(ExitKind)),
    "TABLE": known("table", _tables),
    "ANYTABLE": named("", lambda state: (*_tables(state), *SUGGESTIONS)),
    "USE": one_of("use for a table", get_args(Use))._replace(read=_use),
    "FACES": plain(_faces, "3 or 4-6; the next if empty"),
    "SIDE": _direction("a side of a hex", hexgrid.SIDES),
    "GOING": one_of("hex terrain", get_args(Going)),
    "HEX": plain(hexgrid.parse_hex, "0507"),
    "TERRAIN": known("terrain", lambda state: state.rules.terrain),
    "PACE": one_of("pace", get_args(Pace)),
    "CHALLENGE": one_of("kind of challenge", CHALLENGES),
    "STAGING": one_of("staging", STAGINGS)._replace(read=_staging, blank=""),
    "GROUND": one_of("ground", LOST_TRAIL),
    "RULE": Kind(_rule, "", lambda state: house_rules.values(state.rules)),
    "PAGES": named("such as 4-11, or all"),
    "AS": one_of("kind of prep", ("rooms", "tables", "monsters", "hexes")),
    "FORMAT": one_of("format", ("markdown", "json", "svg")),
}
