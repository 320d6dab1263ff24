"""The kinds of value that commands take: how each is read, and what is offered for it."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_args

from crawltracker.rules import hexgrid, house_rules, limits
from crawltracker.rules.dice import parse_roll
from crawltracker.rules.durations import HOUR, MINUTE, UNITS, Duration, parse_duration
from crawltracker.rules.movement import HEARING, LOST_TRAIL
from crawltracker.rules.refusal import Definite, Refusal, quoted
from crawltracker.rules.rooms import DIRECTIONS, ExitKind, direction_named
from crawltracker.rules.ruleset import Fuel, Going, Pace, parse_fuel
from crawltracker.rules.suggestions import SUGGESTIONS
from crawltracker.rules.tables import Use
from crawltracker.rules.text import clean, match, one_line
from crawltracker.rules.travel import Size
from crawltracker.session import secrets
from crawltracker.session.records import BONUSES, STATS, DiceMode, Ranks, Role, RoomState
from crawltracker.session.rolls import EDGES
from crawltracker.session.stages import CHALLENGES
from crawltracker.session.state import State
from crawltracker.session.supplies import RULED, Amount

Offer = Callable[[State], Iterable[str]]
UNSET = object()


class Kind(NamedTuple):
    read: Callable[[str, State], Any]
    hint: str = ""
    offer: Offer = lambda state: ()
    words: tuple[str, ...] = ()  # If these are all that it can be, one may stand anywhere at a command's end.
    blank: Any = UNSET  # What an emptied value means.
    numeric: bool = False


def _plain(read: Callable[[str], Any], hint: str, numeric: bool = True) -> Kind:
    return Kind(lambda text, state: read(text), hint, numeric=numeric)


def _one_of(what: str, words: Iterable[str]) -> Kind:
    words = tuple(words)
    return Kind(lambda text, state: match(what, text, words), "", lambda state: words, words)


def _known(what: str, offer: Offer) -> Kind:
    return Kind(lambda text, state: match(what, one_line(text), offer(state)), "", offer)


def _named(hint: str, offer: Offer = lambda state: ()) -> Kind:
    """A name that the state machine looks up, or that may be new."""
    return Kind(lambda text, state: one_line(text), hint, offer)


def _number(what: str, low: float, high: float = limits.NUMBER, whole: bool = True, unit: str = "") -> Kind:
    fraction = "" if whole else r"(?:\.[0-9]{1,6})?"
    pattern = rf"([+-]?[0-9]{{1,15}}{fraction})(?: ?(?:{unit}))?"

    def read(text: str, state: State) -> float:
        found = re.fullmatch(pattern, re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text.lower().replace("−", "-")))
        if not found or float(found[1]) < low:
            raise Refusal(f"{quoted(text)} is not {what}; give a {'whole ' * whole}number from {low:g} up.")
        limits.at_most(int(high), float(found[1]), f"for {what}, and {quoted(text)} is more")
        return int(found[1]) if whole else float(found[1])

    return Kind(read, what.partition(" ")[2], numeric=True)


def _members(state: State) -> list[str]:
    return [member.name for member in state.party.members]


def _member(text: str, state: State) -> str:
    return match("member", one_line(text), _members(state))


def _new_member(text: str, state: State) -> str:
    if re.search("[,+=]", text):
        raise Refusal(f"{quoted(text)} holds a comma, a plus or an equals sign, which commands use to part names.")
    return one_line(text)


def _list(text: str, state: State) -> list[str]:
    return list(dict.fromkeys(name for rank in _ranks(text, state) for name in rank))


def _ranks(text: str, state: State) -> Ranks:
    ranks = (tuple(_member(name, state) for name in rank.split("+") if name.strip()) for rank in text.split(","))
    if found := tuple(rank for rank in ranks if rank):
        return found
    raise Refusal(f"{quoted(text)} names nobody.")


def _totals(text: str, state: State) -> list[tuple[str, int]]:
    parts = (part.strip().rpartition(" ") for part in text.split(","))
    return [(name and _member(name, state), KINDS["TOTAL"].read(total, state)) for name, _, total in parts]


def _switch(text: str, state: State) -> bool:
    word = text.lower()
    if word not in ("on", "off", "yes", "no", "true", "false"):
        raise Refusal(f"{quoted(text)} is neither on nor off.")
    return word in ("on", "yes", "true")


def _shift(text: str, state: State) -> tuple[int, bool]:
    if not re.fullmatch(r"[+\-−]? ?[0-9]{1,15}", text):
        raise Refusal(f"{quoted(text)} is not a value for the calamity timer; give 12, -3, +2, roll, on or off.")
    return int(text.replace("−", "-").replace(" ", "")), not text[0].isdigit()


def _amount(text: str, state: State) -> Amount:
    if die := re.fullmatch(r"1?[dD]([0-9]{1,5})", text):
        return Amount("die", int(die[1]))
    if not re.fullmatch(r"[+\-−]?[0-9]{1,15}(\.[0-9]{1,2})?", text):
        raise Refusal(f"{quoted(text)} is not an amount; give a count (6), a change (+3) or a usage die (d8).")
    return Amount("count" if text[0].isdigit() else "shift", float(text.replace("−", "-")))


def _fuel(text: str) -> Fuel:
    try:
        return parse_fuel(text)
    except Definite:
        raise
    except Refusal:
        raise Refusal(f"{quoted(text)} is not a usage die such as d8, a time such as 45m, or none.") from None


def _time_of_day(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(am|pm)?", text.lower())
    if not found or int(found[1]) > (12 if found[3] else 23):
        raise Refusal(f"{quoted(text)} is not a time of day; write it like 18:00.")
    hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
    return hour * HOUR + int(found[2] or 0) * MINUTE


def _time_before_words(text: str) -> Duration:
    """In `1h 3 goblins` the 3 belongs to the goblins, and `1 huor Bless` is no minute of "huor Bless"."""
    if re.search(r"[a-zA-Z],? (?:and )?(?:[0-9]|[0-9]*d[0-9+-]+)$", text):
        raise Refusal(f"{quoted(text)} is not a length of time.")
    if (unit := re.search(r"[0-9] ?([a-z]{3,12})$", text)) and unit[1] not in UNITS:
        from difflib import get_close_matches

        for near in get_close_matches(unit[1], [word for word in UNITS if word[0] == unit[1][0]], n=1, cutoff=0.75):
            raise Definite(f"{quoted(unit[1])} is no unit of time; did you mean {quoted(near)}?")
    return parse_duration(text)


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
        raise Refusal(f"{quoted(text)} is not a rule's key, which has no spaces, like calamity.start.")
    return text.lower()


def _rooms(state: State) -> Iterable[str]:
    return (room.name or room.key for room in state.plan.ordered())


def _hidden(state: State) -> Iterable[str]:
    return map(secrets.called, secrets.unfound(state, state.delve.dungeon, state.room)) if state.room else ()


def _supplies(state: State) -> Iterable[str]:
    return dict.fromkeys((*(supply.name for supply in state.supplies), *RULED))


def _tables(state: State) -> list[str]:
    return [table.name for table in state.tables.values()]


_TIME = "10m, 1h30, 3 turns, 2d4m"

KINDS: dict[str, Kind] = {
    "NAME": _named(""),
    "TEXT": Kind(lambda text, state: one_line(text), blank=""),
    "PROSE": Kind(lambda text, state: clean(text), "Markdown", blank=""),
    "PATH": Kind(lambda text, state: text),
    "SWITCH": Kind(_switch, "", lambda state: ("on", "off")),
    "YES": Kind(_switch, "", lambda state: ("yes", "no")),
    "TIME": _plain(parse_duration, _TIME),
    "LENGTH": _plain(_time_before_words, _TIME),
    "HH:MM": _plain(_time_of_day, "18:00"),
    "DICE": _plain(parse_roll, "2d6+1"),
    "LEVELS": _plain(parse_roll, "1, -1, 1d4"),
    "WHO": Kind(_member, "", _members),
    "NEWCOMER": Kind(_new_member),
    "MEMBERS": Kind(_list, "Ada, Bo; everyone if empty", _members),
    "RANKS": Kind(_ranks, "Ada + Dee, Cy, Bo", _members),
    "TOTALS": Kind(_totals, "as the players rolled: Ada 14, Bo 9"),
    "TOTAL": _number("a total", -100, 1000)._replace(hint="as the player rolled"),
    "ROLE": _one_of("role", get_args(Role)),
    "SIZE": _one_of("size", get_args(Size)),
    "SCORE": _one_of("stat or skill", (*STATS, *BONUSES)),
    "DEED": _one_of("action", ("search", "study", "utilize", "help")),
    "EDGE": _one_of("edge", EDGES),
    "N": _number("a number", -100, 100),
    "COUNT": _number("a count", 0.25, whole=False),
    "NUMBER": _number("a number", 1),
    "ROUNDS": _number("a number of rounds", 1, unit="rounds?"),
    "DAYS": _number("a number of days", 1, unit="days?"),
    "FEET": _number("a distance in feet", 1, unit="ft|feet|foot|'")._replace(blank=None),
    "SPEED": _number("a speed in feet", 1, 10_000, unit="ft|feet"),
    "SPECIAL": _number("a special speed in feet", 1, 10_000, unit="ft|feet")._replace(blank=None),
    "MILES": _number("a distance in miles", 0.01, whole=False, unit="mi|miles?"),
    "MPH": _number("a speed in miles an hour", 0.1, 10_000, whole=False, unit="mph")._replace(blank=None),
    "HOURS": _number("a day's hours of travel", 1, 24, unit="h|hours?"),
    "DC": _number("a DC", 0, 100)._replace(blank=None),
    "VALUE": Kind(_shift, "12, -3, +2", numeric=True),
    "KIND": _known("kind of light", lambda state: state.rules.lights),
    "FUEL": _plain(_fuel, "d8, 45m or none"),
    "SUPPLY": _named("", _supplies),
    "AMOUNT": Kind(_amount, "6, +3 or d8", numeric=True),
    "MODE": _one_of("way to roll", get_args(DiceMode)),
    "NOISE": _one_of("level of noise", HEARING),
    "TIMER": _named("", lambda state: (timer.label for timer in state.timers)),
    "DUNGEON": _named("", lambda state: (dungeon.name for dungeon in state.dungeons.values())),
    "ROOM": _named("a key or a name", _rooms),
    "KEY": _plain(_key, "the next number if empty"),
    "STATE": _one_of("room state", get_args(RoomState)),
    "MARK": _named("", lambda state: ("cleared", "looted")),
    "PART": _one_of("part of a room", ("name", "text")),
    "SECRET": _named("its number or words", _hidden),
    "FIND": _named("its number or words"),
    "DIRECTION": _direction("a direction", DIRECTIONS),
    "WAY": _one_of("kind of exit", get_args(ExitKind)),
    "TABLE": _known("table", _tables),
    "ANYTABLE": _named("", lambda state: (*_tables(state), *SUGGESTIONS)),
    "USE": _one_of("use for a table", get_args(Use)),
    "FACES": _plain(_faces, "3 or 4-6; the next if empty"),
    "SIDE": _direction("a side of a hex", hexgrid.SIDES),
    "GOING": _one_of("hex terrain", get_args(Going)),
    "HEX": _plain(hexgrid.parse_hex, "0507"),
    "TERRAIN": _known("terrain", lambda state: state.rules.terrain),
    "PACE": _one_of("pace", get_args(Pace)),
    "CHALLENGE": _one_of("kind of challenge", CHALLENGES),
    "GROUND": _one_of("ground", LOST_TRAIL),
    "RULE": Kind(_rule, "", lambda state: house_rules.values(state.rules)),
    "AS": _one_of("kind of prep", ("rooms", "tables")),
    "FORMAT": _one_of("format", ("markdown", "json")),
}
