"""Encounters, fights and rewards."""

from crawltracker.language.grammar import Verb
from crawltracker.session.encounters import fights, meeting

VERBS = {
    "Encounters and fights": [
        Verb("encounter [TERRAIN] [staging=STAGING]", meeting.meet, "Have an encounter now", "forest"),
        Verb("fight [ROUNDS]", fights.fight, "Record a whole fight, rounded up", "4"),
        Verb("fight start", fights.start, "Start counting a fight's rounds"),
        Verb("fight round", fights.next_round, "Count one round"),
        Verb("fight end", fights.end, "End the fight and round it up"),
        Verb("hear [NOISE]", meeting.hear, "Roll how far off two groups hear each other", "quiet"),
    ],
}
