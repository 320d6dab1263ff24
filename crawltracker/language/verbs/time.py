"""Turns, moves and timers."""

from crawltracker.language.grammar import Verb
from crawltracker.language.kinds import KINDS, known, named
from crawltracker.rules.calendars.moons import PHASES
from crawltracker.rules.calendars.records import Calendar
from crawltracker.session import timers
from crawltracker.session.dungeon import dungeons, measured, moves
from crawltracker.session.state import State
from crawltracker.session.time import calendar, turns

BUILT_IN_CALENDARS = ("gregorian", "harptos", "greyhawk", "golarion", "dolmenwood")


def _calendar(state: State) -> Calendar:
    return state.dating.calendar or Calendar(name="", months=())


KINDS.update(
    CALENDAR=KINDS["PATH"]._replace(hint="or a TOML file", offer=lambda state: BUILT_IN_CALENDARS),
    DATE=named("30 Flamerule 1492"),
    WEEKDAY=named("", lambda state: _calendar(state).weekdays),
    PHASE=known("phase", lambda state: PHASES),
    MOON=known("moon", lambda state: (moon.name for moon in _calendar(state).moons)),
)

_ON_MARK = "[on-mark=YES]"
_MOVE = f"[ROOM] [direction=DIRECTION] [time=TIME] [new=YES] {_ON_MARK}"

BY_HEADING = {
    "Turns": [
        Verb("turn", turns.turn, "Let time pass until the next whole turn"),
        Verb("continue [totals=TOTALS]", turns.go_on, "Go on with what was interrupted"),
        Verb(f"move {_MOVE}", moves.move, "Move carefully into a room; a new name makes one", "Crypt"),
        Verb(f"rush {_MOVE}", moves.move, "Rush into a room without looking around", "Crypt", rush=True),
        Verb(f"back [rush] {_ON_MARK}", moves.back, "Go back to the room just left"),
        Verb(f"go ROOM [rush] {_ON_MARK}", moves.go, "Follow the known route to a far room", "1"),
        Verb(f"out [rush] {_ON_MARK}", moves.go_out, "Follow the known way out, and leave"),
        Verb(f"investigate [TIME] {_ON_MARK}", moves.investigate, "Search this room or hex thoroughly"),
        Verb("wait [TIME]", turns.wait, "Let time pass", "20m"),
        Verb(
            "rest [long] [safe] [TIME] [regained=TOTALS]",
            turns.rest,
            "Rest; in a safe place, no danger is rolled",
            "long safe",
        ),
        Verb("enter name:DUNGEON", dungeons.enter, "Enter a dungeon, new or known", "Old Mine"),
        Verb("leave", dungeons.leave, "Leave the dungeon at once"),
    ],
    "Timers": [
        Verb("timer time:LENGTH [label:NAME] [shared=YES]", timers.start, "Start a timer", "2d4m Reinforcements"),
        Verb(
            "timer every time:LENGTH [label:NAME] [shared=YES]",
            timers.start,
            "Start a repeating timer",
            "1h Patrol",
            repeat=True,
        ),
        Verb(
            "timer until text:DATE [shared=YES]",
            calendar.timer_until,
            "Start a timer that ends at 08:00 on a date",
            "day 12 Rent",
        ),
        Verb("timer edit TIMER [time=TIME] [label=NAME]", timers.edit, "Change a timer", "Bless time=5m"),
        Verb("timer cancel TIMER", timers.cancel, "Stop a timer", "Bless"),
    ],
    "Calendar": [
        Verb("calendar name:CALENDAR", "calendar", "Name the days by a calendar, or by a file of your own", "harptos"),
        Verb("calendar off", calendar.choose, "Go back to numbering the days"),
        Verb("date text:DATE", calendar.set_date, "Say what today is; no time passes", "1 Abadius 4724"),
        Verb("weekday name:WEEKDAY", calendar.set_weekday, "Say which day of the week today is", "Toilday"),
        Verb("moon PHASE [moon:MOON]", calendar.set_moon, "Say what phase a moon is in today", "full"),
    ],
    "Measured exploration": [
        Verb("walk FEET", measured.walk, "Explore a corridor at the slowest member's speed", "120"),
        Verb("explore [across:FEET]", measured.explore, "Explore a chamber by its width", "60"),
        Verb("traps hall FEET [meticulous] [no-contact]", measured.search_hall, "Search a hallway for traps", "60"),
        Verb("traps room [across:FEET] [meticulous] [no-contact]", measured.search_room, "Search a room for traps"),
        Verb("stealth on:SWITCH", measured.set_stealth, "Move stealthily: half speed, half the surprise", "on"),
        Verb("difficult on:SWITCH", measured.set_difficult, "Difficult terrain: half speed", "on"),
        Verb("creep FEET", measured.creep, "Creep down a hallway", "200"),
        Verb("door [WHO] [no-contact] [total=TOTAL]", measured.check_door, "Check a door for traps"),
        Verb(
            "search [WHO] [EDGE] [no-contact] [dc=DC] [total=TOTAL]",
            measured.search,
            "Search quickly, with a Perception check",
            "Ada total=17",
        ),
    ],
    "Corrections": [
        Verb("correct place ROOM", moves.correct_place, "Put the party in another room", "1"),
        Verb("clock time:HH:MM", turns.set_clock, "Set the time of day; no time passes", "18:00"),
    ],
}
