"""Danger, lights and dice."""

from crawltracker.language.grammar import Verb
from crawltracker.session.danger import calamity, check
from crawltracker.session.lights import lights
from crawltracker.session.tables import roller

VERBS = {
    "Danger": [
        Verb("calamity VALUE", calamity.adjust, "Set or shift the calamity timer", "-3"),
        Verb("calamity roll", calamity.roll, "Roll the calamity die out of turn, for noise"),
        Verb("calamity off", calamity.switch, "Switch the calamity timer off", on=False),
        Verb("calamity on", calamity.switch, "Switch the calamity timer on", on=True),
        Verb("correct check TIME", check.correct, "Set the time to the next check", "20m"),
        Verb("share calamity", calamity.share, "Show the players the calamity timer", on=True),
        Verb("unshare calamity", calamity.share, "Hide the calamity timer from the players", on=False),
    ],
    "Lights": [
        Verb("light WHO [KIND] [FUEL]", lights.kindle, "Light a new light, or relight a doused one", "Ada lantern"),
        Verb("douse WHO [KIND]", lights.douse, "Put lights out, keeping what is left", "Ada"),
        Verb("pass WHO [KIND] to to:WHO", lights.hand_over, "Hand a light over", "Ada to Bo"),
        Verb("drop WHO [KIND]", lights.drop, "Leave a light burning in this room", "Ada"),
        Verb("take WHO [KIND]", lights.take, "Pick up a light that lies here", "Bo"),
        Verb("discard WHO [KIND]", lights.discard, "Throw a light away", "Ada torch"),
        Verb("correct light WHO [KIND] FUEL", lights.correct, "Set a light's die or time", "Ada d8"),
    ],
    "Dice": [
        Verb("roll DICE", roller.roll, "Roll dice", "2d6+1"),
        Verb("dice MODE", roller.set_mode, "Who rolls: the app (auto), players their own, or all by hand", "players"),
    ],
}
