"""The wilderness."""

from crawltracker.language.grammar import Verb
from crawltracker.session.wilderness import days, hexes, journeys, stages, tracking

_STAGE = (
    "[to=TEXT] [start=TEXT] [pace=PACE] [road] [off-path] [weather=TEXT] [hours=HOURS]"
    " [navigator=WHO] [helper=WHO] [speed=SPECIAL] [vehicle=MPH] [skis] [flying]"
)

BY_HEADING = {
    "Hexes": [
        Verb("hex SIDE [GOING]", hexes.step_to, "Travel to a neighbouring hex", "ne road"),
        Verb("hex at HEX", hexes.place, "Place the party in a hex", "0507"),
        Verb("hustle on:SWITCH", hexes.set_hustle, "Hustle: twice as far, and exhaustion each night", "on"),
        Verb("forage [who:MEMBERS] [totals=TOTALS]", hexes.forage, "Spend the day foraging for rations", "Ada, Bo"),
        Verb("camp", days.camp, "Camp until the next 08:00"),
        Verb("skip DAYS", days.camp, "Pass over uneventful days", "5"),
        Verb(
            "hex key HEX [GOING] [empty] [name=TEXT] [note=TEXT]",
            hexes.key,
            "Key a hex ahead of play",
            "1109 difficult name=Fen",
        ),
        Verb("point HEX TEXT [hidden=YES]", hexes.add_point, "Add a point of interest to a hex", "1109 A sunken bell"),
        Verb(
            "points edit HEX point:NUMBER [text=NAME] [hidden=YES] [found=YES]",
            hexes.edit_point,
            "Change a point of interest, or have it found",
            "1010 1 found=yes",
        ),
        Verb("points remove HEX point:NUMBER", hexes.remove_point, "Remove a point of interest", "1010 1"),
    ],
    "Journeys": [
        Verb(
            f"stage MILES TERRAIN {_STAGE}",
            stages.add,
            "Add a stage to the journey",
            "96 grassland road pace=fast to=Keep",
        ),
        Verb(
            f"stage edit stage:NUMBER [miles=MILES] [terrain=TERRAIN] {_STAGE}",
            stages.edit,
            "Change a stage",
            "1 hours=10",
        ),
        Verb("stage move stage:NUMBER to to:NUMBER", stages.reorder, "Reorder the stages", "2 to 1"),
        Verb("stage remove stage:NUMBER", stages.remove, "Remove a stage", "1"),
        Verb("stage clear", stages.clear, "Forget the stages already travelled"),
        Verb(
            "challenge stage:NUMBER kind:CHALLENGE [TEXT] [mile=MILES] [staging=STAGING]",
            stages.add_challenge,
            "Plan a challenge on a stage",
            "1 obstacle Rockfall",
        ),
        Verb(
            "challenges edit stage:NUMBER challenge:NUMBER [kind=CHALLENGE] [text=TEXT] [mile=MILES] [staging=STAGING]",
            stages.edit_challenge,
            "Change a challenge",
            "1 1 mile=5",
        ),
        Verb(
            "challenges remove stage:NUMBER challenge:NUMBER",
            stages.edit_challenge,
            "Remove a challenge",
            "1 1",
            remove=True,
        ),
        Verb("travel [uneventful] [totals=TOTALS]", journeys.run_stage, "Run the next stage, or pass over it"),
        Verb("pace PACE", stages.set_pace, "Set the pace of this stage", "slow"),
        Verb("wander MILES [TERRAIN]", journeys.wander, "Travel one stage with no destination", "6"),
        Verb("gather [who:MEMBERS] [totals=TOTALS]", journeys.gather, "Forage for food and water on this stage", "Ada"),
        Verb(
            "navigate [WHO] [helper=WHO] [total=TOTAL]", journeys.navigate, "Check the way in mid-stage", "Ada total=8"
        ),
        Verb("track [WHO] [EDGE] [obvious] [dc=DC] [total=TOTAL]", tracking.track, "Follow tracks", "Ada advantage"),
        Verb("trail [GROUND]", tracking.find_trail, "Spend the time to pick up a lost trail"),
        Verb("delay time:LENGTH [cause:TEXT]", journeys.delay, "Lose time to an obstacle", "1d4h Rockfall"),
    ],
}
