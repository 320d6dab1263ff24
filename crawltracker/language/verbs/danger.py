"""Danger, lights and dice."""

from crawltracker.language.grammar import Verb
from crawltracker.language.kinds import KINDS, Kind, plain
from crawltracker.rules.dice import parse_labelled
from crawltracker.rules.text import one_line
from crawltracker.session.danger import check
from crawltracker.session.lights import lights
from crawltracker.session.tables import roller

KINDS.update(
    ROLL=plain(lambda text: parse_labelled(one_line(text)), "2d6+1, 4d6kh3, 2-in-6 or d20>=15, then any label"),
    DANGER=Kind(lambda text, state: text, offer=lambda state: state.rules.check_die.levels),
)


BY_HEADING = {
    "Danger": [
        Verb("noise", check.noise, "The party makes noise, which brings a check"),
        Verb("danger level:DANGER", check.set_level, "Set the level of danger", "risky"),
        Verb("calamity VALUE", check.adjust_countdown, "Set or shift the countdown", "-3"),
        Verb("calamity roll", check.roll_countdown, "Roll the countdown's die out of turn"),
        Verb("calamity off", check.switch_countdown, "Switch the countdown off", on=False),
        Verb("calamity on", check.switch_countdown, "Switch the countdown on", on=True),
        Verb("pool VALUE", check.adjust_pool, "Set or shift the dice in the pool; a full pool is rolled", "+1"),
        Verb("correct check TIME", check.correct_check, "Set the time to the next check", "20m"),
        Verb("share calamity", check.share, "Show the players the countdown or the pool", on=True),
        Verb("unshare calamity", check.share, "Hide the countdown or the pool from the players", on=False),
    ],
    "Lights": [
        Verb(
            "light WHO [KIND] [FUEL] [shares=WHO]",
            lights.kindle,
            "Light a new light, or relight a doused one",
            "Ada lantern",
        ),
        Verb("douse WHO [KIND]", lights.douse, "Put lights out, keeping what is left", "Ada"),
        Verb("pass WHO [KIND] to to:WHO", lights.hand_over, "Hand a light over", "Ada to Bo"),
        Verb("drop WHO [KIND]", lights.drop, "Leave a light burning in this room", "Ada"),
        Verb("take WHO [KIND]", lights.take, "Pick up a light that lies here", "Bo"),
        Verb("discard WHO [KIND]", lights.discard, "Throw a light away", "Ada torch"),
        Verb("correct light WHO [KIND] FUEL", lights.correct, "Set a light's die or time", "Ada d8"),
    ],
    "Dice": [
        Verb("roll dice:ROLL [shared=YES]", roller.roll, "Roll dice; if shared, the players see it", "2d6+1 Ada's bow"),
        Verb("chance dice:ROLL", roller.tell_chance, "Give the exact chance of a target, without rolling", "2d6>=9"),
        Verb(
            "dice MODE",
            roller.set_mode,
            "Choose who rolls: the app, the players their own dice, or everyone",
            "players",
        ),
    ],
}
