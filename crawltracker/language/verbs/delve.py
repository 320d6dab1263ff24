"""Time underground."""

from crawltracker.language.grammar import Verb
from crawltracker.session import calamity, check, dungeons, encounters, fights, lights, measured, moves, timers, turns

VERBS = {
    "Turns": [
        Verb("turn", turns.turn, "Run to the next 10-minute mark"),
        Verb("continue [totals=TOTALS]", turns.go_on, "Go on with what was interrupted"),
        Verb(
            "move [ROOM] [direction=DIRECTION] [time=TIME] [new=YES]",
            moves.move,
            "Move carefully into a room; a new name makes one",
            "Crypt",
        ),
        Verb(
            "rush [ROOM] [direction=DIRECTION] [time=TIME] [new=YES]",
            moves.move,
            "Rush into a room, missing things",
            "Crypt",
            rush=True,
        ),
        Verb("back [rush]", moves.back, "Go back to the room just left"),
        Verb("go ROOM [rush]", moves.go, "Follow the known route to a far room", "1"),
        Verb("out [rush]", moves.go_out, "Follow the known way out, and leave"),
        Verb("investigate [TIME]", moves.investigate, "Search this room or hex thoroughly"),
        Verb("wait [TIME]", turns.wait, "Let time pass", "20m"),
        Verb("rest [long] [safe] [TIME]", turns.rest, "Rest; if safe, no calamity or encounter is rolled", "long safe"),
        Verb("fight [ROUNDS]", fights.fight, "Record a whole fight, rounded up", "4"),
        Verb("fight start", fights.start, "Start counting a fight's rounds"),
        Verb("fight round", fights.next_round, "Count one round"),
        Verb("fight end", fights.end, "End the fight and round it up"),
        Verb("enter name:DUNGEON", dungeons.enter, "Enter a dungeon, new or known", "Old Mine"),
        Verb("leave", dungeons.leave, "Leave the dungeon at once"),
    ],
    "Calamity and encounters": [
        Verb("calamity VALUE", calamity.adjust, "Set or shift the calamity timer", "-3"),
        Verb("calamity roll", calamity.roll, "Roll the calamity die out of turn, for noise"),
        Verb("calamity off", calamity.switch, "Switch the calamity timer off", on=False),
        Verb("calamity on", calamity.switch, "Switch the calamity timer on", on=True),
        Verb("encounter [TERRAIN]", encounters.meet, "Have an encounter now, with surprise and distance", "forest"),
        Verb("hear [NOISE]", encounters.hear, "Roll how far off two groups hear each other", "quiet"),
    ],
    "Lights": [
        Verb("light WHO [KIND] [FUEL]", lights.kindle, "Light a new light, or relight a doused one", "Ada lantern"),
        Verb("douse WHO [KIND]", lights.douse, "Put lights out, keeping what is left", "Ada"),
        Verb("pass WHO [KIND] to to:WHO", lights.hand_over, "Hand a light over", "Ada to Bo"),
        Verb("drop WHO [KIND]", lights.drop, "Leave a light burning in this room", "Ada"),
        Verb("take WHO [KIND]", lights.take, "Pick up a light that lies here", "Bo"),
        Verb("discard WHO [KIND]", lights.discard, "Throw a light away", "Ada torch"),
    ],
    "Timers": [
        Verb("timer time:LENGTH [label:NAME] [shared=YES]", timers.start, "Start a timer", "2d4m Reinforcements"),
        Verb("timer every time:LENGTH [label:NAME]", timers.start, "Start a repeating timer", "1h Patrol", repeat=True),
        Verb("timer edit TIMER [time=TIME] [label=NAME]", timers.edit, "Change a timer", "Bless time=5m"),
        Verb("timer cancel TIMER", timers.cancel, "Stop a timer", "Bless"),
    ],
    "Measured exploration": [
        Verb("walk FEET", measured.walk, "Explore a corridor at the slowest member's speed", "120"),
        Verb("explore [across:FEET]", measured.explore, "Explore a chamber by its width", "60"),
        Verb("traps hall FEET [meticulous] [no-contact]", measured.search_hall, "Search a hallway for traps", "60"),
        Verb("traps room [across:FEET] [meticulous] [no-contact]", measured.search_room, "Search a room for traps"),
        Verb("stealth on:SWITCH", measured.set_stealth, "Move stealthily: half speed, half the surprise", "on"),
        Verb("difficult on:SWITCH", measured.set_difficult, "Difficult terrain: half speed", "on"),
        Verb("creep FEET", measured.creep, "Quick: creep down a hallway", "200"),
        Verb("door [WHO] [no-contact] [total=TOTAL]", measured.check_door, "Quick: check a door for traps"),
        Verb(
            "search [WHO] [EDGE] [no-contact] [dc=DC] [total=TOTAL]",
            measured.search,
            "Quick: search a chamber, or the land, with a Perception check",
            "Ada total=17",
        ),
    ],
    "Corrections": [
        Verb("correct light WHO [KIND] FUEL", lights.correct, "Set a light's die or time", "Ada d8"),
        Verb("correct place ROOM", moves.correct_place, "Put the party in another room", "1"),
        Verb("correct check TIME", check.correct, "Set the time to the next check", "20m"),
        Verb("clock time:HH:MM", turns.set_clock, "Set the time of day; no time passes", "18:00"),
    ],
}
