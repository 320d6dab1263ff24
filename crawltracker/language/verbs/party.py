"""The party, what it carries and what it rolls."""

from crawltracker.language.grammar import Verb
from crawltracker.session import order, party, rolls, supplies
from crawltracker.session.records import BONUSES, STATS

_SCORES = " ".join(f"[{score}=N]" for score in (*BONUSES, *STATS))
_DETAILS = f"[ROLE] [speed=SPEED] {_SCORES} [size=SIZE] [usual=SPEED] [condition=TEXT]"

VERBS = {
    "Party": [
        Verb(
            f"party add name:NEWCOMER {_DETAILS}", party.add, "Add a member, hireling or mount", "Dee hireling speed=25"
        ),
        Verb(f"party set WHO {_DETAILS}", party.edit, "Set a member's speed, scores or condition", "Ada perception=3"),
        Verb("party rename WHO to to:NEWCOMER", party.rename, "Rename a member", "Ada to Adah"),
        Verb("party away WHO", party.set_presence, "Mark a member as away", "Bo", presence="away"),
        Verb("party back WHO", party.set_presence, "Bring a member back", "Cy", presence="here"),
        Verb("party dead WHO", party.set_presence, "Mark a member as dead", "Bo", presence="dead"),
        Verb("party remove WHO", party.remove, "Remove a member for good", "Bo"),
        Verb("exhaustion LEVELS [who:MEMBERS]", party.exhaust, "Add or remove levels of exhaustion", "-1 Ada"),
        Verb("turns on:SWITCH", party.take_turns, "Take turns: show who has waited longest", "on"),
        Verb("acted WHO [DEED]", party.acted, "Mark who has acted, and how", "Ada study"),
    ],
    "Marching order": [
        Verb("order RANKS", order.arrange, "Set the order: commas part ranks, + is abreast", "Ada + Bo"),
        Verb("order save", order.save, "Save this order as the default"),
        Verb("order reset", order.reset, "Go back to the default order"),
        Verb("trap", order.spring_trap, "Pick who springs a trap"),
    ],
    "Supplies": [
        Verb("supply name:SUPPLY AMOUNT", supplies.stock, "Track a supply as a count or a usage die", "torches 6"),
        Verb("use name:SUPPLY [count=COUNT]", supplies.use, "Use one of a supply, or roll its die", "torches"),
        Verb("supply rename name:SUPPLY to to:NAME", supplies.rename, "Rename a supply", "torches to brands"),
        Verb("supply remove name:SUPPLY", supplies.forget, "Stop tracking a supply", "torches"),
    ],
    "Dice": [
        Verb("roll DICE", rolls.roll, "Roll dice", "2d6+1"),
        Verb(
            "check SCORE [who:MEMBERS] [EDGE] [searching] [dc=DC] [totals=TOTALS]",
            rolls.check,
            "Make a check: under a stat, or a skill against a DC",
            "stealth Ada dc=12",
        ),
        Verb("dice MODE", rolls.set_mode, "Who rolls: the app (auto), players their own, or all by hand", "players"),
    ],
}
